// How risky it is to change one symbol.
import { sum } from '../base/collections.ts';
import type { BlindSpot } from '../base/file-tree.ts';
import { joinPath } from '../base/paths.ts';
import { knotAround } from '../findings/cycles/import-knots.ts';
import { findSymbol } from '../graph/find-symbol.ts';
import type { Graph } from '../graph/graph.ts';
import { isInlineTest } from '../graph/inline-tests.ts';
import { lineOf, type SymbolId } from '../graph/resolve/program.ts';
import { findUses } from '../graph/users.ts';
import type { View } from '../graph/view.ts';
import { type AnalysisOptions, openView } from '../workspace/open.ts';
import { type Dependent, traceDependents } from './trace-dependents.ts';

export interface RiskOptions extends AnalysisOptions {
  /** A name or `Parent.name`. */
  symbol: string;
  file: string;
  line?: number | undefined;
}

/** How risky a change to one symbol is, and why. */
export interface RiskScore {
  root: string;
  /** From 0 (safe) to 100: the sum of `breakdown`. */
  score: number;
  breakdown: { inbound_refs: number; has_tests: number; lines_changed: number; is_circular: number };
  /** What the points were given for. */
  basis: {
    /** Files other than tests that use it, its own included. */
    using_files: number;
    /** Files that have only its name, and may mean something else. */
    possible_files: number;
    /** `indirect`: a test uses something that uses it. */
    tested: 'direct' | 'indirect' | 'no';
    lines: number;
    in_cycle: boolean;
  };
  /** Surest first. */
  referenced_by: string[];
  recommendation: 'safe to fix' | 'fix with caution' | 'manual review recommended';
  incomplete?: BlindSpot[];
}

const TEST_POINTS = { direct: 0, indirect: 10, no: 20 };
const CYCLE_POINTS = 25;
const USERS = { points: 30, fullAt: 15 };
const LINES = { points: 25, fullAt: 150 };

export async function scoreRisk(root: string, options: RiskOptions): Promise<RiskScore> {
  const view = await openView(root, options);
  const { graph } = view;
  const symbols = findSymbol(view, options);
  const { dependents, incomplete } = await traceDependents(root, { ...options, path: options.file });
  const direct = dependents.filter(({ depth }) => depth === 1);
  const users = direct.filter((it) => !isTest(view, it));
  const sure = filesOf(users.filter(({ certainty }) => certainty !== 'name')).length;
  const basis: RiskScore['basis'] = {
    using_files: sure,
    possible_files: filesOf(users).length - sure,
    tested: testedness(view, symbols, dependents),
    lines: sum(symbols.map((symbol) => lengthOf(graph, symbol))),
    in_cycle: knotAround(graph, graph.program.fileOf(symbols[0]!)) !== undefined,
  };
  const breakdown = {
    // The first few users add the most risk.
    inbound_refs: points(USERS.points, Math.log1p(sure + basis.possible_files / 2) / Math.log1p(USERS.fullAt)),
    has_tests: TEST_POINTS[basis.tested],
    lines_changed: points(LINES.points, basis.lines / LINES.fullAt),
    is_circular: basis.in_cycle ? CYCLE_POINTS : 0,
  };
  const score = sum(Object.values(breakdown));
  return {
    root: view.root,
    score,
    breakdown,
    basis,
    referenced_by: filesOf(direct),
    recommendation: score <= 30 ? 'safe to fix' : score <= 60 ? 'fix with caution' : 'manual review recommended',
    ...(incomplete && { incomplete }),
  };
}

/** A match by name alone is no proof of a test. */
function testedness(view: View, symbols: SymbolId[], dependents: readonly Dependent[]): RiskScore['basis']['tested'] {
  const nearest = dependents.find((it) => it.certainty !== 'name' && isTest(view, it));
  if (nearest?.depth === 1) return 'direct';
  const uses = findUses(view.graph, symbols);
  if (uses.some(({ certainty, owner }) => certainty !== 'name' && isInlineTest(view.graph, owner))) return 'direct';
  return nearest ? 'indirect' : 'no';
}

function isTest({ graph, prefix }: View, { file }: Dependent): boolean {
  return graph.program.fileAt(joinPath(prefix, file))?.role === 'test';
}

function lengthOf({ program }: Graph, symbol: SymbolId): number {
  const { start, end } = program.definition(symbol);
  return lineOf(program.fileOf(symbol), end - 1) - lineOf(program.fileOf(symbol), start) + 1;
}

function filesOf(dependents: readonly Dependent[]): string[] {
  return [...new Set(dependents.map(({ file }) => file))];
}

function points(most: number, share: number): number {
  return Math.round(most * Math.min(share, 1));
}
