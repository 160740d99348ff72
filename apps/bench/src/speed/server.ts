// Times symbol queries to a running server, over MCP: with nothing changed, and right after an edit.
import fs from 'node:fs';
import path from 'node:path';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { callTool, withServer } from '../client.ts';
import { type Figures, median, percentile95, settle } from './runs.ts';
import type { Subject, Workload } from './workload.ts';

export const STEADY_P95 = 'steady, p95 ms';
export const EDITED_P95 = 'after an edit, p95 ms';
export const PREPARE_P95 = 'prepare_change, p95 ms';
export const VALIDATE_P95 = 'validate_change, p95 ms';

/** What an agent would ask each graph tool about a symbol. */
const GRAPH_QUERIES: Record<string, (subject: Subject) => object> = {
  search_symbols: ({ symbol }) => ({ query: symbol.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase() }),
  search_code: ({ symbol }) => ({ query: symbol }),
  trace_calls: ({ path, symbol }) => ({ symbol, file: path }),
};
export const GRAPH_P95S = Object.keys(GRAPH_QUERIES).map((tool) => `${tool}, p95 ms`);

interface Session {
  root: string;
  cache: string;
  workload: Workload;
  queries: number;
  edits: number;
}

/** Starts a server of its own, and leaves the files as it found them. */
export async function timeServer(session: Session): Promise<Figures> {
  await settle();
  const { root, cache } = session;
  return withServer(['--root', root], (client) => timeQueries(client, session), { REFORGE_CACHE_DIR: cache });
}

async function timeQueries(client: Client, { root, workload, queries, edits }: Session): Promise<Figures> {
  const originals = new Map<string, Buffer>();
  const times = new Map<string, number[]>();
  const note = (time: number, ...groups: string[]) => {
    for (const group of groups) times.set(group, [...(times.get(group) ?? []), time]);
  };
  const makeEdit = async (at: number) => {
    const edit = await workload.edit(at);
    const file = path.join(root, edit.path);
    if (!originals.has(file)) originals.set(file, fs.readFileSync(file));
    saveByRename(file, edit.text);
    return { ...edit, file };
  };
  try {
    const first = await timeQuery(client, workload.subject(0));
    for (let at = 1; at <= queries; at++) note(await timeQuery(client, workload.subject(at)), 'steady');
    for (const [tool, argumentsFor] of Object.entries(GRAPH_QUERIES)) {
      for (let at = 1; at <= queries; at++)
        note(await timeQuery(client, argumentsFor(workload.subject(at)), tool), tool);
    }
    const prepare = (at: number) => {
      const { path: file, symbol } = workload.subject(at);
      return timeQuery(client, at % 2 === 0 ? { file } : { file, symbol }, 'prepare_change');
    };
    // The first call reads the history.
    const firsts = { 'first answer ms': first, 'first prepare_change ms': await prepare(0) };
    for (let at = 1; at <= queries; at++) note(await prepare(at), 'prepare_change');
    for (let at = 0; at < edits; at++) {
      const edit = await makeEdit(at);
      // A stale server does not know the new symbol, and so fails.
      note(await timeQuery(client, edit.added ?? workload.subject(queries + 1 + at)), 'after an edit', edit.kind);
    }
    for (const [file, bytes] of originals) fs.writeFileSync(file, bytes);
    // The first call reads the base. Each edit is undone, so that one file differs at a time.
    for (let at = 0; at <= edits; at++) {
      const { file } = await makeEdit(edits + at);
      const time = await timeQuery(client, {}, 'validate_change');
      if (at === 0) Object.assign(firsts, { 'first validate_change ms': time });
      else note(time, 'validate_change');
      fs.writeFileSync(file, originals.get(file)!);
    }
    return Object.assign(firsts, ...[...times].map(([group, own]) => summarise(group, own)));
  } finally {
    for (const [file, bytes] of originals) fs.writeFileSync(file, bytes);
  }
}

/** As most editors do. It changes the folder's stamp too, so it is the harder case. */
export function saveByRename(file: string, text: string): void {
  fs.writeFileSync(`${file}.saving`, text);
  fs.renameSync(`${file}.saving`, file);
}

async function timeQuery(client: Client, args: object, name = 'trace_dependents'): Promise<number> {
  const start = performance.now();
  await callTool(client, name, args);
  return performance.now() - start;
}

function summarise(group: string, times: number[]): Figures {
  return { [`${group}, p50 ms`]: median(times), [`${group}, p95 ms`]: percentile95(times) };
}
