// The test runners of Python: pytest, and unittest with Django's form of it.
import fs from 'node:fs';
import path from 'node:path';
import { cacheFolder, foldersAbove, hashContent } from '@reforge/host/internal';
import { type Call, type Driver, fromRoot, readReportFile, reportFile } from '../../toolchain/driver.ts';
import { readJUnit } from '../../toolchain/junit.ts';
import type { TestCase } from '../../toolchain/report.ts';

export const PYTEST: Driver = {
  starts: /^(?:(?:python|coverage run) -m )?py\.?test(?: |$)/,
  prepare: (call) => ({
    args: [
      `--junitxml=${reportFile(call)}`,
      // This family names each test's file.
      '--override-ini=junit_family=xunit1',
      // With the user's own cache, `--lf` would run other tests each time.
      `--override-ini=cache_dir=${path.join(call.scratch, 'cache')}`,
      // One file that cannot be imported, or one old failure, must not hide the outcome of the rest.
      '--continue-on-collection-errors',
      '--maxfail=0',
    ],
    env: uvEnvironment(call),
  }),
  async read(call) {
    const tests = await readJUnit(readReportFile(call), ({ file = '', classname = '', name = '' }) => {
      const module = file.replace(/\.py$/, '').replace(/[\\/]/g, '.');
      // An inherited test has the file of its base class, and only `classname` says whose it is.
      const isOwn = file !== '' && (classname === '' || `${classname}.`.startsWith(`${module}.`));
      if (!isOwn) return { suite: classname || name, name: classname && name };
      const suite = fs.existsSync(path.join(call.cwd, file)) ? fromRoot(call, file) : file;
      return { suite, name: classname && [classname.slice(module.length + 1), name].filter(Boolean).join('::') };
    });
    return tests && { tests, listsAllTests: true };
  },
  // Naming the files would run them even where the project's `testpaths` leaves them out.
  narrow(args, files) {
    const names = files.map((it) => path.posix.basename(it)).filter((it) => /^test_\w*\.py$|^\w*_test\.py$/.test(it));
    return names.length > 0 ? [...args, `--override-ini=python_files=${names.join(' ')}`] : undefined;
  },
};

/** `test_a (pkg.mod.Case.test_a)`; before Python 3.11, without the last part. */
const TEST_LINE = /^(?:(FAIL|ERROR|UNEXPECTED SUCCESS): )?(\S+) \(([\w.]+)\)/gm;

export const UNITTEST: Driver = {
  starts: /^python (?:-m unittest|\S*manage\.py test)(?: |$)/,
  prepare: (call) => ({ args: call.words[2] === 'unittest' ? ['-v'] : ['-v', '2'], env: uvEnvironment(call) }),
  read(_call, { output }) {
    if (!/^Ran \d+ tests? in /m.test(output)) return undefined;
    const tests = new Map<string, TestCase>();
    const matches = [...output.matchAll(TEST_LINE)];
    for (const [at, { 0: whole, 1: fault, 2: method = '', 3: place = '', index }] of matches.entries()) {
      // What a test prints stands between its name and its outcome.
      const rest = output.slice(index + whole.length, matches[at + 1]?.index).split(/^(?:={70}|-{70}\r?\nRan )/m)[0]!;
      if (!fault && !rest.includes(' ... ')) continue;
      const isUnloadable = place.startsWith('unittest.loader.');
      const suite = isUnloadable ? method : place.endsWith(`.${method}`) ? place.slice(0, -method.length - 1) : place;
      const name = isUnloadable || /^(?:setUp|tearDown)(?:Class|Module)$/.test(method) ? '' : method;
      const status = fault
        ? 'failed'
        : /(?:^| \.\.\. )(?:skipped ['"]|expected failure)/m.test(rest)
          ? 'skipped'
          : 'passed';
      const message = fault && rest.match(/^[\w.]+(?:Error|Exception)\b.*/gm)?.at(-1);
      tests.set(`${suite} ${name}`, { suite, name, status, message });
    }
    return { tests: [...tests.values()], listsAllTests: true };
  },
};

/** Its reports stay in its environments, so its log is read instead. */
export const TOX: Driver = {
  starts: /^(?:python -m )?tox(?: |$)/,
  prepare: (call) => ({
    env: { TOX_WORK_DIR: path.join(cacheFolder(), 'tox', hashContent(call.cwd).slice(0, 32)), ...uvEnvironment(call) },
  }),
  read: () => undefined,
};

/** Even when it is told to install nothing, `uv run` makes an empty `.venv` in a project that has none. */
function uvEnvironment({ root, cwd, scratch, env }: Call): Record<string, string> {
  const folders = ['.', ...foldersAbove(fromRoot({ root, cwd }, 'file'))];
  const hasOne = env.UV_PROJECT_ENVIRONMENT || folders.some((it) => fs.existsSync(path.join(root, it, '.venv')));
  return hasOne ? {} : { UV_PROJECT_ENVIRONMENT: path.join(scratch, 'venv') };
}
