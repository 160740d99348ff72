// Repositories in which one thing is very large: a hierarchy, a cycle, a family of clones, a file, a workspace.
import { type Files, folderOf, type Input, lines, manyFiles, nodeApp, times } from './input.ts';

const pathOf = (at: number) => `${folderOf(at)}/m${at}.js`;

/** Each file calls those that `next` names, and the program starts at the first. */
function web(size: number, next: (at: number) => number[]): Files {
  const files = manyFiles(size, (at) => {
    const others = [...new Set(next(at).map((it) => it % size))].filter((it) => it !== at);
    const imports = others.map((it) => `import { f${it} } from '../${pathOf(it)}';\n`).join('');
    return [pathOf(at), `${imports}export function f${at}(a) {\n  return [${others.map((it) => `f${it}(a)`)}];\n}\n`];
  });
  return { ...nodeApp(`import { f0 } from './${pathOf(0)}';\nf0(1);\n`), ...files };
}

const ring = (size: number) => web(size, (at) => [at + 1]);
const tangle = (size: number) => web(size, (at) => [at + 1, 7 * at + 3, 31 * at + 11]);

/** Every file calls the one function of `hub.js`. */
function hub(size: number): Files {
  const user = (at: number) => `import { hub } from '../hub.js';\nexport const v${at} = hub(${at});\n`;
  return {
    ...nodeApp(lines(size, (at) => `import './${pathOf(at)}';`)),
    'hub.js': 'export function hub(a) {\n  return a;\n}\n',
    ...manyFiles(size, (at) => [pathOf(at), user(at)]),
  };
}

const oneFile = (size: number) =>
  nodeApp(lines(size, (at) => `function f${at}(a) {\n  return ${at % 2 ? `f${at >> 1}(a)` : 'a'};\n}`));

const copy = (at: number, extra: string) => `export function f${at}(rows, limit) {
  const kept = [];
  for (const row of rows) {
    if (row.size > limit && !kept.includes(row.name)) kept.push(row.name.trim().toLowerCase());
    else console.warn('skipped', row.name, row.size - limit);
  }
  ${extra}
  kept.sort((a, b) => a.length - b.length || a.localeCompare(b));
  return { kept, count: kept.length, share: kept.length / rows.length };
}\n`;

function clones(size: number, extra: (at: number) => string): Files {
  return { ...nodeApp(), ...manyFiles(size, (at) => [pathOf(at), copy(at, extra(at))]) };
}

/** An expression whose shape spells the number. */
const formula = (at: number) => [...at.toString(6)].map((digit) => `${'+-*/%^'[Number(digit)]} limit`).join(' ');

function workspace(size: number): Files {
  const packages = times(size, (at) => ({
    [`packages/p${at}/package.json`]: JSON.stringify({
      name: `p${at}`,
      main: 'index.ts',
      dependencies: { [`p${at >> 1}`]: '*', [`outside${at}`]: '1' },
    }),
    [`packages/p${at}/tsconfig.json`]: '{}',
    [`packages/p${at}/README.md`]: `# p${at}\n\nSee index.ts and spare.ts.\n`,
    [`packages/p${at}/index.ts`]: `import * as up from 'p${at >> 1}';\nexport const v${at} = up.v${at >> 1};\n`,
    [`packages/p${at}/spare.ts`]: `export const spare = ${at};\n`,
  }));
  return Object.assign({ 'package.json': '{"private":true,"workspaces":["packages/*"]}' }, ...packages);
}

function routes(size: number): Files {
  const service = (at: number) => `import express from 'express';
const app = express();
app.get('/api/r${at}/:id', () => fetch(\`/api/r${at >> 1}/\${${at}}\`));\n`;
  return { ...nodeApp(), ...manyFiles(size, (at) => [pathOf(at), service(at)]) };
}

/** A scan of the files, and each call on them as `NAME/TOOL`. */
function asked(name: string, input: Input, calls: Record<string, object> = {}): Record<string, Input> {
  const others = Object.entries(calls).map(([tool, args]) => [
    `${name}/${tool}`,
    { ...input, call: () => [tool, args] },
  ]);
  return { [name]: input, ...Object.fromEntries(others) };
}

