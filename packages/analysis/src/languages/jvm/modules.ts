// Gradle and Maven modules, each with its kind and the command that tests it.
import { groupBy, memoize } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { folderOf, foldersAbove, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import type { Project } from '../../base/project.ts';
import type { BuildFile } from './build-file.ts';
import { readGradleBuilds } from './gradle.ts';
import { kindFinder } from './kind.ts';
import { readMavenBuilds } from './maven.ts';
import { BUILD_LOGIC, sourceSetOf } from './source-sets.ts';
import { isTest } from './testing.ts';

export interface Module extends Project {
  /** The roots of the modules that it depends on directly. */
  dependsOn: string[];
  /** The folder of all the modules that may share a class path with it. */
  buildRoot: string;
  plugins: BuildFile['plugins'];
  unreadDependencies: BuildFile['unread'];
  /** Compiles it, and runs nothing. Null where the task's name depends on a plugin. */
  compileCommand: string | null;
  /** Its tests would still find the classes of code that is gone, so it is checked in a clean copy. */
  keepsOldClasses: boolean;
}

/** With these, Maven deletes no class file. Without the first, it does not even compile a changed file's users. */
const KEEPS_OLD_CLASSES = /useIncrementalCompilation>\s*false|>kotlin-maven-plugin</;
const SOURCE = /\.(?:kt|java)$/;

export async function findModules(tree: FileTree): Promise<Module[]> {
  // Where a folder has both, Maven's file is the one that is read as data.
  const all = [...readGradleBuilds(tree), ...(await readMavenBuilds(tree))];
  const builds = new Map(all.map((build) => [folderOf(build.path), build]));
  if (builds.size === 0) return [];
  const paths = tree.paths.filter((path) => SOURCE.test(path));
  const sources = groupBy(paths, (path) => foldersAbove(path).find((folder) => builds.has(folder)));
  const byTop = groupBy(builds.values(), ({ top }) => top);
  const byKey = groupBy(builds.values(), ({ top, key }) => `${top} ${key}`);
  const usedBy = ({ uses, top }: BuildFile) => uses.flatMap((key) => byKey.get(`${top} ${key}`) ?? []);
  const kindsIn = memoize((top: string) => kindFinder(tree, byTop.get(top)!, usedBy));
  const keepsClasses = memoize((top: string) =>
    byTop.get(top)!.some(({ tool, path }) => tool === 'maven' && KEEPS_OLD_CLASSES.test(tree.read(path) ?? '')),
  );
  return [...builds].map(([root, build]) => {
    const own = sources.get(root) ?? [];
    const held = own.length > 0 ? own : paths.filter((path) => isWithin(root, path));
    const keepsOldClasses = build.tool === 'maven' && keepsClasses(build.top);
    return {
      root,
      manifest: build.path,
      ecosystem: 'maven',
      language: held.filter((path) => path.endsWith('.kt')).length * 2 > held.length ? 'kotlin' : 'java',
      name: build.name,
      dependencies: build.dependencies,
      buildRoot: BUILD_LOGIC.test(root) ? root : build.top,
      plugins: build.plugins,
      unreadDependencies: build.unread,
      testCommand: testCommand(tree, build, held),
      compileCommand: compileCommand(tree, build, own),
      keepsOldClasses,
      ...kindsIn(build.top)(build, own),
      dependsOn: usedBy(build).map(({ path }) => folderOf(path)),
    };
  });
}

function testCommand(tree: FileTree, build: BuildFile, sources: readonly string[]): string | null {
  const sourceSets = new Set(sources.filter(isTest).map(sourceSetOf));
  // Instrumented tests need a device.
  const hasUnitTests = [...sourceSets].some((it) => it === '' || /^test(?!Fixtures)/.test(it));
  if (build.tool === 'maven') return hasUnitTests ? commandFor(tree, build, 'test') : null;
  const multiplatform = sourceSets.has('jvmTest') ? 'jvmTest' : sourceSets.has('commonTest') ? 'allTests' : '';
  const tasks = [hasUnitTests ? 'test' : '', multiplatform].filter(Boolean);
  return tasks.length > 0 ? commandFor(tree, build, tasks.join(' ')) : null;
}

function compileCommand(tree: FileTree, build: BuildFile, sources: readonly string[]): string | null {
  if (build.tool === 'maven') return commandFor(tree, build, 'test-compile');
  if (sources.some((it) => /.Main$/.test(sourceSetOf(it)))) return null;
  // Every variant of an Android module has its own compile task, and `test` runs them all.
  return /\bandroid\s*\{/.test(tree.read(build.path) ?? '')
    ? commandFor(tree, build, 'test')
    : commandFor(tree, build, 'testClasses');
}

function commandFor(tree: FileTree, { tool, path, top }: BuildFile, tasks: string): string | null {
  const root = folderOf(path);
  const program = (wrapper: string, installed: string) => {
    const folder = foldersAbove(path).find((it) => tree.has(joinPath(it, wrapper)));
    return folder === undefined ? installed : `${relativeTo(root, folder)}/${wrapper}`;
  };
  if (tool === 'gradle') return `${program('gradlew', 'gradle')} ${tasks}`;
  const selection = top === root ? '' : ` -f ${relativeTo(root, top)} -pl ${relativeTo(top, root)} -am`;
  return /^[\w ./-]*$/.test(selection) ? `${program('mvnw', 'mvn')} -B${selection} ${tasks}` : null;
}
