// The edges between files and symbols as relationships: their types and properties.
import { memoize } from '../../base/collections.ts';
import { lineOf } from '../../graph/resolve/program.ts';
import { EDGE_TYPES, type EdgeType, type SymbolEdge } from '../../graph/symbol-edges.ts';
import { type CodeNode, LABELS } from './code-nodes.ts';
import { Relationship, type TypeShape } from './engine/property-graph.ts';
import type { Value } from './engine/values.ts';

/** Every match by name alone has this type, so that no guess passes for a call. */
export const MAY_USE = 'MAY_USE';

const ANY = [...LABELS.keys()];
const SYMBOLS = ANY.filter((label) => label !== 'File');

export const TYPES: ReadonlyMap<string, TypeShape> = new Map([
  ...EDGE_TYPES.map((type) => [type.toUpperCase(), typeShape(type)] as const),
  [MAY_USE, { from: ANY, to: SYMBOLS, isOptIn: true, properties: propertiesWith(['name']) }],
]);

/** All the sites at which one node has one type of edge to another. If any of them is exact, only those count. */
export class CodeRelationship extends Relationship {
  readonly id: number;
  readonly type: string;
  readonly from: CodeNode;
  readonly to: CodeNode;
  readonly #sites: SymbolEdge[];

  constructor(id: number, from: CodeNode, to: CodeNode, sites: SymbolEdge[]) {
    super();
    const exact = sites.length > 1 ? sites.filter(({ certainty }) => certainty === 'exact') : sites;
    this.id = id;
    this.type = typeOf(sites[0]!);
    this.from = from;
    this.to = to;
    this.#sites = exact.length > 0 ? exact : sites;
  }

  keys(): string[] {
    return [...TYPES.get(this.type)!.properties.keys()];
  }

  property(key: string): Value {
    const { certainty, file, offset, type } = this.#sites[0]!;
    const { view } = this.from;
    if (key === 'certainty') return certainty;
    if (key === 'file') return view.show(file.path);
    if (key === 'line') return BigInt(lineOf(file, offset));
    if (key === 'count') return BigInt(this.#sites.length);
    if (key === 'lines')
      return [...new Set(this.#sites.filter((it) => it.file === file).map((it) => BigInt(lineOf(file, it.offset))))];
    if (key !== 'kind' || type !== 'imports') return null;
    return view.graph.importEdges(file).find(({ to }) => to === this.to.file)!.kind;
  }

  summary(): Record<string, string | number> {
    const { certainty, file, offset } = this.#sites[0]!;
    const site = { file: this.from.view.show(file.path), line: lineOf(file, offset) };
    return { from: this.from.title, type: this.type, to: this.to.title, certainty, ...site };
  }
}

const typeName = memoize((type: EdgeType) => type.toUpperCase());

function typeOf({ type, certainty }: SymbolEdge): string {
  return certainty === 'name' ? MAY_USE : typeName(type);
}

function typeShape(type: EdgeType): TypeShape {
  const properties = propertiesWith(['exact', 'dispatch']);
  if (type !== 'imports') return { from: ANY, to: SYMBOLS, properties };
  return { from: ['File'], to: ['File'], properties: properties.set('kind', ['runtime', 'type', 'lazy']) };
}

function propertiesWith(certainties: string[]): Map<string, string[] | undefined> {
  const open = ['file', 'line', 'lines', 'count'].map((key) => [key, undefined] as const);
  return new Map<string, string[] | undefined>([['certainty', certainties], ...open]);
}
