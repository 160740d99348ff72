// Compares what programs do while they load, before a move and after it.
import { dialectOf, type FileFacts, loadOperationReader, type Operations } from '@reforge/parser/internal';
import { append, groupBy, memoize } from '../../../base/collections.ts';
import { type Difference, type Part, Shared, type State, type Step, type Trace } from '../../../edit/loading/steps.ts';
import { listed, type Move } from '../../../edit/move/move.ts';
import type { Graph } from '../../../graph/graph.ts';
import { lineOf, type SourceFile } from '../../../graph/resolve/program.ts';
import { supportOf } from '../../../languages/index.ts';
import { Footprints } from './footprints.ts';
import { loadedLate, moduleTraces, type OperationsIn } from './modules.ts';
import { mayOverlap, routesOn } from './routes.ts';

const MAX_REVIEWED = 5;

/** One for each statement at most. */
export async function loadingDifferences(move: Move, after: Graph): Promise<Difference[]> {
  const { graph, from } = move;
  const { loading } = supportOf(from.language);
  if (loading.unit === 'none') return [];
  const operationsIn = await operationReader(move);
  const footprints = new Footprints(loading.calls, graph, (file) => operationsIn(graph, file));
  const reader = {
    statementsOf: (file: SourceFile) => operationsIn(graph, file).statements,
    footprintOf: footprints.of.bind(footprints),
  };
  const traces =
    loading.unit === 'package'
      ? loading.traces(move, reader, after)
      : moduleTraces({ move, loading, operationsIn, footprints }, after);
  const isUnused = memoize((path: string) => {
    const file = after.program.fileAt(path);
    return (
      file !== undefined &&
      !after.files.some(
        (it) => it.role !== 'test' && after.importEdges(it).some(({ to, kind }) => to === file && kind !== 'type'),
      )
    );
  });
  const isAbandoned = (file: SourceFile) =>
    file === from && move.symbols.size > 0 && (isUnused(move.to) || isUnused(from.path));
  const found = new Map<string, Difference>();
  for (const trace of traces) {
    for (const it of [...lostAndGained(move, trace, isAbandoned), ...swapped(graph, trace)]) {
      const key = `${it.part.file.path}\0${it.part.span.start}`;
      if (!found.has(key) || found.get(key)!.start.role === 'test') found.set(key, it);
    }
  }
  return [...found.values()];
}

/** A file that two graphs share is read once. */
async function operationReader(move: Move): Promise<OperationsIn> {
  const read = await loadOperationReader([move.to, ...move.files.map(({ path }) => path)].map((it) => dialectOf(it)!));
  const known = new Map<FileFacts, Operations>();
  return (graph, { path, facts }) => {
    if (!known.has(facts)) known.set(facts, read({ dialect: dialectOf(path)!, text: graph.texts.read(path) }));
    return known.get(facts)!;
  };
}

/** A file whose loading changes as a whole is reviewed once, and the last entry counts the files that are left out. */
export function reviewDifferences(move: Move, differences: readonly Difference[]): void {
  const { loading } = supportOf(move.from.language);
  const byFile = [...groupBy(differences, ({ kind, part }) => `${kind} ${part.file.path}`).values()];
  const shown = byFile.slice(0, MAX_REVIEWED).map((it) => it[0]!);
  for (const difference of shown) {
    const { kind, start, part } = difference;
    const path = move.oldPath(part.file.path);
    const others =
      difference === shown.at(-1) ? byFile.slice(MAX_REVIEWED).map((it) => move.show(it[0]!.part.file.path)) : [];
    const when = start === part.file || loading.unit === 'package' ? '' : ` when ${move.show(start.path)} is loaded`;
    const subject = part.span.end === 0 ? 'this file' : 'this';
    const reason =
      difference.kind === 'swapped'
        ? `${subject} would run before ${placeOf(move, difference.other)}${when}, and both ${sharing(move, difference.state)}`
        : `${subject} would ${kind === 'lost' ? 'no longer' : 'now'} run${when}`;
    move.draft.review(
      path,
      lineOf(part.file, part.span.start),
      others.length > 0 ? `${reason}; loading changes in ${listed(others)} too` : reason,
    );
  }
}

function placeOf(move: Move, { file, span }: Part): string {
  return `${move.show(move.oldPath(file.path))}:${lineOf(file, span.start)}`;
}

function sharing({ graph, from }: Move, state: State): string {
  const { loading } = supportOf(from.language);
  if (typeof state === 'number') return `use ${graph.program.definition(state).name}`;
  if (state === Shared.Output || state === Shared.Styles) return state === Shared.Output ? 'print' : 'add styles';
  if (state.startsWith('patched')) return `use ${state.slice('patched '.length)}`;
  if (state === Shared.SearchPath && loading.unit === 'module') return `rest on ${loading.searchPath}`;
  return "may touch the process's state";
}

