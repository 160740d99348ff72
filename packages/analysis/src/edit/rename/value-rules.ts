// What a language says about how values move, and the patterns in which it lists the names of calls.

import type { Expr } from '@reforge/parser/internal';
import { NONE } from '../../base/patterns.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Value } from '../../graph/resolve/values.ts';

/** Calls are matched by the end of their dotted name; decorators and bases by their last part. */
export interface ValueRules {
  /** Calls that read or write a value's fields by name. */
  serialisers: RegExp;
  /** Calls that make text of a value. */
  printers: RegExp;
  /** Other outside calls that are known to hand their arguments to no other code. */
  keepsNothing: RegExp;
  /** Calls whose result is plain data that no longer holds their arguments. */
  givesPlainData: RegExp;
  /** Decorators of a type or a field, and outside bases, that make something of the names of fields. */
  mapsFields: RegExp;
  model: ValueModel;
}

/** Where the graph's picture of a language's values differs from the plain one. */
export interface ValueModel {
  /** A type implements each interface whose methods it has, without saying so. */
  implementsImplicitly: boolean;
  /** To the graph, an enum's constant is the value that it is given, and not an instance of the enum. */
  constantsHoldValues: boolean;
  /** A method whose value is no function is a getter, and that value is its result. */
  gettersHoldResults: boolean;
  /** The graph has no arguments for some calls, such as those inside a macro. */
  hidesArguments: boolean;
  /** Methods besides its constructors that may run when a class is called. */
  classHooks: RegExp;
  /** Whether the file's parameters usually have no types. */
  isUntypedCode(file: SourceFile): boolean;
  /** Whether a member is known to be, or not to be, a value apart from its object. */
  standsAlone(file: SourceFile, member: Expr, object: Value): boolean | undefined;
  /** The inner expression that has the same members as this one, such as the original of a copy. */
  seeThrough(file: SourceFile, expr: Expr, isKnown: boolean): Expr | undefined;
}

export const ANY = /^/;
export const LOGGING = String.raw`(?:\w*[lL]og\w*|console)\.\w+`;

export const PLAIN_MODEL: ValueModel = {
  implementsImplicitly: false,
  constantsHoldValues: false,
  gettersHoldResults: false,
  hidesArguments: false,
  classHooks: NONE,
  isUntypedCode: () => false,
  standsAlone: () => undefined,
  seeThrough: () => undefined,
};

/** Matches the words, each a pattern, as the last parts of a dotted name. */
export const oneOf = (words: string) => new RegExp(`(?:^|[.:])(?:${words.trim().split(/\s+/).join('|')})$`);
export const allBut = (words: string) => new RegExp(`^(?!.*${oneOf(words).source})`);
