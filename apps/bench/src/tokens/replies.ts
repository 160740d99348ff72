// The `tokens replies` command: calls every tool that reads or plans on each checkout's largest subjects.
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { countTokens } from '@reforge/compress/internal';
import { dialectOf } from '@reforge/parser/internal';
import { type Checkout, git, trackedFiles } from '../checkouts.ts';
import { ask, callTool, withServer } from '../client.ts';
import { checkouts, command } from '../command.ts';
import { formatTable } from '../table.ts';

const BUDGET = 8000;
const LIST_BUDGET = 10_000;
/** Cuts nothing. A budget of 0 would also lift a tool's default `limit`, and so ask another question. */
const AMPLE = 1e9;

type Result = Record<string, unknown> & { handle?: string; truncated?: Record<string, number> };

interface Reply {
  tool: string;
  checkout: string;
  tokens: number;
  /** Only for a reply that was cut: whether its pages complete it. */
  isComplete?: boolean;
  isRefused?: boolean;
}

export const run = command('tokens replies CHECKOUTS...', { checkouts }, async (options, record) => {
  const replies: Reply[] = [];
  for (const checkout of options.checkouts) {
    await withServer(['--root', checkout.root, '--read-only'], async (server) => {
      const argumentsOf = await largestSubjects(checkout, server);
      const { tools } = await server.listTools();
      // It needs a handle, and is measured on the pages of each cut reply.
      for (const { name } of tools.filter(({ name }) => name !== 'read_more')) {
        replies.push(...(await measure(server, name, argumentsOf[name] ?? {}, checkout.name)));
      }
    });
    // A read-only server does not offer it, though a listing writes nothing.
    await withServer(['--root', checkout.root], async (server) => {
      replies.push(...(await measure(server, 'manage_adr', { action: 'list' }, checkout.name)));
    });
    // A reply's size can depend on the checkout's path, and on the day.
    record(checkout.name, {});
    console.error(`${checkout.name} is done`);
  }
  console.log(formatTable(['tool', 'largest reply', 'on', 'median', 'cut', 'paged whole', 'refused'], rowsOf(replies)));
  const { tools } = await withServer([], (server) => server.listTools());
  const uncalled = tools.map(({ name }) => name).filter((name) => !replies.some(({ tool }) => tool === name));
  const listed = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  const listTokens = await countTokens(JSON.stringify(listed));
  console.log(`\nNot called: ${uncalled.join(', ')}\nThe list of ${tools.length} tools: ${listTokens} tokens`);
  return (
    listTokens <= LIST_BUDGET && replies.every(({ tokens, isComplete }) => tokens <= BUDGET && isComplete !== false)
  );
});

/** A tool's reply, and each page of what it left out. */
async function measure(server: Client, tool: string, args: object, checkout: string): Promise<Reply[]> {
  const first = await ask<Result>(server, tool, args);
  const reply: Reply = { tool, checkout, tokens: first.tokens, isRefused: Boolean(first.error) };
  if (first.error) console.error(`${checkout}: ${tool}: ${first.error}`);
  if (!first.truncated || !first.handle) return [reply];
  const whole = JSON.parse(await callTool(server, tool, { ...args, max_tokens: AMPLE }));
  const pages: Reply[] = [];
  reply.isComplete = true;
  for (const list of Object.keys(first.truncated)) {
    const { value, sizes } = await readRest(server, first, list);
    pages.push(...sizes.map((tokens) => ({ tool: 'read_more', checkout, tokens })));
    if (isDeepStrictEqual(value, valueAt(whole, list))) continue;
    reply.isComplete = false;
    console.error(`${checkout}: ${tool}: the pages of ${list} differ from the uncut result`);
  }
  return [reply, ...pages];
}

type Page = { offset: number; next_offset: number | null; items?: unknown[]; text?: string };

