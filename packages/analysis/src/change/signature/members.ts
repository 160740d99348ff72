// Carries the new list of parameters over to each declaration of the family, whose own list may be shorter or longer.
import type { ParameterSyntax } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import type { Family } from './family.ts';
import type { Overload } from './overloads.ts';
import { cannotChange } from './request.ts';
import { isInOrder, isMark, positionalEnd, type Slot, slotFor, whyInvalid, withoutIdleMarks } from './slots.ts';
import { signatureRulesOf, type Workbench } from './workbench.ts';

export interface Member extends Overload {
  slots: Slot[];
  /** It leaves out parameters that calls may pass. */
  isShort: boolean;
}

/** One change of signature while it is planned. */
export interface Change extends Omit<Family, 'primary' | 'members'> {
  primary: Member;
  members: Member[];
  /** Some call may have to pass other arguments, or in another order. */
  movesArguments: boolean;
  /** The names by which arguments can no longer be passed. */
  lostNames: string[];
  /** Either of those, or a new parameter, which an argument that was ignored could reach. */
  touchesCalls: boolean;
}

/** `slots` is the new list of the primary declaration. */
export function spreadOver(bench: Workbench, family: Family, slots: readonly Slot[]): Change {
  const { primary } = family;
  const members = family.members.map((overload) => {
    const member = memberFor(bench, overload, primary, slots);
    const problem = whyInvalid(member.slots, signatureRulesOf(member.file), member.syntax.hasBody);
    if (problem)
      throw cannotChange(`in ${bench.describe(member.symbol)}, ${problem}`, 'choose another position or order');
    return member;
  });
  const movesArguments = members.some((it) => !keepsArguments(it.parameters, it.slots));
  const hasNames = members.some(({ file }) => signatureRulesOf(file).nameArgument);
  const lostNames = slots.flatMap(({ name, old }) => (hasNames && old && old.name !== name ? old.name : []));
  return {
    ...family,
    primary: members[family.members.indexOf(primary)]!,
    members,
    movesArguments,
    lostNames,
    touchesCalls: movesArguments || lostNames.length > 0 || slots.some(({ added }) => added),
  };
}

/** Whether a call in the text may have to change, supposing that there is one. */
export function mayConcern({ movesArguments, lostNames }: Change, text: string): boolean {
  const isKey = (name: string) => new RegExp(`\\b${escapeRegExp(name)}(?:\\s*=(?!=)|['"])`).test(text);
  return movesArguments || lostNames.some(isKey);
}

/** Whether all that is new is optional, is passed by no call, and stands where no argument could land in it. */
function keepsArguments(parameters: readonly ParameterSyntax[], slots: readonly Slot[]): boolean {
  const kept = slots.filter(({ old }) => old);
  const lastByPosition = slots.findLastIndex(
    ({ old, kind }, at) => old && (at < positionalEnd(slots) || kind === 'rest'),
  );
  return (
    kept.length === parameters.length &&
    kept.every(({ old }, at) => old === parameters[at]) &&
    slots.every(
      ({ added, isOptional }, at) => !added || (isOptional && added.value === undefined && at > lastByPosition),
    )
  );
}

function memberFor(bench: Workbench, overload: Overload, primary: Overload, slots: readonly Slot[]): Member {
  if (overload === primary) return { ...overload, slots: withoutIdleMarks(slots), isShort: false };
  const { parameters, symbol, file, syntax } = overload;
  const counterparts = new Map(primary.parameters.map((it) => [it, counterpartOf(it, primary.parameters, parameters)]));
  const isShort = primary.parameters.some((it) => it.kind === 'plain' && !counterparts.get(it));
  const own = (slot: Slot): Slot | undefined => {
    const old = slot.old && counterparts.get(slot.old);
    return old ? slotFor(old, old.name === slot.old!.name ? slot.name : old.name) : slot.added && slot;
  };
  const onlyRenames = isInOrder({ slots, parameters: primary.parameters });
  const isVariadic = parameters.some(({ kind }) => kind === 'rest' || kind === 'keywords');
  if (onlyRenames || (isShort && isVariadic)) {
    if (!onlyRenames)
      bench.doubt(file, syntax.parameters.start, 'it takes the arguments that change through a variadic parameter');
    const renamed = new Map(slots.flatMap((it) => own(it) ?? []).map((it) => [it.old, it]));
    return { ...overload, slots: parameters.map((it) => renamed.get(it) ?? slotFor(it)), isShort };
  }
  const gap = slots.findIndex((it) => it.kind === 'plain' && !own(it));
  const beyond = gap < 0 ? [] : slots.slice(gap).filter((it) => it.kind === 'plain' && own(it));
  // What no call reaches by way of this declaration need not be declared.
  const isLeaf = syntax.hasBody && bench.graph.hierarchy.overriding(symbol).length === 0;
  const needed = beyond.find(
    ({ added, isOptional }) => !added || !(isLeaf || (isOptional && added.value === undefined)),
  );
  if (needed)
    throw cannotChange(
      `${bench.describe(symbol)} lacks ${slots[gap]!.name}, which would come before ${needed.name}`,
      'give it that parameter first',
    );
  const mapped = slots.flatMap((it, at) =>
    own(it) && !beyond.includes(it) ? { slot: own(it)!, rank: rankOf(slots, at) } : [],
  );
  const taken = new Set(counterparts.values());
  for (const [at, extra] of parameters.entries()) {
    const entry = { slot: slotFor(extra), rank: rankOf(parameters, at) };
    if (!taken.has(extra)) mapped.splice(extra.kind === 'end of positional' ? at : mapped.length, 0, entry);
  }
  return {
    ...overload,
    slots: withoutIdleMarks(mapped.sort((a, b) => a.rank - b.rank).map(({ slot }) => slot)),
    isShort,
  };
}

/** The parts of a list: by position, what ends those, by name, and any other name. */
function rankOf(list: readonly Pick<Slot, 'kind'>[], index: number): number {
  return list[index]!.kind === 'keywords' ? 2 : Math.sign(index - positionalEnd(list));
}

function counterpartOf(
  parameter: ParameterSyntax,
  ours: readonly ParameterSyntax[],
  theirs: readonly ParameterSyntax[],
): ParameterSyntax | undefined {
  if (parameter.kind !== 'plain') return theirs.find(({ kind }) => kind === parameter.kind);
  const positional = (list: readonly ParameterSyntax[]) =>
    list.slice(0, positionalEnd(list)).filter((it) => !isMark(it));
  const index = positional(ours).indexOf(parameter);
  return index < 0 ? theirs.find(({ name }) => name === parameter.name) : positional(theirs)[index];
}
