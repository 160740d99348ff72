// What finding unread fields must know of a language: what may read one without naming it, and what removing one disturbs.
import { DefinitionFlag } from '@reforge/parser/internal';
import { type SymbolUse, usesOf } from '../../edit/references.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';

/** What a place with a field's name does. A `namesake` is probably something else, though nothing shows it. */
export type Meaning = 'read' | 'write' | 'namesake';

export interface Field {
  /** A `field` is part of each instance, a `constant` of none, and a `member` is one of an enumeration's values. */
  form: 'field' | 'constant' | 'member';
  /** Where the definition does not say so itself. */
  isPrivate?: boolean;
  /** A constant that each instance shows among its attributes. */
  isOnInstances?: boolean;
  /** Where the file alone decides what its name means there, whatever the references say. */
  meaningIn?: (file: SourceFile) => Meaning | 'unrelated' | undefined;
  /** Outside code that is given its object only passes that on, as React does with props. */
  isOnlyCarried?: boolean;
  /** Other words by which code reads it, such as the name of a getter that the compiler writes. */
  otherNames?: readonly string[];
  /** What could read it all the same. It completes "but ...". */
  doubt?: string | undefined;
  /** Why deleting its declaration is not enough, or not safe. It completes "but ...". */
  obstacle?: string | undefined;
}

export interface Fields {
  /** Whether a symbol of another kind than `field` is judged as one. */
  isLikeField: ((graph: Graph, symbol: SymbolId) => boolean) | undefined;
  /** Undefined if something that does not name it is likely to read it. */
  describe(graph: Graph, symbol: SymbolId): Field | undefined;
  /** Matches the whole path of a function or a type that an initialiser may call without any effect. */
  pureCallee: RegExp;
}

export const RENUMBERS = 'removing it would renumber those after it';
export const IS_DECODED = 'a decoder fills it, so it may describe what another program sends';
export const IS_PARAMETER = 'the constructor takes it, so each call would have to change';

/** The fields that stand in a type, in order. */
export function fieldsOf({ program }: Graph, type: SymbolId): SymbolId[] {
  return program
    .children(type)
    .filter((it) => program.definition(it).kind === 'field')
    .sort((a, b) => a - b);
}

export function isStatic({ program }: Graph, symbol: SymbolId): boolean {
  return (program.definition(symbol).flags & DefinitionFlag.Static) !== 0;
}

/** Its own file, and those that name it. */
export function filesKnowing(graph: Graph, type: SymbolId): SourceFile[] {
  return [...new Set([graph.program.fileOf(type), ...usesOf(graph, type).map(({ file }) => file)])];
}

const NEAR = 120;

/** What stands just before a use of a type, and just after its name. */
export function around({ texts }: Graph, { file, offset }: SymbolUse): { before: string; after: string } {
  const text = texts.read(file.path);
  return {
    before: text.slice(Math.max(0, offset - NEAR), offset),
    after: text.slice(offset, offset + NEAR).replace(/^[\p{L}\p{N}_$]+/u, ''),
  };
}
