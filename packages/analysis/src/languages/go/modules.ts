// Go modules as projects.
import { groupBy } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { baseName, folderOf, foldersAbove, joinPath, relativeTo } from '../../base/paths.ts';
import { type Project, projectFinder } from '../../base/project.ts';
import { type ModFile, parseModFile } from './go-mod.ts';

export interface GoModule extends Project {
  modFile: ModFile;
  /** The folder of each module that `replace` or the workspace puts in place of a download. */
  localModules: Map<string, string>;
}

type Kind = Pick<Project, 'kind' | 'kindEvidence'>;

const EMPTY_MANIFEST = parseModFile('', 'go.work');
/** Holds code that no other module imports, or that the go command does not build. */
const UNIMPORTABLE = /(?:^|\/)(?:internal|cmd|testdata|[._][^/]*)\//;
const PACKAGE_CLAUSE = /^package\s+(\S+)/m;
const IS_IGNORED = /^\/\/\s*(?:go:build|\+build)\s+(?:ignore|mage|tools)\b/m;

export function findModules(tree: FileTree): GoModule[] {
  const modules = tree.named('go.mod').map((manifest) => describe(tree, manifest));
  if (modules.length === 0) return [];
  const sources = groupBy(
    tree.paths.filter((path) => path.endsWith('.go')),
    projectFinder(modules),
  );
  return modules.map((module) => {
    const paths = (sources.get(module) ?? []).map((path) => relativeTo(module.root, path));
    const hasTests = paths.some((path) => isTestFile(path) && !/(?:^|\/)(?:testdata\/|[._])/.test(path));
    return {
      ...module,
      ...guessKind(
        tree,
        module,
        paths.filter((path) => !isTestFile(path)),
      ),
      testCommand: hasTests ? 'go test ./...' : null,
      localModules: localModules(tree, module, modules),
    };
  });
}

export function isTestFile(path: string): boolean {
  return path.endsWith('_test.go');
}

function describe(tree: FileTree, manifest: string): GoModule {
  const modFile = tree.parse(manifest, parseModFile) ?? EMPTY_MANIFEST;
  return {
    root: folderOf(manifest),
    manifest,
    ecosystem: 'go',
    language: 'go',
    name: modFile.module,
    dependencies: modFile.requires
      .filter(({ isIndirect }) => !isIndirect)
      .map(({ path, version }) => ({ name: path, version, scope: 'runtime', file: manifest })),
    testCommand: null,
    kind: 'library',
    kindEvidence: '',
    modFile,
    localModules: new Map(),
  };
}

/** The workspace's replacements overrule the module's own, and its members overrule both. */
function localModules(tree: FileTree, module: GoModule, modules: readonly GoModule[]): Map<string, string> {
  const placed = (from: string, { replacements }: ModFile) =>
    [...replacements].map(([path, folder]) => [path, joinPath(from, folder)] as const);
  const home = foldersAbove(module.manifest).find((folder) => tree.has(joinPath(folder, 'go.work'))) ?? '';
  const workspace = tree.parse(joinPath(home, 'go.work'), parseModFile) ?? EMPTY_MANIFEST;
  const used = new Set(workspace.uses.map((folder) => joinPath(home, folder)));
  const members = modules.filter(({ root }) => used.has(root)).map(({ name, root }) => [name, root] as const);
  const shared = used.has(module.root) ? [...placed(home, workspace), ...members] : [];
  return new Map([...placed(module.root, module.modFile), ...shared, [module.name, module.root]]);
}

/** `paths` are the module's files, from its root and without its tests. */
function guessKind(tree: FileTree, { root, name }: GoModule, paths: readonly string[]): Kind {
  const application = (kindEvidence: string): Kind => ({ kind: 'application', kindEvidence });
  const rootPackage = packageAt(
    tree,
    root,
    paths.filter((path) => !path.includes('/')),
  );
  if (rootPackage === 'main') return application('the package at its root is a command');
  const hasCommand = paths.some((path) => baseName(path) === 'main.go' || path.startsWith('cmd/'));
  if (hasCommand && !name.split('/')[0]!.includes('.'))
    return application('it has a command, and a module path that cannot be downloaded');
  if (rootPackage)
    return { kind: 'library', kindEvidence: `other modules can import its root package, ${rootPackage}` };
  const importable = paths.find(
    (path) => path.includes('/') && !UNIMPORTABLE.test(path) && baseName(path) !== 'main.go',
  );
  if (importable)
    return { kind: 'library', kindEvidence: `other modules can import packages such as ${folderOf(importable)}` };
  return application('it has only commands and internal packages');
}

/** Reads as few files as it can, since an edit to any of them makes the projects be found again. */
function packageAt(tree: FileTree, root: string, names: readonly string[]): string | undefined {
  const likeliest = [...names.filter((name) => name === 'doc.go' || name === 'main.go'), ...names];
  for (const name of likeliest) {
    const text = tree.read(joinPath(root, name)) ?? '';
    const clause = PACKAGE_CLAUSE.exec(text.replace(/^\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))/gm, ''));
    if (clause && !IS_IGNORED.test(text)) return clause[1];
  }
  return undefined;
}
