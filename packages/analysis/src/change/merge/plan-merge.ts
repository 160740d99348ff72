// Plans the merge of copies of a function into one.
import { ReforgeError } from '@reforge/host/internal';
import { dialectOf, languageOf } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import { baseName } from '../../base/paths.ts';
import { projectFinder } from '../../base/project.ts';
import { listed } from '../../base/words.ts';
import type { NamedPlan } from '../../edit/draft.ts';
import { type Copy, refuse } from '../../edit/merge/copy.ts';
import { covers } from '../../edit/text/spans.ts';
import { type Clone, describeClone, findClones } from '../../findings/duplicates/index.ts';
import { isFunction, spanOf } from '../../findings/duplicates/places.ts';
import { select } from '../../findings/selection.ts';
import { blindSpots, incompleteField } from '../../graph/blind-spots.ts';
import { findSourceFile } from '../../graph/find-symbol.ts';
import { lineOf } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { destinationOf } from '../move/plan-move.ts';
import { firstThatFits, MAX_SUBJECT } from '../plan/subject.ts';
import { mergeBlocks } from './blocks.ts';
import { type CopyLocation, copyAt, copyAtLine, unqualify } from './copies.ts';
import { codeOfCopy, type Family, familyOf } from './family.ts';
import { homesFor, unitOf } from './homes.ts';
import { Likeness } from './likeness.ts';
import { carryOut, type Design, design, leadFor, reachFrom, type Setting } from './merge-into.ts';
import { functionNames, isValidName } from './naming.ts';
import { Pages, rulesOf } from './pages.ts';
import { reservationAbout } from './reservations.ts';

export type { CopyLocation };

/** Give `hash` or `locations`. */
export interface MergeRequest {
  /** Of a duplicate that a scan reports. */
  hash?: string | undefined;
  locations?: readonly CopyLocation[] | undefined;
  /** The file for the function. By default, one is chosen. */
  to?: string | undefined;
  name?: string | undefined;
}

/** Each builds two graphs. */
const MAX_TRIES = 5;
/** Of a function: with less in common, near copies are left to be reworked as a whole. */
const NEAR_SHARE = 0.4;

/** Writes nothing. Throws `CANNOT_MERGE`, with the reason, for a merge that it refuses. */
export async function planMerge(root: string, options: MergeRequest & AnalysisOptions): Promise<NamedPlan> {
  return planMergeIn(await openView(root, options), options);
}

export async function planMergeIn(view: View, request: MergeRequest): Promise<NamedPlan> {
  const { hash, locations } = request;
  if ((hash === undefined) === (locations === undefined))
    throw new ReforgeError('BAD_ARGUMENT', 'exactly one of hash and locations is needed', 'take either from scan_repo');
  const pages = new Pages(view);
  const copies: Copy[] = [];
  if (locations) {
    const blocks = await blocksAt(pages, locations);
    if (blocks) return mergeBlocks(view, { ...request, blocks }, planMergeIn);
    for (const it of locations) copies.push(await copyAtLine(pages, it));
    return mergeAll(pages, new Likeness(pages), inOrder(copies), request);
  }
  const clone = cloneOf(view, hash!);
  const extract = (leastShare: number) =>
    mergeBlocks(view, { ...request, blocks: describeClone(view, clone).locations, leastShare }, planMergeIn);
  if (!clone.members.every(isFunction)) return extract(0);
  const refusals: ReforgeError[] = [];
  const whole = await unlessRefused(refusals, async () => {
    for (const it of clone.members) copies.push(await copyAt(pages, it.file, spanOf(it)));
    return mergeMost(pages, inOrder(copies), request);
  });
  // Functions that cannot be one may still have most of their statements in one run.
  const plan = whole ?? (await unlessRefused(refusals, () => extract(NEAR_SHARE)));
  if (!plan) throw refusals[0];
  return plan;
}

/** Undefined if the locations mean whole functions. */
async function blocksAt(pages: Pages, locations: readonly CopyLocation[]) {
  const blocks = locations.flatMap(({ file, line, end_line }) =>
    end_line === undefined ? [] : { file, line, end_line },
  );
  if (blocks.length < Math.max(locations.length, 2)) return undefined;
  for (const { file: path, line, end_line } of blocks) {
    const { file, functions } = await pages.of(findSourceFile(pages.view, path));
    const isWhole = functions.some(
      ({ declaration, start, name, end }) =>
        lineOf(file, end - 1) === end_line &&
        [declaration.start, start, name?.start ?? start].some((it) => lineOf(file, it) === line),
    );
    if (!isWhole) return blocks;
  }
  return undefined;
}

