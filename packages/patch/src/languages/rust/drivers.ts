// Cargo: its builds, and the tests that libtest runs.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, toSlashes } from '@reforge/host/internal';
import { type Call, type Driver, fromRoot, jsonLines, type Reading } from '../../toolchain/driver.ts';
import type { Diagnostic, TestCase } from '../../toolchain/report.ts';

interface Message {
  reason: string;
  success?: boolean;
  target?: { src_path: string };
  executable?: string | null;
  filenames?: string[];
  message?: { level: string; message: string; rendered?: string; spans: Span[] };
}

interface Span {
  is_primary: boolean;
  file_name: string;
  line_start: number;
  column_start: number;
}

const TEST_LINE =
  /^ +(?:Running .*\((.+)\)|Doc-tests (\S+))|^test (.+?) \.\.\. (ok|FAILED|ignored)|^---- (.+) stdout ----|^ +process didn't exit successfully: .*\((signal.*)\)/gm;
const STATUSES: Record<string, TestCase['status']> = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' };

export const CARGO_BUILD: Driver = {
  starts: /^cargo (?:check|build)(?: |$)/,
  isCompiler: true,
  prepare: () => ({ leadingArgs: ['--message-format=json'] }),
  read: (call, { output }) => readBuild(call, output).reading,
  lockFile: 'Cargo.lock',
};

export const CARGO_TEST: Driver = {
  starts: /^cargo test(?: |$)/,
  prepare: ({ words }) => ({
    leadingArgs: ['--message-format=json', ...(words.includes('--no-fail-fast') ? [] : ['--no-fail-fast'])],
    env: { CARGO_TERM_QUIET: 'false' },
  }),
  read(call, { output }) {
    const { reading, crates } = readBuild(call, output);
    const tests: TestCase[] = [];
    let suite = '';
    for (const { 1: binary, 2: documented, 3: name, 4: word, 5: failed, 6: signal, index } of output.matchAll(
      TEST_LINE,
    )) {
      if (binary || documented) suite = (binary && crates.get(path.basename(binary))) ?? `doc-tests ${documented}`;
      else if (name) tests.push({ suite, name: name.replace(/ \(line \d+\)/, ''), status: STATUSES[word!]! });
      else if (signal) tests.push({ suite, name: '', status: 'failed', message: signal });
      if (!failed) continue;
      const title = failed.replace(/ \(line \d+\)/, '');
      if (!tests.some((it) => it.suite === suite && it.name === title))
        tests.push({ suite, name: title, status: 'failed' });
      tests.findLast((it) => it.name === title)!.message = /panicked at .*\n(.*)/.exec(
        output.slice(index, index + 4000),
      )?.[1];
    }
    // With `--quiet` or `--nocapture`, some of those lines are missing or torn.
    const counts = [...output.matchAll(/^test result: \w+\. (\d+) passed/gm)].map(([, count]) => Number(count));
    const passed = tests.filter(({ status }) => status === 'passed').length;
    return {
      ...reading,
      tests,
      stoppedEarly: tests.some(({ name }) => name === ''),
      listsAllTests: passed === counts.reduce((sum, count) => sum + count, 0),
    };
  },
  lockFile: 'Cargo.lock',
};

/** Its log is read instead. */
export const NEXTEST: Driver = { starts: /^cargo nextest /, read: () => undefined, lockFile: 'Cargo.lock' };

/** `crates` has the root file of each test binary. */
function readBuild(call: Call, printed: string): { reading: Reading; crates: Map<string, string> } {
  const diagnostics: Diagnostic[] = [];
  const compiled = new Set<string>();
  const crates = new Map<string, string>();
  let isFullyCompiled = false;
  let output = '';
  for (const event of jsonLines<Message>(printed)) {
    if (typeof event === 'string' || !event.reason) {
      output += typeof event === 'string' ? event : `${JSON.stringify(event)}\n`;
      continue;
    }
    const { reason, success = false, target, executable, filenames = [], message } = event;
    if (reason === 'build-finished') isFullyCompiled = success;
    output += message?.rendered ?? '';
    if (!target || fromRoot(call, target.src_path).startsWith('../')) continue;
    if (executable) crates.set(path.basename(executable), fromRoot(call, target.src_path));
    for (const file of filenames.flatMap((it) => sourcesOf(path.resolve(call.cwd, it))))
      compiled.add(locate(call, target.src_path, file));
    const span = message?.level === 'error' ? message.spans.find((it) => it.is_primary) : undefined;
    if (!span) continue;
    const file = locate(call, target.src_path, span.file_name);
    diagnostics.push({ file, line: span.line_start, column: span.column_start, message: message!.message });
  }
  return { reading: { diagnostics, isFullyCompiled, compiledFiles: [...compiled], output }, crates };
}

/** Beside what it builds, rustc lists the files that it read. A module that `cfg` turns off is not among them. */
function sourcesOf(artifact: string): string[] {
  const { dir, name, ext } = path.parse(artifact);
  const stem = name.startsWith('build-script-')
    ? `${name.replaceAll('-', '_')}-${dir.slice(dir.lastIndexOf('-') + 1)}`
    : name.replace(ext.startsWith('.r') ? /^lib/ : '', '');
  const list = path.join(dir, `${stem}.d`);
  const rules = attempt(() => fs.readFileSync(list, 'utf8')) ?? '';
  return [...rules.matchAll(/^(.+\.rs):\r?$/gm)].map(([, file]) => file!.replaceAll('\\ ', ' '));
}

/** rustc's paths start at the top of the workspace, which is some folder above the crate's root file. */
function locate(call: Call, crateRoot: string, file: string): string {
  let folder = path.dirname(path.resolve(call.cwd, crateRoot));
  while (!fs.existsSync(path.resolve(folder, file)) && folder !== path.dirname(folder)) folder = path.dirname(folder);
  const found = path.resolve(folder, file);
  return fs.existsSync(found) ? fromRoot(call, found) : toSlashes(file);
}
