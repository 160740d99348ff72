// The health score, what it loses points for, and how it has moved.
import type { PortablePicture } from '@reforge/workflows/internal';
import { type Child, element, svg } from './dom.ts';
import { MARKS, markIcon } from './marks.ts';
import { note, row, section } from './panels.ts';

type Health = PortablePicture['health'];

const CHART = { width: 320, height: 130, left: 30, inset: 8 };

export function healthPanel({ score, deductions, fixes = [], caveat, history }: Health): Child[] {
  const faults = (Object.keys(deductions) as (keyof typeof deductions)[]).filter((fault) => deductions[fault] > 0);
  const scores = [...history.map((it) => it.score), ...(score === null ? [] : [score])];
  return [
    score !== null && element('p', { class: 'score' }, element('strong', {}, String(score)), ' of 100'),
    caveat && note(caveat),
    scores.length > 1 ? trendChart(scores) : note('Each run of reforge health saves a score, and adds to the trend.'),
    section('Points lost', faults, (fault) =>
      row(undefined, MARKS[fault].title, `−${deductions[fault]}`, markIcon(MARKS[fault])),
    ),
    section('Fixes that gain most', fixes, ({ deduction, score_gain, file, line, fix }) =>
      row(undefined, fix, `+${score_gain} · ${file}:${line}`, markIcon(MARKS[deduction])),
    ),
    section('Saved scores', history.toReversed(), (it) =>
      row(undefined, String(it.score), new Date(it.timestamp).toLocaleString()),
    ),
  ];
}

/** The saved scores, evenly spaced, and then today's. */
function trendChart(scores: readonly number[]): SVGElement {
  const { width, height, left, inset } = CHART;
  const sorted = scores.toSorted((a, b) => a - b);
  const low = Math.max(Math.ceil(sorted[0]!) - 1, 0);
  const high = Math.max(Math.ceil(sorted.at(-1)!), low + 1);
  const xOf = (at: number) => left + inset + (at * (width - left - 2 * inset)) / (scores.length - 1);
  const yOf = (score: number) => inset + ((high - score) * (height - 2 * inset)) / (high - low);
  const rules = [low, high].flatMap((score) => [
    svg('line', { x1: left, x2: width, y1: yOf(score), y2: yOf(score) }),
    svg('text', { x: 0, y: yOf(score) + 4 }, String(score)),
  ]);
  const label = `Health trend: from ${scores[0]} to ${scores.at(-1)} in ${scores.length} scores`;
  return svg(
    'svg',
    { class: 'trend', viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': label },
    ...rules,
    svg('polyline', { points: scores.map((score, at) => `${xOf(at)},${yOf(score)}`).join(' ') }),
    svg('circle', { cx: xOf(scores.length - 1), cy: yOf(scores.at(-1)!), r: 4 }),
  );
}
