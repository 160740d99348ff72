// What a framework or a tool loads and calls, as data.
import type { DefinitionKind } from '@reforge/parser/internal';
import { derived, memoize } from '../base/collections.ts';
import { globMatcher } from '../base/globs.ts';
import type { Graph } from './graph.ts';
import type { LanguageContext, Roots } from './support.ts';

/** Paths are globs from the root of a file's project. */
export interface FrameworkRule {
  name: string;
  /** Any one match turns the rule on for the repository. Without this, it is always on. */
  enabledBy?: {
    /** Globs over the dependencies of manifests, the specifiers of imports, and the programs that scripts run. */
    packages?: readonly string[];
    files?: readonly string[];
    /** For what only a file's content shows. */
    when?(context: LanguageContext): boolean;
  };
  /**
   * Globs over the names of the loaders for which the rule accounts: programs, packages, sections of a manifest and
   * config files. It is a promise that they load and call nothing but what the rule says, and what is named to them.
   */
  covers?: readonly string[];
  /** The folder from which its paths start, in the way of reforge.toml. Only a repository's own rule has one. */
  base?: string;
  /** It bundles the project's code, so that no library finds a source file at run time. */
  bundles?: boolean;
  /** Files that run, and whose exports are all used. */
  entryFiles?: readonly string[];
  /** Entry files of which the tool reads only some exports. A file that has none of those is not meant. */
  readsOnly?: { files: readonly string[]; exports: readonly string[] };
  /** Files that run. */
  runFiles?: readonly string[];
  /** Symbols that are used, and with them whatever holds them. */
  entries?: readonly SymbolPattern[];
  /** Members that are used whenever their type is. */
  callbacks?: readonly SymbolPattern[];
  /** Symbols that templates or callers ask for by name. One whose name is written nowhere else is only in doubt. */
  offers?: readonly SymbolPattern[];
  /** Decorators that register nothing, by the last part of their name. Any other keeps its symbol alive. */
  inertDecorators?: readonly string[];
  /** Decorators that may register a type, but call none of its methods beyond those that are marked or in `callbacks`. */
  plainDecorators?: readonly string[];
  /** Decorators of a method without a body, or of its type, from which a library writes the body for callers. */
  stubDecorators?: readonly string[];
  /** Outside base classes that neither register a subtype nor call its methods, by the last part of their name. */
  inertBases?: readonly string[];
  /** Outside base classes that register no subtype, but may call its methods. */
  plainBases?: readonly string[];
  knownBases?: readonly KnownBase[];
  /** Marks what data cannot say, such as the files that a tool's own config picks. */
  findRoots?(context: LanguageContext, graph: Graph, roots: Roots): void;
}

/** Outside base classes whose hooks are known. Any other method of a subtype is only in doubt. */
export interface KnownBase {
  /** The packages that define them. None, for the language's own. */
  packages: readonly string[];
  /** Globs over the last part of the name. */
  names: readonly string[];
  /** Globs over the methods that they, or their framework, may call. */
  calls: readonly string[];
}

/** Every part that is given must match, each by any one of its globs. */
export interface SymbolPattern {
  files?: readonly string[];
  names?: readonly string[];
  kinds?: readonly DefinitionKind[];
  /** By the last part of the name. */
  decorators?: readonly string[];
  /** By the last part of the name, through any number of the repository's own types. */
  supertypes?: readonly string[];
  /** What the type that holds the symbol must match. */
  holder?: SymbolPattern;
}

/** A list that is written as one string, with white space between its items. */
export function words(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

export function wordSet(text: string): ReadonlySet<string> {
  return new Set(words(text));
}

/** Whether a name matches one of the rules' globs of a kind. */
export const matchersOf = derived((rules: readonly FrameworkRule[]) => {
  const matcher = (key: `${'inert' | 'plain'}${'Decorators' | 'Bases'}` | 'stubDecorators') =>
    memoize(globMatcher(rules.flatMap((it) => it[key] ?? [])));
  return {
    isInertDecorator: matcher('inertDecorators'),
    isPlainDecorator: matcher('plainDecorators'),
    isStubDecorator: matcher('stubDecorators'),
    isInertBase: matcher('inertBases'),
    isPlainBase: matcher('plainBases'),
  };
});
