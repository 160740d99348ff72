// Globs and scans of folders, which take a file for where it is and what it is called.

import { type CallTerm, dialectOf, loadSketcher, type Sketch, type Term } from '@reforge/parser/internal';
import { isSearchedForMentions } from '../../base/file-roles.ts';
import { globMatcher } from '../../base/globs.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPath } from '../../base/paths.ts';
import { listed, type Move } from '../../edit/move/move.ts';
import { contains } from '../../edit/text/spans.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { FolderScans, Moving } from '../../languages/contract/moving.ts';
import { SUPPORTS, supportOf } from '../../languages/index.ts';

const CONFIG =
  /\.(?:jsonc?|ya?ml|toml|cfg|ini|in|sh|env[\w.-]*)$|(?:^|\/)(?:Makefile|Dockerfile|Procfile|\.\w+rc|env-\w+)$/;
/** Their globs say what is checked or measured, and load nothing. */
const CHECKS_ONLY = /^\.?(?:codecov|labeler|renovate|pre-commit|editorconfig)/;
const GLOB = /(?<=["'`\s=}])[\w.*{}/,@()|?+!-]*\*[\w.*{}/,@()|?+-]*(?=["'`\s]|\\["']|$)/g;

/** Code goes from one path to another. If the old file stays, only some of its symbols do. */
interface Passage {
  old: string;
  path: string;
  isWhole: boolean;
}

export async function reviewGlobsAndScans(moving: Moving, move: Move): Promise<void> {
  const { graph, from, to } = move;
  // A package is taken whole, whichever of its files holds the code.
  if (supportOf(from.language).loading.unit === 'package') return;
  const passages: Passage[] =
    move.symbols.size > 0
      ? [{ old: from.path, path: to, isWhole: false }]
      : [...move.paths].map(([old, path]) => ({ old, path, isWhole: true }));
  const configs = graph.tree.paths.filter((it) => CONFIG.test(it) && isSearchedForMentions(it));
  const isNear = (config: string) =>
    passages.some((it) => isWithin(folderOf(config), it.old) || isWithin(folderOf(config), it.path));
  const sources = move.files.filter(({ path, role }) => role !== 'test' && graph.texts.read(path).includes('*'));
  // What moves with a folder goes on finding its neighbours.
  const isOutside = (path: string) => !move.folder || !move.paths.has(path);
  for (const config of configs.filter(isNear).filter(isOutside)) reviewGlobs(moving, move, config, passages);
  for (const file of sources.filter(({ path }) => isOutside(path)))
    reviewGlobs(moving, move, file.path, passages, file);
  const scans = moving.folderScans;
  if (!scans) return;
  const scanners = move.files.filter(
    ({ facts, path }) => isOutside(path) && facts.names.some((it) => scans.lister.test(it)),
  );
  const sketch = await loadSketcher(scanners.map(({ path }) => dialectOf(path)!));
  const sketchOf = ({ path }: SourceFile) => sketch({ dialect: dialectOf(path)!, text: graph.texts.read(path) });
  for (const file of scanners) reviewScans(scans, move, file, sketchOf(file), passages);
}

/** Undefined if the code is taken as it was. */
function changeOf(move: Move, { old, path, isWhole }: Passage, then: boolean, now: boolean): string | undefined {
  if (then === now) return undefined;
  if (now) return isWhole || move.created.has(path) ? `would match ${move.show(path)} too` : undefined;
  return isWhole ? `would no longer match ${move.show(old)}` : `matches ${move.show(old)}, and not ${move.show(path)}`;
}

function reviewGlobs(
  moving: Moving,
  move: Move,
  holder: string,
  passages: readonly Passage[],
  source?: SourceFile,
): void {
  const text = move.graph.texts.read(holder);
  const isConfig = !source || /\.config\.\w+$/.test(holder);
  const globs = [...text.matchAll(GLOB)]
    .filter(({ 0: glob, index }) =>
      isConfig ? isConfigGlob(glob, text, index) : isSourceGlob(glob, text, index, source),
    )
    .map(({ 0: glob, index }) => ({
      glob,
      index,
      matches: matcherOf(moving, glob.replace(/^!/, ''), holder, isConfig),
    }));
  for (const { glob, index, matches } of globs) {
    const isInSameList = (other: number) => !/[\]:=;]/.test(text.slice(Math.min(index, other), Math.max(index, other)));
    const list = globs.filter((it) => isInSameList(it.index) && it.glob.startsWith('!') === glob.startsWith('!'));
    for (const passage of passages) {
      if (!matches(passage.old) && !matches(passage.path)) continue;
      const [then, now] = [passage.old, passage.path].map((path) => list.some((it) => it.matches(path)));
      const change = changeOf(move, passage, then!, now!);
      if (!change) continue;
      const [config, keys] = [baseName(holder), keysAround(text, index)];
      const isCheck =
        CHECKS_ONLY.test(config) ||
        /\bcoverage\b/i.test(keys) ||
        SUPPORTS.some((it) => it.moving?.onlyChecks?.(config, keys, now!));
      if (isCheck) move.draft.warn(`In ${move.show(holder)}, ${glob} ${change}.`);
      else move.review(holder, index, `${glob} ${change}`);
    }
  }
}

