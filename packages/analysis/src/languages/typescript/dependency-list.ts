// The dependencies of package.json files, with versions from the catalogs of pnpm, Yarn and Bun.
import { memoize } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { parseJson } from '../../base/json.ts';
import { asText, valueAt } from '../../base/loose-data.ts';
import { foldersAbove, joinPath } from '../../base/paths.ts';
import { type Declared, noteEntries } from '../contract/overview.ts';
import { dependenciesIn } from './manifests.ts';

const CATALOG = 'catalog:';

export async function listDependencies(tree: FileTree): Promise<Declared[]> {
  const manifests = tree.named('package.json');
  if (manifests.length === 0) return [];
  const { parse } = await import('yaml');
  // The failsafe schema keeps the version 1.10 from becoming the number 1.1.
  const parseYaml = (text: string) => parse(text, { schema: 'failsafe', logLevel: 'error' });
  const holdersIn = memoize((folder: string) => {
    const manifest = tree.parse(joinPath(folder, 'package.json'), parseJson);
    const settings = ['pnpm-workspace.yaml', '.yarnrc.yml'].map((it) => tree.parse(joinPath(folder, it), parseYaml));
    return [...settings, manifest?.workspaces, manifest];
  });
  return manifests.flatMap((file) => {
    const dependencies = dependenciesIn(tree.parse(file, parseJson) ?? {}, file).map((it) => {
      if (!it.version.startsWith(CATALOG)) return it;
      const catalog = it.version.slice(CATALOG.length) || 'default';
      const versions = foldersAbove(file)
        .flatMap(holdersIn)
        .map((holder) => versionIn(holder, catalog, it.name));
      return { ...it, version: versions.find(Boolean) ?? it.version };
    });
    const missing = dependencies.filter(({ version }) => version.startsWith(CATALOG)).map(({ name }) => name);
    noteEntries(tree, file, 'in no catalog', missing);
    return dependencies.map(withProtocol);
  });
}

function versionIn(holder: unknown, catalog: string, name: string): string {
  const unnamed = catalog === 'default' ? valueAt(holder, 'catalog', name) : undefined;
  return asText(unnamed ?? valueAt(holder, 'catalogs', catalog, name));
}

function withProtocol(dependency: Declared): Declared {
  const [, name, version = ''] = /^npm:(@?[a-z][^@]*)(?:@(.*))?$/i.exec(dependency.version) ?? [];
  if (name) return { ...dependency, name, version, alias: dependency.name };
  return /^(?:workspace|file|link):/.test(dependency.version) ? { ...dependency, local: true } : dependency;
}
