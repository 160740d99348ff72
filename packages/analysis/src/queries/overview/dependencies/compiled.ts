// The dependencies of Go modules, JVM builds and Cargo packages.

import type { FileTree } from '../../../base/file-tree.ts';
import { parseModFile } from '../../../languages/go/go-mod.ts';
import { readGradleBuilds } from '../../../languages/jvm/gradle.ts';
import { readMavenBuilds } from '../../../languages/jvm/maven.ts';
import { readManifests } from '../../../languages/rust/manifests.ts';
import { type Declared, noteEntries } from './declared.ts';

export function readGoModules(tree: FileTree): Declared[] {
  return tree.named('go.mod').flatMap((file) => {
    const { requires = [], replacements, faults = [] } = tree.parse(file, parseModFile) ?? {};
    noteEntries(tree, file, 'not understood', faults);
    return requires
      .filter(({ version }) => version.startsWith('v'))
      .map(
        ({ path, version, isIndirect }): Declared => ({
          name: path,
          version,
          scope: 'runtime',
          file,
          ...(replacements?.has(path) && { local: true }),
          ...(isIndirect && { indirect: true }),
        }),
      );
  });
}

export async function readJvmLibraries(tree: FileTree): Promise<Declared[]> {
  return [...readGradleBuilds(tree), ...(await readMavenBuilds(tree))].flatMap(({ path, dependencies, unread }) => {
    const variables = dependencies.flatMap(({ name, version }) => `${name} ${version}`.match(/\$\S+/g) ?? []);
    noteEntries(tree, path, 'left out, as only the build can name them', unread);
    noteEntries(tree, path, 'left as written, as no file here gives their values', variables);
    return dependencies;
  });
}

export function readCrates(tree: FileTree): Declared[] {
  return readManifests(tree).flatMap(({ dependencies }) =>
    dependencies.map(
      ({ name, packageName, root, isConfigured: _, ...rest }): Declared => ({
        name: packageName,
        ...rest,
        ...(name !== packageName && { alias: name }),
        ...(typeof root === 'string' && { local: true }),
      }),
    ),
  );
}