/** The glob's own line, and the lines that open the blocks around it. */
function keysAround(text: string, offset: number): string {
  const lines = text.slice(Math.max(offset - 2000, 0), offset).split('\n');
  let indent = Infinity;
  return listed(
    lines.reverse().filter((line) => {
      const own = line.search(/\S/);
      const isOpener = own >= 0 && own < indent;
      if (isOpener) indent = own;
      return isOpener;
    }),
  );
}

function isConfigGlob(glob: string, text: string, index: number): boolean {
  // The star of a path mapping passes slashes, and imports are checked through it.
  const isMapping = /\*[^"]*":\s*[[{]?[^\]}]*$/.test(text.slice(Math.max(index - 200, 0), index));
  return glob.includes('/') && !/^\/\*+$|\*\/$/.test(glob) && !isMapping;
}

/** A string that ends in an extension. The globs of imports are checked against the graph. */
function isSourceGlob(glob: string, text: string, index: number, { facts }: SourceFile): boolean {
  const isImported = facts.imports.some((it) => contains(it, index));
  const line = text.slice(text.lastIndexOf('\n', index) + 1, index);
  return /\.[\w{*]/.test(baseName(glob)) && /["'`}]$/.test(line) && !/^\s*(?:\/\/|\*|#)/.test(line) && !isImported;
}

/** A glob of built files stands for their sources. One in code may start at any folder above its file. */
function matcherOf(moving: Moving, glob: string, holder: string, isConfig: boolean): (path: string) => boolean {
  // In the tools that such files configure, a star passes slashes.
  const pattern = /\.(?:toml|cfg|ini)$/.test(holder) ? glob.replace(/\/\*$/, '/**') : glob;
  const ofSources = moving.sourceGlob?.(pattern, holder);
  // Without a folder, it is joined to one that is not seen.
  const forms = [pattern.includes('/') ? pattern : `**/${pattern}`, ...(ofSources ? [ofSources] : [])];
  const folders = isConfig ? [folderOf(holder)] : foldersAbove(holder);
  return globMatcher(folders.flatMap((folder) => forms.map((it) => joinPath(folder, it))));
}

function reviewScans(
  scans: FolderScans,
  move: Move,
  file: SourceFile,
  sketch: Sketch,
  passages: readonly Passage[],
): void {
  const text = move.graph.texts.read(file.path);
  for (const call of sketch.calls.filter(({ name }) => scans.lister.test(name))) {
    const isRecursive = /walk|rglob/.test(call.name) || /^.*\brecursive\b/.test(text.slice(call.at));
    for (const folder of foldersScanned(scans, move, file, call, sketch)) {
      const isIn = (path: string) => (isRecursive ? isWithin(folder, path) : folderOf(path) === folder);
      for (const passage of passages) {
        const [then, now] = [isIn(passage.old), isIn(passage.path)];
        const staysPut = then === now && (!then || (!passage.isWhole && !move.created.has(passage.path)));
        if (!staysPut) move.review(file.path, call.at, `this lists ${move.show(folder) || '.'}, whose files change`);
      }
    }
  }
}

/** By the strings and the marks of the file's own place that its arguments are put together from. */
function foldersScanned(
  scans: FolderScans,
  { graph }: Move,
  file: SourceFile,
  call: CallTerm,
  { calls }: Sketch,
): string[] {
  const words: string[] = [];
  let isBeside = false;
  const seen = new Set<Term>();
  const read = (term: Term | undefined): void => {
    if (!term || seen.has(term)) return;
    seen.add(term);
    if (term.kind === 'name' || term.kind === 'member') isBeside ||= scans.ownPlace.test(term.name);
    if (term.kind === 'member' && term.name === scans.folderMember && term.object.kind === 'name')
      words.push(term.object.name);
    if (term.kind === 'text') for (const it of term.parts) typeof it === 'string' ? words.push(it) : read(it);
    else if (term.kind === 'parameter')
      for (const it of calls) read(it.name === term.owner.name ? it.args[term.index] : term.fallback);
    else partsOf(term).forEach(read);
  };
  read(call.callee.kind === 'member' ? call.callee.object : undefined);
  read(call.args[0]);
  if (words.length === 0 && !isBeside) return [];
  const [path = '', pattern] = words.join('/').split(/\/?(?=[^/]*\*)/, 2);
  // A pattern that picks by more than the extension is checked as a glob.
  if (pattern !== undefined && !scans.everyModule.test(baseName(words.join('/')))) return [];
  const bases = words.length === 0 || (isBeside && path === '') ? [folderOf(file.path)] : foldersAbove(file.path);
  const folder = bases.map((it) => joinPath(it, path)).find((it) => graph.tree.hasFolder(it));
  return folder === undefined ? [] : [folder];
}

function partsOf(term: Term): (Term | undefined)[] {
  if (term.kind === 'name') return term.values ?? [];
  if (term.kind === 'member') return [term.object];
  if (term.kind === 'call') return [term.callee.kind === 'member' ? term.callee.object : undefined, ...term.args];
  if (term.kind === 'typed') return [term.value];
  return term.kind === 'list' ? term.items : term.kind === 'choice' ? term.options : [];
}
