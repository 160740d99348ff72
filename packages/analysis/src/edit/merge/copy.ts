// One copy of a function, and the function that several copies become.
import { ReforgeError } from '@reforge/host/internal';
import type { Forms, FunctionForm, ParameterForm, Span, Token } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { SourceText } from '../text/source-text.ts';

/** A file as a merge reads it. */
export interface Page extends Forms {
  graph: Graph;
  file: SourceFile;
  source: SourceText;
  /** All files that have been read so far. */
  neighbours: ReadonlyMap<SourceFile, Page>;
}

export interface Copy {
  page: Page;
  form: FunctionForm;
  /** A `local` is declared in another function. A `value` has no name that code could call it by. */
  place: 'top' | 'local' | 'member' | 'value';
  /** Empty if it has none. */
  name: string;
  /** These two may be `NO_SYMBOL`. */
  symbol: SymbolId;
  holder: SymbolId;
  /** What its code calls the object that it is a method of. Empty if there is none. */
  receiver: string;
  /** Without the receiver. */
  parameters: ParameterForm[];
  /** It is an accessor, or has a decorator that does something. */
  isDecorated: boolean;
  /** All that must be alike in the copies. */
  words: Word[];
}

export interface Word extends Token {
  part: 'head' | 'signature' | 'default' | 'body';
  /** For a name: it is declared in the code, in a function around it, or outside all; or it is the code's own. */
  binding: 'local' | 'captured' | 'free' | 'receiver' | 'itself' | undefined;
}

/** Something that each copy supplies for itself, and that the shared function takes as a parameter. */
export interface Slot {
  /** `text` is a part of a string or of markup. A `key` is the name of a member. */
  kind: 'literal' | 'text' | 'value' | 'key' | 'receiver';
  /** One for each copy. */
  fillings: Filling[];
}

export interface Filling {
  copy: Copy;
  /** The argument that the copy passes. */
  text: string;
  places: Place[];
}

export interface Place extends Span {
  /** The first and the last word of the expression. */
  root: Word;
  word: Word;
}

/** A type as it is written. One that names other types says where. */
export interface TypeText {
  text: string;
  origin?: Passage;
  /** Where the other copies' types are written, in the same words. */
  equals?: Passage[];
}

export interface Passage {
  page: Page;
  span: Span;
}

export interface AddedParameter extends Slot {
  name: string;
  type: TypeText;
}

/** A `member` stands beside the copies in their own type, and a `local` beside them in their own block. */
export type Level = 'top' | 'member' | 'local';

export interface Shared {
  name: string;
  /** The copy whose text it takes. */
  lead: Copy;
  level: Level;
  added: readonly AddedParameter[];
  /** That of the line on which it begins. */
  indent: string;
  /** A part of the lead as the shared function has it: with the parameters in their places, and at its indentation. */
  piece(span: Span | undefined): string;
}

/** Who must be able to use a declaration. */
export type Reach = 'file' | 'folder' | 'project';

export function refuse(problem: string, remedy = 'merge the copies yourself, or leave them'): never {
  throw new ReforgeError('CANNOT_MERGE', problem, remedy);
}
