import { tempFolder } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { findClones } from '../src/findings/duplicates/index.ts';
import { select } from '../src/findings/selection.ts';
import { scanRepo } from '../src/index.ts';
import { openView } from '../src/workspace/open.ts';

const scan = async (files, options = {}) => (await scanRepo(tempFolder(files), options)).duplicates;

/** Each finding as `kind file:lines ...`. */
async function clones(files, options) {
  const place = ({ file, line, end_line }) => `${file}:${line}-${end_line}`;
  return (await scan(files, options)).map(({ kind, locations }) => `${kind} ${locations.map(place).join(' ')}`);
}

const STEPS = `  let sum = 0;
  for (const line of lines) {
    if (line.count > 0) sum += line.price * line.count;
  }
  const tax = Math.round(sum * rate);
  const shipping = sum > 100 ? 0 : lookUp(lines.length);
  ledger.record({ net: sum, tax, shipping });
`;
const TOTAL = `function total(lines, rate) {\n${STEPS}  return sum + tax + shipping;\n}\n`;
const RENAMED = TOTAL.replaceAll('sum', 'amount').replaceAll('rate', 'vat').replace('100', '250');
const BEFORE = `async function checkOut(lines, rate) {
  while (queue.isBusy() && !signal.aborted) queue.drain(timeout / 2, [first, second], options?.mode);
  if (!session.user) throw new Forbidden(session.id, request.headers.origin ?? defaults.origin);
  await Promise.all(watchers.map((watcher) => watcher.notify(new Date(), session, ...extras)));
`;
const AFTER = `  try { mailer.send(templates[locale].receipt, await render(view, { ...context })); } catch (error) { report(error); }
  switch (mode) { case Mode.Draft: return drafts.get(id) || null; default: return typeof id === 'string'; }
}
`;

describe('copied functions', () => {
  it('finds an exact copy, whatever its name, comments and layout', async () => {
    const copy = `// Adds up.\nexport ${TOTAL.replace('total', 'addUp').replaceAll(';', ' // step').replaceAll('\n', '\r\n')}`;
    expect(await scan({ 'a.js': TOTAL, 'b.ts': copy })).toEqual([
      {
        hash: expect.stringMatching(/^[0-9a-f]{8}$/),
        kind: 'exact',
        similarity: 1,
        lines: 10,
        saved_lines: 10,
        gain: 6,
        differences: {},
        locations: [
          { file: 'a.js', line: 1, end_line: 10, name: 'total' },
          { file: 'b.ts', line: 2, end_line: 11, name: 'addUp' },
        ],
      },
    ]);
  });

  it('finds a copy with other variables and literals', async () => {
    expect(await clones({ 'a.js': TOTAL, 'b.js': RENAMED })).toEqual(['renamed a.js:1-10 b.js:1-10']);
  });

  it.each([
    ['added', RENAMED.replace('  const tax', '  audit(lines, 1);\n  const tax'), 11],
    ['changed', RENAMED.replace('Math.round(amount * vat)', 'taxes[vat] ?? 0'), 10],
    ['removed', RENAMED.replace(/ {2}ledger.*\n/, ''), 9],
  ])('finds a copy with a statement %s', async (_, copy, lines) => {
    expect(await clones({ 'a.js': TOTAL, 'b.js': copy })).toEqual([`near a.js:1-10 b.js:1-${lines}`]);
  });

  it('takes a string with other spaces for another string', async () => {
    const padded = (gap) => TOTAL.replace('rate);', `rate, '${gap}');`);
    expect(await clones({ 'a.js': padded(' '), 'b.js': padded('  ') })).toEqual(['renamed a.js:1-10 b.js:1-10']);
  });

  it('reports a three-line function only if the copy is exact', async () => {
    const slug = `function slug(text) {\n  return text.trim().toLowerCase();\n}\n`;
    const files = { 'a.js': slug, 'b.js': slug, 'c.js': slug.replaceAll('text', 'name') };
    expect(await clones(files)).toEqual(['exact a.js:1-3 b.js:1-3']);
  });

  it('ignores docstrings, but not what indentation says', async () => {
    const loop = (doc, indent) =>
      `def drain(queue, sink):\n${doc}    count = 0\n    while queue.has_items():\n        sink.write(queue.pop().encode())\n        count += len(queue.peek())\n${indent}sink.flush(count, force=True)\n    return count\n`;
    const [plain, documented] = [loop('', '    '), loop('    """Empties it."""\n', '    ')];
    expect(await clones({ 'a.py': plain, 'b.py': documented })).toEqual(['exact a.py:1-7 b.py:1-8']);
    expect(await clones({ 'a.py': plain, 'b.py': loop('', '        ') })).toEqual(['near a.py:1-7 b.py:1-7']);
  });

  it('makes one finding of a thousand copies', async () => {
    const copies = Array.from({ length: 1000 }, (_, at) => TOTAL.replace('total', `total${at}`).replace('100', at));
    const found = await scan({ 'a.js': copies.join('') });
    expect(found.map(({ kind, locations, saved_lines }) => [kind, locations.length, saved_lines])).toEqual([
      ['renamed', 1000, 9990],
    ]);
  });
});

