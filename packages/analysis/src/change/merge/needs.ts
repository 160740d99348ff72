// What the shared code needs in its home: the imports, and the helpers that go along.
import type { Span } from '@reforge/parser/internal';
import { folderOf, stemOf } from '../../base/paths.ts';
import { wordPattern } from '../../edit/import-uses.ts';
import { type Copy, type Page, type Passage, refuse } from '../../edit/merge/copy.ts';
import { beginningIn, contains, distinct, type Replacement, spanFrom } from '../../edit/text/spans.ts';
import type { Family } from './family.ts';
import type { Helper, Likeness } from './likeness.ts';
import { type Meaning, meaningOf } from './meanings.ts';
import { type FreeName, freeNames, type Pages, rulesOf } from './pages.ts';
import { standIns } from './uses.ts';

export class Needs {
  readonly imports: { page: Page; index: number }[] = [];
  /** Each helper of the lead's that has equals, with whether it goes to the home. */
  readonly helpers = new Map<Helper, boolean>();
  /** What each free name must mean in the home. */
  readonly meanings = new Map<string, string>();
  /** The qualifiers that go, since they name the home itself. */
  readonly #unqualified: (Replacement & { page: Page })[] = [];
  readonly #helperUses: (FreeName & { page: Page; helper: Helper })[] = [];
  readonly #renamed = new Map<Helper, string>();
  readonly #pages: Pages;
  readonly #likeness: Likeness;
  readonly #home: string;

  constructor(pages: Pages, likeness: Likeness, { added }: Family, lead: Copy, home: string) {
    this.#pages = pages;
    this.#likeness = likeness;
    this.#home = home;
    const places = added.flatMap(({ fillings }) => fillings.find(({ copy }) => copy === lead)!.places);
    const own = lead.words.filter(({ binding }) => binding === 'itself' || binding === 'receiver');
    const { declaration, decorators, receiver, parameters } = lead.form;
    const dropped = parameters.filter((it) => !lead.parameters.includes(it));
    const apart: Span[] = [...places, ...own, ...decorators, ...dropped, ...(receiver ? [receiver] : [])];
    this.#add({ page: lead.page, span: declaration }, apart);
    for (const { type } of added) if (type.origin) this.#add(type.origin, []);
  }

  /** What a helper is called in the home. */
  nameOf(helper: Helper): string {
    return this.#renamed.get(helper) ?? helper.name;
  }

  rename(helper: Helper, name: string): void {
    this.#renamed.set(helper, name);
    this.meanings.set(name, `${this.#home}#${name}`);
  }

  /** What changes in the code of a file as it goes to the home. */
  editsIn(page: Page): Replacement[] {
    const renamed = this.#helperUses.filter(({ helper }) => this.#renamed.has(helper));
    const names = renamed.map((it) => ({
      page: it.page,
      ...spanFrom(it.start, it.name),
      text: this.nameOf(it.helper),
    }));
    return distinct([...this.#unqualified, ...names].filter((it) => it.page === page));
  }

  #add({ page, span }: Passage, apart: readonly Span[]): void {
    for (const use of beginningIn(freeNames(page.file), span)) {
      if (apart.some((it) => contains(it, use.start))) continue;
      const meaning = meaningOf(page, use);
      const twins = meaning.symbols.length === 1 ? this.#likeness.twinsOf(meaning.symbols[0]!) : [];
      const helper = meaning.imports.length === 0 ? twins[0] : undefined;
      if (helper) this.#addHelper(helper, meaning);
      else this.#addName(page, use, meaning);
      if (helper) this.#helperUses.push({ ...use, page, helper });
    }
  }

  #addHelper(helper: Helper, { key }: Meaning): void {
    if (this.helpers.has(helper)) return;
    const travels = !this.#isAtHome(helper.page.file.path);
    this.helpers.set(helper, travels);
    this.meanings.set(helper.name, travels ? `${this.#home}#${helper.name}` : key);
    const names = helper.repeats ? beginningIn(freeNames(helper.page.file), helper.span) : [];
    const ofModule = names.filter(({ name }) => rulesOf(helper.page).reading.ownModule?.test(name));
    this.#add(
      helper,
      ofModule.map(({ start }) => ({ start, end: start + 1 })),
    );
  }

  #addName(page: Page, { name, start }: FreeName, { key, symbols, imports }: Meaning): void {
    const { graph, file } = page;
    this.meanings.set(name, key);
    if (file.path === this.#home) return;
    const leadsHome = (index: number) => {
      const target = graph.importTargets(file)[index]!;
      return 'files' in target && target.files.some(({ path }) => this.#isAtHome(path));
    };
    const isDeclaredThere = symbols.length > 0 && symbols.every((it) => this.#isAtHome(graph.program.fileOf(it).path));
    const isQualifier = imports.some((it) => file.facts.imports[it]!.name === '' && leadsHome(it));
    if (isQualifier && page.source.text[start + name.length] === '.') this.#unqualify(page, start, name);
    else if (isDeclaredThere) return;
    else if (imports.length > 0) this.imports.push(...imports.map((index) => ({ page, index })));
    else if (symbols.length > 0 || key.startsWith(`${file.path}#`))
      refuse(
        `the code uses ${name} at ${this.#pages.placeOf(page, start)}, which ${this.#pages.view.show(this.#home)} would not have`,
        `first move ${name} to a file that all copies can import`,
      );
  }

  #unqualify(page: Page, start: number, name: string): void {
    const end = start + name.length + 1;
    this.#unqualified.push({ page, start, end, text: '' });
    const member = page.tokens.find((it) => it.start === end)!.text;
    this.meanings.set(member, meaningOf(page, { name: member, start: end }).key);
  }

  #isAtHome(path: string): boolean {
    const file = this.#pages.view.graph.program.fileAt(path)!;
    return path === this.#home || (rulesOf({ file }).homes.sharesFolder && folderOf(path) === folderOf(this.#home));
  }
}

/** A test that replaces a name in a copy's module would no longer reach the code, once that is in another. */
export function checkStandIns(pages: Pages, { page, form, name: own }: Copy): void {
  const lines = standIns(page.graph, page.file.project);
  const stem = wordPattern(stemOf(page.file.path)).source;
  const names = beginningIn(freeNames(page.file), form.body);
  const name = [...new Set(names.map((it) => it.name))].find(
    (it) => it !== own && new RegExp(`${stem}(?:\\.|,\\s*["'])${wordPattern(it).source}`, 'u').test(lines),
  );
  if (name)
    refuse(
      `a test replaces ${name} in ${pages.view.show(page.file.path)}, and would not reach code that has left it`,
      'merge the copies yourself, and point the test at their new module',
    );
}
