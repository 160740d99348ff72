// What a file's top-level names need of each other, and of the files that it imports.
import { isListing, TOP_LEVEL, Use } from '@reforge/parser/internal';
import { closure, memoizeIn, sum } from '../../base/collections.ts';
import { nameUses } from '../../edit/move/selection.ts';
import { contains } from '../../edit/text/spans.ts';
import { boundReferences } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, NO_SYMBOL, type SourceFile } from '../../graph/resolve/program.ts';
import { optionsOf, symbolsOf } from '../../graph/resolve/values.ts';
import { supportOf } from '../../languages/index.ts';

/** Stands for the code outside every definition. */
const LOOSE = '';

/** For each top-level name: the bare names that its code uses at run time. */
const usesByName = memoizeIn((_: Graph, file: SourceFile) => {
  const { loading } = supportOf(file.language);
  const countsTypes = loading.unit === 'module' && loading.evaluatesTypes;
  const definitions = file.facts.definitions.filter(({ parent }) => parent === TOP_LEVEL);
  const uses = new Map([LOOSE, ...definitions.map(({ name }) => name)].map((it) => [it, new Set<string>()]));
  const exports = new Set(file.facts.exports.map(({ start }) => start));
  for (const { name, offset, use } of nameUses(file)) {
    if (isListing(use) || exports.has(offset) || (use === Use.Type && !countsTypes)) continue;
    uses.get(definitions.find((it) => contains(it, offset))?.name ?? LOOSE)!.add(name);
  }
  return uses;
});

/** A part of a file that could stand by itself. */
export interface Piece {
  /** What was asked for, with all that it needs of its own file. */
  names: ReadonlySet<string>;
  lines: number;
  /** The bare names that it uses, and those that the rest of the file does. */
  uses: ReadonlySet<string>;
  restUses: ReadonlySet<string>;
  /** Nothing would be left of the file. */
  isAll: boolean;
}

export function pieceOf(graph: Graph, file: SourceFile, asked: Iterable<string>): Piece {
  const all = usesByName(graph, file);
  const names = closure(asked, (name) => [...(all.get(name) ?? [])].filter((it) => all.has(it)));
  const usesWhere = (isInside: boolean) =>
    new Set([...all].flatMap(([name, uses]) => (names.has(name) === isInside ? [...uses] : [])));
  const definitions = file.facts.definitions.filter(({ parent, name }) => parent === TOP_LEVEL && names.has(name));
  return {
    names,
    lines: sum(definitions.map(({ start, end }) => lineOf(file, end) - lineOf(file, start) + 1)),
    uses: usesWhere(true),
    restUses: usesWhere(false),
    isAll:
      names.size === all.size - 1 &&
      all.get(LOOSE)!.size === 0 &&
      file.facts.imports.every(({ alias, kind }) => kind !== 'runtime' || usesWhere(true).has(alias)),
  };
}

/** The top-level names of `home` that a file takes by an import. Undefined if it needs the module itself. */
export function namesTaken(graph: Graph, file: SourceFile, index: number, home: SourceFile): string[] | undefined {
  const { program, evaluator } = graph;
  const { name, alias } = file.facts.imports[index]!;
  const value = graph.importValue(file, index);
  const isModule = optionsOf(value).some(({ kind }) => kind === 'module');
  const isWhole = nameUses(file).some((it) => it.name === alias && it.use !== Use.Qualifier && !isListing(it.use));
  if (isModule && (isWhole || (!alias && name !== '*'))) return undefined;
  const symbols = isModule ? boundReferences(graph, file).map(({ symbol }) => symbol) : symbolsOf(value);
  const own = symbols.filter((it) => program.fileOf(it) === home && evaluator.holderOf(it) === NO_SYMBOL);
  return own.length > 0 ? [...new Set(own.map((it) => program.definition(it).name))] : undefined;
}
