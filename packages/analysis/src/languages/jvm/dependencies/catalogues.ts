// The libraries of a Gradle version catalogue that no script asks for.
import { parseToml } from '@reforge/state/internal';
import type { FileTree } from '../../../base/file-tree.ts';
import { asTable, asText, valueAt } from '../../../base/loose-data.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPath } from '../../../base/paths.ts';
import type { LanguageContext, UnusedDependency } from '../../../graph/support.ts';
import { startsOf } from '../class-loading.ts';
import { accessorOf, readCatalogue, withoutComments } from '../gradle-dependencies.ts';
import type { Module } from '../modules.ts';

const CATALOGUE = '.versions.toml';
const BUILD_CODE =
  /\.(?:gradle|kts)$|(?:^|\/)(?:buildSrc|build-?\w+|gradle|[\w-]*(?:plugins?|conventions?))\/.*\.(?:kt|java|groovy)$/;
/** The catalogue is published, gone through as a whole, or made the receiver of a block. */
const USED_WHOLE = /version-catalog|[lL]ibraryAliases|\bwith\(libs\)|\blibs\.(?:run|apply)\b/;

export function findUnusedEntries({ tree, projects }: LanguageContext<Module>): UnusedDependency[] {
  const catalogues = tree.paths.filter((it) => it.endsWith(CATALOGUE));
  return catalogues.flatMap((file) => {
    const home = folderOf(file).replace(/(?:^|\/)gradle$/, '');
    // Another build may import it by its path.
    const isShared = tree.paths.some(
      (it) => !isWithin(home, it) && /settings\.gradle/.test(it) && tree.read(it)?.includes(CATALOGUE),
    );
    const code = tree.paths
      .filter((it) => BUILD_CODE.test(it) && (isShared || isWithin(home, it)))
      .map((it) => withoutComments(tree.read(it) ?? ''))
      .join('\n');
    if (USED_WHOLE.test(code)) return [];
    const users = projects.filter(({ root }) => isWithin(home, root));
    return unusedIn(tree, file, code).map(({ alias, name, version }) => ({
      dependency: { name, version, scope: 'runtime' as const, file },
      confidence: 'medium' as const,
      reason: `no build script asks for ${alias}, but a plugin may look it up by its name`,
      users,
    }));
  });
}

function unusedIn(tree: FileTree, file: string, code: string) {
  const data = tree.parse(file, parseToml);
  const { libraries } = readCatalogue(data);
  const written = [...new Set(code.match(/[\w.-]+/g)?.map(accessorOf))];
  const catalogue = `${accessorOf(baseName(file).replace(CATALOGUE, ''))}.`;
  const asked = written.flatMap((chain) => {
    // A string is an alias, or a bundle's; an accessor follows the catalogue's name, whatever that is called here.
    const parts = chain.split('.');
    const found = [chain, `bundles.${chain}`].filter((it) => libraries.has(it));
    for (let at = 1; at < parts.length; at++)
      found.push(
        ...startsOf(parts.slice(at).join('.'))
          .filter((it) => libraries.has(it))
          .slice(-1),
      );
    // `libs.androidx.run { core }` may mean any of a group.
    const group = chain.startsWith(catalogue) && chain.slice(catalogue.length).replace(/\.(?:run|apply|let)$/, '');
    return found.length === 0 && group ? [...libraries.keys()].filter((it) => it.startsWith(`${group}.`)) : found;
  });
  const used = new Set(asked.flatMap((it) => libraries.get(it)!));
  const lines = (tree.read(file) ?? '').split('\n');
  return Object.entries(asTable(valueAt(data, 'libraries'))).flatMap(([alias, entry]) => {
    const library = libraries.get(accessorOf(alias))![0]!;
    // An entry may be there only so that a bot keeps a version fresh, which a script reads.
    const version = accessorOf(asText(valueAt(entry, 'version', 'ref')));
    const keepsVersion =
      version !== '' && written.some((it) => `${it}.`.includes(`versions.${version}.`) || it === version);
    const isExcused = lines.some((it) => it.startsWith(alias) && /#.*(?:reforge-ignore|renovate|@keep)/i.test(it));
    return used.has(library) || keepsVersion || isExcused ? [] : { alias, ...library };
  });
}

/** How a script may write a library of the default catalogue, after `libs.`. */
export function accessorsOf(tree: FileTree, script: string, name: string): string[] {
  const file = foldersAbove(script)
    .map((it) => joinPath(it, `gradle/libs${CATALOGUE}`))
    .find((it) => tree.has(it));
  const libraries = file === undefined ? [] : [...readCatalogue(tree.parse(file, parseToml)).libraries];
  return libraries.flatMap(([accessor, all]) => (all.some((it) => it.name === name) ? `libs.${accessor}` : []));
}
