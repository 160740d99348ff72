// What lock files say of the installed packages: which of them bring a command.
import { derived, memoize } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { baseName, foldersAbove, joinPath } from '../../base/paths.ts';

/** For each format that records commands: where a package's entry starts, and what in it shows a command. */
const FORMATS: Record<string, { entry: RegExp; command: RegExp; isComplete?: RegExp }> = {
  'package-lock.json': { entry: /"(?:[^"\n]*\/)?node_modules\/([^"\n]+)":\s*\{/g, command: /"bin":\s*\{/ },
  'pnpm-lock.yaml': { entry: /^ {2}['"]?\/?(@?[^@\s'"]+)@.*:(?: \{\})?\r?$/gm, command: /^ +hasBin: true/m },
  'bun.lock': { entry: /^ +"[^"\n]+": \["(@?[^@"\n]+)@/gm, command: /"bin": / },
  // Yarn 1 records no commands.
  'yarn.lock': { entry: /^"?(@?[^@\s"]+)@.*:\r?$/gm, command: /^ +bin:/m, isComplete: /^__metadata:/m },
};

export function lockFilesAbove(manifest: string): string[] {
  return foldersAbove(manifest).flatMap((folder) => Object.keys(FORMATS).map((name) => joinPath(folder, name)));
}

/** Undefined if no lock file above the manifest says. */
export function hasCommand(tree: FileTree, manifest: string, name: string): boolean | undefined {
  const answers = lockFilesAbove(manifest).flatMap((it) => commandsIn(tree)(it).get(name) ?? []);
  return answers.length === 0 ? undefined : answers.includes(true);
}

const commandsIn = derived((tree: FileTree) =>
  memoize((path: string) => {
    const { entry, command, isComplete } = FORMATS[baseName(path)]!;
    const text = tree.read(path) ?? '';
    const starts = isComplete?.test(text) === false ? [] : [...text.matchAll(entry)];
    const found = new Map<string, boolean>();
    starts.forEach(({ 1: name = '', index }, at) => {
      found.set(name, found.get(name) || command.test(text.slice(index, starts[at + 1]?.index)));
    });
    return found;
  }),
);
