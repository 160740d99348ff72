// What unittest collects and calls, and the input that tests load.

import { baseName, folderOf } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { Roots } from '../../graph/support.ts';
import { importedFiles } from './imported-files.ts';
import { looksLikeTest } from './testing.ts';

const SET_UP = /^(?:(?:async)?(?:set_?up|tear_?down)(?:_?(?:module|class|testdata))?|load_tests|runTest)$/i;

export function addTestRoots(files: readonly SourceFile[], graph: Graph, roots: Roots): void {
  for (const file of files) {
    const hasTests = looksLikeTest(file);
    if (file.role === 'test') addTestInput(file, graph, roots);
    file.facts.definitions.forEach(({ name, kind }, index) => {
      const symbol = file.firstSymbol + index;
      // A mixin's tests run wherever it is written.
      if ((kind === 'method' && name.startsWith('test_')) || (hasTests && SET_UP.test(name)))
        roots.callBack(symbol, 'the test runner calls it');
      if (hasTests && kind === 'method' && name.startsWith('test')) collect(symbol, graph, roots);
    });
  }
}

/** A method is collected again for each subclass. */
export function collect(test: SymbolId, { program, hierarchy }: Graph, roots: Roots): void {
  const subclasses = program.definition(test).kind === 'method' ? hierarchy.descendants(program.parent(test)) : [];
  for (const it of [test, ...subclasses]) roots.use(it, 'the test runner collects it', 'test');
}

/** A module among the tests that nothing imports or collects is an app, a plugin or a sample for a type checker. */
function addTestInput(file: SourceFile, graph: Graph, roots: Roots): void {
  if (importedFiles(graph).has(file) || baseName(file.path).includes('test')) return;
  const reason = 'its file may be input that a test loads by its path';
  if (/^tests?$/.test(baseName(folderOf(file.path)))) roots.doubt(file, reason);
  else for (const symbol of graph.program.symbolsIn(file)) roots.use(symbol, reason, 'test');
}