/** `isAbandoned` tells whether nothing would load the libraries that a file imports. */
function lostAndGained(
  move: Move,
  { start, before, after }: Trace,
  isAbandoned: (file: SourceFile) => boolean,
): Difference[] {
  const only = (steps: readonly Step[], others: readonly Step[]) => {
    const keys = new Set(others.map(({ key }) => key));
    return steps.filter(({ key }) => !keys.has(key)).flatMap((it) => it.parts());
  };
  return (['lost', 'gained'] as const).flatMap((kind) => {
    const parts = kind === 'lost' ? only(before, after) : only(after, before);
    // Nothing can see the change of a variable that comes and goes with it.
    const unseen = new Set<State>(parts.flatMap(({ footprint }) => [...footprint.defines]));
    const matters = ({ file, library, footprint: { writes, mayWrite, reads, mayFail } }: Part) =>
      (kind === 'lost' && library !== undefined && isAbandoned(file)) ||
      [...writes, ...mayWrite].some((it) => !unseen.has(it)) ||
      (kind === 'gained' && (mayFail || isUnavailable(move, file, library))) ||
      // A function imports it, perhaps once the process has been set up.
      (kind === 'gained' && reads.has(Shared.Process) && loadedLate(move.graph).has(file));
    return parts.filter(matters).map((part) => ({ kind, start, part }));
  });
}

/** A library that no manifest declares and one file alone imports may exist only where that file is meant to run. */
function isUnavailable({ graph, from }: Move, file: SourceFile, library: string | undefined): boolean {
  if (library === undefined || file.path === from.path || !graph.program.fileAt(file.path)) return false;
  const isOf = (name: string) =>
    name.toLowerCase().replaceAll('-', '_').includes(library.split('/')[0]!.replaceAll('-', '_'));
  const importers = graph.files.filter(({ facts }) =>
    facts.imports.some(({ specifier }) => specifier.split('.')[0] === library),
  );
  return importers.length === 1 && importers[0] !== from && !file.project?.dependencies.some(({ name }) => isOf(name));
}

function swapped(graph: Graph, { start, before, after }: Trace): Difference[] {
  const places = new Map(after.map(({ key }, at) => [key, at]));
  const common = before.filter(({ key }) => places.has(key)).map((step) => ({ step, place: places.get(step.key)! }));
  const earliestFrom = common.map(({ place }) => place);
  for (let at = common.length - 2; at >= 0; at--) earliestFrom[at] = Math.min(earliestFrom[at]!, earliestFrom[at + 1]!);

  type Latest = Map<State, { part: Part; place: number }>;
  /** For each state: of the steps so far that change it, or that surely touch it, the one that would run last. */
  const [writers, touchers]: [Latest, Latest] = [new Map(), new Map()];
  /** For each router, the steps that only add routes to it. They are in neither of the above. */
  const adders = new Map<State, { part: Part; place: number }[]>();
  const differences: Difference[] = [];
  let latest = -1;
  common.forEach(({ step, place }, at) => {
    const isDisplaced = place < latest || place > earliestFrom[at]!;
    latest = Math.max(latest, place);
    for (const part of isDisplaced ? step.parts() : []) {
      const { defines, reads, writes, mayRead, mayWrite } = part.footprint;
      const changed = [...writes, ...mayWrite].filter((it) => it !== Shared.Registry);
      const check = (states: Iterable<State>, earlier: Latest) => {
        for (const state of states) {
          const routes = routesOn(graph, part, state);
          const isRival = (it: { part: Part }) =>
            routes.length === 0 || mayOverlap(routes, routesOn(graph, it.part, state));
          const other = [earlier.get(state), ...(adders.get(state)?.filter(isRival) ?? [])].find(
            (it) => it && it.place > place,
          );
          if (other) differences.push({ kind: 'swapped', start, part, other: other.part, state });
        }
      };
      check([...reads, ...mayRead], writers);
      check([...changed, ...defines], touchers);
      const routers: State[] = changed.filter((it) => routesOn(graph, part, it).length > 0);
      const note = (states: Iterable<State>, known: Latest) => {
        for (const state of states)
          if (!routers.includes(state) && (known.get(state)?.place ?? -1) < place) known.set(state, { part, place });
      };
      for (const state of routers) append(adders, state, { part, place });
      note([...changed, ...defines], writers);
      note([...changed, ...defines, ...reads], touchers);
    }
  });
  return differences;
}
