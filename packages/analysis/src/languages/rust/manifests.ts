// Cargo packages and workspaces.
import { parseToml } from '@reforge/state/internal';
import type { FileTree } from '../../base/file-tree.ts';
import { asList, asTable, asText, type Table, textsIn, valueAt } from '../../base/loose-data.ts';
import { folderOf, foldersAbove, joinPath } from '../../base/paths.ts';
import type { Dependency, DependencyScope, Project } from '../../base/project.ts';
import { isNative, kindFinder } from './kind.ts';
import { crateName, findTargets, type Target } from './targets.ts';

export interface Package extends Project {
  dependencies: CargoDependency[];
  targets: Target[];
  isProcMacro: boolean;
  /** Its library is built for other languages to load or link. */
  isNative: boolean;
  /** What its features turn on: `name`, `dep:name`, `name/feature`. */
  featureEntries: string[];
  /** Dependencies that its metadata tells the unused-dependency tools to leave alone. */
  keptDependencies: string[];
  /** The tools that have a table in its metadata, or in its workspace's. */
  tools: string[];
}

/** `name` is its key in the manifest. */
export interface CargoDependency extends Dependency {
  packageName: string;
  /** The root of the package, if it is in the repository. */
  root: string | undefined;
  /** It asks for features or an exact version, or serves one platform, which may be all that it is there for. */
  isConfigured: boolean;
}

interface Manifest {
  root: string;
  data: Table;
}

export const SCOPES: Record<string, DependencyScope> = {
  dependencies: 'runtime',
  'dev-dependencies': 'dev',
  dev_dependencies: 'dev',
  'build-dependencies': 'build',
  build_dependencies: 'build',
};

export function findPackages(tree: FileTree): Package[] {
  const drafts = readManifests(tree).map((draft) => {
    const { root, data } = draft.manifest;
    return { ...draft, targets: 'workspace' in data && !('package' in data) ? [] : findTargets(tree, root, data) };
  });
  const kindOf = kindFinder(tree, drafts);
  return drafts.map((draft) => {
    const { manifest, workspace, dependencies, targets } = draft;
    const { root, data } = manifest;
    const metadata = [valueAt(data, 'package', 'metadata'), valueAt(workspace.data, 'workspace', 'metadata')];
    const hasMembers = asList(valueAt(data, 'workspace', 'members')).length > 0;
    return {
      root,
      manifest: joinPath(root, 'Cargo.toml'),
      ecosystem: 'cargo',
      language: 'rust',
      name: asText(valueAt(data, 'package', 'name')),
      dependencies,
      testCommand: hasMembers ? 'cargo test --workspace' : targets.length > 0 ? 'cargo test' : null,
      ...kindOf(draft),
      targets,
      isProcMacro: (valueAt(data, 'lib', 'proc-macro') ?? valueAt(data, 'lib', 'proc_macro')) === true,
      isNative: isNative(tree, draft),
      featureEntries: textsIn(data.features),
      keptDependencies: metadata.flatMap((table) =>
        ['cargo-machete', 'cargo-udeps', 'cargo-shear'].flatMap((tool) => textsIn(valueAt(table, tool))),
      ),
      tools: metadata.flatMap((table) =>
        Object.entries(asTable(table)).flatMap(([tool, value]) => (typeof value === 'object' ? tool : [])),
      ),
    };
  });
}

/** Each Cargo.toml, with its workspace's and with what it depends on. */
export function readManifests(
  tree: FileTree,
): { manifest: Manifest; workspace: Manifest; dependencies: CargoDependency[] }[] {
  const manifests = new Map(
    tree
      .named('Cargo.toml')
      .map((path) => [folderOf(path), { root: folderOf(path), data: tree.parse(path, parseToml) ?? {} }]),
  );
  const drafts = [...manifests.values()].map((manifest) => {
    const workspace = workspaceOf(manifest, manifests);
    return { manifest, workspace, dependencies: dependenciesOf(manifest, workspace) };
  });
  for (const { manifest, dependencies } of drafts) {
    // A crate from a registry or from git is that of a linked repository, if one has its name.
    const linked = drafts.filter((it) => tree.memberAt(it.manifest.root) !== tree.memberAt(manifest.root));
    for (const dependency of linked.length > 0 ? dependencies : [])
      dependency.root ??= linked.find(
        (it) => valueAt(it.manifest.data, 'package', 'name') === dependency.packageName,
      )?.manifest.root;
  }
  return drafts;
}

/** The name by which code knows a dependency, given the name of its library if that is known. */
export function externName({ name, packageName }: CargoDependency, libraryName?: string): string {
  return name === packageName && libraryName ? libraryName : crateName(name);
}

function workspaceOf(manifest: Manifest, manifests: Map<string, Manifest>): Manifest {
  const declared = asText(valueAt(manifest.data, 'package', 'workspace'));
  const roots = declared ? [joinPath(manifest.root, declared)] : foldersAbove(joinPath(manifest.root, 'Cargo.toml'));
  return roots.map((root) => manifests.get(root)).find((it) => it && 'workspace' in it.data) ?? manifest;
}

function dependenciesOf(manifest: Manifest, workspace: Manifest): CargoDependency[] {
  const { data } = manifest;
  return [['', data] as const, ...Object.entries(asTable(data.target))].flatMap(([marker, holder]) =>
    Object.entries(SCOPES).flatMap(([key, scope]) =>
      Object.entries(asTable(valueAt(holder, key))).map(([name, entry]) => {
        const dependency = describeDependency(name, entry, manifest, workspace);
        const isOptional = scope === 'runtime' && valueAt(entry, 'optional') === true;
        return {
          ...dependency,
          scope: isOptional ? 'optional' : scope,
          isConfigured: dependency.isConfigured || holder !== data,
          ...(marker && { marker }),
        };
      }),
    ),
  );
}

function describeDependency(
  name: string,
  entry: unknown,
  manifest: Manifest,
  workspace: Manifest,
): Omit<CargoDependency, 'scope'> {
  const isInherited = valueAt(entry, 'workspace') === true;
  const source = isInherited ? valueAt(workspace.data, 'workspace', 'dependencies', name) : entry;
  const packageName = asText(valueAt(source, 'package')) || name;
  const version = asText(source) || asText(valueAt(source, 'version'));
  const path = asText(valueAt(source, 'path'));
  const patched = Object.values(asTable(workspace.data.patch))
    .map((patches) => asText(valueAt(patches, packageName, 'path')))
    .find(Boolean);
  const root = path
    ? joinPath((isInherited ? workspace : manifest).root, path)
    : patched && joinPath(workspace.root, patched);
  const hasFeatures = [entry, source].some((it) => asList(valueAt(it, 'features')).length > 0);
  return {
    name,
    version,
    file: joinPath(manifest.root, 'Cargo.toml'),
    packageName,
    root,
    isConfigured: hasFeatures || /[=<]/.test(version),
  };
}
