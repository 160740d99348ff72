// The definitions that must share one name: overrides, variants, and whatever one reference is bound to at once.
import { DefinitionFlag } from '@reforge/parser/internal';
import { closure, groupBy } from '../../base/collections.ts';
import { symbolsByReference, usesOf } from '../../edit/references.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { isCallableKind, type SymbolId } from '../../graph/resolve/program.ts';
import type { Renaming } from '../../languages/contract/renaming.ts';

export function linkedSymbols(graph: Graph, rules: Renaming, start: readonly SymbolId[]): Set<SymbolId> {
  const { program } = graph;
  const { name } = program.definition(start[0]!);
  const byQualifiedName = groupBy(program.byName.get(name) ?? [], (it) => qualifiedName(graph, it));
  return closure(start, (symbol) => {
    const alike = byQualifiedName.get(qualifiedName(graph, symbol)) ?? [];
    const variants = alike.filter((it) => mayBeVariants(graph, symbol, it) && rules.areVariants(graph, symbol, it));
    const boundAlike = usesOf(graph, symbol).flatMap((it) => symbolsByReference(graph, it.file).get(it.reference)!);
    return [...variants, ...rules.linkedTo(graph, symbol), ...boundAlike].filter(
      (it) => program.definition(it).name === name && program.fileOf(it).role !== 'prelude',
    );
  });
}

function mayBeVariants({ program, evaluator }: Graph, a: SymbolId, b: SymbolId): boolean {
  const [ours, theirs] = [program.fileOf(a), program.fileOf(b)];
  const [one, other] = [program.definition(a), program.definition(b)];
  if (ours.family !== theirs.family || (one.flags | other.flags) & DefinitionFlag.Local) return false;
  const { separatesCallables } = evaluator.resolverOf(ours).semantics;
  if (separatesCallables && isCallableKind(one.kind) !== isCallableKind(other.kind)) return false;
  return ours !== theirs || program.parent(a) === program.parent(b) || evaluator.holderOf(a) === evaluator.holderOf(b);
}
