// What one run of a check says of each test and each source file.

export interface TestCase {
  /** The test's file from the root, where the runner says it; else its package, module or class. */
  suite: string;
  /** Empty where the outcome is that of the whole suite, as when a file cannot be loaded. */
  name: string;
  status: 'passed' | 'failed' | 'skipped';
  /** Why it failed. */
  message?: string;
}

/** A compiler's error. */
export interface Diagnostic {
  /** From the root; empty for an error in no file. */
  file: string;
  line: number;
  column?: number;
  message: string;
  /** The message without the parts that vary between runs, if it has any. */
  stableMessage?: string;
  /** It comes wherever something is used that is not installed, so one more like it is no new error. */
  isMissingDependency?: boolean;
}

export interface Report {
  tests: TestCase[];
  /** `tests` holds every test that ran, so one that is missing did not run. */
  listsAllTests: boolean;
  /** A failure ended some suite, and the tests after it did not run. */
  stoppedEarly?: boolean;
  diagnostics: Diagnostic[];
  /** A compiler looked for errors to the end. Most stop early, at the first module that has one. */
  isFullyCompiled: boolean;
  /** The files that the compiler read, from the root, where it lists them. */
  compiledFiles?: string[];
}

export const EMPTY_REPORT: Report = { tests: [], listsAllTests: false, diagnostics: [], isFullyCompiled: false };
