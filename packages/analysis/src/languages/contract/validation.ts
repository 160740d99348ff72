// What a language supplies to the validation of a change. A `why` gives a doubt, or undefined if there is none.
import { type Definition, DefinitionFlag, type Expr, type Import, Op, type Use } from '@reforge/parser/internal';
import type { Comparison } from '../../graph/comparison.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Entry } from '../../graph/pairing.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf } from '../../graph/resolve/values.ts';
import type { Faults, Missed } from './faults.ts';

export interface ValidationRules extends SpecialCases {
  /** Why a module may offer a name that is not found in it. `wasDeclared`: it was written out there before. */
  whyExportsAreOpen(source: SourceFile, wasDeclared: boolean): string | undefined;
  /** Why a type may have a member that is not found in `line`, which is the type and its ancestors. */
  whyMembersAreOpen(graph: Graph, line: readonly SymbolId[], name: string): string | undefined;
  /** Undefined if something outside the repository is likely to supply the name. Otherwise it is a fault. */
  judgeUnbound(graph: Graph, use: UnboundName): { doubt?: string | undefined } | undefined;
  /** A wildcard import from outside may supply any bare name. */
  hasOpenWildcards: boolean;
  /** A bare name may be a member of an enclosing type. */
  hasImplicitReceivers: boolean;
  /** A check of a variable's type changes it. */
  narrowsTypes: boolean;
  /** A write may make the member that it names. */
  writesDeclare: boolean;

  /** Calling one of these, as in `super(...)`, runs a constructor. */
  constructorCalls: readonly Op[];
  /** What a class has that declares no constructor: its base's, one without parameters, or one that is not known. */
  unwrittenConstructor: 'inherited' | 'empty' | 'unknown';
  /** Whether the first argument is the receiver, as in `Type.method(instance)`. */
  passesReceiver(graph: Graph, file: SourceFile, callee: Expr, form: Form): boolean;

  /** Which overrides the compiler holds to their bases. `marked`: those that say so, or implement an abstract member. */
  checksOverrides: 'all' | 'marked' | 'none';
  canOverride(own: Arity, asked: Arity): boolean;
  /** Whether a class or an enum needs a body for an abstract member that it inherits. Undefined if none ever does. */
  mustImplement: ((graph: Graph, type: SymbolId, member: SymbolId) => boolean) | undefined;
}

/** What few languages have. `NO_SPECIAL_CASES` says of each that a language lacks it. */
export interface SpecialCases {
  /** What only this language rejects. It is asked of every file, changed or not. */
  faultsIn(comparison: Comparison, file: SourceFile): Partial<Faults>;
  /** For a language whose inspector reads shapes. */
  shapes: ShapeRules | undefined;
  /** Matches the exports that frameworks call in the files that they load, where a rule does not list them. */
  frameworkExport: RegExp | undefined;
  /** False where valid code often has syntax that the grammar lacks. */
  hasWholeGrammar(text: string): boolean;
  /** An import cycle does not compile. */
  forbidsCycles: boolean;
  /** Why an import broke, though it still resolves to something. */
  lostExport(comparison: Comparison, source: SourceFile, name: string): string | undefined;
  whyImportMayFail(graph: Graph, file: SourceFile, binding: Import): string | undefined;
  /** Whether the runtime supplies the name, so that a use may outlive its import. */
  isGlobal(name: string): boolean;
  /** A bare name that one file gets from outside without an import, every file gets. */
  sharesGlobals: boolean;
  /** Whether the resolver bound a name to the symbol only for want of a better one. */
  isFallback: ((graph: Graph, file: SourceFile, name: string, symbol: SymbolId) => boolean) | undefined;
  /** A `case` names a constant without its type. */
  hasBareCaseLabels: boolean;
  /** A module is also the symbol that declares it, and only the module has members. */
  modulesAreSymbols: boolean;
  /** Only the compiler keeps others from a private member, so the resolver lets them see it. */
  erasesPrivacy: boolean;
  /** Code that may be written for a symbol that is gone, and has no reference to it. */
  unboundUses(comparison: Comparison, gone: Entry): { file: string; line: number }[];

  /** The constructors that `type` gives `callee`, which is it or a subtype. Empty if unknown; undefined if it gives none. */
  constructorsIn(graph: Graph, type: SymbolId, written: Form[] | undefined, callee: SymbolId): Form[] | undefined;
  /** A variable that holds a function keeps its parameters. */
  checksFunctionValues: boolean;
  /** A last lambda skips the parameters that have defaults. */
  hasTrailingLambdas: boolean;
  /** Matches what may open a parameter, and is no part of its type. */
  parameterModifier: RegExp | undefined;
  /** Matches the modifier that makes a function asynchronous. */
  asyncModifier: RegExp | undefined;
  /** Whether these arguments may stand for more than their number. */
  mayUnpack(graph: Graph, file: SourceFile, positional: readonly Expr[]): boolean;
  whyCallMayFit(graph: Graph, call: Call): string | undefined;
  /** Matches code or a comment which says that a call just below is meant to fail. */
  expectedError: RegExp | undefined;

