// Where values of the repository's types are used as something else: an interface, or an argument of outside code.
import { ELEMENT, type Expr, Op, ParameterFlag } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import { folderOf } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Evaluation } from '../../graph/resolve/resolver.ts';
import { type Closure, type Option, OptionSet, optionsOf, type Value } from '../../graph/resolve/values.ts';
import { embeddedIn } from './embedding.ts';
import { type Origin, originOf } from './origins.ts';
import { standardLibraryOf } from './standard-library.ts';

/** Stands for `any` and every unnamed interface, as one interface. */
export const ANY: SymbolId = NO_SYMBOL;

/**
 * A type, or what hides one: an interface of the repository, `ANY`, or by its name a standard interface, a library's
 * container, or the type parameters of a package.
 */
export type Carrier = SymbolId | string;

/** A function, a field or a type of someone else's. */
export interface Outside {
  isStandard: boolean;
  origin: Origin | undefined;
  /** The last name that is written for it. */
  name: string;
}

export interface Conversion {
  type: Carrier;
  to: Carrier | Outside;
  file: SourceFile;
  /** The value is of this type itself, and not a collection of it or a function that takes or returns it. */
  isDirect: boolean;
}

type Carried = Pick<Conversion, 'type' | 'isDirect'>;
type Destination = Conversion['to'];

/** These hand back what they were given, as a value of no known type. */
const CONTAINERS = /^(?:reflect|sync|container|slices|maps|iter|golang\.org\/x\/exp|github\.com\/samber\/lo)(?:\/|$)/;

const ANY_DEPENDENCY: Outside = { isStandard: false, origin: undefined, name: '' };

export const conversionsOf = derived(({ files, evaluator }: Graph) =>
  files.filter(({ language }) => language === 'go').flatMap((file) => conversionsIn(evaluator, file)),
);

/** The parser keeps each assignment as a call of the type assigned to, so calls are all there is to read. */
function conversionsIn(evaluation: Evaluation, file: SourceFile): Conversion[] {
  const { expressions } = file;
  const conversions: Conversion[] = [];
  for (let expr = 0; expr < expressions.count; expr++) {
    const op = expressions.op(expr);
    if (op !== Op.Call && op !== Op.Instance) continue;
    const args = op === Op.Call ? expressions.arguments(expr) : [];
    const typeArguments = expressions.typeArguments(expr);
    [...args, ...typeArguments].forEach((argument, at) => {
      const types = carriedBy(evaluation, file, argument, at >= args.length);
      if (types.length === 0) return;
      if (at === 2 && isSharedContextValue(evaluation, file, expr))
        for (const { type } of types) conversions.push({ type, to: ANY_DEPENDENCY, file, isDirect: false });
      for (const to of destinations(evaluation, file, expressions.inner(expr), at < args.length ? at : undefined)) {
        const carrier = typeof to === 'object' ? carrierAt(to.origin, to.isStandard) : undefined;
        for (const it of types) conversions.push({ ...it, to, file });
        if (carrier) for (const it of types) conversions.push({ ...it, to: carrier, file });
      }
    });
  }
  return conversions;
}

/** Whoever gets a context can take a value from it, unless the key is of one of the repository's types. */
function isSharedContextValue(evaluation: Evaluation, file: SourceFile, call: Expr): boolean {
  const { expressions } = file;
  if (expressions.path(expressions.callee(call)) !== 'context.WithValue') return false;
  return typesIn(evaluation, evaluation.evaluate(file, expressions.arguments(call)[1]!)).length === 0;
}

function carriedBy(evaluation: Evaluation, file: SourceFile, argument: Expr, isType: boolean): Carried[] {
  const value = evaluation.dereference(evaluation.evaluate(file, argument));
  const types = typesIn(evaluation, value, isType);
  if (file.expressions.isGeneric(argument)) types.push({ type: typeParametersOf(file), isDirect: false });
  if (types.length > 0) return types;
  const isStandard = optionsOf(value).some((it) => isStandardValue(evaluation, it));
  const carrier = carrierAt(originOf(evaluation, file, argument), isStandard);
  return carrier ? [{ type: carrier, isDirect: false }] : [];
}

function carrierAt(origin: Origin | undefined, isStandard: boolean): string | undefined {
  if (origin && CONTAINERS.test(origin.path)) return origin.path;
  return isStandard && origin?.type ? `${origin.path}.${origin.type}` : undefined;
}

export function typeParametersOf({ path }: SourceFile): string {
  return `the type parameters of ${folderOf(path)}`;
}

/** The repository's interfaces as which the file uses a value of someone else's type. */
export function outsidersSentTo(evaluation: Evaluation, file: SourceFile): SymbolId[] {
  const { expressions } = file;
  const isOutsider = (it: Option) => it.kind === 'outside' || it.kind === 'opaque' || isStandardValue(evaluation, it);
  const interfaces: SymbolId[] = [];
  for (let expr = 0; expr < expressions.count; expr++) {
    if (expressions.op(expr) !== Op.Call) continue;
    expressions.arguments(expr).forEach((argument, at) => {
      if (!optionsOf(evaluation.dereference(evaluation.evaluate(file, argument))).some(isOutsider)) return;
      interfaces.push(
        ...destinations(evaluation, file, expressions.callee(expr), at).filter((it) => typeof it === 'number'),
      );
    });
  }
  return interfaces;
}

