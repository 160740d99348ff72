// Decides what becomes of each copy, and of each equal of a helper.

import { type Span, Use } from '@reforge/parser/internal';
import type { Copy, Page, Passage, Shared } from '../../edit/merge/copy.ts';
import { argumentsOf } from '../../edit/merge/writing.ts';
import { usesOf } from '../../edit/references.ts';
import { contains, covers, insertion, type Replacement } from '../../edit/text/spans.ts';
import { NO_SYMBOL } from '../../graph/resolve/program.ts';
import type { Family } from './family.ts';
import type { Helper, Likeness } from './likeness.ts';
import type { Needs } from './needs.ts';
import { type Pages, rulesOf } from './pages.ts';
import { anchorOf } from './shared.ts';
import { type Usage, usagesOf, usagesOfCopy } from './uses.ts';

export type Fate = { copy: Copy } & (
  | { kind: 'stays' | 'delegates' }
  /** Its file imports the shared function, and `rest` takes its place. */
  | { kind: 'passed on'; rest: string }
  /** Its users take the shared function, with `insertions` for the arguments that it gains. */
  | { kind: 'replaced'; usages: Usage[]; insertions: (Replacement & { page: Page })[] }
);

export interface HelperFate {
  twin: Helper;
  /** The one that takes its place. */
  kept: Helper;
  usages: Usage[];
}

/** With more calls, a copy is the better place for its own arguments. */
const MAX_CALLS = 3;

export async function fateOf(pages: Pages, family: Family, shared: Shared, home: string, copy: Copy): Promise<Fate> {
  const { added, differsInSignature } = family;
  const isWhole = !copy.isDecorated && !differsInSignature;
  const isInPlace = copy.place === shared.level && copy.page.file.path === home;
  const isPlain = isWhole && added.length === 0;
  const isShared = copy === shared.lead && isInPlace && isPlain && copy.name === shared.name;
  if (isShared && !isOverridden(copy) && isReadyInTime(family, copy)) return { copy, kind: 'stays' };
  const all = isWhole ? await usagesOfCopy(pages, copy) : undefined;
  const usages = all?.every((it) => canRewrite(it, shared, copy)) ? all : undefined;
  const insertions = usages && (added.length === 0 ? [] : addedArguments(shared, copy, usages));
  if (usages && insertions) return { copy, kind: 'replaced', usages, insertions };
  const canPass = isPlain && copy.place === 'top' && !isInPlace && copy.name === shared.name && !hasProperties(copy);
  const rest = canPass ? rulesOf(copy.page).writing.passOn(copy) : undefined;
  return rest === undefined ? { copy, kind: 'delegates' } : { copy, kind: 'passed on', rest };
}

/** Another copy's users may run before a declaration that is not hoisted. */
function isReadyInTime({ copies, level }: Family, lead: Copy): boolean {
  const { start } = anchorOf(lead, level);
  return (
    rulesOf(lead.page).writing.isHoisted(lead) ||
    copies.every((it) => it.page !== lead.page || anchorOf(it, level).start >= start)
  );
}

/** Its name may come to mean other code, which the other copies' callers never ran. */
function isOverridden({ page: { graph, file }, symbol, name, place }: Copy): boolean {
  if (symbol === NO_SYMBOL) return false;
  const isAssigned = usesOf(graph, symbol).some(({ use }) => use === Use.Write);
  const isRedefined = place === 'top' && graph.isDynamic(file) && graph.program.topLevel(file, name).length > 1;
  return isAssigned || isRedefined || graph.hierarchy.overriding(symbol).length > 0;
}

function hasProperties({ page: { source }, name }: Copy): boolean {
  return source.statements.some((it) => source.slice(it).startsWith(`${name}.`));
}

/** What stands before the name goes with it, so it must be a module, a type, or the caller's own object. */
function canRewrite({ page, at, name, start }: Usage, { level, name: wanted }: Shared, { place }: Copy): boolean {
  if (at < 0) return name === wanted && place === 'top';
  const written = page.source.text.slice(start, page.tokens[at]!.start);
  if (level === 'member') return true;
  if (place !== 'member') return /^(?:[\p{L}_$][\w$]*(?:\.|::))*$/u.test(written);
  const caller = page.functions.find((it) => contains(it, start));
  const receiver = caller && rulesOf(page).reading.receiverOf(page, caller, true)?.word;
  return written === `${receiver}.` || /^(?:\p{Lu}[\w$]*(?:\.|::))?$/u.test(written);
}

