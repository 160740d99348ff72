// What the parser learns from one file. It depends on that file's text and dialect alone.
import type { Expr } from './expressions.ts';
import type { Calls, Mentions, ProseWords, References, Transfers } from './tables.ts';

/** One file's definitions, imports, exports and references. */
export interface FileFacts {
  /** The offset at which each line starts. All offsets count UTF-16 units of the decoded text. */
  lineStarts: Int32Array;
  /** The declared package, in languages that have one. */
  packageName: string;
  /** Comments and annotations that instruct the compiler or a tool, such as build constraints, without their comment marks. */
  directives: string[];
  /** A sum of `FileFlag`s. */
  flags: number;
  /** Every string that the tables below refer to by index. */
  names: string[];
  /** Read them with `Expressions`. */
  expressions: Int32Array;
  /** Parents come before their children. */
  definitions: Definition[];
  imports: Import[];
  exports: Export[];
  references: References;
  calls: Calls;
  transfers: Transfers;
  mentions: Mentions;
  proseWords: ProseWords;
  /** Rows of `PIECE_SIZE`, by which copies are found. */
  fingerprints: Int32Array;
  /** In source order, without the smallest. */
  functions: FunctionMeasure[];
  /** What could not be read. */
  gaps: Gap[];
}

/** The owner or parent of whatever lies outside every definition. */
export const TOP_LEVEL = -1;

export const FileFlag = {
  /** Has a top-level statement that is there for its effect. */
  RunsCode: 1,
  /** Says that a program wrote it, or is minified. */
  Generated: 2,
  /** Has a `reforge-ignore-file` comment. */
  Ignored: 4,
  /** Shares its top-level names with other files without exporting them, as a browser script does. */
  Global: 8,
} as const;

export const DEFINITION_KINDS = [
  'function',
  'method',
  'constructor',
  'class',
  'interface',
  'enum',
  'type',
  'variable',
  'field',
  'module',
  'impl',
  'macro',
] as const;
export type DefinitionKind = (typeof DEFINITION_KINDS)[number];

/** `internal` is short of public but wider than one file or class: a package, a crate, a build module. */
export const VISIBILITIES = ['public', 'protected', 'internal', 'private'] as const;
export type Visibility = (typeof VISIBILITIES)[number];

export const DefinitionFlag = {
  Static: 1,
  /** Has no body: subtypes must supply one. */
  Abstract: 2,
  /** Says that it overrides or implements something. */
  Override: 4,
  /** Declared inside a body or an expression, so no scope outside finds it by name. */
  Local: 8,
  /** Running the declaration may have an effect, even if nothing uses it. */
  Effect: 16,
  /** Has a `reforge-ignore` comment. */
  Ignored: 32,
  /** The language itself uses it without naming it: an operator, a symbol-keyed method, an ambient declaration. */
  Implicit: 64,
  /** Written in an object of options, and made a member of an instance by the framework that is given those. */
  Lent: 128,
} as const;

export interface Definition {
  name: string;
  kind: DefinitionKind;
  visibility: Visibility;
  /** A sum of `DefinitionFlag`s. */
  flags: number;
  /** Index of the enclosing definition, or `TOP_LEVEL`. */
  parent: number;
  /** The whole declaration, with its decorators and modifiers. */
  start: number;
  end: number;
  nameStart: number;
  /** Where the body or initialiser begins. */
  signatureEnd: number;
  /** The doc comment or docstring; both are 0 without one. */
  docStart: number;
  docEnd: number;
  /** What reading the name gives: a function, a variable's value, the type behind an alias. */
  value: Expr;
  /** A list of `TypeParameter`s. */
  typeParameters: Expr;
  /** A list of the instances that an instance of this type also is. */
  supertypes: Expr;
  /** The type that gains this member (a Go method), or this block's members and supertypes (a Rust impl). */
  attachesTo: Expr;
  /** Decorators, annotations and attributes as written, without `@` or arguments. */
  decorators: readonly string[];
}

export type ImportKind = 'runtime' | 'type' | 'lazy';

/** One binding: `import { a, b } from 'm'` makes two. */
export interface Import {
  specifier: string;
  /** The member taken; `*` for all of them; empty for the module itself. */
  name: string;
  /** The name that it binds in its owner's scope; empty if none, or if the binding is a local. */
  alias: string;
  kind: ImportKind;
  /** Who else may use the binding, in a language whose imports can be public. */
  visibility?: Visibility;
  owner: number;
  start: number;
  end: number;
}

export interface Export {
  /** `*` passes on all that the module in `value` exports; `=` makes `value` the module itself. */
  name: string;
  value: Expr;
  start: number;
}

export const Use = {
  /** The value itself goes somewhere, so a module used this way escapes. */
  Value: 0,
  Call: 1,
  /** The left side of a member access. */
  Qualifier: 2,
  Type: 3,
  Supertype: 4,
  Decorator: 5,
  Write: 6,
  /** Named by an import. Keeps nothing alive. */
  Import: 7,
  /** Named by an export list. Keeps nothing alive. */
  Export: 8,
} as const;
export type Use = (typeof Use)[keyof typeof Use];

/** An import or an export list only passes a name on. */
export function isListing(use: Use): boolean {
  return use === Use.Import || use === Use.Export;
}

/** How a value goes somewhere, other than as an argument. */
export const Transfer = {
  /** Into a variable, a cast or a list that may not keep its type. The place is the type that is declared there. */
  Local: -1,
  /** Into a field, an element or a global. */
  Write: -2,
  /** It is returned or yielded. The place is the declared result. */
  Result: -3,
  Throw: -4,
  /** To the component that a JSX tag names, or to the tag of a template. */
  Attribute: -5,
} as const;

/** A function with its callbacks, less the functions inside it that have a measure of their own. */
export interface FunctionMeasure {
  /** Its own name, what it is bound to, or the call that takes it. May be empty. */
  name: string;
  start: number;
  end: number;
  /** Cognitive complexity. */
  complexity: number;
  /** The part of that which nesting adds. A guard adds none, nor an outermost switch, whose cases are read one by one. */
  nesting: number;
  /** Without those that hold a string, as a list of routes does, and those in a list of cases or of plain callbacks. */
  statements: number;
  ownLines: number;
}

export interface Gap {
  start: number;
  end: number;
  reason: 'syntax' | 'nesting';
}
