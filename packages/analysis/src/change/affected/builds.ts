// The commands that compile a source file.

import type { FileTree } from '../../base/file-tree.ts';
import { parseJson } from '../../base/json.ts';
import { asList, asText, valueAt } from '../../base/loose-data.ts';
import { folderOf, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import type { Project } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Module } from '../../languages/jvm/modules.ts';
import { type Package, packageManager } from '../../languages/typescript/manifests.ts';

export interface Build {
  command: string;
  /** Where it runs, from the root. */
  folder: string;
  /** It keeps the classes of code that is gone, and tests would pass on those, so both must run in a clean copy. */
  keepsOldOutput?: true;
  /** It writes the declarations that other packages are checked against, so it runs in a copy. */
  emits?: true;
  /** Until they are in `node_modules`, every use of the package's dependencies is an error. */
  needsPackages?: true;
}

const TYPE_CHECK_SCRIPTS = ['typecheck', 'type-check'];

/** Folders are repository paths. */
export function buildsFor({ tree, projects }: Graph, { project, path }: SourceFile): Build[] {
  if (!project) return [];
  const own = (command: string | null) => (command ? [{ command, folder: project.root }] : []);
  switch (project.ecosystem) {
    case 'npm':
      return typeChecks(tree, projects, path);
    case 'go':
      // With one harmless analyser, vet only compiles. Unlike `go build`, it takes in tests and leaves no binary.
      return own('go vet -asmdecl ./...');
    case 'cargo':
      return own('cargo check --bins --tests --examples');
    case 'maven': {
      const { compileCommand, keepsOldClasses } = project as Module;
      return own(compileCommand).map((it) => (keepsOldClasses ? { ...it, keepsOldOutput: true } : it));
    }
    case 'pypi':
      return [];
  }
}

/** The nearest package's `typecheck` script, and unless that ends in its only `tsc`, `tsc` on the tsconfig.json at its root. */
function typeChecks(tree: FileTree, projects: readonly Project[], path: string): Build[] {
  const packages = projects.filter((it): it is Package => it.ecosystem === 'npm' && isWithin(it.root, path));
  for (const { root: folder, manifest, data, dependencies } of packages.sort((a, b) => b.root.length - a.root.length)) {
    const textOf = (script: string) => asText(valueAt(data, 'scripts', script));
    const script = TYPE_CHECK_SCRIPTS.find(textOf);
    const scripted = script ? [{ command: `${packageManager(tree, manifest)} run ${script}`, folder }] : [];
    const config = joinPath(folder, 'tsconfig.json');
    if (script && (!tree.has(config) || /^(?:(?!\btsc\b).)*\b(?:tsc|tsgo)\b[^&|;]*$/.test(textOf(script))))
      return scripted;
    if (!tree.has(config)) continue;
    const needsPackages = dependencies.some(({ name }) => name !== 'typescript') || undefined;
    if (refersToOtherPackage(tree, projects, config))
      return [...scripted, { command: 'tsc -b', folder, emits: true, needsPackages }];
    const direct = checkedConfigs(tree, config)
      .filter((it) => isWithin(folderOf(it), path))
      .map((it) => `tsc --noEmit${it === config ? '' : ` -p ${JSON.stringify(relativeTo(folder, it))}`}`);
    return [...scripted, ...direct.map((command) => ({ command, folder, needsPackages }))];
  }
  return [];
}

/** Without `-b`, tsc would read that package's declarations as they were last built. */
function refersToOtherPackage(tree: FileTree, projects: readonly Project[], config: string): boolean {
  const folder = folderOf(config);
  return asList(valueAt(tree.parse(config, parseJson), 'references'))
    .map((it) => joinPath(folder, asText(valueAt(it, 'path'))))
    .some((target) =>
      projects.some(({ root }) => root !== folder && !isWithin(root, folder) && isWithin(root, target)),
    );
}

/** A config that only refers to others checks nothing itself. */
function checkedConfigs(tree: FileTree, config: string): string[] {
  const data = tree.parse(config, parseJson) ?? {};
  const hasOwnFiles = !(data.files ?? data.include) || [...asList(data.files), ...asList(data.include)].length > 0;
  if (hasOwnFiles) return [config];
  return asList(data.references)
    .map((it) => joinPath(folderOf(config), asText(valueAt(it, 'path'))))
    .map((it) => (tree.has(it) ? it : joinPath(it, 'tsconfig.json')))
    .filter((it) => tree.has(it));
}
