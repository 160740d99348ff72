// Symbols that a framework offers under their names, as it does a template's filters. One that nothing names is not used.
import { DefinitionFlag } from '@reforge/parser/internal';
import { getsFindings } from '../base/file-roles.ts';
import type { Graph } from '../graph/graph.ts';
import { mentionsByName } from '../graph/mentioned-names.ts';
import type { SourceFile, SymbolId } from '../graph/resolve/program.ts';
import { forEachOccurrence } from '../graph/word-search.ts';

/** In a decorator, it is another name for the symbol. */
const QUOTED_WORD = /['"](\w+)['"]/g;
const FIRST_WORD = /^[a-z]+_?/;

export function unnamedAmong(graph: Graph, files: readonly SourceFile[], offered: readonly SymbolId[]): SymbolId[] {
  const { program, texts } = graph;
  const judged = offered.filter(
    (it) => getsFindings(program.fileOf(it).role) && !(program.definition(it).flags & DefinitionFlag.Ignored),
  );
  if (judged.length === 0) return [];
  const aliasesOf = (symbol: SymbolId) => {
    const { start, nameStart } = program.definition(symbol);
    const decorators = texts.read(program.fileOf(symbol).path).slice(start, nameStart);
    return [...decorators.matchAll(QUOTED_WORD)].map(([, word]) => word!);
  };
  const words = judged.flatMap((it) => [program.definition(it).name, ...aliasesOf(it)]);
  const counts = new Map<string, number>();
  forEachOccurrence(graph, files, words, (word) => counts.set(word, (counts.get(word) ?? 0) + 1));
  const quoted = new Set(files.flatMap(({ facts }) => [...mentionsByName(facts).keys()].map((it) => it.toLowerCase())));
  return judged.filter((symbol) => {
    const { name } = program.definition(symbol);
    const own = [...(program.byName.get(name) ?? []).map(() => name), ...aliasesOf(symbol)];
    const isWritten = (word: string) =>
      (counts.get(word) ?? 0) > own.filter((it) => it === word).length || texts.filesWith(word).length > 0;
    // As in `'set' + key`, where the key is a string somewhere.
    return !own.some(isWritten) && !quoted.has(name.replace(FIRST_WORD, '').toLowerCase());
  });
}
