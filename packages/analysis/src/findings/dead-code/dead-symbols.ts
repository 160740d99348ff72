// Symbols and files that no root reaches, each with its confidence and a reason that a person can check.
import { derived, memoize } from '../../collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { isInlineTest } from '../../graph/inline-tests.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import { importedIn } from '../../liveness/namesakes.ts';
import type { View } from '../../repository/open.ts';
import { compareText } from '../../repository/paths.ts';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../resolve/program.ts';
import type { Selection } from '../../scan/selection.ts';
import { Doubts } from './doubts.ts';
import { CONFIDENCES, type Companion, type Confidence, type DeadCode, isAtLeast, type UnusedFile } from './findings.ts';
import { Groups } from './groups.ts';

/** A longer `remove_with` is of no use to anyone, and without all of it the promise of `high` cannot be kept. */
const MAX_GROUP = 40;

/** Surest first, then source before tests, then longest first. */
export function findDeadCode(selection: Selection, minConfidence: Confidence = 'medium'): DeadCode[] {
  const { view } = selection;
  const { program } = view.graph;
  const verdicts = verdictsOf(view);
  const isReported = (unit: SymbolId) => selection.reports(program.fileOf(unit));
  const dead = listable(view.graph, verdicts.groups)
    .filter((unit) => isReported(unit) && !verdicts.isProbablyUsed(unit))
    .map((unit) => verdicts.findingFor(unit));
  const findings = minConfidence === 'low' ? [...dead, ...barelyUsed(view, isReported)] : dead;
  const tests = new Set(selection.files.filter(({ role }) => role === 'test').map(({ path }) => view.show(path)));
  const isTest = ({ file }: DeadCode) => Number(tests.has(file));
  return findings
    .filter(({ confidence }) => isAtLeast(confidence, minConfidence))
    .sort(
      (a, b) =>
        CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence) ||
        isTest(a) - isTest(b) ||
        b.end_line - b.line - (a.end_line - a.line) ||
        compareText(a.file, b.file) ||
        a.line - b.line,
    );
}

export function findUnusedFiles(
  { view, files, reports }: Selection,
  minConfidence: Confidence = 'medium',
): UnusedFile[] {
  const liveness = livenessOf(view.graph);
  const unused = files.filter((file) => reports(file) && !liveness.isLoaded(file) && !isMarker(file));
  return unused
    .map((file) => verdictsOf(view).findingForFile(file))
    .filter(({ confidence }) => isAtLeast(confidence, minConfidence))
    .sort((a, b) => CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence));
}

/** A file with nothing in it marks a package or carries its documentation. */
function isMarker({ facts }: SourceFile): boolean {
  return facts.definitions.length + facts.exports.length === 0;
}

/** Members of a dead type are not listed again. */
function listable({ program, evaluator }: Graph, { units }: Groups): SymbolId[] {
  const dead = new Set(units);
  return units.filter((unit) => {
    const { kind, name } = program.definition(unit);
    return !dead.has(evaluator.holderOf(unit)) && kind !== 'impl' && kind !== 'field' && name !== '' && name !== '_';
  });
}

const verdictsOf = derived((view: View) => new Verdicts(view));

class Verdicts {
  readonly groups: Groups;
  readonly #view: View;
  readonly #doubts: Doubts;
  readonly #doubtAbout = memoize((unit: SymbolId) => this.#doubts.about(unit));

  constructor(view: View) {
    const liveness = livenessOf(view.graph);
    this.#view = view;
    this.groups = new Groups(view.graph, liveness.edges, liveness.reach, MAX_GROUP);
    this.#doubts = new Doubts(view.graph, liveness, this.groups.units, (path) => view.show(path));
  }