  /** Members that no class has to write, such as those of the root of all classes. */
  builtInMembers: readonly string[];
  /** A class may stay abstract without saying so. */
  mayStayAbstract: boolean;
  /** Each interface is implemented in a block of its own, so nothing else supplies its members. */
  implementsInBlocks: boolean;
  /** Whether a type or a block with this header can get no member from an outside base class. */
  hasOnlyInterfaces(header: string): boolean;
  /** The names of the abstract members that a member implements. */
  namesSuppliedBy(member: Definition): string[];
  /** For a language whose types never name the interfaces that they implement. */
  implicitInterfaces: ImplicitInterfaces | undefined;
}

export const NO_SPECIAL_CASES: SpecialCases = {
  faultsIn: () => ({}),
  shapes: undefined,
  frameworkExport: undefined,
  hasWholeGrammar: () => true,
  forbidsCycles: false,
  lostExport: () => undefined,
  whyImportMayFail: () => undefined,
  isGlobal: () => false,
  sharesGlobals: false,
  isFallback: undefined,
  hasBareCaseLabels: false,
  modulesAreSymbols: false,
  erasesPrivacy: false,
  unboundUses: () => [],
  constructorsIn: (_graph, _type, written) => written,
  checksFunctionValues: true,
  hasTrailingLambdas: false,
  parameterModifier: undefined,
  asyncModifier: undefined,
  mayUnpack: () => false,
  whyCallMayFit: () => undefined,
  expectedError: undefined,
  builtInMembers: [],
  mayStayAbstract: false,
  implementsInBlocks: false,
  hasOnlyInterfaces: () => false,
  namesSuppliedBy: ({ name }) => [name],
  implicitInterfaces: undefined,
};

export interface ShapeRules {
  /** Why `file` may take a key that a function in `home` does not return, and still work. */
  whyKeyMayBeMissing(file: SourceFile, home: SourceFile): string | undefined;
  /** Matches the keys that a result has without their being written. */
  inheritedKey?: RegExp;
  components?: ComponentRules;
}

export interface ComponentRules {
  /** The file that a tag means, if it means a whole one. */
  fileOf(graph: Graph, file: SourceFile, tag: string): { file: SourceFile; doubt?: string } | undefined;
  /** The files that may have a tag which means this whole one. */
  usersOf(graph: Graph, home: SourceFile): SourceFile[];
  whyTagMayFit(graph: Graph, file: SourceFile, home: SourceFile): string | undefined;
}

/** A use of a bare name that nothing in the repository binds. */
export interface UnboundName {
  file: SourceFile;
  name: string;
  offset: number;
  use: Use;
  clue: Clue | undefined;
}

/** Why it looks like a slip: its line is old and it meant something there, other files import it, or a name is nearly it. */
export type Clue = 'was bound' | 'known elsewhere' | 'misspelt';

export interface ImplicitInterfaces {
  /** An interface asks for more than before, and the types that met it do not follow. */
  noLongerSatisfying(comparison: Comparison, contract: SymbolId): Missed[];
  /** An old method is gone, and an interface that its type met still asks for it. */
  lostImplementation(comparison: Comparison, old: SymbolId): Missed[];
  /** Whether the type, or one that takes the member from it, is used as the interface. */
  isServing(graph: Graph, type: SymbolId, name: string, contract: SymbolId): boolean;
}

export interface Parameter {
  name: string;
  /** A sum of `ParameterFlag`s. */
  flags: number;
}

export interface Form {
  /** The definition that gives the parameters. */
  signature: SymbolId;
  parameters: Parameter[];
  hasReceiver: boolean;
}

export interface Arity {
  count: number;
  least: number;
  most: number;
}

export interface Call {
  file: SourceFile;
  offset: number;
  /** A function, or the type that is constructed. */
  callee: SymbolId;
  /** The definition whose parameters were compared. */
  signature: SymbolId;
  /** Those of its named arguments. */
  names: readonly string[];
}

export const takesAsMany = (own: Arity, asked: Arity) => own.count === asked.count;

/** Whether an instance method is taken from its type. */
export function isCalledOnType({ evaluator, program }: Graph, file: SourceFile, callee: Expr, form: Form): boolean {
  const { expressions } = file;
  const { kind, flags, name } = program.definition(form.signature);
  const isInstanceMethod = (kind === 'method' || kind === 'constructor') && !(flags & DefinitionFlag.Static);
  if (!isInstanceMethod || expressions.name(callee) !== name || expressions.op(callee) !== Op.Member) return false;
  const receiver = evaluator.dereference(evaluator.evaluate(file, expressions.object(callee)));
  return optionsOf(receiver).some((it) => it.kind === 'object' && it.isStatic);
}
