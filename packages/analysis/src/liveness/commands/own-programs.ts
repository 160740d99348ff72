// Tells what a command names in the repository itself: a folder, a file, a task, or a program that it builds.
import { attempt } from '@reforge/host/internal';
import { parseToml } from '@reforge/state/internal';
import { derived, memoize } from '../../base/collections.ts';
import { isInSideFolder, isScript } from '../../base/file-roles.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { parseJson } from '../../base/json.ts';
import { asTable, type Table, valueAt } from '../../base/loose-data.ts';
import { baseName, folderOf, foldersAbove, joinPath } from '../../base/paths.ts';
import type { Repo } from '../../graph/toolchain.ts';
import { belowTop, isKnown, MAX_PATH, SHELL_SCRIPT } from './script.ts';

/** No well-known program has one of these names, so they are tasks even where the manifest is not at hand. */
const USUAL_TASK = /:|^(?:build|dev|start|test|lint|format|clean|typecheck|preview|release|watch|generate)$/;

/** The files of a name, less those of fixtures, examples and other people's code. */
export function ownFiles({ tree, patterns }: Repo, name: string): string[] {
  return tree.named(name).filter((it) => !isInSideFolder(it, patterns));
}

export function ownManifests(repo: Repo, name: string): Table[] {
  return ownFiles(repo, name).map(manifestsOf(repo.tree));
}

/** The keys of one table in each of those. */
export function keysIn(repo: Repo, manifest: string, ...keys: string[]): string[] {
  return ownManifests(repo, manifest).flatMap((data) => Object.keys(asTable(valueAt(data, ...keys))));
}

/** A manifest that is not valid is reported by whoever reads its dependencies. */
export const manifestsOf = derived((tree: FileTree) =>
  memoize((path: string) =>
    asTable(attempt(() => (path.endsWith('.json') ? parseJson : parseToml)(tree.read(path) ?? ''))),
  ),
);

const tasksOf = derived(
  (repo: Repo) => new Set(repo.supports.flatMap(({ toolchain }) => toolchain.tasks?.(repo) ?? [])),
);

export const builtPrograms = derived(
  (repo: Repo) => new Set(repo.supports.flatMap(({ toolchain }) => toolchain.builtPrograms(repo))),
);

/** Whether `pnpm NAME` or `pdm run NAME` runs a task. Options can choose any package, so those of all count. */
export function isTask(repo: Repo, name: string, folder: string): boolean {
  if (USUAL_TASK.test(name)) return true;
  return (
    !repo.supports.some(({ toolchain }) => toolchain.isDependency?.(name, folder, repo)) && tasksOf(repo).has(name)
  );
}

/** Where `cd` leads. A path in a container, or below an unknown variable, is matched by how it ends. */
export function folderAt({ tree }: Repo, written: string, from: string): string {
  if (from.length + written.length > MAX_PATH) return from;
  const exact = exactPath(written, from);
  if (exact !== undefined) return exact.startsWith('..') ? (tree.memberAt(from)?.folder ?? '') : exact;
  return byEnding(written, from, (it) => tree.hasFolder(it)) ?? from;
}

/** The file that a command's first word names. An image has the file elsewhere, under the same name. */
export function fileAt(repo: Repo, written: string, from: string, caller: string): string | undefined {
  const { tree, patterns } = repo;
  const hasExtension = SHELL_SCRIPT.test(written) || isScript(written);
  if (written.length > MAX_PATH || (!written.includes('/') && !hasExtension)) return undefined;
  const exact = exactPath(written, from);
  if (exact !== undefined && tree.has(exact)) return exact;
  const isInstalled = patterns.installed.test(written);
  if ((isInstalled || /^\/(?:usr\/)?s?bin\//.test(written)) && !hasExtension) return undefined;
  const isFile = (path: string) => tree.has(path);
  const namesakes = ownFiles(repo, baseName(written));
  return (
    byEnding(written, from, isFile) ??
    byEnding(written, folderOf(caller), isFile) ??
    (namesakes.length === 1 && !isInstalled ? namesakes[0] : undefined)
  );
}

/** The longest end of a path that exists in `from` or a folder above it. `tries` limits how many ends are tried. */
export function byEnding(
  written: string,
  from: string,
  exists: (path: string) => boolean,
  tries = 8,
): string | undefined {
  const parts = written
    .replace(/^.*[$`~][^/]*/, '')
    .split('/')
    .filter((it) => !/^\.{0,2}$/.test(it));
  const bases = foldersAbove(joinPath(from, '_'));
  for (let start = 0; start < Math.min(parts.length, tries); start++) {
    const found = bases.map((base) => joinPath(base, ...parts.slice(start))).find(exists);
    if (found !== undefined) return found;
  }
  return undefined;
}

function exactPath(written: string, from: string): string | undefined {
  if (!isKnown(written)) return undefined;
  const below = belowTop(written);
  if (below !== undefined) return joinPath(below);
  return /^[/~]/.test(written) ? undefined : joinPath(from, written);
}
