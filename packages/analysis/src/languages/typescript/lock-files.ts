// What lock files say of the installed packages: which of them bring a command, and which bring others.
import { closure, groupBy, memoize, memoizeIn } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { baseName, foldersAbove, joinPath } from '../../base/paths.ts';
import { replaced } from '../../edit/text/spans.ts';

/** For each format that records commands: where a package's entry starts, and what in it shows a command. */
const FORMATS: Record<string, { entry: RegExp; command: RegExp; isComplete?: RegExp }> = {
  'package-lock.json': { entry: /"(?:[^"\n]*\/)?node_modules\/([^"\n]+)":\s*\{/g, command: /"bin":\s*\{/ },
  'pnpm-lock.yaml': { entry: /^ {2}['"]?\/?(@?[^@\s'"]+)@.*:(?: \{\})?\r?$/gm, command: /^ +hasBin: true/m },
  'bun.lock': { entry: /^ +"[^"\n]+": \["(@?[^@"\n]+)@/gm, command: /"bin": / },
  // Yarn 1 records no commands.
  'yarn.lock': { entry: /^"?(@?[^@\s"]+)@.*:\r?$/gm, command: /^ +bin:/m, isComplete: /^__metadata:/m },
};

const WORD = /(?<=[\s"']|npm:)(?:@[\w.-]+\/)?[\w.-]+(?=[\s"':@])/g;

export function lockFilesAbove(manifest: string): string[] {
  return foldersAbove(manifest).flatMap((folder) => Object.keys(FORMATS).map((name) => joinPath(folder, name)));
}

/** Undefined if no lock file above the manifest says. */
export function hasCommand(tree: FileTree, manifest: string, name: string): boolean | undefined {
  const answers = lockFilesAbove(manifest).flatMap((path) => {
    const { command } = FORMATS[baseName(path)]!;
    const entries = recordsCommands(tree, path) ? (entriesIn(tree, path).get(name) ?? []) : [];
    return entries.map(({ text }) => command.test(text));
  });
  return answers.length === 0 ? undefined : answers.includes(true);
}

/** The package, and all that installing it may bring. */
export function broughtBy(tree: FileTree, manifest: string, name: string): Set<string> {
  return new Set(lockFilesAbove(manifest).flatMap((path) => [...closure([name], needsIn(tree, path))]));
}

/** A lock file's text, without the packages that nothing declares or needs any more. */
export function withoutLeftovers(tree: FileTree, path: string, declared: Iterable<string>): string {
  const text = tree.read(path) ?? '';
  const entries = entriesIn(tree, path);
  const needed = closure(declared, needsIn(tree, path));
  const leftovers = [...entries].flatMap(([name, all]) => (needed.has(name) ? [] : all));
  return replaced(
    text,
    leftovers.map(({ start, end }) => ({ start, end, text: '' })),
  );
}

const recordsCommands = memoizeIn(
  (tree: FileTree, path: string) => FORMATS[baseName(path)]!.isComplete?.test(tree.read(path) ?? '') ?? true,
);

/** By name. Each reaches to the start of the next. */
const entriesIn = memoizeIn((tree: FileTree, path: string) => {
  const text = tree.read(path) ?? '';
  const starts = [...text.matchAll(FORMATS[baseName(path)]!.entry)];
  const entries = starts.map(({ 1: name = '', index: start }, at) => {
    const end = starts[at + 1]?.index ?? text.length;
    return { name, start, end, text: text.slice(start, end) };
  });
  return groupBy(entries, ({ name }) => name);
});

/** Any word of an entry that is a package's name counts, which finds too many rather than too few. */
const needsIn = memoizeIn((tree: FileTree, path: string) => {
  const entries = entriesIn(tree, path);
  return memoize((name: string) =>
    (entries.get(name) ?? []).flatMap(({ text }) => text.match(WORD) ?? []).filter((it) => entries.has(it)),
  );
});
