// What goes from each file, while it is being worked out.
import type { Import, Span } from '@reforge/parser/internal';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { Draft } from '../draft.ts';
import type { Deletions } from '../text/deletions.ts';
import type { SourceText } from '../text/source-text.ts';
import { covers } from '../text/spans.ts';
import { bindingOf, type ImportAt, type Site } from './site.ts';
import type { Kept } from './subjects.ts';

/** An import that a removal would drop. */
export interface Leaving extends ImportAt {
  /**
   * `dangling`: what it names goes. `unused`: nothing that stays uses it. `erased`: it stays for its types, and no
   * longer loads. `deleted`: its file goes. `idle`: nothing used it before either.
   */
  why: 'dangling' | 'unused' | 'erased' | 'deleted' | 'idle';
}

export class Excision {
  readonly site: Site;
  readonly draft: Draft;
  readonly edited = new Map<SourceFile, Deletions>();
  readonly deleted = new Set<SourceFile>();
  /** Fields that go because their users do. */
  readonly constants: SymbolId[] = [];
  /** Imports that stay for their types alone, so that they no longer load anything. */
  readonly erased = new Set<Import>();
  /** Imports and fields that nothing uses any more, and that stay. */
  readonly kept: Kept[] = [];

  constructor(site: Site) {
    this.site = site;
    this.draft = new Draft(site.view);
  }

  async deletionsIn(file: SourceFile): Promise<Deletions> {
    if (!this.edited.has(file)) this.edited.set(file, await this.site.startDeleting(file));
    return this.edited.get(file)!;
  }

  async take(file: SourceFile, span: Span): Promise<void> {
    if (!this.deleted.has(file)) (await this.deletionsIn(file)).take(span);
  }

  /** Of a file that is edited. */
  sourceOf(file: SourceFile): SourceText {
    return this.edited.get(file)!.source;
  }

  /** The imports that lead to the file, and stay. */
  importsOf(file: SourceFile): ImportAt[] {
    return this.site.importsOf(file).filter((it) => !this.isGone(it.file, bindingOf(it).start));
  }

  readonly isGone = (file: SourceFile, offset: number): boolean =>
    this.deleted.has(file) || (this.edited.get(file)?.has(offset) ?? false);
}

/** The other names that a statement still binds. */
export function otherBindings(deletions: Deletions, statement: Span, leaving: readonly Leaving[]): Import[] {
  const own = new Set(leaving.map(bindingOf));
  return leaving[0]!.file.facts.imports.filter(
    (it) => covers(statement, it) && !own.has(it) && !deletions.has(it.start),
  );
}
