// Tells apart functions of one name, in a language that chooses among them by the types of the arguments.
import type { CallSyntax, FunctionSyntax, ParameterSyntax } from '@reforge/parser/internal';
import { closure } from '../../base/collections.ts';
import { spanAt } from '../../edit/text/spans.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { isOverride } from '../validate/open-scopes.ts';
import { bind } from './arguments.ts';
import { cannotChange } from './request.ts';
import { signatureRulesOf, type Workbench } from './workbench.ts';

export interface Overload {
  symbol: SymbolId;
  file: SourceFile;
  syntax: FunctionSyntax;
  /** Without the receiver. */
  parameters: ParameterSyntax[];
  types: string[];
  /** It has the defaults of what it overrides. */
  inheritsDefaults: boolean;
}

export function overloadOf(
  bench: Workbench,
  symbol: SymbolId,
  syntax: FunctionSyntax,
  file = bench.graph.program.fileOf(symbol),
): Overload {
  const parameters = syntax.parameters.items.filter(({ kind }) => kind !== 'receiver');
  return {
    symbol,
    file,
    syntax,
    parameters,
    inheritsDefaults: signatureRulesOf(file).inheritsDefaults && isOverride(bench.graph, symbol),
    types: parameters.map(({ type }) => (type ? bench.textOf(file, type) : '')),
  };
}

export async function overloadsOf(bench: Workbench, symbols: Iterable<SymbolId>): Promise<Overload[]> {
  const overloads: Overload[] = [];
  for (const symbol of symbols)
    for (const syntax of await bench.functionsOf(symbol)) overloads.push(overloadOf(bench, symbol, syntax));
  return overloads;
}

/** Without its qualifiers and its type arguments. */
export function erased(type: string): string {
  return type.replace(/<.*>|\b\w+\.|\s|\?$/gs, '');
}

/** Those of `linked` that override `start` or are overridden by it, directly or not. Throws if types leave that open. */
export function sameOverloads(bench: Workbench, start: Overload, linked: readonly Overload[]): Set<Overload> {
  const { evaluator, hierarchy, program } = bench.graph;
  const holderOf = ({ symbol }: Overload) => evaluator.holderOf(symbol);
  const isSame = (a: Overload, b: Overload) => a.types.map(erased).join() === b.types.map(erased).join();

  return closure([start], (ours) => {
    const others = linked.filter((it) => it.symbol !== ours.symbol && it.types.length === ours.types.length);
    // One declaration for each platform.
    const variants = others.filter((it) => it.file !== ours.file && holderOf(it) === NO_SYMBOL && isSame(it, ours));
    if (holderOf(ours) === NO_SYMBOL) return variants;
    const nameOf = (type: SymbolId) => program.definition(type).name;
    const namesakes = others.filter(
      (it) => it.file !== ours.file && holderOf(it) !== NO_SYMBOL && nameOf(holderOf(it)) === nameOf(holderOf(ours)),
    );
    const types = new Set([...hierarchy.relatives(holderOf(ours)).slice(1), ...namesakes.map(holderOf)]);
    return [...types].flatMap((type) => {
      const candidates = others.filter((it) => holderOf(it) === type);
      const same = candidates.filter((it) => isSame(it, ours));
      const hasTwin = (it: Overload) => linked.some((twin) => holderOf(twin) === holderOf(ours) && isSame(twin, it));
      const alike = candidates.filter((it) => !hasTwin(it) && mayOverride(bench.graph, it, ours));
      if (same.length > 0 || alike.length === 0) return same;
      if (alike.length === 1 && [alike[0]!, ours].some(({ symbol }) => isOverride(bench.graph, symbol))) return alike;
      throw cannotChange(
        `only a compiler can tell whether ${bench.describe(alike[0]!.symbol)} goes with ${bench.describe(ours.symbol)}`,
      );
    });
  });
}

function typeVariablesOf({ program, evaluator }: Graph, { symbol, syntax }: Overload): string[] {
  const holder = evaluator.holderOf(symbol);
  const { expressions } = program.fileOf(holder);
  const ofHolder = expressions.items(program.definition(holder).typeParameters).map((it) => expressions.name(it));
  return [...ofHolder, ...syntax.typeParameters];
}

/** A type variable may stand for any type, and two languages have their own names for one. */
function mayOverride(graph: Graph, a: Overload, b: Overload): boolean {
  const variables = new Set([a, b].flatMap((it) => typeVariablesOf(graph, it)));
  const fits = (type: string, at: number) => {
    const pair = [type, b.types[at]!].map(erased);
    return pair[0] === pair[1] || pair.some((it) => variables.has(it.replace(/\W+$/, '')));
  };
  return a.file.language !== b.file.language || a.types.every(fits);
}

/** Whether a call that has the name of all these is one of `ours`. Undefined if only a compiler can tell. */
export async function isCallOf(
  bench: Workbench,
  file: SourceFile,
  call: CallSyntax,
  ours: Overload,
  rivals: readonly Overload[],
): Promise<boolean | undefined> {
  const { names } = await bench.syntaxOf(file);
  const rules = signatureRulesOf(file);
  const fitOf = (overload: Overload): 'no' | 'maybe' | 'exact' => {
    const bound = bind(call, 0, overload, signatureRulesOf(overload.file));
    if (typeof bound === 'string') return 'no';
    const fits = overload.parameters.flatMap((parameter, at) =>
      (bound.given.get(parameter) ?? []).map(({ value }) => {
        const name = spanAt(names, value.start);
        const type = value.type ?? (name?.end === value.end ? name.local?.type : undefined);
        if (type === undefined || parameter.kind === 'rest') return 'maybe';
        return erased(type) === erased(overload.types[at]!)
          ? 'exact'
          : rules.areDisjoint(type, overload.types[at]!)
            ? 'no'
            : 'maybe';
      }),
    );
    if (fits.includes('no')) return 'no';
    return fits.includes('maybe') || fits.length !== overload.parameters.length ? 'maybe' : 'exact';
  };
  const [own, theirs] = [fitOf(ours), rivals.map(fitOf)];
  if (theirs.every((it) => it === 'no')) return true;
  if (own === 'no' || (own === 'maybe' && theirs.includes('exact'))) return false;
  return own === 'exact' && !theirs.includes('exact') ? true : undefined;
}
