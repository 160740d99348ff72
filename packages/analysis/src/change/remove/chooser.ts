// Chooses declarations and files, round by round, in an order in which each beginning of the list can go by itself.
import { closure, derived, groupBy, memoize } from '../../base/collections.ts';
import { joinPath } from '../../base/paths.ts';
import type { Excision } from '../../edit/remove/excision.ts';
import type { Site } from '../../edit/remove/site.ts';
import { fileSubject, type Kept, keyOf, subjectOf } from '../../edit/remove/subjects.ts';
import { findDeadCode, findUnusedFiles } from '../../findings/dead-code/dead-symbols.ts';
import { unreadFields } from '../../findings/dead-code/fields/unread.ts';
import { obstacleToField } from '../../findings/dead-code/fields/verdicts.ts';
import { type Confidence, type DeadCode, isAtLeast } from '../../findings/dead-code/findings.ts';
import { Groups } from '../../findings/dead-code/groups.ts';
import { select } from '../../findings/selection.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import { isUncommitted, obstacleTo, UNCOMMITTED } from './obstacles.ts';
import { type Step, stepOf, type Wishes } from './steps.ts';

const WORK_IN_PROGRESS = `${UNCOMMITTED}; name it to remove it`;
const IN_USE = 'it is in use; explain_symbol says why';
const UNREPORTED = 'it is not reported as dead by itself; if the type that holds it is, name that';

/** Smaller groups go first, so that steps are small. Beyond this size they are not told apart. */
const SORTED_SIZE = 64;

export class Chooser {
  readonly #site: Site;
  readonly #wishes: Wishes;
  readonly #taken = new Set<SymbolId>();
  readonly #deleted = new Set<SourceFile>();
  readonly #kept = new Map<SymbolId | SourceFile, string>();
  /** Of the round in hand. */
  #steps: Step[] = [];
  #now: Graph;
  #firstGroups: Groups | undefined;

  constructor(site: Site, wishes: Wishes) {
    this.#site = site;
    this.#wishes = wishes;
    this.#now = site.view.graph;
  }