function cloneOf(view: View, hash: string): Clone {
  const among = (includeTests: boolean | undefined) =>
    findClones(select(view, { includeTests })).find((it) => it.hash >>> 0 === Number.parseInt(hash, 16));
  const clone = among(undefined) ?? among(true);
  if (!clone)
    throw new ReforgeError('BAD_ARGUMENT', `no duplicate has the hash ${hash}`, 'scan again, or give locations');
  return clone;
}

function inOrder(copies: readonly Copy[]): Copy[] {
  const distinct = [...new Map(copies.map((it) => [it.form.body, it])).values()];
  if (distinct.length < 2)
    throw new ReforgeError('BAD_ARGUMENT', 'locations names fewer than two functions', 'give a line of each copy');
  if (distinct.some((a) => distinct.some((b) => a !== b && a.page === b.page && covers(a.form, b.form))))
    refuse('one of the copies lies inside another', 'leave it out');
  for (const copy of distinct) unqualify(copy, distinct);
  return distinct.sort((a, b) => a.page.file.id - b.page.file.id || a.form.start - b.form.start);
}

/** A finding may hold copies that cannot join the rest. Then the largest group that can is merged. */
async function mergeMost(pages: Pages, copies: readonly Copy[], request: MergeRequest): Promise<NamedPlan> {
  const likeness = new Likeness(pages);
  const refusals: ReforgeError[] = [];
  for (const group of await groupsIn(pages, likeness, copies)) {
    const plan = await unlessRefused(refusals, () => mergeAll(pages, likeness, group, request));
    if (!plan) continue;
    const left = copies.filter((it) => !group.includes(it)).map(({ page, form }) => pages.placeOf(page, form.start));
    if (left.length > 0)
      plan.warnings.push(`Left as they are: ${listed(left, 6)}. With them, ${refusals[0]!.problem}.`);
    return plan;
  }
  throw refusals[0];
}

/** All of them; then those of one unit, of one shape, with no difference, and of one type or file. */
async function groupsIn(pages: Pages, likeness: Likeness, copies: readonly Copy[]): Promise<Copy[][]> {
  const partition = async (some: readonly Copy[], isExact: boolean) => {
    const groups: Copy[][] = [];
    for (const copy of some) {
      let own: Copy[] | undefined;
      for (const group of groups) {
        const { parting, differing } = await likeness.compare(codeOfCopy(group[0]!), codeOfCopy(copy));
        if (!own && parting === undefined && !(isExact && differing.length > 0)) own = group;
      }
      if (own) own.push(copy);
      else groups.push([copy]);
    }
    return groups;
  };
  const groups = [[...copies]];
  for (const unit of groupBy(
    copies,
    ({ page: { file } }) => `${file.language} ${unitOf(pages.view.graph, file)}`,
  ).values())
    for (const alike of await partition(unit, false))
      groups.push(
        alike,
        ...(await partition(alike, true)),
        ...groupBy(alike, (it) => `${it.page.file.id} ${it.holder}`).values(),
      );
  const distinct = new Map(groups.map((group) => [group.map((it) => copies.indexOf(it)).join(), group]));
  return [...distinct.values()]
    .filter(({ length }) => length > 1)
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_TRIES);
}

async function mergeAll(pages: Pages, likeness: Likeness, copies: readonly Copy[], request: MergeRequest) {
  const { view } = pages;
  checkUnits(pages, copies);
  const to = request.to === undefined ? undefined : await namedHome(pages, copies[0]!, request.to);
  const isMoved = to !== undefined && copies.some(({ page }) => page.file.path !== to);
  const family = await familyOf(pages, likeness, copies, isMoved);
  const [topic] = namesFor(family, copies[0]!, request);
  // What stands against a new module stands against any, so it says the most.
  const [ofNew, ofOld]: [ReforgeError[], ReforgeError[]] = [[], []];
  let tries = 0;
  for (const home of to ? [to] : homesFor(view.graph, family, topic!)) {
    const refusals = view.graph.tree.has(home) ? ofOld : ofNew;
    const designed = await designIn({ pages, likeness, family, home, isNamed: to !== undefined }, request, refusals);
    const plan = designed && tries++ < MAX_TRIES && (await unlessRefused(refusals, () => carryOut(designed)));
    if (!plan) continue;
    const reservation = request.name === undefined ? reservationAbout(designed) : undefined;
    const spots = blindSpots(view.graph).filter(({ file }) =>
      copies.some(({ name }) => name && view.graph.texts.read(file).includes(name)),
    );
    return { ...plan, ...incompleteField(view, spots), message: messageOf(designed), reservation };
  }
  throw ofNew.at(-1) ?? ofOld[0] ?? refuse('no file could hold the function for all the copies', 'name one as to');
}