/** Copies of one name have no name to keep, so their few calls pass the literals themselves. */
function addedArguments(shared: Shared, copy: Copy, usages: readonly Usage[]) {
  const position = rulesOf(copy.page).writing.addedAt(shared, copy);
  const areLiterals = shared.added.every(({ kind, fillings }) =>
    fillings.every(({ places }) => kind === 'text' || kind === 'key' || places[0]!.root.role === 'literal'),
  );
  if (position === undefined || !areLiterals || copy.name !== shared.name || usages.length > MAX_CALLS)
    return undefined;
  const all = argumentsOf(shared, copy).join(', ');
  const insertions = usages.map(({ page, at }) => {
    const list = argumentsAfter(page, at);
    const last = list?.items.at(-1);
    if (
      !list ||
      list.items.length !== position ||
      /(?:^|,)\s*(?:\.\.\.|\*|\w+\s*=[^=>])/.test(page.source.code.slice(list.start + 1, list.end))
    )
      return undefined;
    return { page, ...(last ? insertion(last.end, `, ${all}`) : insertion(list.start + 1, all)) };
  });
  return insertions.every((it) => it !== undefined) ? insertions : undefined;
}

function argumentsAfter({ tokens }: Page, at: number): (Span & { items: { end: number }[] }) | undefined {
  const open = tokens[at + 1];
  if (at < 0 || open?.text !== '(') return undefined;
  const items: { end: number }[] = [];
  for (let index = at + 2; index < tokens.length; index++) {
    const { text, depth, end } = tokens[index]!;
    if (depth !== open.depth || (text !== ',' && text !== ')')) continue;
    if (index > at + 2) items.push({ end: tokens[index - 1]!.end });
    if (text === ')') return { start: open.start, end, items };
  }
  return undefined;
}

/** The code that a fate takes out of its file. */
export function lostBy({ copy: { page, form }, kind }: Fate): Passage[] {
  return kind === 'stays' ? [] : [{ page, span: kind === 'delegates' ? form.body : form.declaration }];
}

/**
 * An equal of a helper goes if only what goes used it, or if its users can take the one in the home. `kept` holds the
 * arguments that the copies will pass.
 */
export async function helperFates(
  pages: Pages,
  likeness: Likeness,
  needs: Needs,
  fates: readonly Fate[],
  kept: readonly Passage[],
): Promise<HelperFate[]> {
  let found: HelperFate[] = [];
  const files = new Set(fates.map(({ copy }) => copy.page));
  for (const [helper, travels] of needs.helpers) {
    for (const twin of likeness.twinsOf(helper.symbol).filter((it) => travels || it !== helper)) {
      const usages = await usagesOf(pages, twin.symbol);
      const isOwn = files.has(twin.page) || rulesOf(twin.page).homes.sharesFolder;
      if (usages && isOwn && !found.some((it) => it.twin === twin)) found.push({ twin, kept: helper, usages });
    }
  }
  const isIn = (passages: readonly Passage[], it: Usage) =>
    passages.some(({ page, span }) => page === it.page && covers(span, it));
  for (let count = -1; count !== found.length; ) {
    count = found.length;
    const lost = [...fates.flatMap(lostBy), ...found.map(({ twin }) => twin)];
    const left = ({ usages }: HelperFate) => usages.filter((it) => !isIn(lost, it) || isIn(kept, it));
    found = found.filter((it) => left(it).every((use) => canShare(it, use, needs) && !isIn(kept, use)));
    if (count === found.length) return found.map((it) => ({ ...it, usages: left(it) }));
  }
  return [];
}

/** One that stays in the home keeps its name, so that must be fit for use from outside. */
function canShare({ kept }: HelperFate, { at, name, page }: Usage, needs: Needs): boolean {
  const isFit = needs.helpers.get(kept) || rulesOf(page).writing.nameFor(kept.name, 'project') === kept.name;
  const isPlain = page.tokens[at]?.role !== 'member' && (at >= 0 || name === kept.name);
  return !kept.repeats && isFit && isPlain;
}