describe('copied blocks', () => {
  it('finds a run of statements in two unlike functions', async () => {
    const files = { 'a.js': `${BEFORE}${STEPS}}\n`, 'b.js': `async function bill() {\n${STEPS}${AFTER}` };
    expect(await scan(files)).toMatchObject([
      {
        kind: 'exact',
        locations: [
          { file: 'a.js', line: 5, end_line: 11, name: 'checkOut' },
          { file: 'b.js', line: 2, end_line: 8, name: 'bill' },
        ],
      },
    ]);
  });

  it('follows a run past an added statement', async () => {
    const more = '  const id = orders.next();\n  cache.set(id, sum);\n  events.emit(Topic.Order, id);\n';
    const padding = (line) => line.repeat(12);
    const files = {
      'a.js': `${BEFORE}${STEPS}${more}${padding('  x = y ? [z] : -z;\n')}}\n`,
      'b.js': `async function bill() {\n${STEPS}  audit();\n${more}${AFTER}`,
    };
    expect(await clones(files)).toEqual(['near a.js:5-14 b.js:2-12']);
  });

  it('gives one copy of a reported pair beside a third copy of its block', async () => {
    const files = { 'a.js': TOTAL, 'b.js': TOTAL, 'c.js': `${BEFORE}${STEPS}${AFTER}` };
    expect(await clones(files)).toEqual(['exact a.js:1-10 b.js:1-10', 'exact b.js:2-8 c.js:5-11']);
  });

  it('does not report a function inside a reported one', async () => {
    const outer = `function outer() {\n${TOTAL}  return total;\n}\n`;
    expect(await clones({ 'a.js': outer, 'b.js': outer })).toEqual(['exact a.js:1-13 b.js:1-13']);
  });
});

