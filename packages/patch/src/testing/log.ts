// Reads what it can from the log of a command that gives no report, such as a script that starts several runners.
import fs from 'node:fs';
import path from 'node:path';
import { TOOLCHAINS } from '../languages/index.ts';
import { type Call, type Ending, fromRoot, type Reading } from '../toolchain/driver.ts';
import { withoutLongLines } from '../toolchain/long-lines.ts';
import type { TestCase } from '../toolchain/report.ts';
import type { Expansion } from '../toolchain/toolchain.ts';
import { withoutLaunchers } from './commands.ts';

const LOGS = TOOLCHAINS.map(({ log }) => log);
const onEachLine = (pattern: RegExp) => new RegExp(pattern, 'gm');
const FAILED = LOGS.flatMap(({ failed }) => failed.map(onEachLine));
const PASSED = LOGS.flatMap(({ passed }) => passed.map(onEachLine));
const PREFIXES = LOGS.flatMap(({ prefixes = [] }) => prefixes.map(onEachLine));
const INTERPRETERS = TOOLCHAINS.flatMap(({ programs }) => programs.interpreter ?? []);
/** After one of these, an interpreter does not run the file that it is given. */
const ONLY_PARSES = /^(?:-c|--check|-m|-e|--eval|-p|check|lint|fmt|build)$/;

export function readLog(call: Call, expansion: Expansion, { output, exitCode }: Ending): Reading {
  const lines = withoutLongLines(output).replaceAll('\r\n', '\n');
  const log = PREFIXES.reduce((text, prefix) => text.replace(prefix, ''), lines);
  const casesOf = (patterns: RegExp[], status: TestCase['status']) => {
    const found = patterns.flatMap((pattern) => [...log.matchAll(pattern)]);
    // A runner may print a failure where it happens, and again at the end.
    const cases = new Map(
      found.map(({ groups: { suite = '', name = '' } = {} }) => [`${suite} ${name}`, { suite, name }]),
    );
    return [...cases.values()].map(({ suite, name }): TestCase => {
      return { suite: isFile(call, suite) ? fromRoot(call, suite) : suite, name, status };
    });
  };
  const passed = casesOf(PASSED, 'passed');
  if (exitCode !== 0) {
    const diagnostics = LOGS.flatMap((it) => it.errorsIn?.(call, log) ?? []);
    return { tests: [...passed, ...casesOf(FAILED, 'failed')], diagnostics };
  }
  const programs = expansion.isStrict ? expansion.commands.flatMap((it) => programRunBy(call, it)) : [];
  return { tests: [...passed, ...programs.map((suite): TestCase => ({ suite, name: '', status: 'passed' }))] };
}

/** A program that ends well, as in `node check.js`, is one test. */
function programRunBy(call: Call, command: string[]): string[] {
  const [program = '', ...args] = withoutLaunchers(command);
  const files = INTERPRETERS.find(({ names }) => names.test(program))?.files;
  const at = args.findIndex(
    (it, index) => files?.test(it) && !/^(?:-r|--require|--import)$/.test(args[index - 1] ?? ''),
  );
  const runsIt = at >= 0 && !args.slice(0, at).some((it) => ONLY_PARSES.test(it));
  return runsIt && isFile(call, args[at]!) ? [fromRoot(call, args[at]!)] : [];
}

function isFile({ cwd }: Call, file: string): boolean {
  return file !== '' && fs.existsSync(path.resolve(cwd, file));
}
