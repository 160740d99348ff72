// Where values of the repository's types are used as something else: an interface, or an argument of outside code.
import { type Expr, Op, ParameterFlag } from '@reforge/parser';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../resolve/program.ts';
import type { Evaluation } from '../../resolve/resolver.ts';
import { type Closure, type Option, OptionSet, optionsOf, type Value } from '../../resolve/values.ts';
import { embeddedIn } from './embedding.ts';
import { standardLibraryOf } from './standard-library.ts';

/** Stands for `any`, every unnamed interface and every type parameter, as one interface. */
export const ANY: SymbolId = NO_SYMBOL;

/**
 * `standard` code calls the methods of well-known interfaces, a `dependency` those of its own, and a `template` or `reflection` any.
 * A `store` is a dependency that is after a value's fields, but may have hooks. A symbol is one of the repository's interfaces, or `ANY`.
 */
export type Destination = 'standard' | 'dependency' | 'store' | 'template' | 'reflection' | SymbolId;

export interface Conversion {
  type: SymbolId;
  to: Destination;
  file: SourceFile;
  /** The value is of this type itself, and not a collection of it or a function that returns it. */
  isDirect: boolean;
}

const TEMPLATE_CALLS = /(?:^|\.)Execute(?:Template)?$/;
const DATA_CALLS =
  /\.(?:Get|Find|First\w*|Select|Count|Model|Insert|Create|Save|Updates?|Delete|Scan|(?:Should)?(?:Bind)?JSON)$/;
const RPC_CALLS = /(?:^|\.)Register(?:Name)?$/;
/** These compare, print or encode what they are given, through the methods that `protocols.ts` lists. */
const PASSIVE_PACKAGES = new Set(
  `assert require cmp cmpopts qt is spew pretty errors xerrors multierr multierror lo slices maps json yaml toml zap logrus
   log klog glog`.split(/\s+/),
);

/** The parser keeps each assignment as a call of the type assigned to, so calls are all there is to read. */
export function conversionsIn(evaluation: Evaluation, file: SourceFile): Conversion[] {
  const { expressions } = file;
  const conversions: Conversion[] = [];
  for (let expr = 0; expr < expressions.count; expr++) {
    const op = expressions.op(expr);
    if (op !== Op.Call && op !== Op.Instance) continue;
    const args = op === Op.Call ? expressions.items(expressions.b(expr)) : [];
    const typeArguments = expressions.items(op === Op.Call ? expressions.c(expr) : expressions.b(expr));
    [...args, ...typeArguments].forEach((argument, at) => {
      const types = typesIn(evaluation, evaluation.evaluate(file, argument), at >= args.length);
      if (types.length === 0) return;
      for (const to of destinations(evaluation, file, expressions.a(expr), at < args.length ? at : undefined))
        conversions.push(...types.map((it) => ({ ...it, to, file })));
    });
  }
  return conversions;
}

/** The repository's interfaces as which the file uses a value of someone else's type. */
export function outsidersSentTo(evaluation: Evaluation, file: SourceFile): SymbolId[] {
  const { expressions } = file;
  const standard = standardLibraryOf(evaluation.program).anything.symbol;
  const isOutsider = (it: Option) =>
    it.kind === 'outside' || it.kind === 'opaque' || (it.kind === 'object' && it.symbol === standard);
  const interfaces: SymbolId[] = [];
  for (let expr = 0; expr < expressions.count; expr++) {
    if (expressions.op(expr) !== Op.Call) continue;
    expressions.items(expressions.b(expr)).forEach((argument, at) => {
      if (!optionsOf(evaluation.dereference(evaluation.evaluate(file, argument))).some(isOutsider)) return;
      interfaces.push(
        ...destinations(evaluation, file, expressions.a(expr), at).filter((it) => typeof it === 'number'),
      );
    });
  }
  return interfaces;
}

