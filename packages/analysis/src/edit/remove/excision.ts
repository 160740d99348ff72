// What goes from each file, while it is being worked out.
import type { Import, Span } from '@reforge/parser';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { Draft } from '../draft.ts';
import { Deletions } from '../text/deletions.ts';
import { listStyle } from '../text/formatters.ts';
import type { Site } from './site.ts';
import type { Kept } from './subjects.ts';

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
    if (!this.edited.has(file)) {
      const source = await this.site.source(file);
      this.edited.set(file, new Deletions(source, listStyle(this.site.view.graph.tree, file.path, source)));
    }
    return this.edited.get(file)!;
  }

  async take(file: SourceFile, span: Span): Promise<void> {
    if (!this.deleted.has(file)) (await this.deletionsIn(file)).take(span);
  }

  isGone(file: SourceFile, offset: number): boolean {
    return this.deleted.has(file) || (this.edited.get(file)?.has(offset) ?? false);
  }
}
