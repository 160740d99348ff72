// The plugins that Gradle's scripts apply, less those that the repository defines itself.
import { memoize } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { baseName, folderOf, foldersAbove, isWithin } from '../../base/paths.ts';
import { type ScriptDependencies, withoutComments } from './gradle-dependencies.ts';
import { BUILD_LOGIC } from './source-sets.ts';

const SCRIPT = /(?:\.settings)?\.gradle(?:\.kts)?$/;
const ID = String.raw`["']([\w.-]+)["']`;
const ID_OR_ACCESSOR = String.raw`(?:${ID}|(\w+\.[\w.]+))`;
const APPLIED = new RegExp(
  String.raw`\b(?:id|alias|plugin|apply)(?:\(\s*|[ \t]+|(?<=plugin)[ \t]*[:=][ \t]*)${ID_OR_ACCESSOR}(?![^\n;]{0,200}\bapply[ (]+false)`,
  'g',
);
const REGISTERED = new RegExp(String.raw`\bid(?:\s*=\s*|\.set\()${ID_OR_ACCESSOR}`, 'g');
const REACHES_DOWN = /\b(?:sub|all)projects\b/;

/** Gives the plugins of a module's script. Which modules use a piece of shared logic is not read, so all are taken to. */
export function pluginFinder(
  tree: FileTree,
  scripts: readonly string[],
  declared: ScriptDependencies,
): (script: string) => string[] {
  if (scripts.length === 0) return () => [];
  const textOf = memoize((path: string) => withoutComments(tree.read(path) ?? ''));
  const idsIn = (path: string, pattern: RegExp) =>
    [...textOf(path).matchAll(pattern)].flatMap(
      ([, id, accessor]) =>
        id ?? declared.pluginId(accessor!, path) ?? (/\bplugins\./i.test(accessor!) ? accessor! : []),
    );
  const isModuleScript = new Set(scripts);
  const logic = tree.paths.filter(
    (it) => !isModuleScript.has(it) && (SCRIPT.test(it) || (BUILD_LOGIC.test(it) && /\.(?:kt|java|groovy)$/.test(it))),
  );
  const own = new Set([
    ...logic.map((it) => baseName(it).replace(SCRIPT, '')),
    ...scripts.filter((it) => textOf(it).includes('gradlePlugin')).flatMap((it) => idsIn(it, REGISTERED)),
  ]);
  // An id of one word is that of a core plugin. A script plugin's id may start with its package.
  const isOutside = (id: string) => /[.-]/.test(id) && !own.has(id) && !own.has(id.slice(id.lastIndexOf('.') + 1));
  const appliedBy = memoize((path: string) => idsIn(path, APPLIED).filter(isOutside));
  const shared = [...logic, ...scripts.filter((it) => REACHES_DOWN.test(textOf(it)))].filter(
    (it) => appliedBy(it).length > 0,
  );
  const folders = new Set(scripts.map(folderOf));
  const homeOf = memoize((path: string) => foldersAbove(path).find((it) => folders.has(it) && !BUILD_LOGIC.test(it)));
  return (script) => [
    ...new Set([script, ...shared.filter((it) => isWithin(homeOf(it) ?? '', script))].flatMap(appliedBy)),
  ];
}
