// Answers a Cypher query about a repository's files and symbols.
import { setImmediate } from 'node:timers/promises';
import { ReforgeError } from '@reforge/host/internal';
import type { BlindSpot } from '../../base/file-tree.ts';
import { compareText } from '../../base/paths.ts';
import { incompleteIn } from '../../graph/blind-spots.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { CodeGraph } from './code-graph.ts';
import { deadCodeIn } from './code-nodes.ts';
import { runQuery, type Table } from './engine/run-query.ts';

export interface QueryOptions extends AnalysisOptions {
  /** A read-only subset of openCypher. */
  query: string;
  /** How long the query may run once the graph is built. Default: 5,000. */
  timeLimitMs?: number | undefined;
}

/** The columns and rows of a Cypher query. */
export interface QueryResult extends Table {
  root: string;
  /** Present if matches by name alone were passed over in a search for callers. */
  caveat?: string;
  incomplete?: BlindSpot[];
}

export async function queryGraph(folder: string, options: QueryOptions): Promise<QueryResult> {
  const view = await openView(folder, options);
  // Finding dead code is one long step that fills shared caches, so it must not run where it could be stopped.
  if (/\b(?:dead|properties|keys)\b|\.\s*\*\s*[,}]/i.test(options.query)) deadCodeIn(view);
  const graph = new CodeGraph(view);
  const table = await runPatiently(graph, options);
  const outside = [...graph.filesOutside]
    .sort(compareText)
    .map((file) => ({ file, reason: 'outside the root, so its relationships were left out' }));
  const doubtful = graph.firstWithHiddenUsers();
  const caveat = doubtful && `some symbols, such as ${doubtful.title}, may have more users: add MAY_USE to see them`;
  return { root: view.root, ...table, ...(caveat && { caveat }), ...incompleteIn(view, outside) };
}

const BUILDING_SHARE = 0.4;

/** A query that ran out of time while making relationships is no runaway. They are kept, so it gets further next time. */
async function runPatiently(graph: CodeGraph, { query, timeLimitMs, signal }: QueryOptions): Promise<Table> {
  for (;;) {
    signal?.throwIfAborted();
    const [started, built] = [performance.now(), graph.buildingMs];
    try {
      return runQuery(query, graph, timeLimitMs);
    } catch (error) {
      const wasBuilding = graph.buildingMs - built > BUILDING_SHARE * (performance.now() - started);
      if (!(error instanceof ReforgeError && error.code === 'TIME_LIMIT' && wasBuilding)) throw error;
    }
    await setImmediate();
  }
}
