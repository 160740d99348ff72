// Failures as results list them, and the errors with which they reject a change.
import { stripVTControlCharacters } from 'node:util';
import { counted, firstFew, ReforgeError } from '@reforge/host/internal';
import type { CheckRun } from '@reforge/patch/internal';
import type { Comparison, Fault } from './compare.ts';
import { nameOf } from './phrases.ts';

/** A test, a compiler's error, or with neither `test` nor `file`, the command itself. */
export interface Failure {
  check: string;
  test?: string;
  file?: string;
  line?: number;
  message?: string;
}

const MAX_MESSAGE = 200;

export function failuresOf(run: CheckRun, faults: readonly Fault[]): Failure[] {
  const failures = faults.map((fault): Failure => {
    const message = stripVTControlCharacters(fault.message ?? '')
      .trim()
      .split('\n', 1)[0]!
      .slice(0, MAX_MESSAGE);
    return {
      check: nameOf(run),
      ...('suite' in fault && { test: [fault.suite, fault.name].filter(Boolean).join(' > ') }),
      ...('file' in fault && fault.file && { file: fault.file, line: fault.line }),
      ...(message && { message }),
    };
  });
  // Maven prints each error twice.
  return [...new Map(failures.map((it) => [JSON.stringify(it), it])).values()];
}

/** For a check that only has to get no worse. Undefined if it has not. */
export function rejectionFor(
  run: CheckRun,
  { introduced, lost }: Comparison,
  lossRemedy?: string,
): ReforgeError | undefined {
  if (introduced.length > 0) {
    if (run.error && run.result !== 'failed') return run.error;
    const news = named(run, introduced);
    const problem = news
      ? `${nameOf(run)} has ${news}`
      : `${run.error?.problem} with the change, and did not fail in that way without it`;
    return new ReforgeError('TESTS_FAILED', problem, 'read its output, and mend the change');
  }
  if (lost.length === 0 || lossRemedy === undefined) return undefined;
  const problem = `${nameOf(run)} no longer runs ${counted(lost.length, 'test')}: ${labels(run, lost)}`;
  return new ReforgeError('TESTS_NO_LONGER_RUN', problem, lossRemedy);
}

/** For a command that has to pass, and has not. */
export function mustPass(run: CheckRun, { introduced, standing }: Comparison): ReforgeError {
  const older = labels(run, standing);
  const parts = [
    run.error!.problem,
    ...(named(run, introduced) ? [`with ${named(run, introduced)}`] : []),
    standing.length === 0
      ? 'and no failure is older than the patch'
      : `and it fails without the patch too${older ? `, where these are older: ${older}` : ''}`,
  ];
  const remedy = introduced.length > 0 ? 'mend the patch' : 'leave out test_command, so that only a new failure counts';
  return new ReforgeError('TESTS_FAILED', parts.join(', '), remedy);
}

function named(run: CheckRun, faults: readonly Fault[]): string {
  const listed = failuresOf(run, faults).filter((it) => it.test || it.file);
  return listed.length === 0 ? '' : `${counted(listed.length, 'new failure')} (${labels(run, faults)})`;
}

function labels(run: CheckRun, faults: readonly Fault[]): string {
  return firstFew(failuresOf(run, faults).flatMap(({ test, file, line }) => test ?? (file ? `${file}:${line}` : [])));
}
