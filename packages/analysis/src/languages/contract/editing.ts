// What editing a language's files takes: its syntax, and how text that is not parsed may use its code.
import type { EditSyntax } from '../../edit/text/syntax.ts';

export interface Editing extends EditSyntax {
  /** The word before a function's name in its declaration, where methods are called on values of any type. */
  functionKeyword: string | undefined;
  /** Matches the paths of the scripts that may share global names with others. */
  globalScripts: RegExp | undefined;
}
