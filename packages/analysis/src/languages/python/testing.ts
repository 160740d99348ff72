// What tests are called in Python, and what pytest loads with them.
import { baseName, foldersAbove, joinPath } from '../../base/paths.ts';
import type { Program, SourceFile } from '../../graph/resolve/program.ts';
import type { Testing } from '../contract/testing.ts';

/** Matches a path, with or without `.py`, that ends in a module of tests or of their fixtures. */
export const TEST_MODULE = /(?:^|\/)(?:tests|test_[^/]*|[^/]*_test|conftest)(?:\.py)?$/;
/** The files that unittest or pytest finds unless it is told otherwise. */
export const DISCOVERED = /(?:^|\/)(?:test[^/]*|[^/]*_test)\.py$/;
const AFFIX = /^tests?(?:$|[_.-])|[_.-](?:tests?|spec)$|(?<=[a-z\d])Tests?$|^Test(?=[A-Z])/;

export const testing: Testing = {
  isTest: (path) => (path.endsWith('.py') && TEST_MODULE.test(path)) || /(?:^|\/)tests?\/|_tests\.py$/.test(path),
  marksInlineTest: undefined,
  holdsTests: ({ facts }, stem) =>
    stem !== 'conftest' && (AFFIX.test(stem) || facts.definitions.some(({ name }) => name.startsWith('test_'))),
  affix: AFFIX,
  loadsFolder: false,
  loadedBefore: ({ program }, { role, project, path }) =>
    role === 'test' && /\bpytest\b/.test(project?.testCommand ?? '') ? conftestsAbove(program, path) : [],
  mocks: undefined,
  suitePath: /\.py$/,
  filesOfTest: () => undefined,
};

export function looksLikeTest({ role, path }: SourceFile): boolean {
  return role === 'test' || baseName(path).startsWith('test');
}

/** Nearest first. */
export function conftestsAbove(program: Program, path: string): SourceFile[] {
  return foldersAbove(path).flatMap((folder) => program.fileAt(joinPath(folder, 'conftest.py')) ?? []);
}
