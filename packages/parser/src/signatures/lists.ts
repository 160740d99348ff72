// Splits a list of parameters or of arguments at its commas.
import { type Node, ROOT, type Span, type SyntaxTree } from '../syntax/tree.ts';
import { tokensOf } from './nodes.ts';
import type { SignatureRules } from './rules.ts';
import type { BracketList } from './signatures.ts';

export interface Item extends Span {
  nodes: Node[];
}

export class ListReader {
  readonly #tree: SyntaxTree;
  readonly #text: string;
  readonly #rules: SignatureRules;
  /** The end of each comment by its start, and the reverse. */
  readonly #commentEnds = new Map<number, number>();
  readonly #commentStarts = new Map<number, number>();

  constructor(tree: SyntaxTree, text: string, rules: SignatureRules) {
    this.#tree = tree;
    this.#text = text;
    this.#rules = rules;
    tree.scan(ROOT, (node) => {
      if (!tree.isComment(node)) return true;
      const start = tree.start(node);
      const end = start + tree.text(node).trimEnd().length;
      this.#commentEnds.set(start, end);
      this.#commentStarts.set(end, start);
      return false;
    });
  }

  /** Items are cut from the text, and so have the modifiers and the attributes that a mask hid from the grammar. */
  read(list: Node): BracketList<Item> {
    const tree = this.#tree;
    const inside = { start: tree.start(list) + 1, end: tree.end(list) - 1 };
    const items: Item[] = [];
    let [start, nodes]: [number, Node[]] = [inside.start, []];
    const close = (end: number) => {
      if (nodes.length > 0) items.push({ ...this.#trimmed(start, end), nodes });
      [start, nodes] = [end + 1, []];
    };
    for (const part of this.#rules.partsOf?.(tree, list) ?? tokensOf(tree, list).slice(1, -1)) {
      if (tree.type(part) !== ',') nodes.push(part);
      else if (this.#text[tree.start(part)] === ',') close(tree.start(part));
    }
    close(inside.end);
    return { ...inside, hasBrackets: true, items };
  }

  #trimmed(from: number, to: number): Span {
    let [start, end] = [from, to];
    while (start < end && (/\s/.test(this.#text[start]!) || this.#commentEnds.has(start)))
      start = this.#commentEnds.get(start) ?? start + 1;
    while (start < end && (/\s/.test(this.#text[end - 1]!) || this.#commentStarts.has(end)))
      end = this.#commentStarts.get(end) ?? end - 1;
    return { start, end };
  }
}
