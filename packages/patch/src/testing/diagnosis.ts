// Reads a runner's own words for what its exit status hides: that no test ran, and why.

import path from 'node:path';
import { withoutLongLines } from './long-lines.ts';

/** Why a run that failed never reached the tests. Undefined if it may have. */
export function startFault(output: string): string | undefined {
  if (SOME_TEST_RAN.test(output)) return undefined;
  const fault = START_FAULTS.find(([pattern]) => pattern.test(output));
  return fault && output.match(fault[0])![0].replace(...fault);
}

/** Python itself says that it has no pytest, or uv or a version manager that it has no such program. */
export function runnerIsMissing(output: string): boolean {
  if (/^error: Failed to spawn: `/m.test(output) && !SOME_TEST_RAN.test(output)) return true;
  return /^(.*python[\w.]*: No module named pytest|pyenv: \S+: command not found)\r?$/.test(
    withoutLongLines(output).split('\n', 1)[0]!,
  );
}

export function someTestRan(output: string): boolean {
  return SOME_TEST_RAN.test(output);
}

/** Whether the program stopped at one of these options. */
export function refusedAnOption(output: string, options: readonly string[]): boolean {
  const names = options.filter((it) => it.startsWith('--')).map((it) => it.slice(2).split(/[=.]/)[0]!);
  const complaints =
    withoutLongLines(output).match(/^.*(?:unrecognized|unknown|unexpected|cannot be|may not be|cannot specify).*/gim) ??
    [];
  return !SOME_TEST_RAN.test(output) && complaints.some((line) => names.some((name) => line.includes(name)));
}

/** Whether a run that succeeded proves nothing. A build or a type check is no such run. */
export function ranNoTests(argv: readonly string[], output: string): boolean {
  const command = [path.basename(argv[0] ?? ''), ...argv.slice(1)].join(' ');
  return IDLE_COMMAND.test(command) || skippedAll(output) || (NO_TESTS.test(output) && !SOME_TEST_RAN.test(output));
}

/** unittest and Node count skipped tests among those that ran. */
function skippedAll(output: string): boolean {
  const ran = /^Ran (\d+) tests? in .*\s+OK \(skipped=(\d+)\)/m.exec(output);
  return ran ? ran[1] === ran[2] : /^[#ℹ] pass 0\b/m.test(output) && !/^[#ℹ] pass [1-9]/m.test(output);
}

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'm');

const SOME_TEST_RAN = anyOf(
  /\b[1-9]\d* (passed|failed|passing|failing)\b/,
  /^(Ran|running) [1-9]\d* tests?\b/,
  /^(ok\s+\S+\s(?!.*\[no tests to run\])| *--- (PASS|FAIL))/,
  /Tests run: [1-9]/,
  /^[#ℹ] tests [1-9]/,
  /^> Task \S*[tT]est( FAILED| UP-TO-DATE| FROM-CACHE)?\r?$/,
  // What was left out of a long output may have said so.
  /^\[\d+ bytes left out\]$/,
);

const NO_TESTS = anyOf(
  /^(Ran|running) 0 tests\b/,
  /\[no (test files|tests to run)\]/,
  /Tests are skipped\.|No tests to run\.|Tests run: 0,/,
  /^[#ℹ] tests 0\b|^No test(s| files) found|^ *0 passing\b/,
  /^> Task \S*:test (NO-SOURCE|SKIPPED)/,
  /^(=+ |Tests: +| +Tests +)?\d+ (skipped|todo)\b|^test result: ok\. 0 passed/,
);

/** Arguments that make a runner describe or list its tests instead. */
const IDLE_COMMAND = anyOf(
  / --(help|version|collect-?only|co|fixtures|markers|setup-(only|plan)|list|listTests|showConfig|dry-run)( |$)/,
  /^go test.* -(n|list)([ =]|$)/,
  /^gradle.* -m( |$)/,
);

const START_FAULTS: [RegExp, string][] = [
  [/^(?:\/bin\/)?sh: (?:(?:line )?\d+: )?(\S+): (?:command )?not found/m, '$1 is not installed'],
  [/^'(\S+)' is not recognized as an internal or external command/m, '$1 is not installed'],
  [/npx canceled due to missing packages/, 'its package is not installed'],
  [/Missing script: "?([\w:.-]+)/, 'there is no script $1'],
  [/^(?:E +)?ModuleNotFoundError: No module named '(\S+)'/m, 'Python cannot import $1'],
  [
    /error: unrecognized arguments|^flag provided but not defined|^error: unexpected argument/m,
    'it refused an argument',
  ],
  [/^Unable to parse command line options|^Unknown command-line option/m, 'it refused an argument'],
  [/^ERROR: (file or directory )?not found: /m, 'a test that it names does not exist'],
  [/no tests ran in |^(=+ )?\d+ deselected in |^NO TESTS RAN|^No test(s| files) found/m, 'it found none'],
  [
    /go\.mod file not found|does not contain main module|could not find `Cargo\.toml`|no POM in this/,
    'it found no project',
  ],
  [
    /Could not resolve (all )?(dependencies|files)|could not be resolved: |^error: failed to (get|download) /m,
    'it could not get a dependency',
  ],
  [/missing go\.sum entry|^go: .*(dial tcp|module lookup disabled)/m, 'it could not get a dependency'],
  [
    /JAVA_HOME (is|environment variable is) (not|set to an invalid)|requires go >= |rustup could not choose/,
    'its toolchain is missing',
  ],
];
