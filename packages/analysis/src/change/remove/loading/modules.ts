// The repository as modules that load each other, for the languages in which an import runs code where it stands.
import type { Import } from '@reforge/parser';
import { derived, memoize } from '../../../base/collections.ts';
import { filesLoadedWith, isLoading } from '../../../edit/loading/imports.ts';
import { isStandardModule } from '../../../edit/loading/known-packages.ts';
import { dottedName, outsideEffects } from '../../../edit/loading/outside-modules.ts';
import { keepsImportsInPlace } from '../../../edit/loading/settings.ts';
import type { Excision } from '../../../edit/remove/excision.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isPattern } from '../../../graph/imports.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { actionsOf } from './actions.ts';
import {
  isSensitive,
  type Link,
  loadersOf,
  loadsOf,
  type Module,
  reachedFrom,
  STAYS,
  type Start,
  type Step,
} from './order.ts';
import { cyclesAmong, startingFiles } from './starts.ts';
import { type Borrowed, borrowedSubmodules, modulesLoaded } from './submodules.ts';
import { timingOf } from './timing.ts';

/** An import that need not run while its file loads. No other can count on it, and it is a start of its own. */
interface Uncertain extends Start {
  /** Stands for it among its file's steps: an effect, if it could have one. */
  standIn: Module;
}