/** A cut list or text, put together from the first reply and its pages. */
async function readRest(server: Client, first: Result, list: string): Promise<{ value: unknown; sizes: number[] }> {
  const pages: (Page & { tokens: number })[] = [];
  for (let offset: number | null | undefined; offset !== null; offset = pages.at(-1)!.next_offset) {
    pages.push(await ask<Page>(server, 'read_more', { handle: first.handle, list, offset }));
  }
  const start = pages[0]!.offset > 0 ? [valueAt(first, list)] : [];
  const parts = [...start, ...pages.map(({ items, text }) => items ?? text)];
  return { value: pages[0]!.items ? parts.flat() : parts.join(''), sizes: pages.map(({ tokens }) => tokens) };
}

function valueAt(result: unknown, keys: string): unknown {
  return keys.split('.').reduce((value, key) => (value as Result | undefined)?.[key], result);
}

function rowsOf(replies: Reply[]) {
  const largestFirst = replies.toSorted((a, b) => b.tokens - a.tokens);
  return [...new Set(largestFirst.map(({ tool }) => tool))].map((tool) => {
    const own = largestFirst.filter((reply) => reply.tool === tool);
    const counts = [
      own.filter(({ isComplete }) => isComplete !== undefined),
      own.filter(({ isComplete }) => isComplete),
      own.filter(({ isRefused }) => isRefused),
    ].map(({ length }) => length);
    return [tool, own[0]!.tokens, own[0]!.checkout, own[own.length >> 1]!.tokens, ...counts];
  });
}

/** The most used file and symbol, the longest source file and the largest text file. */
async function largestSubjects(checkout: Checkout, server: Client): Promise<Record<string, object>> {
  type Hotspots = { hotspots: { file: string; name: string; line: number }[] };
  const top = async (level: string) =>
    (await ask<Hotspots>(server, 'find_hotspots', { metric: 'in_degree', level })).hotspots;
  const { file: hub } = (await top('file'))[0]!;
  const [{ name: symbol, file, line }, other] = (await top('symbol')) as [Hotspots['hotspots'][0], { file: string }?];
  const sizeOf = (name: string) => fs.statSync(path.join(checkout.root, name)).size;
  const bySize = trackedFiles(checkout).sort((a, b) => sizeOf(b) - sizeOf(a));
  const linesOf = (name: string) => fs.readFileSync(path.join(checkout.root, name), 'utf8').split('\n').length;
  // Long lines mean a minified file, which is refused.
  const longest = bySize.find((name) => dialectOf(name) && sizeOf(name) < Math.min(500_000, 200 * linesOf(name)));
  const beside = (name: string, other: string) => path.posix.join(path.posix.dirname(name), other);
  // A Go file cannot leave its package, and a Java file must keep its name.
  const move = hub.endsWith('.go')
    ? { from: file, to: beside(file, 'moved.go'), symbols: [symbol] }
    : {
        from: hub,
        to: beside(hub, hub.endsWith('.java') ? `moved/${path.basename(hub)}` : `moved${path.extname(hub)}`),
      };
  const base = git(checkout.root, 'rev-list', '--max-count=20', '--first-parent', 'HEAD').trim().split('\n').at(-1);
  return {
    get_chunk: { file_path: longest },
    get_outline: { file: longest },
    compress_text: { file_path: bySize.find((name) => /\.(?:json|ya?ml|md|txt|lock)$/.test(name)) },
    score_risk: { symbol, file, line },
    read_memory: { key: 'health_history' },
    prepare_change: { file: hub },
    understand_module: { path: path.posix.dirname(hub) },
    trace_dependents: { path: hub },
    validate_change: { base },
    search_symbols: { pattern: '.' },
    search_code: { query: 'e' },
    explain_symbol: { symbol, file, line },
    trace_calls: { symbol, file, line, direction: 'both' },
    find_path: { from: other?.file ?? longest, to: hub },
    query_graph: { query: 'MATCH (s:Symbol) RETURN s.name, s.file, s.signature' },
    rename_symbol: { symbol, file, line, new_name: `${symbol.split('.').at(-1)}Renamed` },
    move_code: move,
    file_history: { file: hub },
  };
}
