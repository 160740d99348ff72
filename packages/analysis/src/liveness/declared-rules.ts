// What a repository declares in its reforge.toml, and its subprojects in theirs.
import path from 'node:path';
import { type DeclaredFramework, loadConfig } from '@reforge/state/internal';
import { derived } from '../base/collections.ts';
import { type ScanSettings, settingMatcher } from '../base/file-roles.ts';
import { isWithin, joinPath } from '../base/paths.ts';
import type { FrameworkRule } from '../graph/framework-rule.ts';
import type { Graph } from '../graph/graph.ts';

/** A subproject's own file counts for its kind, entries, frameworks and layers, so that a scan from above agrees with it. */
export function settingsIn({
  settings,
  projects,
  tree,
}: Pick<Graph, 'settings' | 'projects' | 'tree'>): ScanSettings[] {
  const folders = new Set(
    projects.map(({ root }) => root).filter((it) => it !== settings.base && isWithin(settings.base, it)),
  );
  const nested = [...folders].flatMap((base) => {
    const config = tree.parse(joinPath(base, 'reforge.toml'), () => loadConfig(path.join(tree.top, base)).config);
    return config ? { scan: config.scan, frameworks: config.frameworks, layers: config.layers, base } : [];
  });
  return [settings, ...nested];
}

export const allSettings = derived((graph: Graph) => settingsIn(graph));

export const declaredRules = derived((graph: Graph): FrameworkRule[] =>
  allSettings(graph).flatMap(({ frameworks = [], base }) =>
    frameworks.filter((it) => !missesItsFiles(graph, it, base)).map((it) => ruleOf(it, base)),
  ),
);

/** A mistyped path would otherwise say that the framework loads nothing. */
function missesItsFiles({ files }: Graph, { entryFiles }: DeclaredFramework, base: string): boolean {
  const isEntry = settingMatcher(entryFiles, base);
  return entryFiles.length > 0 && !files.some((it) => isEntry(it.path));
}

/** Whether reforge.toml names the loader in a rule that does not count. */
export function isMisdeclared(graph: Graph, loader: string): boolean {
  return allSettings(graph).some(({ frameworks = [], base }) =>
    frameworks.some(({ name }) => isDeclaredAs({ name, base }, loader)),
  );
}

function ruleOf(
  { name, covers, entryFiles, exports, symbols, methods }: DeclaredFramework,
  base: string,
): FrameworkRule {
  return {
    name,
    base,
    covers,
    entryFiles,
    ...(exports.length > 0 && { readsOnly: { files: entryFiles, exports } }),
    entries: symbols.length > 0 ? [{ names: symbols, kinds: ['function', 'class', 'variable', 'enum'] }] : [],
    callbacks: methods.length > 0 ? [{ names: methods, kinds: ['method'] }] : [],
  };
}

/** A rule called `quokka` accounts for `quokka-kit`, `@quokka/cli` and `quokka.config.ts` too. */
export function isDeclaredAs({ name, base }: FrameworkRule, loader: string): boolean {
  if (base === undefined) return false;
  const [own, other] = [name, loader].map((it) => it.toLowerCase().replace(/^[@.]/, '')) as [string, string];
  return other.startsWith(own) && /^(?:rc)?(?:$|[-_./:])/.test(other.slice(own.length));
}
