// Finds the function that a request means, and every declaration that must keep the same parameters.
import { ReforgeError } from '@reforge/host/internal';
import { listed } from '../../base/words.ts';
import { findSymbol } from '../../graph/find-symbol.ts';
import { isTypeKind, lineOf, type SymbolId } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { linkedSymbols } from '../rename/linked-symbols.ts';
import { type Overload, overloadsOf, sameOverloads } from './overloads.ts';
import { cannotChange, type SignatureRequest } from './request.ts';
import type { Workbench } from './workbench.ts';

export interface Family {
  /** The declaration whose parameters the request names. */
  primary: Overload;
  /** With `primary`, its overrides, what it overrides, and their overload signatures. */
  members: Overload[];
  symbols: ReadonlySet<SymbolId>;
  /** Other functions of the name, which only their parameters tell apart from these. */
  rivals: Overload[];
  isConstructor: boolean;
}

export async function findFamily(bench: Workbench, request: SignatureRequest): Promise<Family> {
  const { graph, view } = bench;
  const { program, evaluator } = graph;
  const found = findSymbol(view, request).flatMap((it) => callablesOf(bench, it));
  const candidates = await overloadsOf(bench, found);
  if (candidates.length === 0) throw notWrittenOut(bench, found[0] ?? findSymbol(view, request)[0]!);
  const home = candidates[0]!.file;
  const { hasOverloads } = evaluator.resolverOf(home).semantics;
  const primary = hasOverloads ? chooseOverload(bench, candidates, request) : implementationAmong(candidates);
  const isConstructor = program.definition(primary.symbol).kind === 'constructor';
  const linked = isConstructor
    ? new Set(callablesOf(bench, program.parent(primary.symbol)))
    : linkedSymbols(graph, supportOf(home.language).renaming, found);
  const all = (await overloadsOf(bench, linked)).map((it) => (it.syntax === primary.syntax ? primary : it));
  if (!hasOverloads) {
    const members = [...new Map(all.map((it) => [it.syntax, it])).values()];
    return { primary, members, symbols: linked, rivals: [], isConstructor };
  }
  const members = isConstructor ? [primary] : [...sameOverloads(bench, primary, all)];
  const rivals = all.filter((it) => !members.includes(it));
  return { primary, members, symbols: new Set(members.map(({ symbol }) => symbol)), rivals, isConstructor };
}

/** A class stands for its constructors. */
function callablesOf({ graph: { program } }: Workbench, symbol: SymbolId): SymbolId[] {
  if (!isTypeKind(program.definition(symbol).kind)) return [symbol];
  return program.children(symbol).filter((it) => program.definition(it).kind === 'constructor');
}

function notWrittenOut(bench: Workbench, symbol: SymbolId): ReforgeError {
  return isTypeKind(bench.graph.program.definition(symbol).kind)
    ? cannotChange(
        `${bench.describe(symbol)} declares no constructor`,
        'name the class that does, or change its fields',
      )
    : cannotChange(
        `${bench.describe(symbol)} has no list of parameters of its own`,
        'name a function, a method or a class',
      );
}

/** Overload signatures only describe the one that has a body. */
function implementationAmong(candidates: readonly Overload[]): Overload {
  return (
    candidates.findLast(({ syntax }) => syntax.hasBody) ??
    candidates.reduce((longest, it) => (it.parameters.length > longest.parameters.length ? it : longest))
  );
}

function chooseOverload(bench: Workbench, candidates: readonly Overload[], request: SignatureRequest): Overload {
  const { line, remove = [], rename = {} } = request;
  const linesOf = ({ symbol, file }: Overload) => {
    const { start, end } = bench.graph.program.definition(symbol);
    return [lineOf(file, start), lineOf(file, end)] as const;
  };
  const narrowed = (some: readonly Overload[], test: (it: Overload) => boolean) =>
    some.some(test) ? some.filter(test) : some;
  const atLine = narrowed(candidates, (it) => line !== undefined && linesOf(it)[0] <= line && line <= linesOf(it)[1]);
  const named = [...remove, ...Object.keys(rename)];
  const [only, other] = narrowed(atLine, ({ parameters }) =>
    named.every((name) => parameters.some((it) => it.name === name)),
  );
  if (!other) return only!;
  const places = listed(
    candidates.map(({ symbol }) => bench.describe(symbol)),
    10,
  );
  throw new ReforgeError('AMBIGUOUS_SYMBOL', `${request.symbol} has overloads: ${places}`, 'add the line of one');
}
