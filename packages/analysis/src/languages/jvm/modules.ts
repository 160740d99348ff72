// Gradle and Maven modules, each with its kind and the command that tests it.
import { groupBy, memoize } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import type { Project } from '../../base/project.ts';
import type { BuildFile } from './build-file.ts';
import { findSharedPublishing, readGradleBuilds } from './gradle.ts';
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
const ENTRY_FILE = /\/(?:Main|App|\w*Application)\.(?:kt|java)$/;
/** A program in such a folder shows or tries a library, and is not what the build is for. */
const SIDE_PROGRAM = /sample|example|demo|test|bench|catalog|playground|showcase/i;

export async function findModules(tree: FileTree): Promise<Module[]> {
  // Where a folder has both, Maven's file is the one that is read as data.
  const all = [...readGradleBuilds(tree), ...(await readMavenBuilds(tree))];
  const builds = new Map(all.map((build) => [folderOf(build.path), build]));
  if (builds.size === 0) return [];
  const paths = tree.paths.filter((path) => SOURCE.test(path));
  const sources = groupBy(paths, (path) => foldersAbove(path).find((folder) => builds.has(folder)));
  const byTop = groupBy(builds.values(), ({ top }) => top);
  const byKey = groupBy(builds.values(), ({ top, key }) => `${top} ${key}`);
  const sharedPublishing = memoize((top: string) => findSharedPublishing(tree, top));
  const keepsClasses = memoize((top: string) =>
    byTop.get(top)!.some(({ tool, path }) => tool === 'maven' && KEEPS_OLD_CLASSES.test(tree.read(path) ?? '')),
  );
  return [...builds].map(([root, build]) => {
    const own = sources.get(root) ?? [];
    const siblings = byTop.get(build.top)!;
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
      ...guessKind(build, siblings, own, sharedPublishing),
      dependsOn: build.uses.flatMap((key) => byKey.get(`${build.top} ${key}`) ?? []).map(({ path }) => folderOf(path)),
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

function guessKind(
  build: BuildFile,
  siblings: readonly BuildFile[],
  sources: readonly string[],
  sharedPublishing: (top: string) => string | undefined,
): Pick<Project, 'kind' | 'kindEvidence'> {
  const application = (kindEvidence: string) => ({ kind: 'application' as const, kindEvidence });
  const library = (kindEvidence: string) => ({ kind: 'library' as const, kindEvidence });
  const root = folderOf(build.path);
  if (BUILD_LOGIC.test(root)) return application('it holds build logic');
  const isPackaged = /android|spring|quarkus|micronaut|war|applicationId/i.test(build.runsBy);
  if (isPackaged || (build.runsBy && !build.publishesBy))
    return application(`${baseName(build.path)} has ${build.runsBy}`);
  if (build.publishesBy) return library(`${baseName(build.path)} has ${build.publishesBy}`);

  const publisher = siblings.find((it) => it.publishesBy && isWithin(folderOf(it.path), root));
  if (publisher) return library(`${publisher.path} has ${publisher.publishesBy}`);
  const shared = build.tool === 'gradle' ? sharedPublishing(build.top) : undefined;
  if (shared) return library(`${shared} may publish it`);
  const program = siblings.find(
    (it) => it.runsBy && !SIDE_PROGRAM.test(relativeTo(it.top, folderOf(it.path))) && !BUILD_LOGIC.test(it.path),
  );
  if (program && !siblings.some((it) => it.publishesBy && !it.runsBy)) {
    return application(`its build publishes nothing, and ${program.path} has ${program.runsBy}`);
  }
  const entry = sources.find((path) => ENTRY_FILE.test(path) && !isTest(path));
  return entry
    ? application(`it is not published, and has ${baseName(entry)}`)
    : library('nothing shows it to be a program');
}
