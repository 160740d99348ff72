// Takes the copies out of their files, and has what used them call the shared function.
import type { Span } from '@reforge/parser/internal';
import { append } from '../../base/collections.ts';
import type { Draft } from '../../edit/draft.ts';
import type { Copy, Page, Passage, Shared } from '../../edit/merge/copy.ts';
import type { Taken } from '../../edit/merge/links.ts';
import type { Excision } from '../../edit/remove/excision.ts';
import { covers, type Replacement } from '../../edit/text/spans.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { excise } from '../remove/excise.ts';
import { type Fate, type HelperFate, lostBy } from './fates.ts';
import { loadedWith, runsCode } from './loading.ts';
import type { Needs } from './needs.ts';
import { type Pages, rulesOf } from './pages.ts';
import type { Usage } from './uses.ts';

interface Changes {
  shared: Shared;
  home: string;
  fates: readonly Fate[];
  helpers: readonly HelperFate[];
  /** The arguments that the copies will pass. */
  kept: readonly Passage[];
  needs: Needs;
}

export class Rewriting {
  /** The files other than the home that use its names. */
  readonly users = new Map<Page, Taken[]>();
  /** Where the shared function is named from now on. */
  readonly calls: (Passage & { isNew: boolean })[] = [];
  /** The code that goes. */
  readonly lost: Passage[];
  readonly #edits = new Map<Page, Replacement[]>();
  readonly #taken: Passage[] = [];
  /** Code that is written elsewhere in its file, so that what it uses stays. */
  readonly #kept: Passage[];
  readonly #shared: Shared;
  readonly #home: string;

  constructor({ shared, home, fates, helpers, kept, needs }: Changes) {
    this.#shared = shared;
    this.#home = home;
    this.#kept = [...kept];
    this.lost = [...fates.flatMap(lostBy), ...helpers.map(({ twin }) => twin)];
    for (const fate of fates) this.#carryOut(fate);
    for (const { twin, kept: helper, usages } of helpers) {
      const isType = /^(?:interface|type)$/.test(twin.page.graph.program.definition(twin.symbol).kind);
      this.#taken.push(twin);
      for (const usage of usages) this.#rename(usage, usage, this.#spelled(usage.page, needs.nameOf(helper), isType));
    }
    const { page, form } = shared.lead;
    const afterName = { start: form.name?.end ?? form.start, end: form.declaration.end };
    if (page.file.path === home) this.#kept.push({ page, span: afterName });
  }

  edit(page: Page, replacement: Replacement): void {
    append(this.#edits, page, { ...replacement, text: replacement.text.replace(/\r?\n/g, page.source.eol) });
  }

  #carryOut(fate: Fate): void {
    const { copy } = fate;
    const { page, form } = copy;
    if (fate.kind === 'delegates') this.#delegate(copy);
    else if (fate.kind === 'passed on') {
      const isUsed = page.tokens.some((it) => it.text === copy.name && !covers(form.declaration, it));
      if (fate.rest) this.edit(page, { ...form.declaration, text: fate.rest });
      else this.#taken.push({ page, span: form.declaration });
      // The file still has the name, so its importers stay as they are.
      this.#kept.push({ page, span: form.name! });
      this.#use(page, { name: copy.name, isType: false, isPassedOn: !isUsed });
    } else if (fate.kind === 'replaced') {
      this.#taken.push({ page, span: form.declaration });
      for (const usage of fate.usages) this.#redirect(usage);
      for (const it of fate.insertions) this.edit(it.page, it);
    }
  }

  #delegate(copy: Copy): void {
    const { page, form } = copy;
    const callee = this.#shared.level === 'top' ? this.#spelled(page) : this.#shared.name;
    for (const it of rulesOf(page).writing.delegate(this.#shared, copy, callee)) this.edit(page, it);
    this.calls.push({ page, span: form.body, isNew: true });
  }

  #redirect(usage: Usage): void {
    const { page, end } = usage;
    if (this.lost.some((it) => it.page === page && covers(it.span, usage))) return;
    const isTop = this.#shared.level === 'top';
    const span = { start: isTop ? usage.start : end - usage.name.length, end };
    this.calls.push({ page, span, isNew: this.#rename(usage, span, isTop ? this.#spelled(page) : this.#shared.name) });
  }

  /** Returns whether that changes anything. */
  #rename({ page, at }: Usage, { start, end }: Span, text: string): boolean {
    const [token, span] = [page.tokens[at], { start, end }];
    if (text === page.source.slice(span)) return false;
    this.edit(page, { ...span, text: token?.role === 'shorthand' ? `${token.text}: ${text}` : text });
    this.lost.push({ page, span });
    return true;
  }

  #spelled(page: Page, name = this.#shared.name, isType = false): string {
    this.#use(page, { name, isType, isPassedOn: false });
    return rulesOf(page).homes.spell(this.#home, page, name, this.#shared.lead);
  }

  #use(page: Page, taken: Taken): void {
    if (page.file.path !== this.#home && !this.users.get(page)?.some(({ name }) => name === taken.name))
      append(this.users, page, taken);
  }

  /** Without the imports, exports and files that only the copies needed. */
  async draft(pages: Pages): Promise<Draft> {
    return (await excise(pages.site, [], new Set(), (it) => this.#prepare(it))).draft;
  }

  async #prepare(excision: Excision): Promise<void> {
    for (const { page, span } of this.#taken) await excision.take(page.file, span);
    for (const [page, edits] of this.#edits)
      for (const it of edits) (await excision.deletionsIn(page.file)).rewrite(it, it.text);
    for (const { page, span } of this.lost) (await excision.deletionsIn(page.file)).count(span, true);
    for (const { page, span } of this.#kept) (await excision.deletionsIn(page.file)).count(span, false);
    for (const page of this.users.keys()) {
      const { file } = page;
      // A file that gains an import is not empty, whatever it loses.
      const deletions = await excision.deletionsIn(file);
      if (!this.#edits.has(page)) deletions.rewrite({ start: 0, end: 0 }, '');
      await takeCarriedImports(excision, file);
    }
  }
}

/**
 * The home loads what the copy's imports did, only later. So one is left to the check of effects only if it is the first to
 * run some code, and an import below it, which does not load that code itself, runs some too.
 */
async function takeCarriedImports(excision: Excision, file: SourceFile): Promise<void> {
  const { graph } = excision.site.view;
  const noisy = graph
    .importTargets(file)
    .map((target) =>
      'files' in target ? target.files.flatMap((it) => [...loadedWith(graph, it)].filter(runsCode)) : [],
    );
  const orphans = supportOf(file.language).removal.orphanedImports(excision, file);
  const staying = [...noisy.keys()].filter((it) => !orphans.includes(it));
  for (const index of orphans) {
    const known = new Set(staying.filter((it) => it < index).flatMap((it) => noisy[it]!));
    const first = noisy[index]!.filter((it) => !known.has(it));
    const couldMiss = (at: number) =>
      noisy[at]!.some((it) => !known.has(it)) && first.some((it) => !noisy[at]!.includes(it));
    if (!staying.some((at) => at > index && couldMiss(at))) await excision.take(file, file.facts.imports[index]!);
  }
}
