// What removing dead code must know of a language: which imports and files may go with it.
import type { Definition, Export, Import, Span } from '@reforge/parser/internal';
import type { Excision, Leaving } from '../../edit/remove/excision.ts';
import type { Site } from '../../edit/remove/site.ts';
import type { Deletions } from '../../edit/text/deletions.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import type { Replacement } from '../../edit/text/spans.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { Fields } from './fields.ts';

export interface Removal {
  /** Which fields can go, once nothing reads them. */
  fields: Fields;
  /** Undefined where a file has no list of exports to keep short. */
  exports: Unexporting | undefined;
  /** Whether a declaration in the file may run code while the file loads. */
  runsDeclarations(file: SourceFile): boolean;
  /** The imports that only the removed code used, as indexes into `facts.imports`. One that was unused before stays. */
  orphanedImports(excision: Excision, file: SourceFile): number[];
  /** Edits a statement so that it still loads its module. Undefined if no import is there for that. */
  keepLoading: ((deletions: Deletions, statement: Span, needed: readonly Leaving[]) => void) | undefined;
  /** Matches the statements, and the names of the declarations, that may be left in a file which counts as empty. */
  preamble: RegExp;
  /** Whether the import has a purpose even in a file with no other code. */
  isWantedAlone(binding: Import): boolean;
  /** Whether something other than an import counts on an emptied file's being there. */
  isExpected(excision: Excision, file: SourceFile): boolean;
  /** Whether the import binds no name that could be in use once its module is empty. `text` is how it begins. */
  isBindingless(binding: Import, text: string, file: SourceFile): boolean;
  /** The imports of a file that would not compile once the deleted files are gone, although they name none of them. */
  brokenImports: ((excision: Excision, file: SourceFile) => Import[]) | undefined;
  /** A statement of its own that documents the declaration above it. */
  docBelow: ((source: SourceText, definition: Definition) => Span | undefined) | undefined;
  /** Whether the declaration was only there to hold what goes. */
  isEmptiedHolder: ((excision: Excision, file: SourceFile, symbol: SymbolId) => boolean) | undefined;
  /** Matches the declaration of a field that belongs to no instance, although it is not marked static. */
  constantField: RegExp | undefined;
  /** What must be added at the end of the edited file, for it to stay the kind of file that it was. */
  ending: ((file: SourceFile, source: SourceText, edits: readonly Replacement[]) => string | undefined) | undefined;
}

/** How a name that no other file takes stops being exported. */
export interface Unexporting {
  /** Why it must stay all the same. */
  obstacleTo(site: Site, file: SourceFile, source: SourceText, entry: Export): string | undefined;
  /** The entries that can only go with this one. */
  sharers(file: SourceFile, source: SourceText, entry: Export): Export[];
  /** It is not asked about an entry that is itself an import. */
  unexport(deletions: Deletions, file: SourceFile, entry: Export): void;
}
