// Requirements that nothing imports. If they are of any use, they are servers, hosts, tools or plugins.
import { memoize } from '../../../base/collections.ts';
import type { FileTree } from '../../../base/file-tree.ts';
import type { Dependency } from '../../../base/project.ts';
import { isFrozen, neededByOthers } from '../dependencies/unused.ts';
import { importNamesOf } from '../import-names.ts';
import type { PythonProject } from '../projects.ts';
import { normalName } from '../requirements.ts';

/** How pip-compile and uv name a file, and not a package, as what asked for a requirement. */
const ASKED_BY_FILE = /#\s+(?:via\s+)?(?:-r\s|\S+ \(\S+\.(?:toml|py|cfg)\))/;
/** With one of these in its name, a package is a plugin and no fork. */
const HAS_PLUGINS = new Set(['pytest', 'django', 'flask', 'fastapi', 'celery', 'scrapy']);

/** `mayBeHost` if the project itself asks for it, and needs it to run. `known` has the import names that are accounted for. */
export function unimportedRequirements(
  project: PythonProject,
  known: ReadonlySet<string>,
  tree: FileTree,
): (Dependency & { mayBeHost: boolean })[] {
  const declared = new Set(project.dependencies.flatMap(({ name }) => importNamesOf(name)));
  // A fork or a build of a package adds a word to its name, and is imported by the old one.
  const standsIn = (name: string) =>
    normalName(name)
      .split('-')
      .some((it) => known.has(it) && !declared.has(it) && !HAS_PLUGINS.has(it));
  const unimported = project.dependencies.filter(
    ({ name }) => !importNamesOf(name).some((it) => known.has(it)) && !standsIn(name),
  );
  if (unimported.length === 0) return [];
  const needed = neededByOthers(tree, project);
  const isWholeEnvironment = memoize((file: string) => isFrozen(tree, project, file));
  const indirectIn = memoize((file: string) => indirectRequirements(tree.read(file) ?? ''));
  return unimported
    .filter(({ name, file }) => !indirectIn(file).has(normalName(name)))
    .map((it) => ({
      ...it,
      mayBeHost: it.scope === 'runtime' && !isWholeEnvironment(it.file) && !needed.has(normalName(it.name)),
    }));
}

/** Those that only other packages asked for. Whatever brought one in answers for it. */
function indirectRequirements(text: string): Set<string> {
  const entries = ASKED_BY_FILE.test(text) ? text.split(/^(?=\w)/m) : [];
  const indirect = entries.filter((it) => /#\s+via\b/.test(it) && !ASKED_BY_FILE.test(it));
  return new Set(indirect.map((it) => normalName(/^[\w.-]*/.exec(it)![0])));
}
