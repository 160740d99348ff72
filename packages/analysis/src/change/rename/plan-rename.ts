// Plans the rename of a symbol, with everything that must keep its name.

import { ReforgeError } from '@reforge/host';
import { baseName, folderOf, joinPath } from '../../base/paths.ts';
import type { Draft } from '../../edit/draft.ts';
import { blindSpots, incompleteField } from '../../graph/blind-spots.ts';
import { usesBySymbol } from '../../graph/bound-uses.ts';
import { findSymbol, qualifiedName, type SymbolQuery } from '../../graph/find-symbol.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { previewOf } from '../plan/plan.ts';
import { noteComputedUses } from './computed.ts';
import { assertNameIsFree, assertSameMeaning } from './conflicts.ts';
import { noteDoubts } from './doubts.ts';
import { noteExposure } from './exposure.ts';
import { assertRenamable, familyOf } from './family.ts';
import { rewriteMangledNames } from './mangling.ts';
import { assertValidName } from './names.ts';
import { noteOwnNames } from './own-names.ts';
import { startRename } from './rename.ts';
import { RenameDraft, type RenamePlan, type Settled } from './rename-draft.ts';
import { rewriteFile, rewriteOtherSpellings } from './rewrite.ts';
import { Strings } from './strings.ts';
import { Subject } from './subject.ts';
import { noteUnparsedFiles } from './unparsed.ts';

export interface RenameOptions extends AnalysisOptions, SymbolQuery {
  newName: string;
  /** What a compiler has said of the `uncertain` sites of an earlier plan for the same rename. */
  settled?: Settled | undefined;
}

const LISTED_COMMENTS = 5;

/** Throws `INVALID_NAME`, `NAME_COLLISION`, `NAME_CAPTURED` or `CANNOT_RENAME` rather than plan what would break. */
export async function planRename(root: string, options: RenameOptions): Promise<RenamePlan> {
  const view = await openView(root, options);
  const { graph } = view;
  const symbols = findSymbol(view, options);
  const subject = new Subject(graph, familyOf(graph, symbols), options.newName);
  const { family, name, newName } = subject;
  assertRenamable(view, family);
  if (newName === name) throw new ReforgeError('INVALID_NAME', `it is called ${name} already`, 'choose another name');
  const users = usersOf(subject);
  const sort = subject.isMember ? 'member' : subject.isType ? 'type' : 'other';
  for (const language of new Set([...users].map((it) => it.language))) assertValidName(newName, language, sort);
  assertNameIsFree(view, subject);

  const draft = new RenameDraft(view);
  const rename = await startRename(subject, draft, options.settled ?? new Map(), options.signal);
  rewriteMangledNames(rename);
  const isExposed = noteExposure(rename);
  const strings = new Strings(rename, isExposed, noteComputedUses(rename));
  const { family: kin } = graph.program.fileOf(symbols[0]!);
  const comments: string[] = [];
  for (const file of graph.files) {
    options.signal?.throwIfAborted();
    if (users.has(file)) rewriteOtherSpellings(rename, file);
    if (file.family !== kin || !graph.texts.read(file.path).includes(name)) continue;
    for (const line of new Set(await rewriteFile(rename, strings, file)))
      if (users.has(file)) comments.push(`${view.show(file.path)}:${line}`);
  }
  if (comments.length > 0) {
    const more = comments.length > LISTED_COMMENTS ? ` and ${comments.length - LISTED_COMMENTS} more` : '';
    draft.warn(`Comments or messages still say ${name}: ${comments.slice(0, LISTED_COMMENTS).join(', ')}${more}.`);
  }
  const moves = moveClassFiles(draft, subject);

  const { graph: after } = await previewOf(draft);
  const fileAfter = ({ path }: SourceFile) => after.program.fileAt(moves.get(path) ?? path);
  assertSameMeaning(view, subject, after, fileAfter);
  noteOwnNames(rename);
  noteUnparsedFiles(rename, isExposed);
  noteDoubts(rename, after, (symbol) => {
    const home = graph.program.fileOf(symbol);
    return fileAfter(home)!.firstSymbol + symbol - home.firstSymbol;
  });
  const unread = blindSpots(graph).filter(({ file }) => graph.texts.read(file).includes(name));
  const message = `refactor: rename ${qualifiedName(graph, symbols[0]!)} to ${newName}`;
  return { ...draft.renamePlan(name, message), ...incompleteField(view, unread) };
}

/** The files that define or use it. */
function usersOf({ graph, family }: Subject): Set<SourceFile> {
  const files = new Set([...family].map((it) => graph.program.fileOf(it)));
  for (const symbol of family) usesBySymbol(graph).exact.forEachUse(symbol, (file) => files.add(file));
  return files;
}

/** Java demands that a file bear its public class's name. A Kotlin file does by custom, if the class is all that it has. */
function moveClassFiles(draft: Draft, { graph, family, name, newName }: Subject): Map<string, string> {
  const { program } = graph;
  const moves = new Map<string, string>();
  const isFileClass = (symbol: SymbolId) =>
    program.parent(symbol) === NO_SYMBOL && isTypeKind(program.definition(symbol).kind);
  for (const file of [...family].filter(isFileClass).map((it) => program.fileOf(it))) {
    const extension = file.language === 'java' ? '.java' : '.kt';
    if (baseName(file.path) !== name + extension || (extension === '.kt' && program.topLevel(file).length > 1))
      continue;
    const to = joinPath(folderOf(file.path), newName + extension);
    if (graph.tree.has(to))
      throw new ReforgeError('NAME_COLLISION', `${draft.view.show(to)} exists`, 'choose another name');
    draft.move(file.path, to);
    moves.set(file.path, to);
  }
  return moves;
}
