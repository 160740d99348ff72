// What goes with dead Kotlin or Java code.

import type { Excision } from '../../edit/remove/excision.ts';
import { namesIn, orphansAmong, wordFinder } from '../../edit/remove/uses.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { Removal } from '../contract/removal.ts';
import { fields } from './fields.ts';

/** Kotlin calls these without naming them. */
export const OPERATOR =
  /^(?:[gs]etValue|provideDelegate|component\d+|invoke|get|set|contains|iterator|compareTo|range(?:To|Until)|not|inc|dec|unary\w+|(?:plus|minus|times|div|rem)(?:Assign)?|assign)$/;
const wordsInDocLinks = wordFinder(/\{@\w+\s[^}]*|(?:@(?:see|throws)\s+|\[)\w+/g);

export const removal: Removal = {
  fields,
  exports: undefined,
  runsDeclarations: ({ language }) => language === 'kotlin',
  orphanedImports,
  keepLoading: undefined,
  preamble: /^package\b/,
  isWantedAlone: () => false,
  isExpected: () => false,
  isBindingless: () => false,
  brokenImports({ site, deleted }, file) {
    // A wildcard import of a package that is no more does not compile.
    const targets = site.view.graph.importTargets(file);
    return file.facts.imports.filter((_, index) => {
      const target = targets[index]!;
      return target.kind === 'package' && target.files.length > 0 && target.files.every((it) => deleted.has(it));
    });
  },
  docBelow: undefined,
  isEmptiedHolder: isEmptiedCompanion,
  constantField: /\bconst val\b/,
  ending: undefined,
};

function orphanedImports(excision: Excision, file: SourceFile): number[] {
  const source = excision.sourceOf(file);
  const isKotlin = file.language === 'kotlin';
  return orphansAmong(
    excision,
    file,
    ({ alias }, named) => {
      const extensions = isKotlin ? (namesIn(file).members.get(alias) ?? []) : [];
      const links = wordsInDocLinks(source).get(alias) ?? [];
      return [...named, ...extensions, ...links.map((offset) => describedAt(source, offset))];
    },
    ({ alias }) => isKotlin && OPERATOR.test(alias),
  );
}

/** For an offset in a doc comment, where the code that it describes begins. */
function describedAt({ uncommented }: SourceText, offset: number): number {
  const next = /\S/g;
  next.lastIndex = offset;
  return next.exec(uncommented)?.index ?? offset;
}

/** A Kotlin `companion object` that was only there to hold what goes. */
function isEmptiedCompanion(excision: Excision, file: SourceFile, symbol: SymbolId): boolean {
  const { start, end } = excision.site.view.graph.program.definition(symbol);
  const source = excision.sourceOf(file);
  if (!/^(?:private |internal )?companion object \{/.test(source.text.slice(start, start + 40))) return false;
  const body = source.layout.lists.find((it) => start < it.start && it.end < end);
  const stays = excision.site.referrers(symbol).some((it) => !excision.isGone(it.file, it.offset));
  return !stays && !!body?.items.every((it) => excision.isGone(file, it.start));
}
