// The go command: its tests, and its builds.
import path from 'node:path';
import { type Call, type Driver, fromRoot, jsonLines } from '../../toolchain/driver.ts';
import type { Diagnostic, TestCase } from '../../toolchain/report.ts';

interface Event {
  Action: string;
  Package?: string;
  Test?: string;
  Output?: string;
}

const ERROR = /^(?:vet: )?(\S+\.go):(\d+):(\d+): (.*)/gm;
const STATUSES: Record<string, TestCase['status']> = { pass: 'passed', fail: 'failed', skip: 'skipped' };

export const GO_BUILD: Driver = {
  starts: /^go (?:vet|build)(?: |$)/,
  isCompiler: true,
  read: (call, { output, exitCode }) => ({ diagnostics: errorsIn(call, output), isFullyCompiled: exitCode === 0 }),
};

export const GO_TEST: Driver = {
  starts: /^go test(?: |$)/,
  prepare: () => ({ leadingArgs: ['-json'] }),
  read(call, ended) {
    const tests: TestCase[] = [];
    const printed = new Map<string, string>();
    const failing = new Set<string>();
    const finished = new Set<string>();
    let build = '';
    let output = '';
    for (const event of jsonLines<Event>(ended.output)) {
      if (typeof event === 'string' || event.Action === 'build-output') {
        build += typeof event === 'string' ? event : event.Output;
        continue;
      }
      const { Action, Package: suite = '', Test: name = '', Output = '' } = event;
      const key = `${suite} ${name}`;
      const known = printed.get(key) ?? '';
      const text = /^(?:=== |PASS\n)/.test(Output) ? known : /^ *--- /.test(Output) ? Output + known : known + Output;
      printed.set(key, text);
      const status = STATUSES[Action];
      if (!status) continue;
      // As `go test` would without `-json`, show only what failing tests print.
      if (status === 'failed' || !name) output += text;
      if (name ? status === 'failed' : status === 'failed' && !failing.has(suite)) {
        tests.push({ suite, name, status, message: text.replace(/^\s*--- FAIL.*/gm, '') });
        failing.add(suite);
      } else if (name) tests.push({ suite, name, status });
      printed.delete(key);
      finished.add(suite);
    }
    if (finished.size === 0) return undefined;
    // A test that ended its process has no outcome, and what it printed says why.
    output = build + [...printed.values()].join('') + output;
    return {
      tests,
      listsAllTests: true,
      stoppedEarly: /^panic: /m.test(output),
      diagnostics: errorsIn(call, build),
      output,
    };
  },
  narrow(args, files) {
    const packages = new Set(files.map((it) => `./${path.posix.dirname(it)}`));
    return args.at(-1) === './...' ? [...args.slice(0, -1), ...packages] : undefined;
  },
};

function errorsIn(call: Call, output: string): Diagnostic[] {
  return [...output.matchAll(ERROR)].map(([, file, line, column, message]) => ({
    file: fromRoot(call, file!),
    line: Number(line),
    column: Number(column),
    message: message!.trimEnd(),
  }));
}
