// Reads Gradle's build scripts as text: none is ever run.
import type { FileTree } from '../../base/file-tree.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import type { BuildFile } from './build-file.ts';
import { ScriptDependencies, withoutComments } from './gradle-dependencies.ts';
import { pluginFinder } from './gradle-plugins.ts';

const MODULE = /\bproject\(\s*(?:path\s*[:=]\s*)?["']([\w:.-]+)|\bprojects\.([\w.]+)/g;
const RUNS =
  /(?:com\.)?android[.-]?[aA]pplication|plugins\.android\.app\b|\bapplicationId\b|org\.springframework\.boot(?=["'])|plugins\.spring[.-]?[bB]oot|io\.quarkus(?=["'])|io\.micronaut\.application|io\.ktor\.plugin|org\.jetbrains\.intellij|\bmainClass(?:Name)?\b|\bMain-Class\b|(?<=(?:\bid|\bplugin)[ (:=]+["'])(?:application|war)(?=["'])|(?<=\bplugins\s*\{[^{}]{0,2000})(?<![\w."'-])(?:application|war)(?![\w."'-])/;
const PUBLISHES = /(?<![\w.-])(?!lint)[\w.-]{0,60}[pP]ublish[\w.-]*|\buploadArchives\b|\bmvn-push\b/;

const SHARED_LOGIC =
  /^(?:(?:buildSrc|build-[a-z]+|gradle)\/.*\.(?:kts?|gradle|groovy)|[^/]+\.gradle(?:\.kts)?|gradle\.properties|jitpack\.yml)$/;
const SHARED_PUBLISHING = /maven.?publish|MavenPublication|\buploadArchives\b|^POM_/im;

export function readGradleBuilds(tree: FileTree): BuildFile[] {
  const declared = new ScriptDependencies(tree);
  const scripts = tree.paths.filter(isBuildScript);
  const plugins = pluginFinder(tree, scripts, declared);
  return scripts.map((path) => ({ ...readScript(tree, path, declared), plugins: plugins(path) }));
}

/** A file outside the modules' own scripts which shows that the build in `top` publishes some of them. */
export function findSharedPublishing(tree: FileTree, top: string): string | undefined {
  const isShared = (path: string) =>
    isWithin(top, path) && SHARED_LOGIC.test(relativeTo(top, path)) && !isBuildScript(path);
  const publishes = (path: string) => path.endsWith('jitpack.yml') || SHARED_PUBLISHING.test(tree.read(path) ?? '');
  return tree.paths.filter(isShared).find(publishes);
}

/** Some builds name each script after its folder. */
function isBuildScript(path: string): boolean {
  const stem = /([^/]+)\.gradle(?:\.kts)?$/.exec(path.includes('.gradle') ? path : '')?.[1];
  return stem !== undefined && (stem === 'build' || stem === baseName(folderOf(path))) && !/(?:^|\/)src\//.test(path);
}

function readScript(tree: FileTree, path: string, dependencies: ScriptDependencies): Omit<BuildFile, 'plugins'> {
  const root = folderOf(path);
  const text = withoutComments(tree.read(path) ?? '');
  const settingsOf = (folder: string) =>
    ['settings.gradle.kts', 'settings.gradle'].map((it) => joinPath(folder, it)).find((it) => tree.has(it));
  const top = foldersAbove(path).find(settingsOf) ?? root;
  const declared =
    root === top && /rootProject\.name\s*=\s*["']([^"'\n]+)/.exec(tree.read(settingsOf(top) ?? '') ?? '');
  const applied = text.replace(/^.*\bapply[ (]+false.*|^.*\bclasspath\b.*/gm, '');
  return {
    tool: 'gradle',
    path,
    name: declared ? declared[1]! : baseName(root),
    top,
    key: keyOf(relativeTo(top, root)),
    uses: [...text.matchAll(MODULE)].map((it) => keyOf(it[1] ?? it[2]!)),
    ...dependencies.of(path, text),
    runsBy: /\bbootJar\b[^}]{0,40}enabled\s*=\s*false/.test(text) ? '' : (RUNS.exec(applied)?.[0] ?? ''),
    publishesBy: PUBLISHES.exec(applied)?.[0] ?? '',
  };
}

/** `:core:data-test`, `core/data-test` and `core.dataTest` are one module. */
function keyOf(name: string): string {
  return name.replace(/[\W_]/g, '').toLowerCase();
}
