// The files at which a repository's programs start and its libraries are entered.
import { FileFlag } from '@reforge/parser/internal';
import { closure, groupBy } from '../../base/collections.ts';
import { baseName } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import { fileNode } from '../../graph/nodes.ts';
import { isCallableKind, linesIn, type SourceFile } from '../../graph/resolve/program.ts';
import type { Tier } from '../../graph/support.ts';
import type { View } from '../../graph/view.ts';
import type { Overview } from '../../languages/contract/overview.ts';
import { supportOf } from '../../languages/index.ts';
import { livenessOf } from '../../liveness/liveness.ts';

/** Of each kind, those that reach the most code. */
export interface EntryPoints {
  programs: SourceFile[];
  libraries: SourceFile[];
}

const MAX_LISTED = 10;
/** Ranking walks the graph once for each candidate. */
const MAX_RANKED = 200;
const USUAL_PATHS: Overview['fileNames'] = {
  program: /(?:^|\/)(?:main|cli|bin|bin\/[^/]+)\.\w+$/,
  application: /(?:^|\/)(?:index|app|server|manage|\w*Application)\.\w+$/,
  chore:
    /(?:^|\/)(?:scripts?|examples?|tools|extras|docs?|bench(?:es|marks?)?|fuzz|xtask|[\w-]+-tests?|\.[\w-]+)\/|[.-]conf(?:ig)?\.\w+$/,
};

export function findEntryPoints(view: View, files: readonly SourceFile[]): EntryPoints {
  const { graph } = view;
  const candidates = files.filter((file) => !isNamedAs('chore', file, view.show(file.path)));
  const [entries, api] = [rootFiles(graph, candidates, 'entry'), rootFiles(graph, candidates, 'api')];
  const imported = new Set(files.flatMap((file) => graph.importEdges(file).map(({ to }) => to)));
  const starts = (file: SourceFile) => {
    const { project, facts } = file;
    const hasMain = facts.definitions.some(({ name, kind }) => name === 'main' && isCallableKind(kind));
    if (hasMain || isNamedAs('program', file)) return entries.has(file) || !imported.has(file);
    if (project?.kind === 'library' || imported.has(file)) return false;
    return isNamedAs('application', file) || (entries.has(file) && (facts.flags & FileFlag.RunsCode) !== 0);
  };
  const programs = byReach(graph, candidates.filter(starts));
  const libraries = [...groupBy(api, ({ project }) => project).values()].flatMap(frontDoors);
  return { programs, libraries: byReach(graph, libraries).sort((a, b) => depthOf(a) - depthOf(b)) };
}

/** The file, and all that it imports, however indirectly. */
export function reachOf(graph: Graph, file: SourceFile): SourceFile[] {
  return [...closure([file], (from) => graph.importEdges(from).map(({ to }) => to))];
}

function isNamedAs(kind: keyof Overview['fileNames'], file: SourceFile, path = file.path): boolean {
  return Boolean(
    USUAL_PATHS[kind]?.test(path) || supportOf(file.language).overview.fileNames[kind]?.test(baseName(path)),
  );
}

/** Of one library's public files: the topmost with a usual name, or else the topmost. */
function frontDoors(api: readonly SourceFile[]): SourceFile[] {
  const usual = api.filter((file) => isNamedAs('library', file));
  const byDepth = [...groupBy(usual.length > 0 ? usual : api, depthOf)].sort(([a], [b]) => a - b);
  return byDepth[0]![1];
}

/** The files that manifests, frameworks and each language's own rules make roots, whole or in part. */
function rootFiles(graph: Graph, files: readonly SourceFile[], tier: Tier): Set<SourceFile> {
  const roots = livenessOf(graph).roots.tiers[tier];
  return new Set(
    files.filter(
      (file) => roots.has(fileNode(graph, file)) || graph.program.symbolsIn(file).some((it) => roots.has(it)),
    ),
  );
}

function byReach(graph: Graph, files: readonly SourceFile[]): SourceFile[] {
  return files
    .toSorted((a, b) => depthOf(a) - depthOf(b))
    .slice(0, MAX_RANKED)
    .map((file) => ({ file, reach: linesIn(reachOf(graph, file)) }))
    .sort((a, b) => b.reach - a.reach)
    .slice(0, MAX_LISTED)
    .map(({ file }) => file);
}

/** `src` adds none. */
function depthOf({ path }: SourceFile): number {
  return path.split('/').filter((part) => part !== 'src').length;
}
