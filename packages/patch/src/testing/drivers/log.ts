// Reads what it can from the log of a command that gives no report, such as a script that starts several runners.
import fs from 'node:fs';
import path from 'node:path';
import { withoutLongLines } from '../long-lines.ts';
import type { TestCase } from '../report.ts';
import { type Expansion, withoutLaunchers } from '../scripts.ts';
import { type Call, type Ending, fromRoot, type Reading } from './driver.ts';
import { typeScriptErrors } from './typescript.ts';

/** Of pytest, unittest, Jest, Vitest, TAP, Go, libtest, nextest, Playwright and AVA. */
const FAILED = [
  /^(?:FAILED|ERROR) (?<suite>\S+\.py)(?:::(?<name>.+?))?(?: - .*)?$/gm,
  /^(?:FAIL|ERROR): (?<name>\w+) \((?<suite>[\w.]+)\)/gm,
  /^ {2}● (?!Console$)(?<name>.+)$/gm,
  /^ FAIL {2}(?:\|\S+\| )?(?<suite>\S+)(?: > (?<name>.+)| \[.*)$/gm,
  /^ *not ok \d+ (?:- )?(?<name>[^#\n]+?)(?: # time.*)?$/gm,
  /^ *--- FAIL: (?<name>\S+)/gm,
  /^test (?<name>.+) \.\.\. FAILED$/gm,
  /^ +FAIL \[.*?\] (?:\(.*?\) )?(?<name>.+)$/gm,
  /^ *[✘✖×] +(?:\d+ |\[fail\]: )?(?!failing tests:)(?<name>.+?)(?: \(?[\d.]+m?s\)?)?$/gm,
];
/** A file in which some test passed and none failed, as pytest, Jest and Vitest print it. */
const PASSED = [
  /^(?<suite>\S+\.py) [sx]*\.[.sx]*(?: +\[ *\d+%\])?$/gm,
  /^ ?PASS +(?:\S+ )?(?<suite>\S+\.[cm]?[jt]sx?)\b/gm,
  /^ ✓ (?:\|\S+\| )?(?<suite>\S+\.[cm]?[jt]sx?) +\(\d+ tests?[ )]/gm,
];
/** What Turborepo and pnpm put before each line of a package's script. */
const PACKAGE_PREFIX = /^[\w@/.-]+[: ](?:test|type-?check|build)[\w:-]*: /gm;
const INTERPRETER = /^(?:node|tsx|ts-node|python|bun|deno)$/;
const ONLY_PARSES = /^(?:-c|--check|-m|-e|--eval|-p|check|lint|fmt|build)$/;

export function readLog(call: Call, expansion: Expansion, { output, exitCode }: Ending): Reading {
  const log = withoutLongLines(output).replaceAll('\r\n', '\n').replace(PACKAGE_PREFIX, '');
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
  if (exitCode !== 0)
    return { tests: [...passed, ...casesOf(FAILED, 'failed')], diagnostics: typeScriptErrors(call, log) };
  const programs = expansion.isStrict ? expansion.commands.flatMap((it) => programRunBy(call, it)) : [];
  return { tests: [...passed, ...programs.map((suite): TestCase => ({ suite, name: '', status: 'passed' }))] };
}

/** A program that ends well, as in `node check.js`, is one test. */
function programRunBy(call: Call, command: string[]): string[] {
  const [program = '', ...args] = withoutLaunchers(command);
  const at = args.findIndex(
    (it, index) => /\.(?:[cm]?[jt]sx?|py)$/.test(it) && !/^(?:-r|--require|--import)$/.test(args[index - 1] ?? ''),
  );
  const runsIt = INTERPRETER.test(program) && at >= 0 && !args.slice(0, at).some((it) => ONLY_PARSES.test(it));
  return runsIt && isFile(call, args[at]!) ? [fromRoot(call, args[at]!)] : [];
}

function isFile({ cwd }: Call, file: string): boolean {
  return file !== '' && fs.existsSync(path.resolve(cwd, file));
}
