// Matches the arguments of a call with the old parameters, and lays them out for the new ones.
import type { ArgumentSyntax, CallSyntax, ParameterSyntax } from '@reforge/parser/internal';
import { append } from '../../base/collections.ts';
import type { SignatureRules } from '../../languages/contract/signatures.ts';
import { isMark, mayBeNamed, positionalEnd, type Slot } from './slots.ts';

export interface Bound {
  given: Map<ParameterSyntax, ArgumentSyntax[]>;
  /** Beyond the last parameter, where the language allows that. */
  surplus: ArgumentSyntax[];
  /** It unpacks a map, which may give any parameter that is not given otherwise. */
  isOpen: boolean;
}

/** An argument of the new call: one of the old call, or new text. */
export interface Passed {
  argument?: ArgumentSyntax | undefined;
  text?: string | undefined;
  /** Undefined if it is passed by position. */
  name?: string | undefined;
  /** It stays after the brackets. */
  isTrailing?: boolean;
}

export const SPREAD = 'a spread hides which arguments are passed';
const MISFIT = 'the arguments of this call do not fit the parameters one to one';

/** A string says why they cannot be matched. The first `skipped` arguments are the receiver. */
export function bind(
  call: CallSyntax,
  skipped: number,
  { parameters, inheritsDefaults }: { parameters: readonly ParameterSyntax[]; inheritsDefaults: boolean },
  rules: SignatureRules,
): Bound | string {
  const items = call.arguments.items.slice(skipped);
  const bound: Bound = { given: new Map(), surplus: [], isOpen: items.some(({ spread }) => spread === 'keywords') };
  const positional = parameters.slice(0, positionalEnd(parameters)).filter((it) => !isMark(it));
  const ofKind = (kind: ParameterSyntax['kind']) => parameters.find((it) => it.kind === kind);
  const named = (name: string | undefined) =>
    parameters.find((it, at) => it.name === name && it.kind === 'plain' && mayBeNamed(parameters, at)) ??
    ofKind('keywords');
  if (call.arguments.items.slice(0, skipped).some(({ spread }) => spread)) return SPREAD;
  for (const [at, argument] of items.entries()) {
    const isNamed = argument.name !== undefined || argument.spread === 'keywords';
    const parameter = isNamed ? named(argument.name) : (positional[at] ?? ofKind('rest'));
    if (argument.spread === 'list' && !isNamed && at < positional.length) return SPREAD;
    if (parameter) append(bound.given, parameter, argument);
    else if (argument.spread === 'keywords' || rules.skipped !== undefined) bound.surplus.push(argument);
    else return MISFIT;
  }
  if (call.trailing && parameters.length === 0) return MISFIT;
  if (call.trailing) append(bound.given, parameters.at(-1)!, call.trailing);
  const mayLack = bound.isOpen || inheritsDefaults || rules.skipped !== undefined;
  const fits = (it: ParameterSyntax) => (bound.given.get(it)?.length ?? Number(it.isOptional || mayLack)) === 1;
  return parameters.every((it) => it.kind !== 'plain' || fits(it)) ? bound : MISFIT;
}

export interface Layout {
  slots: readonly Slot[];
  bound: Bound;
  rules: SignatureRules;
  /** What the call passes for a new parameter, if anything. */
  valueFor(slot: Slot): string | undefined;
  /** What stands for a parameter that is not passed, where a later one must be passed by position. */
  fillerFor(slot: Slot): string | undefined;
  /** The index of the slot from which on arguments are passed by name, if they can be. */
  namesFrom: number;
}

/** A string says why there is no way to write the call. Named arguments keep the order in which they were written. */
export function layOut({ slots, bound, rules, valueFor, fillerFor, namesFrom }: Layout): Passed[] | string {
  const passed = slots.map((slot): Passed[] => {
    if (slot.old) return (bound.given.get(slot.old) ?? []).map((argument) => ({ argument }));
    const text = valueFor(slot);
    return text === undefined ? [] : [{ text }];
  });
  const surplus = bound.surplus.map((argument): Passed => ({ argument, name: argument.name }));
  const needsPosition = ({ kind }: Slot, at: number) =>
    passed[at]!.length > 0 && (kind === 'rest' || !rules.nameArgument || !mayBeNamed(slots, at));
  const lastByPosition = rules.skipped && surplus.length > 0 ? slots.length : slots.findLastIndex(needsPosition);
  const [head, named]: [Passed[], Passed[]] = [[], []];
  let isByName = false;
  for (const [at, slot] of slots.entries()) {
    const own = passed[at]!;
    if (slot.kind !== 'plain')
      (slot.kind === 'rest' ? head : named).push(...own.map((it) => ({ ...it, name: it.argument!.name })));
    else if (at <= lastByPosition) {
      const text = own.length > 0 ? undefined : fillerFor(slot);
      if (own.length === 0 && text === undefined) return `this call leaves out ${slot.name}, and would have to pass it`;
      head.push(own[0] ?? { text });
    } else {
      isByName ||= at >= Math.min(namesFrom, positionalEnd(slots)) || prefersName(slot, own[0]);
      (isByName ? named : head).push(...own.map((it) => (isByName ? { ...it, name: slot.name } : it)));
    }
  }
  const placeOf = ({ argument }: Passed) => (argument?.spread ? 2 ** 31 : 0) + (argument?.start ?? 2 ** 30);
  return [...head, ...[...named, ...surplus].sort((a, b) => placeOf(a) - placeOf(b))];
}

/** After a parameter that is left out or named, the others must be named too. */
function prefersName({ added, isOptional }: Slot, passed: Passed | undefined): boolean {
  return !passed || passed.argument?.name !== undefined || (added !== undefined && isOptional);
}
