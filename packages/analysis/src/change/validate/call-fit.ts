// Whether a call's arguments fit what it calls, by their number and their names. Types are not checked.
import { counted } from '@reforge/host/internal';
import { type Expr, Op, ParameterFlag } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf, withoutModules } from '../../graph/resolve/values.ts';
import type { Call, Parameter } from '../../languages/contract/validation.ts';
import { formsOf } from './parameters.ts';
import { rulesOf } from './rules.ts';

export interface Misfit extends Call {
  problem: string;
  /** Equal for calls that pass the same number of arguments and the same names. */
  shape: string;
  doubt: string | undefined;
}

/** `isWanted` spares the work for callees that cannot matter. */
export function misfitsIn(graph: Graph, file: SourceFile, isWanted: (callee: SymbolId) => boolean): Misfit[] {
  const { calls } = file.facts;
  const misfits: Misfit[] = [];
  for (let at = 0; at < calls.count; at++) {
    const callees = calleesOf(graph, file, file.expressions.callee(calls.expr(at)));
    const misfit = callees.some(isWanted) ? check(graph, file, calls.expr(at), calls.offset(at), callees) : undefined;
    if (misfit) misfits.push({ ...misfit, doubt: misfit.doubt ?? doubtAtSite(graph, file, misfit.offset) });
  }
  return misfits;
}

export function doubtAtSite(graph: Graph, file: SourceFile, offset: number): string | undefined {
  const { lineStarts } = file.facts;
  const line = lineOf(file, offset);
  const around = graph.texts.read(file.path).slice(lineStarts[Math.max(line - 3, 0)], lineStarts[line]);
  return rulesOf(file).expectedError?.test(around) ? 'the error may be intended' : undefined;
}

/** Empty unless the callee is bound to definitions, and to nothing else. */
function calleesOf({ evaluator, program }: Graph, file: SourceFile, expr: Expr): SymbolId[] {
  const options = optionsOf(withoutModules(evaluator.evaluate(file, expr)));
  // `this(...)` and `super(...)` are written as calls of an instance. Only the first supertype can be a class.
  const isConstruction = rulesOf(file).constructorCalls.includes(file.expressions.op(expr));
  const [first] = options;
  const symbols = isConstruction
    ? [first?.kind === 'object' && program.definition(first.symbol).kind !== 'interface' ? first.symbol : undefined]
    : options.map((it) => (it.kind === 'symbol' && !it.isAccessor ? it.symbol : undefined));
  const own = symbols.filter((it): it is SymbolId => it !== undefined && program.fileOf(it).role !== 'prelude');
  return own.length === symbols.length ? own : [];
}

function check(graph: Graph, file: SourceFile, expr: Expr, offset: number, callees: SymbolId[]): Misfit | undefined {
  const { program } = graph;
  const { expressions } = file;
  const written = expressions.arguments(expr);
  const positional = written.filter((it) => expressions.op(it) !== Op.Field);
  const names = written.filter((it) => expressions.op(it) === Op.Field).map((it) => expressions.name(it));
  const { passesReceiver, mayUnpack } = rulesOf(file);
  let misfit: Misfit | undefined;
  for (const callee of callees) {
    const forms = formsOf(graph, callee);
    if (forms.length === 0) return undefined;
    for (const form of forms) {
      const { signature, parameters } = form;
      const count = positional.length - Number(passesReceiver(graph, file, expressions.callee(expr), form));
      const problem = problemWith(program.fileOf(signature), parameters, count, names);
      if (!problem || mayUnpack(graph, file, positional)) return undefined;
      const shape = `${program.definition(callee).name} ${positional.length} ${names.toSorted()}`;
      const call = { file, offset, callee, signature, names };
      misfit ??= { ...call, problem, shape, doubt: doubtAbout(graph, call) };
    }
  }
  return misfit;
}

function problemWith(home: SourceFile, parameters: Parameter[], count: number, names: string[]): string | undefined {
  const byPosition = parameters.filter(({ flags }) => !(flags & ParameterFlag.Named));
  const takesAnyName = parameters.some(({ flags }) => flags & ParameterFlag.Rest && flags & ParameterFlag.Named);
  const unknown = takesAnyName ? undefined : names.find((name) => !parameters.some((it) => it.name === name));
  if (unknown !== undefined) return `has no parameter ${unknown}`;
  if (count > byPosition.length && !byPosition.some(({ flags }) => flags & ParameterFlag.Rest))
    return `takes ${counted(byPosition.length, 'argument')}, and is given ${count}`;
  const { hasTrailingLambdas } = rulesOf(home);
  const filled = hasTrailingLambdas ? [] : byPosition.slice(0, count);
  const twice = filled.find(({ name, flags }) => !(flags & ParameterFlag.Rest) && names.includes(name));
  if (twice && !takesAnyName) return `is given ${twice.name} both by position and by name`;
  const required = parameters.filter(
    ({ name, flags }) => !(flags & (ParameterFlag.Optional | ParameterFlag.Rest)) && !names.includes(name),
  );
  const missing = hasTrailingLambdas ? required.slice(count) : required.filter((it) => !filled.includes(it));
  if (missing.length === 0) return undefined;
  return `needs ${missing.every(({ name }) => name) ? missing.map(({ name }) => name).join(', ') : counted(missing.length, 'more argument')}`;
}

function doubtAbout(graph: Graph, call: Call): string | undefined {
  const [{ file }, home] = [call, graph.program.fileOf(call.signature)];
  const doubt = rulesOf(file).whyCallMayFit(graph, call);
  if (doubt) return doubt;
  if (home.language !== file.language) return 'the other language may see more overloads';
  return home.facts.gaps.length + file.facts.gaps.length > 0 ? 'one of the files could not be read whole' : undefined;
}
