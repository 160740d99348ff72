// Files that hold too much.
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Selection } from '../selection.ts';
import { type Content, contentOf, type Size, sizeOf } from './size.ts';
import { type SplitGroup, splitFile } from './split.ts';

export interface GodFile extends Size {
  file: string;
  /** Largest first. Symbols in no group stay where they are. */
  split?: SplitGroup[];
}

export interface Oversized extends Size {
  file: SourceFile;
  /** How many files of the allowed size it would fill. Above 1. */
  load: number;
}

const DEFAULT_DEFINITIONS = 10;
/** Ordinary code has a unit of logic for every three lines. Data, types and markup have less than one for ten. */
const LINES_PER_LOGIC = { usual: 3, most: 10 };
/** Shares of the limit on lines: of a file that is not short, and of each of two groups that are worth a file. */
const MIN_FILE_SHARE = 0.2;
const MIN_GROUP_SHARE = 0.1;
/** A file within the limit on lines is split only if its groups have hardly anything to do with each other. */
const MIN_MODULARITY = 0.4;

/** Worst first. */
export function findOversized({ view: { graph }, files, reports }: Selection): Oversized[] {
  const { godFileLines, godFileDefinitions } = graph.settings.scan;
  const found = files
    .filter((file) => file.role === 'source' && reports(file))
    .flatMap((file) => {
      const size = sizeOf(file);
      const crowding = size.definitions / (godFileDefinitions ?? DEFAULT_DEFINITIONS);
      if (size.lines <= godFileLines && crowding <= 1) return [];
      const content = contentOf(graph, file);
      const length = lengthLoad(graph, file, content);
      const load =
        godFileDefinitions === undefined ? length || splitLoad(graph, file, content) : Math.max(length, crowding);
      return load > 1 ? { oversized: { file, ...size, load }, weight: weightOf(content) } : [];
    });
  return found.sort((a, b) => b.weight - a.weight).map(({ oversized }) => oversized);
}

export function describeGodFile(view: View, { file, lines, definitions, exports }: Oversized): GodFile {
  const split = splitFile(view.graph, file)?.groups;
  return { file: view.show(file.path), lines, definitions, exports, ...(split && { split }) };
}

/** Zero for a file within the limit, or one that is long only for its data. */
function lengthLoad(graph: Graph, file: SourceFile, { codeLines, logic, workers }: Content): number {
  const { godFileLines } = graph.settings.scan;
  if (codeLines <= godFileLines) return 0;
  const isCode =
    LINES_PER_LOGIC.most * logic >= Math.min(codeLines, 3 * godFileLines) ||
    workers > DEFAULT_DEFINITIONS ||
    (splitFile(graph, file)?.codeLines ?? 0) > godFileLines;
  return isCode ? codeLines / godFileLines : 0;
}

/** For a file with many definitions that falls apart by itself: all its lines over those that would stay. */
function splitLoad(graph: Graph, file: SourceFile, { codeLines, logic, workers }: Content): number {
  const { godFileLines } = graph.settings.scan;
  const isCode = LINES_PER_LOGIC.most * logic >= codeLines && workers > DEFAULT_DEFINITIONS;
  const split = isCode && codeLines >= MIN_FILE_SHARE * godFileLines ? splitFile(graph, file) : undefined;
  const second = split?.groups[1]?.lines ?? 0;
  const isReal = split && split.modularity >= MIN_MODULARITY && second >= MIN_GROUP_SHARE * godFileLines;
  return isReal ? codeLines / (codeLines - second) : 0;
}

/** Its lines, discounted as far as they hold less logic than is usual. */
function weightOf({ codeLines, logic }: Content): number {
  return Math.sqrt(codeLines * Math.min(codeLines, LINES_PER_LOGIC.usual * logic));
}
