// The crates that a package builds: those that its manifest lists, and those that Cargo finds by their place.

import type { FileTree } from '../../base/file-tree.ts';
import { asList, asText, type Table, valueAt } from '../../base/loose-data.ts';
import { folderOf, joinPath } from '../../base/paths.ts';

export interface Target {
  kind: 'lib' | 'bin' | 'test' | 'bench' | 'example' | 'build';
  /** Its root file. */
  path: string;
  /** Only a library has one: the name by which other crates know it. */
  name?: string;
}

const FOLDERS = { bin: 'src/bin', test: 'tests', bench: 'benches', example: 'examples' } as const;

export function findTargets(tree: FileTree, root: string, data: Table): Target[] {
  const packageName = asText(valueAt(data, 'package', 'name'));
  const at = (kind: Target['kind'], path: string): Target => ({
    kind,
    path: joinPath(root, path.replaceAll('\\', '/')),
  });
  const build = valueAt(data, 'package', 'build');
  const targets = [
    {
      ...at('lib', asText(valueAt(data, 'lib', 'path')) || 'src/lib.rs'),
      name: crateName(asText(valueAt(data, 'lib', 'name')) || packageName),
    },
    at('bin', 'src/main.rs'),
    ...(build === false ? [] : [at('build', asText(build) || 'build.rs')]),
  ];
  for (const kind of ['bin', 'test', 'bench', 'example'] as const) {
    const listed = asList(data[kind]).flatMap((entry) => {
      const stem = `${FOLDERS[kind]}/${asText(valueAt(entry, 'name'))}`;
      return asText(valueAt(entry, 'path')) || [`${stem}.rs`, `${stem}/main.rs`];
    });
    targets.push(...listed.map((path) => at(kind, path)));
    if (valueAt(data, 'package', kind === 'bench' ? 'autobenches' : `auto${kind}s`) === false) continue;
    targets.push(...discover(tree, joinPath(root, FOLDERS[kind])).map((path) => ({ kind, path })));
  }
  return targets.filter(({ path }, index) => tree.has(path) && targets.findIndex((it) => it.path === path) === index);
}

export function crateName(name: string): string {
  return name.replaceAll('-', '_');
}

function discover(tree: FileTree, folder: string): string[] {
  if (!tree.hasFolder(folder)) return [];
  const nested = tree.named('main.rs').filter((path) => folderOf(folderOf(path)) === folder);
  return [...tree.filesIn(folder).filter((path) => path.endsWith('.rs')), ...nested];
}
