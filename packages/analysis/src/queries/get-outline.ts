// A file's imports and declarations, without their bodies.
import type { DefinitionKind, Language } from '@reforge/parser/internal';
import { groupBy } from '../base/collections.ts';
import type { BlindSpot } from '../base/file-tree.ts';
import { folderOf } from '../base/paths.ts';
import { blindSpots, incompleteField } from '../graph/blind-spots.ts';
import { findSourceFile } from '../graph/find-symbol.ts';
import type { Graph } from '../graph/graph.ts';
import { containerOf, symbolNode, symbolNodesIn } from '../graph/nodes.ts';
import { isCallableKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import type { View } from '../graph/view.ts';
import { type AnalysisOptions, openView } from '../workspace/open.ts';
import { describeSymbol } from './describe-symbol.ts';
import { symbolRow } from './node-rows.ts';

export interface OutlineOptions extends AnalysisOptions {
  file: string;
}

export interface OutlineImport {
  /** As written. */
  module: string;
  names?: string[];
  /** The file or the package's folder, if it is in the repository. */
  path?: string;
}

export interface OutlineSymbol {
  name: string;
  parent?: string;
  kind: DefinitionKind;
  /** The span of the whole declaration, with its decorators. */
  line: number;
  end_line: number;
  signature: string;
  decorators?: readonly string[];
  doc?: string;
  /** The signatures of its plain fields, which get no entries of their own. */
  fields?: string[];
  /** In a long outline, the names that a function's body declares, which get no entries either. */
  nested?: string[];
}

/** A file's imports and declarations, without their bodies. */
export interface Outline {
  root: string;
  file: string;
  language: Language;
  total_lines: number;
  imports: OutlineImport[];
  /** In the order of the text. */
  symbols: OutlineSymbol[];
  incomplete?: BlindSpot[];
}

const MAX_UNFOLDED = 60;

export async function getOutline(root: string, options: OutlineOptions): Promise<Outline> {
  const view = await openView(root, options);
  const { graph } = view;
  const file = findSourceFile(view, options.file);
  const all = symbolNodesIn(graph, file);
  const nested = all.length > MAX_UNFOLDED ? groupBy(all, (it) => outerFunction(graph, it)) : undefined;
  const nodes = nested ? (nested.get(NO_SYMBOL) ?? []) : all;
  const listed = new Set(nodes.filter((it) => graph.program.definition(it).kind !== 'field'));
  const isPlainField = (symbol: SymbolId) => {
    const { kind, decorators } = graph.program.definition(symbol);
    return kind === 'field' && decorators.length === 0 && listed.has(containerOf(graph, symbol));
  };
  const fields = groupBy(nodes.filter(isPlainField), (field) => containerOf(graph, field));
  const symbols = nodes
    .filter((it) => !isPlainField(it))
    .map((it) => outlineSymbol(view, it, fields.get(it), nested?.get(it)));
  const spots = blindSpots(graph).filter((spot) => spot.file === file.path);
  return {
    root: view.root,
    file: view.show(file.path),
    language: file.language,
    total_lines: file.facts.lineStarts.length,
    imports: importsOf(view, file),
    symbols: symbols.sort((a, b) => a.line - b.line),
    ...incompleteField(view, spots),
  };
}

/** The outermost function in whose body a symbol is declared, or `NO_SYMBOL`. */
function outerFunction(graph: Graph, symbol: SymbolId): SymbolId {
  let outer = NO_SYMBOL;
  for (let at = graph.program.parent(symbol); at !== NO_SYMBOL; at = graph.program.parent(at))
    if (isCallableKind(graph.program.definition(at).kind)) outer = symbolNode(graph, at);
  return outer;
}

function outlineSymbol(view: View, symbol: SymbolId, fields?: SymbolId[], nested?: SymbolId[]): OutlineSymbol {
  const { graph } = view;
  const { file, line, ...identity } = symbolRow(view, symbol);
  const { decorators } = graph.program.definition(symbol);
  const { signature, doc, start_line, end_line } = describeSymbol(graph, symbol);
  return {
    ...identity,
    line: start_line,
    end_line,
    signature,
    ...(decorators.length > 0 && { decorators }),
    ...(doc && { doc }),
    ...(fields && { fields: fields.map((field) => describeSymbol(graph, field).signature) }),
    ...(nested && { nested: [...new Set(nested.map((it) => graph.program.definition(it).name))] }),
  };
}

function importsOf(view: View, file: SourceFile): OutlineImport[] {
  const { imports } = file.facts;
  const targets = view.graph.importTargets(file);
  const written = [...imports.keys()].sort((a, b) => imports[a]!.start - imports[b]!.start);
  return [...groupBy(written, (at) => imports[at]!.specifier)].map(([module, indexes]) => {
    const names = [...new Set(indexes.map((at) => imports[at]!.name).filter(Boolean))];
    const files = indexes.map((at) => targets[at]!).flatMap((it) => ('files' in it ? it.files : []));
    const paths = new Set(files.map(({ path }) => path));
    const places = paths.size > 1 ? new Set([...paths].map(folderOf)) : paths;
    return {
      module,
      ...(names.length > 0 && { names }),
      ...(places.size === 1 && { path: view.show([...places][0]!) }),
    };
  });
}
