// What only Go rejects: an import that is unused or missing, and a name that one build lacks.
import { Op } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import type { Comparison } from '../../graph/comparison.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';
import type { BrokenImport, Found, Missed } from '../contract/faults.ts';

/** For an edited file. Only its old version tells what name an outside package has. */
export function strayImports(comparison: Comparison, file: SourceFile): Found<BrokenImport>[] {
  const { before, after } = comparison;
  const old = comparison.oldFile(file);
  if (!old || file.facts.gaps.length > 0) return [];
  const usedImports = (graph: Graph, it: SourceFile) =>
    graph.evaluator.resolverOf(it).strandedImports?.(it, () => true) ?? [];
  const used = usedImports(after, file);
  const isKept = ({ specifier, alias }: (typeof file.facts.imports)[number], side: SourceFile) =>
    side.facts.imports.find((it) => it.specifier === specifier && it.alias === alias);
  const hasUnexplained = file.facts.imports.some(
    (it, at) => !isKept(it, old) && !used.some(({ index }) => index === at),
  );
  return usedImports(before, old).flatMap(({ index, name }) => {
    if (used.some((it) => it.name === name)) return [];
    const place = { file: file.path, import: old.facts.imports[index]!.specifier };
    const kept = isKept(old.facts.imports[index]!, file);
    const use = unboundQualifier(after, file, name);
    if (kept) {
      const code = after.texts.read(file.path).replace(/^\s*\/\/.*/gm, '');
      const isWritten = new RegExp(`(?<![\\w./])${escapeRegExp(name)}\\.\\s*[A-Z_]`).test(code) || name === 'C';
      return isWritten
        ? []
        : { ...place, line: lineOf(file, kept.start), reason: `${name} is imported and no longer used` };
    }
    return use === undefined || hasUnexplained
      ? []
      : { ...place, line: lineOf(file, use), reason: `${name} is no longer imported` };
  });
}

/** A file lost a name that it uses, and the namesake that is left belongs to a build without this file. */
export function lostToOtherBuilds(comparison: Comparison, file: SourceFile): Missed[] {
  const { before, after } = comparison;
  const isBuiltAsBefore = (it: SourceFile) => {
    const constraint = ({ facts }: SourceFile) =>
      facts.directives.filter((line) => /^(?:go:|\+)build/.test(line)).join();
    const old = before.program.fileAt(it.path);
    return old !== undefined && constraint(old) === constraint(it);
  };
  const { exact } = after.links(file);
  const found: Missed[] = [];
  for (let at = 0; at < exact.count; at++) {
    const [reference, symbol] = [exact.reference(at), exact.symbol(at)];
    const { name, kind } = after.program.definition(symbol);
    const gone = comparison.departed.get(name)?.find((it) => it.file.path === file.path && it.holder === '');
    const isBare = file.expressions.op(file.facts.references.expr(reference)) === Op.Name && kind !== 'field';
    if (!gone || !isBare || !isBuiltAsBefore(file)) continue;
    const isRival = (it: SymbolId) => {
      const [home, old] = [after.program.fileOf(it), comparison.oldSymbol(it)];
      return home !== file && old !== NO_SYMBOL && old !== gone.symbol && isBuiltAsBefore(home);
    };
    if (!symbolsOf(after.evaluator.evaluate(file, file.facts.references.expr(reference))).every(isRival)) continue;
    const line = lineOf(file, file.facts.references.offset(reference));
    found.push({ file: file.path, line, ...comparison.fateOf(gone.symbol)!, certainty: 'exact' });
  }
  return found;
}

/** The offset of the first `name.Member` in which `name` means nothing. */
function unboundQualifier({ evaluator }: Graph, file: SourceFile, name: string): number | undefined {
  const { expressions, facts } = file;
  for (let at = 0; at < facts.references.count; at++) {
    const expr = facts.references.expr(at);
    const qualifier = expressions.object(expr);
    if (expressions.op(expr) !== Op.Member || expressions.op(qualifier) !== Op.Name) continue;
    if (expressions.name(qualifier) === name && evaluator.evaluate(file, qualifier).kind === 'outside')
      return facts.references.offset(at);
  }
  return undefined;
}
