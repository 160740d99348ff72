// Takes a dependency out of pyproject.toml, a Pipfile, setup.py, setup.cfg or a file of requirements.
import { memoizeIn } from '../../../base/collections.ts';
import { baseName, foldersAbove, joinPath } from '../../../base/paths.ts';
import type { Dependency, Project } from '../../../base/project.ts';
import {
  stringsIn,
  withoutItem,
  withoutLines,
  withoutTomlItem,
  withoutTomlKey,
} from '../../../edit/text/manifest-entries.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { ManifestEditing } from '../../contract/dependencies.ts';
import { parseRequirement } from '../requirements.ts';
import { undeclaredDistributions } from './undeclared.ts';
import { LOCK_FILES } from './unused.ts';

export const manifestEditing: ManifestEditing = {
  without,
  obstacleTo: (graph, project) => borrowedIn(graph, project),
  lockFiles({ tree }, _project, { file }) {
    const kind = baseName(file);
    const inFolders = foldersAbove(file).map((folder) => LOCK_FILES.map((it) => joinPath(folder, it)));
    const nearest = inFolders.find((paths) => paths.some((it) => tree.has(it))) ?? [];
    // What pip-tools compiles from an `.in` file is its lock file.
    const own = kind === 'Pipfile' ? [`${file}.lock`] : kind.endsWith('.in') ? [file.replace(/in$/, 'txt')] : [];
    return { pinning: (kind === 'pyproject.toml' ? nearest : own).filter((it) => tree.has(it)), outdated: [] };
  },
  staysInstalled: true,
  isConfirmedByManager: false,
};

function without(text: string, { name, version, marker, file }: Dependency): string | undefined {
  const isIt = (written: string) =>
    parseRequirement(written, 'runtime', file).some(
      (it) => it.name === name && it.version === version && it.marker === marker,
    );
  if (baseName(file) === 'Pipfile') return withoutTomlKey(text, ['packages', name]);
  if (file.endsWith('.toml'))
    return (
      withoutTomlItem(text, ['project', 'dependencies'], isIt) ??
      withoutTomlKey(text, ['tool', 'poetry', 'dependencies', name])
    );
  if (file.endsWith('.py')) {
    const [only, another] = stringsIn(text, isIt);
    const isListed = only && /[[,]\s*(?:#.*\s*)*$/.test(text.slice(0, only.start));
    return isListed && !another ? withoutItem(text, only) : undefined;
  }
  const [only, another] = [...text.matchAll(/^[^\r\n]*[^\\\s](?=[ \t]*\r?$)/gm)].filter(([line]) => isIt(line));
  return only && !another ? withoutLines(text, { start: only.index, end: only.index + only[0].length }) : undefined;
}

/** No package's own needs are known, so any may be what brings an undeclared one. */
const borrowedIn = memoizeIn((graph: Graph, project: Project) => {
  for (const file of graph.files.filter((it) => it.project === project && it.role === 'source')) {
    const [use] = undeclaredDistributions(graph, file);
    if (use) return `it may be what brings ${use.name}, which ${baseName(file.path)} imports; declare that first`;
  }
  return undefined;
});
