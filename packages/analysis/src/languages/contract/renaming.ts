// What a language supplies to the planning of a rename. edit/rename has the helpers with which to write it.

import type { Definition, Language, Occurrence } from '@reforge/parser/internal';
import { NONE } from '../../base/patterns.ts';
import type { DataRules } from '../../edit/rename/data-uses.ts';
import type { Decision, InRole, Verdict } from '../../edit/rename/decision.ts';
import type { QuotedName, TemplateName } from '../../edit/rename/quoted-names.ts';
import type { Refusal } from '../../edit/rename/refusals.ts';
import type { Rename } from '../../edit/rename/rename.ts';
import type { RenameDraft } from '../../edit/rename/rename-draft.ts';
import type { Subject } from '../../edit/rename/subject.ts';
import type { ValueRules } from '../../edit/rename/value-rules.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';

export interface Renaming {
  /** Such as `a reserved word`. */
  whyInvalid(subject: Pick<Subject, 'newName' | 'isType' | 'isMember'>, language: Language): string | undefined;
  /** Why the name is not the repository's to choose. */
  whyFixed(graph: Graph, symbol: SymbolId): Refusal | undefined;
  /** Whether two with one qualified name are one thing: for several platforms, a stub and its module, or overloads. */
  areVariants(graph: Graph, a: SymbolId, b: SymbolId): boolean;
  /** What else must have the symbol's name: above all, what it overrides or implements, and the reverse. */
  linkedTo(graph: Graph, symbol: SymbolId): readonly SymbolId[];
  scopes: ScopeRules;
  values: ValueRules;
  data: DataRules;
  sites: SiteRules;
  strings: StringRules;
  ownNames: OwnNameRules;
  unparsed: UnparsedRules;
  outside: OutsideRules;
  /** Edits what is spelled after the name: accessors, mangled names, files. Throws if that cannot be done. */
  rewriteDerivedNames: ((rename: Rename) => void) | undefined;
  /** Lists for review what only this language has. */
  noteDoubts: ((rename: Rename) => void) | undefined;
  /** Undefined unless the language writes its constants as keys of an object. */
  keys: KeyRenaming | undefined;
}

/** A key of the literal that a top-level variable holds, after those of the inner objects that lead to it. */
export interface ConstantKey {
  variable: SymbolId;
  keys: readonly string[];
}

export interface KeyRenaming {
  /** Of its entry. Undefined if the variable has no such key. */
  offsetOf(graph: Graph, key: ConstantKey): Promise<number | undefined>;
  /** Makes its edits and reviews on the draft, or refuses. */
  rename(draft: RenameDraft, key: ConstantKey, newName: string): Promise<void>;
}

/** Which names collide. */
export interface ScopeRules {
  /** Whether the top-level names of two files are in one scope. */
  shareScope(a: SourceFile, b: SourceFile): boolean;
  /** Whether two definitions may have one name in one scope, or in two types of which one extends the other. */
  mayShareName(a: Definition, b: Definition, isSameHolder: boolean): boolean;
  /** The offset of what binds the new name in a file, besides its named imports and its exports. */
  otherClashIn(subject: Subject, file: SourceFile): number | undefined;
}

/** Each file is a scope, in which a name means one thing. */
export const FILE_SCOPES: ScopeRules = {
  shareScope: () => false,
  mayShareName: () => false,
  otherClashIn: () => undefined,
};

/** The places in code that write the name, where the graph has no reference to go by. */
export interface SiteRules {
  /** Asked before the general rules. `all` are the occurrences in the file. */
  decide: ((rename: Rename, file: SourceFile, at: Occurrence, all: readonly Occurrence[]) => Verdict) | undefined;
  /** Undefined unless an object's keys can stand for the members of a type that it does not name. */
  decideKey: ((rename: Rename, file: SourceFile, key: Key) => Decision) | undefined;
  decideArgument: ((rename: Rename, file: SourceFile, argument: InRole<'argument'>) => Decision) | undefined;
  /** Whether a local of the name at the offset is the symbol itself. `scope` is the function or type around it. */
  isSameAsLocal: ((graph: Graph, symbol: SymbolId, scope: SymbolId, offset: number) => boolean) | undefined;
  /** Matches the text of a file that may write `key: key` as one word. */
  allowsShorthands: RegExp;
  /** Matches what stands before a name that a doc comment links to. */
  docLink(language: Language): RegExp;
}

export type Key = InRole<'key' | 'shorthand' | 'shorthand-pattern'>;

