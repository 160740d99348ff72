// What changing a signature must know of a language: how parameters are written and passed, and who else passes them.
import type { ParameterSyntax } from '@reforge/parser/internal';
import { NONE } from '../../base/patterns.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';

export interface SignatureRules {
  /** Undefined if arguments have no names. */
  nameArgument: ((name: string, value: string) => string) | undefined;
  /** Where a parameter with a default may stand among those that are passed by position. */
  defaults: 'nowhere' | 'last' | 'anywhere';
  /** A default is evaluated with the declaration, and not with each call. */
  evaluatesDefaultsOnce: boolean;
  /** The argument that asks for the default. With one, a function may also be given more or fewer than it declares. */
  skipped: string | undefined;
  /** Whether an argument for a last parameter of the type may be written after the brackets. */
  takesLambda(type: string | undefined): boolean;
  /** An override has the defaults of what it overrides, and cannot write its own. */
  inheritsDefaults: boolean;
  /** `a, b int` declares two. */
  sharesTypes: boolean;
  /** A call that is the only argument of another passes all its results. */
  unpacksResults: boolean;
  /** A closing bracket on a line of its own needs a comma before it. */
  needsLastComma: boolean;
  /** Passing a variable may move or borrow it, so two arguments that use one cannot change places. */
  movesArguments: boolean;
  /** Undefined if it cannot be written without a type. */
  write(parameter: WrittenParameter, place: ParameterPlace): string | undefined;
  /** Names by which a body may read its parameters without naming them. */
  reflection: { byName: RegExp; byPosition: RegExp };
  /** Decorators that neither call what they decorate, nor depend on its parameters. */
  plainDecorators: RegExp;
  /** Whether the text around the name of a function or a class shows that it is not called, here or later. */
  isNeverCalled(before: string, after: string): boolean;
  /** Whether the text before a name in a comment or a string makes that part of an example which tests run. */
  isInExample(before: string): boolean;
  rejectsUnused(graph: Graph, file: SourceFile, what: 'parameter' | 'variable'): boolean;
  /** Whether no argument could be passed as both types. Asked only where functions have overloads. */
  areDisjoint(a: string, b: string): boolean;
  docTags: readonly DocTag[];
  /** Why the arguments that it takes are not the repository's to choose. */
  whyFixed(graph: Graph, symbol: SymbolId): string | undefined;
  /** What else would have to follow a change of its arguments, and cannot be found. */
  doubtAbout(graph: Graph, symbol: SymbolId, change: ChangedTypes): string | undefined;
}

export interface WrittenParameter {
  name: string;
  type?: string | undefined;
  default?: string | undefined;
}

export interface ParameterPlace {
  hasBody: boolean;
  /** The parameters that the list has now. */
  others: readonly ParameterSyntax[];
}

export interface ChangedTypes {
  before: readonly string[];
  after: readonly string[];
}

/** A way to document a parameter. */
export interface DocTag {
  /** Matches a line up to the end of the group `name`. The group `margin` is what stands before the tag. */
  pattern: RegExp;
  /** The tag for a new parameter, in the style of `sample`. Undefined if it would say nothing without a description. */
  write: ((parameter: WrittenParameter, sample: string) => string) | undefined;
}

export const PARAM_TAG: DocTag = {
  pattern: /^(?<margin>[ \t]*(?:\/\*\*|\*)[ \t]*)@param[ \t]+(?:\{.*?\}[ \t]+)?(?:\[|\.\.\.)?(?<name>[\p{L}\d_$]+)/u,
  write: ({ name }) => `@param ${name}`,
};

/** Every parameter has a type and no default, and is passed by its position. */
export const POSITIONAL_ONLY: Omit<SignatureRules, 'write'> = {
  nameArgument: undefined,
  defaults: 'nowhere',
  evaluatesDefaultsOnce: false,
  skipped: undefined,
  takesLambda: () => false,
  inheritsDefaults: false,
  sharesTypes: false,
  unpacksResults: false,
  needsLastComma: false,
  movesArguments: false,
  reflection: { byName: NONE, byPosition: NONE },
  plainDecorators: NONE,
  isNeverCalled: () => false,
  isInExample: () => false,
  rejectsUnused: () => false,
  areDisjoint: () => false,
  docTags: [],
  whyFixed: () => undefined,
  doubtAbout: () => undefined,
};