  isProbablyUsed(unit: SymbolId): boolean {
    return this.groups.groupOf(unit, MAX_GROUP).some((it) => this.#doubts.isProbablyUsed(it));
  }

  findingFor(unit: SymbolId): DeadCode {
    const view = this.#view;
    const { program, evaluator } = view.graph;
    const group = this.groups.groupOf(unit, MAX_GROUP);
    const users = this.groups.usersOf(unit).filter((it) => evaluator.holderOf(it) !== unit);
    const stranded = group.length > MAX_GROUP ? [] : this.groups.strandedBy(group);
    const loaded = stranded.find(({ mayHaveEffect }) => mayHaveEffect);
    const doubt =
      this.#doubtAboutGroup(group) ??
      (loaded && `the last import of ${loaded.name} goes with it, which may have an effect`);
    const isLoaded = livenessOf(view.graph).isLoaded(program.fileOf(unit));
    const names = [...new Set(users.map((it) => program.definition(it).name))];
    const unreferenced = isLoaded ? 'nothing uses it' : 'nothing uses it or its file';
    const fact =
      names.length === 0
        ? unreferenced
        : `only dead code uses it (${names.slice(0, 3).join(', ')}${names.length > 3 ? ', …' : ''})`;
    const companions =
      group.length > MAX_GROUP
        ? []
        : [
            ...group.slice(1).map((it) => place(view, it)),
            ...group.flatMap((it) => this.#listings(it)),
            ...stranded.map(
              ({ file, index, name }): Companion => ({
                symbol: name,
                kind: 'import',
                file: view.show(file.path),
                line: lineOf(file, file.facts.imports[index]!.start),
              }),
            ),
          ];
    return {
      ...describe(view, unit),
      confidence: doubt ? 'medium' : 'high',
      reason: doubt ? `${fact}, but ${doubt}` : fact,
      ...(companions.length > 0 && { remove_with: companions }),
    };
  }

  findingForFile(file: SourceFile): UnusedFile {
    const { graph } = this.#view;
    const importer = importedIn(graph).get(file);
    const doubts = graph.program.topLevel(file).map((it) => this.#doubtAboutGroup(this.groups.groupOf(it, MAX_GROUP)));
    const gap = file.facts.gaps.length > 0 ? 'it was read only in part' : undefined;
    const imported = importer && `${this.#view.show(importer.path)}, in code that is dead too, imports it`;
    const doubt = this.#doubts.aboutFile(file) ?? gap ?? doubts.find(Boolean) ?? imported;
    return {
      file: this.#view.show(file.path),
      confidence: doubt ? 'medium' : 'high',
      reason: doubt ? `nothing live loads it, but ${doubt}` : 'nothing imports or names it',
    };
  }

  #doubtAboutGroup(group: SymbolId[]): string | undefined {
    const doubted = group.find((it) => this.#doubtAbout(it));
    if (doubted === undefined)
      return group.length > MAX_GROUP ? `more than ${MAX_GROUP} dead symbols must go with it` : undefined;
    const doubt = this.#doubtAbout(doubted)!;
    return doubted === group[0] ? doubt : `for ${this.#view.graph.program.definition(doubted).name}, ${doubt}`;
  }

  #listings(unit: SymbolId): Companion[] {
    const view = this.#view;
    return this.groups.listingsOf(unit).map(({ kind, symbol, file, offset }) => {
      return {
        symbol: view.graph.program.definition(symbol).name,
        kind,
        file: view.show(file.path),
        line: lineOf(file, offset),
      };
    });
  }
}

/** What is live only as public API, or only through tests. */
function barelyUsed(view: View, isReported: (unit: SymbolId) => boolean): DeadCode[] {
  const { graph } = view;
  const liveness = livenessOf(graph);
  const reasons = {
    test: 'only tests use it',
    api: 'it is public API, or serves some, that the repository never uses',
  };
  return (['test', 'api'] as const).flatMap((tier) => {
    const units = listable(graph, new Groups(graph, liveness.edges, liveness.reachWithout(tier), 0));
    const found = units.filter(
      (it) =>
        liveness.reach.has(it) &&
        isReported(it) &&
        graph.program.fileOf(it).role === 'source' &&
        !isInlineTest(graph, it),
    );
    return found.map((unit) => ({ ...describe(view, unit), confidence: 'low' as const, reason: reasons[tier] }));
  });
}

function describe(view: View, symbol: SymbolId): Omit<DeadCode, 'confidence' | 'reason'> {
  const { program, evaluator } = view.graph;
  const holder = evaluator.holderOf(symbol);
  const { symbol: name, ...rest } = place(view, symbol);
  return { symbol: name, ...(holder !== NO_SYMBOL && { parent: program.definition(holder).name }), ...rest };
}

function place(view: View, symbol: SymbolId) {
  const file = view.graph.program.fileOf(symbol);
  const { name, kind, start, end } = view.graph.program.definition(symbol);
  return { symbol: name, kind, file: view.show(file.path), line: lineOf(file, start), end_line: lineOf(file, end - 1) };
}
