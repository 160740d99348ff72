// The pieces of a file that could move apart, with the references between them and their users.
import { DefinitionFlag, isListing } from '@reforge/parser/internal';
import { derived, groupBy, memoizeIn, sum } from '../../base/collections.ts';
import { ownerAt } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import {
  isCallableKind,
  isTypeKind,
  lineOf,
  NO_SYMBOL,
  type SourceFile,
  type SymbolId,
} from '../../graph/resolve/program.ts';
import { lineLimitOf } from './size.ts';

export interface Part {
  /** A top-level name, or `Type.member`. */
  name: string;
  lines: number;
  isMember: boolean;
  /** It is a function, or holds one. */
  isCode: boolean;
  /** Indexes of the other parts that it refers to. */
  uses: Set<number>;
  /** The other files that refer to it. */
  users: Set<SourceFile>;
}

/** A type that is this much of its file, or too long for any file, can only be split by its members. */
const DOMINANT_SHARE = 0.8;

export const partsOf = memoizeIn((graph: Graph, file: SourceFile): readonly Part[] => {
  const groups = [...groupBy(graph.program.symbolsIn(file), partNamer(graph, file))].filter(([name]) => name);
  const partOf = new Map(groups.flatMap(([, symbols], part) => symbols.map((symbol) => [symbol, part] as const)));
  const parts = groups.map(([name, symbols]): Part => {
    const users = new Set(symbols.flatMap((symbol) => outsideUsers(graph)[symbol] ?? []));
    const isCode = symbols.some((symbol) => isCallableKind(graph.program.definition(symbol).kind));
    return { name, lines: linesOf(graph, symbols), isMember: name.includes('.'), isCode, uses: new Set(), users };
  });
  graph.links(file).exact.forEach((reference, symbol) => {
    const from = partOf.get(ownerAt(file, file.facts.references.owner(reference)));
    const to = partOf.get(symbol);
    if (from !== undefined && to !== undefined && from !== to) parts[from]!.uses.add(to);
  });
  return parts;
});

export function linesOfParts(parts: readonly Part[]): number {
  return sum(parts.map(({ lines }) => lines));
}

/** A symbol's part is named for the outermost symbol that holds it. The name is empty for what stays put. */
function partNamer(graph: Graph, file: SourceFile): (symbol: SymbolId) => string {
  const { program, evaluator } = graph;
  const chains = new Map<SymbolId, SymbolId[]>();
  for (const symbol of program.symbolsIn(file)) {
    const parent = program.parent(symbol);
    const isNested = parent !== NO_SYMBOL && program.definition(parent).kind !== 'impl';
    const holder = isNested ? parent : evaluator.holderOf(symbol);
    const above = holder === NO_SYMBOL ? [] : (chains.get(holder) ?? [holder]);
    chains.set(symbol, [...above, symbol].slice(0, 2));
  }
  const mostLines = Math.min(DOMINANT_SHARE * linesOf(graph, [...chains.keys()]), lineLimitOf(graph));
  const dominant = new Set(
    [...groupBy(chains.keys(), (symbol) => chains.get(symbol)![0]!)]
      .filter(([top, symbols]) => isTypeKind(program.definition(top).kind) && linesOf(graph, symbols) > mostLines)
      .map(([top]) => top),
  );
  return (symbol) => {
    const [top, member] = chains.get(symbol)!;
    const { name, kind, flags } = program.definition(top!);
    if (kind === 'impl' || kind === 'module' || flags & DefinitionFlag.Local) return '';
    if (!dominant.has(top!) && program.fileOf(top!) === file) return name;
    // A constructor touches every field, and would tie them all together.
    const isMovable = member !== undefined && !['constructor', 'impl'].includes(program.definition(member).kind);
    return isMovable ? `${name}.${program.definition(member).name}` : '';
  };
}

/** Of symbols in one file, counting those inside others once. */
function linesOf({ program }: Graph, symbols: readonly SymbolId[]): number {
  const all = new Set(symbols);
  const lengthOf = (symbol: SymbolId) => {
    const { start, end, docStart, docEnd } = program.definition(symbol);
    const file = program.fileOf(symbol);
    return lineOf(file, end - 1) - lineOf(file, docEnd > 0 ? Math.min(docStart, start) : start) + 1;
  };
  return sum(symbols.filter((symbol) => !all.has(program.parent(symbol))).map(lengthOf));
}

/** By symbol. Tests and lists of re-exports use everything, and say nothing about what belongs together. */
export const outsideUsers = derived((graph: Graph) => {
  const users = new Array<SourceFile[] | undefined>(graph.program.symbolCount).fill(undefined);
  for (const file of graph.files.filter(({ role }) => role === 'source')) {
    graph.links(file).exact.forEach((reference, symbol) => {
      const use = file.facts.references.use(reference);
      if (isListing(use) || graph.program.fileOf(symbol) === file) return;
      users[symbol] ??= [];
      if (users[symbol].at(-1) !== file) users[symbol].push(file);
    });
  }
  return users;
});
