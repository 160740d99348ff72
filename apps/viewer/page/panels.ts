// The lists beside the canvas. They say in text, and offer as buttons, all that it draws.
import type { Finding } from '@reforge/workflows/internal';
import { button, type Child, count, element, number, pagedList } from './dom.ts';
import type { Explorer } from './explorer.ts';
import { gravestFirst, MARKS, markIcon, tally } from './marks.ts';
import { type Cycle, relationsOf } from './scene.ts';
import { captionOf, type Item, MAX_CHILDREN } from './tree.ts';

const FIRST_ROWS = 6;

export function detailsPanel(explorer: Explorer): Child[] {
  const { picture, tree, opened, chosen, cycle } = explorer;
  if (cycle && !chosen) return cycleDetails(explorer, cycle);
  const item = chosen ?? opened;
  const { symbol, file, findings, children } = item;
  const { dependents, dependencies } = relationsOf(picture, tree, item);
  const community = picture.communities.find(({ id }) => id === file?.community);
  const facts = symbol
    ? [symbol.kind, `${file!.path}:${symbol.line}`]
    : [file?.language, file?.role !== 'source' && file?.role, !file && captionOf(item), count(item.lines, 'line')];
  const itemRow = (it: Item) => row(() => explorer.reveal(it), it.symbol ? it.title : it.label, whereabouts(it));
  return [
    element('h2', {}, item.title),
    note(facts.filter(Boolean).join(' · ')),
    community && note(`Community: ${community.name}`),
    symbol && element('pre', {}, symbol.signature),
    symbol?.doc && element('p', {}, symbol.doc),
    chosen && children.length > 0 && button(() => explorer.open(item), { class: 'action' }, 'Open'),
    section('Used by', dependents, itemRow),
    section('Uses', dependencies, itemRow),
    section('Holds', children, itemRow),
    section('Findings', gravestFirst(findings), (finding) => findingRow(explorer, finding)),
  ];
}

export function findingsPanel(explorer: Explorer): Child[] {
  const { findings, incomplete = [] } = explorer.picture;
  const lists = tally(findings).map(({ mark }) => {
    const some = findings.filter(({ kind }) => MARKS[kind] === mark);
    return section(mark.title, some, (finding) => findingRow(explorer, finding));
  });
  return [
    findings.length === 0 && note('No findings.'),
    ...lists,
    section('Not fully read', incomplete, ({ file, reason }) => row(undefined, file, reason)),
  ];
}

export function cyclesPanel(explorer: Explorer): Child[] {
  const { cycles } = explorer.picture;
  const draw = (cycle: Cycle) =>
    element(
      'div',
      {},
      row(() => explorer.showCycle(cycle), shortLoop(cycle), knotCaption(cycle)),
      element('div', { class: 'cuts' }, cutList(cycle, 2)),
    );
  return [
    note(cycles.length === 0 ? 'No import cycles.' : 'Remove all the cuts of a knot, and none of its loops is left.'),
    pagedList(cycles, draw),
  ];
}

export function row(onClick: (() => void) | undefined, title: string, caption: string, icon?: Child): HTMLElement {
  const text = element('span', {}, element('span', { class: 'name' }, title), element('small', {}, caption));
  return onClick ? button(onClick, { class: 'row' }, icon, text) : element('div', { class: 'row' }, icon, text);
}

export function note(text: string): HTMLElement {
  return element('p', { class: 'note' }, text);
}

export function section<Row>(
  title: string,
  rows: readonly Row[],
  draw: (row: Row) => Child,
  first = FIRST_ROWS,
): Child {
  const heading = element('h3', {}, `${title} `, element('span', { class: 'amount' }, number(rows.length)));
  return rows.length > 0 && element('section', { 'aria-label': title }, heading, pagedList(rows, draw, first));
}

function cycleDetails(explorer: Explorer, cycle: Cycle): Child[] {
  const { length } = cycle.units;
  return [
    element('h2', {}, cycle.loop.join(' → ')),
    note(`${knotCaption(cycle)}${length > MAX_CHILDREN ? `; ${explorer.scene.inside.length} are drawn` : ''}`),
    cutList(cycle, 50),
  ];
}

function shortLoop({ loop }: Cycle): string {
  return loop.map((unit) => unit.split('/').slice(-2).join('/')).join(' → ');
}

function knotCaption({ units, cuts, more_cuts = 0 }: Cycle): string {
  const listed = more_cuts > 0 ? `, of which ${cuts.length} are listed` : '';
  return `A knot of ${units.length}, with ${count(cuts.length + more_cuts, 'cut')}${listed}`;
}

function cutList({ cuts }: Cycle, first: number): HTMLElement {
  const draw = ({ from, line, to, names }: Cycle['cuts'][number]) =>
    row(undefined, `Cut ${from}:${line}`, `imports ${names.length > 0 ? `${names.join(', ')} from ` : ''}${to}`);
  return pagedList(cuts, draw, first);
}

function findingRow(explorer: Explorer, finding: Finding): HTMLElement {
  const { kind, file, line, message, confidence } = finding;
  const go = explorer.canReveal(finding) ? () => explorer.revealFinding(finding) : undefined;
  return row(go, message, `${file}:${line}${confidence ? ` · ${confidence} confidence` : ''}`, markIcon(MARKS[kind]));
}

function whereabouts(item: Item): string {
  if (item.symbol) return `${item.symbol.kind} · ${item.file!.path}:${item.symbol.line}`;
  return item.kind === 'file' ? item.title : captionOf(item);
}
