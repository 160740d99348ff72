// What tests are called in Kotlin and Java.
import { hasDecorator, type Testing } from '../contract/testing.ts';
import { sourceSetOf } from './source-sets.ts';

const TEST_SET = /^test|Tests?(?![a-z])|[-_]tests?$|^(?:it|itest|jmh)$/;
/** For layouts without source sets. */
const TEST_FOLDER = /(?:^|\/)(?:tests?|javatests|[a-z]+Test)\//;
const SUFFIX = /(?:Tests?|Spec|(?<=[a-z\d])IT)$/;
const TEST_ANNOTATION = /(?:Test|Theory|TestFactory|TestTemplate|Nested)$/;

/** These are wider, since what a runner may collect must not be called dead. */
export const TEST_CLASS = new RegExp(`${SUFFIX.source}|^Test|(?:TestCase|IT|Suite)$`);
export const RUNNER_ANNOTATION = new RegExp(`${TEST_ANNOTATION.source}|Benchmark$`);

export function isTest(path: string): boolean {
  const sourceSet = sourceSetOf(path);
  return sourceSet
    ? TEST_SET.test(sourceSet)
    : TEST_FOLDER.test(path) || SUFFIX.test(path.replace(/\.(?:java|kt)$/, ''));
}

export const testing: Testing = {
  isTest,
  marksInlineTest: undefined,
  holdsTests: (file, stem) =>
    SUFFIX.test(stem) ||
    stem.endsWith('IT') ||
    hasDecorator(file, TEST_ANNOTATION) ||
    file.facts.definitions.some(({ name }) => /^test[A-Z]/.test(name)),
  affix: new RegExp(`^Test(?=[A-Z])|${SUFFIX.source}`),
  loadsFolder: false,
  loadedBefore: () => [],
  mocks: undefined,
  suitePath: undefined,
  filesOfTest: () => undefined,
};