export const STRUCTURES: Record<string, Input> = {
  subclasses: {
    unit: 'classes',
    size: 10_000,
    files: (n) =>
      nodeApp(`${lines(n, (at) => `class C${at}${at ? ` extends C${at - 1}` : ''} { run() {} }`)}new C0().run();\n`),
  },
  ...asked('ring', { unit: 'files', size: 10_000, files: ring }, { find_hotspots: { metric: 'betweenness' } }),
  ...asked(
    'tangle',
    { unit: 'files', size: 10_000, files: tangle },
    {
      infer_architecture: {},
      list_communities: {},
      prepare_change: { file: pathOf(1) },
      understand_module: { path: folderOf(0) },
      trace_calls: { symbol: 'f0', depth: 10 },
      search_symbols: { query: 'f1', expand: 'bfs' },
      query_graph: { query: 'MATCH (a)-[:CALLS]->(b) RETURN b.name, count(a) AS n ORDER BY n DESC LIMIT 5' },
    },
  ),
  ...asked(
    'hub',
    { unit: 'files', size: 10_000, files: hub },
    {
      trace_dependents: { path: 'hub.js' },
      score_risk: { symbol: 'hub', file: 'hub.js' },
      rename_symbol: { symbol: 'hub', new_name: 'centre' },
      move_code: { from: 'hub.js', to: 'lib/hub.js' },
    },
  ),
  'hub/validate_change': {
    unit: 'files',
    size: 10_000,
    files: hub,
    edits: () => ({ 'hub.js': 'export function centre(a) {\n  return a;\n}\n' }),
    call: () => ['validate_change', {}],
  },
  'ring/validate_change': {
    unit: 'changed files',
    size: 5000,
    files: ring,
    edits: (n) =>
      Object.fromEntries(Object.entries(ring(n)).map(([file, text]) => [file, text.replace('(a) {', '(a, b) {')])),
    call: () => ['validate_change', {}],
  },
  ...asked(
    'one-file',
    { unit: 'functions', size: 20_000, files: oneFile },
    { get_outline: { file: 'main.js' }, prepare_change: { file: 'main.js' }, remove_dead_code: {} },
  ),
  'one-file/validate_change': {
    unit: 'functions',
    size: 20_000,
    files: oneFile,
    edits: (n) => ({ 'main.js': oneFile(n)['main.js']!.replace(/\bf(?=\d)/g, 'g') }),
    call: () => ['validate_change', {}],
  },
  'one-file/rename_symbol': {
    unit: 'calls',
    size: 50_000,
    files: (n) => nodeApp(`function hub(a) {}\n${lines(n, (at) => `hub(${at});`)}`),
    call: () => ['rename_symbol', { symbol: 'hub', new_name: 'centre' }],
  },
  'one-class': {
    unit: 'methods',
    size: 20_000,
    files: (n) => nodeApp(`class All {\n${lines(n, (at) => `  m${at}() { this.m${at >> 1}(); }`)}}\nnew All().m1();\n`),
  },
  'one-object': {
    unit: 'keys',
    size: 20_000,
    files: (n) =>
      nodeApp(`const all = {\n${lines(n, (at) => `  k${at}: () => ${at},`)}};\n${lines(n, (at) => `all.k${at}();`)}`),
  },
  'one-go-file': {
    unit: 'functions',
    size: 20_000,
    files: (n) => ({
      'go.mod': 'module example.com/app\n',
      'main.go': `package main\n\nimport "os"\n\nfunc main() {}\n${lines(n, (at) => `func f${at}() { os.Exit(${at}) }`)}`,
    }),
  },
  'one-python-file': {
    unit: 'functions',
    size: 20_000,
    files: (n) => ({
      'requirements.txt': '',
      'main.py': 'import lib\nlib.f1()\n',
      'lib.py': `${lines(n, (at) => `def f${at}():\n    return f${at >> 1}()\n`)}__all__ = [${times(n, (at) => `'f${at}'`)}]\n`,
    }),
  },
  'small-cycles': { unit: 'files', size: 10_000, files: (n) => web(n, (at) => [at ^ 1, Math.min(at + 2, n - 1)]) },
  'clones-in-one-file': {
    unit: 'copies',
    size: 5000,
    files: (n) => nodeApp(times(n, (at) => copy(at, '')).join('')),
  },
  clones: { unit: 'copies', size: 10_000, files: (n) => clones(n, () => '') },
  'near-clones': { unit: 'copies', size: 10_000, files: (n) => clones(n, (at) => `limit = 1 ${formula(at)};`) },
  ...asked(
    'packages',
    { unit: 'packages', size: 3000, files: workspace },
    { list_dependencies: {}, repo_profile: {}, infer_architecture: {} },
  ),
  routes: { unit: 'routes', size: 10_000, files: routes, call: () => ['find_service_links', {}] },
};
