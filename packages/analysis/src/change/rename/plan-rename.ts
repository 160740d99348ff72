// Plans the rename of a symbol, with everything that must keep its name.

import { ReforgeError } from '@reforge/host/internal';
import { folderOf } from '../../base/paths.ts';
import { noteDataUses } from '../../edit/rename/data-uses.ts';
import type { Rename } from '../../edit/rename/rename.ts';
import { RenameDraft, type RenamePlan, type Settled } from '../../edit/rename/rename-draft.ts';
import { Subject } from '../../edit/rename/subject.ts';
import { ValueFlow } from '../../edit/rename/value-flow.ts';
import { ValueMatcher } from '../../edit/rename/value-matcher.ts';
import type { ValueRules } from '../../edit/rename/value-rules.ts';
import { heldBy } from '../../edit/rename/values.ts';
import { blindSpots, incompleteField } from '../../graph/blind-spots.ts';
import { findSymbol, qualifiedName, type SymbolQuery } from '../../graph/find-symbol.ts';
import { NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf } from '../../graph/resolve/values.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { planOf, previewOf } from '../plan/plan.ts';
import { noteComputedUses } from './computed.ts';
import { assertNameIsFree, assertRenamable, assertSameMeaning, assertValidName } from './conflicts.ts';
import { planKeyRename } from './constant-keys.ts';
import { noteDoubts } from './doubts.ts';
import { linkedSymbols } from './linked-symbols.ts';
import { noteOwnNames } from './own-names.ts';
import { noteUnspelledUses, rewriteFiles } from './rewrite.ts';
import { noteUnparsedFiles } from './unparsed.ts';

export interface RenameOptions extends AnalysisOptions, SymbolQuery {
  newName: string;
  /** What a compiler has said of the `uncertain` sites of an earlier plan for the same rename. */
  settled?: Settled | undefined;
}

const MIN_PLUGINS = 3;

/** Throws `INVALID_NAME`, `NAME_COLLISION`, `NAME_CAPTURED` or `CANNOT_RENAME` rather than plan what would break. */
export async function planRename(root: string, options: RenameOptions): Promise<RenamePlan> {
  return planRenameIn(await openView(root, options), options);
}

export async function planRenameIn(view: View, options: RenameOptions): Promise<RenamePlan> {
  let found: SymbolId[];
  try {
    found = findSymbol(view, options);
  } catch (error) {
    const isMissing = error instanceof ReforgeError && error.code === 'SYMBOL_NOT_FOUND';
    const plan = isMissing && (await planKeyRename(view, options, options.newName));
    if (plan) return plan;
    throw error;
  }
  const { graph } = view;
  const rules = supportOf(graph.program.fileOf(found[0]!).language).renaming;
  const subject = new Subject(graph, linkedSymbols(graph, rules, found), options.newName);
  const { name, newName } = subject;
  const homes = [...subject.symbols].map((it) => graph.program.fileOf(it));
  const users = new Set([...homes, ...subject.uses().map(({ file }) => file)]);
  assertRenamable(view, rules, subject);
  assertValidName(rules, subject, users);
  assertNameIsFree(view, rules, subject);

  const draft = new RenameDraft(view);
  const rename = await startRename(subject, draft, rules.values, options);
  noteUnspelledUses(rename);
  rules.rewriteDerivedNames?.(rename);
  noteDataUses(rename, rules.data);
  noteComputedUses(rename, rules.strings);
  await rewriteFiles(rename, rules, users, options.signal);

  const { graph: after } = await previewOf(draft);
  assertSameMeaning(rename, rules, after);
  noteOwnNames(rename, rules.ownNames);
  noteUnparsedFiles(rename, rules.unparsed);
  noteDoubts(rename, rules, after);
  const unread = blindSpots(graph).filter(({ file }) => graph.texts.read(file).includes(name));
  const message = `refactor: rename ${qualifiedName(graph, found[0]!)} to ${newName}`;
  return { ...draft.renamePlan(planOf(draft), name, message), ...incompleteField(view, unread) };
}

export async function startRename(
  subject: Subject,
  draft: RenameDraft,
  values: ValueRules,
  options: Pick<RenameOptions, 'settled' | 'signal'>,
): Promise<Rename> {
  const { graph, symbols } = subject;
  const isFunction = (symbol: SymbolId) => optionsOf(heldBy(graph, symbol)).some(({ kind }) => kind === 'function');
  const named = [...symbols].filter((it) => graph.program.definition(it).kind === 'class' || isFunction(it));
  const follow = (start: SymbolId[], sought: ValueMatcher['sought']) =>
    start.length > 0
      ? ValueFlow.of(graph, values, new ValueMatcher(graph, values.model, start, sought), options.signal)
      : undefined;
  return {
    subject,
    draft,
    settled: options.settled ?? new Map(),
    values,
    isPlugin: isPlugin(subject),
    isUsedAsData: false,
    isComputed: false,
    instances: await follow([...(subject.isType ? symbols : subject.owners)], 'either'),
    itself: await follow(named, 'itself'),
  };
}

/** A convention looks like several modules of one folder that offer the name, or one that only a loader can reach. */
function isPlugin({ graph, symbols, name, isMember, home }: Subject): boolean {
  const { program, evaluator } = graph;
  const [symbol] = symbols;
  const isPrivate = program.definition(symbol!).visibility === 'private';
  if (isMember || isPrivate || !evaluator.resolverOf(home).semantics.isDynamic) return false;
  const isSibling = (it: SymbolId) =>
    program.parent(it) === NO_SYMBOL && folderOf(program.fileOf(it).path) === folderOf(home.path);
  if (program.byName.get(name)!.filter(isSibling).length >= MIN_PLUGINS) return true;
  const sources = graph.files.filter((it) => it.family === home.family && it.role !== 'test');
  const isImported = sources.some((file) => graph.importEdges(file).some(({ to }) => to === home));
  return !isImported && sources.some(({ facts }) => facts.imports.some(({ specifier }) => specifier.includes('*')));
}
