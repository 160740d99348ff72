import { expect, test } from 'vitest';
import { extracted, twice } from './check.ts';

test('a variable that may keep its value goes in and comes out', async () => {
  const method = (name) => `
    async def ${name}(self, order: Order, note: str) -> str:
        <<<
        async with self.lock:
            stock = await self.store.count(order.sku)
        if stock < order.count:
            note = f"{stock:>4} left"
            self.shortages += 1
        self.log("""checked
the stock""")
        >>>
        return self.${name}_text(note)
`;
  const fixture = { 'shop.py': `from models import Order\n\n\nclass Shop:${method('buy')}${method('hold')}` };
  expect(await extracted(fixture, { name: '_check_stock' })).toMatchInlineSnapshot(`
    "
    -- shop.py --
    from models import Order


    class Shop:
        async def buy(self, order: Order, note: str) -> str:
            note = await self._check_stock(order, note)
            return self.buy_text(note)

        async def hold(self, order: Order, note: str) -> str:
            note = await self._check_stock(order, note)
            return self.hold_text(note)

        async def _check_stock(self, order: Order, note: str):
            async with self.lock:
                stock = await self.store.count(order.sku)
            if stock < order.count:
                note = f"{stock:>4} left"
                self.shortages += 1
            self.log("""checked
    the stock""")
            return note
    "
  `);
});

test('checks become a function that says whether they passed', async () => {
  const func = (name) => `def ${name}(payload):
    <<<
    if "id" not in payload:
        log.warning("no id")
        return None
    if "name" not in payload:
        log.warning("no name")
        return None
    if len(payload) > 9:
        raise ValueError(payload)
    >>>
    return store.${name}(payload)

`;
  expect(await extracted(twice('api.py', func))).toMatchInlineSnapshot(`
    "
    -- api.py --
    def _validate_payload(payload):
        if "id" not in payload:
            log.warning("no id")
            return False
        if "name" not in payload:
            log.warning("no name")
            return False
        if len(payload) > 9:
            raise ValueError(payload)
        return True


    def first(payload):
        if not _validate_payload(payload):
            return None
        return store.first(payload)


    def second(payload):
        if not _validate_payload(payload):
            return None
        return store.second(payload)

    "
  `);
});

/** Too short to be extracted without the statement between two of them. */
const FILLER = [1, 2, 3].map((it) => `        work(${it})\n`).join('');
const around = (before, block, after = 'pass') =>
  twice(
    'a.py',
    (name) =>
      `def ${name}(a):\n    ${before}\n    <<<\n    if a:\n${FILLER}        ${block}\n${FILLER}    >>>\n    ${after}\n    ${name}.done()\n`,
  );

test.each([
  ['may have no value yet', around('if a: b = 1', 'work(b)')],
  ['may have no value yet', around('pass', 'if a > 1: b = 1', 'if a > 1: work(b)')],
  ['assigns b, which is not local', around('global b', 'b = 1')],
  ['reads its locals by name', around('pass', 'b = 1', 'work(locals())')],
  ['cannot be passed', around('import json', 'json.dumps(a)')],
  ['would be released', around('pass', 'b = NamedTemporaryFile(); work(b.name)')],
])('a block is refused: %s', async (reason, fixture) => {
  expect(await extracted(fixture, { name: 'shared' })).toMatch(new RegExp(`^CANNOT_MERGE: .*${reason}`));
});