/** The repository's types that a value is, holds or returns. */
export function typesIn(evaluation: Evaluation, value: Value, isHeld = false): Pick<Conversion, 'type' | 'isDirect'>[] {
  const types: Pick<Conversion, 'type' | 'isDirect'>[] = [];
  const seen = new OptionSet();
  const pending = [value];
  for (const [at, held] of pending.entries()) {
    for (const option of optionsOf(evaluation.dereference(held))) {
      if (isAny(evaluation, option)) {
        types.push({ type: ANY, isDirect: at === 0 && !isHeld });
      } else if (option.kind === 'object') {
        if (evaluation.program.fileOf(option.symbol).role !== 'prelude')
          types.push({ type: option.symbol, isDirect: at === 0 && !isHeld });
        pending.push(...option.typeArguments);
      } else if ((option.kind === 'record' || option.kind === 'function') && seen.add(option)) {
        const { file, expr, bindings } = option;
        const parts =
          option.kind === 'record' ? file.expressions.items(file.expressions.a(expr)) : [file.expressions.b(expr)];
        pending.push(...parts.map((part) => evaluation.evaluate(file, part, bindings)));
      }
    }
  }
  return types;
}

/** Where the argument at a position goes; a type argument has none. */
function destinations(evaluation: Evaluation, file: SourceFile, callee: Expr, position?: number): Destination[] {
  if (file.expressions.op(callee) === Op.TypeParameter) return [ANY];
  return optionsOf(evaluation.dereference(evaluation.evaluate(file, callee))).flatMap((option) => {
    const signature = embeddedIn(evaluation, option).find((it): it is Closure => it.kind === 'function');
    if (signature) return position === undefined ? ANY : parameterDestinations(evaluation, signature, position);
    const destination = slotDestination(evaluation, option);
    return destination === undefined ? [] : refined(file, callee, destination);
  });
}

function parameterDestinations(evaluation: Evaluation, { file, expr }: Closure, position: number): Destination[] {
  if (file.role === 'prelude') return [];
  const { expressions } = file;
  const parameters = expressions.items(expressions.a(expr));
  const parameter = parameters[position] ?? parameters.find((it) => expressions.c(it) & ParameterFlag.Rest);
  if (parameter === undefined) return [];
  const type = expressions.b(parameter);
  const slots = optionsOf(evaluation.evaluate(file, type));
  if (expressions.op(type) !== Op.TypeParameter) return slots.flatMap((it) => slotDestination(evaluation, it) ?? []);
  return [ANY, ...slots.flatMap((it) => (it.kind === 'unknown' ? [] : (slotDestination(evaluation, it) ?? [])))];
}

/** Undefined for a place of a concrete type of the repository, where a value stays what it is. */
function slotDestination(evaluation: Evaluation, slot: Option): Destination | undefined {
  const { program } = evaluation;
  const kindOf = (it: Option) => (it.kind === 'object' ? program.definition(it.symbol).kind : undefined);
  const isStandard = (it: Option) => it.kind === 'object' && it.symbol === standardLibraryOf(program).anything.symbol;
  const parts = embeddedIn(evaluation, slot);
  const underlying = parts.find((it) => kindOf(it) !== 'type') ?? slot;
  if (isStandard(underlying)) return 'standard';
  if (kindOf(underlying) === 'class') return undefined;
  if (parts.some(({ kind }) => kind === 'outside' || kind === 'opaque' || kind === 'unknown')) return 'dependency';
  if (isAny(evaluation, underlying)) return ANY;
  return underlying.kind === 'object' ? underlying.symbol : undefined;
}

/** Some outside functions are known by name. */
function refined({ expressions, facts }: SourceFile, callee: Expr, destination: Destination): Destination {
  if (typeof destination === 'number') return destination;
  const path = expressions.path(callee);
  if (destination === 'dependency') {
    if (PASSIVE_PACKAGES.has(path.split('.', 1)[0]!)) return 'standard';
    return DATA_CALLS.test(path) ? 'store' : destination;
  }
  if (RPC_CALLS.test(path) && facts.imports.some(({ specifier }) => specifier === 'net/rpc')) return 'dependency';
  if (path.startsWith('reflect.')) return 'reflection';
  return TEMPLATE_CALLS.test(path) ? 'template' : destination;
}

function isAny({ program }: Evaluation, option: Option): boolean {
  if (option.kind === 'record') return option.file.expressions.b(option.expr) === 1;
  return (
    option.kind === 'object' &&
    program.fileOf(option.symbol).role === 'prelude' &&
    program.definition(option.symbol).name === 'any'
  );
}