describe('what is no clone', () => {
  const lines = (line) => Array.from({ length: 12 }, (_, at) => `  ${line(at)}\n`).join('');

  it.each([
    [
      'a licence and imports',
      `/*\n${lines(() => 'All rights reserved.')}*/\n${lines((at) => `import { a${at} } from 'm${at}';`)}`,
    ],
    ['a data table', `function rates() {\n  return [\n${lines((at) => `{ code: 'c${at}', rate: ${at} },`)}  ];\n}\n`],
    ['accessors', `class A {\n${lines((at) => `size${at}() {\n return this.size;\n }`)}}\n`],
    [
      'a constructor that fills fields',
      `class A {\n constructor(o) {\n${lines((at) => `this.f${at} = o.f${at};`)}}\n}\n`,
    ],
    ['signatures', `interface A {\n  run(\n${lines((at) => `a${at}: Map<string, number>,`)}): void;\n}\n`],
  ])('%s', async (_, text) => {
    expect(await clones({ 'a.ts': text, 'b.ts': text })).toEqual([]);
  });

  it('short code of one shape that names other things', async () => {
    const shape = (a, b, c, d) =>
      `function run(x) {\n  const y = x.${a}(1);\n  if (!y.${b}) return null;\n  y.${c}(x, y);\n  return ${d}(y.${b}, x.${a});\n}\n`;
    expect(
      await clones({
        'a.js': shape('open', 'ready', 'write', 'close'),
        'b.js': shape('parse', 'root', 'visit', 'print'),
      }),
    ).toEqual([]);
  });

  it('variants for platforms', async () => {
    expect(await clones({ 'pay.ios.js': TOTAL, 'pay.android.js': TOTAL })).toEqual([]);
  });

  it('variants under build tags, unlike copies in two packages', async () => {
    const open = (tag) =>
      `//go:build ${tag}\n\npackage disk\n\nfunc open(path string) (*File, error) {\n\tf, err := os.Open(path)\n\tif err != nil {\n\t\treturn nil, err\n\t}\n\treturn &File{f, path}, nil\n}\n`;
    expect(await clones({ 'disk/fast.go': open('fast'), 'disk/slow.go': open('!fast') })).toEqual([]);
    expect(await clones({ 'a/disk.go': open('fast'), 'b/disk.go': open('fast') })).toEqual([
      'exact a/disk.go:5-11 b/disk.go:5-11',
    ]);
  });

  it('expect and actual, and build scripts', async () => {
    const actual = `package io\nactual fun read(path: String): String {\n  val file = open(path, Mode.Read)\n  if (!file.exists()) throw Missing(path)\n  return file.text().trim().ifEmpty { fallback(path) }\n}\n`;
    const script = `dependencies {\n  api(libs.a)\n  implementation(platform(libs.b.bom))\n  testImplementation(project(":c"), d)\n  ksp(libs.e.f.g) { isTransitive = false }\n}\n`;
    const files = {
      'src/jvmMain/kotlin/Jvm.kt': actual,
      'src/jsMain/kotlin/Js.kt': actual,
      'a/build.gradle.kts': script,
      'b/build.gradle.kts': script,
    };
    expect(await clones(files)).toEqual([]);
  });

  it('generated code and examples', async () => {
    expect(await clones({ 'a.js': TOTAL, 'b.js': `// @generated\n${TOTAL}`, 'examples/c.js': TOTAL })).toEqual([]);
  });
});

describe('ranking and filters', () => {
  const long = `${BEFORE}${'  tick();\n'.repeat(20)}${AFTER}`;
  const slug = `function slug(text) {\n  return text.trim().toLowerCase();\n}\n`;
  const files = { 'a.js': slug, 'b.js': slug, 'c.js': TOTAL, 'd.js': TOTAL, 'a.test.js': long, 'b.test.js': long };

  it('puts the largest saving first, and tests, if they are asked for, last', async () => {
    expect(await clones(files, { includeTests: true })).toEqual([
      'exact c.js:1-10 d.js:1-10',
      'exact a.js:1-3 b.js:1-3',
      'exact a.test.js:1-27 b.test.js:1-27',
    ]);
  });

  it('hides copies in tests by default', async () => {
    expect(await clones({ ...files, 'c.test.js': TOTAL })).toEqual([
      'exact c.js:1-10 d.js:1-10',
      'exact a.js:1-3 b.js:1-3',
    ]);
  });

  it('shows the copies of a chosen file that lie elsewhere', async () => {
    expect(await clones(files, { paths: ['d.js'] })).toEqual(['exact c.js:1-10 d.js:1-10']);
  });
});

