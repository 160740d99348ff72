// Plans the merge of a family of copies into one file, under one name.
import type { Span } from '@reforge/parser/internal';
import { folderOf } from '../../base/paths.ts';
import { listed } from '../../base/words.ts';
import type { Draft, EditPlan } from '../../edit/draft.ts';
import { type Copy, type Page, type Passage, type Reach, refuse, type Shared } from '../../edit/merge/copy.ts';
import type { Links } from '../../edit/merge/links.ts';
import { lineOf } from '../../graph/resolve/program.ts';
import { planOf } from '../plan/plan.ts';
import { Sequence } from '../plan/sequence.ts';
import { checkOutcome } from './check-outcome.ts';
import { Clashes } from './clashes.ts';
import type { Family } from './family.ts';
import { type Fate, fateOf, type HelperFate, helperFates } from './fates.ts';
import { isEntry, whyUnfit } from './homes.ts';
import type { Likeness } from './likeness.ts';
import { checkImporters, checkUser } from './loading.ts';
import { checkStandIns, Needs } from './needs.ts';
import { type Pages, rulesOf } from './pages.ts';
import { Rewriting } from './rewrite.ts';
import { anchorOf, declarationText, helperText, sharedFunction } from './shared.ts';

export interface Setting {
  pages: Pages;
  likeness: Likeness;
  family: Family;
  home: string;
  /** The caller chose the home. */
  isNamed: boolean;
}

/** All that is settled before any graph is built. */
export interface Design extends Setting {
  shared: Shared;
  needs: Needs;
  fates: Fate[];
  rewriting: Rewriting;
}

/** The copy whose text is taken: the first in the home, unless only another could be called from above it. */
export function leadFor({ family: { copies, level }, home }: Pick<Setting, 'family' | 'home'>): Copy {
  const there = copies.filter(({ page }) => page.file.path === home);
  const { writing } = rulesOf(copies[0]!.page);
  if (there.length > 0) return there.find((it) => it.place === level && writing.isHoisted(it)) ?? there[0]!;
  return copies.find(({ place }) => place === 'top') ?? copies[0]!;
}

/** How far the function must reach for the copies' own files. */
export function reachFrom(home: string, pages: Iterable<Page>): Reach {
  const others = [...pages].map(({ file }) => file.path).filter((it) => it !== home);
  return others.length === 0 ? 'file' : others.every((it) => folderOf(it) === folderOf(home)) ? 'folder' : 'project';
}

export async function design(setting: Setting, name: string): Promise<Design> {
  const { pages, likeness, family, home } = setting;
  const lead = leadFor(setting);
  const misfit = whyUnfit(pages.view.graph, home) ?? rulesOf(lead.page).homes.misfit(home, lead);
  if (misfit) refuse(`${pages.view.show(home)} ${misfit}`, 'name another file as to');
  const needs = new Needs(pages, likeness, family, lead, home);
  const shared = sharedFunction(family, lead, name, home, needs);
  const fates: Fate[] = [];
  for (const copy of family.copies) {
    const fate = await fateOf(pages, family, shared, home, copy);
    checkCopy(setting, fate);
    fates.push(fate);
  }
  const passed = family.added.flatMap(({ fillings }) =>
    fillings.flatMap(({ copy, places }) => places.map((span): Passage => ({ page: copy.page, span }))),
  );
  const helpers = await helperFates(pages, likeness, needs, fates, passed);
  nameHelpers(setting, needs, helpers);
  const rewriting = new Rewriting({ shared, home, fates, helpers, kept: passed, needs });
  checkWrappers(fates);
  const arrivals = [...needs.helpers].flatMap(([helper, travels]) => (travels ? needs.nameOf(helper) : []));
  new Clashes(pages, rewriting, fates, helpers).check(shared, home, arrivals);
  checkUsers(setting, shared, rewriting);
  const file = pages.view.graph.program.fileAt(home);
  if (file) checkImporters(pages.view, file, needs.imports, setting.isNamed);
  return { ...setting, shared, needs, fates, rewriting };
}

/** A helper that goes along must take the place of at least one of its equals, or there would only be more of them. */
function nameHelpers({ pages, home }: Setting, needs: Needs, fates: readonly HelperFate[]): void {
  for (const [helper] of [...needs.helpers].filter(([it, travels]) => travels && !it.repeats)) {
    const own = fates.filter(({ kept }) => kept === helper);
    const place = pages.placeOf(helper.page, helper.span.start);
    if (own.length === 0)
      refuse(`the copies each have a copy of ${helper.name} too, as at ${place}, which must stay`, 'merge those first');
    const reach = reachFrom(
      home,
      own.flatMap(({ usages }) => usages.map(({ page }) => page)),
    );
    const name = rulesOf(helper.page).writing.nameFor(helper.name, reach);
    if (name !== helper.name) needs.rename(helper, name);
  }
}

/** A call is no shorter than a body of one line. */
function checkWrappers(fates: readonly Fate[]): void {
  const { page, form } = fates[0]!.copy;
  const lines = page.source.code.slice(form.body.start, form.body.end).match(/^.*\w.*$/gm) ?? [];
  if (lines.length < 2 && fates.every(({ kind }) => kind !== 'replaced'))
    refuse('each copy has to stay where it is, and is no longer than a call of a shared function', 'leave the copies');
}

function checkCopy({ pages, family, home }: Setting, { copy, kind }: Fate): void {
  const { page, form, name } = copy;
  if (kind === 'stays') return;
  const obstacle = rulesOf(page).reading.obstacle(copy, family.level, kind === 'delegates');
  if (obstacle) refuse(`${name || 'the function'} at ${pages.placeOf(page, form.start)} ${obstacle}`);
  if (copy.isDecorated && copy.words.some(({ binding }) => binding === 'itself'))
    refuse(`${name} at ${pages.placeOf(page, form.start)} calls itself through its decorator`);
  if (page.file.path !== home) checkStandIns(pages, copy);
}

