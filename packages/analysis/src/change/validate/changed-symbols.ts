// Lists what a change did to each symbol.
import { append } from '../../base/collections.ts';
import { compareText } from '../../base/paths.ts';
import type { Comparison } from '../../graph/comparison.ts';
import type { Graph } from '../../graph/graph.ts';
import { type Entry, fullName } from '../../graph/pairing.ts';
import { isCallableKind, isTypeKind, lineOf, NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import type { ChangedSymbol } from './result.ts';

/** `id` is of the new graph, or `NO_SYMBOL`. */
export type SymbolChange = ChangedSymbol & { id: SymbolId };

const ORDER: readonly ChangedSymbol['change'][] = ['removed', 'renamed', 'moved', 'signature', 'body', 'added'];

/** What is most likely to break others comes first. The members of a type that came, went or moved are not listed. */
export function changedSymbols(comparison: Comparison): SymbolChange[] {
  const { before, after, olds, news, pairs, view } = comparison;
  const [oldTexts, newTexts] = [ownTexts(before, olds), ownTexts(after, news)];
  const changes: SymbolChange[] = [];
  const add = (graph: Graph, entry: Entry, change: ChangedSymbol['change'], from?: string) => {
    if (entry.isLocal || entry.name === '') return;
    const { kind, nameStart } = graph.program.definition(entry.symbol);
    const place = { file: entry.file.path, line: lineOf(entry.file, nameStart) };
    const id = graph === after ? entry.symbol : NO_SYMBOL;
    changes.push({ symbol: fullName(entry), kind, ...place, change, ...(from && { from }), id });
  };
  for (const old of olds) {
    const current = pairs.get(old);
    const holder = before.evaluator.holderOf(old.symbol);
    if (!current) {
      if (holder === NO_SYMBOL || comparison.newSymbol(holder) !== NO_SYMBOL) add(before, old, 'removed');
    } else if (current.name !== old.name) {
      add(after, current, 'renamed', old.name);
    } else if (current.file.path !== old.file.path && before.program.parent(old.symbol) === NO_SYMBOL) {
      add(after, current, 'moved', view.show(old.file.path));
    } else if (old.text() !== current.text()) {
      if (signatureOf(before, old.symbol) !== signatureOf(after, current.symbol)) add(after, current, 'signature');
      else if (oldTexts(old) !== newTexts(current)) add(after, current, 'body');
    }
  }
  for (const entry of news) {
    const holder = after.evaluator.holderOf(entry.symbol);
    const isHolderOld = holder === NO_SYMBOL || comparison.oldSymbol(holder) !== NO_SYMBOL;
    if (isHolderOld && comparison.oldSymbol(entry.symbol) === NO_SYMBOL) add(after, entry, 'added');
  }
  return changes.sort(
    (a, b) => ORDER.indexOf(a.change) - ORDER.indexOf(b.change) || compareText(a.file, b.file) || a.line - b.line,
  );
}

/** Without its layout. */
export function signatureOf(graph: Graph, symbol: SymbolId): string {
  const { start, signatureEnd } = graph.program.definition(symbol);
  return withoutLayout(graph.texts.read(graph.program.fileOf(symbol).path).slice(start, signatureEnd));
}

function withoutLayout(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/ ?([^\p{ID_Continue} ]) ?/gu, '$1')
    .replace(/,(?=[)\]}>])/g, '')
    .trim();
}

/** A type's own text is what stands outside its members, each of which is listed for itself. */
function ownTexts(graph: Graph, entries: readonly Entry[]): (entry: Entry) => string {
  const members = new Map<SymbolId, SymbolId[]>();
  for (const { symbol, isLocal } of entries) if (!isLocal) append(members, graph.program.parent(symbol), symbol);
  return ({ symbol, file, text }) => {
    const { kind, start, end } = graph.program.definition(symbol);
    if (isCallableKind(kind) || !(isTypeKind(kind) || kind === 'module')) return text().replaceAll('\r', '');
    const source = graph.texts.read(file.path);
    const spans = (members.get(symbol) ?? []).map((it) => graph.program.definition(it));
    let own = '';
    let at = start;
    for (const member of spans.sort((a, b) => a.start - b.start)) {
      own += source.slice(at, Math.max(at, Math.min(member.start, member.docEnd > 0 ? member.docStart : end)));
      at = Math.max(at, member.end);
    }
    return (own + source.slice(at, end)).replace(/[\s,;]+/g, '');
  };
}
