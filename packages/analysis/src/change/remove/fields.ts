// Private fields that only the removed code used, and that no later round has taken as unread.
import { DefinitionFlag } from '@reforge/parser/internal';
import { derived, groupBy } from '../../base/collections.ts';
import type { Excision } from '../../edit/remove/excision.ts';
import { subjectOf } from '../../edit/remove/subjects.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';

/** Takes the constants among them, and lists the others as kept. */
export async function settleFields(excision: Excision): Promise<void> {
  const { program } = excision.site.view.graph;
  for (const file of excision.edited.keys()) {
    // A constant may be made of those above it.
    for (const symbol of program.symbolsIn(file).reverse()) {
      const definition = program.definition(symbol);
      if (supportOf(file.language).removal.isEmptiedHolder?.(excision, file, symbol))
        await excision.take(file, definition);
      if (!isLeftOver(excision, file, symbol)) continue;
      if (isPlainConstant(excision, file, symbol)) {
        await excision.take(file, definition);
        excision.constants.push(symbol);
      } else {
        const reason = 'only the removed code used this field, but a serialiser may read it, or it may run code';
        excision.kept.push({ ...subjectOf(excision.site.view, symbol), reason });
      }
    }
  }
}

function isLeftOver(excision: Excision, file: SourceFile, symbol: SymbolId): boolean {
  const { kind, visibility, nameStart } = excision.site.view.graph.program.definition(symbol);
  if (kind !== 'field' || visibility !== 'private' || excision.isGone(file, nameStart)) return false;
  const uses = excision.site.referrers(symbol);
  return uses.length > 0 && uses.every((it) => excision.isGone(it.file, it.offset));
}

/** It belongs to no instance, runs no code, stands alone, and its name is nowhere else in what stays. */
function isPlainConstant(excision: Excision, file: SourceFile, symbol: SymbolId): boolean {
  const { site } = excision;
  const source = excision.sourceOf(file);
  const definition = site.view.graph.program.definition(symbol);
  const { name, flags, decorators, start, end, nameStart } = definition;
  const text = source.uncommented.slice(start, end).replace(/"(?:\\.|[^"\\])*"/g, '');
  const isStatic = flags & DefinitionFlag.Static || supportOf(file.language).removal.constantField?.test(text);
  const isAlone = [-1, 1]
    .map((step) => file.facts.definitions[symbol - file.firstSymbol + step])
    .every((it) => it?.kind !== 'field' || it.start >= end || start >= it.end);
  // Reading another type's field may run that type's static initialiser.
  const isInert =
    !/[(`]|\+\+|--|=.*(?:=|\.[A-Za-z_]|\bnew\b)/s.test(text) &&
    decorators.length === 0 &&
    !(flags & DefinitionFlag.Ignored);
  if (!isStatic || !isAlone || !isInert || site.uncommitted.has(file.path) || source.codeBefore(start) !== '')
    return false;
  const words = wordsIn(source).get(name) ?? [];
  return (
    source.codeAfter(end) === '' && words.every(({ index }) => index === nameStart || excision.isGone(file, index))
  );
}

const wordsIn = derived(({ uncommented: code }: SourceText) =>
  groupBy(code.matchAll(/[\p{L}\p{N}_$#]+/gu), ([word]) => word.replace(/^\$/, '')),
);
