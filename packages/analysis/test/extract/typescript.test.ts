import { expect, test } from 'vitest';
import { extracted, twice } from './check.ts';

const CART = `
-- cart.ts --
interface Line { price: number; count: number }

export function total(lines: Line[], rate?: number) {
  if (!rate) return 0;
  <<<
  let subtotal = 0;
  for (const line of lines) {
    // A refund has no count.
    if (line.count < 1) continue;
    if (line.price > 1000) audit(line);
    if (line.price < 0) throw new Error('negative price');
    subtotal += line.price * line.count * rate;
  }
  console.log('priced the cart', subtotal);
  >>>
  return subtotal + 5;
}

export function quote(items: Line[], rate: number) {
  <<<
  console.log(items);
  let subtotal = 0;
  for (const item of items) {
    if (item.count < 1) continue;
    if (item.price > 1000) audit(item);
    if (item.price < 0) throw new Error('negative price');
    subtotal += item.price * item.count * rate;
  }
  console.log('priced the quote', subtotal);
  >>>
  subtotal *= 2;
  return subtotal;
}
`;

test('a ragged block is trimmed, typed as narrowed, and named after its result', async () => {
  expect(await extracted(CART)).toMatchInlineSnapshot(
    `
    "
    -- cart.ts --
    interface Line { price: number; count: number }

    function getSubtotal(lines: Line[], rate: number, message: string) {
      let subtotal = 0;
      for (const line of lines) {
        // A refund has no count.
        if (line.count < 1) continue;
        if (line.price > 1000) audit(line);
        if (line.price < 0) throw new Error('negative price');
        subtotal += line.price * line.count * rate;
      }
      console.log(message, subtotal);
      return subtotal;
    }

    export function total(lines: Line[], rate?: number) {
      if (!rate) return 0;
      const subtotal = getSubtotal(lines, rate, 'priced the cart');
      return subtotal + 5;
    }

    export function quote(items: Line[], rate: number) {
      console.log(items);
      let subtotal = getSubtotal(items, rate, 'priced the quote');
      subtotal *= 2;
      return subtotal;
    }
    "
  `,
  );
});

test('line ends, a byte order mark and a missing last line end stay', async () => {
  const recode = (text) => `\ufeff${text.trimEnd().replaceAll('\n', '\r\n')}`;
  const [plain, odd] = [await extracted(CART), await extracted(CART, { recode })];
  expect(odd).toBe(plain.replace(/(?<=--\n)[\s\S]*/, recode));
});

test('copies in one class become a method, which reports an early return', async () => {
  const method = (name, exit) => `
  async ${name}(id: string) {
    <<<
    const user = await this.users.find(id);
    if (!user) {
      this.log.warn(\`no user
\${id}\`);
      this.misses += 1;
      return ${exit};
    }
    this.log.info(user.name);
    this.hits += 1;
    this.last = user;
    >>>
    return user.${name};
  }
`;
  const text = `export class Accounts {${method('email', 'null')}${method('isAdmin', 'false')}}\n`;
  expect(await extracted({ 'accounts.ts': text })).toMatchInlineSnapshot(
    `
    "
    -- accounts.ts --
    export class Accounts {
      async email(id: string) {
        const user = await this.findUser(id);
        if (!user) {
          return null;
        }
        return user.email;
      }

      async isAdmin(id: string) {
        const user = await this.findUser(id);
        if (!user) {
          return false;
        }
        return user.isAdmin;
      }

      private async findUser(id: string) {
        const user = await this.users.find(id);
        if (!user) {
          this.log.warn(\`no user
    \${id}\`);
          this.misses += 1;
          return null;
        }
        this.log.info(user.name);
        this.hits += 1;
        this.last = user;
        return user;
      }
    }
    "
  `,
  );
});

test('handlers of one component share a closure, so that its state needs no parameters', async () => {
  const handler = (name) => `
  const ${name} = async () => {
    await api.${name}(title);
    <<<
    // Reset the form
    setTitle('');
    setBody('');
    setTags([]);
    setOpen(false);
    onDone(title);
    refresh();
    >>>
  };
`;
  const state = ['Title', 'Body', 'Tags', 'Open'].map(
    (it) => `  const [${it.toLowerCase()}, set${it}] = useState('');\n`,
  );
  const text = `export const Form = ({ onDone, refresh }) => {\n${state.join('')}${handler('save')}${handler('publish')}};\n`;
  expect(await extracted({ 'form.tsx': text })).toMatchInlineSnapshot(`
    "
    -- form.tsx --
    export const Form = ({ onDone, refresh }) => {
      const [title, setTitle] = useState('');
      const [body, setBody] = useState('');
      const [tags, setTags] = useState('');
      const [open, setOpen] = useState('');

      const resetForm = () => {
        setTitle('');
        setBody('');
        setTags([]);
        setOpen(false);
        onDone(title);
        refresh();
      };

      const save = async () => {
        await api.save(title);
        resetForm();
      };

      const publish = async () => {
        await api.publish(title);
        resetForm();
      };
    };
    "
  `);
});

