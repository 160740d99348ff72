// What makes a finding the same one in another state of the repository: files and names, never lines.
import { derived, groupBy } from '../../base/collections.ts';
import { joinPath } from '../../base/paths.ts';
import { linesIn, textHash } from '../../findings/duplicates/pieces.ts';
import { symbolAround } from '../../findings/duplicates/places.ts';
import type { FindingKind, Found } from '../../findings/scan/findings.ts';
import type { Graph } from '../../graph/graph.ts';
import { entriesOf, fullName } from '../../graph/pairing.ts';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';

export interface Identity {
  kind: FindingKind;
  /** One, or else each copy of a clone or each unit of a knot. */
  marks: Mark[];
  /** Of `low` confidence, so it does not excuse a surer finding. */
  low?: true;
}

export interface Mark {
  /** From the top of the repository. In a knot it may be a package or a crate. */
  file: string;
  /** A dotted symbol, a dependency, an imported name or a broken rule. */
  name?: string;
  /** A copy's lines of code. */
  lines?: number;
  /** Of a copy's tokens. */
  hash?: string;
}

/** An identity in the graph that it was found in. */
export interface Sighting<Kind extends FindingKind = FindingKind> extends Identity {
  kind: Kind;
  found: Found<Kind>;
  marks: SymbolMark[];
}

export type SymbolMark = Mark & { symbol?: SymbolId };

export function sight<Kind extends FindingKind>(view: View, kind: Kind, found: Found<Kind>): Sighting<Kind> {
  const isLow = 'confidence' in found && found.confidence === 'low';
  return { kind, found, marks: MARKS[kind](view, found), ...(isLow && { low: true }) };
}

export function markOf(graph: Graph, symbol: SymbolId): SymbolMark {
  const file = graph.program.fileOf(symbol);
  const name = namesIn(graph)(file)[symbol - file.firstSymbol]!;
  return { file: file.path, ...(name && { name }), symbol };
}

/** Equal for marks of the same file and name. */
export function placeOf({ file, name = '' }: Mark): string {
  return `${file}\0${name}`;
}

const MARKS: { [Kind in FindingKind]: (view: View, found: Found<Kind>) => SymbolMark[] } = {
  dead_code: (view, { file, symbol, end_line }) => [markNamed(view, file, symbol, end_line)],
  unused_files: (view, { file }) => [{ file: joinPath(view.prefix, file) }],
  unused_exports: (view, { file, symbol }) => [markNamed(view, file, symbol)],
  unused_imports: nameInFile,
  unused_dependencies: nameInFile,
  undeclared_dependencies: nameInFile,
  duplicates: ({ graph }, { members }) =>
    members.map((copy) => {
      const symbol = symbolAround(copy);
      const hash = (textHash(copy) >>> 0).toString(16).padStart(8, '0');
      return {
        ...(symbol === NO_SYMBOL ? { file: copy.file.path } : markOf(graph, symbol)),
        lines: linesIn(copy),
        hash,
      };
    }),
  god_files: (_, { file }) => [{ file: file.path }],
  circular: (_, { units }) => units.map((file) => ({ file })),
  complex_functions: (view, { file, symbol }) => [markNamed(view, file, symbol)],
  // By its rule, so that it stays the same when the imported file moves.
  boundary_violations: (view, { file, rule }) => [{ file: joinPath(view.prefix, file), name: rule }],
};

function nameInFile(view: View, { file, name }: { file: string; name: string }): Mark[] {
  return [{ file: joinPath(view.prefix, file), name }];
}

/** The definition of that name that ends on the line; or else the top-level one. */
function markNamed({ graph, prefix }: View, shown: string, name: string, endLine?: number): SymbolMark {
  const file = graph.program.fileAt(joinPath(prefix, shown))!;
  const places = placesIn(graph)(file);
  const index = (places.byEnd.get(`${name} ${endLine}`) ?? places.byFullName.get(name))?.[0];
  return index !== undefined ? markOf(graph, file.firstSymbol + index) : { file: file.path, name };
}

/** The indexes of a file's definitions. */
const placesIn = derived((graph: Graph) =>
  derived((file: SourceFile) => {
    const [{ definitions }, names] = [file.facts, namesIn(graph)(file)];
    return {
      byEnd: groupBy(definitions.keys(), (at) => `${definitions[at]!.name} ${lineOf(file, definitions[at]!.end - 1)}`),
      byFullName: groupBy(names.keys(), (at) => names[at]!),
    };
  }),
);

const namesIn = derived((graph: Graph) => derived((file: SourceFile) => entriesOf(graph, file).map(fullName)));
