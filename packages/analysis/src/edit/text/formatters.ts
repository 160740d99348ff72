// How a file's formatter writes lists of names. Its settings are read, never run.
import type { Language } from '@reforge/parser';
import type { FileTree } from '../../base/file-tree.ts';
import { foldersAbove, joinPath } from '../../base/paths.ts';
import type { SourceText } from './source-text.ts';

const SCRIPT_SETTINGS = [
  ...['', '.json', '.json5', '.yaml', '.yml', '.toml', '.js', '.cjs', '.mjs', '.ts', '.mts'].map(
    (it) => `.prettierrc${it}`,
  ),
  ...['js', 'cjs', 'mjs', 'ts', 'mts'].map((it) => `prettier.config.${it}`),
  'biome.json',
  'biome.jsonc',
  '.oxfmtrc.json',
];
const RUST_SETTINGS = ['rustfmt.toml', '.rustfmt.toml'];
const UNPADDED = /bracketSpacing["']?\s*[:=]\s*false/;
const WIDTH = /\b(?:printWidth|lineWidth|max_width)["']?\s*[:=]\s*(\d+)/;

const PRETTIER_WIDTH = 80;
const USUAL_WIDTHS = [PRETTIER_WIDTH, 100, 120];
/** An import or an export of several names on one line. */
const ONE_LINE_LIST = /^(?:import|export) [^{}\n]*\{[^{}\n]*, [^{}\n]*\}(?: from \S+|;)?/gm;

export interface ListStyle {
  width: number;
  /** What stands between a brace and the name beside it. */
  padding: string;
  /** Without settings, only a list that looks like the formatter's own work is wrapped again. */
  isConfigured: boolean;
}

/** Undefined where the repository has no settings of such a formatter. */
export function wrapWidth(tree: FileTree, path: string, language: Language): number | undefined {
  if (language === 'rust') return Number(WIDTH.exec(nearest(tree, path, RUST_SETTINGS) ?? '')?.[1] ?? 100);
  if (language !== 'typescript' && language !== 'javascript') return undefined;
  const settings = scriptSettings(tree, path);
  return settings === undefined || UNPADDED.test(settings)
    ? undefined
    : (widthIn(tree, path, settings) ?? PRETTIER_WIDTH);
}

/** Prettier needs no settings, and they may come from a package. What they leave open, the file's own lists show. */
export function listStyle(
  tree: FileTree,
  path: string,
  { language, isScript, uncommented: code }: SourceText,
): ListStyle | undefined {
  if (language === 'rust') return { width: wrapWidth(tree, path, language)!, padding: '', isConfigured: true };
  if (!isScript) return undefined;
  const settings = scriptSettings(tree, path) ?? '';
  const lists = [...code.matchAll(ONE_LINE_LIST)];
  const widest = lists.reduce((most, [line]) => Math.max(most, line.length), 0);
  return {
    isConfigured: scriptSettings(tree, path) !== undefined,
    width: widthIn(tree, path, settings) ?? USUAL_WIDTHS.find((it) => it >= widest) ?? widest,
    padding: UNPADDED.test(settings) ? '' : (/^(?:import|export) [^{}\n]*\{( ?)[\w$]/m.exec(code)?.[1] ?? ' '),
  };
}

function scriptSettings(tree: FileTree, path: string): string | undefined {
  return nearest(tree, path, SCRIPT_SETTINGS) ?? nearest(tree, path, ['package.json'], /"prettier"\s*:/);
}

function widthIn(tree: FileTree, path: string, settings: string): number | undefined {
  const shared = /^max_line_length\s*=\s*(\d+)/m.exec(nearest(tree, path, ['.editorconfig']) ?? '');
  const width = (WIDTH.exec(settings) ?? shared)?.[1];
  return width === undefined ? undefined : Number(width);
}

function nearest(tree: FileTree, path: string, names: readonly string[], pattern = /^/): string | undefined {
  return foldersAbove(path)
    .flatMap((folder) => names.map((name) => joinPath(folder, name)))
    .map((it) => (tree.has(it) ? tree.read(it) : undefined))
    .find((text) => text !== undefined && pattern.test(text));
}