function checkUsers(
  { pages: { view }, home, family, isNamed }: Setting,
  { lead, name }: Shared,
  { users }: Rewriting,
): void {
  const { homes, writing } = rulesOf(lead.page);
  const file = view.graph.program.fileAt(home);
  if (family.level === 'top' && writing.nameFor(name, reachFrom(home, users.keys())) !== name && homes.sharesFolder)
    refuse(`${name} could not be used outside ${view.show(folderOf(home))}`, 'give another name');
  if (file && users.size > 0 && isEntry(view.graph, file))
    refuse(
      `${view.show(home)} is loaded by a framework or a command, and must export nothing more`,
      'name another file as to',
    );
  for (const page of users.keys()) {
    const obstacle = homes.obstacle(home, page, lead);
    if (obstacle) refuse(`${view.show(page.file.path)} could not use ${view.show(home)}: ${obstacle}`);
    if (file) checkUser(view, file, page.file, isNamed);
  }
}

export async function carryOut(design: Design): Promise<EditPlan> {
  const { pages, shared, home, needs, rewriting } = design;
  const { view } = pages;
  const text = prepareHome(design);
  const draft = await rewriting.draft(pages);
  const { lead, level } = shared;
  const { homes, writing } = rulesOf(lead.page);
  const isOwn = lead.page.file.path === home;
  const at = isOwn ? shifted(draft, home, lead.page.source.withComments(firstAnchor(design)).start) : undefined;
  const users = new Map([...rewriting.users].map(([page, names]) => [page.file.path, names]));
  const links: Links = { home, lead, code: { text, at, gap: writing.gap(level) }, imports: needs.imports, users };
  for (const { copy, kind } of level === 'top' ? design.fates : []) {
    const doubt = kind === 'replaced' && copy.place === 'local' && writing.doubtAboutLifting?.(copy);
    if (doubt) draft.review(copy.page.file.path, lineOf(copy.page.file, copy.form.start), doubt);
  }
  const first = await Sequence.from(view).add(async () => planOf(draft));
  const sequence = await first.add(async (next) => planOf(await homes.link(next, links)));
  const callers = new Set(rewriting.calls.map(({ page }) => page.file.path));
  const changed = sequence.plan.edits.map(({ file }) => view.locate(file));
  checkOutcome(view, (await sequence.view()).graph, { shared, home, needs, callers, changed });
  return { ...sequence.plan, warnings: [...sequence.plan.warnings, ...warningsOf(design)] };
}

function firstAnchor({ family: { copies, level }, home }: Design): Span {
  const anchors = copies.filter(({ page }) => page.file.path === home).map((it) => anchorOf(it, level));
  return anchors.sort((a, b) => a.start - b.start)[0]!;
}

/** Opens up what the home declares already, and returns the code that it gains. */
function prepareHome({ shared, home, needs, fates, rewriting }: Design): string {
  const { lead, name, added, level } = shared;
  const { writing } = rulesOf(lead.page);
  const reachOf = (it: string) =>
    reachFrom(
      home,
      [...rewriting.users].flatMap(([page, names]) => (names.some((taken) => taken.name === it) ? page : [])),
    );
  const expose = (page: Page, start: number, end: number, own: string) => {
    const head = page.source.text.slice(start, end);
    const text = reachOf(own) === 'file' ? head : writing.expose(head, reachOf(own), page, own);
    if (text !== head) rewriting.edit(page, { start, end, text });
  };
  const helpers = [...needs.helpers].sort(([a], [b]) => a.span.start - b.span.start);
  for (const [{ page, span, symbol, name: own }, travels] of helpers)
    if (!travels) expose(page, span.start, page.graph.program.definition(symbol).nameStart, own);
  const texts = helpers.flatMap(([it, travels]) => (travels ? helperText(it, reachOf(needs.nameOf(it)), needs) : []));
  const going = fates.filter(({ kind }) => kind !== 'delegates').map(({ copy }) => copy);
  const isDocumented = ({ page: { source }, form }: Copy) =>
    source.withComments(form.declaration).start < source.lineStart(form.declaration.start);
  if (fates.some(({ kind }) => kind === 'stays'))
    expose(lead.page, lead.form.declaration.start, lead.form.name!.start, name);
  else texts.push(declarationText(shared, reachOf(name), added.length > 0 ? undefined : going.find(isDocumented)));
  return texts.join('\n'.repeat(writing.gap(level) + 1));
}

/** Where an offset lies once the draft's edits are made. */
function shifted(draft: Draft, path: string, offset: number): number {
  const spans = draft.alterations.find(({ file }) => file === path)?.spans ?? [];
  const before = spans.filter(({ start }) => start < offset);
  return before.reduce((at, { start, end, text = '' }) => at + text.length - (Math.min(end, offset) - start), offset);
}

function warningsOf({ pages: { view }, needs, home }: Design): string[] {
  const along = [...needs.helpers].filter(([, travels]) => travels).map(([helper]) => helper);
  const [repeated, moved] = [true, false].map((repeats) =>
    along.filter((it) => it.repeats === repeats).map((it) => needs.nameOf(it)),
  );
  return [
    ...(moved!.length > 0 ? [`Also in ${view.show(home)}, since each copy had the same: ${listed(moved!, 8)}.`] : []),
    ...(repeated!.length > 0 ? [`${view.show(home)} has its own ${listed(repeated!)}, as each copy's file did.`] : []),
  ];
}
