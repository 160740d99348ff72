// Finds a formatter's settings, which are read and never run, and a file's own habits.
import type { FileTree } from '../../base/file-tree.ts';
import { foldersAbove, joinPath } from '../../base/paths.ts';
import type { SourceText } from './source-text.ts';

/** The texts of the files with these names in the folders above `path`, nearest first. */
export function settingsAbove(tree: FileTree, path: string, names: readonly string[]): string[] {
  return foldersAbove(path).flatMap((folder) => names.flatMap((name) => tree.read(joinPath(folder, name)) ?? []));
}

export function indentStep({ code }: SourceText): string | undefined {
  return /[{(:]\s*?\n([ \t]+)\S/.exec(code)?.[1];
}
