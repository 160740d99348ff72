// What merging copies of a function must know of a language.
import type { FunctionForm, Span } from '@reforge/parser/internal';
import type { Draft } from '../../edit/draft.ts';
import type {
  AddedParameter,
  Copy,
  Level,
  Page,
  Passage,
  Place,
  Reach,
  Shared,
  Slot,
  TypeText,
} from '../../edit/merge/copy.ts';
import type { Links } from '../../edit/merge/links.ts';
import type { Replacement } from '../../edit/text/spans.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';

export interface Merging {
  reading: CopyReading;
  writing: CopyWriting;
  homes: Homes;
}

/** What a copy's code means. */
export interface CopyReading {
  /** Matches the keywords and decorators before a function that say nothing of what it does. */
  modifier: RegExp;
  /** Whether the call around a function gives one that does the same, and keeps nothing between its calls. */
  isWrapper: ((page: Page, form: FunctionForm) => boolean) | undefined;
  /** Whether what `user` gets from the file is more than its code, so that it must go on taking it from there. */
  isBoundary: ((graph: Graph, file: SourceFile, user: SourceFile) => boolean) | undefined;
  /** Matches the names whose value depends on the file in which they stand. */
  ownModule: RegExp | undefined;
  /** A method may name its type's members with no receiver before them. */
  hasImplicitReceiver: boolean;
  /** A method that is read from its object, and called later, still has that object. */
  bindsMethods: boolean;
  /** A call may name the parameters. */
  hasNamedArguments: boolean;
  /** What the code calls its object, and whether that is declared as its first parameter. */
  receiverOf(page: Page, form: FunctionForm, isMember: boolean): { word: string; isParameter: boolean } | undefined;
  /** Whether a function inside a method has a receiver of its own, under the same word. */
  hasOwnReceiver(page: Page, inner: FunctionForm): boolean;
  /** The imports that bind the name in the whole file, as indexes into its facts. */
  importsOf(graph: Graph, file: SourceFile, name: string): number[];
  /**
   * What equal top-level declarations that are no functions allow: one may stand for all, or each file `repeats` its own.
   * Undefined if each has a state or an identity.
   */
  sharingOf(declaration: Passage, name: string): 'one' | 'repeats' | undefined;
  /** Why the code would do something else in another function, if it would. It follows the copy's name. */
  obstacle(copy: Copy, level: Level, isCalledThrough: boolean): string | undefined;
  /** The text of a file that holds nothing but the function. */
  isolated(copy: Copy): string;
}

/** How the shared function and its calls are written. */
export interface CopyWriting {
  /** A name of these words, which are in lower case, like that of the copy. Without a copy, a variable's. */
  nameOf(words: readonly string[], like?: Copy): string;
  /** The name for a declaration that must reach so far. With `like`, it is a new one, which need reach no further. */
  nameFor(name: string, reach: Reach, like?: Copy): string;
  /** Undefined if the slot cannot be a parameter, or its type is not known. The text is empty where none is needed. */
  typeOf(slot: Slot, all: readonly Slot[], level: Level): TypeText | undefined;
  /** A string literal of plain text. */
  quote(text: string, page: Page): string;
  /** What takes the place of a slot in the code. */
  useOf(parameter: AddedParameter, place: Place, page: Page): Replacement;
  /** Without the comments above it, and reaching no further than its file. */
  declare(shared: Shared): string;
  /** Makes the copy call the shared function, which its file calls `callee`. One edit replaces its body. */
  delegate(shared: Shared, copy: Copy, callee: string): Replacement[];
  /** What is left of a copy whose file imports the shared function and offers it in turn. Undefined if none can. */
  passOn(copy: Copy): string | undefined;
  /** Where the added arguments go among those of a call of the copy. Undefined if its calls must stay as they are. */
  addedAt(shared: Shared, copy: Copy): number | undefined;
  /** The text before a declaration's name, for one that must reach so far. `declared` names one that stays in `page`. */
  expose(head: string, reach: Reach, page: Page, declared?: string): string;
  /** Whether code above the declaration may call it while the file loads. */
  isHoisted(copy: Copy): boolean;
  /** What would change if a closure were declared once, at the top of a file. */
  doubtAboutLifting?(copy: Copy): string | undefined;
  /** The blank lines between two functions. */
  gap(level: Level): number;
}

/** Where shared code may live, and how other files get it. */
export interface Homes {
  /** The files of a folder see each other's names. */
  sharesFolder: boolean;
  /** Shared code is kept in a folder near the top, rather than beside its users. */
  looksUp: boolean;
  /** The declaration before which a function that needs no receiver goes, if that is not the top-level statement. */
  anchorOf: ((copy: Copy) => Span) | undefined;
  /** Paths for a module that holds no copy, which may exist. `topic` is the words of a name for one of its own. */
  modulesFor(lead: Copy, folder: string, topic: readonly string[] | undefined): string[];
  /** The folders in which code like the copy is kept for sharing. */
  foldersFor(lead: Copy): readonly string[];
  /** Why the copy's code cannot stand in `home`. */
  misfit(home: string, lead: Copy): string | undefined;
  /** Why `user` cannot take code from `home`, which may not exist yet. */
  obstacle(home: string, user: Page, lead: Copy): string | undefined;
  /** What `user` writes for a name of `home`. */
  spell(home: string, user: Page, name: string, lead: Copy): string;
  /** Adds the code and the imports, to the files as they are once the copies have gone. */
  link(view: View, links: Links): Promise<Draft>;
}
