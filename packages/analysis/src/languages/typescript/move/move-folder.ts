// Rewrites the specifiers that lead into a folder that moves, or out of it.
import { baseName, folderOf, isWithin } from '../../../base/paths.ts';
import type { FolderPaths, Move } from '../../../edit/move/move.ts';
import { rewriteCommands } from '../../../edit/move/old-place.ts';
import { PLAIN_RUNTIMES } from '../extensions.ts';
import { reviewModuleType } from './dialects.ts';
import { reviewMochaFolders } from './mocha.ts';
import { carryAll, reviewManifest, reviewPackageChange } from './move-file.ts';
import { Specifiers } from './specifiers.ts';

export async function moveScriptFolder(move: Move, folder: FolderPaths, members: readonly Move[]): Promise<void> {
  const specifiers = new Specifiers(move);
  await carryAll(move, specifiers, [baseName(folder.from)]);
  for (const member of members) {
    const { from, to, graph } = member;
    await rewriteCommands(member, [...PLAIN_RUNTIMES, 'bun'].join('|'));
    // A package that moves whole takes its manifest and its settings along.
    if (isWithin(folder.from, specifiers.packageOf(from.path)?.root ?? '')) continue;
    const file = await member.open(from.path);
    const hasOwnConfig = graph.tree.filesIn(folder.from).some((it) => /^[tj]sconfig/.test(baseName(it)));
    if (!hasOwnConfig && folderOf(from.path) !== folderOf(to)) reviewModuleType(member, file, file.code);
    reviewManifest(member, specifiers);
    reviewMochaFolders(member, specifiers);
    reviewPackageChange(
      member,
      specifiers,
      from.facts.imports.map(({ specifier }) => specifier),
    );
  }
}
