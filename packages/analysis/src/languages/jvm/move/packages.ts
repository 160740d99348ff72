// The package that a Kotlin or Java file's new path gives it, and what stands in the way of that.

import escapeRegExp from 'escape-string-regexp';
import { baseName, folderOf, isWithin, relativeTo, withoutExtension } from '../../../base/paths.ts';
import { mayBeImported, projectFinder } from '../../../base/project.ts';
import { sourceOf } from '../../../edit/loading/places.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import { oldPlacesOf, reviewMatches } from '../../../edit/move/old-place.ts';
import { contains } from '../../../edit/text/spans.ts';
import { isTypeKind, type SourceFile } from '../../../graph/resolve/program.ts';
import { facadeName, JAVA_WORDS, KOTLIN_WORDS } from '../jvm-names.ts';
import { isScript, sourceSetOf } from '../source-sets.ts';

const SOURCE_ROOT = /^(?:.*\/)?src\/[^/]+\/(?:java|kotlin)[^/]*(?=\/|$)/;

export function checkFile(move: Move): void {
  const { from, to, graph } = move;
  const name = withoutExtension(baseName(from.path));
  move.keepExtension();
  if (isScript(from.path) || /^(?:package|module)-info$/.test(name))
    refuse(`${move.source} is a script, or describes its folder`);
  if (from.language === 'java' && baseName(to) !== baseName(from.path) && graph.program.topLevel(from, name).length > 0)
    refuse(
      `a Java file is named after its class, ${name}`,
      "keep the file's name here, and use rename_symbol for the class",
    );
  reviewSourceSet(move);
}

export function reviewSourceSet(move: Move): void {
  const { from, to } = move;
  const { projects } = move.context();
  if (projectFinder(projects)(to) !== from.project || sourceSetOf(to) !== sourceSetOf(from.path))
    move.reviewFile(
      'it enters another module or source set, whose class path must hold what it uses, and be seen by its users',
    );
}

/** That of the files already in the folder, or else what the folder's path says. */
export function packageFor(move: Move): string {
  const { from, to, graph } = move;
  const [folder, oldFolder, old] = [folderOf(to), folderOf(from.path), from.facts.packageName];
  if (folder === oldFolder) return old;
  const packages = new Set(
    graph.tree
      .filesIn(folder)
      .filter((it) => /\.(?:java|kt)$/.test(it))
      .flatMap((it) => graph.program.fileAt(it)?.facts.packageName ?? []),
  );
  if (packages.size === 1) return [...packages][0]!;
  // Kotlin may leave the start of its packages out of its folders.
  let [root, prefix] = [oldFolder, old.split('.').filter(Boolean)];
  for (; prefix.length > 0 && baseName(root) === prefix.at(-1); root = folderOf(root)) prefix = prefix.slice(0, -1);
  const standard = SOURCE_ROOT.exec(folder)?.[0];
  if (standard && !isWithin(standard, root)) root = standard;
  if (!isWithin(root, folder))
    refuse(
      `${move.show(folder)} lies in no source folder, so its package is unknown`,
      `choose a folder under ${move.show(root)}`,
    );
  const parts = root === folder ? [] : relativeTo(root, folder).split('/');
  const reserved = `${JAVA_WORDS} ${from.language === 'kotlin' ? KOTLIN_WORDS : ''}`.split(/\s+/);
  const bad = parts.find((it) => !/^[\p{L}_][\p{L}\d_]*$/u.test(it) || reserved.includes(it));
  if (bad) refuse(`${bad} cannot be part of a package's name`, 'choose another folder');
  return (parts[0] === prefix[0] ? parts : [...prefix, ...parts]).join('.');
}