async function designIn(
  setting: Setting,
  request: MergeRequest,
  refusals: ReforgeError[],
): Promise<Design | undefined> {
  const lead = leadFor(setting);
  const reach = reachFrom(
    setting.home,
    setting.family.copies.map(({ page }) => page),
  );
  const { writing } = rulesOf(lead.page);
  const own: ReforgeError[] = [];
  for (const name of namesFor(setting.family, lead, request)) {
    const wanted =
      request.name ??
      writing.nameFor(name, reach, lead.name === name && setting.family.added.length === 0 ? undefined : lead);
    const designed = await unlessRefused(own, () => design(setting, wanted));
    if (designed) return designed;
  }
  refusals.push(own.at(-1)!);
  return undefined;
}

function namesFor({ copies, added }: Family, lead: Copy, { name }: MergeRequest): string[] {
  if (name !== undefined && !isValidName(lead, name))
    throw new ReforgeError('INVALID_NAME', `${name} cannot be the name of a function`, 'choose another');
  const names = name === undefined ? functionNames(lead, copies, added) : [name];
  return names.length > 0 ? names : needName(lead);
}

function needName({ page, form }: Copy): never {
  const problem = `the copies of the function at line ${lineOf(page.file, form.start)} of ${baseName(page.file.path)} can become one, but nothing says what to call it`;
  throw new ReforgeError('NEEDS_NAME', problem, 'call merge_duplicates again with a name');
}

async function unlessRefused<T>(refusals: ReforgeError[], plan: () => Promise<T>): Promise<T | undefined> {
  try {
    return await plan();
  } catch (error) {
    if (!(error instanceof ReforgeError) || !/^CANNOT_(?:MERGE|MOVE)$/.test(error.code)) throw error;
    refusals.push(
      new ReforgeError(
        'CANNOT_MERGE',
        error.problem,
        error.code === 'CANNOT_MERGE' ? error.remedy : 'name another file as to',
      ),
    );
    return undefined;
  }
}

function checkUnits({ view }: Pages, copies: readonly Copy[]): void {
  const [{ file }, ...others] = copies.map(({ page }) => page) as [Copy['page'], ...Copy['page'][]];
  const pairWith = (other: typeof file) => `${view.show(file.path)} and ${view.show(other.path)}`;
  for (const { file: other } of others) {
    if (unitOf(view.graph, file) !== unitOf(view.graph, other))
      refuse(
        `${pairWith(other)} are built, deployed or published apart`,
        'leave the copies, or give both a package to share',
      );
    if (file.family !== other.family) refuse(`${pairWith(other)} are in different languages`);
  }
}

async function namedHome({ view }: Pages, { page: { file } }: Copy, written: string): Promise<string> {
  const { graph } = view;
  const path = view.locate(written);
  const dialect = dialectOf(path);
  if (!dialect || graph.supportOf(languageOf(dialect)).family !== file.family)
    refuse(`${written} is not a ${file.language} file`, "give it the language's extension");
  const project = projectFinder(graph.contextOf(graph.supportOf(file.language)).projects)(path);
  if (unitOf(graph, { path, project }) !== unitOf(graph, file))
    refuse(`${written} and ${view.show(file.path)} are built, deployed or published apart`, 'name another file as to');
  return path === file.path ? path : destinationOf(view, file, { from: view.show(file.path), to: written });
}

function messageOf({ pages: { view }, shared: { name }, family: { copies }, home }: Design): string {
  const names = [...new Set(copies.map((it) => it.name))];
  const isOneName = names.length === 1 && names[0] === name;
  const what = isOneName
    ? `${copies.length} copies of ${name}`
    : `${names.every(Boolean) && names.length === 2 ? names.join(' and ') : `${copies.length} copies`} into ${name}`;
  const options = [
    `Merge ${what} in ${view.show(home)}`,
    `Merge ${what}`,
    `Merge ${copies.length} copies into ${name}`,
  ];
  return firstThatFits(...options).slice(0, MAX_SUBJECT);
}
