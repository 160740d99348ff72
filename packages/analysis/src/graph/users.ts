// Finds the references to a symbol.
import { isPlainWord } from '@reforge/parser/internal';
import { append, derived } from '../base/collections.ts';
import { findBoundUses, type Site, siteAt, usesBySymbol } from './bound-uses.ts';
import { CERTAINTIES, type Graph } from './graph.ts';
import { mentionsByName } from './mentioned-names.ts';
import type { SourceFile, SymbolId } from './resolve/program.ts';

/** Every place that uses any of `symbols`, which share one name. */
export function findUses(graph: Graph, symbols: readonly SymbolId[]): Site[] {
  const { program, hierarchy } = graph;
  const { name } = program.definition(symbols[0]!);
  const { possible } = usesBySymbol(graph);
  const sites = symbols.flatMap((it) => [...findBoundUses(graph, it), ...possible.sitesOf(it, 'name')]);
  // An override does not use its base, but must keep its name and fit its signature.
  for (const override of symbols.flatMap((it) => hierarchy.overriding(it))) {
    sites.push({
      file: program.fileOf(override),
      offset: program.definition(override).nameStart,
      owner: override,
      certainty: 'name',
    });
  }
  for (const file of filesByUnboundName(graph).get(name) ?? []) {
    const { references, mentions } = file.facts;
    for (const reference of graph.links(file).loose.get(name) ?? NONE) {
      if (symbols.some((it) => graph.couldMean(file, reference, it)))
        sites.push(siteAt(file, references, reference, 'name'));
    }
    for (const row of mentionsByName(file.facts).get(name) ?? NONE) {
      if (symbols.some((it) => stringCouldMean(graph, mentions.text(row), it)))
        sites.push(siteAt(file, mentions, row, 'name'));
    }
  }
  return surestAtEachPlace(sites);
}

/** Given that the string holds the symbol's name. A top-level symbol is looked up in a module, which a plain word does not name. */
export function stringCouldMean(graph: Graph, text: string, symbol: SymbolId): boolean {
  if (isPlainWord(text) && !graph.isMemberLike(symbol)) return false;
  return graph.supportOf(graph.program.fileOf(symbol).language).isReachableByName(graph, symbol);
}

const NONE: readonly number[] = [];

/** The files that hold a name in a string, or in a reference that nothing binds. */
export const filesByUnboundName = derived((graph: Graph) => {
  const files = new Map<string, SourceFile[]>();
  for (const file of graph.files) {
    const { loose } = graph.links(file);
    for (const name of loose.keys()) append(files, name, file);
    for (const name of mentionsByName(file.facts).keys()) if (!loose.has(name)) append(files, name, file);
  }
  return files;
});

function surestAtEachPlace(sites: Site[]): Site[] {
  sites.sort(
    (a, b) =>
      a.file.id - b.file.id ||
      a.offset - b.offset ||
      CERTAINTIES.indexOf(a.certainty) - CERTAINTIES.indexOf(b.certainty),
  );
  return sites.filter((site, at) => site.file !== sites[at - 1]?.file || site.offset !== sites[at - 1]!.offset);
}
