// The test runners of JavaScript: Jest, Vitest, Mocha, Bun and Deno.
import { attempt } from '@reforge/host/internal';
import { type Call, type Driver, fromRoot, type Reading, readReportFile, reportFile } from '../../toolchain/driver.ts';
import { readJUnit } from '../../toolchain/junit.ts';
import type { TestCase } from '../../toolchain/report.ts';

interface JestFile {
  name: string;
  status: string;
  message?: string;
  assertionResults: { fullName: string; status: string; failureMessages?: string[] }[];
}

interface MochaTest {
  fullTitle: string;
  file?: string;
  err: { stack?: string; message?: string };
}

const hasOnlyOptions = (args: readonly string[]) => args.every((it) => it.startsWith('-') || /^(?:run|test)$/.test(it));

/** Both runners fail on an option that is given twice. */
const has = ({ words }: Call, option: RegExp) => words.some((it) => option.test(it));
const OWN_REPORT = /^--output-?[fF]ile(?:\.json)?(?:=|$)/;
const UNHANDLED = /^⎯+ (?:Unhandled (?:Rejection|Error)|Uncaught Exception) ⎯+\r?\n(.*)/gm;

export const JEST: Driver = {
  starts: /^(?:jest|(?:react-scripts|craco|react-app-rewired) test)(?: |$)/,
  prepare: (call) => ({
    args: [
      // `--watchAll` does not heed `CI`, and an old failure must not hide the tests after it.
      ...['--watchAll=false', '--watch=false', '--bail=0'],
      ...(has(call, OWN_REPORT) ? [] : ['--json', `--outputFile=${reportFile(call)}`]),
    ],
  }),
  read: readJestReport,
  narrow: (args, files) => (hasOnlyOptions(args) ? [...args, '--runTestsByPath', ...files] : undefined),
};

export const VITEST: Driver = {
  starts: /^vitest(?: |$)/,
  prepare: (call) => ({
    args: [
      ...(has(call, /^(?:--)?run(?:=|$)/) ? [] : ['--run']),
      ...(has(call, /^--bail/) ? [] : ['--bail=0']),
      ...(has(call, /^--reporter/) ? [] : ['--reporter=default']),
      ...(has(call, OWN_REPORT) ? [] : ['--reporter=json', `--outputFile.json=${reportFile(call)}`]),
    ],
  }),
  read(call, { output, exitCode }) {
    const reading = readJestReport(call);
    // An error that no test catches fails the run, and is not in the report.
    const unhandled = [...output.matchAll(UNHANDLED)].map(
      ([, message]): TestCase => ({ suite: `unhandled ${message}`, name: '', status: 'failed' }),
    );
    const stoppedEarly = exitCode !== 0 && has(call, /^--bail/);
    return reading && { ...reading, tests: [...reading.tests!, ...unhandled], stoppedEarly };
  },
  narrow: (args, files) => (hasOnlyOptions(args) ? [...args, ...files] : undefined),
};

export const MOCHA: Driver = {
  starts: /^_?mocha(?: |$)/,
  prepare: (call) => ({
    args: ['--no-watch', '--no-bail', '--reporter=json', `--reporter-option=output=${reportFile(call)}`],
  }),
  read(call, { output }) {
    const report = parseReport<Record<'passes' | 'pending' | 'failures', MochaTest[]>>(call);
    if (!report) return undefined;
    const { passes, pending, failures } = report;
    const casesOf = (tests: MochaTest[], status: TestCase['status']) =>
      tests.map(({ file, fullTitle: name, err }) => ({
        suite: file ? fromRoot(call, file) : '',
        name,
        status,
        message: err.message,
      }));
    // Mocha has one reporter at a time, so its usual account is written here.
    const account = [
      `  ${passes.length} passing\n  ${pending.length} pending\n  ${failures.length} failing\n`,
      ...failures.map(({ fullTitle, err }, at) => `  ${at + 1}) ${fullTitle}:\n     ${err.stack ?? err.message}\n`),
    ];
    return {
      tests: [...casesOf(passes, 'passed'), ...casesOf(pending, 'skipped'), ...casesOf(failures, 'failed')],
      listsAllTests: true,
      output: output + account.join('\n'),
    };
  },
};

export const BUN: Driver = {
  starts: /^bun test(?: |$)/,
  prepare: (call) => ({ args: ['--no-install', '--reporter=junit', `--reporter-outfile=${reportFile(call)}`] }),
  async read(call) {
    const tests = await readJUnit(readReportFile(call), ({ file = '', classname, name }) => ({
      suite: fromRoot(call, file),
      name: [classname, name].filter(Boolean).join(' > '),
    }));
    return tests && { tests, listsAllTests: true };
  },
};

export const DENO: Driver = {
  starts: /^deno test(?: |$)/,
  prepare: (call) => ({ leadingArgs: [`--junit-path=${reportFile(call)}`] }),
  async read(call) {
    const tests = await readJUnit(readReportFile(call), ({ classname = '', name = '' }) => ({
      suite: fromRoot(call, classname),
      name,
    }));
    return tests && { tests, listsAllTests: true };
  },
  lockFile: 'deno.lock',
};

/** Vitest writes Jest's format. */
function readJestReport(call: Call): Reading | undefined {
  const tests = parseReport<{ testResults: JestFile[] }>(call)?.testResults.flatMap((file) => {
    const suite = fromRoot(call, file.name);
    const cases = file.assertionResults.map(
      ({ fullName, status, failureMessages }): TestCase => ({
        suite,
        name: fullName.trim(),
        status: status === 'passed' || status === 'failed' ? status : 'skipped',
        message: failureMessages?.[0],
      }),
    );
    if (file.status === 'failed' && !cases.some(({ status }) => status === 'failed'))
      cases.push({ suite, name: '', status: 'failed', message: file.message?.replace(/^.*● Test suite failed.*/, '') });
    return cases;
  });
  return tests && { tests, listsAllTests: true };
}

function parseReport<Shape>(call: Call): Shape | undefined {
  return attempt(() => JSON.parse(readReportFile(call) ?? ''));
}
