// The `tokens outputs` command: compresses real logs and JSON replies, and checks that every failure survives.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { countTokens } from '@reforge/compress/internal';
import { ReforgeError } from '@reforge/host/internal';
import * as v from 'valibot';
import { ask, withServer } from '../client.ts';
import { command, flag, text } from '../command.ts';
import { formatTable, percent, sum } from '../table.ts';
import { comparable, failuresOf, shows } from './failures.ts';

const TARGETS = { '.log': 0.9, '.json': 0.8 };

interface Row {
  name: string;
  tokens: number;
  failures: number;
  /** The failures' names, messages and places. */
  facts: number;
  /** Reforge's, then headroom's two. */
  results: { tokens: number; kept: number; facts: number }[];
}

interface Flags {
  headroom?: string;
  misses?: boolean;
  /** Shows what is saved without the help of the budget. */
  uncapped?: boolean;
}

const OPTIONS = { folder: v.string(), headroom: text, misses: flag, uncapped: flag };

export const run = command('tokens outputs FOLDER', OPTIONS, ({ folder, ...flags }) =>
  withServer(['--root', folder, '--read-only'], (server) => measure(server, folder, flags)),
);

async function measure(server: Client, folder: string, flags: Flags): Promise<boolean> {
  const names = fs.readdirSync(folder).filter((name) => path.extname(name) in TARGETS);
  if (names.length === 0) throw new ReforgeError('NO_OUTPUTS', `${folder} has no .log or .json file`, 'name another');
  const files = names.sort().map((name) => path.join(folder, name));
  const theirs = flags.headroom ? askHeadroom(flags.headroom, files) : [];
  const rows: Row[] = [];
  for (const [at, file] of files.entries()) {
    const text = fs.readFileSync(file, 'utf8');
    const failures = failuresOf(file, text);
    const ours = await ask<{ text: string }>(server, 'compress_text', {
      text,
      ...(flags.uncapped && { max_tokens: 0 }),
    });
    const results = [];
    for (const short of [ours.text, ...(theirs[at] ?? [])]) {
      const shown = comparable(short);
      const lost = failures.filter((facts) => !facts.every((fact) => shows(shown, fact)));
      if (flags.misses && results.length === 0) for (const facts of lost) console.error(names[at], facts);
      results.push({
        tokens: await countTokens(short),
        kept: failures.length - lost.length,
        facts: failures.flat().filter((fact) => shows(shown, fact)).length,
      });
    }
    rows.push({
      name: names[at]!,
      tokens: await countTokens(text),
      failures: failures.length,
      facts: failures.flat().length,
      results,
    });
  }
  const tools = flags.headroom ? ['Reforge', 'headroom', 'headroom, direct'] : ['Reforge'];
  const header = ['output', 'tokens', 'failures (facts)', ...tools.flatMap((tool) => [`${tool} saves`, 'keeps'])];
  const verdicts = Object.entries(TARGETS).map(([extension, target]) => {
    const ofKind = rows.filter(({ name }) => name.endsWith(extension));
    if (ofKind.length === 0) return true;
    const total = totalOf(ofKind);
    console.log(`${formatTable(header, [...ofKind, total].map(cellsOf))}\n`);
    return total.results[0]!.tokens <= (1 - target) * total.tokens && total.results[0]!.kept === total.failures;
  });
  return verdicts.every(Boolean);
}

function totalOf(rows: Row[]): Row {
  const results = rows[0]!.results.map((_, tool) => ({
    tokens: sum(rows.map((row) => row.results[tool]!.tokens)),
    kept: sum(rows.map((row) => row.results[tool]!.kept)),
    facts: sum(rows.map((row) => row.results[tool]!.facts)),
  }));
  return {
    name: 'all',
    tokens: sum(rows.map((it) => it.tokens)),
    failures: sum(rows.map((it) => it.failures)),
    facts: sum(rows.map((it) => it.facts)),
    results,
  };
}

function cellsOf({ name, tokens, failures, facts, results }: Row): string[] {
  const cells = results.flatMap((result) => [
    percent(tokens - result.tokens, tokens),
    `${result.kept} (${result.facts})`,
  ]);
  return [name, `${tokens}`, `${failures} (${facts})`, ...cells];
}

/**
 * Each output goes to `compress` as the result of a tool call, with nothing protected for being recent. That leaves
 * most logs alone, so each also goes straight to the compressor for its kind.
 */
const HEADROOM_SCRIPT = `
import json, sys
from headroom import compress
from headroom.transforms.log_compressor import LogCompressor
from headroom.transforms.smart_crusher import SmartCrusher
texts = []
for file in sys.argv[1:]:
    text = open(file, encoding="utf-8").read()
    call = {"id": "1", "type": "function", "function": {"name": "run", "arguments": "{}"}}
    messages = [
        {"role": "user", "content": "Run it."},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": text},
    ]
    routed = compress(messages, protect_recent=0, kompress_model="disabled").messages[-1]["content"]
    direct = LogCompressor().compress(text) if file.endswith(".log") else SmartCrusher().crush(text)
    texts.append([routed, direct.compressed])
print(json.dumps(texts))
`;

function askHeadroom(python: string, files: string[]): string[][] {
  const offline = {
    HEADROOM_OFFLINE: '1',
    HEADROOM_TELEMETRY: 'off',
    HEADROOM_BEACON: 'off',
    DO_NOT_TRACK: '1',
    LITELLM_LOCAL_MODEL_COST_MAP: 'True',
  };
  const options = { encoding: 'utf8', maxBuffer: Infinity, env: { ...process.env, ...offline } } as const;
  return JSON.parse(execFileSync(python, ['-c', HEADROOM_SCRIPT, ...files], options));
}