  get kept(): Kept[] {
    const { view } = this.#site;
    return [...this.#kept]
      .filter(([it]) => (typeof it === 'number' ? !this.#isGone(it) : !this.#deleted.has(it)))
      .map(([it, reason]) => ({ ...(typeof it === 'number' ? subjectOf(view, it) : fileSubject(view, it)), reason }));
  }

  /** `view` shows the repository after `excision`, or as it is. Returns what more can go. */
  async round(view: View, excision?: Excision): Promise<Step[]> {
    const { named, minConfidence, includes } = this.#wishes;
    const { graph } = view;
    this.#steps = [];
    this.#now = graph;
    const original = originalsOf(this.#site.view.graph, graph, excision);
    const { edges, reach } = livenessOf(graph);
    const groups = new Groups(graph, edges, minConfidence === 'low' ? livenessOf(graph).reachWithout('api') : reach);
    const units = new Set(groups.units);
    const whole = select(view);
    // What the user names may lie in a copied library.
    const selection = named.size > 0 ? { ...whole, reports: whole.reportsUnused } : whole;
    this.#firstGroups ??= groups;
    const findings = findDeadCode(selection, named.size > 0 && !excision ? 'low' : minConfidence);
    const found = new Map(findings.map((it) => [symbolOf(view, it), it]));
    /** The units, with all that must go with them and has not gone yet. */
    const groupOf = (first: readonly SymbolId[], limit = Number.POSITIVE_INFINITY) => {
      const group = new Set(first);
      const add = (unit: SymbolId) => {
        if (limit < Number.POSITIVE_INFINITY || !this.#taken.has(original(unit) ?? NO_SYMBOL)) group.add(unit);
      };
      for (const member of group) {
        if (group.size > limit) break;
        for (const user of groups.usersOf(member)) add(user);
        // A dead type may need its methods in order to compile, so they do not go before it.
        const holder = graph.evaluator.holderOf(member);
        if (units.has(holder) && isAtLeast(found.get(holder)?.confidence ?? 'low', minConfidence)) add(holder);
      }
      return [...group].map(original);
    };
    if (named.size === 0) await this.#chooseFiles(view, groupOf, units);

    const candidates = [...found].flatMap(([unit, finding]) => {
      const symbol = original(unit);
      const isAsked = symbol !== undefined && (named.has(symbol) || includes(joinPath(view.prefix, finding.file)));
      return isAsked ? { finding, symbol, unit, size: groupOf([unit], SORTED_SIZE).length } : [];
    });
    if (!excision) for (const it of named) this.#kept.set(it, reach.has(it) ? IN_USE : UNREPORTED);
    for (const { finding, symbol, unit } of candidates.sort((a, b) => a.size - b.size)) {
      if (this.#isGone(symbol)) continue;
      const group = groupOf([unit]) as SymbolId[];
      if (group.some((it) => it === undefined)) continue;
      if (named.size > 0 && !named.has(symbol) && !group.every((it) => this.#servesRemoved(it))) continue;
      const obstacle =
        doubtAbout(finding, minConfidence, units.has(unit) || unreadFields(graph).has(unit)) ??
        obstacleToField(view, unit) ??
        (await this.#add({ symbols: group, files: [] }));
      if (obstacle) this.#kept.set(symbol, obstacle);
    }
    return this.#steps;
  }

  /** A file goes with the dead files that import it, and with whatever uses its declarations. */
  async #chooseFiles(view: View, groupOf: (units: SymbolId[]) => (SymbolId | undefined)[], units: Set<SymbolId>) {
    const { includes, minConfidence } = this.#wishes;
    const { program } = view.graph;
    const first = this.#site.view.graph.program;
    const paths = findUnusedFiles(select(view), minConfidence).map(({ file }) => joinPath(view.prefix, file));
    const unused = new Set(paths.filter(includes).map((path) => first.fileAt(path)!));
    const stillImports = (importer: SourceFile, { path }: SourceFile) => {
      const now = program.fileAt(importer.path);
      return now && !this.#deleted.has(importer) && view.graph.importEdges(now).some(({ to }) => to.path === path);
    };
    for (const file of unused) {
      if (this.#deleted.has(file)) continue;
      const files = closure([file], (it) =>
        this.#site.importsOf(it).flatMap(({ file: importer }) => (stillImports(importer, it) ? importer : [])),
      );
      if (![...files].every((it) => unused.has(it))) continue;
      const symbols = [...files].flatMap((it) =>
        program.symbolsIn(program.fileAt(it.path)!).filter((s) => units.has(s)),
      );
      const group = groupOf(symbols);
      if (group.includes(undefined)) continue;
      const obstacle = [...files].some(({ path }) => this.#site.uncommitted.has(path))
        ? WORK_IN_PROGRESS
        : await this.#add({ symbols: group as SymbolId[], files: [...files] });
      if (obstacle) this.#kept.set(file, obstacle);
    }
  }

  /** Adds the step, or says why not. */
  async #add(step: Pick<Step, 'symbols' | 'files'>): Promise<string | undefined> {
    const site = this.#site;
    const { program } = site.view.graph;
    const { named, keep } = this.#wishes;
    const symbols = step.symbols.filter((it) => !this.#isGone(it));
    const going = new Set([...symbols, ...step.files]);
    const isGone = (file: SourceFile, offset: number) =>
      going.has(file) || this.#isGoneAt(file, offset, (it) => going.has(it));
    for (const file of step.files) {
      const known = keep.get(keyOf(fileSubject(site.view, file)));
      if (known) return known.reason;
    }
    for (const symbol of symbols) {
      const subjects = [subjectOf(site.view, symbol), fileSubject(site.view, program.fileOf(symbol))];
      const known = subjects.map((it) => keep.get(keyOf(it))).find(Boolean);
      const isUnfinished = !named.has(symbol) && (await isUncommitted(site, symbol));
      const home = program.fileOf(symbol);
      const rest = { isGone, goesWhole: going.has(home), isLoaded: this.#isLoaded(home) };
      const obstacle = known?.reason ?? (isUnfinished ? WORK_IN_PROGRESS : await obstacleTo(site, symbol, rest));
      if (!obstacle) continue;
      if (symbol === step.symbols[0] && step.files.length === 0) return obstacle;
      return `${program.definition(symbol).name} would have to go with it, and stays`;
    }
    this.#steps.push(stepOf({ symbols, files: step.files }));
    for (const symbol of symbols) this.#taken.add(symbol);
    for (const file of step.files) this.#deleted.add(file);
    return undefined;
  }

  #isLoaded({ path }: SourceFile): boolean {
    return livenessOf(this.#now).isLoaded(this.#now.program.fileAt(path)!);
  }

  #servesRemoved(unit: SymbolId): boolean {
    return this.#firstGroups!.groupOf(unit, Number.POSITIVE_INFINITY).some((it) => this.#taken.has(it));
  }

  #isGone(symbol: SymbolId): boolean {
    const { program } = this.#site.view.graph;
    return this.#isGoneAt(program.fileOf(symbol), program.definition(symbol).nameStart, undefined, symbol);
  }

  /** With `self`, a declaration that only shares its text does not count. */
  #isGoneAt(file: SourceFile, offset: number, goesToo?: (symbol: SymbolId) => boolean, self?: SymbolId): boolean {
    const own = self === undefined ? undefined : file.facts.definitions[self - file.firstSymbol];
    return (
      this.#deleted.has(file) ||
      this.#site.symbolsAround(file, offset).some((it) => {
        if (it !== self && file.facts.definitions[it - file.firstSymbol]!.start === own?.start) return false;
        return this.#taken.has(it) || goesToo?.(it);
      })
    );
  }
}

/** A `low` finding that is no unit is one that only tests use. */
function doubtAbout({ confidence, reason }: DeadCode, least: Confidence, isUnit: boolean): string | undefined {
  if (!isAtLeast(confidence, least)) return `its confidence is ${confidence}: ${reason}`;
  return isUnit ? undefined : `${reason}, and they would have to go first`;
}

function symbolOf({ graph: { program }, prefix }: View, finding: DeadCode): SymbolId {
  const file = program.fileAt(joinPath(prefix, finding.file))!;
  return symbolsByPlace(file).get(`${finding.symbol} ${finding.kind} ${finding.line}`)![0]!;
}

const symbolsByPlace = derived((file: SourceFile) =>
  groupBy(
    file.facts.definitions.map((_, at) => file.firstSymbol + at),
    (symbol) => {
      const { name, kind, start } = file.facts.definitions[symbol - file.firstSymbol]!;
      return `${name} ${kind} ${lineOf(file, start)}`;
    },
  ),
);

/** From a symbol of `later` to the same one in `first`. What an edit leaves of a file's declarations keeps its order. */
function originalsOf(first: Graph, later: Graph, excision: Excision | undefined) {
  const leftIn = memoize((file: SourceFile) =>
    first.program.symbolsIn(file).filter((it) => !excision?.isGone(file, first.program.definition(it).nameStart)),
  );
  return (symbol: SymbolId): SymbolId | undefined => {
    if (!excision) return symbol;
    const now = later.program.fileOf(symbol);
    const left = leftIn(first.program.fileAt(now.path)!);
    const found = left.length === now.facts.definitions.length ? left[symbol - now.firstSymbol] : undefined;
    return found !== undefined && first.program.definition(found).name === later.program.definition(symbol).name
      ? found
      : undefined;
  };
}
