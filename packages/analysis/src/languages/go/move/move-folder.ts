// Rewrites the import paths of Go packages whose folder moves. A package that is named for its folder is renamed too.
import escapeRegExp from 'escape-string-regexp';
import { baseName, isWithin, joinPath, relativeTo } from '../../../base/paths.ts';
import { mayBeImported } from '../../../base/project.ts';
import { type FolderPaths, type Move, refuse } from '../../../edit/move/move.ts';
import { reviewMatches } from '../../../edit/move/old-place.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { contains } from '../../../edit/text/spans.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { BoundImport } from '../imports.ts';
import { isInternal, packagesOf } from '../packages.ts';
import { importSpec, replaceImports } from './imports.ts';
import {
  bodyOf,
  importPathOf,
  importsIn,
  isFreeQualifier,
  moduleAt,
  packageNameFor,
  qualifiedUses,
  renamePackage,
} from './qualifiers.ts';

export async function moveGoFolder(move: Move, folder: FolderPaths, members: readonly Move[]): Promise<void> {
  // A module that moves whole keeps its import paths.
  const inner = members.filter(({ from }) => !isWithin(folder.from, from.project?.root ?? ''));
  if (inner.length === 0) return;
  if (moduleAt(move, inner[0]!.to) !== moduleAt(move, inner[0]!.from.path))
    refuse(`${move.show(folder.to)} is in another Go module`, 'choose a folder of the same one');
  const [oldPath, newPath] = [importPathOf(move, folder.from), importPathOf(move, folder.to)];
  const home = packagesOf(move.graph.program).importedFrom(folder.from);
  const name = (home && home.name === packageNameFor(folder.from) && packageNameFor(folder.to)) || home?.name;
  const imports = importsIn(move);
  const isMoved = ({ location }: BoundImport) =>
    location.kind === 'folder' &&
    isWithin(folder.from, location.folder) &&
    !isWithin(folder.from, moduleAt(move, joinPath(location.folder, 'any.go'))?.root ?? '');
  for (const file of move.files.filter((it) => imports.of(it).some(isMoved))) {
    const edited = await move.open(file.path);
    const changes = imports.of(file).flatMap((bound, at) => {
      const binding = file.facts.imports[at]!;
      if (!isMoved(bound) || bound.location.kind !== 'folder') return [];
      const path = joinPath(newPath, relativeTo(folder.from, bound.location.folder));
      const spec = importSpec(edited, binding);
      const alias =
        bound.home === home && /^["`]/.test(spec.text) ? follow(move, file, edited, bound.name, name!, path) : '';
      return { binding, spec: { ...spec, path, text: alias + spec.text.replace(binding.specifier, path) } };
    });
    replaceImports(edited, file.facts.imports, changes);
  }
  for (const { from } of home && name !== home.name ? inner : []) {
    const suffix = [home!.name, `${home!.name}_test`].indexOf(from.facts.packageName);
    if (suffix >= 0 && baseName(from.path) === relativeTo(folder.from, from.path))
      renamePackage(await move.open(from.path), from.facts.packageName, `${name}${suffix ? '_test' : ''}`);
  }
  reviewImportPath(move, oldPath, '(?![\\w-])', `is now ${newPath}`);
  if (home && mayBeImported(inner[0]!.from.project) && !isInternal(home))
    move.draft.warn(`Public API changes: ${oldPath} is now ${newPath}. Outside code that imports it must follow.`);
}

/** Has the code use the package's new name, or else gives the alias under which it keeps the old. */
function follow(move: Move, file: SourceFile, edited: EditedFile, old: string, name: string, path: string): string {
  if (old === name) return baseName(path) === name || /^v\d+$/.test(baseName(path)) ? '' : `${name} `;
  const isTaken = importsIn(move)
    .of(file)
    .some((it) => it.name === name);
  if (isTaken || !isFreeQualifier(move, name, bodyOf(edited, file.facts.imports), file)) return `${old} `;
  for (const use of qualifiedUses(file, edited, old))
    edited.replace({ start: use.start, end: use.start + old.length }, name);
  return '';
}

/** Linker flags, generators and tools' configs name packages too. `tail` is a pattern for what follows the path. */
export function reviewImportPath(move: Move, path: string, tail: string, change: string): void {
  const pattern = new RegExp(`(?<![\\w./-])${escapeRegExp(path)}${tail}`, 'g');
  reviewMatches(move, baseName(path), pattern, (match, holder, offset) =>
    move.graph.program.fileAt(holder)?.facts.imports.some((it) => contains(it, offset))
      ? undefined
      : `${match} ${change}`,
  );
}
