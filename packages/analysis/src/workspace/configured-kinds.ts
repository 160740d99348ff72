// What reforge.toml says of each project's kind, in place of the guess.
import type { ScanSettings } from '../base/file-roles.ts';
import type { FileTree } from '../base/file-tree.ts';
import { globMatcher } from '../base/globs.ts';
import { isWithin, joinPath } from '../base/paths.ts';
import { application, CONFIGURED, library, type Project } from '../base/project.ts';
import { settingsIn } from '../liveness/declared-rules.ts';

export function withConfiguredKinds(projects: readonly Project[], tree: FileTree, settings: ScanSettings): Project[] {
  const [outer, ...nested] = settingsIn({ settings, projects, tree });
  const nearestFirst = nested.sort((a, b) => b.base.length - a.base.length);
  return projects.map((project) => {
    const { root } = project;
    const own = nearestFirst.filter(({ base }) => isWithin(base, root));
    // A linked repository has a kind of its own.
    const all = tree.memberAt(root) === tree.layout.members[0] ? [...own, outer!] : own;
    const kind = all.map((it) => kindBy(it, root)).find((it) => it !== 'auto');
    return kind ? { ...project, ...(kind === 'library' ? library : application)(CONFIGURED) } : project;
  });
}

/** Where both lists match, the safer one holds. */
function kindBy({ scan, base }: ScanSettings, root: string): ScanSettings['scan']['kind'] {
  const isIn = (folders: readonly string[] = []) => globMatcher(folders.map((it) => joinPath(base, it)))(root);
  return isIn(scan.libraries) ? 'library' : isIn(scan.applications) ? 'application' : scan.kind;
}
