// How each kind of finding is shown: by a colour and by a shape, either of which is enough.
import type { FindingKind } from '@reforge/workflows/internal';
import { svg } from './dom.ts';

export interface Mark {
  title: string;
  /** Stands out from both the light and the dark background. */
  colour: string;
  /** Drawn in a square of 12. */
  shape: string;
}

const UNUSED: Mark = {
  title: 'Unused code',
  colour: '#e5533d',
  shape: 'M2.5 .5 6 4 9.5 .5l2 2L8 6l3.5 3.5-2 2L6 8l-3.5 3.5-2-2L4 6 .5 2.5z',
};

const NEEDLESS: Mark = {
  title: 'Needless imports and exports',
  colour: '#808a9a',
  shape: 'M6 1.5 10.5 6 6 10.5 1.5 6z',
};

/** Gravest first. */
export const MARKS: Record<FindingKind, Mark> = {
  dead_code: UNUSED,
  unused_files: UNUSED,
  unused_dependencies: UNUSED,
  circular: {
    title: 'Import cycles',
    colour: '#b45fd6',
    shape: 'M6 .5a5.5 5.5 0 1 1 0 11 5.5 5.5 0 1 1 0-11zM6 3a3 3 0 1 0 0 6 3 3 0 1 0 0-6z',
  },
  boundary_violations: { title: 'Imports against the layers', colour: '#d6457f', shape: 'M0 2h12v3H0zM0 7h12v3H0z' },
  undeclared_dependencies: {
    title: 'Undeclared dependencies',
    colour: '#7a9a1f',
    shape: 'M4.5 0h3v4.5H12v3H7.5V12h-3V7.5H0v-3h4.5z',
  },
  god_files: { title: 'God files', colour: '#c9860a', shape: 'M6 .5 12 11H0z' },
  complex_functions: { title: 'Complex functions', colour: '#3f7fd6', shape: 'M0 0h4v4h4v4h4v4H0z' },
  duplicates: { title: 'Duplicates', colour: '#1a9c94', shape: 'M.5 .5h7v2.5h-4.5v4.5H.5zM4.5 4.5h7v7h-7z' },
  unused_imports: NEEDLESS,
  unused_exports: NEEDLESS,
};

const ALL_MARKS = [...new Set(Object.values(MARKS))];

export function gravestFirst<Found extends { kind: FindingKind }>(findings: readonly Found[]): Found[] {
  return ALL_MARKS.flatMap((mark) => findings.filter(({ kind }) => MARKS[kind] === mark));
}

/** How many findings have each mark, gravest first. */
export function tally(findings: readonly { kind: FindingKind }[]): { mark: Mark; amount: number }[] {
  const amountOf = (mark: Mark) => findings.filter(({ kind }) => MARKS[kind] === mark).length;
  return ALL_MARKS.map((mark) => ({ mark, amount: amountOf(mark) })).filter(({ amount }) => amount > 0);
}

export function markIcon({ title, colour, shape }: Mark, place: { x?: number; y?: number } = {}): SVGElement {
  const size = { width: 12, height: 12, viewBox: '0 0 12 12' };
  return svg('svg', { ...size, ...place, role: 'img', 'aria-label': title }, svg('path', { d: shape, fill: colour }));
}
