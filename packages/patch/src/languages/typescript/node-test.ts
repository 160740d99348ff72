// Node's own test runner.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Driver, fromRoot, jsonLines, readReportFile, reportFile } from '../../toolchain/driver.ts';
import type { TestCase } from '../../toolchain/report.ts';

/** Node's JUnit reporter names no files. This one is text, so that no bundler has a file to carry. */
const REPORTER = String.raw`
export default async function* (events) {
  const titles = [];
  for await (const { type, data } of events) {
    if (type === 'test:start') titles.splice(data.nesting, Infinity, data.name);
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    const { error, type: kind } = data.details ?? {};
    if (error ? error.failureType === 'subtestsFailed' : kind === 'suite') continue;
    const status = data.skip || data.todo ? 'skipped' : error ? 'failed' : 'passed';
    const name = [...titles.slice(0, data.nesting), data.name].join(' > ');
    yield JSON.stringify({ suite: data.file ?? '', name, status, message: error?.message }) + '\n';
  }
}`;
/** Each test file's process gives the variable back, so that programs which the tests start do not get the reporter. */
const restorer = (options: string | undefined) =>
  `if (process.env.NODE_TEST_CONTEXT) ${options ? `process.env.NODE_OPTIONS = ${JSON.stringify(options)}` : 'delete process.env.NODE_OPTIONS'};`;
const TAKES_VALUE = /^(?:-r|-C|--(?:require|import|(?:experimental-)?loader|conditions|env-file|test-[\w-]+))$/;
const TAKES_NO_VALUE = /^--test-(?:only|force-exit)$/;
const FOUND_BY_DEFAULT = /(?:^|\/)test\/|(?:^|\/)test(?:-[^/]*)?\.\w+$|[._-]test\.\w+$/;

export const NODE: Driver = {
  starts: /^(?:node|tsx)(?: \S+)* --test(?: |$)/,
  // Options after a file's name would be taken for files, so these go through the environment.
  prepare(call) {
    const reporter = path.join(call.scratch, 'reporter.mjs');
    fs.writeFileSync(reporter, REPORTER);
    const preload = path.join(call.scratch, 'restore.cjs');
    fs.writeFileSync(preload, restorer(call.env.NODE_OPTIONS));
    const own = `${call.env.NODE_OPTIONS ?? ''} ${call.words.join(' ')}`;
    const options = [
      `--require=${JSON.stringify(preload)}`,
      `--test-reporter=${pathToFileURL(reporter)}`,
      `--test-reporter-destination=${JSON.stringify(reportFile(call))}`,
      // Once there are two reporters, each needs a destination.
      ...(/--test-reporter[= ]/.test(own) ? [] : ['--test-reporter=tap']),
      ...(own.includes('--test-reporter-destination') ? [] : ['--test-reporter-destination=stdout']),
    ];
    return { env: { NODE_OPTIONS: [...options, call.env.NODE_OPTIONS ?? ''].join(' ').trim() } };
  },
  read(call) {
    const report = readReportFile(call);
    if (report === undefined) return undefined;
    const tests = jsonLines<TestCase>(report).flatMap((test) => {
      if (typeof test === 'string') return [];
      const suite = fromRoot(call, test.suite);
      // A file that declares no tests, or cannot be loaded, is reported as a test of its own name.
      return { ...test, suite, name: fromRoot(call, test.name) === suite ? '' : test.name };
    });
    return { tests, listsAllTests: true };
  },
  narrow(args, files) {
    const takesValue = (option = '') => TAKES_VALUE.test(option) && !TAKES_NO_VALUE.test(option);
    const isPath = (word: string, at: number) => !word.startsWith('-') && !takesValue(args[at - 1]);
    const paths = args.filter(isPath);
    const chosen = files.filter((file) =>
      paths.length > 0 ? paths.some((it) => isCovered(file, it)) : FOUND_BY_DEFAULT.test(file),
    );
    return chosen.length > 0 ? [...args.filter((word, at) => !isPath(word, at)), ...chosen] : undefined;
  },
};

/** Node runs whatever it is given, so a file that the command would not have run must not be added. */
function isCovered(file: string, written: string): boolean {
  const [start = '', ...rest] = path.posix.normalize(written).split('*');
  if (rest.length === 0) return `${file}/`.startsWith(start.replace(/\/?$/, '/')) && FOUND_BY_DEFAULT.test(file);
  return (
    file.startsWith(start) && file.endsWith(rest.at(-1)!) && (rest.length > 1 || !file.includes('/', start.length))
  );
}
