// Takes a dependency out of Cargo.toml.
import { foldersAbove, joinPath } from '../../../base/paths.ts';
import { withoutTomlKey } from '../../../edit/text/manifest-entries.ts';
import type { ManifestEditing } from '../../contract/dependencies.ts';
import { type Package, SCOPES } from '../manifests.ts';

export const manifestEditing: ManifestEditing = {
  without(text, { name, scope, marker }) {
    const tables = Object.keys(SCOPES).filter((it) => SCOPES[it] === (scope === 'optional' ? 'runtime' : scope));
    return tables.map((it) => withoutTomlKey(text, [...(marker ? ['target', marker] : []), it, name])).find(Boolean);
  },
  obstacleTo: (_graph, project, { name, scope }) =>
    scope === 'optional' || (project as Package).featureEntries.includes(`dep:${name}`)
      ? 'it is a feature of the package, which code and other packages may ask for'
      : undefined,
  lockFiles({ tree }, _project, { file }) {
    const locks = foldersAbove(file).map((folder) => joinPath(folder, 'Cargo.lock'));
    return { pinning: locks.filter((it) => tree.has(it)).slice(0, 1), outdated: [] };
  },
  staysInstalled: false,
  isConfirmedByManager: false,
};
