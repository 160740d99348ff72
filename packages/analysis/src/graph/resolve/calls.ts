// What a call gives back, and what it expects of its arguments.
import {
  EMPTY,
  type Expr,
  MAX_INFERRING_ARGUMENTS,
  Op,
  ParameterFlag,
  Position,
  SELF,
  UNKNOWN,
  Want,
} from '@reforge/parser/internal';
import { bindArguments, Inference } from './generics.ts';
import type { SourceFile } from './program.ts';
import type { Evaluation } from './resolver.ts';
import { fitsArity, positionalParameters, receiverParameter } from './selection.ts';
import {
  type Bindings,
  boundValue,
  type Closure,
  mapOptions,
  NOTHING_VALUE,
  type ObjectValue,
  type Option,
  OptionSet,
  optionsOf,
  UNKNOWN_VALUE,
  union,
  unionOf,
  type Value,
  withoutModules,
} from './values.ts';

/** Where a call is written. Its arguments are evaluated only if the callee is generic. */
export interface CallSite {
  file: SourceFile;
  args: Expr;
  typeArguments: Expr;
  bindings: Bindings;
}

export class Calls {
  readonly #evaluation: Evaluation;

  constructor(evaluation: Evaluation) {
    this.#evaluation = evaluation;
  }

  result(callee: Value, site?: CallSite): Value {
    const results = mapOptions(withoutModules(callee), (option) => {
      const result = mapOptions(this.#evaluation.dereference(option), (target) => this.#call(target, site));
      // A JavaScript constructor function returns nothing, and makes an instance of itself.
      if (result !== NOTHING_VALUE || option.kind !== 'symbol') return result;
      const hasMethods = this.#evaluation.ownMembers(option.symbol).length > 0;
      return hasMethods ? this.#evaluation.objectOf(option.symbol, [], false) : result;
    });
    return results ?? UNKNOWN_VALUE;
  }

  /** The type of a parameter, given the arguments before it. A callee known to have no receiver gives nothing for one. */
  parameter(callee: Value, position: number, site: CallSite): Value {
    if (position > MAX_INFERRING_ARGUMENTS) this.#evaluation.giveUp();
    // Where the number of arguments is known, it tells the overloads apart.
    const isCounted = site.file.expressions.items(site.args)[position] === UNKNOWN;
    const signatures = isCounted
      ? optionsOf(this.#evaluation.dereference(callee)).flatMap((it) => this.#fitting(this.#signatures(it), site))
      : this.#signatures(callee);
    let found: Value | undefined;
    for (const signature of signatures) {
      const { file, expr } = signature;
      const field =
        position === Position.Receiver ? receiverParameter(file.expressions, expr) : parameterAt(signature, position);
      if (field === undefined) continue;
      const type = file.expressions.fieldValue(field);
      const value = this.#evaluation.evaluate(
        file,
        type,
        file.expressions.isGeneric(type) ? this.#infer(signature, site) : undefined,
      );
      found = found ? union(found, value) : value;
    }
    return found ?? (position === Position.Receiver && signatures.length > 0 ? NOTHING_VALUE : UNKNOWN_VALUE);
  }

  #call(target: Option, site: CallSite | undefined): Value | undefined {
    if (target.kind === 'nothing') return undefined;
    if (target.kind === 'object' && target.isStatic) return this.#construct(target, site);
    const signatures = this.#fitting(this.#signatures(target), site);
    if (signatures.length > 0) return unionOf(signatures.map((it) => this.#resultOf(it, site)));
    // An instance that cannot be called was really its class, as after `type[Foo]`.
    return target.kind === 'object' ? target : UNKNOWN_VALUE;
  }

  #signatures(callee: Value): Closure[] {
    if (callee.kind === 'function') return [callee];
    const signatures: Closure[] = [];
    const seen = new OptionSet();
    const pending = [callee];
    for (const value of pending) {
      for (const option of optionsOf(this.#evaluation.dereference(value))) {
        if (option.kind === 'function') signatures.push(option);
        else if (option.kind === 'object' && option.isStatic) signatures.push(...this.#constructors(option));
        else if (seen.add(option)) pending.push(...this.#calledFor(option));
      }
    }
    if (seen.isFull) this.#evaluation.giveUp();
    return signatures;
  }

  /** What an alias stands for, or what runs when an instance is called. */
  #calledFor(option: Option): readonly Value[] {
    if (option.kind !== 'object' && option.kind !== 'record') return [];
    const { program } = this.#evaluation;
    if (option.kind === 'object' && program.definition(option.symbol).kind === 'type')
      return this.#evaluation.supertypes(option);
    const file = option.kind === 'object' ? program.fileOf(option.symbol) : option.file;
    const resolver = this.#evaluation.resolverOf(file);
    const member = this.#evaluation.findMember(option, resolver.semantics.callMember, Want.Any, file);
    const callable =
      member && member !== UNKNOWN_VALUE ? member : option.kind === 'object' && resolver.callableOf?.(option);
    return callable ? [callable] : [];
  }

  #constructors({ symbol }: ObjectValue): Closure[] {
    const { program } = this.#evaluation;
    const constructors = program.children(symbol).filter((member) => program.definition(member).kind === 'constructor');
    const values = constructors.map((it) =>
      this.#evaluation.evaluate(program.fileOf(it), program.definition(it).value),
    );
    return values.flatMap(optionsOf).filter((option): option is Closure => option.kind === 'function');
  }

  #fitting(signatures: Closure[], site: CallSite | undefined): Closure[] {
    if (signatures.length < 2 || !site) return signatures;
    const count = site.file.expressions.items(site.args).length;
    const fitting = signatures.filter(({ file, expr }) => fitsArity(file.expressions, expr, count));
    return fitting.length > 0 ? fitting : signatures;
  }

  #resultOf(signature: Closure, site: CallSite | undefined): Value {
    const { file, expr } = signature;
    const result = file.expressions.result(expr);
    const bindings = file.expressions.isGeneric(result) ? this.#infer(signature, site) : undefined;
    return this.#evaluation.dereference(this.#evaluation.evaluate(file, result, bindings));
  }

