// The repository as modules that load each other, for the languages in which an import runs code where it stands.
import type { Import } from '@reforge/parser/internal';
import { derived, memoize } from '../../../base/collections.ts';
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
} from '../../../edit/loading/links.ts';
import type { Excision } from '../../../edit/remove/excision.ts';
import { spanAt } from '../../../edit/text/spans.ts';
import { components } from '../../../findings/cycles/knots.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isPattern } from '../../../graph/imports.ts';
import { fileNode } from '../../../graph/nodes.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { Borrowed, ModuleLoading } from '../../../languages/contract/loading.ts';
import { supportOf } from '../../../languages/index.ts';
import { livenessOf } from '../../../liveness/liveness.ts';
import { isAlsoStart } from '../../loading/starts.ts';
import { loadTimeOf } from './actions.ts';

/** An import that need not run while its file loads. No other can count on it, and it is a start of its own. */
interface Uncertain extends Start {
  /** Stands for it among its file's steps: an effect, if it could have one. */
  standIn: Module;
}

/** A `declared` import is seen by the compiler, and one that runs `later` is no part of loading the file. */
type Timing = 'declared' | 'in place' | 'conditional' | 'later';

export class Modules {
  readonly #loading: ModuleLoading;
  readonly #excision: Excision;
  readonly #graph: Graph;
  readonly #links: ReadonlyMap<Import, Link>;
  readonly #borrowed: Borrowed | undefined;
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
  constructor(loading: ModuleLoading, excision: Excision, links: ReadonlyMap<Import, Link>) {
    const { graph } = excision.site.view;
    this.#loading = loading;
    this.#excision = excision;
    this.#graph = graph;
    this.#links = links;
    const leaving = derived(
      ({ facts }: SourceFile) => new Set(facts.imports.filter((it) => links.has(it)).map((it) => it.start)),
    );
    this.#borrowed = loading.findBorrowed?.(graph, (file, at) => excision.isGone(file, at) || leaving(file).has(at));
    for (const file of graph.files.filter((it) => supportOf(it.language).loading === loading))
      this.#own(file).steps = file.facts.imports.flatMap((_, index) => this.#loadsOf(file, index));
  }

  /** The programs that could notice the change, with all that their modules do. */
  async starts(): Promise<Start[]> {
    const all = [...this.#files.keys()];
    const cutIn = ({ steps }: Module) => loadsOf(steps).filter(({ link }) => link.isCut);
    const cycles = cyclesAmong(all);
    const behind = reachedFrom(all.flatMap(cutIn).map(({ to }) => to));
    if (behind.size === 0) return [];
    const programs = this.#startingFiles(cycles).map((file) => ({
      module: {
        steps: this.#loading
          .filesLoadedWith(this.#graph, file)
          .map((it): Step => ({ kind: 'load', to: this.#own(it), link: STAYS })),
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

  /** The files at which a program may begin. */
  #startingFiles(cycles: ReadonlyMap<Module, number>): SourceFile[] {
    const [excision, graph, files] = [this.#excision, this.#graph, this.#files];
    const { entry } = livenessOf(graph).roots.tiers;
    const groupOf = (module: Module) => cycles.get(module) ?? module;
    const imported = new Set<Module | number>();
    for (const [module, { role }] of files)
      for (const { to } of role === 'test' ? [] : loadsOf(module.steps))
        if (groupOf(to) !== groupOf(module)) imported.add(groupOf(to));
    const isStart = (module: Module, file: SourceFile) => {
      if (file.role === 'test' || isAlsoStart(this.#loading, graph, file)) return true;
      return !imported.has(groupOf(module)) && (entry.has(fileNode(graph, file)) || isUntouched(module, file));
    };
    // Of a cycle that nothing else imports, the entry points are enough. A file of types never runs.
    const isUntouched = (module: Module, file: SourceFile) =>
      !cycles.has(module) && excision.site.importsOf(file).every((it) => it.file.role === 'test');
    return [...files].flatMap(([module, file]) => (!excision.deleted.has(file) && isStart(module, file) ? file : []));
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
    if ((link === STAYS && isGone) || !this.#loading.isLoading(graph, file, index)) return [];
    const target = graph.importTargets(file)[index]!;
    const modules =
      'files' in target
        ? target.files.flatMap((it) => this.#loading.filesLoadedWith(graph, it, binding.name === '*')).map(this.#own)
        : [...this.#loading.outsideEffects(graph, file, index), ...(this.#borrowed?.loadedBy(binding) ?? [])].map(
            this.#outside,
          );
    return modules.map((to) => ({ kind: 'load', to, link }));
  }

  async #timingOf(file: SourceFile, { kind, start }: Import): Promise<Timing> {
    const { declarations } = this.#loading;
    // Only a file that can load a module in mid-flow needs parsing.
    if (kind !== 'lazy' && declarations?.areAll(file)) return 'declared';
    const source = await this.#excision.site.source(file);
    const { deferred, conditional, statements } = source.layout.execution;
    if (spanAt(deferred, start)) return 'later';
    if (kind === 'lazy' || spanAt(conditional, start)) return 'conditional';
    const statement = spanAt(statements, start);
    return statement && declarations?.pattern.test(source.slice(statement)) ? 'declared' : 'in place';
  }

  /** Puts what each file does in among its imports. */
  async #describe(modules: Iterable<Module>, cycles: ReadonlyMap<Module, number>): Promise<void> {
    const excision = this.#excision;
    for (const module of modules) {
      const file = this.#files.get(module);
      if (!file) continue;
      const { effects, registrations, reads, uses, awaits } = await loadTimeOf(excision.site, file);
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
      if (this.#borrowed?.own.has(file)) placed.push({ offset: Number.MAX_SAFE_INTEGER, step: { kind: 'effect' } });
      const isHoisting = this.#loading.declarations?.areHoisted(this.#graph, file);
      const firstEffect = effects.find((it) => !excision.isGone(file, it));
      for (const [index, binding] of file.facts.imports.entries()) {
        const loads = this.#loadsOf(file, index);
        if (loads.length === 0) continue;
        const timing = isPattern(file, index) ? 'later' : await this.#timingOf(file, binding);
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

/** Numbers the cycles, and gives each module that is in one its number. */
function cyclesAmong(modules: readonly Module[]): Map<Module, number> {
  const indexes = new Map(modules.map((it, at) => [it, at]));
  const successors = modules.map(({ steps }) => loadsOf(steps).flatMap(({ to }) => indexes.get(to) ?? []));
  const cycles = components(successors).filter((it) => it.length > 1);
  return new Map(cycles.flatMap((cycle, number) => cycle.map((at) => [modules[at]!, number] as const)));
}
