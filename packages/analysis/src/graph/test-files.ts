// Tells a file of tests from one that supports tests, and guesses from its name what it is about.
import { derived, groupBy } from '../base/collections.ts';
import { baseName, withoutExtension } from '../base/paths.ts';
import type { Graph } from './graph.ts';
import type { SourceFile } from './resolve/program.ts';

const TEST_NAME = /^tests?(?:$|[_.-])|[_.-](?:tests?|spec|test-d|cy)$|(?<=[a-z\d])(?:Tests?|Spec|IT)$|^Test(?=[A-Z])/;
const SUPPORT_PATH =
  /(?:^|[/_.-])(?:setup|helpers?|utils?|support|mocks?|common|mod|config|bench)(?:$|[/_.-])|Utils?\./;
const TEST_DECORATOR = /(?:^|::|\.)(?:\w*Test|\w*test|TestFactory)$/;

/** Whether a test runner could be pointed at the file. */
export const holdsTests = derived(({ role, path, language, facts }: SourceFile): boolean => {
  if (role !== 'test' || baseName(path) === 'conftest.py') return false;
  const stem = stemOf(path);
  const { definitions, exports } = facts;
  if (language === 'go') return definitions.some(({ name }) => /^(?:Test|Example|Fuzz)/.test(name));
  if (language === 'python') return TEST_NAME.test(stem) || definitions.some(({ name }) => name.startsWith('test_'));
  if (definitions.some(({ decorators }) => decorators.some((it) => TEST_DECORATOR.test(it)))) return true;
  if (language === 'java' || language === 'kotlin') {
    return /(?:Tests?|Spec|IT)$/.test(stem) || definitions.some(({ name }) => /^test[A-Z]/.test(name));
  }
  return /[_.-](?:test|spec|cy)$/.test(stem) || (exports.length === 0 && !SUPPORT_PATH.test(path));
});

/** `cart.spec.ts`, `test_cart.py` and `CartTest.java` are all named after `cart`. */
export function isNamedAfter(test: SourceFile, subject: SourceFile): boolean {
  return test.family === subject.family && topicOf(test) === topicOf(subject);
}

export function testsNamedAfter(graph: Graph, subject: SourceFile): SourceFile[] {
  return (testsByTopic(graph).get(topicOf(subject)) ?? []).filter((test) => isNamedAfter(test, subject));
}

const testsByTopic = derived(({ files }: Graph) => groupBy(files.filter(holdsTests), topicOf));

const topicOf = derived(({ path, role }: SourceFile): string => {
  const stem = role === 'test' ? stemOf(path).replace(TEST_NAME, '') : stemOf(path);
  const name = /^(?:index|__init__|mod|)$/.test(stem) ? (path.split('/').at(-2) ?? stem) : stem;
  return name.replace(/[_-]/g, '').toLowerCase();
});

function stemOf(path: string): string {
  return withoutExtension(baseName(path));
}
