// What a file or a folder depends on, and what depends on it.
import { groupBy } from '../../base/collections.ts';
import { compareText, folderOf } from '../../base/paths.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { type Direction, fileSteps } from '../trace-steps.ts';
import { filesUsing, isForTests } from './dependents.ts';

/** Most strongly tied first. */
export interface Neighbours {
  /** Files outside the module, tests apart. */
  count: number;
  /** The first few of them. */
  files: string[];
  /** Where there are more than those: how many lie in each of the main folders. */
  folders?: Record<string, number>;
}

export interface ModuleDependencies extends Neighbours {
  /** Packages and standard modules, the most imported first. */
  external: string[];
}

const MAX_FILES = 15;
const MAX_FOLDERS = 10;

export function moduleDependencies(view: View, files: readonly SourceFile[]): ModuleDependencies {
  // What a module's tests need is not what it needs.
  const working = files.some((it) => !isForTests(it)) ? files.filter((it) => !isForTests(it)) : files;
  const packages = working.flatMap((file) => [
    ...new Set(view.graph.importTargets(file).flatMap((it) => (it.kind === 'external' ? it.name : []))),
  ]);
  const used = working.flatMap((file) => [...new Set(nextTo(view, file, 'dependencies'))]);
  return { ...neighbours(view, files, used), external: mostFrequent(packages).map(([name]) => name) };
}

export function moduleDependents(view: View, files: readonly SourceFile[]): Neighbours {
  const { graph } = view;
  const users = files.flatMap((file) => [
    ...new Set([...nextTo(view, file, 'dependents'), ...filesUsing(graph, graph.program.symbolsIn(file))]),
  ]);
  return neighbours(
    view,
    files,
    users.filter((it) => !isForTests(it) || files.every(isForTests)),
  );
}

function nextTo({ graph }: View, file: SourceFile, direction: Direction): SourceFile[] {
  return fileSteps(graph, file, direction, 1).flatMap((step) => (step.certainty === 'name' ? [] : step.file));
}

/** `ties` has a file once for each of the module's files to which it is tied. */
function neighbours(view: View, files: readonly SourceFile[], ties: readonly SourceFile[]): Neighbours {
  const inside = new Set(files);
  const paths = mostFrequent(ties.filter((it) => !inside.has(it)).map(({ path }) => path)).map(([path]) => path);
  const folders = mostFrequent(paths.map((path) => view.show(folderOf(path)))).slice(0, MAX_FOLDERS);
  return {
    count: paths.length,
    files: paths.slice(0, MAX_FILES).map((path) => view.show(path)),
    ...(paths.length > MAX_FILES && { folders: Object.fromEntries(folders) }),
  };
}

function mostFrequent(values: readonly string[]): [string, number][] {
  return [...groupBy(values, (it) => it)]
    .map(([value, all]): [string, number] => [value, all.length])
    .sort(([a, inA], [b, inB]) => inB - inA || compareText(a, b));
}
