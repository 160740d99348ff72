// npm packages and bare TypeScript projects.

import type { FileTree } from '../../base/file-tree.ts';
import { globMatcher } from '../../base/globs.ts';
import { parseJson } from '../../base/json.ts';
import { asList, asTable, asText, type Table, valueAt } from '../../base/loose-data.ts';
import { folderOf, foldersAbove, isWithin, joinPath } from '../../base/paths.ts';
import type { Dependency, DependencyScope, Project, ProjectKind } from '../../base/project.ts';
import { kindFinder } from './kind.ts';

export interface Package extends Project {
  /** The package.json; empty for a project that has only a tsconfig.json. */
  data: Table;
  /** A workspace lists it, so its name means this copy and not the registry's. */
  isWorkspaceMember: boolean;
}

const SCOPES: Record<string, DependencyScope> = {
  dependencies: 'runtime',
  devDependencies: 'dev',
  peerDependencies: 'peer',
  optionalDependencies: 'optional',
};
const LOCK_FILES = {
  'pnpm-lock.yaml': 'pnpm',
  'pnpm-workspace.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'package-lock.json': 'npm',
};

export async function findPackages(tree: FileTree): Promise<Package[]> {
  const manifests = new Map(
    tree.named('package.json').map((path) => [folderOf(path), tree.parse(path, parseJson) ?? {}]),
  );
  // A package.json that only sets the module type marks a folder, not a package.
  for (const [root, data] of manifests) if (root && Object.keys(data).join() === 'type') manifests.delete(root);
  const isMember = globMatcher(await workspaceGlobs(tree, manifests));
  const bare = tree
    .named('tsconfig.json')
    .filter((path) => !foldersAbove(path).some((folder) => manifests.has(folder)));
  const drafts = [
    ...[...manifests].map(([root, data]) => describe(tree, joinPath(root, 'package.json'), data, isMember(root))),
    ...bare.map((path) => describe(tree, path, {}, false)),
  ];
  const kindOf = kindFinder(tree, drafts);
  return drafts.map((draft) => ({ ...draft, ...kindOf(draft) }));
}

export function dependenciesIn(data: Table, file: string): Dependency[] {
  return Object.entries(SCOPES).flatMap(([key, scope]) =>
    Object.entries(asTable(data[key])).map(([name, version]) => ({ name, version: asText(version), scope, file })),
  );
}

function describe(
  tree: FileTree,
  manifest: string,
  data: Table,
  isWorkspaceMember: boolean,
): Omit<Package, keyof ProjectKind> {
  const root = folderOf(manifest);
  const dependencies = dependenciesIn(data, manifest);
  const isTypeScript =
    tree.has(joinPath(root, 'tsconfig.json')) ||
    tree.paths.some((path) => /(?<!\.d)\.tsx?$/.test(path) && isWithin(root, path));
  return {
    root,
    manifest,
    ecosystem: 'npm',
    language: isTypeScript ? 'typescript' : 'javascript',
    name: asText(data.name),
    dependencies,
    programs: Object.keys(asTable(data.bin)),
    testCommand: testCommand(tree, manifest, data, dependencies),
    data,
    isWorkspaceMember,
  };
}

async function workspaceGlobs(tree: FileTree, manifests: Map<string, Table>): Promise<string[]> {
  const lists = [...manifests].map(([root, { workspaces }]): [string, unknown] => [
    root,
    valueAt(workspaces, 'packages') ?? workspaces,
  ]);
  for (const path of tree.named('lerna.json')) lists.push([folderOf(path), tree.parse(path, parseJson)?.packages]);
  for (const path of tree.named('pnpm-workspace.yaml')) {
    const { parse } = await import('yaml');
    lists.push([
      folderOf(path),
      valueAt(
        tree.parse(path, (text) => parse(text, { logLevel: 'error' })),
        'packages',
      ),
    ]);
  }
  return lists.flatMap(([root, globs]) =>
    asList(globs)
      .map(asText)
      .filter((it) => it && !it.startsWith('!'))
      .map((it) => joinPath(root, it)),
  );
}

function testCommand(tree: FileTree, manifest: string, data: Table, dependencies: Dependency[]): string | null {
  const script = asText(valueAt(data, 'scripts', 'test'));
  if (script && !/no test specified|^\s*(?:echo\b[^&;|]*|exit 0|true)\s*$/.test(script))
    return `${packageManager(tree, manifest)} test`;
  const has = (tool: string) => dependencies.some(({ name }) => name === tool);
  return has('vitest') ? 'npx vitest run' : has('jest') ? 'npx jest' : null;
}

export function packageManager(tree: FileTree, manifest: string): string {
  for (const folder of foldersAbove(manifest)) {
    const declared = /"packageManager"\s*:\s*"(npm|pnpm|yarn)@/.exec(
      tree.read(joinPath(folder, 'package.json')) ?? '',
    )?.[1];
    const found = declared ?? Object.entries(LOCK_FILES).find(([file]) => tree.has(joinPath(folder, file)))?.[1];
    if (found) return found;
  }
  return 'npm';
}
