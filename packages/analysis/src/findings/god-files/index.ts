// Files that hold too much.
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Selection } from '../selection.ts';
import { upkeepOf } from '../upkeep.ts';
import { isCohesive } from './cohesion.ts';
import { isNamedFor } from './names.ts';
import { type Content, contentOf, lineLimitOf, type Size, sizeOf } from './size.ts';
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
/** Up to here, hardly a file that does one job was judged worth splitting. A limit that the user set holds for all. */
const MAX_COHESIVE_LINES = 900;
/** Ordinary code has a unit of logic for every three lines. Data, types and markup have less than one for ten. */
const LINES_PER_LOGIC = { usual: 3, most: 10 };
/** Shares of the limit on lines: of a file that is not short, and of each of two groups that are worth a file. */
const MIN_FILE_SHARE = 0.2;
const MIN_GROUP_SHARE = 0.1;
/** A file within the limit on lines is split only if its groups have hardly anything to do with each other. */
const MIN_MODULARITY = 0.4;

/** Worst first. */
export function findOversized({ view: { graph }, files, reports }: Selection): Oversized[] {
  const { godFileDefinitions } = graph.settings.scan;
  const limit = lineLimitOf(graph);
  const found = files
    .filter((file) => file.role === 'source' && reports(file))
    .flatMap((file) => {
      const size = sizeOf(file);
      const crowding = size.definitions / (godFileDefinitions ?? DEFAULT_DEFINITIONS);
      if (size.lines <= limit && crowding <= 1) return [];
      const content = contentOf(graph, file);
      const load = Math.max(contentLoad(graph, file, content), godFileDefinitions ? crowding : 0);
      return load > 1 ? { oversized: { file, ...size, load }, weight: weightOf(content) * upkeepOf(file) } : [];
    });
  return found.sort((a, b) => b.weight - a.weight).map(({ oversized }) => oversized);
}

export function describeGodFile(view: View, { file, lines, definitions, exports }: Oversized): GodFile {
  const split = splitFile(view.graph, file)?.groups;
  return { file: view.show(file.path), lines, definitions, exports, ...(split && { split }) };
}

function contentLoad(graph: Graph, file: SourceFile, content: Content): number {
  const length = lengthLoad(graph, file, content);
  const load =
    graph.settings.scan.godFileDefinitions === undefined ? length || splitLoad(graph, file, content) : length;
  return load > 1 && isAllowed(graph, file, content) ? 0 : load;
}

function isAllowed(graph: Graph, file: SourceFile, { codeLines }: Content): boolean {
  return graph.settings.scan.godFileLines === undefined && codeLines <= MAX_COHESIVE_LINES && isCohesive(graph, file);
}

/** Zero for a file within the limit, or one that is long only for its data or its comments. */
function lengthLoad(graph: Graph, file: SourceFile, { lines, codeLines, logic, workers }: Content): number {
  const limit = lineLimitOf(graph);
  if (lines <= limit) return 0;
  if (workers > DEFAULT_DEFINITIONS) return lines / limit;
  if (codeLines <= limit) return 0;
  const isCode =
    LINES_PER_LOGIC.most * logic >= Math.min(lines, 3 * limit) || (splitFile(graph, file)?.codeLines ?? 0) > limit;
  return isCode ? codeLines / limit : 0;
}

/** For a file with many lines or definitions that falls apart by itself: all its lines over those that would stay. */
function splitLoad(graph: Graph, file: SourceFile, { lines, codeLines, logic, workers }: Content): number {
  const limit = lineLimitOf(graph);
  const isLarge = lines > limit || (workers > DEFAULT_DEFINITIONS && lines >= MIN_FILE_SHARE * limit);
  const split = isLarge && LINES_PER_LOGIC.most * logic >= codeLines ? splitFile(graph, file) : undefined;
  if (!split || split.modularity < MIN_MODULARITY) return 0;
  const [first, second] = split.groups as [SplitGroup, SplitGroup];
  const isOneJob =
    first.uses?.includes(second.name) ||
    second.uses?.includes(first.name) ||
    [first, second].every(({ symbols }) => isNamedFor(file.path, symbols));
  return isOneJob || second.lines < MIN_GROUP_SHARE * limit ? 0 : lines / (lines - second.lines);
}

/** Its lines, discounted as far as they hold less logic than is usual. */
function weightOf({ codeLines, logic }: Content): number {
  return Math.sqrt(codeLines * Math.min(codeLines, LINES_PER_LOGIC.usual * logic));
}
