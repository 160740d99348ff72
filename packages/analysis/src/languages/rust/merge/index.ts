// Merging copies of a Rust function. The one function stays with one of the copies.
import { baseName, folderOf, isWithin, relativeTo } from '../../../base/paths.ts';
import { insertCode, workspaceFor } from '../../../edit/merge/links.ts';
import type { Homes, Merging } from '../../contract/merging.ts';
import { reading, writing } from './functions.ts';

/** Each of these files is the root of a crate of its own, or belongs to one. */
const OTHER_CRATE = /(?:^|\/)(?:src\/bin|tests|examples|benches)\/|(?:^|\/)build\.rs$/;

const homes: Homes = {
  sharesFolder: false,
  looksUp: false,
  anchorOf: undefined,
  modulesFor: () => [],
  foldersFor: () => [],
  misfit: (home, { page }) => (home === page.file.path ? undefined : 'holds none of the copies'),
  obstacle(home, { graph, file }) {
    const source = sourceFolderOf(home);
    const hasTwoCrates = ['main.rs', 'lib.rs'].every((it) => graph.tree.has(`${source}/${it}`));
    const isApart = [home, file.path].some(
      (it) => OTHER_CRATE.test(it) || (hasTwoCrates && baseName(it) === 'main.rs'),
    );
    if (isApart || source !== sourceFolderOf(file.path)) return 'they may be in different crates';
    // A module is private to its parent, unless it says otherwise.
    const parent = folderOf(home.replace(/\/mod\.rs$/, ''));
    return isWithin(parent, file.path) || file.path === `${parent}.rs` ? undefined : 'its module may be private';
  },
  spell: (home, { file }, name) => (file.path === home ? name : [...moduleOf(home), name].join('::')),
  async link(view, links) {
    const move = workspaceFor(/\.rs$/, view, links);
    insertCode(await move.open(links.home), links);
    move.close();
    return move.draft;
  },
};

function sourceFolderOf(path: string): string {
  return /^(?:.*\/)?src(?=\/)/.exec(path)?.[0] ?? folderOf(path);
}

function moduleOf(path: string): string[] {
  const inside = relativeTo(sourceFolderOf(path), path).replace(/(?:^(?:lib|main)|\/mod)?\.rs$/, '');
  return ['crate', ...inside.split('/').filter(Boolean)];
}

export const merging: Merging = { reading, writing, homes };