export class Modules {
  readonly #excision: Excision;
  readonly #graph: Graph;
  readonly #links: ReadonlyMap<Import, Link>;
  readonly #borrowed: Borrowed;
  readonly #files = new Map<Module, SourceFile>();
  readonly #outside = memoize((_name: string): Module => ({ steps: [{ kind: 'effect' }] }));
  readonly #own = memoize((file: SourceFile): Module => {
    const module = { steps: [] };
    this.#files.set(module, file);
    return module;
  });
  readonly #uncertain: Uncertain[] = [];
  readonly #awaiting = new Set<Module>();

  /** `links` has the imports that are to go. */
  constructor(excision: Excision, links: ReadonlyMap<Import, Link>) {
    const { graph } = excision.site.view;
    this.#excision = excision;
    this.#graph = graph;
    this.#links = links;
    const leaving = derived(
      ({ facts }: SourceFile) => new Set(facts.imports.filter((it) => links.has(it)).map((it) => it.start)),
    );
    this.#borrowed = borrowedSubmodules(
      graph,
      (file, offset) => !excision.isGone(file, offset) && !leaving(file).has(offset),
    );
    for (const file of graph.files.filter((it) => graph.evaluator.resolverOf(it).semantics.isDynamic))
      this.#own(file).steps = file.facts.imports.flatMap((_, index) => this.#loadsOf(file, index));
  }

  /** The programs that could notice the change, with all that their modules do. */
  async starts(): Promise<Start[]> {
    const all = [...this.#files.keys()];
    const cutIn = ({ steps }: Module) => loadsOf(steps).filter(({ link }) => link.isCut);
    const cycles = cyclesAmong(all);
    const behind = reachedFrom(all.flatMap(cutIn).map(({ to }) => to));
    if (behind.size === 0) return [];
    const programs = startingFiles(this.#excision, this.#files, cycles).map((file) => ({
      module: {
        steps: filesLoadedWith(this.#graph, file).map((it): Step => ({ kind: 'load', to: this.#own(it), link: STAYS })),
      },
      isTest: file.role === 'test',
    }));
    const affected = loadersOf([...all, ...programs.map((it) => it.module)], (it) => cutIn(it).length > 0);
    const rest = [...reachedFrom(affected)].filter((it) => !behind.has(it));
    // Reading a file's effects means parsing it, so first see whether the imports lead to anything that could matter.
    await this.#describe(behind, cycles);
    if (![...behind].some(isSensitive)) return [];
    await this.#describe(rest, cycles);
    this.#keepWaiting(all);
    const hasEffect = ({ steps }: Module) => steps.some((it) => it.kind === 'effect');
    const effective = loadersOf(reachedFrom(this.#uncertain.map((it) => it.module)), hasEffect);
    for (const { module, standIn } of this.#uncertain)
      if (effective.has(module)) standIn.steps.push({ kind: 'effect' });
    return [...programs.filter((it) => affected.has(it.module)), ...this.#uncertain];
  }

  /** A module that waited for a top-level `await` must still wait, or it would run ahead of those that never did. */
  #keepWaiting(all: readonly Module[]): void {
    const awaits = (it: Module) => this.#awaiting.has(it);
    const waited = loadersOf(all, awaits);
    const waits = loadersOf(all, awaits, (link) => !link.isCut);
    for (const module of waited) {
      if (waits.has(module) || this.#excision.deleted.has(this.#files.get(module)!)) continue;
      const loads = loadsOf(module.steps).filter(({ to }) => waited.has(to));
      if (loads.every(({ link }) => link.isCut)) loads[0]!.link.isCut = false;
    }
  }

  #loadsOf(file: SourceFile, index: number): Step[] {
    const graph = this.#graph;
    const binding = file.facts.imports[index]!;
    const link = this.#links.get(binding) ?? STAYS;
    const isGone = this.#excision.isGone(file, binding.start) || this.#excision.erased.has(binding);
    if ((link === STAYS && isGone) || !isLoading(graph, file, index)) return [];
    const target = graph.importTargets(file)[index]!;
    const modules =
      'files' in target
        ? target.files.flatMap((it) => filesLoadedWith(graph, it, binding.name === '*')).map(this.#own)
        : [...outsideEffects(graph, file, index), ...this.#borrowedBy(file, binding)].map(this.#outside);
    return modules.map((to) => ({ kind: 'load', to, link }));
  }

  /** A module may load any submodule of its own package, and one from outside the standard library may load any at all. */
  #borrowedBy(file: SourceFile, binding: Import): string[] {
    if (file.family !== 'python') return [];
    const dotted = dottedName(binding);
    const loaded = modulesLoaded(binding);
    return [...this.#borrowed.outside].flatMap((it) => {
      if (loaded.includes(it)) return it;
      const mayLoad = isStandardModule(dotted)
        ? dotted.includes('.') && it.startsWith(`${loaded[0]}.`)
        : isStandardModule(it);
      return mayLoad ? `${it} by ${binding.specifier}` : [];
    });
  }

  /** Puts what each file does in among its imports. */
  async #describe(modules: Iterable<Module>, cycles: ReadonlyMap<Module, number>): Promise<void> {
    const excision = this.#excision;
    for (const module of modules) {
      const file = this.#files.get(module);
      if (!file) continue;
      const { effects, registrations, reads, uses, awaits } = await actionsOf(excision.site).loadTime(file);
      if (awaits) this.#awaiting.add(module);
      const isInCycle = (other: Module) =>
        other !== module && cycles.has(other) && cycles.get(other) === cycles.get(module);
      const placed: { offset: number; step: Step }[] = [];
      const place = (offset: number, step: Step) => {
        if (!excision.isGone(file, offset)) placed.push({ offset, step });
      };
      for (const offset of [...effects, ...registrations]) place(offset, { kind: 'effect' });
      for (const offset of reads) place(offset, { kind: 'read' });
      for (const { offset, of } of uses)
        if (isInCycle(this.#own(of))) place(offset, { kind: 'need', of: this.#own(of) });
      if (this.#borrowed.own.has(file)) placed.push({ offset: Number.MAX_SAFE_INTEGER, step: { kind: 'effect' } });
      const isHoisting = !keepsImportsInPlace(this.#graph, file.path);
      const firstEffect = effects.find((it) => !excision.isGone(file, it));
      for (const [index, binding] of file.facts.imports.entries()) {
        const loads = this.#loadsOf(file, index);
        if (loads.length === 0) continue;
        const timing = isPattern(file, index) ? 'later' : await timingOf(excision, file, binding);
        const offset = timing === 'declared' && isHoisting ? -1 : binding.start;
        if (timing === 'conditional' || timing === 'later') {
          const standIn: Module = { steps: [] };
          const alternatives = isPattern(file, index) ? loads.map((it) => [it]) : [loads];
          for (const steps of alternatives)
            this.#uncertain.push({ module: { steps }, isTest: file.role === 'test', standIn });
          if (timing === 'conditional')
            placed.push({ offset, step: { kind: 'load', to: standIn, link: this.#links.get(binding) ?? STAYS } });
          continue;
        }
        for (const step of loads) placed.push({ offset, step });
        // Taking a name from a module reads it at once, and a function that is called early may read any import.
        const { to } = loadsOf(loads).at(-1)!;
        const readAt = timing === 'declared' ? firstEffect : binding.name ? offset : undefined;
        if (readAt !== undefined && isInCycle(to) && !this.#links.has(binding)) place(readAt, { kind: 'need', of: to });
      }
      module.steps = placed.sort((a, b) => a.offset - b.offset).map(({ step }) => step);
    }
  }
}
