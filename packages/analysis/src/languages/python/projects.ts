// Python projects: a folder's manifests and requirements files, taken together.
import { append, groupBy } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import type { Project } from '../../base/project.ts';
import { guessKind } from './kind.ts';
import { COMMAND_GROUPS, EMPTY_MANIFEST, MANIFEST_READERS, type Manifest, parseIni } from './manifests.ts';
import { parseRequirements, scopeOfGroup } from './requirements.ts';
import { DISCOVERED } from './testing.ts';

export interface PythonProject extends Project {
  /** The folders from which its modules are imported, best first. */
  sourceRoots: string[];
  /** Every file that declares a part of it. */
  manifests: string[];
  /** The tools that have a section in a manifest. */
  tools: string[];
  /** The groups, other than commands, in which it offers entry points to a host. */
  pluginGroups: string[];
  /** The places of the modules, if it has any of its own, that build it. */
  buildBackends: string[];
}

export const REQUIREMENTS_FILE = /(?:^|\/)(?:[\w.-]*requirements[\w.-]*|requirements\/[\w.-]+)\.(?:txt|in)$/;
/** A requirements file in one of these belongs to the project around it. */
const SUPPORT_FOLDER = /(?:^|\/)(?:requirements|docs?|tests?|ci|\.\w+|deploy|docker|config)(?:\/.*)?$/;

export function findPythonProjects(tree: FileTree): PythonProject[] {
  const files = groupBy(findManifests(tree), folderOf);
  for (const path of tree.paths.filter((it) => REQUIREMENTS_FILE.test(it))) {
    const root = rootOfRequirements(path, files);
    const hasCode = files.has(root) || tree.paths.some((it) => it.endsWith('.py') && isWithin(root, it));
    if (hasCode) append(files, root, path);
  }
  return [...files].map(([root, manifests]) => describe(tree, root, manifests));
}

export function findManifests(tree: FileTree): string[] {
  return Object.keys(MANIFEST_READERS).flatMap((name) => tree.named(name).filter((path) => isManifest(tree, path)));
}

/** `roots` are the folders that are known to hold a project. */
export function rootOfRequirements(path: string, roots: { has(folder: string): boolean }): string {
  return roots.has(folderOf(path)) ? folderOf(path) : folderOf(path).replace(SUPPORT_FOLDER, '');
}

/** A module may be called setup.py, and setup.cfg may only configure tools. */
function isManifest(tree: FileTree, path: string): boolean {
  if (baseName(path) === 'setup.py') return /\b(?:setuptools|distutils|skbuild)\b/.test(tree.read(path) ?? '');
  return baseName(path) !== 'setup.cfg' || /^\[(?:metadata|options|tool:pytest)/m.test(tree.read(path) ?? '');
}

function describe(tree: FileTree, root: string, manifests: string[]): PythonProject {
  const parts = manifests.map((path) => tree.parse(path, readerOf(root, path)) ?? EMPTY_MANIFEST);
  const pytestPath = parseIni(tree.read(joinPath(root, 'pytest.ini')) ?? '')
    .get('pytest')
    ?.get('pythonpath');
  const config = joinPath(root, 'setup.cfg');
  const toolConfig =
    tree.has(config) && !manifests.includes(config) ? tree.parse(config, readerOf(root, config)) : undefined;
  const whole: Manifest = {
    name: parts.find(({ name }) => name)?.name ?? '',
    dependencies: parts.flatMap(({ dependencies }) => dependencies),
    sourceRoots: [...parts.flatMap(({ sourceRoots }) => sourceRoots), ...(pytestPath?.match(/\S+/g) ?? [])],
    isBuildable: parts.some(({ isBuildable }) => isBuildable),
    isPrivate: parts.some(({ isPrivate }) => isPrivate),
    isUnbuilt: parts.some(({ isUnbuilt }) => isUnbuilt),
    buildBackends: parts.flatMap(({ buildBackends }) => buildBackends),
    entryPoints: parts.flatMap(({ entryPoints }) => entryPoints),
    tools: [...parts, toolConfig ?? EMPTY_MANIFEST].flatMap(({ tools }) => tools),
    classifiers: parts.flatMap(({ classifiers }) => classifiers),
  };
  const roots = new Set([...whole.sourceRoots, 'src', 'lib', '.'].map((it) => joinPath(root, it)));
  const sourceRoots = [...roots].filter((it) => tree.hasFolder(it) && (it === root || !tree.has(`${it}/__init__.py`)));
  return {
    root,
    manifest: manifests[0]!,
    ecosystem: 'pypi',
    language: 'python',
    name: whole.name,
    dependencies: whole.dependencies,
    programs: whole.entryPoints.flatMap(([group, names]) => (COMMAND_GROUPS.includes(group) ? names : [])),
    testCommand: testCommand(tree, root, manifests),
    ...guessKind({ tree, root, manifest: whole, sourceRoots }),
    sourceRoots,
    manifests,
    buildBackends: whole.buildBackends.map((it) => joinPath(root, it)),
    tools: [...new Set(whole.tools)],
    pluginGroups: whole.entryPoints.map(([group]) => group).filter((it) => !COMMAND_GROUPS.includes(it)),
  };
}

function readerOf(root: string, path: string): (text: string, file: string) => Manifest {
  const scope = scopeOfGroup(relativeTo(root, path), 'runtime');
  return (
    MANIFEST_READERS[baseName(path)] ??
    ((text) => ({ ...EMPTY_MANIFEST, dependencies: parseRequirements(text, scope, path) }))
  );
}

function testCommand(tree: FileTree, root: string, manifests: readonly string[]): string | null {
  const tests = tree.paths.filter((path) => isWithin(root, path) && DISCOVERED.test(path));
  if (tests.length === 0) return null;
  const has = (name: string) => tree.has(joinPath(root, name));
  const isLocked = (lock: string) => foldersAbove(manifests[0]!).some((folder) => tree.has(joinPath(folder, lock)));
  const runner = isLocked('uv.lock') ? 'uv run ' : has('poetry.lock') ? 'poetry run ' : '';
  const configs = [...manifests, joinPath(root, 'tox.ini')];
  const usesPytest =
    has('pytest.ini') ||
    tree.named('conftest.py').some((path) => isWithin(root, path)) ||
    configs.some((path) => /\bpytest\b/.test(tree.read(path) ?? ''));
  if (!usesPytest && has('manage.py')) return `${runner}python manage.py test`;
  if (usesPytest || !tests.slice(0, 5).some((path) => /\bTestCase\b/.test(tree.read(path) ?? '')))
    return runner ? `${runner}pytest` : 'python -m pytest';
  // Discovery enters only packages.
  const folder = ['tests', 'test'].find((it) => tree.hasFolder(joinPath(root, it)) && !has(`${it}/__init__.py`));
  return `${runner}python -m unittest discover${folder ? ` -s ${folder}` : ''}`;
}
