// Finds a Node and a Reforge that will still be there when an editor starts them, with whatever PATH it has.
import fs from 'node:fs';
import path from 'node:path';
import {
  attempt,
  hashContent,
  isInside,
  ReforgeError,
  stateFolder,
  temporaryPath,
  toSlashes,
} from '@reforge/host/internal';

/** Both are absolute. */
export interface Launch {
  node: string;
  /** The script of the `reforge` command. */
  script: string;
}

export interface LaunchPlan extends Launch {
  /** Set when Reforge runs from a cache, and `script` lies in a copy that `makeCopy` must first make. */
  copy?: { from: string; to: string };
}

/** `program` is the running script of the `reforge` command, and `root` the project. */
export function planLaunch(program: string, root: string): LaunchPlan {
  const script = realPath(program);
  if (!script) throw new ReforgeError('BAD_ARGUMENT', `${program} does not exist`, "name Reforge's dist/reforge.js");
  const node = lastingNode();
  const home = path.dirname(path.dirname(script));
  const within = path.relative(home, script);
  if (!PASSING.test(toSlashes(script)) || isInside(root, script)) {
    return { node, script: path.join(lastingHome(home, root), within) };
  }
  const contents = packageFiles(home).map((file) => hashContent(fs.readFileSync(path.join(home, file))));
  const to = path.join(copiesFolder(), hashContent(contents.join()).slice(0, 12));
  return { node, script: path.join(to, within), copy: { from: home, to } };
}

/** A copy is named for its contents, and appears whole or not at all. */
export function makeCopy({ from, to }: { from: string; to: string }): void {
  if (fs.existsSync(to)) return;
  const draft = temporaryPath(copiesFolder());
  try {
    for (const file of packageFiles(from)) {
      fs.mkdirSync(path.dirname(path.join(draft, file)), { recursive: true });
      fs.writeFileSync(path.join(draft, file), fs.readFileSync(path.join(from, file)));
    }
    fs.renameSync(draft, to);
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

/** Deletes the copy that holds each of `released`, unless it also holds one of `inUse`. */
export function dropCopies(released: readonly string[], inUse: readonly string[]): void {
  for (const name of attempt(() => fs.readdirSync(copiesFolder())) ?? []) {
    const copy = path.join(copiesFolder(), name);
    const holds = (script: string) => isInside(copy, script);
    // On Windows a running server holds its files.
    if (released.some(holds) && !inUse.some(holds)) attempt(() => fs.rmSync(copy, { recursive: true }));
  }
}

export function realPath(file: string): string | undefined {
  return attempt(() => fs.realpathSync(file));
}

/** The absolute folders on PATH, each joined with a program's name. */
export function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const file = process.platform === 'win32' && !path.extname(name) ? `${name}.exe` : name;
  return folders.map((folder) => path.join(folder, file)).filter((it) => fs.existsSync(it));
}

/** Where npx, pnpm dlx, yarn and bunx unpack a package, and where fnm and yarn link a Node for one shell. */
const PASSING = /\/(_npx|dlx|dlx-\d+|bunx-[^/]+|[^/]+\.zip|fnm_multishells|xfs-\w+|yarn--[^/]+)\//;

function copiesFolder(): string {
  return path.join(stateFolder(), 'copies');
}

/** The running Node's real path often holds its version, as under Homebrew; a link to it outlives an upgrade. */
function lastingNode(): string {
  const links = [...onPath('node'), process.execPath.replace(/^(\/snap\/node\/)\d+/, '$1current')];
  const lasts = (link: string) => !PASSING.test(toSlashes(link)) && !link.includes('node_modules');
  return links.find((link) => lasts(link) && realPath(link) === realPath(process.execPath)) ?? process.execPath;
}

/** pnpm keeps a package in a folder that is named for its version, behind a link that is not. */
function lastingHome(home: string, root: string): string {
  const [store] = home.split(`${path.sep}.pnpm${path.sep}`);
  if (store === home) return home;
  const folders = [path.join(root, 'node_modules'), store!, path.join(store!, 'node_modules')];
  return folders.map((it) => path.join(it, path.basename(home))).find((link) => realPath(link) === home) ?? home;
}

function packageFiles(home: string): string[] {
  const below = (name: string): string[] => {
    const stats = fs.statSync(path.join(home, name), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats ? [name] : [];
    return fs.readdirSync(path.join(home, name)).flatMap((inner) => below(path.join(name, inner)));
  };
  return ['package.json', 'LICENSE', 'dist', 'skills'].flatMap(below).sort();
}
