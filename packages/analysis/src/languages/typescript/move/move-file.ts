// Moves a TypeScript or JavaScript file, and rewrites the specifiers of it and in it.

import type { Span } from '@reforge/parser/internal';
import { textsIn } from '../../../base/loose-data.ts';
import { baseName, extensionOf, folderOf, joinPath, withoutExtension } from '../../../base/paths.ts';
import { mayBeImported } from '../../../base/project.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import { moduleStem, reviewMatches, rewriteCommands } from '../../../edit/move/old-place.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { contains } from '../../../edit/text/spans.ts';
import { NO_SYMBOL } from '../../../graph/resolve/program.ts';
import { DECLARATION, MARKUP, PLAIN_RUNTIMES, SCRIPT } from '../extensions.ts';
import { hasTestSuffix } from '../testing.ts';
import { reviewModuleType } from './dialects.ts';
import { exportedAs } from './exports.ts';
import { keepSorted } from './import-order.ts';
import { reviewMochaFolders } from './mocha.ts';
import { sitesIn } from './sites.ts';
import { isRelative, Specifiers } from './specifiers.ts';

const OWN_LOCATION = /\b__dirname\b|\b__filename\b|\bimport\.meta\.(?:url|dirname|filename)\b/g;
/** A load of whatever a variable holds. */
const COMPUTED_LOAD = /(?<![\w$.])(?:require|import)\(\s*[\w$.[\]]+\s*\)/g;
const CLIMBS = /['"`/]\.\.['"`/]|\bdirname\(\s*(?:__dirname|(?:\w+\.)?dirname)/;
const SPECIFIERS = /\b(?:from|import|require)\s*\(?['"][^'"\n]*['"]/g;
/** A copy that is kept for the record, and that nothing runs. */
const SHELVED = /\.(?:disabled|bak|backup|old|orig)$/;
const FOLDER_OF = /\b(?:dirname\(\s*(?:[\w.]+\(\s*)?|URL\([^;\n]*,\s*)$/;

export async function moveScriptFile(move: Move): Promise<void> {
  const { from, to, graph } = move;
  checkExtension(move);
  for (const [old, path] of companionsOf(from.path, to).filter(([old]) => graph.tree.has(old))) {
    if (graph.tree.has(path) && path !== old)
      refuse(`${move.show(old)} must move too, and ${move.show(path)} exists`, 'choose another path');
    if (path !== old && path !== to) move.paths.set(old, path);
  }
  const specifiers = new Specifiers(move);
  await carryAll(move, specifiers, [moduleStem(move, from.path), moduleStem(move, to)]);
  const moved = await move.open(from.path);
  reviewModuleType(move, moved, moved.code);
  reviewManifest(move, specifiers);
  reviewMochaFolders(move, specifiers);
  reviewUnparsedImports(move, specifiers);
  const imported = from.facts.imports.map(({ specifier }) => specifier);
  reviewPackageChange(move, specifiers, imported);
  const stories = graph.tree
    .filesIn(folderOf(from.path))
    .filter((it) => it.startsWith(`${withoutExtension(from.path)}.`));
  for (const variant of stories.filter((it) => /\.(?:ios|android|native|web)\.\w+$/.test(it)))
    move.review(variant, 0, `it stands in for ${move.source} on one platform, and must move with it`);
  await rewriteCommands(move, [...PLAIN_RUNTIMES, 'bun'].join('|'));
}

/** In every file. One that names a moved file in a way that is no import has one of `stems` in a path. */
export async function carryAll(move: Move, specifiers: Specifiers, stems: readonly string[]): Promise<void> {
  const { graph } = move;
  for (const { path, facts } of move.files) {
    const isAffected =
      move.paths.has(path) ||
      facts.imports.some(({ specifier }) => specifiers.carried(specifier, path, path) !== specifier) ||
      facts.names.some((name) => name.includes('/') && stems.some((it) => name.includes(it))) ||
      /<reference\s+path|@import\b|['"]\.\.?\/?['"]/.test(graph.texts.read(path));
    if (!isAffected) continue;
    const file = await move.open(path);
    carrySpecifiers(move, specifiers, file, move.newPath(path));
    // Sorting changes the order of loading, so a second try does without it.
    if (!move.precautions) keepSorted(move, file, (it) => specifiers.carried(it, path, move.newPath(path)) ?? it);
  }
}

/** Rewrites the specifiers that would lead elsewhere: those of the whole file, or of the parts that go to `newPath`. */
export function carrySpecifiers(
  move: Move,
  specifiers: Specifiers,
  file: EditedFile,
  newPath: string,
  parts?: readonly Span[],
): void {
  const isMoving = (offset: number) => !parts || parts.some((it) => contains(it, offset));
  const sites = sitesIn(file).filter(({ start }) => isMoving(start));
  for (const site of sites) {
    const written = site.omitsDot ? `./${site.specifier}` : site.specifier;
    const carried = specifiers.carried(written, file.path, newPath);
    if (carried === undefined) move.review(file.path, site.start, `a config maps ${written} to the old path`);
    else if (carried !== written) file.replace(site, site.omitsDot ? carried.replace(/^\.\//, '') : carried);
    const target = carried && isRelative(carried) && carried !== written && specifiers.targetOf(written, file.path);
    const crosses = (holder: string, path: string) => specifiers.packageOf(holder) !== specifiers.packageOf(path);
    if (target && crosses(newPath, move.newPath(target)) && !(isRelative(written) && crosses(file.path, target)))
      move.review(file.path, site.start, `${carried} reaches into another package`);
  }
  if (file.path === newPath) return;
  const leavesFolder = move.folder
    ? move.losesSurroundings(file.path, CLIMBS.test(file.uncommented.replace(SPECIFIERS, '')))
    : folderOf(file.path) !== folderOf(newPath);
  if (move.folder && !leavesFolder) return;
  const isAtSite = (offset: number) =>
    sites.some(({ start, end }) => start <= offset && /^['"`]?[\s,]*$/.test(file.text.slice(end, offset)));
  for (const { 0: name, index } of file.code.matchAll(OWN_LOCATION)) {
    const before = file.code.slice(Math.max(index - 200, 0), index);
    if (!isMoving(index) || isAtSite(index) || /\brequire\s*=\s*(?:\w+\.)?createRequire\($/.test(before)) continue;
    const isForFolder =
      name.endsWith('dirname') ||
      before.endsWith('createRequire(') ||
      FOLDER_OF.test(before) ||
      /\bdirname\(__filename\)/.test(file.code);
    if (leavesFolder) move.review(file.path, index, `${name} would be in another folder`);
    else if (!isForFolder && (parts || !file.code.includes('process.argv[1]')))
      move.review(file.path, index, `${name} would name another file`);
  }
  if (!leavesFolder) return;
  for (const { index } of file.code.matchAll(COMPUTED_LOAD))
    if (isMoving(index) && !/\b(?:path\.(?:join|resolve)|pathToFileURL)\(/.test(file.code))
      move.review(file.path, index, 'a relative path that this is given would start from another folder');
  // Markup and styles are not parsed.
  for (const { 0: path, index } of MARKUP.test(file.path) ? file.text.matchAll(/(?<=['"(])\.\.?\/[^'")\n]+/g) : [])
    if (!isAtSite(index)) move.review(file.path, index, `${path} starts from the old folder`);
}

/** MDX, HTML and files that are too large to parse have imports too. */
export function reviewUnparsedImports(move: Move, specifiers: Specifiers): void {
  const { from, graph } = move;
  const names = [...move.symbols]
    .filter((it) => graph.program.parent(it) === NO_SYMBOL)
    .map((it) => graph.program.definition(it).name);
  const mayUse = (text: string) =>
    names.length === 0 ||
    /\*\s*(?:as|from)\b/.test(text) ||
    names.some((it) => text.includes(it) || exportedAs(from, it).some((as) => as !== it));
  reviewMatches(
    move,
    moduleStem(move, from.path),
    /(?<=\b(?:from|import|require)[ (]{0,2}['"])[^'"\n]+/g,
    (written, path) =>
      !graph.program.fileAt(path) &&
      !SHELVED.test(path) &&
      specifiers.targetOf(written, path) === from.path &&
      mayUse(graph.texts.read(path))
        ? `this imports ${move.source}, and was not parsed`
        : undefined,
  );
}

/** Code that enters another package needs that one's dependencies. */
export function reviewPackageChange(move: Move, specifiers: Specifiers, imported: readonly string[]): void {
  const [old, home] = [specifiers.packageOf(move.from.path), specifiers.packageOf(move.to)];
  if (!old || old === home) return;
  const manifest = home?.manifest ?? old.manifest;
  const isNeeded = (name: string) => imported.some((it) => `${it}/`.startsWith(`${name}/`));
  for (const { name } of old.dependencies)
    if (isNeeded(name) && name !== home?.name && !home?.dependencies.some((it) => it.name === name))
      move.review(manifest, 0, `the moved code needs ${name}`);
  // The imports of a whole file are reviewed one by one.
  if (move.symbols.size > 0)
    move.review(manifest, 0, 'the code enters another package, which its users must be able to import');
}

function checkExtension(move: Move): void {
  const [old, extension] = [extensionOf(move.from.path), extensionOf(move.to)];
  const isDeclaration = (path: string) => DECLARATION.test(path);
  const isScript = (it: string) => /^[cm]?[jt]sx?$/.test(it);
  const losesTypes = /^[cm]?ts/.test(old) && /^[cm]?js/.test(extension);
  if (
    isDeclaration(move.from.path) !== isDeclaration(move.to) ||
    losesTypes ||
    (old !== extension && !(isScript(old) && isScript(extension)))
  )
    refuse(`${move.target} is another kind of file than ${move.source}`, 'keep the extension');
}

/** Files that tools find by the name of this one. */
function companionsOf(from: string, to: string): [string, string][] {
  const places: ((path: string) => string)[] = [
    (path) => joinPath(folderOf(path), '__snapshots__', `${baseName(path)}.snap`),
    (path) => joinPath(folderOf(path), '__mocks__', baseName(path)),
    (path) => path.replace(/\.([cm]?)jsx?$/, '.d.$1ts'),
  ];
  return places.map((place): [string, string] => [place(from), place(to)]).filter(([old]) => old !== from);
}

export function reviewManifest(move: Move, specifiers: Specifiers): void {
  const { before, after, packageOf } = specifiers;
  const { from, graph } = move;
  const home = packageOf(from.path);
  if (!home || !specifiers.isOffered(from.path)) return;
  const text = graph.texts.read(home.manifest);
  const leadsHere = (target: string) => before.entries.sourcesOf(home, target).includes(from.path);
  const targets = textsIn(home.data).filter((it) => SCRIPT.test(it) && leadsHere(it));
  const stale = targets.filter((it) => !after.entries.sourcesOf(home, it).includes(move.to));
  for (const target of stale)
    move.review(home.manifest, text.indexOf(`"${target}"`) + 1, `${target} names the old place of ${move.source}`);
  // A pattern in `exports` takes in the tests beside the modules that it means.
  if (targets.length === 0 && (home.data.exports !== undefined || mayBeImported(home)) && !hasTestSuffix(from.path))
    move.review(
      home.manifest,
      Math.max(text.indexOf('"exports"'), 0),
      `it offers ${move.source} to other packages by its old path`,
    );
}
