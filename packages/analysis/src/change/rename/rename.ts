// One rename while it is planned: what every step reads, and the draft to which it adds.
import { isPlainWord } from '@reforge/parser';
import { folderOf } from '../../base/paths.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf } from '../../graph/resolve/values.ts';
import { Carriers, heldBy } from './carriers.ts';
import type { RenameDraft, Settled } from './rename-draft.ts';
import type { Subject } from './subject.ts';
import { Vicinity } from './vicinity.ts';

const MIN_PLUGINS = 3;

export interface Rename {
  subject: Subject;
  draft: RenameDraft;
  settled: Settled;
  /** Its module may be loaded by a computed path, so that any unknown receiver could be that module. */
  isPlugin: boolean;
  /** Where instances go of the type that is renamed, or whose member is. */
  instances: Vicinity | undefined;
  /** Where the function or the class itself goes. */
  itself: Vicinity | undefined;
}

export async function startRename(
  subject: Subject,
  draft: RenameDraft,
  settled: Settled,
  signal: AbortSignal | undefined,
): Promise<Rename> {
  const { graph } = subject;
  const { program } = graph;
  const family = [...subject.family];
  const types = subject.isType ? family : [...subject.owners];
  const isFunction = (symbol: SymbolId) => optionsOf(heldBy(graph, symbol)).some(({ kind }) => kind === 'function');
  const named = family.filter((it) => program.definition(it).kind === 'class' || isFunction(it));
  const follow = (symbols: SymbolId[], sought: Carriers['sought']) =>
    symbols.length > 0 ? Vicinity.of(graph, new Carriers(graph, symbols, sought), signal) : undefined;
  return {
    subject,
    draft,
    settled,
    isPlugin: isPlugin(subject),
    instances: await follow(types, 'either'),
    itself: await follow(named, 'itself'),
  };
}

/** A convention looks like several modules of one folder that offer the name, or one that only a loader can reach. */
function isPlugin({ graph, family, name, isMember }: Subject): boolean {
  const { program, evaluator } = graph;
  const [symbol] = family;
  const home = program.fileOf(symbol!);
  if (
    isMember ||
    !evaluator.resolverOf(home).semantics.isDynamic ||
    program.definition(symbol!).visibility === 'private'
  )
    return false;
  const isSibling = (it: SymbolId) =>
    program.parent(it) === NO_SYMBOL && folderOf(program.fileOf(it).path) === folderOf(home.path);
  if (program.byName.get(name)!.filter(isSibling).length >= MIN_PLUGINS) return true;
  const sources = graph.files.filter((it) => it.family === home.family && it.role !== 'test');
  const isImported = sources.some((file) => graph.importEdges(file).some(({ to }) => to === home));
  return !isImported && sources.some(({ facts }) => facts.imports.some(({ specifier }) => specifier.includes('*')));
}

/** Whether other things bear the name, so that a place that writes it need not mean this one. */
export function hasNamesakes(subject: Subject): boolean {
  return isPlainWord(subject.name) || subject.hasRivals;
}

/** Whether code at this place could have an owner of the member at hand. True for what is no member. */
export function isInReach({ subject, instances }: Rename, file: SourceFile, offset: number): boolean {
  return !subject.isMember || !instances || instances.escapes || instances.has(file, offset);
}

/** Whether a template that has the member's name could be given one of its owners. */
export function mayBeShown({ subject, instances }: Rename): boolean {
  return !instances || instances.losesType() || !subject.hasRivals;
}