  #construct(type: ObjectValue, site: CallSite | undefined): Value {
    const { program } = this.#evaluation;
    const { typeParameters } = program.definition(type.symbol);
    let typeArguments = site && site.typeArguments !== EMPTY ? this.#typeArgumentsAt(site) : type.typeArguments;
    if (typeArguments.length === 0 && typeParameters !== EMPTY && site) {
      const [signature] = this.#fitting(this.#constructors(type), site);
      const bindings = signature && this.#infer(signature, site);
      const { expressions } = program.fileOf(type.symbol);
      typeArguments = expressions
        .items(typeParameters)
        .map((it) => boundValue(bindings, expressions.name(it)) ?? UNKNOWN_VALUE);
    }
    return this.#evaluation.objectOf(type.symbol, typeArguments, false);
  }

  #typeArgumentsAt({ file, typeArguments, bindings }: CallSite): Value[] {
    return file.expressions.items(typeArguments).map((it) => this.#evaluation.evaluate(file, it, bindings));
  }

  #infer(signature: Closure, site: CallSite | undefined): Bindings {
    const { file, expr } = signature;
    const { expressions } = file;
    const given = bindArguments(
      file,
      expressions.typeParameterList(expr),
      site ? this.#typeArgumentsAt(site) : [],
      signature.bindings,
    );
    const inference = new Inference(this.#evaluation, file, given, (callable) => this.result(callable));
    const receiver = receiverParameter(expressions, expr);
    if (receiver !== undefined)
      inference.match(expressions.fieldValue(receiver), boundValue(given, SELF) ?? UNKNOWN_VALUE);
    if (!site || !expressions.isGeneric(expressions.parameterList(expr))) return inference.bindings;

    const written = site.file.expressions;
    const parameters = positionalParameters(expressions, expr);
    written.items(site.args).forEach((argument, position) => {
      const isNamed = written.op(argument) === Op.Field;
      const field = isNamed
        ? parameters.find((it) => expressions.name(it) === written.name(argument))
        : parameterAt(signature, position);
      if (field === undefined || !expressions.isGeneric(field)) return;
      inference.match(
        expressions.fieldValue(field),
        this.#evaluation.evaluate(site.file, isNamed ? written.fieldValue(argument) : argument, site.bindings),
      );
    });
    return inference.bindings;
  }
}

function parameterAt({ file: { expressions }, expr }: Closure, position: number): Expr | undefined {
  const parameters = positionalParameters(expressions, expr);
  if (position === Position.Last) return parameters.at(-1);
  const rest = parameters.findIndex((it) => expressions.fieldFlags(it) & ParameterFlag.Rest);
  return parameters[rest >= 0 ? Math.min(position, rest) : position];
}
