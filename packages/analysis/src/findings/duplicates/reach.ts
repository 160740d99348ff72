// How readily one copy could give way to another, judging by where the two lie.
import { derived, groupBy, memoize } from '../../base/collections.ts';
import { baseName, folderOf, relativeTo } from '../../base/paths.ts';
import type { Project } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { type Fragment, textHash } from './pieces.ts';
import { symbolAround } from './places.ts';

/** What is left of a gain. */
const SHARE = { linkedProject: 0.6, otherProject: 0.25, edition: 0.05, driver: 0.25, sameDriver: 0.6, byRote: 0.2 };
/** Sample data, helpers for tests, previews and steps of history are written out in full on purpose. */
const BY_ROTE =
  /\.stories\.\w+$|(?:^|\/)(?:seeds?|seeders?|mocks?|(?:mock|fake)_\w+|tests?|testing|benchmarks?)(?:\/|\.\w+$)|migrations?\.\w+$/i;
const PREVIEW = /Previews?$/;

/** Up to 1. */
export function reachOf(graph: Graph, copy: Fragment, earlier: readonly Fragment[]): number {
  const best = Math.max(...earlier.map((it) => projectShare(graph, it.file, copy.file) * driverShare(it, copy)));
  const isByRote = BY_ROTE.test(copy.file.path) || holderOf(copy)?.decorators.some((it) => PREVIEW.test(it));
  return isByRote ? SHARE.byRote * best : best;
}

/** Whether they lie in two projects that have no third, nor each other, in which to share code. */
export function areApart(graph: Graph, { project: a }: SourceFile, { project: b }: SourceFile): boolean {
  if (a === b || !a || !b) return false;
  const usable = usableBy(graph);
  return ![...usable(a)].some((it) => usable(b).has(it));
}

/** A project, and those of the repository that it depends on. */
const usableBy = derived(({ projects }: Graph) => {
  const named = groupBy(projects, ({ name }) => name);
  return memoize((it: Project) => new Set([it, ...it.dependencies.flatMap(({ name }) => named.get(name) ?? [])]));
});

function projectShare(graph: Graph, a: SourceFile, b: SourceFile): number {
  if (a.project === b.project || !a.project || !b.project) return 1;
  if (!areApart(graph, a, b)) return SHARE.linkedProject;
  // Projects with the same files are editions of one template, and each is meant to stand alone.
  const isEdition = relativeTo(a.project.root, a.path) === relativeTo(b.project.root, b.path);
  return isEdition ? SHARE.edition : SHARE.otherProject;
}

/** As `mysql/users` and `sqlite/users` are: one operation in each of several drivers, kept apart so that each can change. */
function driverShare(a: Fragment, b: Fragment): number {
  const [x, y] = [a.file.path, b.file.path];
  if (x === y || baseName(x) !== baseName(y) || folderOf(folderOf(x)) !== folderOf(folderOf(y))) return 1;
  const [m, n] = [a, b].map(holderOf);
  if (m?.kind !== 'method' || m.name !== n?.name) return 1;
  return textHash(a) === textHash(b) ? SHARE.sameDriver : SHARE.driver;
}

function holderOf(fragment: Fragment) {
  return fragment.file.facts.definitions[symbolAround(fragment) - fragment.file.firstSymbol];
}
