// Works out the new list of parameters from the old one and the request.
import type { ParameterSyntax } from '@reforge/parser/internal';
import { listed } from '../../base/words.ts';
import type { SignatureRules } from '../../languages/contract/signatures.ts';
import { badRequest, type NewParameter, type SignatureRequest } from './request.ts';

/** A place in the new list. It has either `old` or `added`. */
export interface Slot extends Pick<ParameterSyntax, 'kind' | 'name' | 'isOptional'> {
  old?: ParameterSyntax | undefined;
  added?: NewParameter | undefined;
}

type Kinds = readonly Pick<ParameterSyntax, 'kind'>[];

export function isMark({ kind }: Kinds[number]): boolean {
  return kind === 'end of positional' || kind === 'start of named';
}

/** The index of the first that cannot be given by position, or else the length. */
export function positionalEnd(list: Kinds): number {
  const end = list.findIndex(({ kind }) => kind !== 'plain' && kind !== 'end of positional');
  return end < 0 ? list.length : end;
}

export function mayBeNamed(list: Kinds, index: number): boolean {
  return index > list.findIndex(({ kind }) => kind === 'end of positional');
}

/** Whether the new list has the old parameters in the old order, and no other. */
export function isInOrder({
  slots,
  parameters,
}: {
  slots: readonly Slot[];
  parameters: readonly ParameterSyntax[];
}): boolean {
  return slots.length === parameters.length && slots.every(({ old }, at) => old === parameters[at]);
}

export function slotFor(old: ParameterSyntax, name = old.name): Slot {
  return { kind: old.kind, name, isOptional: old.isOptional, old };
}

/** `parameters` are without the receiver. `isLambda` tells which of them take a function. */
export function reshape(
  parameters: readonly ParameterSyntax[],
  { add = [], remove = [], rename = {}, order }: SignatureRequest,
  rules: SignatureRules,
  isLambda: (parameter: ParameterSyntax) => boolean,
): Slot[] {
  const names = parameters.filter((it) => !isMark(it)).map(({ name }) => name);
  const renames = new Map(Object.entries(rename));
  for (const name of [...remove, ...renames.keys()]) {
    if (names.filter((it) => it === name).length !== 1 || (renames.has(name) && remove.includes(name)))
      throw badRequest(
        `${name} does not name one parameter that is there`,
        `name each once: ${listed(names, 20) || 'it has none'}`,
      );
  }
  const slots = parameters.filter((it) => !remove.includes(it.name)).map((it) => slotFor(it, renames.get(it.name)));
  const byPosition = add.toSorted(
    (a, b) => (a.position ?? Number.MAX_SAFE_INTEGER) - (b.position ?? Number.MAX_SAFE_INTEGER),
  );
  for (const added of byPosition) {
    const slot: Slot = { kind: 'plain', name: added.name, isOptional: added.default !== undefined, added };
    slots.splice(placeFor(slots, slot, rules, isLambda), 0, slot);
  }
  return order ? ordered(slots, order) : slots;
}

function placeFor(
  slots: readonly Slot[],
  { added, isOptional }: Slot,
  rules: SignatureRules,
  isLambda: (parameter: ParameterSyntax) => boolean,
): number {
  const real = slots.filter((it) => !isMark(it));
  const { name, position } = added!;
  if (position !== undefined) {
    if (position > real.length)
      throw badRequest(`${name} cannot be at position ${position}`, `give 0 to ${real.length}`);
    // It joins the part of the list of the parameter before it.
    return position === 0 ? 0 : slots.indexOf(real[position - 1]!) + 1;
  }
  const end = positionalEnd(slots);
  const last = slots.at(-1)?.old;
  if (last && isLambda(last)) return slots.length - 1;
  if (isOptional) return rules.nameArgument ? slots.filter(({ kind }) => kind !== 'keywords').length : end;
  const optional = slots.findIndex((it) => it.isOptional);
  return optional < 0 ? end : Math.min(optional, end);
}

/** The marks, and the variadic parameters that are not named, stay where they are. */
function ordered(slots: readonly Slot[], order: readonly string[]): Slot[] {
  const find = (name: string) => slots.find((it) => it.name === name) ?? slots.find((it) => it.old?.name === name);
  const moved = order.flatMap((name) => find(name) ?? []).filter((it) => !isMark(it));
  const isComplete = slots.every((it) => it.kind !== 'plain' || moved.includes(it));
  if (!isComplete || new Set(moved).size !== order.length) {
    const names = slots.filter(({ kind }) => kind === 'plain').map(({ name }) => name);
    throw badRequest('order must name each parameter once', `give an order of ${listed(names, 20)}`);
  }
  const queue = [...moved];
  return slots.map((it) => (moved.includes(it) ? queue.shift()! : it));
}

/** A mark needs a parameter on its side. */
export function withoutIdleMarks(slots: readonly Slot[]): Slot[] {
  return slots.filter(({ kind }, at) =>
    kind === 'end of positional' ? at > 0 : kind !== 'start of named' || slots[at + 1]?.kind === 'plain',
  );
}

/** Why the language would not take the list. */
export function whyInvalid(slots: readonly Slot[], rules: SignatureRules, hasBody: boolean): string | undefined {
  const isLast = (at: number) => at === slots.length - 1;
  const early = slots.find(
    ({ kind }, at) => !isLast(at) && (kind === 'keywords' || (kind === 'rest' && !rules.nameArgument)),
  );
  if (early) return `${early.name} must be the last parameter`;
  const positional = slots.slice(0, positionalEnd(slots)).filter((it) => !isMark(it));
  // One that is optional without a default cannot be skipped in any language.
  const isStrict = ({ isOptional, old }: Slot) =>
    isOptional && (rules.defaults === 'last' || (old ? !old.default : !hasBody && rules.skipped !== undefined));
  const first = positional.findIndex(isStrict);
  const required = first < 0 ? undefined : positional.slice(first).find((it) => !it.isOptional);
  return required && `${required.name}, which is required, cannot follow ${positional[first]!.name}, which is optional`;
}
