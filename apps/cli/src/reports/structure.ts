// Duplicates, cycles and god files as rows, in the scan's own ranking.
import { counted } from '@reforge/host/internal';
import type { ScanResult } from '@reforge/workflows/internal';
import { firstFew, place, type Section } from './layout.ts';
import { percent } from './numbers.ts';

export function duplicates({ duplicates = [] }: ScanResult): Section {
  const rows = duplicates.map(({ kind, similarity, lines, locations, differences }) => ({
    cells: [
      `${locations.length} copies of ${counted(lines, 'line')}, ${kind === 'near' ? `${percent(similarity)} alike` : kind}`,
    ],
    details: [
      ...firstFew(locations.map(({ file, line, name }) => `${file}:${line} ${name}`.trimEnd())),
      ...Object.entries(differences).map(
        ([what, [first, ...more]]) => `other ${what}: ${first}${more.length > 0 ? ', and more' : ''}`,
      ),
    ],
  }));
  return { title: 'Duplicates', rows };
}

export function cycles({ dep_graph }: ScanResult): Section {
  const rows = (dep_graph?.circular ?? []).map((loop, knot) => {
    const cuts = (dep_graph?.cuts ?? []).filter((cut) => cut.knot === knot);
    const details = firstFew(cuts.map(({ from, line, to }) => `cut ${from}:${line}, which imports ${to}`));
    const more = dep_graph?.more_cuts?.find((it) => it.knot === knot);
    const size = more ? [`${counted(cuts.length + more.count, 'cut')} in all`] : [];
    return { cells: [loop.join(' → '), ...size], details };
  });
  return { title: 'Import cycles', rows };
}

export function godFiles({ god_files = [] }: ScanResult): Section {
  const rows = god_files.map(({ file, lines, definitions, split }) => ({
    cells: [place(file), `${counted(lines, 'line')}, ${counted(definitions, 'definition')}`],
    details: firstFew(split?.map((group) => `split off ${group.name}, ${counted(group.lines, 'line')}`) ?? []),
  }));
  return { title: 'God files', rows };
}
