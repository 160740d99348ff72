// Builds the floor: native tree-sitter with the very grammars that Reforge ships as WASM.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { hashContent } from '@reforge/host/internal';
import { dialectOf } from '@reforge/parser/internal';
import { outputOf } from './measure.ts';

/** This package carries the C runtime's source. */
const RUNTIME = 'tree-sitter@0.25.1';

/** Where each dialect's C source lies, among the parser's dependencies. */
const GRAMMARS = new Map([
  ['typescript', 'tree-sitter-typescript/typescript'],
  ['tsx', 'tree-sitter-typescript/tsx'],
  ['javascript', 'tree-sitter-javascript'],
  ['python', 'tree-sitter-python'],
  ['go', 'tree-sitter-go'],
  ['rust', 'tree-sitter-rust'],
  ['java', 'tree-sitter-java'],
  ['kotlin', '@tree-sitter-grammars/tree-sitter-kotlin'],
]);

const PROGRAM = fileURLToPath(new URL('../../floor/floor.c', import.meta.url));
const PARSER_MODULES = fileURLToPath(new URL('../../../../packages/parser/node_modules', import.meta.url));

/** Returns the program's path. It is compiled only if `folder` has none from the same sources. */
export async function buildFloor(folder: string): Promise<string> {
  const sources = [...GRAMMARS.values()]
    .flatMap((grammar) => ['parser.c', 'scanner.c'].map((name) => path.join(PARSER_MODULES, grammar, 'src', name)))
    .filter((file) => fs.existsSync(file))
    .concat(PROGRAM);
  const hashes = sources.map((file) => hashContent(fs.readFileSync(file)));
  const program = path.join(folder, `floor-${hashContent([RUNTIME, ...hashes].join()).slice(0, 12)}`);
  if (fs.existsSync(program)) return program;
  fs.mkdirSync(folder, { recursive: true });
  const run = (...command: string[]) => outputOf({ command, cwd: folder });
  await run('npm', 'install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', RUNTIME);
  const runtime = path.join(folder, 'node_modules/tree-sitter/vendor/tree-sitter/lib');
  const names = [...GRAMMARS.keys()].map((name) => `X(${name})`).join(' ');
  // TypeScript's scanners share a header that lies outside their own folders.
  const includes = [`${runtime}/include`, `${PARSER_MODULES}/${GRAMMARS.get('typescript')}/src`];
  const flags = ['-O2', '-DNDEBUG', `-DGRAMMARS=${names}`, ...includes.map((it) => `-I${it}`), `-I${runtime}/src`];
  await run('cc', ...flags, '-o', `${program}.new`, `${runtime}/src/lib.c`, ...sources);
  fs.renameSync(`${program}.new`, program);
  return program;
}

/** The floor's input. It has no grammar for components such as `.vue` files, which only makes it harder to reach. */
export function floorRecords(files: readonly string[]): string {
  const parsed = files.filter((file) => GRAMMARS.has(dialectOf(file) ?? ''));
  return parsed.map((file) => `${dialectOf(file)}\0${file}\0`).join('');
}
