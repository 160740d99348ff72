// Finds the file of a test that a runner names by a path, a package, a module or a class.
import { derived, groupBy } from '../../base/collections.ts';
import { baseName, isWithin, joinPath, withoutExtension } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { ReportedTest } from '../../languages/contract/testing.ts';
import { SUPPORTS } from '../../languages/index.ts';

/** None, unless the name can mean only one test. `folder` is where the runner ran, from the root. */
export function filesOfTest(view: View, graph: Graph, test: ReportedTest, folder: string): SourceFile[] {
  const { suite } = test;
  const exact = graph.program.fileAt(joinPath(view.prefix, suite));
  if (exact) return [exact];

  const own = SUPPORTS.map(({ testing }) => testing.filesOfTest(graph, test)).find(Boolean);
  if (own) return own;

  // `tests.test_cart.CartTest` and `shop.CartTest$Empty` are in files that a beginning of their name spells.
  const isPath = SUPPORTS.some(({ testing }) => testing.suitePath?.test(suite));
  const parts = isPath
    ? withoutExtension(suite.replace(BUILT, '')).split(/[\\/]/)
    : suite.replace(/\$.*/, '').split('.');
  for (let length = parts.length; length >= (isPath ? parts.length : 1); length--) {
    const ending = `/${parts.slice(0, length).join('/')}`;
    const found = (byStem(graph).get(parts[length - 1]!) ?? []).filter(
      ({ path, role }) => role === 'test' && `/${withoutExtension(path)}`.endsWith(ending),
    );
    const near = found.length > 1 ? found.filter(({ path }) => isWithin(joinPath(view.prefix, folder), path)) : found;
    if (found.length > 0) return near.length === 1 ? near : [];
  }
  return [];
}

/** A test that is compiled first runs from such a folder. */
const BUILT = /^(?:.*\/)?(?:dist|build|out)\//;
const byStem = derived(({ files }: Graph) => groupBy(files, ({ path }) => withoutExtension(baseName(path))));
