// Tells a file of tests from one that supports tests, and guesses from its name what it is about.
import { derived, groupBy } from '../../base/collections.ts';
import { stemOf } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';

/** Whether a test runner could be pointed at the file. */
export const holdsTests = derived(
  (file: SourceFile) => file.role === 'test' && supportOf(file.language).testing.holdsTests(file, stemOf(file.path)),
);

/** `cart.spec.ts`, `test_cart.py` and `CartTest.java` are all named after `cart`. */
export function isNamedAfter(test: SourceFile, subject: SourceFile): boolean {
  return test.family === subject.family && topicOf(test) === topicOf(subject);
}

export function testsNamedAfter(graph: Graph, subject: SourceFile): SourceFile[] {
  return (testsByTopic(graph).get(topicOf(subject)) ?? []).filter((test) => isNamedAfter(test, subject));
}

const testsByTopic = derived(({ files }: Graph) => groupBy(files.filter(holdsTests), topicOf));

const topicOf = derived(({ path, role, language }: SourceFile): string => {
  const { testing, overview } = supportOf(language);
  const stem = role === 'test' ? stemOf(path).replace(testing.affix, '') : stemOf(path);
  const name = stem === '' || overview.indexNames.includes(stem) ? (path.split('/').at(-2) ?? stem) : stem;
  return name.replace(/[_-]/g, '').toLowerCase();
});
