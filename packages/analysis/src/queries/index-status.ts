// What is indexed, how long that took, and what was left out.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Progress, resolveRoot } from '@reforge/host/internal';
import type { BlindSpot } from '../base/file-tree.ts';
import { blindSpots, incompleteField } from '../graph/blind-spots.ts';
import type { SourceFile } from '../graph/resolve/program.ts';
import type { View } from '../graph/view.ts';
import { type AnalysisOptions, indexesFor, openView } from '../workspace/open.ts';

export interface IndexStatusOptions extends AnalysisOptions {
  /** Parse every file again, whatever the cache has. */
  rebuild?: boolean | undefined;
  /** False lets the work go on in the background, and answers with its progress. Default: true. */
  wait?: boolean | undefined;
}

/** The size of an index, or the progress of building it. */
export type IndexStatus = { root: string } & ({ status: 'indexing'; progress: Progress } | ReadyIndex);

interface ReadyIndex {
  status: 'ready';
  /** The counts are of the whole repository and those linked to it, even if the root is a folder in it. */
  files: number;
  symbols: number;
  /** Bound references, and imports between files. */
  edges: number;
  import_edges: number;
  repositories: { name: string; root: string; link?: false }[];
  /** These four describe the last time that there was work to do. */
  build_ms: number;
  files_parsed: number;
  files_from_cache: number;
  files_linked: number;
  incomplete?: BlindSpot[];
}

/** Checking an index that is up to date takes less, so its status is `ready` even without waiting. */
const PATIENCE_MS = 250;

export async function indexStatus(folder: string, options: IndexStatusOptions = {}): Promise<IndexStatus> {
  const root = resolveRoot(folder);
  if (options.wait !== false) return describe(await openView(root, options), options);
  // The work outlives this call, so it reports to nobody; a failure shows in the next call that waits.
  const opening = openView(root, { ...options, onProgress: undefined });
  opening.catch(() => undefined);
  const wasBuilt = !options.rebuild && indexesFor(root, options).some(({ lastBuild }) => lastBuild);
  const view = await Promise.race([opening, sleep(wasBuilt ? PATIENCE_MS : 0)]);
  if (view) return describe(view, options);
  const progress = indexesFor(root, options).find((it) => it.progress)?.progress;
  return { root, status: 'indexing', progress: progress ?? { phase: 'listing', done: 0, total: 0 } };
}

function describe(view: View, options: AnalysisOptions): IndexStatus {
  const { graph } = view;
  const { top, members, apart } = graph.tree.layout;
  const build = indexesFor(view.root, options).at(-1)?.lastBuild;
  const sum = (count: (file: SourceFile) => number) => graph.files.reduce((total, file) => total + count(file), 0);
  return {
    root: view.root,
    status: 'ready',
    files: graph.files.length,
    symbols: sum(({ facts }) => facts.definitions.length),
    edges: sum((file) => graph.links(file).exact.count),
    import_edges: sum((file) => graph.importEdges(file).length),
    repositories: [...members, ...apart].map((it) => ({
      name: it.name,
      root: path.join(top, it.folder),
      ...(apart.includes(it) && { link: false as const }),
    })),
    build_ms: build?.milliseconds ?? 0,
    files_parsed: build?.parsed ?? 0,
    files_from_cache: build?.cached ?? 0,
    files_linked: build?.linked ?? 0,
    ...incompleteField(view, blindSpots(graph)),
  };
}
