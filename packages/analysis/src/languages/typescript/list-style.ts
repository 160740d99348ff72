// How Prettier, or a formatter like it, would lay out a list of imported or exported names.
import { derived } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import type { Deletions } from '../../edit/text/deletions.ts';
import { settingsAbove } from '../../edit/text/formatting.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import type { Replacement } from '../../edit/text/spans.ts';
import type { ShortenedList } from '../../edit/text/syntax.ts';

const SETTINGS = [
  ...['', '.json', '.json5', '.yaml', '.yml', '.toml', '.js', '.cjs', '.mjs', '.ts', '.mts'].map(
    (it) => `.prettierrc${it}`,
  ),
  ...['js', 'cjs', 'mjs', 'ts', 'mts'].map((it) => `prettier.config.${it}`),
  'biome.json',
  'biome.jsonc',
  '.oxfmtrc.json',
];
const UNPADDED = /bracketSpacing["']?\s*[:=]\s*false/;
const WIDTH = /\b(?:printWidth|lineWidth)["']?\s*[:=]\s*(\d+)/;
const USUAL_WIDTHS = [80, 100, 120];
/** An import or an export of several names on one line. */
const ONE_LINE_LIST = /^(?:import|export) [^{}\n]*\{[^{}\n]*, [^{}\n]*\}(?: from \S+|;)?/gm;
export const PADDING = /^(?:import|export|const) (?:type |[\w$]+, )?\{( ?)[\w$]/m;

export interface ListStyle {
  width: number;
  /** What stands between a brace and the name beside it. */
  padding: string;
  /** Without a formatter's settings, a list that looks laid out by hand is left so. */
  isEnforced: boolean;
}

/** Names in braces, with what stands before and after them on their lines. */
export interface NameList {
  head: string;
  names: readonly string[];
  tail: string;
}

/** Prettier needs no settings, and they may come from a package. What they leave open, the file's own lists show. */
export function listStyle(tree: FileTree, { path, uncommented }: SourceText): ListStyle {
  const above = (...names: string[]) => settingsAbove(tree, path, names);
  const settings = above(...SETTINGS)[0] ?? above('package.json').find((it) => /"prettier"\s*:/.test(it));
  const width = WIDTH.exec(settings ?? '') ?? /^max_line_length\s*=\s*(\d+)/m.exec(above('.editorconfig')[0] ?? '');
  const widest = [...uncommented.matchAll(ONE_LINE_LIST)].reduce((most, [line]) => Math.max(most, line.length), 0);
  return {
    isEnforced: settings !== undefined,
    width: width ? Number(width[1]) : (USUAL_WIDTHS.find((it) => it >= widest) ?? widest),
    padding: UNPADDED.test(settings ?? '') ? '' : (PADDING.exec(uncommented)?.[1] ?? ' '),
  };
}

export function fits({ head, names, tail }: NameList, { width, padding }: ListStyle): boolean {
  return (head + padding + names.join(', ') + padding + tail).length <= width;
}

/** The inside of a wrapped list whose names change, if it goes on one line. `written` is that inside as it was. */
export function joined(written: string, before: NameList, after: NameList, style: ListStyle): string | undefined {
  // A list that would have fitted on a line, or has two names on one, is laid out by hand.
  const isByHand = fits(before, style) || written.split('\n').length - 1 <= before.names.length;
  if (isByHand && !style.isEnforced) return undefined;
  // Prettier never breaks an import or an export of one name.
  const isSingle = after.names.length === 1 && /^\s*(?:import|export) (?:type )?\{$/.test(after.head);
  return isSingle || fits(after, style) ? style.padding + after.names.join(', ') + style.padding : undefined;
}

export function rewrap(list: ShortenedList, deletions: Deletions): Replacement[] | undefined {
  const { source } = deletions;
  const written = source.slice(list);
  const names = list.kept.map((it) => source.slice(it));
  if (!written.includes('\n') || names.some((it) => /[{\n]/.test(it))) return undefined;
  const before = { ...source.beside(list), names: list.items.map((it) => source.slice(it)) };
  // The default name before the list may go too.
  const headStart = list.start - before.head.length;
  const head = before.head.replace(/[\w$]+, *(?=\{$)/, (name, at) => (deletions.has(headStart + at) ? '' : name));
  const text = joined(written, before, { head, names, tail: before.tail }, styleOf(deletions));
  return text === undefined ? undefined : [{ start: list.start, end: list.end, text }];
}

const styleOf = derived(({ tree, source }: Deletions) => listStyle(tree, source));
