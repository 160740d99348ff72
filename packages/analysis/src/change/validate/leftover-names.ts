// Strings, templates and configs that still name a symbol or a file that is gone.
import { findLineStarts, lineAt } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import { baseName } from '../../base/paths.ts';
import type { Comparison, Fate } from '../../graph/comparison.ts';
import { filesMentioning, mentionsByName } from '../../graph/mentioned-names.ts';
import { lineOf, NO_SYMBOL } from '../../graph/resolve/program.ts';
import type { Missed } from '../../languages/contract/faults.ts';
import { rulesOf } from './rules.ts';

/** A plain word in a string is seldom a symbol's name, unless it follows a dot or a colon. */
const PLAIN_WORD = /^(?:[A-Z]?[a-z]+|[A-Z]+|.{1,3})$/;
const MAX_FILES_PER_NAME = 20;

export function leftoverNames(comparison: Comparison): Missed[] {
  const { before, after, departed } = comparison;
  const found: Missed[] = [];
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
    places.push(...rulesOf(entry.file).unboundUses(comparison, entry));
    found.push(...report(places, fate));
  }
  return [...found, ...leftoverPaths(comparison)];
}

/** A script or a manifest that runs a file by its path. */
function leftoverPaths(comparison: Comparison): Missed[] {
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

function report(places: { file: string; line: number }[], fate: Fate): Missed[] {
  return places.map((place) => ({ ...place, ...fate, certainty: 'name', doubt: 'only a text matches' }));
}
