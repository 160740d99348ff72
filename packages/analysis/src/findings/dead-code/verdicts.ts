// Turns what no root reaches into findings, each with its confidence and a reason that a person can check.
import { derived, groupBy } from '../../base/collections.ts';
import { baseName, relativeTo } from '../../base/paths.ts';
import type { Project } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import { fileNode, type GraphNode } from '../../graph/nodes.ts';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { type Liveness, livenessOf } from '../../liveness/liveness.ts';
import type { Companion, DeadCode, Proof, UnusedFile } from './findings.ts';
import { Groups } from './groups.ts';
import { judgementsIn } from './judgements.ts';
import { type Judgement, Proofs } from './proofs.ts';
import { verdict } from './reasons.ts';

/** A longer `remove_with` is of no use to anyone, and without all of it the promise of `high` cannot be kept. */
const MAX_GROUP = 40;
/** A group has the first of these that any of its members needs. */
const WIDEST_FIRST: readonly Proof[] = ['closed_project', 'type_never_leaves', 'sealed'];

export const verdictsOf = derived((view: View) => new Verdicts(view, livenessOf(view.graph)));

/** Those that may load what looks unused in a project, and so are worth declaring. */
export function unknownLoaders(view: View, project: Project): string[] {
  return verdictsOf(view).proofs.projects.unknownAmong(filesWithDeadCode(view.graph).get(project) ?? []);
}

const filesWithDeadCode = derived((graph: Graph) => {
  const liveness = livenessOf(graph);
  const hasDeadCode = (file: SourceFile) =>
    !liveness.isLoaded(file) || graph.program.symbolsIn(file).some((it) => !liveness.reach.has(it));
  return groupBy(graph.files.filter(hasDeadCode), ({ project }) => project);
});

export class Verdicts {
  readonly proofs: Proofs;
  readonly #view: View;
  readonly #liveness: Liveness;
  readonly #groups: Groups;
  readonly #judgements: ReturnType<typeof judgementsIn>;

