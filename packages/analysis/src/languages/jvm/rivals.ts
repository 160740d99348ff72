// What else a reference could mean. Overloads are told apart only by their number of arguments.
import { type Expr, Op, Want } from '@reforge/parser/internal';
import { append, memoize } from '../../base/collections.ts';
import { gather } from '../../graph/gather.ts';
import { isCallableKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Evaluation } from '../../graph/resolve/resolver.ts';
import { positionalParameters, takesArguments } from '../../graph/resolve/selection.ts';
import { optionsOf, symbolsOf, type Value } from '../../graph/resolve/values.ts';
import { isExtension } from './extensions.ts';
import { supertypeSymbols } from './interop.ts';
import { accessorNames, renamings } from './jvm-names.ts';
import type { Scopes } from './scopes.ts';

const NONE: readonly SymbolId[] = [];

export class Rivals {
  readonly #evaluation: Evaluation;
  readonly #scopes: Scopes;
  readonly #renamed = new Map<string, SymbolId[]>();
  readonly #getters = memoize((name: string) => this.#accessorsNamed(name, false));
  readonly #setters = memoize((name: string) => this.#accessorsNamed(name, true));
  readonly #hasExtension = memoize((name: string) => {
    const { program } = this.#evaluation;
    return (program.byName.get(name) ?? NONE).some((it) => isExtension(program, it));
  });
  readonly #parameterTypes = memoize((symbol: SymbolId) => {
    const { expressions } = this.#evaluation.program.fileOf(symbol);
    const { value } = this.#evaluation.program.definition(symbol);
    if (expressions.op(value) !== Op.Function) return undefined;
    return positionalParameters(expressions, value)
      .map((it) => expressions.path(expressions.fieldValue(it)))
      .join();
  });
  /** One for each signature: the others are reached as what it overrides. */
  readonly #callablesAbove = memoize((name: string) =>
    gather(
      (type: SymbolId) => supertypeSymbols(this.#evaluation, type),
      (type) => this.#callablesIn(type, name),
      (it) => (isExtension(this.#evaluation.program, it) ? it : this.#parameterTypes(it)),
    ),
  );

  constructor(evaluation: Evaluation, scopes: Scopes, files: readonly SourceFile[]) {
    this.#evaluation = evaluation;
    this.#scopes = scopes;
    for (const { facts, firstSymbol } of files) {
      for (const { index, name } of renamings(facts)) if (index >= 0) append(this.#renamed, name, firstSymbol + index);
    }
  }

  of(file: SourceFile, expr: Expr, value: Value): readonly SymbolId[] {
    const { expressions } = file;
    const op = expressions.op(expr);
    if (op !== Op.Name && op !== Op.Member) return NONE;
    const want = expressions.want(expr);
    if (want === Want.Type) return NONE;
    const name = expressions.name(expr);
    const isLoose = optionsOf(value).some(({ kind }) => kind === 'unknown' || kind === 'by-name');
    if (want === Want.Value || want === Want.Assigned) {
      return file.language === 'kotlin' ? this.#accessors(name, want, isLoose ? undefined : value) : NONE;
    }
    const renamed = isLoose && file.language === 'java' ? this.#renamed.get(name) : undefined;
    return renamed ? [...renamed, ...this.#overloads(file, expr, value)] : this.#overloads(file, expr, value);
  }

  /** Those that a property may stand for: all of its name, or if it was bound, those beside what it was bound to. */
  #accessors(name: string, want: number, bound: Value | undefined): readonly SymbolId[] {
    const { program } = this.#evaluation;
    // Kotlin sees a setter only beside its getter.
    const accessors = want === Want.Assigned ? [...this.#setters(name), ...this.#getters(name)] : this.#getters(name);
    if (!bound || accessors.length === 0) return accessors;
    // A private property is hidden from the other classes of its own file too.
    const mayBeHidden = (it: SymbolId) =>
      program.fileOf(it).language === 'java' || program.definition(it).visibility === 'private';
    const symbols = symbolsOf(bound).filter(mayBeHidden);
    return accessors.filter((it) =>
      symbols.some((other) => other !== it && program.parent(other) === program.parent(it)),
    );
  }

  /** A Kotlin method is one too, if its class inherits the property from Java. */
  #accessorsNamed(property: string, isWrite: boolean): SymbolId[] {
    const { program } = this.#evaluation;
    const methods = accessorNames(property, isWrite).flatMap((it) => program.byName.get(it) ?? NONE);
    const mayBeAccessor = (it: SymbolId) => {
      const { language } = program.fileOf(it);
      return language === 'java' || (language === 'kotlin' && isWrite && program.parent(it) !== NO_SYMBOL);
    };
    return methods.filter((it) => mayBeAccessor(it) && takesArguments(program, it, Number(isWrite)));
  }

  #overloads(file: SourceFile, expr: Expr, value: Value): readonly SymbolId[] {
    const { program } = this.#evaluation;
    const name = file.expressions.name(expr);
    const bound = symbolsOf(value);
    const namesakes = program.byName.get(name) ?? NONE;
    if (bound.length === 0 || (namesakes.length <= bound.length && namesakes.every((it) => bound.includes(it))))
      return NONE;
    const want = file.expressions.want(expr);
    const signatures = bound.map(this.#parameterTypes);
    // Java passes an extension's receiver as the first argument.
    const siblings = file.language === 'java' && want > 0 ? bound.flatMap((it) => this.#siblings(it, name)) : NONE;
    const extensions = siblings.filter(
      (it) => !bound.includes(it) && isExtension(program, it) && takesArguments(program, it, want - 1),
    );
    const others = this.#candidates(file, expr, bound).filter(
      (it) =>
        !bound.includes(it) &&
        program.fileOf(it).role !== 'prelude' &&
        (want < 0 || takesArguments(program, it, want)) &&
        (want < 0 || isExtension(program, it) || !signatures.includes(this.#parameterTypes(it))),
    );
    return [...extensions, ...others];
  }

  #siblings(symbol: SymbolId, name: string): readonly SymbolId[] {
    const { program } = this.#evaluation;
    const parent = program.parent(symbol);
    return parent === NO_SYMBOL ? NONE : program.children(parent, name);
  }

  #candidates(file: SourceFile, expr: Expr, bound: readonly SymbolId[]): SymbolId[] {
    const evaluation = this.#evaluation;
    const { program } = evaluation;
    const { expressions } = file;
    const name = expressions.name(expr);
    const found = bound.flatMap((it) => this.#inherited(program.parent(it), name));
    if (expressions.op(expr) === Op.Member) {
      if (file.language === 'java' || !this.#hasExtension(name)) return found;
      const members = program.byName.get(name)!.filter((it) => program.parent(it) !== NO_SYMBOL);
      return [
        ...found,
        ...[...members, ...this.#scopes.levels(file, name).flatMap(symbolsOf)].filter((it) => isExtension(program, it)),
      ];
    }
    for (const receiver of file.language === 'kotlin' ? expressions.items(expressions.receiverList(expr)) : NONE) {
      found.push(...symbolsOf(evaluation.findMember(evaluation.evaluate(file, receiver), name, Want.Any, file)));
    }
    return [...found, ...this.#scopes.levels(file, name).flatMap(symbolsOf)];
  }

  /** The callables of a name in the supertypes and the companion of a type. */
  #inherited(type: SymbolId, name: string): SymbolId[] {
    const { program } = this.#evaluation;
    if (type === NO_SYMBOL) return [];
    const inherited = supertypeSymbols(this.#evaluation, type).flatMap(this.#callablesAbove(name));
    return [...inherited, ...program.children(type, 'Companion').flatMap((it) => this.#callablesIn(it, name))];
  }

  #callablesIn(type: SymbolId, name: string): SymbolId[] {
    const { program } = this.#evaluation;
    return program.children(type, name).filter((it) => isCallableKind(program.definition(it).kind));
  }
}
