// What goes from each file, while it is being worked out.
import type { Import, Span } from '@reforge/parser';
import type { Cuts } from '../../edit/cuts/cuts.ts';
import { Draft } from '../../edit/draft.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { startCuts } from './remove-imports.ts';
import type { Site } from './site.ts';
import type { Kept } from './subjects.ts';

export class Excision {
  readonly site: Site;
  readonly draft: Draft;
  readonly cuts = new Map<SourceFile, Cuts>();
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

  async cutsOf(file: SourceFile): Promise<Cuts> {
    if (!this.cuts.has(file)) this.cuts.set(file, startCuts(this.site, file, await this.site.page(file)));
    return this.cuts.get(file)!;
  }

  async take(file: SourceFile, span: Span): Promise<void> {
    if (!this.deleted.has(file)) (await this.cutsOf(file)).take(span);
  }

  isGone(file: SourceFile, offset: number): boolean {
    return this.deleted.has(file) || (this.cuts.get(file)?.has(offset) ?? false);
  }
}
