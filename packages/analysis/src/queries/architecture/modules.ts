// A repository's main parts, and the layers in which their imports put them.
import { groupBy } from '../../base/collections.ts';
import { baseName, compareText, folderOf, joinPath, relativeTo, withoutExtension } from '../../base/paths.ts';
import { cheapestCuts } from '../../findings/cycles/cuts.ts';
import { components } from '../../findings/cycles/knots.ts';
import { linesIn, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';

export interface Module {
  /** A folder; in a flat project, a file. */
  path: string;
  files: number;
  lines: number;
  /** What its name suggests. */
  role?: string;
  /** Most imported first. */
  depends_on: string[];
}

/** A folder with more than this share of the lines is looked into. */
const DOMINANT_SHARE = 0.6;
const ROLES = Object.entries({
  interface:
    /^(?:api|routes?|routers?|controllers?|handlers?|endpoints?|views?|resolvers?|rest|web|cli|cmd|commands?)$/,
  presentation: /^(?:ui|components?|pages?|screens?|widgets?|layouts?|templates?)$/,
  logic: /^(?:services?|domain|use_?cases?|business|logic|workflows?)$/,
  data: /^(?:models?|entit(?:y|ies)|repositor(?:y|ies)|dao|db|database|stores?|storage|persistence|schemas?|data)$/,
  support: /^(?:utils?|helpers?|common|shared|config|settings)$/,
});

/** Largest first. */
export function findModules(view: View, files: readonly SourceFile[]): Module[] {
  const groups = [...partition(view.prefix, files, linesIn(files))];
  const pathOf = new Map(groups.flatMap(([path, members]) => members.map((file) => [file, view.show(path)] as const)));
  const modules = groups.map(([location, members]): Module => {
    const path = view.show(location);
    const targets = members.flatMap((file) => view.graph.importEdges(file).flatMap(({ to }) => pathOf.get(to) ?? []));
    const imported = [...groupBy(targets, (it) => it)].filter(([target]) => target !== path);
    const role = ROLES.find(([, pattern]) => pattern.test(withoutExtension(baseName(location)).toLowerCase()))?.[0];
    return {
      path,
      files: members.length,
      lines: linesIn(members),
      ...(role && { role }),
      depends_on: imported.sort(([, a], [, b]) => b.length - a.length).map(([target]) => target),
    };
  });
  return modules.sort((a, b) => b.lines - a.lines || compareText(a.path, b.path));
}

/** From the top down: a module imports only from layers below its own, but for the `upward` dependencies. */
export function findLayers(modules: readonly Module[]): { layers: string[][]; upward: number } {
  const indexOf = new Map(modules.map(({ path }, index) => [path, index]));
  // A module's lesser dependencies are the likelier to be the stray ones.
  const arcs = modules.flatMap(({ depends_on }, from) =>
    depends_on.map((path, rank) => ({ from, to: indexOf.get(path)!, cost: 2 * modules.length - rank })),
  );
  const upward = new Set(arcs.length > 0 ? cheapestCuts(modules.length, arcs) : []);
  const successors = modules.map((): number[] => []);
  for (const arc of arcs) if (!upward.has(arc)) successors[arc.from]!.push(arc.to);
  const heights = modules.map(() => 0);
  for (const node of components(successors).flat())
    heights[node] = Math.max(0, ...successors[node]!.map((next) => heights[next]! + 1));
  const layers = [...groupBy(modules.keys(), (node) => heights[node]!)].sort(([a], [b]) => b - a);
  return { layers: layers.map(([, nodes]) => nodes.map((node) => modules[node]!.path)), upward: upward.size };
}

/** By subfolder, going deeper where a folder holds most of the code or several projects. */
function partition(folder: string, files: readonly SourceFile[], total: number): Map<string, readonly SourceFile[]> {
  const childOf = ({ path }: SourceFile) =>
    folderOf(path) === folder ? folder : joinPath(folder, relativeTo(folder, path).split('/')[0]!);
  const entries = [...groupBy(files, childOf)].flatMap(([child, members]): [string, readonly SourceFile[]][] => {
    const isDominant = linesIn(members) > DOMINANT_SHARE * total;
    if (child === folder) return isDominant ? members.map((file) => [file.path, [file]]) : [[child, members]];
    const holdsProjects = members.some(({ project }) => project?.root.startsWith(`${child}/`));
    const isProject = members.some(({ project }) => project?.root === child);
    return isDominant || (holdsProjects && !isProject) ? [...partition(child, members, total)] : [[child, members]];
  });
  return new Map(entries);
}
