// Finds the one package that a command such as `pnpm --filter web test` runs a script of.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, decodeText } from '@reforge/host/internal';

const SELECTS = /^(?:-F|--filter|-w|--workspace|workspace)(?:=(.+))?$/;
/** As deep as `packages/group/name`. */
const MAX_DEPTH = 3;

/** The command without its choice of a package, and that package's folder. As given, unless it chooses exactly one. */
export function inChosenPackage(argv: readonly string[], cwd: string): { argv: readonly string[]; cwd: string } {
  const own = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  const [at = 0, another] = own.flatMap((word, index) => (SELECTS.test(word) ? index : []));
  if (at === 0 || another) return { argv, cwd };
  const joined = SELECTS.exec(argv[at]!)![1];
  const name = joined ?? argv[at + 1] ?? '';
  const isChosen = (folder: string) => folder === path.resolve(cwd, name) || manifestIn(folder).name === name;
  const folder = foldersBelow(cwd, MAX_DEPTH).find(isChosen);
  return folder ? { argv: argv.toSpliced(at, joined ? 1 : 2), cwd: folder } : { argv, cwd };
}

export function manifestIn(folder: string): { name?: unknown; scripts?: unknown } {
  return Object(attempt(() => JSON.parse(decodeText(fs.readFileSync(path.join(folder, 'package.json')))!.text)));
}

function foldersBelow(folder: string, depth: number): string[] {
  const entries = depth > 0 ? attempt(() => fs.readdirSync(folder, { withFileTypes: true })) : undefined;
  const own = (entries ?? [])
    .filter((it) => it.isDirectory() && !/^\.|^node_modules$/.test(it.name))
    .map(({ name }) => path.join(folder, name));
  return [...own, ...own.flatMap((it) => foldersBelow(it, depth - 1))];
}
