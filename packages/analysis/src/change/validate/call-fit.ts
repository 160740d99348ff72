// Whether a call's arguments fit what it calls, by their number and their names. Types are not checked.
import { counted } from '@reforge/host';
import { DefinitionFlag, type Expr, Op, ParameterFlag } from '@reforge/parser';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf, withoutModules } from '../../graph/resolve/values.ts';
import { type Form, formsOf, type Parameter } from './parameters.ts';

export interface Misfit {
  offset: number;
  /** A function, or the type that is constructed. */
  callee: SymbolId;
  /** The definition whose parameters were compared. */
  signature: SymbolId;
  problem: string;
  /** Equal for calls that pass the same number of arguments and the same names. */
  shape: string;
  doubt: string | undefined;
}

interface Arguments {
  positional: Expr[];
  names: string[];
}

/** Python decorators that leave the parameters as they are. */
const TRANSPARENT =
  /(?:^|\.)(?:staticmethod|classmethod|abstractmethod|overload|override|final|cache|lru_cache|wraps|deprecated|(?:async)?contextmanager|no_type_check|dataclass)$/;

/** An ignore comment that lists codes counts only if one is about calls. */
const EXPECTS_ERROR =
  /@ts-(?:expect-error|ignore)|(?:type|pyright): ignore(?!\[(?![^\]]*(?:[cC]all|misc)))|[rR]aises\w*\(\s*TypeError/;

/** `isWanted` spares the work for callees that cannot matter. */
export function misfitsIn(graph: Graph, file: SourceFile, isWanted: (callee: SymbolId) => boolean): Misfit[] {
  const { calls } = file.facts;
  const misfits: Misfit[] = [];
  for (let at = 0; at < calls.count; at++) {
    const callees = calleesOf(graph, file, file.expressions.callee(calls.expr(at)));
    const misfit = callees.some(isWanted) ? check(graph, file, calls.expr(at), callees) : undefined;
    if (!misfit) continue;
    const offset = calls.offset(at);
    misfits.push({ ...misfit, offset, doubt: misfit.doubt ?? doubtAtSite(graph, file, offset) });
  }
  return misfits;
}

function doubtAtSite(graph: Graph, file: SourceFile, offset: number): string | undefined {
  const { lineStarts } = file.facts;
  const line = lineOf(file, offset);
  const around = graph.texts.read(file.path).slice(lineStarts[Math.max(line - 3, 0)], lineStarts[line]);
  return EXPECTS_ERROR.test(around) ? 'the error may be intended' : undefined;
}

/** Empty unless the callee is bound to definitions, and to nothing else. */
function calleesOf({ evaluator, program }: Graph, file: SourceFile, expr: Expr): SymbolId[] {
  const options = optionsOf(withoutModules(evaluator.evaluate(file, expr)));
  // `this(...)` and `super(...)` are written as calls of an instance. Only the first supertype can be a class.
  const isConstruction =
    file.language !== 'python' &&
    (file.expressions.op(expr) === Op.Super || (file.language === 'java' && file.expressions.op(expr) === Op.Instance));
  const [first] = options;
  const symbols = isConstruction
    ? [first?.kind === 'object' && program.definition(first.symbol).kind !== 'interface' ? first.symbol : undefined]
    : options.map((it) => (it.kind === 'symbol' && !it.isAccessor ? it.symbol : undefined));
  const own = symbols.filter((it): it is SymbolId => it !== undefined && program.fileOf(it).role !== 'prelude');
  return own.length === symbols.length ? own : [];
}

function check(graph: Graph, file: SourceFile, call: Expr, callees: SymbolId[]): Omit<Misfit, 'offset'> | undefined {
  const { program } = graph;
  const { expressions } = file;
  const written = expressions.arguments(call);
  const args: Arguments = {
    positional: written.filter((it) => expressions.op(it) !== Op.Field),
    names: written.filter((it) => expressions.op(it) === Op.Field).map((it) => expressions.name(it)),
  };
  let misfit: Omit<Misfit, 'offset'> | undefined;
  for (const callee of callees) {
    const forms = formsOf(graph, callee);
    if (forms.length === 0) return undefined;
    for (const form of forms) {
      const { signature, parameters } = form;
      const count = args.positional.length - Number(passesReceiver(graph, file, expressions.callee(call), form));
      const problem = problemWith(program.fileOf(signature), parameters, count, args.names);
      if (!problem || mayUnpack(graph, file, args)) return undefined;
      const shape = `${program.definition(callee).name} ${args.positional.length} ${args.names.toSorted()}`;
      // Overloads are told apart by the number of arguments alone, and names may have picked one from outside.
      const isGuess =
        file.language === 'kotlin' && args.names.length > 0 && program.definition(callee).kind !== 'class';
      const doubt = isGuess ? 'an overload from outside may be meant' : doubtAbout(graph, file, callee, signature);
      misfit ??= { callee, signature, problem, shape, doubt };
    }
  }
  return misfit;
}

/** Whether the first argument is the receiver, as in `Type.method(instance)`. */
function passesReceiver(
  graph: Graph,
  file: SourceFile,
  callee: Expr,
  { signature: symbol, hasReceiver }: Form,
): boolean {
  const { evaluator, program } = graph;
  const { expressions, language } = file;
  if (language === 'java') return hasReceiver;
  if (language === 'rust') return hasReceiver && expressions.want(callee) < 0;
  const { kind, flags } = program.definition(symbol);
  const isInstanceMethod = (kind === 'method' || kind === 'constructor') && !(flags & DefinitionFlag.Static);
  if (!isInstanceMethod || (language !== 'python' && language !== 'go')) return false;
  const isNamed = expressions.name(callee) === program.definition(symbol).name;
  if (!isNamed || expressions.op(callee) !== Op.Member) return false;
  const receiver = evaluator.dereference(evaluator.evaluate(file, expressions.object(callee)));
  return optionsOf(receiver).some((it) => it.kind === 'object' && it.isStatic);
}

function problemWith(
  { language }: SourceFile,
  parameters: Parameter[],
  count: number,
  names: string[],
): string | undefined {
  const byPosition = parameters.filter(({ flags }) => !(flags & ParameterFlag.Named));
  const takesAnyName = parameters.some(({ flags }) => flags & ParameterFlag.Rest && flags & ParameterFlag.Named);
  const unknown = takesAnyName ? undefined : names.find((name) => !parameters.some((it) => it.name === name));
  if (unknown !== undefined) return `has no parameter ${unknown}`;
  if (count > byPosition.length && !byPosition.some(({ flags }) => flags & ParameterFlag.Rest))
    return `takes ${counted(byPosition.length, 'argument')}, and is given ${count}`;
  const filled = language === 'python' && !takesAnyName ? byPosition.slice(0, count) : [];
  const twice = filled.find(({ name, flags }) => !(flags & ParameterFlag.Rest) && names.includes(name));
  if (twice) return `is given ${twice.name} both by position and by name`;
  const isRequired = ({ name, flags }: Parameter) =>
    !(flags & (ParameterFlag.Optional | ParameterFlag.Rest)) && !names.includes(name);
  // Kotlin's last lambda skips the parameters that have defaults.
  const missing =
    language === 'kotlin'
      ? parameters.filter(isRequired).slice(count)
      : parameters.filter((it) => isRequired(it) && !byPosition.slice(0, count).includes(it));
  if (missing.length === 0) return undefined;
  return `needs ${missing.every(({ name }) => name) ? missing.map(({ name }) => name).join(', ') : counted(missing.length, 'more argument')}`;
}

/** In Go, a lone argument that is a call gives as many arguments as it has results. */
function mayUnpack({ evaluator }: Graph, file: SourceFile, { positional }: Arguments): boolean {
  if (file.language !== 'go' || positional.length !== 1 || file.expressions.op(positional[0]!) !== Op.Call)
    return false;
  return optionsOf(evaluator.evaluate(file, positional[0]!)).some(({ kind }) => kind !== 'object');
}

function doubtAbout({ program }: Graph, file: SourceFile, callee: SymbolId, signature: SymbolId): string | undefined {
  const home = program.fileOf(signature);
  if (file.language === 'javascript' || home.language === 'javascript') return 'JavaScript does not check arguments';
  if (home.language !== file.language) return 'the other language may see more overloads';
  if (home.facts.gaps.length > 0 || file.facts.gaps.length > 0) return 'one of the files could not be read whole';
  if (home.language !== 'python') return undefined;
  const decorators = [...new Set([callee, signature])].flatMap((it) => program.definition(it).decorators);
  const decorator = decorators.find((it) => !TRANSPARENT.test(it));
  return decorator && `@${decorator} may change the parameters`;
}
