// Refuses a name that a file has already for something else.
import { DefinitionFlag, TOP_LEVEL } from '@reforge/parser/internal';
import { folderOf } from '../../base/paths.ts';
import { type Page, type Passage, refuse, type Shared } from '../../edit/merge/copy.ts';
import { statementAt } from '../../edit/merge/writing.ts';
import { beginningIn, contains } from '../../edit/text/spans.ts';
import { symbolsAt } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';
import type { Fate, HelperFate } from './fates.ts';
import { freeNames, isVariable, type Pages, rulesOf } from './pages.ts';
import type { Rewriting } from './rewrite.ts';

export class Clashes {
  readonly #pages: Pages;
  readonly #graph: Graph;
  readonly #rewriting: Rewriting;
  /** The declarations that go, or become the shared ones. */
  readonly #merged: ReadonlySet<SymbolId>;
  readonly #vacated: readonly Passage[];

  constructor(pages: Pages, rewriting: Rewriting, fates: readonly Fate[], helpers: readonly HelperFate[]) {
    const going = fates.filter(({ kind }) => kind !== 'delegates').map(({ copy }) => copy);
    this.#pages = pages;
    this.#graph = pages.view.graph;
    this.#rewriting = rewriting;
    this.#merged = new Set([...going.map(({ symbol }) => symbol), ...helpers.map(({ twin }) => twin.symbol)]);
    this.#vacated = [
      ...rewriting.lost,
      ...rewriting.calls,
      ...going.map(({ page, form }) => ({ page, span: form.name! })),
    ];
  }

  /** `arrivals` are the helpers' names that the home gains. */
  check(shared: Shared, home: string, arrivals: readonly string[]): void {
    const { name, lead, level } = shared;
    const { homes } = rulesOf(lead.page);
    const scope = this.#graph.files.filter(
      ({ path, family }) =>
        path === home || (homes.sharesFolder && family === lead.page.file.family && folderOf(path) === folderOf(home)),
    );
    if (level === 'member') this.#checkMember(shared);
    else for (const file of scope) for (const it of [name, ...arrivals]) this.#checkFile(file, it, file.path === home);
    for (const [page, names] of this.#rewriting.users)
      for (const it of names)
        if (homes.spell(home, page, it.name, lead) === it.name) this.#checkFile(page.file, it.name, true);
    if (lead.words.some((it) => it.text === name && (it.binding === 'free' || it.binding === 'captured')))
      this.#refuse(name, lead.page.file);
    if (level === 'member') return;
    for (const { page, span, isNew } of this.#rewriting.calls)
      if (isNew)
        this.#checkLocals(
          page,
          span.start,
          /^[^.:]+/.exec(level === 'top' ? homes.spell(home, page, name, lead) : name)![0],
          name,
        );
  }

  #checkMember({ name, lead: { holder, page } }: Shared): void {
    const { program, hierarchy, evaluator } = this.#graph;
    const members = [holder, ...hierarchy.relatives(holder)].flatMap((it) => evaluator.ownMembers(it));
    const isTaken = members.some((it) => program.definition(it).name === name && !this.#merged.has(it));
    const isOwn = members.some((it) => program.definition(it).name === name);
    // A base from a library may have it.
    const mayBeInherited = !isOwn && page.tokens.some(({ text }) => text === name);
    if (isTaken || mayBeInherited) this.#refuse(name, page.file);
  }

  #checkFile(file: SourceFile, name: string, isWritten: boolean): void {
    const graph = this.#graph;
    const { reading } = rulesOf({ file });
    const isMerged = (symbols: readonly SymbolId[]) =>
      symbols.length > 0 && symbols.every((it) => this.#merged.has(it));
    const isSeen = (parent: number, kind: string) =>
      parent === TOP_LEVEL ? kind !== 'method' : isWritten && reading.hasImplicitReceiver;
    const declares = file.facts.definitions.some(
      (it, at) =>
        it.name === name &&
        isSeen(it.parent, it.kind) &&
        !(it.flags & DefinitionFlag.Local) &&
        !isMerged([file.firstSymbol + at]),
    );
    const imports = reading
      .importsOf(graph, file, name)
      .some((it) => !isMerged(symbolsOf(graph.importValue(file, it))));
    const uses = freeNames(file).some(
      (it) => it.name === name && !isMerged(symbolsAt(graph, file, it.start)) && !this.#isVacated(file, it.start),
    );
    if (declares || imports || uses) this.#refuse(name, file);
  }

  /** A variable around a new call would hide what it names. */
  #checkLocals(page: Page, offset: number, word: string, name: string): void {
    const free = new Set(freeNames(page.file).map(({ start }) => start));
    const around = page.functions.find((it) => contains(it, offset)) ?? statementAt(page, offset);
    const hides = beginningIn(page.tokens, around ?? { start: 0, end: 0 }).some(
      (it) => it.text === word && isVariable(page, it) && !free.has(it.start) && !this.#isVacated(page.file, it.start),
    );
    if (hides) this.#refuse(word === name ? name : word, page.file);
  }

  #isVacated(file: SourceFile, offset: number): boolean {
    return this.#vacated.some(({ page, span }) => page.file === file && contains(span, offset));
  }

  #refuse(name: string, { path }: SourceFile): never {
    refuse(
      `${name} means something else in ${this.#pages.view.show(path)}`,
      'give another name, or another file as to',
    );
  }
}
