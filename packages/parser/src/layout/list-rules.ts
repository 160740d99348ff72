// How a language says which of its nodes are lists, and what becomes of one that loses its last item.
import type { Node, SyntaxTree } from '../syntax/tree.ts';
import type { ItemList } from './layout.ts';

export interface ListRule extends Partial<Pick<ItemList, 'hasCommas' | 'whenEmpty' | 'kind' | 'branchOf'>> {
  /** The field that the items fill. Default: every named child is one. */
  field?: string;
  /** The type of node that the items have, where others follow them. */
  only?: string;
}

/** By node type. */
export type ListRules = Record<string, ListRule | ((tree: SyntaxTree, node: Node) => ListRule)>;

export const BODY: ListRule = {};
export const GROUP: ListRule = { whenEmpty: 'goes' };
export const ENTRIES: ListRule = { hasCommas: true };
export const PARTS: ListRule = { hasCommas: true, whenEmpty: 'goes' };
export const NAMES: ListRule = { ...PARTS, kind: 'names' };
