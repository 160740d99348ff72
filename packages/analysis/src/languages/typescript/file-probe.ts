// From a path as an import writes it to the files that it means.
import type { FileTree } from '../../base/file-tree.ts';
import { parseJson } from '../../base/json.ts';
import { asText, textsIn } from '../../base/loose-data.ts';
import { folderOf, joinPath } from '../../base/paths.ts';
import { MARKUP_EXTENSIONS } from './extensions.ts';

/** In the order in which they are tried. */
const EXTENSIONS = ['ts', 'tsx', 'js', 'jsx', 'mts', 'mjs', 'cts', 'cjs', ...MARKUP_EXTENSIONS].map((it) => `.${it}`);
/** What a JavaScript extension may have been compiled from. */
const SOURCES: Record<string, string[]> = {
  '.js': ['.ts', '.tsx', '.js', '.jsx'],
  '.jsx': ['.tsx', '.ts', '.jsx'],
  '.mjs': ['.mts', '.mjs'],
  '.cjs': ['.cts', '.cjs'],
};
/** React Native picks one of these by platform. */
const PLATFORMS = ['.ios', '.android', '.native', '.web'];

/** More than one file when an implementation has a declaration file beside it, or a variant for each platform. */
function probeFile(tree: FileTree, path: string): string[] {
  const extension = /\.[cm]?jsx?$/.exec(path)?.[0];
  if (!extension && tree.has(path)) return [path];
  const stem = extension ? path.slice(0, -extension.length) : path;
  const first = (base: string, endings: readonly string[]) =>
    endings.map((it) => base + it).find((it) => tree.has(it)) ?? [];
  const implementation = first(stem, extension ? (SOURCES[extension] ?? [extension]) : EXTENSIONS);
  const declaration = /\.[cm]?tsx?$/.test(String(implementation))
    ? []
    : first(stem, [`.d.${/^\.([cm])/.exec(extension ?? '')?.[1] ?? ''}ts`]);
  const variants = extension ? [] : PLATFORMS.flatMap((platform) => first(stem + platform, EXTENSIONS.slice(0, 4)));
  // Node runs the JavaScript that lies beside its TypeScript source.
  const compiled = /\.ts$/.test(String(implementation)) ? first(stem, ['.js']) : [];
  const found = [declaration, implementation, compiled, variants].flat();
  return found.length > 0 ? found : [first(path, ['.json', ...(extension ? EXTENSIONS : [])])].flat();
}

/** As a file, or else as a folder. Node gives a linked module its real path. */
export function probe(tree: FileTree, written: string, isFolderOnly = false): string[] {
  return probePath(tree, tree.follow(written), isFolderOnly).map((path) => tree.follow(path));
}

function probePath(tree: FileTree, path: string, isFolderOnly: boolean): string[] {
  if (!tree.hasFolder(folderOf(path))) return [];
  const found = isFolderOnly ? [] : probeFile(tree, path);
  if (found.length > 0 || !tree.hasFolder(path)) return found;
  const { types, main } = tree.parse(joinPath(path, 'package.json'), parseJson) ?? {};
  const declared = textsIn([asText(types), asText(main)])
    .filter(Boolean)
    .flatMap((it) => [joinPath(path, it), joinPath(path, it, 'index')]);
  const entries = [...new Set(declared.flatMap((it) => probeFile(tree, it)))];
  return entries.length > 0 ? entries : probeFile(tree, joinPath(path, 'index'));
}
