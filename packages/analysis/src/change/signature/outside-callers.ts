// Refuses, or lists for review, a change of what is called from outside the repository's code.
import { ReforgeError } from '@reforge/host/internal';
import { UNNAMED } from '../../edit/rename/refusals.ts';
import type { Rename } from '../../edit/rename/rename.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { SymbolId } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import { noteComputedUses } from '../rename/computed.ts';
import { mayOverrideUnseen, noteHandedObjects, noteSameShapes } from '../rename/doubts.ts';
import { noteUnparsedFiles } from '../rename/unparsed.ts';
import { constructedTypes } from './constructor-uses.ts';
import { typesAfter } from './declarations.ts';
import { type Change, mayConcern } from './members.ts';
import { erased } from './overloads.ts';
import { cannotChange } from './request.ts';
import { signatureRulesOf, type Workbench } from './workbench.ts';
import { handsArgumentsOn } from './wrappers.ts';

export function assertChangeable(bench: Workbench, change: Change): void {
  const { graph } = bench;
  const { primary, members, symbols, isConstructor, movesArguments, touchesCalls } = change;
  const isLonger = primary.slots.some(({ added }) => added);
  for (const symbol of symbols) {
    const file = graph.program.fileOf(symbol);
    const refuse = (reason: string, remedy?: string) => cannotChange(`${bench.describe(symbol)} ${reason}`, remedy);
    if (file.role === 'generated') throw refuse('is in a generated file', 'change what that is generated from');
    if (!touchesCalls) continue;
    const fixed = isConstructor ? undefined : supportOf(file.language).renaming.whyFixed(graph, symbol);
    const reason =
      (fixed !== UNNAMED && fixed?.[0]) ||
      ((movesArguments || isLonger) && signatureRulesOf(file).whyFixed(graph, symbol));
    if (reason) throw refuse(reason, 'leave its parameters as they are');
    if (isLonger && file.language !== primary.file.language && !graph.isDynamic(file))
      throw refuse('is in another language, which has its own names for types');
    const own = members.filter((it) => it.symbol === symbol);
    if (own.length === 0)
      bench.draft.doubtDefinition(
        symbol,
        'declared',
        'it must take the same arguments, but has no list of parameters of its own',
      );
    if (own.some(({ syntax }) => syntax.hasDeclaredType) && (movesArguments || isLonger))
      throw refuse('has a declared type, which gives its parameters too');
  }
}

/** Throws `NAME_COLLISION` if the new parameters are those of another overload. */
export function noteRivals(bench: Workbench, { rivals, movesArguments, primary }: Change): void {
  if (!movesArguments && primary.slots.every(({ old }) => old)) return;
  const { areDisjoint } = signatureRulesOf(primary.file);
  const types = typesAfter(bench, primary);
  const required = (list: readonly { isOptional: boolean; kind: string }[]) =>
    list.filter((it) => it.kind === 'plain' && !it.isOptional).length;
  const most = (list: readonly { kind: string }[]) =>
    list.some(({ kind }) => kind === 'rest') ? Number.POSITIVE_INFINITY : list.length;
  for (const rival of rivals) {
    if (rival.types.map(erased).join() === types.map(erased).join())
      throw new ReforgeError(
        'NAME_COLLISION',
        `${bench.describe(rival.symbol)} has those parameters already`,
        'merge the two by hand',
      );
    const least = Math.max(required(rival.parameters), required(primary.slots));
    const differs = types
      .slice(0, least)
      .some((type, at) => at < rival.types.length && areDisjoint(type, rival.types[at]!));
    if (least <= Math.min(most(rival.parameters), most(primary.slots)) && !differs)
      bench.draft.doubtDefinition(
        rival.symbol,
        'declared',
        'a call may now choose this overload in place of the other, or the reverse',
      );
  }
}

export async function noteOutsideCallers(bench: Workbench, change: Change, rename: Rename): Promise<void> {
  const { graph, draft } = bench;
  const { primary, members, symbols, isConstructor, movesArguments } = change;
  const { roots } = livenessOf(graph);
  const types = isConstructor ? constructedTypes(graph, primary.symbol) : [];
  for (const symbol of [...symbols, ...types]) {
    const reason = await whyCalledFromOutside(bench, symbol, isConstructor);
    if (reason) draft.doubtDefinition(symbol, 'declared', `code outside the repository may call it: ${reason}`);
  }
  const open = [...symbols, ...types].find((it) => roots.isPublic(it));
  if (open !== undefined && (movesArguments || change.lostNames.length > 0))
    draft.warn(`${qualifiedName(graph, open)} is public API: code outside this repository that calls it may break.`);
  for (const member of movesArguments ? members : []) {
    const types = { before: member.types, after: typesAfter(bench, member) };
    const reason = signatureRulesOf(member.file).doubtAbout(graph, member.symbol, types);
    if (reason) draft.doubtDefinition(member.symbol, 'declared', reason);
  }
  noteUnboundCalls(change, rename);
}

/** By a computed name, from a template, or by way of a type of the same shape. */
function noteUnboundCalls(change: Change, rename: Rename): void {
  const { subject } = rename;
  const { texts } = subject.graph;
  const rules = supportOf(subject.home.language).renaming;
  const concerns = (paths: readonly string[]) =>
    change.movesArguments || paths.some((it) => mayConcern(change, texts.read(it)));
  if (concerns(subject.uses('possible').map(({ file }) => file.path))) noteComputedUses(rename, rules.strings);
  if (change.isConstructor) return;
  if (concerns(texts.filesWith(subject.name))) noteUnparsedFiles(rename, rules.unparsed);
  if (!change.movesArguments) return;
  rules.noteDoubts?.(rename);
  if (!rules.outside.dynamic) return;
  noteSameShapes(rename, rules.outside.dynamic);
  noteHandedObjects(rename, rules.outside.dynamic, rules.data.blindCalls);
}

async function whyCalledFromOutside(
  bench: Workbench,
  symbol: SymbolId,
  isConstructor: boolean,
): Promise<string | undefined> {
  const { graph } = bench;
  const file = graph.program.fileOf(symbol);
  const { name, kind, decorators } = graph.program.definition(symbol);
  for (const decorator of decorators.filter((it) => !signatureRulesOf(file).plainDecorators.test(it)))
    if (!(await handsArgumentsOn(bench, file, decorator))) return `it has @${decorator}`;
  const { roots } = livenessOf(graph);
  const { tiers, callbacks } = roots;
  const { outside } = supportOf(file.language).renaming;
  const isMethod = kind === 'method' && !isConstructor;
  if (isMethod && outside.runtimeMembers.test(name)) return `the runtime looks for ${name} on any object`;
  const callback = isMethod && mayOverrideUnseen(graph, outside, symbol) ? callbacks.get(symbol) : undefined;
  // What a library offers is called from outside in any case, and all in a fixture counts as used.
  const entry = isMethod && roots.isPublic(symbol) ? undefined : tiers.entry.get(symbol);
  return entry ?? (file.role === 'fixture' ? undefined : tiers.test.get(symbol)) ?? callback;
}
