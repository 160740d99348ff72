// Renames the packages of a folder that moves. The same packages of other source sets, such as tests, go along.
import escapeRegExp from 'escape-string-regexp';
import { baseName, folderOf, isWithin, joinPath } from '../../../base/paths.ts';
import { mayBeImported } from '../../../base/project.ts';
import { type FolderPaths, listed, type Move, refuse } from '../../../edit/move/move.ts';
import { oldPlacesOf, reviewMatches } from '../../../edit/move/old-place.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { contains, spanFrom } from '../../../edit/text/spans.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { isScript } from '../source-sets.ts';
import { reviewClassNames, reviewScanners } from './discovery.ts';
import { JvmImports } from './imports.ts';
import { packageFor, reviewOwnPackage, reviewSourceSet } from './packages.ts';

const DOTTED = /(?<![\p{L}\d_.])[\p{L}_][\p{L}\d_]*(?:\.[\p{L}_][\p{L}\d_]*)*/gu;

export async function moveJvmFolder(move: Move, folder: FolderPaths, members: readonly Move[]): Promise<void> {
  // A whole module or source set keeps its packages.
  const inPackages = members.filter(({ from }) => !isScript(from.path) && !holdsSourceRoot(folder.from, from));
  const packages = new Map(inPackages.map((it) => [it.from.facts.packageName, packageFor(it)]));
  for (const member of inPackages) reviewSourceSet(member);
  for (const [old, home] of packages) if (old === home) packages.delete(old);
  if (packages.size === 0) return;
  const known = new Set(move.files.map(({ facts }) => facts.packageName));
  for (const [old, home] of packages)
    if (!old || !home || (known.has(home) && !packages.has(home)))
      refuse(`${old || 'the default package'} would join ${home || 'the default package'}`, 'list its files in moves');
  const moved = [...inPackages, ...takeTwins(move, packages)];
  for (const file of move.files)
    if ([...packages.keys()].some((it) => move.graph.texts.read(file.path).includes(it)))
      rewrite(file, await move.open(file.path), packages, known);

  reviewScanners(move, ({ facts }) => packages.get(facts.packageName) ?? facts.packageName);
  for (const member of moved) {
    const { facts, project, role } = member.from;
    await reviewOwnPackage(member);
    await reviewClassNames(
      member,
      facts.definitions.flatMap((it) => (it.parent < 0 ? it.name : [])),
      facts.packageName,
      packages.get(facts.packageName) ?? '',
    );
    if (mayBeImported(project) && role === 'source')
      move.draft.warn(`Public API changes: ${listed(packages.keys())} would be renamed. Outside code must follow.`);
  }
  for (const [old, home] of packages) reviewMentions(move, old, home);
}

function holdsSourceRoot(folder: string, { path, facts }: SourceFile): boolean {
  const root = facts.packageName
    .split('.')
    .filter(Boolean)
    .reduceRight((it, part) => (baseName(it) === part ? folderOf(it) : it), folderOf(path));
  return isWithin(folder, root);
}

/** Files outside the folder that share one of its packages use its names without imports. */
function takeTwins(move: Move, packages: ReadonlyMap<string, string>): Move[] {
  const twins = move.files.filter(({ path, facts }) => packages.has(facts.packageName) && !move.paths.has(path));
  const folderFor = (name: string) => `/${name.replaceAll('.', '/')}`;
  for (const {
    path,
    facts: { packageName: old },
  } of twins) {
    const to = joinPath(folderOf(path).slice(0, -old.length), folderFor(packages.get(old)!).slice(1), baseName(path));
    if (!`/${folderOf(path)}`.endsWith(folderFor(old)) || move.graph.tree.has(to))
      refuse(`${move.show(path)} is in ${old} too, and cannot go along`, 'move it first');
    move.paths.set(path, to);
  }
  if (twins.length > 0)
    move.draft.warn(
      `Also moved, since they are in the same packages: ${listed(twins.map(({ path }) => move.show(path)))}.`,
    );
  return twins.map((it) => move.forFile(it, move.extension));
}

function rewrite(
  source: SourceFile,
  file: EditedFile,
  packages: ReadonlyMap<string, string>,
  known: ReadonlySet<string>,
): void {
  const renamed = (name: string) => {
    const parts = name.split('.');
    const own = parts.map((_, at) => parts.slice(0, at + 1).join('.')).findLast((it) => known.has(it));
    return own !== undefined && packages.has(own) ? packages.get(own) + name.slice(own.length) : name;
  };
  const imports = new JvmImports(source, file);
  for (const binding of source.facts.imports)
    if (renamed(binding.specifier) !== binding.specifier) imports.replace(binding, renamed(binding.specifier));
  for (const { 0: name, index } of file.text.matchAll(DOTTED)) {
    const isInString = file.code[index] !== file.uncommented[index];
    // Outside a declaration, a lone word is a variable, and `cart.add` may be a call on one.
    const isPackage =
      /^\s*(?:package|exports|opens)\s+$/.test(file.text.slice(file.lineStart(index), index)) ||
      /\..*\.|\.\p{Lu}/u.test(name);
    if (isPackage && !isInString && !source.facts.imports.some((it) => contains(it, index)))
      file.replace(spanFrom(index, name), renamed(name));
  }
  imports.close();
}

/** In strings, configs and the paths of resources. */
function reviewMentions(move: Move, old: string, home: string): void {
  const { program, tree } = move.graph;
  const parts = old.split('.');
  oldPlacesOf(move.draft).names.set(old, home);
  // An Android manifest names a class from its application's package on.
  const pattern = new RegExp(
    `(?<![\\w.])${parts.map(escapeRegExp).join('[./]')}(?!\\w)|(?<=")(?:\\.\\w+)*\\.${escapeRegExp(parts.at(-1)!)}\\.(?=[A-Z])`,
    'g',
  );
  reviewMatches(move, parts.at(-1)!, pattern, (match, path, offset) => {
    const isCode = program.fileAt(path) && !move.isInText(path, offset);
    return isCode || (match.startsWith('.') && !path.endsWith('.xml')) || !/[./]/.test(match)
      ? undefined
      : `${match} is now ${home}`;
  });
  const resource = tree.paths.find((it) => it.includes(`/resources/${parts.join('/')}/`));
  if (resource) move.review(resource, 0, `this resource is found by the package ${old}`);
}