describe('what merging would gain', () => {
  const handler = (thing) => `export async function show${thing}(request, { params }) {
  const { auth, error } = await parseRequest(request);
  if (error) {
    return error();
  }
  const { id } = await params;
  if (!(await canView(auth, id))) {
    return unauthorized();
  }
  const found = await load${thing}(id, { viewer: auth.user.id });
  return json(found);
}
`;
  const HANDLERS = Object.fromEntries(
    ['Board', 'Link', 'Pixel', 'Team', 'User', 'Site'].map((it) => [`api/${it}.js`, handler(it)]),
  );

  it('leaves out a row of handlers of one shape, and counts it', async () => {
    expect(await clones({ ...HANDLERS, 'a.js': TOTAL, 'b.js': TOTAL })).toEqual(['exact a.js:1-10 b.js:1-10']);
    const { summary } = await scanRepo(tempFolder({ ...HANDLERS, 'a.test.js': TOTAL + TOTAL }));
    expect(summary.hidden.duplicates).toEqual({ tests: 1, copied_libraries: 0, conventions: 1, other_projects: 0 });
  });

  it('finds a handler that was pasted within such a row', async () => {
    expect(await clones({ ...HANDLERS, 'old/Link.js': handler('Link') })).toEqual([
      'exact api/Link.js:1-12 old/Link.js:1-12',
    ]);
  });

  it('puts a short exact copy before longer ones that would need branches', async () => {
    const long = `${BEFORE}${AFTER.replace('}\n}\n', '}\n')}  count += 1;\n  flush(count);\n}\n`;
    const other = long.replace('  count +=', '  if (idle) wake();\n  count +=').replace('  try', '  log(id);\n  try');
    const slug = `function slug(text) {\n  return text.trim().toLowerCase();\n}\n`;
    const found = await clones({ 'a.js': long, 'b.js': other, 'c.js': slug, 'd.js': slug });
    expect(found).toEqual(['exact c.js:1-3 d.js:1-3', 'near a.js:1-9 b.js:1-11']);
  });

  const long = BEFORE + AFTER;
  const PROJECTS = {
    'one/package.json': '{ "name": "one" }',
    'one/a.js': TOTAL,
    'one/b.js': long,
    'one/c.js': long,
    'two/package.json': '{ "name": "two" }',
    'two/a.js': TOTAL,
  };

  it('gains less where a helper could not take the code over', async () => {
    const gainOf = async (text, extension) =>
      (await scan({ [`a.${extension}`]: text, [`b.${extension}`]: text }))[0].gain;
    const setUp = (first) =>
      `def set_up(name):\n    ${first}\n    cache = open_cache(name)\n    cache.warm(name, size())\n    cache.watch(clock(), name)\n`;
    expect(await gainOf(setUp('global cache'), 'py')).toBeLessThan(await gainOf(setUp('pass'), 'py'));
    const method = (mark) => `class Till extends Base {\n${mark} ${TOTAL.replace('function ', '')}}\n`;
    expect(await gainOf(method('override'), 'ts')).toBeLessThan(await gainOf(method(''), 'ts'));
  });

  it('takes the scenarios in a folder of tests for tests, whatever their names', async () => {
    const scenario = (name) =>
      `package sync\nfunc ${name}(shell *Shell) {\n${'\tshell.Commit("one").Push("origin", next())\n'.repeat(2)}\tshell.Reset(head())\n}\n`;
    const files = (folder) => ({ [`${folder}/a.go`]: scenario('fetch'), [`${folder}/b.go`]: scenario('pull') });
    expect([await clones(files('pkg/tests/sync')), (await clones(files('pkg/sync'))).length]).toEqual([[], 1]);
  });

  it('tells Kotlin copies apart by their type arguments', async () => {
    const read = (type) =>
      `fun read(uri: Uri) {\n  val all = open(uri).use { json.decode<${type}>(it) }\n  val names = all.map { it.url.replace(base, "") }\n  store.save(names, uri)\n  log.info(names.size, uri.path)\n}\n`;
    const [{ kind, differences }] = await scan({ 'A.kt': read('Feed'), 'B.kt': read('List') });
    expect([kind, differences.names]).toEqual(['renamed', ['Feed | List']]);
  });

  it('ranks copies in separate projects lower', async () => {
    expect(await clones(PROJECTS)).toEqual(['exact one/b.js:1-7 one/c.js:1-7', 'exact one/a.js:1-10 two/a.js:1-10']);
  });

  it('charges a selection only for the copies inside it', async () => {
    const view = await openView(tempFolder({ ...PROJECTS, 'two/b.js': long }), {});
    const saved = (paths) => findClones(select(view, { paths })).map(({ savedLines }) => savedLines);
    expect([saved([]), saved(['one']), saved(['two'])]).toEqual([[14, 10], [7], []]);
  });

  it('counts, but does not list, a copy whose others are all in projects that it cannot import', async () => {
    const { summary, duplicates } = await scanRepo(tempFolder(PROJECTS), { paths: ['two'] });
    expect([duplicates, summary.hidden.duplicates.other_projects]).toEqual([[], 1]);
  });
});