  constructor(view: View, liveness: Liveness) {
    this.#view = view;
    this.#liveness = liveness;
    this.#groups = new Groups(view.graph, liveness.edges, liveness.reach, MAX_GROUP);
    this.proofs = new Proofs(view, liveness, this.#groups);
    this.#judgements = judgementsIn(view, liveness, this.#groups, this.proofs);
  }

  /** The units that could be reported, before any is judged. */
  candidates(isWanted: (unit: SymbolId) => boolean): SymbolId[] {
    return listable(this.#view.graph, this.#groups).filter(isWanted);
  }

  /** Whether a candidate is reported at all. */
  isReported(unit: SymbolId): boolean {
    return !this.#groups.groupOf(unit, MAX_GROUP).some((it) => this.proofs.doubts.isProbablyUsed(it));
  }

  deadSymbols(isWanted: (unit: SymbolId) => boolean): DeadCode[] {
    const units = this.candidates(isWanted).filter((it) => this.isReported(it));
    const judgements = this.#judgements.judge(units);
    return units.map((it) => this.#findingFor(this.#groups.groupOf(it, MAX_GROUP), judgements));
  }

  unusedFiles(among: readonly SourceFile[]): UnusedFile[] {
    const { graph } = this.#view;
    const files = among.filter((it) => !this.#liveness.isLoaded(it) && !isMarker(graph, it));
    const judgements = this.#judgements.judge(files.map((it) => fileNode(graph, it)));
    return files.map((it) => this.#findingForFile(it, judgements.get(fileNode(graph, it))!));
  }

  /** The finding is about the group's first member. */
  #findingFor(group: SymbolId[], judgements: ReadonlyMap<GraphNode, Judgement>): DeadCode {
    const view = this.#view;
    const { program } = view.graph;
    const unit = group[0]!;
    const isWhole = group.length <= MAX_GROUP;
    const stranded = isWhole ? this.#groups.strandedBy(group) : [];
    const loaded = stranded.find(({ mayHaveEffect }) => mayHaveEffect);
    const ofGroup = this.#judgeGroup(group, judgements);
    const judgement =
      ofGroup.proof && loaded
        ? { doubt: { text: `the last import of ${loaded.name} goes with it, which may have an effect` } }
        : ofGroup;
    const members = isWhole ? group : [];
    const listed = (symbol: string, kind: Companion['kind'], file: SourceFile, offset: number): Companion => ({
      symbol,
      kind,
      file: view.show(file.path),
      line: lineOf(file, offset),
    });
    const companions = [
      ...members.slice(1).map((it) => place(view, it)),
      ...members.flatMap((it) => this.#groups.listingsOf(it)).map((it) => listed(it.name, it.kind, it.file, it.offset)),
      ...stranded.map(({ file, index, name }) => listed(name, 'import', file, file.facts.imports[index]!.start)),
    ];
    const entry = `${this.#entryFor(program.fileOf(unit))}#${program.definition(unit).name}`;
    return {
      ...describe(view, unit),
      ...verdict(view, this.#factAbout(unit), judgement, entry),
      ...(companions.length > 0 && { remove_with: companions }),
    };
  }

  #factAbout(unit: SymbolId): string {
    const { program, evaluator } = this.#view.graph;
    const users = this.#groups.usersOf(unit).filter((it) => evaluator.holderOf(it) !== unit);
    const names = [...new Set(users.map((it) => program.definition(it).name))];
    if (names.length > 0)
      return `only dead code uses it (${names.slice(0, 3).join(', ')}${names.length > 3 ? ', …' : ''})`;
    return this.#liveness.isLoaded(program.fileOf(unit)) ? 'nothing uses it' : 'nothing uses it or its file';
  }

  #findingForFile(file: SourceFile, judged: Judgement): UnusedFile {
    const view = this.#view;
    const importers = this.#judgements.importersOf(file, MAX_GROUP);
    const isWhole = importers.length <= MAX_GROUP;
    const judgement =
      judged.doubt || isWhole ? judged : { doubt: { text: `more than ${MAX_GROUP} unused files must go with it` } };
    const fact = importers.length > 0 ? 'only dead code imports it' : 'nothing imports or names it';
    const companions = isWhole ? importers.filter((it) => !this.#liveness.isLoaded(it)) : [];
    return {
      file: view.show(file.path),
      ...verdict(view, fact, judgement, this.#entryFor(file)),
      ...(companions.length > 0 && { remove_with: companions.map(({ path }) => ({ file: view.show(path) })) }),
    };
  }

  /** The judgement of its first member, if all that must go with that can be listed. */
  #judgeGroup(group: SymbolId[], judgements: ReadonlyMap<GraphNode, Judgement>): Judgement {
    const own = judgements.get(group[0]!)!;
    if (own.doubt) return own;
    if (group.length > MAX_GROUP) return { doubt: { text: `more than ${MAX_GROUP} dead symbols must go with it` } };
    const [user] = group.flatMap((it) => this.#groups.topLevelsUsing(it));
    if (user) return { doubt: { text: `the unused file ${this.#view.show(user.path)} must go first` } };
    return { proof: WIDEST_FIRST.find((proof) => group.some((it) => judgements.get(it)!.proof === proof))! };
  }

  #entryFor({ path }: SourceFile): string {
    return relativeTo(this.#view.graph.settings.base, path);
  }
}

/** A file that declares nothing marks a package or carries its documentation. One that is blank is only left over. */
function isMarker({ texts }: Graph, { facts, path }: SourceFile): boolean {
  if (facts.definitions.length + facts.exports.length > 0) return false;
  return baseName(path).startsWith('__') || texts.read(path).trim() !== '';
}

/** Members of a dead type are not listed again. */
export function listable({ program, evaluator }: Graph, { units }: Pick<Groups, 'units'>): SymbolId[] {
  const dead = new Set(units);
  return units.filter((unit) => {
    const { kind, name } = program.definition(unit);
    return !dead.has(evaluator.holderOf(unit)) && kind !== 'impl' && kind !== 'field' && name !== '' && name !== '_';
  });
}

export function describe(view: View, symbol: SymbolId): Omit<DeadCode, 'confidence' | 'reason'> {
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
