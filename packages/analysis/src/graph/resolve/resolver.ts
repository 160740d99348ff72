// What a language tells the evaluator, and what it may ask of it.
import type { Expr, ImportKind } from '@reforge/parser/internal';
import type { Program, SourceFile, SymbolId } from './program.ts';
import type { Bindings, ModuleValue, ObjectValue, Option, Value } from './values.ts';

/** How a language's types and calls behave. */
export interface Semantics {
  /** Nothing checks a receiver's declared type, so a namesake method is always a doubt. */
  isDynamic: boolean;
  /** A type satisfies an interface by having its members. */
  isStructural: boolean;
  /** Several callables may share a name, and the number of arguments tells them apart. */
  hasOverloads: boolean;
  /** A field and a method may share a name. */
  separatesCallables: boolean;
  /** A value does not hide a type of the same name in an outer scope, nor a type a value. */
  separatesTypes?: boolean;
  /** An instance does not have the static members of its class. */
  separatesStatics?: boolean;
  /** Whatever overrides or implements something must say so. */
  marksOverrides: boolean;
  /** Supertypes are embedded, not inherited: the shallowest member of a name wins, and none overrides another. */
  embedsSupertypes?: boolean;
  /** An outside generic type may lend the members of its arguments, as a smart pointer does. */
  hasSmartPointers?: boolean;
  /** Packages that import each other are common and load safely, so a knot of them is a flaw of design at most. */
  toleratesCycles?: boolean;
  /** The member that runs when an instance is called. */
  callMember: string;
}

export type ImportTarget =
  /** The import leads to each of these. `isLazy` is for when only a manifest shows that it is not needed to load. */
  | { kind: 'files'; files: readonly SourceFile[]; isLazy?: boolean }
  /** It loads all of these, and has edges to those whose symbols the importer uses. */
  | { kind: 'package'; files: readonly SourceFile[]; isLazy?: boolean }
  /** `name` is the dependency or standard module, as the ecosystem names it. One that no manifest declares `mayBeAlias`. */
  | { kind: 'external'; name: string; mayBeAlias?: boolean }
  /** Something in the repository, or made by its build, that is not source: a style sheet, generated code. */
  | { kind: 'asset' }
  /** It should be in the repository, and is not to be found. */
  | { kind: 'unresolved' };

/** An import that must go when the last code that uses it does. */
export interface StrandedImport {
  /** Into `facts.imports`. */
  index: number;
  name: string;
  /** Nothing else loads what it imports, and loading that may have an effect. */
  mayHaveEffect: boolean;
}

/** A language's module, scope and member rules for one program. */
export interface Resolver {
  semantics: Semantics;
  importTarget(file: SourceFile, index: number): ImportTarget;
  /** What the binding stands for: `OUTSIDE_VALUE` if external, `UNKNOWN_VALUE` if unresolved. */
  importValue(file: SourceFile, index: number): Value;
  /** For a language in which the syntax of an import does not always show whether it loads anything. */
  importKind?(file: SourceFile, index: number): ImportKind;
  /** Whether the symbol is a type that does not exist at run time, where others can be looked up then. */
  isErased?(symbol: SymbolId): boolean;
  /** A name that no local and no implicit receiver has. `receivers` is the `Name` expression's list of those. */
  lookup(file: SourceFile, name: string, want: number, receivers: Expr): Value;
  /** What other code gets by importing the file. */
  moduleOf(file: SourceFile): ModuleValue;
  /** A member that the receiver's own type lacks: an extension, a companion's member, one behind a smart pointer. */
  missingMember?(receiver: Option, name: string, want: number, from: SourceFile): Value | undefined;
  /** What a prelude says of an outside function or type, where an expression calls it or makes an instance of it. */
  outlineOf?(file: SourceFile, expr: Expr): Value | undefined;
  /** What runs when an instance without a `callMember` is called, such as an interface's only abstract method. */
  callableOf?(object: ObjectValue): Value | undefined;
  /** Whether a bare name in `from` could mean the symbol. Unless given: if it is not private, or is in that file. */
  canSee?(from: SourceFile, symbol: SymbolId): boolean;
  /** What else a reference could mean than `value`: an overload that only types rule out, a symbol by another name. */
  rivalsOf?(file: SourceFile, expr: Expr, value: Value): readonly SymbolId[];
  /** Whether a reference of which only the name is known could mean the symbol. It replaces the general rule. */
  couldMean?(from: SourceFile, reference: number, symbol: SymbolId): boolean;
  /** The files whose top level runs whenever this one's does: parent packages, or the rest of its package. */
  alsoLoads?(file: SourceFile): readonly SourceFile[];
  /** For a language in which an unused import is an error. */
  strandedImports?(file: SourceFile, isRemoved: (offset: number) => boolean): StrandedImport[];
  /** What import cycles are counted between, if not files: a package or a crate. */
  cycleUnit?(file: SourceFile): string;
}

/** The evaluator, as its parts and the languages see it. It must not be used while a resolver is being created. */
export interface Evaluation {
  readonly program: Program;
  resolverOf(file: SourceFile): Resolver;
  evaluate(file: SourceFile, expr: Expr, bindings?: Bindings): Value;
  /** Keeps what `compute` gives in `table`, unless a cycle cut it short. */
  remember<K, V>(table: Map<K, V>, key: K, compute: () => V): V;
  /** Stays the same for as long as all that is evaluated is final, and so may be kept. */
  readonly cyclesMet: number;
  /** Rises whenever an answer meets a bound, or rests on one that did. */
  readonly boundsMet: number;
  /** The value of what lies past a bound. A reference that stays unbound for it is named in `incomplete`. */
  giveUp(): Value;
  /** Equal objects are one value, so that what is worked out for one serves all. */
  objectOf(symbol: SymbolId, typeArguments: readonly Value[], isStatic: boolean): ObjectValue;
  /** Replaces each bound name by what it holds. */
  dereference(value: Value): Value;
  /** Undefined if the receiver is known and lacks the member. */
  findMember(receiver: Value, name: string, want: number, from: SourceFile): Value | undefined;
  /** Like `findMember`, but without what `missingMember` supplies. */
  declaredMember(receiver: Option, name: string, want: number, from: SourceFile): Value | undefined;
  /** The namesakes that fit a `Want`. */
  select(symbols: readonly SymbolId[], want: number): readonly SymbolId[];
  /** A top-level symbol of the preludes of the file's family. */
  builtin(file: SourceFile, name: string, want: number): Value | undefined;
  /** The members written in a type or attached to it, or those of one name. */
  ownMembers(type: SymbolId, name?: string): readonly SymbolId[];
  /** The direct supertypes with their arguments filled in, and for an alias, what it stands for. */
  supertypes(object: ObjectValue): readonly Option[];
  /** The same object as an instance of `type`, if it is one. */
  upcast(value: Value, type: SymbolId): ObjectValue | undefined;
}