export async function checkPackages(move: Move, home: string, neighbours: readonly SourceFile[]): Promise<void> {
  const { from, graph } = move;
  const { program, hierarchy } = graph;
  const members = move.files.filter((it) => it.facts.packageName === home && it.project === from.project);
  const headOf = (symbol: number) => sourceOf(graph, symbol).modifiers;
  for (const symbol of program.symbolsIn(from)) {
    const { name, kind, parent } = program.definition(symbol);
    const isAlike = (other: number) => isTypeKind(program.definition(other).kind) === isTypeKind(kind);
    const rival = parent < 0 && members.find((it) => program.topLevel(it, name).some(isAlike));
    if (rival && isTypeKind(kind))
      refuse(`${move.show(rival.path)} declares ${name} in that package`, 'rename one of them first');
    if (rival) move.reviewSymbol(symbol, `${move.show(rival.path)} declares ${name} in that package too`);
    const isVisible = (it: number) => program.definition(it).visibility !== 'private';
    const mayOverload = parent < 0 && kind === 'function' && name !== 'main' && isVisible(symbol);
    const overloads = mayOverload && neighbours.find((it) => program.topLevel(it, name).some(isVisible));
    if (overloads && program.topLevel(from, name)[0] === symbol)
      move.reviewSymbol(
        symbol,
        `overloads of ${name} stay in ${move.show(overloads.path)}, and a call prefers those that it imports by name`,
      );
    if (parent < 0 && /\b(?:expect|actual)\s/.test(headOf(symbol)))
      refuse(`${name} must be in one package on every platform`);
    if (!isTypeKind(kind)) continue;
    const heirs = /(?<!-)\bsealed\s/.test(headOf(symbol)) ? hierarchy.descendants(symbol) : [];
    const bases = hierarchy
      .ancestors(symbol)
      .filter((it) => neighbours.includes(program.fileOf(it)) && /(?<!-)\bsealed\s/.test(headOf(it)));
    const isDirect = (heir: number, base: number) =>
      !hierarchy.ancestors(heir).some((it) => hierarchy.ancestors(it).includes(base));
    const tied =
      heirs.find((it) => program.fileOf(it) !== from && isDirect(it, symbol)) ??
      bases.find((it) => isDirect(symbol, it));
    if (tied !== undefined)
      refuse(`${name} and ${program.definition(tied).name} belong to a sealed family, which must stay in one package`);
  }
  const isTwin = (it: SourceFile) =>
    facadeName(it) === facadeName({ ...from, path: move.to }) && sourceSetOf(it.path) === sourceSetOf(move.to);
  const twin = from.language === 'kotlin' && members.find((it) => it.language === 'kotlin' && isTwin(it));
  if (twin) move.review(twin.path, 0, 'it would compile to the same class as the moved file');
  await reviewOwnPackage(move);
  const isPublic =
    from.role === 'source' && program.topLevel(from).some((it) => program.definition(it).visibility === 'public');
  for (const path of graph.tree.named('module-info.java').filter((it) => isWithin(from.project?.root ?? '', it))) {
    const text = graph.texts.read(path);
    const offered = (name: string) => text.search(new RegExp(`\\b(?:exports|opens)\\s+${escapeRegExp(name)}[\\s;]`));
    const old = offered(from.facts.packageName);
    if (old >= 0 && ((offered(home) < 0 && isPublic) || neighbours.length === 0))
      move.review(path, old, `the module offers the old package, and the file is now in ${home}`);
  }
  if (mayBeImported(from.project) && isPublic)
    move.draft.warn(
      `Public API changes: what ${baseName(from.path)} declares is now in ${home}. Outside code must follow.`,
    );
}

export async function reviewOwnPackage(move: Move): Promise<void> {
  const { from } = move;
  const file = await move.open(from.path);
  for (const { index } of file.uncommented.matchAll(
    /\bgetResource(?:AsStream)?\(\s*(?!\s|"\/)|\bgetPackage(?:Name)?\(\)/g,
  ))
    if (!/ClassLoader(?:\(\))?\s*\.$/i.test(file.code.slice(0, index)))
      move.review(from.path, index, 'this depends on the package of a class');
}

export function reviewNames(move: Move, names: ReadonlyMap<string, string>, old: string, home: string): void {
  for (const [name, newName] of names) {
    if (!old || (old === home && name === newName)) continue;
    oldPlacesOf(move.draft).names.set(`${old}.${name}`, `${home}.${newName}`);
    // An Android manifest names a class from its application's package on.
    const tails = old.split('.').map((_, at, parts) =>
      parts
        .slice(at + 1)
        .map((it) => `\\.${it}`)
        .join(''),
    );
    const pattern = new RegExp(
      `(?:(?<![\\w.])${old.split('.').map(escapeRegExp).join('[./]')}[./]|(?<=")(?:${tails.join('|')})\\.)${escapeRegExp(name)}(?!\\w|\\.(?:java|kt)\\b)`,
      'g',
    );
    reviewMatches(move, name, pattern, (match, path, offset) => {
      const isImport = move.graph.program.fileAt(path)?.facts.imports.some((it) => contains(it, offset));
      return isImport || (match.startsWith('.') && !path.endsWith('.xml'))
        ? undefined
        : `${match} is now ${home}.${newName}`;
    });
  }
}
