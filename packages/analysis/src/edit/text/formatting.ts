// What a repository's formatter settings say about the lines that a move writes.
import type { FileTree } from '../../base/file-tree.ts';
import { foldersAbove } from '../../base/paths.ts';
import type { EditedFile } from './edited-file.ts';
import { wrapWidth } from './formatters.ts';

const PYTHON_SETTINGS = /(?:^|\/)(?:pyproject\.toml|\.?ruff\.toml|setup\.cfg|\.isort\.cfg|\.pre-commit-config\.yaml)$/;
const WIDTH = /\bline[-_]length\s*[:=]\s*(\d+)/;

/** The configured width, or else the formatters' default, unless the file's imports are wider than that. */
export function lineWidth(tree: FileTree, file: EditedFile): number {
  const configured = isPython(file.path)
    ? WIDTH.exec(settingsFor(tree, file.path))?.[1]
    : wrapWidth(tree, file.path, 'typescript');
  const lists = file.text.match(/^(?:import|export|from) .*\w, \w.*/gm) ?? [];
  const widths = lists.filter((it) => /\bimport\b|\bfrom\b/.test(it)).map(({ length }) => length);
  return configured ? Number(configured) : Math.max(isPython(file.path) ? 88 : 80, ...widths);
}

export function usesIsort(tree: FileTree, path: string): boolean {
  return /\bisort\b|["']I(?:001)?["']/.test(settingsFor(tree, path));
}

export function indentStep({ code, path }: EditedFile): string {
  return /[{(:]\s*?\n([ \t]+)\S/.exec(code)?.[1] ?? (isPython(path) ? '    ' : '  ');
}

/** Nearest first. */
function settingsFor(tree: FileTree, path: string): string {
  const files = foldersAbove(path).flatMap((folder) => tree.filesIn(folder).filter((it) => PYTHON_SETTINGS.test(it)));
  return files.map((it) => tree.peek(it)).join('\n');
}

function isPython(path: string): boolean {
  return /\.pyi?$/.test(path);
}
