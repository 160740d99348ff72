// Go modules as projects.
import { groupBy } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { folderOf, foldersAbove, joinPath, relativeTo } from '../../base/paths.ts';
import { type Project, projectFinder } from '../../base/project.ts';
import { type ModFile, parseModFile } from './go-mod.ts';
import { guessKind } from './kind.ts';

export interface GoModule extends Project {
  modFile: ModFile;
  /** The folder of each module that `replace` or the workspace puts in place of a download. */
  localModules: Map<string, string>;
}

const EMPTY_MANIFEST = parseModFile('', 'go.work');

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
        paths.filter(isTestFile),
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