describe('differences', () => {
  it('gives the names, literals and statements', async () => {
    const copy = RENAMED.replace('lookUp', 'quote').replace('  const tax', '  // Why.\n  audit(lines);\n  const tax');
    const [{ differences }] = await scan({ 'a.js': TOTAL, 'b.js': copy });
    expect(differences).toEqual({
      names: ['lookUp | quote', 'rate | vat', 'sum | amount'],
      literals: ['100 | 250'],
      statements: ['b.js:7 audit(lines);'],
    });
  });

  it('passes over comments and docstrings, and keeps a list short', async () => {
    const steps = (note, first) =>
      Array.from({ length: 8 }, (_, at) => `    sink.put(${first + at}, queue.pop())  # ${note}\n`);
    const drain = (name, note, first) =>
      `def ${name}(queue, sink):\n    """${note}."""\n    while queue.has_items() and not sink.is_full(queue.peek()):\n        sink.write(queue.pop().encode())\n${steps(note, first).join('')}`;
    const [{ differences }] = await scan({ 'a.py': drain('drain', 'One', 0), 'b.py': drain('empty', 'Two', 10) });
    expect(differences).toEqual({ literals: ['0 | 10', '1 | 11', '2 | 12', '3 | 13', '4 more'] });
  });
});

describe('settings', () => {
  const count = async (setting, files) => (await scan({ ...files, 'reforge.toml': `[scan]\n${setting}\n` })).length;

  it('takes a least size, above or below the usual', async () => {
    const pair = { 'a.js': TOTAL, 'b.js': TOTAL };
    expect([await count('duplicate_min_lines = 10', pair), await count('duplicate_min_lines = 11', pair)]).toEqual([
      1, 0,
    ]);
    const slug = (it) =>
      `function slug(${it}) {\n  const plain = ${it}.normalize('NFD').trim().toLowerCase();\n  return plain.split(' ').join('-');\n}\n`;
    const short = { 'a.js': slug('text'), 'b.js': slug('title') };
    expect([await count('', short), await count('duplicate_min_lines = 4', short)]).toEqual([0, 1]);
  });

  it('takes a least similarity, above or below the usual', async () => {
    const adding = (code) => ({ 'a.js': TOTAL, 'b.js': TOTAL.replace('  const tax', `${code}\n  const tax`) });
    const near = adding('  audit(lines, 1);');
    expect([await count('', near), await count('duplicate_min_similarity = 0.99', near)]).toEqual([1, 0]);
    const far = adding(BEFORE.slice(BEFORE.indexOf('\n') + 1).replace('await ', ''));
    expect([await count('', far), await count('duplicate_min_similarity = 0.55', far)]).toEqual([0, 1]);
  });
});
