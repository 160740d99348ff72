// Tools that spare an agent's context.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Cut, compressText, countTokens, readPage } from '@reforge/compress/internal';
import { ReforgeError } from '@reforge/host/internal';
import * as v from 'valibot';
import { type BackgroundCall, handleFor } from '../handles.ts';
import { anyText, flag, oneOf, text, whole } from '../schemas.ts';
import { MAX_TEXT_BYTES, readTextFile, tooLarge } from '../text-file.ts';
import { type Call, defineTool } from '../tool.ts';

/** Clients give up on a call after a minute. */
const MAX_WAIT_SECONDS = 50;
/** What the names and counts of `compress_text`'s reply cost. */
const FIELD_TOKENS = 25;

export const CONTEXT_TOOLS = [
  defineTool({
    name: 'read_more',
    title: 'Read the rest of a result',
    description:
      'Given a handle, read what a cut result left out, or the original of a compressed text or test_output, by page, ' +
      'lines or search. Pass next_offset as offset until it is null. For a background call, status is running or done.',
    input: {
      handle: text('From the earlier result'),
      list: v.optional(text('A key of truncated. Default: the first')),
      offset: v.optional(whole(0, 'Default: where the first reply stopped')),
      query: v.optional(anyText('Only items or lines that contain this')),
      lines: v.optional(text('Of a text, such as "120-180"')),
      wait_seconds: v.optional(whole(0, `Wait for a background call, up to ${MAX_WAIT_SECONDS}`)),
    },
    effect: 'reads',
    cut: 'never',
    async run({ handle, list, offset, query, lines, wait_seconds = 0 }, call) {
      const found = call.handles.find(handle);
      if (!('cuts' in found)) return { handle, ...(await stateOf(found, wait_seconds, call)) };
      const { path, value, resumeAt } = chooseCut(found.cuts, list);
      const heading = { root: found.root, handle, list: path };
      const range = lines === undefined ? undefined : readRange(lines, path, value);
      const from = offset ?? (query || range ? 0 : resumeAt);
      const { firstLine } = found;
      const page = await readPage(value, {
        heading,
        offset: from,
        query,
        lines: range,
        firstLine,
        maxTokens: call.maxTokens,
      });
      call.stats.addSaving(found.tool, JSON.stringify(page), -1);
      return page;
    },
  }),
  defineTool({
    name: 'compress_text',
    title: 'Compress a log, JSON, code or a diff',
    description:
      'Read a long log, JSON, source file, diff or grep output in far fewer tokens. Keeps each failing test with its ' +
      'message and place, errors, outliers, signatures, and what matches query. Redirect a noisy command to a file ' +
      'and pass file_path. L120 marks a line of the original, which read_more gives.',
    input: {
      text: v.optional(anyText('The text')),
      file_path: v.optional(text('Or a file in the root')),
      hint: v.optional(oneOf(['logs', 'json', 'code', 'diff', 'search', 'text'], 'Default: detected')),
      query: v.optional(anyText('What to keep')),
    },
    effect: 'reads',
    cut: 'never',
    async run({ text, file_path, hint, query }, call) {
      const { root, original } = originalOf(text, file_path, call);
      const handle = handleFor([root, original]);
      const frame = await countTokens(JSON.stringify({ root, handle }));
      const maxTokens = call.maxTokens && Math.max(1, call.maxTokens - frame - FIELD_TOKENS);
      const result = await compressText(original, { hint, query, fileName: file_path, maxTokens });
      const cuts = [{ path: 'text', value: original, resumeAt: 0 }];
      call.handles.keepRemainder(handle, { tool: 'compress_text', root, cuts });
      call.stats.addSaving('compress_text', result.tokens_before - result.tokens_after);
      return { ...result, handle };
    },
  }),
  defineTool({
    name: 'get_stats',
    title: 'See what the tools cost and saved',
    description:
      'Calls, time and tokens of each tool since the server started. tokens_saved is only what was cut or compressed ' +
      'from real replies and not read back.',
    input: { reset: v.optional(flag('Then count from zero')) },
    effect: 'reads',
    cut: 'never',
    run: ({ reset }, { stats }) => stats.report({ reset }),
  }),
];

function originalOf(
  text: string | undefined,
  file: string | undefined,
  call: Call,
): { root?: string; original: string } {
  if (file !== undefined && !text) return { root: call.root, original: readTextFile(call.root, file) };
  if (file !== undefined || text === undefined) {
    throw new ReforgeError('BAD_ARGUMENT', 'there is not exactly one thing to compress', 'pass text or file_path');
  }
  if (Buffer.byteLength(text) > MAX_TEXT_BYTES) throw tooLarge('the text');
  return { original: text };
}

/** Takes the `L12-40` of a compressed text as it stands. */
function readRange(lines: string, path: string, value: Cut['value']): [number, number] {
  if (Array.isArray(value)) throw new ReforgeError('BAD_ARGUMENT', `${path} is a list, without lines`, 'use offset');
  const [, first, last = first] = /^L?(\d+)(?: *- *L?(\d+))?$/.exec(lines.trim()) ?? [];
  if (Number(first) >= 1 && Number(last) >= Number(first)) return [Number(first), Number(last)];
  throw new ReforgeError('BAD_ARGUMENT', `"${lines}" is not a range of lines`, 'write it as "120" or "120-180"');
}

/** A nested list also answers to its own key: `edges` for `dep_graph.edges`. */
function chooseCut(cuts: Cut[], list: string | undefined): Cut {
  const cut = list
    ? (cuts.find(({ path }) => path === list) ?? cuts.find(({ path }) => path.endsWith(`.${list}`)))
    : cuts[0];
  if (cut) return cut;
  const names = cuts.map(({ path }) => path).join(', ');
  throw new ReforgeError('BAD_ARGUMENT', `no list "${list}" was cut from that result`, `use one of ${names}`);
}

async function stateOf(job: BackgroundCall, waitSeconds: number, { context, maxTokens }: Call): Promise<object> {
  const deadline = Date.now() + 1000 * Math.min(waitSeconds, MAX_WAIT_SECONDS);
  while (job.isRunning && Date.now() < deadline) await sleep(50, undefined, { signal: context.signal });
  if (job.isRunning) return { root: job.root, status: 'running', progress: job.progress ?? null };
  return { status: 'done', ...(await job.outcome(maxTokens)) };
}
