// What a language says of its tests: which files hold them, what they are called, and how a runner finds them.
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { TestMarks } from '../../graph/support.ts';

export interface Testing extends TestMarks {
  /** Whether a runner could be pointed at a file for which `isTest` holds. `stem` is its name without the extension. */
  holdsTests(file: SourceFile, stem: string): boolean;
  /** What the stem of a test file adds to the name of its subject. */
  affix: RegExp;
  /** A test loads every file of its folder. */
  loadsFolder: boolean;
  /** The files that the runner loads before a test file. */
  loadedBefore(graph: Graph, test: SourceFile): SourceFile[];
  /** Undefined if no test can keep a module from being loaded. */
  mocks: Mocks | undefined;
  /** Matches a suite that a runner names by a path. Any other is taken for a dotted name. */
  suitePath: RegExp | undefined;
  /** The files of a test whose suite is named in a third way; undefined if this one's is not. */
  filesOfTest(graph: Graph, test: ReportedTest): SourceFile[] | undefined;
}

export interface Mocks {
  /** Undefined if the test file itself mocks nothing. */
  mockedBy(graph: Graph, test: SourceFile): ((file: SourceFile) => boolean) | undefined;
  /** By a set-up file, a helper or the runner's settings. */
  isMockedForAll(graph: Graph, file: SourceFile): boolean;
}

export interface ReportedTest {
  suite: string;
  name: string;
}

/** A path among the tests whose name says that the file only supports them. */
export const SUPPORT_PATH =
  /(?:^|[/_.-])(?:setup|helpers?|utils?|support|mocks?|common|mod|config|bench)(?:$|[/_.-])|Utils?\./;

export function hasDecorator({ facts }: SourceFile, pattern: RegExp): boolean {
  return facts.definitions.some(({ decorators }) => decorators.some((it) => pattern.test(it)));
}
