// Where the function for some copies could stand.
import type { Place, Span } from '@reforge/parser/internal';
import { agreed, type Copy, type Home, localAt, refuse } from '../../edit/extract/extraction.ts';
import { covers } from '../../edit/text/spans.ts';
import type { Extracting } from '../../languages/contract/extracting.ts';

export interface Standing {
  home: Home;
  receiver: number | undefined;
  /** The locals that the function sees as the copies do. */
  shared: ReadonlySet<number>;
}

/** Each gives a standing, or refuses. */
export function standingsOf(rules: Extracting, copies: readonly Copy[]): (() => Standing)[] {
  const nested = nestedStanding(rules, copies);
  return [() => plainStanding(rules, copies), ...(nested ? [() => nested] : [])];
}

/** The statement or method beside which the function stands, given the copies in its file. */
export function placeOf(home: Home, copies: readonly Copy[]): Span {
  if (home === 'method') return copies.at(-1)!.region.function.method!;
  return home === 'nested' ? commonPlaces(copies)![0]! : copies[0]!.region.places.at(-1)!;
}

function plainStanding(rules: Extracting, copies: readonly Copy[]): Standing {
  const { locals, traits } = copies[0]!.region;
  const at = locals.findIndex((_, index) => copies.every((it) => localAt(it, index).kind === 'receiver'));
  const shared = new Set(at < 0 ? [] : [at]);
  const usesReceiver = traits.has('receiver') || copies.some((it) => it.region.locals.some(isReceiver));
  if (!usesReceiver) return { home: 'top', receiver: undefined, shared };
  const ownerOf = ({ file, region: { function: holder } }: Copy) =>
    holder.method && `${rules.unitOf(file)} ${holder.method.owner} ${holder.method.isStatic}`;
  const hasOneReceiver = at >= 0 ? copies.every((it) => isOwnReceiver(it, at)) : traits.has('receiver');
  if (agreed(copies, ownerOf) && hasOneReceiver) return { home: 'method', receiver: at < 0 ? undefined : at, shared };
  if (rules.passesReceivers) return { home: 'top', receiver: undefined, shared: new Set() };
  return refuse(
    'the block uses the object of its method, and the copies are not methods of one class',
    'put it in a common base class, or pass in the members that it needs',
  );
}

function nestedStanding(rules: Extracting, copies: readonly Copy[]): Standing | undefined {
  const places = agreed(copies, ({ file }) => file) && commonPlaces(copies);
  const { locals, traits } = copies[0]!.region;
  const usesReceiver = traits.has('receiver');
  if (!places || traits.has('hook') || places.some((it) => it.listsCaptures || (usesReceiver && it.hasOtherReceiver)))
    return undefined;
  const isShared = (index: number) =>
    agreed(copies, (it) => localAt(it, index).offset) !== undefined &&
    copies.every((copy) => {
      const local = localAt(copy, index);
      return covers(local.scope, places[0]!.list) && !local.isDeclared && rules.canShare(copy, local, places[0]!);
    });
  const shared = new Set([...locals.keys()].filter(isShared));
  return shared.size > 0 ? { home: 'nested', receiver: undefined, shared } : undefined;
}

/** Each copy's statement in the innermost list that holds them all, if that is in a function. */
function commonPlaces(copies: readonly Copy[]): Place[] | undefined {
  for (const { list } of copies[0]!.region.places.filter((it) => it.isLocal)) {
    const places = copies.flatMap(
      ({ region }) => region.places.find((it) => it.isLocal && it.list.start === list.start) ?? [],
    );
    if (places.length === copies.length) return places;
  }
  return undefined;
}

function isOwnReceiver(copy: Copy, index: number): boolean {
  const { scope, isReassigned } = localAt(copy, index);
  return !isReassigned && scope.end === copy.region.function.method?.end;
}

function isReceiver({ kind }: { kind: string }): boolean {
  return kind === 'receiver';
}
