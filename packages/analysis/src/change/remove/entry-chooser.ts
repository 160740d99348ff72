// Chooses the imports and the exports that serve nothing.
import type { Export, Import } from '@reforge/parser/internal';
import { closure, groupBy, once } from '../../base/collections.ts';
import type { Excision } from '../../edit/remove/excision.ts';
import type { Site } from '../../edit/remove/site.ts';
import { entrySubject, type Kept, keyOf } from '../../edit/remove/subjects.ts';
import { characterAt } from '../../edit/text/spans.ts';
import { unusedExportsOf } from '../../findings/dead-code/unused-exports.ts';
import { unusedImportsOf } from '../../findings/dependencies/unused-imports.ts';
import { select } from '../../findings/selection.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import { areLinesUncommitted, UNCOMMITTED } from './obstacles.ts';
import { type Step, stepOf, type Wishes } from './steps.ts';

export class EntryChooser {
  /** What the last round had to leave. */
  kept: Kept[] = [];
  readonly #site: Site;
  readonly #wishes: Wishes;
  readonly #taken = new Set<Import | Export>();

  constructor(site: Site, wishes: Wishes) {
    this.#site = site;
    this.#wishes = wishes;
  }

  /** `view` shows the repository after `excision`, or as it is. */
  async round(view: View, excision?: Excision): Promise<Step[]> {
    const { files, reports } = select(view);
    const steps: Step[] = [];
    this.kept = [];
    for (const now of files.filter((it) => reports(it) && this.#wishes.includes(it.path))) {
      const file = this.#site.view.graph.program.fileAt(now.path)!;
      const stays = ({ start }: Import | Export) => !excision?.isGone(file, start);
      const original = originalImports(file, now, stays);
      for (const { index: at, name } of unusedImportsOf(view.graph, now)) {
        const [index, binding] = original(at) ?? [];
        if (binding && !this.#taken.has(binding) && (await this.#admits(file, [binding], 'import', name)))
          steps.push(stepOf({ imports: [{ file, index: index!, name }] }));
      }
      const names = new Set(unusedExportsOf(view, now).map(({ name }) => name));
      const unused = new Set(file.facts.exports.filter((it) => names.has(it.name) && stays(it)));
      for (const entry of unused) steps.push(...(await this.#chooseExport(file, entry, unused, stays)));
    }
    return steps;
  }

  async #chooseExport(
    file: SourceFile,
    entry: Export,
    unused: ReadonlySet<Export>,
    stays: (entry: Export) => boolean,
  ): Promise<Step[]> {
    if (this.#taken.has(entry)) return [];
    const rules = supportOf(file.language).removal.exports!;
    const source = await this.#site.source(file);
    const entries = [...closure([entry], (it) => rules.sharers(file, source, it).filter(stays))];
    const other = entries.find((it) => !unused.has(it));
    const obstacle = other
      ? `it shares its \`export\` with ${other.name}, which stays`
      : entries.map((it) => rules.obstacleTo(this.#site, file, source, it)).find(Boolean);
    return (await this.#admits(file, entries, 'export', entry.name, obstacle))
      ? [stepOf({ exports: entries.map((it) => ({ file, entry: it })) })]
      : [];
  }

  /** Takes the entries, or notes why not. */
  async #admits(
    file: SourceFile,
    entries: readonly (Import | Export)[],
    kind: 'import' | 'export',
    name: string,
    obstacle?: string,
  ): Promise<boolean> {
    const subject = entrySubject(this.#site.view, file.path, kind, name);
    const reason =
      this.#wishes.keep.get(keyOf(subject))?.reason ??
      ((await areLinesUncommitted(this.#site, file, characterAt(entries[0]!.start))) ? UNCOMMITTED : obstacle);
    if (reason) this.kept.push({ ...subject, reason });
    else for (const it of entries) this.#taken.add(it);
    return !reason;
  }
}

/** From the index of an import in `later` to the same one in `first`. Those that look alike keep their order. */
function originalImports(first: SourceFile, later: SourceFile, stays: (binding: Import) => boolean) {
  const key = ({ specifier, name, alias }: Import) => `${specifier}\0${name}\0${alias}`;
  const alike = (entries: [number, Import][]) => groupBy(entries, ([, it]) => key(it));
  const before = once(() => alike([...first.facts.imports.entries()].filter(([, it]) => stays(it))));
  const after = once(() => alike([...later.facts.imports.entries()]));
  return (index: number): [number, Import] | undefined => {
    const [then, now] = [before(), after()].map((it) => it.get(key(later.facts.imports[index]!)) ?? []);
    return then!.length === now!.length ? then![now!.findIndex(([at]) => at === index)] : undefined;
  };
}