/** The repository's types that a value is, holds or returns, and those that whoever calls it has to build. */
export function typesIn(evaluation: Evaluation, value: Value, isHeld = false): Carried[] {
  const types: Carried[] = [];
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
        const { expressions } = file;
        const parts = expressions.entries(expr).map((it) => evaluation.evaluate(file, it, bindings));
        // No caller can build a value for an interface.
        const isBuilt = (it: Value) => it.kind !== 'object' || slotKind(evaluation, it) === undefined;
        if (option.kind === 'record') pending.push(...parts);
        else pending.push(...parts.filter(isBuilt), evaluation.evaluate(file, expressions.result(expr), bindings));
      }
    }
  }
  return types;
}

/** Where the argument at a position goes; a type argument has none. */
function destinations(evaluation: Evaluation, file: SourceFile, callee: Expr, position?: number): Destination[] {
  const { expressions } = file;
  if (expressions.op(callee) === Op.TypeParameter) return [ANY];
  const options = optionsOf(evaluation.dereference(evaluation.evaluate(file, callee)));
  const found = options.flatMap((option): Destination | Destination[] => {
    const signature = embeddedIn(evaluation, option).find((it): it is Closure => it.kind === 'function');
    if (signature?.file.role === 'prelude') return carrierAt(originOf(evaluation, file, callee), false) ?? [];
    if (signature && position !== undefined) return parameterDestinations(evaluation, signature, position);
    if (signature) return [ANY, typeParametersOf(signature.file)];
    const generic = position === undefined && option.kind === 'object' && evaluation.program.fileOf(option.symbol);
    if (generic && generic.role !== 'prelude') return typeParametersOf(generic);
    return slotDestination(evaluation, option, file, callee) ?? [];
  });
  return [...found, ...unkeyedDestinations(evaluation, file, callee)];
}

/** An entry without a key may fill any field of its literal's type. The parser offers it to the elements, or else to `any`. */
function unkeyedDestinations(evaluation: Evaluation, file: SourceFile, callee: Expr): Destination[] {
  const { expressions } = file;
  const isUnkeyed =
    expressions.op(callee) === Op.Preferred &&
    expressions.path(expressions.right(callee)) === 'any' &&
    expressions.name(expressions.left(callee)) === ELEMENT;
  if (!isUnkeyed) return [];
  const literal = expressions.object(expressions.left(callee));
  return optionsOf(evaluation.dereference(evaluation.evaluate(file, literal))).flatMap((type) => {
    const { program } = evaluation;
    if (type.kind !== 'object' || isStandardValue(evaluation, type))
      return slotDestination(evaluation, type, file, literal) ?? [];
    const fields = program.children(type.symbol).filter((it) => program.definition(it).kind === 'field');
    return fields.flatMap((it) => declaredDestinations(evaluation, program.fileOf(it), program.definition(it).value));
  });
}

function parameterDestinations(evaluation: Evaluation, { file, expr }: Closure, position: number): Destination[] {
  const { expressions } = file;
  const parameters = expressions.parameters(expr);
  const parameter = parameters[position] ?? parameters.find((it) => expressions.fieldFlags(it) & ParameterFlag.Rest);
  if (parameter === undefined) return [];
  const type = expressions.fieldValue(parameter);
  return [
    ...declaredDestinations(evaluation, file, type),
    ...(expressions.op(type) === Op.TypeParameter ? [ANY] : []),
    ...(expressions.isGeneric(type) ? [typeParametersOf(file)] : []),
  ];
}

function declaredDestinations(evaluation: Evaluation, file: SourceFile, type: Expr): Destination[] {
  return optionsOf(evaluation.evaluate(file, type)).flatMap((it) =>
    it.kind === 'unknown' && file.expressions.isGeneric(type)
      ? []
      : (slotDestination(evaluation, it, file, type) ?? []),
  );
}

function slotDestination(evaluation: Evaluation, slot: Option, file: SourceFile, expr: Expr): Destination | undefined {
  const kind = slotKind(evaluation, slot);
  if (typeof kind !== 'string') return kind;
  const name = file.expressions.name(expr);
  return { isStandard: kind === 'standard', origin: originOf(evaluation, file, expr), name };
}

/** Undefined for a place of a concrete type of the repository, where a value stays what it is. */
function slotKind(evaluation: Evaluation, slot: Option): SymbolId | 'standard' | 'dependency' | undefined {
  const kindOf = (it: Option) => (it.kind === 'object' ? evaluation.program.definition(it.symbol).kind : undefined);
  const parts = embeddedIn(evaluation, slot);
  const underlying = parts.find((it) => kindOf(it) !== 'type') ?? slot;
  if (isStandardValue(evaluation, underlying)) return 'standard';
  if (kindOf(underlying) === 'class') return undefined;
  if (parts.some(({ kind }) => kind === 'outside' || kind === 'opaque' || kind === 'unknown')) return 'dependency';
  if (isAny(evaluation, underlying)) return ANY;
  return underlying.kind === 'object' ? underlying.symbol : undefined;
}

function isStandardValue({ program }: Evaluation, option: Option): boolean {
  return option.kind === 'object' && option.symbol === standardLibraryOf(program).anything.symbol;
}

function isAny({ program }: Evaluation, option: Option): boolean {
  if (option.kind === 'record') return option.file.expressions.isStructural(option.expr);
  return (
    option.kind === 'object' &&
    program.fileOf(option.symbol).role === 'prelude' &&
    program.definition(option.symbol).name === 'any'
  );
}
