// From what a caller wrote to the file or the symbol that is meant.
import { ReforgeError } from '@reforge/host/internal';
import { DefinitionFlag } from '@reforge/parser/internal';
import { distance } from 'fastest-levenshtein';
import { groupBy } from '../base/collections.ts';
import { baseName, compareText } from '../base/paths.ts';
import type { Graph } from './graph.ts';
import { isCallableKind, lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from './resolve/program.ts';
import type { View } from './view.ts';

export interface SymbolQuery {
  /** A name, or `Parent.name`. */
  symbol: string;
  file?: string | undefined;
  /** Any line of the declaration. */
  line?: number | undefined;
}

const MAX_LISTED = 10;

export function findSourceFile(view: View, path: string): SourceFile {
  const { program, unread, tree, files } = view.graph;
  const located = view.locate(path);
  const file = program.fileAt(located);
  if (file) return file;
  if (tree.hasFolder(located)) throw new ReforgeError('NOT_A_FILE', `${path} is a folder`, 'name a file in it');
  if (tree.has(located)) {
    const reason = unread.find((it) => it.file === located)?.reason ?? 'it is not a source file';
    throw new ReforgeError('FILE_NOT_ANALYSED', `${path} was not analysed: ${reason}`, 'name a source file');
  }
  const near = nearest(
    baseName(located),
    files.map((it) => view.show(it.path)),
    baseName,
  );
  throw new ReforgeError(
    'FILE_NOT_FOUND',
    `${path} does not exist, or is ignored`,
    near.length > 0 ? `the nearest files are ${near.join(', ')}` : 'check the path',
  );
}

/** The definitions of one symbol: overloads and merged declarations come together. */
export function findSymbol(view: View, query: SymbolQuery): SymbolId[] {
  const { graph } = view;
  const { program } = graph;
  const file = query.file === undefined ? undefined : findSourceFile(view, query.file);
  const name = program.byName.has(query.symbol) ? query.symbol : query.symbol.split(/\.|::/).at(-1)!;
  const wanted = name === query.symbol ? name : query.symbol.replaceAll('::', '.');
  const namesakes = program.byName.get(name) ?? [];
  const scope = namesakes.some((it) => view.includes(program.fileOf(it).path)) ? view : view.withLinked();
  const named = namesakes.filter((symbol) => {
    const isHere = file ? program.fileOf(symbol) === file : scope.includes(program.fileOf(symbol).path);
    return (
      isHere && program.definition(symbol).kind !== 'impl' && `.${qualifiedName(graph, symbol)}`.endsWith(`.${wanted}`)
    );
  });
  const matches = narrow(graph, [...groupBy(named, (symbol) => identityOf(graph, symbol)).values()], query.line);
  if (matches.length === 1) return matches[0]!;
  if (named.length > 0)
    throw ambiguity(view, query, matches.length > 0 ? matches.map((it) => it[0]!) : named, matches.length > 0);
  const names = file ? file.facts.definitions.map((it) => it.name) : [...program.byName.keys()];
  const near = nearest(name, names, (it) => it);
  const problem = `${query.symbol} is not defined in ${query.file ?? 'this repository'}`;
  throw new ReforgeError(
    'SYMBOL_NOT_FOUND',
    problem,
    near.length > 0 ? `the nearest names are ${near.join(', ')}` : 'check the name',
  );
}

/** Such as `Parent.name`. */
export function qualifiedName({ program, evaluator }: Graph, symbol: SymbolId): string {
  const names: string[] = [];
  for (let at = symbol; at !== NO_SYMBOL && names.length < MAX_LISTED; at = evaluator.holderOf(at))
    names.unshift(program.definition(at).name);
  return names.filter(Boolean).join('.');
}

function identityOf(graph: Graph, symbol: SymbolId): string {
  const { program, evaluator } = graph;
  const file = program.fileOf(symbol);
  const { kind } = program.definition(symbol);
  const { separatesCallables, hasOverloads } = evaluator.resolverOf(file).semantics;
  const space = (separatesCallables || hasOverloads) && isCallableKind(kind);
  return `${file.id} ${program.parent(symbol)} ${evaluator.holderOf(symbol)} ${space}`;
}

function narrow({ program }: Graph, matches: SymbolId[][], line: number | undefined): SymbolId[][] {
  const keep = (groups: SymbolId[][], test: (symbol: SymbolId) => boolean) =>
    groups.filter((group) => group.some(test));
  const prefer = (groups: SymbolId[][], test: (symbol: SymbolId) => boolean) =>
    keep(groups, test).length > 0 ? keep(groups, test) : groups;
  const lineAt = (symbol: SymbolId, part: 'start' | 'nameStart' | 'end') =>
    lineOf(program.fileOf(symbol), program.definition(symbol)[part]);
  let groups = matches;
  if (line !== undefined) {
    groups = keep(groups, (it) => lineAt(it, 'start') <= line && line <= lineAt(it, 'end'));
    groups = prefer(groups, (it) => lineAt(it, 'nameStart') === line);
  }
  return prefer(
    groups,
    (it) => program.definition(it).kind !== 'constructor' && !(program.definition(it).flags & DefinitionFlag.Local),
  );
}

function ambiguity(view: View, query: SymbolQuery, symbols: SymbolId[], isAmbiguous: boolean): ReforgeError {
  const { program } = view.graph;
  const places = symbols.slice(0, MAX_LISTED).map((symbol) => {
    const file = program.fileOf(symbol);
    return `${qualifiedName(view.graph, symbol)} (${view.show(file.path)}:${lineOf(file, program.definition(symbol).nameStart)})`;
  });
  const list = places.join(', ') + (symbols.length > MAX_LISTED ? ` and ${symbols.length - MAX_LISTED} more` : '');
  return isAmbiguous
    ? new ReforgeError('AMBIGUOUS_SYMBOL', `${query.symbol} could be ${list}`, 'add its parent, file or line')
    : new ReforgeError('SYMBOL_NOT_FOUND', `${query.symbol} is not defined at line ${query.line}`, `it is ${list}`);
}

function nearest(wanted: string, candidates: readonly string[], nameOf: (candidate: string) => string): string[] {
  const scored = [...new Set(candidates)]
    .filter(Boolean)
    .map((it) => ({ it, cost: distance(wanted.toLowerCase(), nameOf(it).toLowerCase()) }));
  return scored
    .sort((a, b) => a.cost - b.cost || compareText(a.it, b.it))
    .slice(0, 5)
    .map(({ it }) => it);
}
