// Takes a dependency out of package.json, and says which lock files pin it.
import type { FileTree } from '../../../base/file-tree.ts';
import { baseName, foldersAbove, joinPath } from '../../../base/paths.ts';
import { withoutJsonKey } from '../../../edit/text/manifest-entries.ts';
import type { ManifestEditing } from '../../contract/dependencies.ts';
import { borrowedThrough } from './borrowed.ts';

/** Yarn's map of installed packages is a lock file too, where it is committed. */
const LOCK_FILES = [
  'package-lock.json',
  'npm-shrinkwrap.json',
  'pnpm-lock.yaml',
  'yarn.lock',
  '.pnp.cjs',
  'bun.lock',
  'bun.lockb',
  'deno.lock',
];

export const manifestEditing: ManifestEditing = {
  without: (text, { name, scope, file }) =>
    baseName(file) === 'package.json'
      ? withoutJsonKey(text, [scope === 'dev' ? 'devDependencies' : 'dependencies', name])
      : undefined,
  obstacleTo(graph, project, { name, file }) {
    if (graph.tree.read(file)?.includes(`"$${name}"`)) return 'an override takes its version from it';
    return borrowedThrough(graph, project, name);
  },
  lockFiles({ tree, projects }, project, { name, file }) {
    const inFolders = foldersAbove(file).map((folder) => LOCK_FILES.map((it) => joinPath(folder, it)));
    const all = inFolders.map((paths) => paths.filter((it) => tree.has(it))).find(({ length }) => length > 0) ?? [];
    const wanted = project.dependencies.filter(
      (it) => it.scope !== 'peer' && !projects.some((own) => own.name === it.name),
    );
    const current = all.filter((lock) => wanted.every((it) => mentions(tree, lock, it.name)));
    // A generator may leave a second manager's lock file, from which nobody installs.
    const inUse = current.length > 0 ? current : all;
    return {
      pinning: inUse.filter((it) => mentions(tree, it, name)),
      outdated: all.filter((it) => !inUse.includes(it)),
    };
  },
  staysInstalled: true,
  isConfirmedByManager: false,
};

/** Bun's old format is binary, and has its names as plain text. */
function mentions(tree: FileTree, lock: string, name: string): boolean {
  if (!lock.endsWith('.lockb')) return tree.read(lock)?.includes(name) ?? true;
  const bytes = tree.bytesOf(lock);
  return 'reason' in bytes || Buffer.from(bytes).includes(name);
}
