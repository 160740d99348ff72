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
import { loadedWith, runsCode } from './homes.ts';
import { type Pages, rulesOf } from './pages.ts';
import type { Usage } from './uses.ts';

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

  constructor(shared: Shared, home: string, fates: readonly Fate[], helpers: readonly HelperFate[], kept: Passage[]) {
    this.#shared = shared;
    this.#home = home;
    this.#kept = [...kept];
    this.lost = [...fates.flatMap(lostBy), ...helpers.map(({ twin }) => twin)];
    for (const fate of fates) this.#carryOut(fate);
    for (const { twin, kept: helper, usages } of helpers) {
      const isType = /^(?:interface|type)$/.test(twin.page.graph.program.definition(twin.symbol).kind);
      this.#taken.push(twin);
      for (const { page } of usages) this.#use(page, { name: helper.name, isType, isPassedOn: false });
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
    const { page, at, end } = usage;
    if (this.lost.some((it) => it.page === page && covers(it.span, usage))) return;
    const token = page.tokens[at];
    const isTop = this.#shared.level === 'top';
    const span: Span = { start: isTop ? usage.start : end - usage.name.length, end };
    const text = isTop ? this.#spelled(page) : this.#shared.name;
    const isNew = text !== page.source.slice(span);
    if (isNew) this.edit(page, { ...span, text: token?.role === 'shorthand' ? `${token.text}: ${text}` : text });
    if (isNew) this.lost.push({ page, span });
    this.calls.push({ page, span, isNew });
  }

  #spelled(page: Page): string {
    const { name, lead } = this.#shared;
    this.#use(page, { name, isType: false, isPassedOn: false });
    return rulesOf(page).homes.spell(this.#home, page, name, lead);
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
    for (const { file } of this.users.keys()) {
      // A file that gains an import is not empty, whatever it loses.
      const deletions = await excision.deletionsIn(file);
      if (!this.#edits.has([...this.users.keys()].find((it) => it.file === file)!))
        deletions.rewrite({ start: 0, end: 0 }, '');
      await takeCarriedImports(excision, file);
    }
  }
}

/** The home loads what the copy's imports did. Only those that run code may have to keep their place in the order. */
async function takeCarriedImports(excision: Excision, file: SourceFile): Promise<void> {
  const { graph } = excision.site.view;
  for (const index of supportOf(file.language).removal.orphanedImports(excision, file)) {
    const target = graph.importTargets(file)[index]!;
    const isNoisy = 'files' in target && target.files.some((it) => [...loadedWith(graph, it)].some(runsCode));
    if (!isNoisy) await excision.take(file, file.facts.imports[index]!);
  }
}
