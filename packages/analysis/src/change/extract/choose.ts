// Of all the ways to extract what some copies share, chooses the one that leaves the best code.
import { ReforgeError } from '@reforge/host/internal';
import type { Return } from '@reforge/parser/internal';
import { agreed, type Copy, type Extraction, localAt, refuse, type Slot } from '../../edit/extract/extraction.ts';
import { wordPattern } from '../../edit/text/edited-file.ts';
import type { Extracting } from '../../languages/contract/extracting.ts';
import { supportOf } from '../../languages/index.ts';
import { type Standing, standingsOf } from './homes.ts';
import { namesForLiteral, sharedWords } from './names.ts';
import { linesSaved, rewritesOf } from './rewrite.ts';
import { codeLines, lengthBonus, MIN_LINES, mostSaved, type SharedRun, type Site, sharedRuns } from './runs.ts';
import { checkCopies, crossingsOf, differingLiterals } from './signature.ts';

export type Context = Pick<Extraction, 'graph' | 'definitionAt'> & { rules: Extracting };

interface Choice {
  extraction: Extraction;
  /** The lines that go, less what the call costs a reader. */
  worth: number;
}

/** In lines. They are a judgement. */
const COSTS = { input: 0.75, slot: 1.5, output: 1, nesting: 1.5, lastReturn: 1.75 };
const LEAST_WORTH = -1.5;
/** Valid names, which some language has given a meaning. */
const BUILT_IN = /^(?:list|dict|set|map|type|str|string|int|len|error|filter|input|object|bytes|range|min|max|sum)$/;
const MAX_TRIES = 150;
/** Stands for the name until one is chosen, at about its length. */
const UNNAMED = 'x'.repeat(18);

/** Throws the refusal of the longest run if no run will do. */
export function chooseExtraction(context: Context, sites: readonly Site[], leastShare: number): Extraction {
  const least = leastShare * Math.min(...sites.map(({ source, span }) => codeLines(source, span)));
  let best: Choice | undefined;
  let refusal: ReforgeError | undefined;
  const attempt = <T>(action: () => T): T | undefined => {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof ReforgeError)) throw error;
      refusal ??= error;
      return undefined;
    }
  };
  for (const shared of sharedRuns(sites)
    .filter(({ lines }) => lines >= least)
    .slice(0, MAX_TRIES)) {
    if (best && best.worth >= mostSaved(shared)) break;
    for (const copies of groupsOf(context.rules, shared)) {
      const standings = attempt(() => {
        checkCopies(context.rules, context.graph, copies);
        return standingsOf(context.rules, copies);
      });
      const choices = (standings ?? []).map((standing) => attempt(() => weigh(context, copies, standing())));
      for (const choice of choices) if (choice && choice.worth > (best?.worth ?? -Infinity)) best = choice;
    }
  }
  if (best) return best.extraction;
  if (refusal) throw refusal;
  return refuse(
    `the copies have no ${MIN_LINES} lines of whole statements in common, but for locals' names and literals`,
    'make the statements that differ alike, or pass the differences in',
  );
}

/** Whether the name is valid, and would neither hide another nor be hidden. */
export function isFree(copies: readonly Copy[], name: string, within: (copy: Copy) => string): boolean {
  const { language } = copies[0]!.file;
  const isInvalid = supportOf(language).renaming.whyInvalid(
    { newName: name, isMember: false, isType: false },
    language,
  );
  return !isInvalid && !copies.some((it) => wordPattern(name).test(within(it)));
}

/** All the copies, and in case they will not do together, those of each unit. */
function groupsOf(rules: Extracting, { runs }: SharedRun): Copy[][] {
  const all = runs.map(({ site: { file, source, bodies }, first, last }) => ({
    file,
    source,
    region: bodies.regionOf(first, last),
  }));
  const units = [...new Set(all.map(({ file }) => rules.unitOf(file)))];
  const parts = units.map((unit) => all.filter(({ file }) => rules.unitOf(file) === unit));
  return [all, ...parts.filter(({ length }) => length > 1 && length < all.length)];
}

function weigh({ rules, ...context }: Context, copies: readonly Copy[], standing: Standing): Choice {
  const places = differingLiterals(copies);
  const crossings = crossingsOf(copies, standing, places.length);
  const names = localNames(rules, copies);
  const slots: Slot[] = [];
  for (const it of places)
    slots.push({
      places: it,
      name: slotName({ rules, ...context }, copies, it, [...names, ...slots.map(({ name }) => name)]),
    });
  const { home, receiver } = standing;
  const extraction = { ...context, ...crossings, copies, home, receiver, names, slots, name: UNNAMED };
  const saved =
    linesSaved(rewritesOf(rules, extraction)) +
    lengthBonus(Math.min(...copies.map((it) => codeLines(it.source, it.region))));
  const cost =
    COSTS.input * crossings.inputs.length +
    COSTS.slot * slots.length +
    COSTS.output * crossings.outputs.length +
    (home === 'nested' ? COSTS.nesting : 0);
  // A last line that returns what the caller has anyway is clearer where it is.
  const preference = crossings.exit === 'tail' && onlyPassesBack(copies[0]!) ? COSTS.lastReturn * copies.length : 0;
  if (saved < 1 || saved - cost < LEAST_WORTH)
    refuse(
      'a function with its calls would be no shorter or plainer than the copies',
      'leave them, or rework the code around them',
    );
  return { extraction, worth: saved - cost - preference };
}

function onlyPassesBack({ source, region: { returns, uses, locals } }: Copy): boolean {
  const [only] = returns as [Return];
  const isMade = uses.some((it) => it.start > only.start && locals[it.local]!.isWritten);
  return returns.length === 1 && !isMade && !/[({[\n]/.test(source.slice(only));
}

/** Where the copies call a variable `dailyData` and `hourlyData`, the function calls it `data`. */
function localNames(rules: Extracting, copies: readonly Copy[]): string[] {
  const names = copies[0]!.region.locals.map(({ name }) => name);
  for (const index of names.keys()) {
    if (agreed(copies, (it) => localAt(it, index).name)) continue;
    const common = rules.spell(sharedWords(copies.map((it) => localAt(it, index).name)));
    const isOwn = copies.some((it) => localAt(it, index).name === common);
    const others = isOwn ? copies.filter((it) => localAt(it, index).name !== common) : copies;
    if (common.length > 1 && !BUILT_IN.test(common) && !names.includes(common) && isFree(others, common, codeOf))
      names[index] = common;
  }
  return names;
}

function slotName(context: Context, copies: readonly Copy[], places: number[], taken: readonly string[]): string {
  const { text } = copies[0]!.region.literals[places[0]!]!;
  // A key or a keyword is no variable, so a parameter may have its name.
  const withoutKeys = (it: Copy) => codeOf(it).replace(/(?<=[{(,]\s*|<\w[^<>]*\s)\w+(?=:|=(?![=>]))/g, '');
  const name = places
    .flatMap((it) => namesForLiteral(context, copies, it).map(context.rules.spell))
    .find((it) => !taken.includes(it) && !BUILT_IN.test(it) && isFree(copies, it, withoutKeys));
  return (
    name ?? refuse(`no name can be found for a parameter in the place of ${text}`, 'give that value a variable first')
  );
}

function codeOf({ source, region }: Copy): string {
  return source.code.slice(region.start, region.end);
}
