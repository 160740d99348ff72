// Divides files into the units between which values are followed: functions, variables, members and loose statements.
import { dialectOf, type Expr, findFlows, isListing, Op, TOP_LEVEL } from '@reforge/parser';
import { append, derived, groupBy, memoize } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';

/** The symbol of a function, a variable, a member or a type's header. Below zero, the statements of a file. */
export type Unit = number;

export interface UseInUnit {
  symbol: SymbolId;
  offset: number;
  use: number;
}

export function unitAt(file: SourceFile, offset: number): Unit {
  const index = unitsIn(file)[offset] ?? TOP_LEVEL;
  return index === TOP_LEVEL ? -1 - file.id : file.firstSymbol + index;
}

export function unitOf({ program }: Graph, symbol: SymbolId): Unit {
  return unitAt(program.fileOf(symbol), program.definition(symbol).nameStart);
}

export function fileOfUnit({ program }: Graph, unit: Unit): SourceFile {
  return unit < 0 ? program.files[-1 - unit]! : program.fileOf(unit);
}

/** The repository's symbols that the unit uses. */
export function usedBy(graph: Graph, unit: Unit): readonly UseInUnit[] {
  return usesIn(graph)(fileOfUnit(graph, unit)).get(unit) ?? [];
}

/** For each offset at which a file has a reference: where that is in `facts.references`. */
export const referencesByOffset = derived(({ facts: { references } }: SourceFile) => {
  const rows = new Map<number, number>();
  for (let at = 0; at < references.count; at++) rows.set(references.offset(at), at);
  return rows;
});

/** The references whose name matches, in the files of one family. */
export function* referencesNamed(
  graph: Graph,
  family: string,
  names: RegExp,
): Generator<{ file: SourceFile; expr: Expr; offset: number }> {
  for (const file of graph.files) {
    if (file.family !== family || !file.facts.names.some((it) => names.test(it))) continue;
    const { references } = file.facts;
    for (let at = 0; at < references.count; at++) {
      const expr = references.expr(at);
      if (names.test(file.expressions.name(expr))) yield { file, expr, offset: references.offset(at) };
    }
  }
}

/** The type arguments that are written in the file's calls. */
export const typeArgumentsByCallee = derived(({ expressions }: SourceFile) => {
  const written = new Map<Expr, Expr[]>();
  for (let expr = 0; expr < expressions.count; expr++) {
    if (expressions.op(expr) !== Op.Call) continue;
    const callee = expressions.callee(expr);
    // Go's `a[b](c)` may call an element of `a`, or else `a` itself.
    const named = expressions.op(callee) === Op.Preferred ? expressions.right(callee) : callee;
    for (const argument of expressions.typeArguments(expr)) append(written, named, argument);
  }
  return written;
});

/** The places at which each unit of a file hands a value on. */
export const flowsIn = derived((graph: Graph) =>
  memoize(async (file: SourceFile) => {
    const flows = await findFlows(dialectOf(file.path)!, graph.texts.read(file.path));
    return groupBy(flows, ({ offset }) => unitAt(file, offset));
  }),
);

/** For each offset, the definition that is its unit. What is declared inside a function is a part of that. */
const unitsIn = derived(({ facts: { definitions } }: SourceFile) => {
  const units = new Int32Array(definitions.reduce((last, { end }) => Math.max(last, end), 0)).fill(TOP_LEVEL);
  definitions.forEach(({ start, end }, index) => {
    const outer = definitions[units[start]!];
    if (!outer || isTypeKind(outer.kind) || outer.kind === 'impl' || outer.kind === 'module')
      units.fill(index, start, end);
  });
  return units;
});

const usesIn = derived((graph: Graph) =>
  derived((file: SourceFile) => {
    const { exact } = graph.links(file);
    const { references } = file.facts;
    const uses: UseInUnit[] = [];
    for (let at = 0; at < exact.count; at++) {
      const [symbol, offset, use] = [
        exact.symbol(at),
        references.offset(exact.reference(at)),
        references.use(exact.reference(at)),
      ];
      if (!isListing(use) && graph.program.fileOf(symbol).role !== 'prelude') uses.push({ symbol, offset, use });
    }
    return groupBy(uses, ({ offset }) => unitAt(file, offset));
  }),
);
