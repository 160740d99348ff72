import { withoutLongLines } from '../../toolchain/long-lines.ts';
import { FAULTS, type Toolchain } from '../../toolchain/toolchain.ts';
import { PYTEST, TOX, UNITTEST } from './drivers.ts';
import { inProject } from './interpreter.ts';
import { LOCK_KEEPERS } from './lock-keepers.ts';
import { NAME_CHECK, nameCheckFor } from './name-check.ts';
import { RUNNERS } from './runners.ts';

const NO_RUNNER = /^(.*python[\w.]*: No module named pytest|pyenv: \S+: command not found)\r?$/;

export const python: Toolchain = {
  languages: ['python'],
  runners: RUNNERS,
  examples: ['pytest', 'python -m unittest', 'tox'],
  drivers: [PYTEST, UNITTEST, TOX, NAME_CHECK],
  programs: {
    aliases: [[/^(?:python[\d.]*|py)$/, 'python']],
    launchers: [/(?:uv|poetry|pdm|pipenv) run(?: --(?:extra|group) \S+| -\S+)*/],
    localCopies: [/\.?venv\/(?:bin|Scripts)\/[\w.-]+/],
    folders: [],
    interpreter: { names: /^python$/, files: /\.py$/ },
  },
  log: {
    someTestRan: [/^Ran [1-9]\d* tests?\b/],
    noTests: [/^Ran 0 tests\b|^=+ \d+ skipped\b/],
    idleCommands: [/ --(collect-?only|co|fixtures|markers|setup-(only|plan))( |$)/],
    startFaults: [
      [/^(?:E +)?ModuleNotFoundError: No module named '(\S+)'/, 'Python cannot import $1'],
      [/error: unrecognized arguments/, FAULTS.argument],
      [/^ERROR: (file or directory )?not found: /, 'a test that it names does not exist'],
      [/no tests ran in |^(=+ )?\d+ deselected in |^NO TESTS RAN/, FAULTS.noTests],
    ],
    // Of pytest and unittest.
    failed: [
      /^(?:FAILED|ERROR) (?<suite>\S+\.py)(?:::(?<name>.+?))?(?: - .*)?$/,
      /^(?:FAIL|ERROR): (?<name>\w+) \((?<suite>[\w.]+)\)/,
    ],
    passed: [/^(?<suite>\S+\.py) [sx]*\.[.sx]*(?: +\[ *\d+%\])?$/],
    skippedAll(output) {
      const [, ran, skipped] = /^Ran (\d+) tests? in .*\s+OK \(skipped=(\d+)\)/m.exec(output) ?? [];
      return ran !== undefined && ran === skipped;
    },
    runnerIsMissing: (output, someTestRan) =>
      (!someTestRan && /^error: Failed to spawn: `/m.test(output)) ||
      NO_RUNNER.test(withoutLongLines(output).split('\n', 1)[0]!),
  },
  // uv would install first.
  environment: () => ({ UV_NO_SYNC: '1' }),
  inProject,
  lockKeepers: LOCK_KEEPERS,
  standIns: nameCheckFor,
};
