// Compares two runs of a check, one without a change and one with it, test by test and error by error.
import type { FileEdit } from '@reforge/analysis/internal';
import type { CheckRun, Diagnostic, TestCase } from '@reforge/patch/internal';

export interface Comparison {
  /** What fails only with the change. */
  introduced: Fault[];
  /** What fails without it too, as it does with it. */
  standing: Fault[];
  /** Tests that ran without it, and do not with it. */
  lost: TestCase[];
}

/** A failed test or a compiler's error. With neither, the command's own failure. */
export type Fault = TestCase | Diagnostic | { message: string };

const WORD = /[\p{L}\p{N}_$]+/gu;
const VARYING_NUMBER = /0x[\da-f]+|[\da-f-]{8,}|\d+/gi;
const EXCEPTION = /\b[A-Z]\w*(?:Error|Exception)(?=:| \[)/g;

/** Tells whether a test or an error is an old one, though the change has given it another name or place. */
export class Likeness {
  readonly #files: ReadonlySet<string>;
  readonly #names: ReadonlySet<string>;

  constructor(edits: readonly FileEdit[], changesNames: boolean) {
    this.#files = new Set(edits.map(({ file }) => file));
    this.#names = changesNames ? changedWords(edits) : new Set();
  }

  /** Code may have gone from any edited file to any other. */
  place(file: string): string {
    return this.#files.has(file) ? '*' : this.text(file);
  }

  text(text: string): string {
    return text.replace(WORD, (word) => (this.#names.has(word) ? '*' : word));
  }
}

export function compareRuns(before: CheckRun, after: CheckRun, likeness: Likeness): Comparison {
  const testKeys: Key<TestCase>[] = [
    idOf,
    ({ suite, name }) => `${likeness.place(suite)}\0${likeness.text(name).replace(VARYING_NUMBER, '')}`,
  ];
  const failed = ({ report }: CheckRun) => report.tests.filter(({ status }) => status === 'failed');
  const unloadable = new Set(failed(before).flatMap(({ suite, name }) => (name === '' ? suite : [])));
  const { gone, come } = unmatched(failed(before), failed(after), [idOf]);
  // Only a name that is no longer there can have become another, and only one that is new can have been.
  const [idsBefore, idsAfter] = [before, after].map(({ report }) => new Set(report.tests.map(idOf)));
  const newlyNamed = come.filter((it) => !idsBefore!.has(idOf(it)));
  const unpaired = unmatched(
    gone.filter((it) => !idsAfter!.has(idOf(it))),
    newlyNamed,
    testKeys,
  ).come;
  const tests = [
    ...come.filter((it) => idsBefore!.has(idOf(it))),
    ...unpaired.filter((it) => !unloadable.has(it.suite)),
  ];
  const missing = new Set(before.report.diagnostics.flatMap((it) => (it.isMissingDependency ? it.message : [])));
  const diagnostics = unmatched(before.report.diagnostics, after.report.diagnostics, [
    ({ file, line, message }) => `${file}\0${line}\0${message}`,
    ({ file, message }) => `${file}\0${message}`,
    ({ file, message, stableMessage = message }) => `${likeness.place(file)}\0${likeness.text(stableMessage)}`,
  ]).come.filter(({ message }) => !missing.has(message));
  const own = ownFaultsOf(after);
  const ownBefore = new Set(ownFaultsOf(before).map(({ message }) => message));
  const introduced = new Set([...tests, ...diagnostics, ...own.filter(({ message }) => !ownBefore.has(message))]);
  return {
    introduced: [...introduced],
    standing: [...failed(after), ...after.report.diagnostics, ...own].filter((it) => !introduced.has(it)),
    lost: lostTests(before, after, testKeys, likeness),
  };
}

/** What is left of a second comparison without the tests that passed in the first run, and so are flaky. */
export function withoutFlaky(first: CheckRun, second: Comparison): Comparison {
  const idsOf = (status: string) => new Set(first.report.tests.filter((it) => it.status === status).map(idOf));
  const [passed, failed] = [idsOf('passed'), idsOf('failed')];
  const isRepeated = (fault: Fault) => !('suite' in fault) || !passed.has(idOf(fault)) || failed.has(idOf(fault));
  return { ...second, introduced: second.introduced.filter(isRepeated), lost: second.lost.filter(isRepeated) };
}

function lostTests(before: CheckRun, after: CheckRun, keys: Key<TestCase>[], likeness: Likeness): TestCase[] {
  if (!before.report.listsAllTests)
    return before.result === 'passed' && after.result === 'no_tests'
      ? [{ suite: '', name: 'all', status: 'passed' }]
      : [];
  const ran = ({ report }: CheckRun) =>
    report.tests.filter(({ name, status }) => status === 'passed' || (status === 'failed' && name !== ''));
  const { gone, come } = unmatched(ran(before), ran(after), keys);
  const skipped = new Set(after.report.tests.filter(({ status }) => status === 'skipped').map(keys[0]!));
  const isSkipped = (test: TestCase) => skipped.has(keys[0]!(test));
  // A test whose name has gone is no loss if it turns up in another suite, or its own has a new one in its place.
  const { gone: missing } = unmatched(
    gone.filter((it) => !isSkipped(it)),
    come.filter(({ name }) => name !== ''),
    [({ name }) => name, ({ suite }) => likeness.place(suite)],
  );
  return [...gone.filter(isSkipped), ...missing];
}

/** A command that gives only an exit status can still show that it now fails in another way. */
function ownFaultsOf({ error, result, output, report }: CheckRun): { message: string }[] {
  if (!error || report.diagnostics.length > 0 || report.tests.some(({ status }) => status === 'failed')) return [];
  if (result === 'timed_out') return [{ message: 'it does not finish in time' }];
  return ['it fails', ...new Set(output.match(EXCEPTION))].map((message) => ({ message }));
}

function idOf({ suite, name }: TestCase): string {
  return `${suite}\0${name}`;
}

type Key<Item> = (item: Item) => string;

/** Pairs items off by each key in turn, and gives those of each side that are left. */
function unmatched<Item>(before: Item[], after: Item[], keys: readonly Key<Item>[]): { gone: Item[]; come: Item[] } {
  let [gone, come] = [before, after];
  for (const keyOf of keys) [gone, come] = [without(gone, come, keyOf), without(come, gone, keyOf)];
  return { gone, come };
}

function without<Item>(items: readonly Item[], others: readonly Item[], keyOf: Key<Item>): Item[] {
  const counts = new Map<string, number>();
  for (const other of others) add(counts, keyOf(other), 1);
  return items.filter((item) => add(counts, keyOf(item), -1) < 0);
}

/** The words that the edited files, with their paths, hold more or less often than they did. */
function changedWords(edits: readonly FileEdit[]): Set<string> {
  const counts = new Map<string, number>();
  const count = (file: string, bytes: Uint8Array | null, step: number) => {
    for (const [word] of bytes ? `${file} ${Buffer.from(bytes)}`.matchAll(WORD) : []) add(counts, word, step);
  };
  for (const { file, before, after } of edits) {
    count(file, before, -1);
    count(file, after, 1);
  }
  return new Set([...counts].flatMap(([word, change]) => (change === 0 ? [] : word)));
}

function add(counts: Map<string, number>, key: string, step: number): number {
  const count = (counts.get(key) ?? 0) + step;
  counts.set(key, count);
  return count;
}
