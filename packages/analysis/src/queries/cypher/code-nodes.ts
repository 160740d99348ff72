// Files and symbols as nodes: their labels and properties.
import { DEFINITION_KINDS, type Definition, LANGUAGES, VISIBILITIES } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import { baseName, folderOf } from '../../base/paths.ts';
import { findDeadCode } from '../../findings/dead-code/dead-symbols.ts';
import type { DeadCode } from '../../findings/dead-code/findings.ts';
import { select } from '../../findings/selection.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { isInlineTest } from '../../graph/inline-tests.ts';
import { declarationsOf, type GraphNode, homeOf, isFileNode } from '../../graph/nodes.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { describeSymbol } from '../describe-symbol.ts';
import { Node, type Shape } from './engine/property-graph.ts';
import type { Value } from './engine/values.ts';

export class CodeNode extends Node {
  readonly id: GraphNode;
  readonly labels: readonly string[];
  readonly view: View;
  readonly file: SourceFile;
  readonly isInRoot: boolean;
  /** None for a file. */
  readonly definition: Definition | undefined;

  constructor(view: View, id: GraphNode) {
    super();
    this.id = id;
    this.view = view;
    this.file = homeOf(view.graph, id);
    this.isInRoot = view.includes(this.file.path);
    this.definition = isFileNode(view.graph, id) ? undefined : view.graph.program.definition(id);
    this.labels = this.definition ? LABELS_BY_KIND.get(this.definition.kind)! : ['File'];
  }

  get path(): string {
    return this.view.show(this.file.path);
  }

  /** As the ends of a relationship are shown. */
  get title(): string {
    return this.definition ? qualifiedName(this.view.graph, this.id) : this.path;
  }

  keys(): string[] {
    return [...this.#readers.keys()].filter((key) => this.property(key) !== null);
  }

  property(key: string): Value {
    return this.#readers.get(key)?.(this) ?? null;
  }

  summary(): Record<string, string | number> {
    if (!this.definition) return { kind: 'file', path: this.path };
    return { name: this.title, kind: this.definition.kind, file: this.path, line: lineAt(this, 'nameStart') };
  }

  get #readers(): Readers {
    return this.definition ? SYMBOL_READERS : FILE_READERS;
  }
}

type Readers = ReadonlyMap<string, (node: CodeNode) => Value | undefined>;

const FILE_READERS: Readers = new Map<string, (node: CodeNode) => Value>([
  ['path', ({ path }) => path],
  ['file', ({ path }) => path],
  ['name', ({ path }) => baseName(path)],
  ['kind', () => 'file'],
  ['folder', ({ path }) => folderOf(path)],
  ['language', ({ file }) => file.language],
  ['lines', ({ file }) => BigInt(file.facts.lineStarts.length)],
  ['role', ({ file }) => file.role],
  ['is_test', ({ file }) => file.role === 'test'],
  ['external_imports', externalImports],
]);

const SYMBOL_READERS: Readers = new Map<string, (node: CodeNode) => Value | undefined>([
  ['name', ({ definition }) => definition!.name],
  ['qualified_name', ({ title }) => title],
  ['kind', ({ definition }) => definition!.kind],
  ['file', ({ path }) => path],
  ['folder', ({ path }) => folderOf(path)],
  ['language', ({ file }) => file.language],
  ['line', (node) => BigInt(lineAt(node, 'nameStart'))],
  ['end_line', (node) => BigInt(lineAt(node, 'end'))],
  ['lines', (node) => BigInt(lineAt(node, 'end') - lineAt(node, 'start') + 1)],
  ['signature', ({ view, id }) => describeSymbol(view.graph, id).signature],
  ['doc', ({ view, id }) => describeSymbol(view.graph, id).doc],
  ['visibility', ({ definition }) => definition!.visibility],
  ['decorators', ({ definition }) => [...definition!.decorators]],
  ['is_test', ({ view, id, file }) => file.role === 'test' || isInlineTest(view.graph, id)],
  ['dead', deadness],
]);

const SYMBOL_KINDS = DEFINITION_KINDS.filter((kind) => kind !== 'impl');
const LABELS_BY_KIND = new Map<string, string[]>(
  SYMBOL_KINDS.map((kind) => [kind, [kind[0]!.toUpperCase() + kind.slice(1), 'Symbol']]),
);

export const LABELS: ReadonlyMap<string, Shape> = new Map([
  ['File', shapeOf(FILE_READERS, ['file'])],
  ['Symbol', shapeOf(SYMBOL_READERS, SYMBOL_KINDS)],
  ...[...LABELS_BY_KIND].map(([kind, [label]]) => [label!, shapeOf(SYMBOL_READERS, [kind])] as const),
]);

function shapeOf(readers: Readers, kinds: readonly string[]): Shape {
  const values: Record<string, readonly string[]> = {
    kind: kinds,
    language: LANGUAGES,
    role: ['source', 'test', 'fixture', 'example', 'migration', 'generated', 'ignored'],
    visibility: VISIBILITIES,
    dead: ['high', 'medium'],
  };
  return { properties: new Map([...readers.keys()].map((key) => [key, values[key]])) };
}

function lineAt({ file, definition }: CodeNode, part: 'start' | 'nameStart' | 'end'): number {
  return lineOf(file, definition![part] - Number(part === 'end'));
}

function externalImports({ view, file }: CodeNode): string[] {
  return [...new Set(view.graph.importTargets(file).flatMap((it) => (it.kind === 'external' ? [it.name] : [])))];
}

/** The findings of dead code, by file and name. */
export function deadCodeIn(view: View): Map<string, DeadCode[]> {
  const keyOf = ({ file, symbol }: DeadCode) => `${file}\0${symbol}`;
  if (!deadCode.has(view.graph)) deadCode.set(view.graph, groupBy(findDeadCode(select(view)), keyOf));
  return deadCode.get(view.graph)!;
}

const deadCode = new WeakMap<Graph, Map<string, DeadCode[]>>();

function deadness({ view, id, file, path, definition }: CodeNode): Value | undefined {
  const isHere = ({ line }: DeadCode) =>
    declarationsOf(view.graph, id).some((symbol) => {
      const { start, nameStart } = view.graph.program.definition(symbol);
      return lineOf(file, start) <= line && line <= lineOf(file, nameStart);
    });
  return deadCodeIn(view).get(`${path}\0${definition!.name}`)?.find(isHere)?.confidence;
}