/** As in `{@link Name}` or `@see Type#name`, and as in `[Name]` or ``[`Type::name`]``. */
export const TAG_LINK = /@(?:link|linkplain|see|throws) +[\w.#]*$/;
export const BRACKET_LINK = /(?<![\w\]#])\[`?[\w.:]*$/;

export interface StringRules {
  /** Asked before the general rules, unless the string is a bound reference or names a file. */
  decide: ((rename: Rename, text: QuotedName) => Verdict) | undefined;
  /** It is a `lookup` in the object beside it, names some member by `reflection`, is `code` that is run, or a `query`. */
  kindOf: ((text: QuotedName, rename: Rename) => 'lookup' | 'reflection' | 'code' | 'query' | undefined) | undefined;
  /** Whether the string is a template that evaluates the name. */
  isInTemplate(rename: Rename, text: QuotedName): boolean;
  /** For a member's bare name that nothing is seen to look up. `reason` is given if it is likely to be meant. */
  decideMember: ((rename: Rename, text: QuotedName, reason: string | undefined) => Decision) | undefined;
  /** A top-level symbol can be found by a string alone, without its module at hand. */
  findsTopLevel: boolean;
  /** Calls that take a member by a name that need not be written out. */
  computedLookups: RegExp;
  /** Whether a module that is handed on is read only by names that follow the rename. `rest` ends with its function. */
  isModuleInSight: ((before: string, line: string, rest: string) => boolean) | undefined;
}

/** No library of the language is known to do more with a string than those of every language do. */
export const PLAIN_STRINGS: Omit<StringRules, 'isInTemplate'> = {
  decide: undefined,
  kindOf: undefined,
  decideMember: undefined,
  findsTopLevel: true,
  computedLookups: NONE,
  isModuleInSight: undefined,
};

/** How a program comes by the name of a function or a class. */
export interface OwnNameRules {
  /** What publishes a function or a method under its name, such as `@Bean`. */
  publisherOf(graph: Graph, symbol: SymbolId): string | undefined;
  /** `publisherOf` is asked about classes too. */
  publishesClasses: boolean;
  /** Whether the text around a use makes a string of the name. */
  isQuoted: ((before: string, after: string, graph: Graph) => boolean) | undefined;
  /** Code that asks for the name of the function that runs it, or of that one's caller. */
  stackReads: RegExp;
  /** Calls that show the name of a function that they are given. */
  printers: RegExp;
  members: NameMembers | undefined;
}

export interface NameMembers {
  /** Members that give the name of a function or a type. */
  names: RegExp;
  /** Members that give the type of an instance, and how that is written of a caught error. */
  typeOf: RegExp;
  typeOfError: string;
  /** What has the `names`: `any` value, a function or class `itself`, or only the `type` that `typeOf` gives. */
  receiver: 'any' | 'itself' | 'type';
  /** Whether the text before such a member stands for the class around it. */
  meansOwnClass(before: string, isInStatic: boolean): 'only' | 'maybe' | undefined;
}

/** The name in templates, configs and scripts. */
export interface UnparsedRules {
  /** Whether the name ends a path that can only lead to this top-level symbol, such as a class with its package. */
  isFullName: ((subject: Subject, symbol: SymbolId, path: string, before: string) => boolean) | undefined;
  isSeenByTemplate(rename: Rename, symbol: SymbolId, name: TemplateName): boolean;
  /** Matches what must stand before a name that is no member's, in a file that is no template. */
  beforeTopLevel: RegExp;
}

/** Files that are read when a program is built or started, and so must say what the code says. */
export const STARTUP_FILE = /\.(?:xml|properties|toml|cfg|ini)$|(?:^|\/)(?:Proc|Docker)file$/;

/** How code outside the repository depends on a name. */
export interface OutsideRules {
  /** Methods that the runtime looks for on any object. */
  runtimeMembers: RegExp;
  /** Whether a method that is not marked as an override could stand in for an outside one. */
  mayOverrideUnmarked(graph: Graph, method: SymbolId): boolean;
  /** Undefined unless members and exports are looked up by name at run time. */
  dynamic: DynamicRules | undefined;
}

export interface DynamicRules {
  /** Whether a top-level symbol is on offer to a tool that loads its file, and is not there for the file's own use. */
  isOffered(graph: Graph, symbol: SymbolId): boolean;
  /** Calls that list the methods of an object. */
  listsMethods: RegExp;
  /** Methods that libraries commonly call on an object that they are handed. */
  commonMethods: RegExp;
  /** Outside bases that have no fields. */
  plainBases: RegExp;
  /** Fields that common outside bases declare, so that a subclass which assigns one sets theirs. */
  baseFields: RegExp;
  /** Whether a compiler would complain if one of two members, of types that fit by their shape, had another name. */
  checksShapes(graph: Graph, ours: SymbolId, theirs: SymbolId): boolean;
}
