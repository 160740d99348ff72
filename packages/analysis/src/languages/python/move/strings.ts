// Dotted names in strings and configs: those that are certain to be imported are rewritten, and the rest reviewed.
import { Use } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import type { Move } from '../../../edit/move/move.ts';
import { oldPlacesOf, reviewMatches } from '../../../edit/move/old-place.ts';
import { type NameUse, nameUses } from '../../../edit/move/selection.ts';
import { type EditedFile, wordPattern } from '../../../edit/text/edited-file.ts';
import { spanFrom } from '../../../edit/text/spans.ts';
import { isPublicModule } from '../distribution-api.ts';
import { type Modules, splitSpecifier } from './modules.ts';

const LOADER = /\b(?:patch(?:\.(?:dict|multiple))?|import_module|importorskip|monkeypatch\.(?:set|del)attr)\(\s*['"]$/;
/** These take `__name__` for its folder alone. */
const FOLDER_FINDER = /\b(?:Blueprint|files|get_data)\([^)]*$/;
const APPLICATION = /\n(\w+)(?:: *\w+)? *= *(?:flask\.|quart\.)?(?:Flask|Quart)\(\s*$/;
const FOLDER_OF = /^__file__(?:\)(?:\.\w+\(\))?\.(?:parents?|with_name)\b|,\s*['"]\.\.)/;
const CLIMBS = /\.parent\.parent|\.parents\b|dirname\([\w.]*dirname|['"/]\.\.['"/]|\bpardir\b/;
/** A queue knows these by their module's name, unless they are given one. */
const TASK = /(?:^|\.)(?:shared_|periodic_)?task$/;
/** These work with whatever name the module has. */
const ANY_NAME = /\b(?:get_?[lL]ogger\(|modules\[)\s*$/;

export function rewriteLoadedNames(file: EditedFile, old: string, name: string): void {
  for (const { index } of file.uncommented.matchAll(new RegExp(`(?<=['"])${escapeRegExp(old)}(?=['".])`, 'g')))
    if (LOADER.test(file.code.slice(Math.max(index - 200, 0), index))) file.replace(spanFrom(index, old), name);
}

/** Of the module, or of some of its names, of which it still has those `kept`. Every Python file that has the module's last name must be open. */
export function reviewStrings(
  move: Move,
  { oldName, newName }: Modules,
  names: readonly string[],
  kept: readonly string[] = [],
): void {
  const { program } = move.graph;
  const [parent, stem] = splitSpecifier(oldName);
  if (names.length === 0) oldPlacesOf(move.draft).names.set(oldName, newName);
  const members = names.map(escapeRegExp).join('|');
  const patterns =
    names.length > 0
      ? [`${escapeRegExp(oldName)}[.:](?:${members})`, `from ${escapeRegExp(oldName)} import [\\w, ]*\\b(?:${members})`]
      : parent
        ? [
            escapeRegExp(oldName),
            `from ${escapeRegExp(parent)} import [\\w, ]*\\b${stem}`,
            `(?<=['"])\\.${escapeRegExp(stem)}(?=['"])`,
          ]
        : // Alone, a bare name is just a word.
          [
            `(?<=['"= ])${escapeRegExp(stem)}(?=:\\w)`,
            `(?<=['"])${escapeRegExp(stem)}(?=\\.(?!py\\b)\\w)`,
            `(?<=-m |\\bimport |\\bfrom |modules\\W.*['"])${escapeRegExp(stem)}`,
          ];
  reviewMatches(move, stem, new RegExp(`(?<![\\w./])(?:${patterns.join('|')})(?!\\w)`, 'g'), (match, path, offset) => {
    const isCode = program.fileAt(path)?.language === 'python' && !move.isInText(path, offset);
    // A server or a script that is given `module:name` only reads it.
    const isStillThere = kept.some((it) => match.endsWith(`:${it}`));
    return isCode || isStillThere ? undefined : `${match} names the old module; the code is now in ${newName}`;
  });
}

export function reviewOwnLocation(
  move: Move,
  file: EditedFile,
  isMoving: (offset: number) => boolean,
  isRenamed = true,
): void {
  for (const { 0: found, index } of move.symbols.size > 0
    ? file.code.matchAll(/\bglobals\(\)|\bmodules\[__name__\]|(?<![\w.])(?:eval|exec)(?=\([^,\n]*$)/gm)
    : [])
    move.review(file.path, index, `${found} would ${/^e/.test(found) ? 'see' : 'hold'} other names`);
  for (const { 0: name, index } of file.code.matchAll(/(?<![\w.])__doc__\b|(?<=__class__|self\)?)\.__module__/g))
    if (isRenamed && isMoving(index) && (name !== '__doc__' || move.symbols.size > 0))
      move.review(file.path, index, `${name.replace('.', '')} would be that of another module`);
  const leavesFolder = move.losesSurroundings(move.from.path, CLIMBS.test(file.uncommented));
  for (const { 0: name, index } of file.code.matchAll(/\b__(?:file|package|path|spec)__\b|(?<![\w.])__name__\b/g)) {
    if (!isMoving(index)) continue;
    const before = file.code.slice(Math.max(index - 200, 0), index);
    const isFolder = name !== '__name__' || FOLDER_FINDER.test(before) || isPlainApplication(move, before, isMoving);
    const isMainTest = move.symbols.size === 0 && /^__name__\s*[=!]=\s*['"]__main__/.test(file.text.slice(index));
    const isHarmless = ANY_NAME.test(before) || isMainTest;
    const isForFolder = /\bdirname\((?:[\w.]+\()?$/.test(before) || FOLDER_OF.test(file.text.slice(index, index + 80));
    if (isFolder && leavesFolder) move.review(file.path, index, `${name} would lead to another folder`);
    else if (name === '__file__' && !isForFolder && !move.folder)
      move.review(file.path, index, '__file__ would name another file');
    else if (!isFolder && !isHarmless && isRenamed)
      move.review(file.path, index, '__name__ would be that of another module');
  }
}

/** An application takes `__name__` for its folder too, if it is still served from the old module and nothing shows its name. */
function isPlainApplication(move: Move, before: string, isMoving: (offset: number) => boolean): boolean {
  const name = APPLICATION.exec(before)?.[1];
  const isServed = ({ name: used, offset, use }: NameUse) => used === name && !isMoving(offset) && use !== Use.Value;
  if (!nameUses(move.from).some(isServed)) return false;
  const asks = new RegExp(`(?:${name}|current_app)\\.(?:import_name|name${logFormatIn(move) ? '|logger' : ''})\\b`);
  return !move.files.some(({ path }) => asks.test(move.graph.texts.read(path)));
}

/** Where the name of the module that holds the code is kept, sent or looked at. */
export function reviewModuleNames(move: Move, { oldName, newName }: Modules, takesLogger = false): void {
  const { graph, from } = move;
  const text = graph.texts.read(from.path);
  const symbols = graph.program.topLevel(from).filter((it) => move.symbols.size === 0 || move.symbols.has(it));
  const pickles = graph.tree.paths.filter((it) => /\.(?:pkl|pickle|joblib|p)$/.test(it));
  for (const { name, kind, start, nameStart, decorators } of symbols.map((it) => graph.program.definition(it))) {
    if (kind !== 'class' && kind !== 'function') continue;
    if (decorators.some((it) => TASK.test(it)) && !/\bname\s*=/.test(text.slice(start, nameStart)))
      move.review(from.path, nameStart, `messages that are queued for ${name} name it by its module, ${oldName}`);
    for (const path of kind === 'class' ? pickles : []) {
      const bytes = graph.tree.bytesOf(path);
      if (!('reason' in bytes) && [oldName, name].every((it) => Buffer.from(bytes).includes(it)))
        move.review(path, 0, `this pickle names ${name} by its old module`);
    }
    for (const { path } of move.files.filter(({ facts }) => facts.names.includes('__module__')))
      for (const { index } of graph.texts.read(path).matchAll(wordPattern(`${name}.__module__`)))
        move.review(path, index, `${name}.__module__ would be ${newName}`);
  }
  if (!takesLogger) return;
  const reason = `the moved code would log as ${newName}, not as ${oldName}`;
  const format = logFormatIn(move);
  if (format) move.review(format.path, format.offset, reason);
  if (!newName.startsWith(`${oldName}.`))
    reviewMatches(move, splitSpecifier(oldName)[1], configuredLogger(oldName), () => reason);
}

/** Whether the name of the module's logger is shown or configured. That of a script is not known. */
export function mustKeepLogName(move: Move, { oldName }: Modules): boolean {
  const { texts } = move.graph;
  if (/^if __name__ ==/m.test(texts.read(move.from.path))) return false;
  const holders = [...texts.filesWith(splitSpecifier(oldName)[1]), ...move.files.map(({ path }) => path)];
  return logFormatIn(move) !== undefined || holders.some((it) => configuredLogger(oldName).test(texts.read(it)));
}

function logFormatIn({ files, graph }: Move): { path: string; offset: number } | undefined {
  for (const { path } of files.filter(({ role }) => role !== 'test')) {
    const offset = graph.texts.read(path).search(/%\(name\)-?\d*s|\b(?:log|logger|record)\.name\b/i);
    if (offset >= 0) return { path, offset };
  }
  return undefined;
}

function configuredLogger(oldName: string): RegExp {
  return new RegExp(
    `(?<=get_?[lL]ogger\\(['"]|logger=['"]|qualname ?= ?|loggers\\W[^;]{0,400}['"\\s])${escapeRegExp(oldName)}(?=['":\\r\\n])`,
    'g',
  );
}

export function warnOfPublicModule(move: Move, change: string): void {
  if (isPublicModule(move.from))
    move.draft.warn(`Public API changes: ${change}. Outside code that imports it from there must follow.`);
}
