// Rewrites the imports of a package that moves, and the relative imports that lead out of it.
import escapeRegExp from 'escape-string-regexp';
import { baseName, folderOf, isWithin } from '../../../base/paths.ts';
import type { FolderPaths, Move } from '../../../edit/move/move.ts';
import { reviewMatches, rewriteCommands } from '../../../edit/move/old-place.ts';
import { Modules } from './modules.ts';
import { reviewRevision, rewriteImports } from './move-file.ts';
import { reviewModuleNames, reviewOwnLocation, reviewStrings, warnOfPublicModule } from './strings.ts';

export async function movePythonFolder(move: Move, folder: FolderPaths, members: readonly Move[]): Promise<void> {
  if (members.length === 0) return;
  const modules = new Modules(move);
  await rewriteImports(move, modules);
  for (const member of members) {
    reviewOwnLocation(member, await member.open(member.from.path), () => true, modules.isRenamed(member.from.path));
    reviewRevision(member);
    await rewriteCommands(member, 'python[\\d.]*');
  }
  // Names start at a folder on `sys.path`, so those below one that moves along stay as they are.
  const renamed = members.filter(({ from }) => modules.isRenamed(from.path));
  if (renamed.length === 0) return;
  const { oldName, newName } = modules;
  modules.reviewRoots();
  reviewStrings(move, modules, []);
  for (const member of renamed)
    reviewModuleNames(member, modules, /get_?[lL]ogger\(__name__/.test(move.graph.texts.read(member.from.path)));
  // Settings list a top-level package by its bare name.
  const quoted = new RegExp(`(?<=^\\s*['"]|[[(,=]\\s*['"])${escapeRegExp(oldName)}(?=['"]\\s*[,\\])])`, 'gm');
  reviewMatches(move, baseName(folder.from), quoted, (match, path) =>
    /settings|conf|setup|\.(?:toml|cfg|ini)$/.test(path)
      ? `${match} may name the package, which is now ${newName}`
      : undefined,
  );
  const migration = members.find(({ from }) => isWithin(`${folder.from}/migrations`, folderOf(from.path)));
  if (migration && baseName(folder.from) !== baseName(folder.to))
    migration.reviewFile(`migrations and tables may be named after their package, ${baseName(folder.from)}`);
  warnOfPublicModule(renamed[0]!, `${oldName} is now ${newName}`);
}
