// Where a move may put code: in the repository's own folders, where git would commit it.
import fs from 'node:fs';
import path from 'node:path';
import { wouldIgnore } from '@reforge/gitops/internal';
import { attempt } from '@reforge/host/internal';
import { isVendoredFolder } from '../../base/file-roles.ts';
import { folderOf, foldersAbove, joinPath } from '../../base/paths.ts';
import { refuse } from '../../edit/move/move.ts';
import type { View } from '../../graph/view.ts';

/** Undefined for what is not there, or has been taken away by an earlier step. */
export function onDisk({ graph: { tree }, onDisk: disk }: View, file: string): fs.Stats | undefined {
  const isGone = tree.overlay?.get(file) === null || (disk.tree.hasFolder(file) && !tree.hasFolder(file));
  return isGone ? undefined : attempt(() => fs.lstatSync(path.join(tree.top, file)));
}

export function isFolder(view: View, file: string): boolean {
  return view.graph.tree.hasFolder(file) || onDisk(view, file)?.isDirectory() === true;
}

/** Refuses unless code of the file `from` can go to the file `to`. */
export async function checkPlace(view: View, from: string, to: string): Promise<void> {
  const { tree } = view.graph;
  const shown = view.show(to);
  const foreign = new RegExp(`(?:^|/)(?:\\.git/|${view.graph.patterns.installed.source})`);
  if (isVendoredFolder(folderOf(to)) || foreign.test(to))
    refuse(`${shown} lies outside the repository's own code`, 'choose another folder');
  if (onDisk(view, to) && !tree.has(to))
    refuse(`${shown} exists, and is ignored or differs in case alone`, 'choose another path');
  const home = tree.memberAt(to);
  const inner = foldersAbove(to).filter((it) => it !== '' && tree.memberAt(folderOf(it)) === home);
  const isNested =
    inner.some((it) => onDisk(view, joinPath(it, '.git'))) ||
    view.graph.unread.some(({ file }) => inner.includes(file));
  const isAway = tree.isAway(to) || isNested || (!tree.has(to) && (await wouldIgnore(view.root, shown)));
  if (isAway || tree.isAway(from))
    refuse(
      `${isAway ? shown : view.show(from)} is ignored by git, in a submodule, or outside the sparse checkout`,
      'choose a file that git would commit here',
    );
  const obstacle = foldersAbove(to).find((it) => tree.has(it) || onDisk(view, it)?.isFile());
  if (obstacle) refuse(`${view.show(obstacle)} is a file, not a folder`, 'choose another path');
}
