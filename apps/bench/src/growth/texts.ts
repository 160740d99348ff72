// Inputs that are one long text: diffs, JSON and logs.
import { type Input, lines, times } from './input.ts';

function compressed(unit: string, size: number, file: string, text: (size: number) => string): Input {
  return { unit, size, files: (n) => ({ [file]: text(n) }), call: () => ['compress_text', { file_path: file }] };
}

const json = (size: number, row: (at: number) => unknown) =>
  compressed('rows', size, 'rows.json', (n) => JSON.stringify(times(n, row)));

/** Letters, since a log's numbers are masked before its lines are compared. */
const word = (at: number) =>
  [...at.toString(20)].map((digit) => 'ghijklmnopqrstuvwxyz'[Number.parseInt(digit, 20)]).join('');

export const TEXTS: Record<string, Input> = {
  'bare-hunks': {
    unit: 'hunks',
    size: 10_000,
    files: (n) => ({ 'w.txt': lines(5 * n, (at) => `line ${at}`) }),
    call(n) {
      const hunks = lines(n, (at) => `@@\n line ${5 * at}\n-line ${5 * at + 1}\n+LINE ${at}\n line ${5 * at + 2}`);
      return ['write_fix', { dry_run: true, diff_str: `--- a/w.txt\n+++ b/w.txt\n${hunks}` }];
    },
  },
  'json-own-keys': json(30_000, (at) => ({ id: at, [`k${at}`]: 'x', ok: at % 3 > 0 })),
  'json-errors': json(30_000, (at) => ({ id: at, status: 'failed', error: `no ${word(at)}` })),
  'json-wide-rows': compressed('fields', 30_000, 'rows.json', (n) =>
    JSON.stringify(times(4, (row) => Object.fromEntries(times(n, (at) => [`k${at}`, at % 2 ? row : 'same'])))),
  ),
  'log-errors': compressed('lines', 100_000, 'run.log', (n) =>
    lines(n, (at) => `2024-01-01T00:00:00Z ${at % 3 ? 'INFO' : 'ERROR'} job ${word(at)} ended`),
  ),
  'log-traces': compressed('traces', 20_000, 'run.log', (n) =>
    lines(n, (at) => `FAIL ${word(at)}\nError: no ${word(at)}\n    at f (src/${word(at)}.js:1:1)\n    at g (b.js:2:1)`),
  ),
  'log-failures': compressed(
    'tests',
    50_000,
    'run.log',
    (n) => lines(n, (at) => `  ✕ adds ${word(at)} up`) + lines(n, (at) => `  ● adds ${word(at)} up\n\n    Error: no`),
  ),
  'log-spaces': compressed('spaces', 1_000_000, 'run.log', (n) => `from${' '.repeat(n)}to\n`),
  'log-one-line': compressed('words', 300_000, 'run.log', (n) => `ERROR ${times(n, word).join(' ')}\n`),
  'long-diff': compressed('files', 20_000, 'all.diff', (n) =>
    lines(n, (at) => `diff --git a/f${at} b/f${at}\n--- a/f${at}\n+++ b/f${at}\n@@ -1 +1 @@\n-a\n+${word(at)}`),
  ),
};
