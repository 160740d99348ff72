// Members that no source declares under that name: those that the compilers add, and those of the other language.
import { DefinitionFlag, SELF, Want } from '@reforge/parser/internal';
import { memoize } from '../../base/collections.ts';
import { gather } from '../../graph/gather.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Evaluation } from '../../graph/resolve/resolver.ts';
import { takesArguments } from '../../graph/resolve/selection.ts';
import {
  type ModuleValue,
  mapOptions,
  type ObjectValue,
  symbolsOf,
  symbolsValue,
  type Value,
} from '../../graph/resolve/values.ts';
import { accessorNames, propertyNames, renamings } from './jvm-names.ts';

const ENUM_MEMBERS = new Set(['values', 'valueOf', 'entries']);
const COMPANION = DefinitionFlag.Static | DefinitionFlag.Implicit;

const ANNOTATIONS_OF_JAVA = /^(?:Deprecated|SuppressWarnings|Nullable|No[nt]Null)$/;

export class Interop {
  readonly #evaluation: Evaluation;
  readonly #companionOf = memoize((type: SymbolId) => {
    const { program } = this.#evaluation;
    const isCompanion = (it: SymbolId) =>
      program.definition(it).kind === 'class' && (program.definition(it).flags & COMPANION) === COMPANION;
    return program.fileOf(type).language === 'kotlin' ? program.children(type).find(isCompanion) : undefined;
  });
  readonly #companions = this.#alongLineage((type) => [this.#companionOf(type) ?? []].flat());
  /** The types whose file gives some member another name for Java. */
  readonly #renamers = this.#alongLineage((type) =>
    renamings(this.#evaluation.program.fileOf(type).facts).length > 0 ? [type] : [],
  );
  readonly #abstractNames = this.#alongLineage((type) => {
    const { program } = this.#evaluation;
    const members = program.children(type).map((it) => program.definition(it));
    return members.filter(({ flags }) => flags & DefinitionFlag.Abstract).map(({ name }) => name);
  });

  constructor(evaluation: Evaluation) {
    this.#evaluation = evaluation;
  }

  /** The class through which Java sees the top level of Kotlin files. */
  facade(files: readonly SourceFile[]): ModuleValue {
    const { program } = this.#evaluation;
    const named = (name: string, kinds: string[]) =>
      files.flatMap((file) => program.topLevel(file, name)).filter((it) => kinds.includes(program.definition(it).kind));
    return {
      kind: 'module',
      exported: () => [],
      member: (name) =>
        symbolsValue([
          ...named(name, ['function', 'variable']),
          ...propertyNames(name).flatMap((it) => named(it, ['variable'])),
          ...files.flatMap((file) => this.#renamed(file, NO_SYMBOL, name)),
        ]),
    };
  }

  /** What an import takes from a class or a facade. That is never an extension of it. */
  imported(holder: Value, name: string, want: number, from: SourceFile): Value | undefined {
    return mapOptions(this.#evaluation.dereference(holder), (it) => {
      const declared = this.#evaluation.declaredMember(it, name, want, from);
      return declared ?? (it.kind === 'object' ? this.member(it, name, want, from) : undefined);
    });
  }

  member(object: ObjectValue, name: string, want: number, from: SourceFile): Value | undefined {
    const found =
      want === Want.Type
        ? undefined
        : (this.#translated(object, name, want, from) ?? this.#compiled(object, name, from));
    if (found) return found;
    // Inside a class, the companions of its supertypes are in scope too.
    for (const companion of this.#companions(object.symbol)) {
      const instance: ObjectValue = { kind: 'object', symbol: companion, typeArguments: [], isStatic: false };
      const member =
        this.#evaluation.declaredMember(instance, name, want, from) ?? this.#translated(instance, name, want, from);
      if (member) return member;
    }
    return undefined;
  }

  /** The only abstract method of an interface, which a lambda stands for. */
  functionalMethod(object: ObjectValue): Value | undefined {
    const { program } = this.#evaluation;
    if (program.definition(object.symbol).kind !== 'interface') return undefined;
    const names = this.#abstractNames(object.symbol);
    const [name = ''] = names;
    return names.length === 1
      ? this.#evaluation.declaredMember(object, name, Want.Callable, program.fileOf(object.symbol))
      : undefined;
  }

  /** For a type: what `own` gives for it and its ancestors. */
  #alongLineage<T>(own: (type: SymbolId) => readonly T[]): (type: SymbolId) => readonly T[] {
    const start = () => gather((type: SymbolId) => supertypeSymbols(this.#evaluation, type), own);
    let known = start();
    return (type) => {
      const [asked, { cyclesMet }] = [known, this.#evaluation];
      // It is kept only if no supertype was still being worked out.
      known = start();
      const found = asked(type);
      if (cyclesMet === this.#evaluation.cyclesMet) known = asked;
      return found;
    };
  }

  #translated(object: ObjectValue, name: string, want: number, from: SourceFile): Value | undefined {
    if (want === Want.Type) return undefined;
    const isCall = want >= 0 || want === Want.Callable;
    if (from.language === 'java') {
      if (name === 'INSTANCE') return object.isStatic ? object : undefined;
      return isCall || want === Want.Any ? this.#calledFromJava(object, name, from) : undefined;
    }
    // A property that holds a function is called like one.
    return (
      (isCall ? this.#evaluation.declaredMember(object, name, Want.Value, from) : undefined) ??
      this.#accessors(object, name, want === Want.Assigned, from)
    );
  }

  /** A renamed member, or the property, Lombok field or record component behind an accessor. */
  #calledFromJava(object: ObjectValue, name: string, from: SourceFile): Value | undefined {
    const { program } = this.#evaluation;
    const renamed = this.#renamers(object.symbol).flatMap((type) => this.#renamed(program.fileOf(type), type, name));
    if (renamed.length > 0) return symbolsValue(renamed);
    for (const property of [...propertyNames(name), name]) {
      const found = this.#evaluation.declaredMember(object, property, Want.Value, from);
      if (!found || !symbolsOf(found).every((it) => this.#mayHaveAccessors(it))) continue;
      // What a generated setter returns is not the field's value.
      return name.startsWith('set') ? undefined : found;
    }
    return undefined;
  }

  /** A plain Java field has none, so a call of that name means some other method, such as an outer class's. */
  #mayHaveAccessors(field: SymbolId): boolean {
    const { program } = this.#evaluation;
    const { kind, decorators, start } = program.definition(field);
    const parent = program.parent(field);
    if (kind !== 'field' || parent === NO_SYMBOL || program.fileOf(field).language !== 'java') return kind === 'field';
    const type = program.definition(parent);
    const isRecordComponent = start < type.signatureEnd;
    return isRecordComponent || [...decorators, ...type.decorators].some((it) => !ANNOTATIONS_OF_JAVA.test(it));
  }

  #accessors(object: ObjectValue, property: string, isWrite: boolean, from: SourceFile): Value | undefined {
    const { program } = this.#evaluation;
    const count = Number(isWrite);
    for (const name of accessorNames(property, isWrite)) {
      const found = this.#evaluation.declaredMember(object, name, count, from);
      if (!found) continue;
      return mapOptions(found, (it) =>
        it.kind === 'symbol' && takesArguments(program, it.symbol, count) ? { ...it, isAccessor: true } : undefined,
      );
    }
    return undefined;
  }

  /** What the compiler adds to enums and data classes. */
  #compiled(object: ObjectValue, name: string, from: SourceFile): Value | undefined {
    const evaluation = this.#evaluation;
    const { program } = evaluation;
    const { kind } = program.definition(object.symbol);
    if (name === 'getClass') {
      const getter = symbolsOf(evaluation.builtin(from, 'javaClass', Want.Any));
      return symbolsValue(getter, { name: SELF, value: object, next: undefined });
    }
    if (kind === 'enum' && ENUM_MEMBERS.has(name)) {
      const [symbol = NO_SYMBOL] = symbolsOf(evaluation.builtin(from, 'Enum', Want.Type));
      return evaluation.declaredMember(
        { ...object, symbol, typeArguments: [{ ...object, isStatic: false }] },
        name,
        Want.Any,
        from,
      );
    }
    if (!name.startsWith('component')) return undefined;
    const fields = program.children(object.symbol).filter((it) => program.definition(it).kind === 'field');
    const field =
      kind === 'class' ? fields.sort((a, b) => a - b)[Number(name.slice('component'.length)) - 1] : undefined;
    return field === undefined
      ? undefined
      : evaluation.declaredMember(object, program.definition(field).name, Want.Value, from);
  }

  #renamed(file: SourceFile, parent: SymbolId, name: string): SymbolId[] {
    const symbols = renamings(file.facts).flatMap((it) =>
      it.name === name && it.index >= 0 ? file.firstSymbol + it.index : [],
    );
    return symbols.filter((it) => this.#evaluation.program.parent(it) === parent);
  }
}

export function supertypeSymbols(evaluation: Evaluation, type: SymbolId): SymbolId[] {
  return evaluation
    .supertypes(evaluation.objectOf(type, [], false))
    .flatMap((it) => (it.kind === 'object' ? it.symbol : []));
}
