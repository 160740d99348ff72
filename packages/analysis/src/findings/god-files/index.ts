// Files that hold too much.
import { DefinitionFlag, type DefinitionKind, TOP_LEVEL } from '@reforge/parser/internal';
import { sum } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { isInlineTest } from '../../graph/inline-tests.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Selection } from '../selection.ts';
import { type SplitGroup, splitFile } from './split.ts';

export interface GodFile {
  file: string;
  lines: number;
  /** Top-level functions and types. */
  definitions: number;
  /** Those of them that other files can use. */
  exports: number;
  /** Largest first. Symbols in no group stay where they are. */
  split?: SplitGroup[];
}

export interface Oversized extends Pick<GodFile, 'lines' | 'definitions' | 'exports'> {
  file: SourceFile;
  /** How many files of the allowed size it would fill. Above 1. */
  load: number;
}

/** Constants and variables do not count: a list of them is one job. */
const COUNTED: readonly DefinitionKind[] = ['function', 'class', 'interface', 'enum', 'type', 'macro'];
/** In the ranking, twice the allowed definitions are as bad as a quarter more lines. */
const DEFINITIONS_WEIGHT = 0.25;

/** Worst first. */
export function findOversized({ view, files, reports }: Selection): Oversized[] {
  const { godFileLines, godFileDefinitions = 10 } = view.graph.settings.scan;
  const badness = (it: Oversized) =>
    it.lines / godFileLines + (DEFINITIONS_WEIGHT * it.definitions) / godFileDefinitions;
  return files
    .filter((file) => file.role === 'source' && reports(file))
    .map((file) => {
      const size = sizeOf(file);
      const codeLines = size.lines - inlineTestLines(view.graph, file);
      return { file, ...size, load: Math.max(codeLines / godFileLines, size.definitions / godFileDefinitions) };
    })
    .filter(({ load }) => load > 1)
    .sort((a, b) => badness(b) - badness(a));
}

export function describeGodFile(view: View, { file, lines, definitions, exports }: Oversized): GodFile {
  const split = splitFile(view.graph, file);
  return { file: view.show(file.path), lines, definitions, exports, ...(split && { split }) };
}

function inlineTestLines(graph: Graph, file: SourceFile): number {
  const tests = graph.program.topLevel(file).filter((symbol) => isInlineTest(graph, symbol));
  const spans = tests.map((symbol) => graph.program.definition(symbol));
  return sum(spans.map(({ start, end }) => lineOf(file, end - 1) - lineOf(file, start) + 1));
}

function sizeOf({ facts }: SourceFile) {
  const counted = facts.definitions.filter(
    ({ parent, kind, flags }) => parent === TOP_LEVEL && COUNTED.includes(kind) && !(flags & DefinitionFlag.Local),
  );
  const countNames = (some: typeof counted) => new Set(some.map(({ name }) => name)).size;
  return {
    lines: facts.lineStarts.length,
    definitions: countNames(counted),
    exports: countNames(counted.filter(({ visibility }) => visibility !== 'private')),
  };
}
