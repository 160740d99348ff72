// Maven and Gradle: their compilers' errors, and the JUnit reports that they leave in their build folders.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '@reforge/host/internal';
import { type Call, type Driver, fromRoot, type Reading } from '../../toolchain/driver.ts';
import { readJUnit } from '../../toolchain/junit.ts';
import type { Diagnostic, TestCase } from '../../toolchain/report.ts';

const ERRORS = [
  /^\[ERROR\] (?:file:\/\/)?(.+\.(?:java|kt)): ?[[(]?(\d+)[,:] ?(\d+)[\])]? (.*)(?:\r?\n(?:\[ERROR\])? +symbol: +(.*))?/gm,
  /^e: (?:file:\/\/)?(.+\.kts?): ?\(?(\d+)[,:] ?(\d+)\)?:? (.*)/gm,
  /^(\S.*\.java):(\d+):() error: (.*)(?:(?:\r?\n.*){2}\r?\n +symbol: +(.*))?/gm,
];
const REPORT_FOLDERS = ['target/surefire-reports', 'target/failsafe-reports', 'build/test-results'];
const HOLDS_NO_MODULE = /^(?:\..*|src|target|build|node_modules)$/;
const BEFORE_TESTS = / (?:test-compile|compile\w*|classes|testClasses)$/;

export const JVM_BUILD: Driver = {
  starts: new RegExp(`^(?:mvn|gradle)(?!.* (?:test|verify|check|build) ).*${BEFORE_TESTS.source}`),
  isCompiler: true,
  read: (call, { output, exitCode }) => ({ diagnostics: errorsIn(call, output), isFullyCompiled: exitCode === 0 }),
};

export const MAVEN: Driver = {
  starts: /^mvn /,
  // An old failure in one module must not keep the others from being compiled and tested.
  prepare: () => ({ args: ['-Dmaven.test.failure.ignore=true'] }),
  async read(call, { output, exitCode }) {
    // Reports of earlier runs are never cleared away.
    const reading = await readReports(call, call.startedAt);
    return { ...reading, diagnostics: errorsIn(call, output), isFullyCompiled: exitCode === 0 };
  },
};

export const GRADLE: Driver = {
  starts: /^gradle /,
  prepare: () => ({ args: ['--continue', '--console=plain'] }),
  async read(call, { output, exitCode }) {
    const failedTasks = output.match(/^> Task \S+ FAILED/gm) ?? [];
    const onlyTestsFailed = failedTasks.length > 0 && failedTasks.every((it) => /:(?:test\w*|\w+Test) /.test(it));
    const isFullyCompiled = exitCode === 0 || onlyTestsFailed;
    // A task that is up to date leaves its earlier report, which still holds.
    const tasks = [...output.matchAll(/^> Task (\S+)(?: UP-TO-DATE| FROM-CACHE)\r?$/gm)].map(([, task]) => task!);
    const isCurrent = (file: string) =>
      tasks.some((task) => file.includes(task.replace(/:(\w+)$/, ':build:test-results:$1:').replaceAll(':', path.sep)));
    return {
      ...(await readReports(call, call.startedAt, isCurrent)),
      diagnostics: errorsIn(call, output),
      isFullyCompiled,
    };
  },
};

async function readReports({ root }: Call, since: number, isCurrent = (_file: string) => false): Promise<Reading> {
  const tests: TestCase[] = [];
  for (const file of reportsBelow(root)) {
    if (fs.statSync(file).mtimeMs < since && !isCurrent(file)) continue;
    const identify = ({ classname = '', name = '' }) => ({ suite: classname, name });
    for (const test of (await readJUnit(fs.readFileSync(file, 'utf8'), identify)) ?? []) tests.push(test);
  }
  return { tests, listsAllTests: tests.length > 0 };
}

function reportsBelow(folder: string): string[] {
  const own = REPORT_FOLDERS.map((it) => path.join(folder, it)).flatMap((reports) =>
    (attempt(() => fs.readdirSync(reports, { recursive: true, encoding: 'utf8' })) ?? [])
      .filter((name) => /^TEST-.*\.xml$/.test(path.basename(name)))
      .map((name) => path.join(reports, name)),
  );
  const modules = (attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? []).filter(
    (it) => it.isDirectory() && !HOLDS_NO_MODULE.test(it.name),
  );
  return [...own, ...modules.flatMap(({ name }) => reportsBelow(path.join(folder, name)))];
}

function errorsIn(call: Call, output: string): Diagnostic[] {
  return ERRORS.flatMap((pattern) => [...output.matchAll(pattern)]).map(([, file, line, column, message, symbol]) => ({
    file: fromRoot(call, file!),
    line: Number(line),
    ...(column && { column: Number(column) }),
    message: `${message!.trimEnd()}${symbol ? `: ${symbol.trimEnd()}` : ''}`,
  }));
}
