// Strings, templates and configs that still name a symbol or a file that is gone.
import { findLineStarts, lineAt } from '@reforge/parser';
import escapeRegExp from 'escape-string-regexp';
import { baseName } from '../../base/paths.ts';
import { filesMentioning, mentionsByName } from '../../graph/mentioned-names.ts';
import { lineOf, NO_SYMBOL } from '../../graph/resolve/program.ts';
import type { Comparison, Fate } from '../compare/comparison.ts';
import type { Entry } from '../compare/pairing.ts';
import type { Found, MissedDependent } from './result.ts';

/** A plain word in a string is seldom a symbol's name, unless it follows a dot or a colon. */
const PLAIN_WORD = /^(?:[A-Z]?[a-z]+|[A-Z]+|.{1,3})$/;
const MAX_FILES_PER_NAME = 20;

export function leftoverNames(comparison: Comparison): Found<MissedDependent>[] {
  const { before, after, departed } = comparison;
  const found: Found<MissedDependent>[] = [];
  for (const [name, entries] of departed) {
    const entry = entries.find(({ symbol, file }) => {
      const holder = before.evaluator.holderOf(symbol);
      return file.role !== 'test' && (holder === NO_SYMBOL || comparison.newSymbol(holder) !== NO_SYMBOL);
    });
    const fate = entry && !after.program.byName.has(name) ? comparison.fateOf(entry.symbol) : undefined;
    if (!entry || !fate) continue;
    const escaped = escapeRegExp(name);
    const pattern = new RegExp(`${PLAIN_WORD.test(name) ? '(?<=\\w[.:#]+)' : '(?<![\\w$-])'}${escaped}(?![\\w$-])`);
    const places = (filesMentioning(after).get(name) ?? []).flatMap((file) => {
      const rows = file.family === entry.file.family ? (mentionsByName(file.facts).get(name) ?? []) : [];
      const { mentions } = file.facts;
      const row = rows.find((it) => pattern.test(mentions.text(it)));
      return row === undefined ? [] : { file: file.path, line: lineOf(file, mentions.offset(row)) };
    });
    places.push(...inTexts(comparison, name, pattern));
    if (entry.file.language === 'typescript') places.push(...inLiterals(comparison, entry));
    found.push(...report(places, fate));
  }
  return [...found, ...leftoverPaths(comparison)];
}

/** Object literals that may have been written for an interface's member, in the files that import it. */
function inLiterals(
  { before, after }: Comparison,
  { symbol, name, file: home }: Entry,
): { file: string; line: number }[] {
  const holder = before.program.parent(symbol);
  if (holder === NO_SYMBOL || before.program.definition(holder).kind !== 'interface') return [];
  const key = new RegExp(`(?<=[{,]\\s*)${escapeRegExp(name)}\\s*[:,(}]`, 'g');
  return after.files.flatMap((file) => {
    const isNear = file.path === home.path || after.importEdges(file).some(({ to }) => to.path === home.path);
    const text = isNear ? after.texts.read(file.path) : '';
    const found = [...text.matchAll(key)].find(({ index }) => isInBraces(text, index));
    return found ? { file: file.path, line: lineOf(file, found.index) } : [];
  });
}

function isInBraces(text: string, offset: number): boolean {
  for (let [at, depth] = [offset, 0]; at >= 0; at--) {
    if (')]}'.includes(text[at]!)) depth++;
    else if ('([{'.includes(text[at]!) && depth-- === 0) return text[at] === '{';
  }
  return false;
}

/** A script or a manifest that runs a file by its path. */
function leftoverPaths(comparison: Comparison): Found<MissedDependent>[] {
  const { before, after, changed, moves, view } = comparison;
  return [...changed].flatMap((path) => {
    const file = before.program.fileAt(path);
    if (!file || after.tree.has(path)) return [];
    const root = file.project?.root;
    const written = root && path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path;
    const namesakes = after.tree.named(baseName(written));
    if (!moves.has(path) && namesakes.some((it) => it === written || it.endsWith(`/${written}`))) return [];
    const pattern = new RegExp(
      `(?<![\\w./-])(?:\\./|${root ? escapeRegExp(`${root}/`) : '/'})?${escapeRegExp(written)}(?![\\w./-])`,
    );
    const symbol = view.show(path);
    const moved_to = moves.has(path) ? view.show(moves.get(path)!) : undefined;
    const reason = moved_to ? `${symbol} was renamed to ${moved_to}` : `${symbol} was deleted`;
    const places = inTexts(comparison, written, pattern).filter(
      ({ file: it }) => !after.tree.has(`${it.replace(/[^/]*$/, '')}${written}`),
    );
    return report(places, { symbol, cause: path, reason, ...(moved_to && { moved_to }) });
  });
}

function inTexts({ after }: Comparison, word: string, pattern: RegExp): { file: string; line: number }[] {
  return after.texts
    .filesWith(word)
    .slice(0, MAX_FILES_PER_NAME)
    .flatMap((file) => {
      const text = after.texts.read(file);
      const offset = text.search(pattern);
      return offset < 0 ? [] : { file, line: lineAt(findLineStarts(text), offset) };
    });
}

function report(places: { file: string; line: number }[], fate: Fate): Found<MissedDependent>[] {
  return places.map((place) => ({ ...place, ...fate, certainty: 'name', doubt: 'only a text matches' }));
}
