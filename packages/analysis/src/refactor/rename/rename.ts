// One rename while it is planned: what every step reads, and the draft to which it adds.
import { isPlainWord } from '@reforge/parser';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../resolve/program.ts';
import { optionsOf } from '../../resolve/values.ts';
import { Carriers, heldBy } from './carriers.ts';
import type { RenameDraft, Settled } from './rename-draft.ts';
import type { Subject } from './subject.ts';
import { Vicinity } from './vicinity.ts';

export interface Rename {
  subject: Subject;
  draft: RenameDraft;
  settled: Settled;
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
  const { program, evaluator, hierarchy } = graph;
  const family = [...subject.family];
  const isType = subject.some(({ kind }) => isTypeKind(kind));
  const holders = new Set(isType ? family : subject.isMember ? family.map((it) => evaluator.holderOf(it)) : []);
  holders.delete(NO_SYMBOL);
  // A subclass has its base's members, but a name of its own.
  const met = new Set<SymbolId>();
  for (const type of isType ? [] : holders)
    if (!met.has(type)) for (const it of hierarchy.descendants(type)) met.add(it);
  const types = [...new Set([...holders, ...met])];
  const isFunction = (symbol: SymbolId) => optionsOf(heldBy(graph, symbol)).some(({ kind }) => kind === 'function');
  const named = family.filter((it) => program.definition(it).kind === 'class' || isFunction(it));
  const follow = (symbols: SymbolId[], sought: Carriers['sought']) =>
    symbols.length > 0 ? Vicinity.of(graph, new Carriers(graph, symbols, sought), signal) : undefined;
  return { subject, draft, settled, instances: await follow(types, 'either'), itself: await follow(named, 'itself') };
}

/** Whether other things bear the name, so that a place that writes it need not mean this one. */
export function hasNamesakes(subject: Subject): boolean {
  return isPlainWord(subject.name) || hasRivals(subject);
}

/** Whether the repository declares another symbol of the name. */
export function hasRivals({ graph, family, name }: Subject): boolean {
  return graph.program.byName.get(name)!.some((it) => !family.has(it));
}

/** Whether code at this place could have an owner of the member at hand. True for what is no member. */
export function isInReach({ subject, instances }: Rename, file: SourceFile, offset: number): boolean {
  return !subject.isMember || !instances || instances.escapes || instances.has(file, offset);
}

/** Whether a template that has the member's name could be given one of its owners. */
export function mayBeShown({ subject, instances }: Rename): boolean {
  return !instances || instances.losesType() || !hasRivals(subject);
}
