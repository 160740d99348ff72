// Every kind of finding in one shape: a place, a sentence, and the other places that it concerns.
import { counted } from '@reforge/host/internal';
import { derived, memoize } from '../../base/collections.ts';
import { joinPath } from '../../base/paths.ts';
import { listed } from '../../base/words.ts';
import { type CycleImport, type Knot, loopThrough } from '../../findings/cycles/import-knots.ts';
import { describeCycles, showUnit } from '../../findings/cycles/index.ts';
import type { Confidence } from '../../findings/dead-code/findings.ts';
import { describeClone } from '../../findings/duplicates/index.ts';
import type { FindingKind, Found } from '../../findings/scan/findings.ts';
import { lineOf } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';

export interface Place {
  /** From the root. */
  file: string;
  line: number;
  end_line: number;
  /** Just past the last line's end, in UTF-16 units from 1. */
  end_column: number;
}

export interface Description extends Place {
  message: string;
  /** The symbol or the dependency. */
  symbol?: string;
  confidence?: Confidence;
  related?: (Place & { message: string })[];
}

/** What to point at, where a finding has a choice: a copy of a clone by its index, or an import of a knot. */
export type Focus = number | CycleImport | undefined;

export function describe<Kind extends FindingKind>(view: View, kind: Kind, found: Found<Kind>, focus: Focus) {
  return DESCRIBERS[kind](view, found, focus);
}

const DESCRIBERS: { [Kind in FindingKind]: (view: View, found: Found<Kind>, focus: Focus) => Description } = {
  dead_code(view, { symbol, parent, kind, file, line, end_line, confidence, reason, remove_with = [] }) {
    const related = remove_with.map((it) => ({
      ...place(view, it.file, it.line, it.end_line),
      message: `remove with ${it.kind} ${it.symbol}`,
    }));
    return {
      ...place(view, file, line, end_line),
      message: `Dead ${kind} ${parent ? `${parent}.` : ''}${symbol}: ${reason}`,
      symbol,
      confidence,
      ...(related.length > 0 && { related }),
    };
  },
  unused_files: (view, { file, confidence, reason, remove_with }) => ({
    ...place(view, file, 1),
    message: `Unused file: ${reason}`,
    confidence,
    ...(remove_with && {
      related: remove_with.map((it) => ({ ...place(view, it.file, 1), message: 'remove with this file' })),
    }),
  }),
  unused_exports: (view, { file, line, symbol }) => ({
    ...place(view, file, line),
    message: `No other file takes the export ${symbol}`,
    symbol,
  }),
  unused_dependencies: (view, { file, name, confidence, reason }) => ({
    ...place(view, file, declaringLine(linesOf(view)(file), name)),
    message: `Unused dependency ${name}: ${reason}`,
    symbol: name,
    confidence,
  }),
  unused_imports: (view, { file, line, name, from }) => ({
    ...place(view, file, line),
    message: `Unused import ${name}${from === name ? '' : `, from ${from}`}`,
    symbol: name,
  }),
  undeclared_dependencies: (view, { file, line, name, manifest }) => ({
    ...place(view, file, line),
    message: `Undeclared dependency ${name}: ${manifest} lacks it`,
    symbol: name,
  }),
  duplicates(view, clone, focus) {
    const { kind, similarity, locations } = describeClone(view, clone);
    const copy = locations[typeof focus === 'number' ? focus : 0]!;
    const others = locations.filter((it) => it !== copy);
    const named = listed(others.map(({ file, line }) => `${file}:${line}`));
    const likeness = kind === 'near' ? `${Math.round(similarity * 100)}% alike` : kind;
    const extent = `${copy.end_line - copy.line + 1} lines${copy.name && ` in ${copy.name}`}`;
    return {
      ...place(view, copy.file, copy.line, copy.end_line),
      message: `Duplicate (${likeness}): ${extent}, also at ${named}`,
      ...(copy.name && { symbol: copy.name }),
      related: others.map((it) => ({ ...place(view, it.file, it.line, it.end_line), message: 'another copy' })),
    };
  },
  god_files: (view, { file, lines, definitions }) => ({
    ...place(view, view.show(file.path), 1),
    message: `God file: ${lines} lines, ${counted(definitions, 'top-level definition')}`,
  }),
  circular: (view, knot, focus) => (typeof focus === 'object' ? loopAt(view, knot, focus) : wholeKnot(view, knot)),
  complex_functions: (view, { file, line, symbol, lines, complexity }) => ({
    ...place(view, file, line),
    message: `Complex function ${symbol}: complexity ${complexity}, ${counted(lines, 'line')}`,
    symbol,
  }),
  boundary_violations: (view, { file, line, import: imported, rule }) => ({
    ...place(view, file, line),
    message: `Import of ${imported}: ${rule}`,
  }),
};

function loopAt(view: View, knot: Knot, link: CycleImport): Description {
  const { file, edge } = link;
  const bindings = edge.imports.map((index) => file.facts.imports[index]!);
  const start = bindings.find(({ kind }) => kind === 'runtime')?.start ?? 0;
  const loop = loopThrough(knot, link).map((unit) => showUnit(view, unit));
  return {
    ...place(view, view.show(file.path), lineOf(file, start)),
    message: cycleMessage(knot, [...loop, loop[0]!]),
  };
}

/** Points at the imports whose removal undoes it. */
function wholeKnot(view: View, knot: Knot): Description {
  const { circular, cuts } = describeCycles(view, [knot]);
  if (cuts.length === 0) return loopAt(view, knot, knot.imports[0]!);
  const [first, ...related] = cuts.map((it) => ({
    ...place(view, it.from, it.line),
    message: `cut the import of ${it.to}`,
  }));
  return { ...first!, message: cycleMessage(knot, circular[0]!), ...(related.length > 0 && { related }) };
}

function cycleMessage({ units }: Knot, loop: string[]): string {
  return `Import cycle: ${loop.join(' → ')}${units.length >= loop.length ? `, in a knot of ${units.length}` : ''}`;
}

function place(view: View, file: string, line: number, end_line = line): Place {
  return { file, line, end_line, end_column: (linesOf(view)(file)[end_line - 1]?.length ?? 0) + 1 };
}

const linesOf = derived(({ graph, prefix }: View) =>
  memoize((shown: string) => graph.texts.read(joinPath(prefix, shown)).split(/\r\n?|\n/)),
);

/** Manifests are read without positions. A line that starts with the name beats one that merely has it. */
function declaringLine(lines: readonly string[], name: string): number {
  const wanted = name.slice(name.lastIndexOf(':') + 1).toLowerCase();
  const words = lines.map((line): string[] => line.toLowerCase().match(/@?\w[\w./-]*/g) ?? []);
  const leading = words.findIndex(([first]) => first === wanted);
  return 1 + Math.max(leading >= 0 ? leading : words.findIndex((all) => all.includes(wanted)), 0);
}