test('copies in two files end as one function and an import', async () => {
  const route = (name) => `import { db } from './db.js';

export async function ${name}(request, response) {
  await db.${name}(request.body);
  <<<
  const orders = await db.orders.findMany({
    where: { user: request.user.id },
    orderBy: { date: 'desc' },
    take: 20,
  });
  if (orders.length === 0) return response.status(204).end();
  return response.json(orders);
  >>>
}
`;
  const files = { 'package.json': '{"type":"module"}', 'db.js': 'export const db = connect();\n' };
  const fixture = { ...files, 'add.js': route('add'), 'cancel.js': route('cancel') };
  expect(await extracted(fixture, { name: 'sendOrders' })).toMatchInlineSnapshot(`
    "
    -- add.js --
    import { db } from './db.js';
    import { sendOrders } from './utils.js';

    export async function add(request, response) {
      await db.add(request.body);
      return sendOrders(request, response);
    }
    -- cancel.js --
    import { db } from './db.js';
    import { sendOrders } from './utils.js';

    export async function cancel(request, response) {
      await db.cancel(request.body);
      return sendOrders(request, response);
    }
    -- utils.js --
    import { db } from './db.js';

    export async function sendOrders(request, response) {
      const orders = await db.orders.findMany({
        where: { user: request.user.id },
        orderBy: { date: 'desc' },
        take: 20,
      });
      if (orders.length === 0) return response.status(204).end();
      return response.json(orders);
    }
    "
  `);
});

/** Too short to be extracted without the statement between two of them. */
const FILLER = 'work(1);\n  work(2);\n  work(3);';
const around = (before, block, after = '', head = 'async function $(a, b)', file = 'a.js') =>
  twice(
    file,
    (name) =>
      `${head.replace('$', name)} {\n  ${before}\n  <<<\n  if (a) {\n  ${FILLER}\n  ${block}\n  ${FILLER}\n  }\n  >>>\n  ${after}\n  ${name}.done();\n}\n`,
  );

test.each([
  ['uses arguments', around('', 'work(arguments);')],
  ['yields', around('', 'yield b;', '', 'function* $(a, b)')],
  ['has a break that leaves it', around('for (;;) {', 'if (b) break;', '}')],
  ['is shared with a closure', around('later(() => b);', 'b = 1;')],
  ['is shared with a closure', around('later(reset);', 'await work(b);', 'function reset() { b = 0; }')],
  ['would be declared and not used', around('let c;', 'c = work(5); work(c);')],
  ['changes after a closure', around('', 'later(() => b);', 'b = 1;')],
  ['is read after an error', around('try {', 'b = 1; work(5);', '} catch { work(b); }')],
  ['not methods of one class', around('', 'this.count++;')],
  ['text is run elsewhere', around('page.evaluate(() => {', 'work(5);', '});')],
  ['may return a value', around('', 'if (b) return work(b);')],
  ['which tools read from the source', { 'a.js': around('', "t('one');")['a.js'].replace('one', 'two') }],
  ['the type of b cannot be told', around('const b = load();', 'work(b);', '', 'function $(a: boolean)', 'a.ts')],
  [
    'earlier test of b.owner',
    around('if (!b.owner) return;', 'work(b.owner.id);', '', 'function $(a: boolean, b: Pet)', 'a.ts'),
  ],
])('a block is refused: %s', async (reason, fixture) => {
  expect(await extracted(fixture, { name: 'shared' })).toMatch(new RegExp(`^CANNOT_MERGE: .*${reason}`));
});

test('a promise is not waited for by being returned', async () => {
  const block = `await ready();\n  ${FILLER}\n  const query = db.select();\n  ${FILLER}\n  await ready();`;
  const fixture = twice(
    'a.js',
    (name) => `async function ${name}() {\n  <<<\n  ${block}\n  >>>\n  query.${name}();\n}\n`,
  );
  expect(await extracted(fixture)).toMatch(/return \{ query \};[\s\S]*const \{ query \} = await loadQuery\(\);/);
});

test('a name is asked for where the code gives none, and must be free', async () => {
  const fixture = around('', 'work(b);');
  expect(await extracted(fixture)).toMatchInlineSnapshot(
    `"NEEDS_NAME: a.js:3-11, a.js:18-26 can become one function, but nothing in the code says what to call it"`,
  );
  expect(await extracted(fixture, { name: 'work' })).toMatchInlineSnapshot(
    `"INVALID_NAME: work is no valid name, or is in use beside the copies"`,
  );
});
