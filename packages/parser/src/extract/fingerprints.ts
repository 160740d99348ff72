// Cuts the functions of a tree into hashed pieces, in one pass and without recursion.
import {
  LINES_SHIFT,
  MAX_PIECE_COUNT,
  mixHash,
  PIECE_SIZE,
  Piece,
  PieceFlag,
  TOKENS_SHIFT,
} from '../facts/fingerprints.ts';
import { NONE, type Node, type SyntaxTree } from '../syntax/tree.ts';
import { IntList } from './int-list.ts';
import { nodeRoles, Role } from './node-roles.ts';

/** An expression with this many tokens is a piece of its own, so that one change spoils little of a long statement. */
const PIECE_TOKENS = 16;
/** A list is a data table, and counts as one literal, if it has this many entries and literals make this share. */
const TABLE_ENTRIES = 4;
const TABLE_LITERAL_SHARE = 1 / 3;
const IDENTIFIER_SHAPE = 1;
const LITERAL_SHAPE = 2;

const MASKED_NAME = /[\w.]+/y;

/** Is asked about the first statement of each block. */
export type DocstringTest = (tree: SyntaxTree, statement: Node) => boolean;

/** Rows of `PIECE_SIZE`. */
export function fingerprint(
  tree: SyntaxTree,
  text: string,
  lineStarts: Int32Array,
  isDocstring?: DocstringTest,
): Int32Array {
  return new Fingerprinter(tree, text, lineStarts, isDocstring).run();
}

/** A node that is being read, with the tokens in it that no piece has taken yet. */
class Frame {
  node = NONE;
  flags = 0;
  shape = 0;
  text = 0;
  names = 0;
  tokens = 0;
  lines = 0;
  /** Two for each literal, less one for each identifier. */
  dataness = 0;
  hasTable = false;
  /** These count all that is in the node. */
  identifiers = 0;
  literals = 0;
  statements = 0;
  /** Among its children. */
  commas = 0;
  repeats = 0;
  lastShape = 0;
  /** The length of the table when the node began. */
  firstRow = 0;
  /** Of a function. */
  body = NONE;

  clearTokens(): void {
    this.shape = this.text = this.names = this.tokens = this.lines = this.dataness = 0;
    this.hasTable = false;
  }
}

class Fingerprinter {
  readonly #tree: SyntaxTree;
  readonly #unmasked: string;
  readonly #roles: Uint16Array;
  readonly #hashes: Int32Array;
  readonly #lineStarts: Int32Array;
  readonly #isDocstring: DocstringTest | undefined;
  readonly #rows = new IntList();
  /** Reused, to spare an allocation for each node. */
  readonly #frames: Frame[] = [];
  #depth = -1;
  #nextLine = 0;
  #nextLineStart = 0;

  constructor(tree: SyntaxTree, text: string, lineStarts: Int32Array, isDocstring: DocstringTest | undefined) {
    const { roles, hashes } = nodeRoles(tree.vocabulary);
    this.#tree = tree;
    this.#unmasked = text;
    this.#roles = roles;
    this.#hashes = hashes;
    this.#lineStarts = lineStarts;
    this.#isDocstring = isDocstring;
  }

  run(): Int32Array {
    const { count, types, afters } = this.#tree.flat;
    for (let node = 0; node < count; ) {
      const isFunction = this.#roles[types[node]!]! & Role.Function && this.#bodyOf(node) !== NONE;
      if (isFunction) this.#readFunction(node);
      node = isFunction ? afters[node]! : node + 1;
    }
    return this.#rows.view();
  }

  #readFunction(top: Node): void {
    const { types, afters, parents } = this.#tree.flat;
    for (let node = this.#open(top, 0); this.#depth >= 0; ) {
      const frame = this.#frames[this.#depth]!;
      if (node >= afters[frame.node]!) {
        this.#close(frame);
        continue;
      }
      if (node === frame.body) this.#emit(frame, PieceFlag.Signature, this.#tree.start(node));
      const role = this.#roles[types[node]!]!;
      const isStatement = this.#roles[types[parents[node]!]!]! & Role.Block && role & Role.Named;
      if (role & Role.Skipped || (isStatement && frame.statements === 0 && this.#isDocstring?.(this.#tree, node))) {
        node = afters[node]!;
      } else if (role & (Role.Identifier | Role.Literal) || afters[node] === node + 1) {
        this.#addToken(frame, node, role);
        node = afters[node]!;
      } else if (afters[node + 1] === afters[node] && !isStatement && !(role & (Role.Block | Role.Function))) {
        // A mere wrapper, which one grammar may have where another has none.
        node++;
      } else {
        const inherited = frame.flags & PieceFlag.Signature || node < frame.body ? PieceFlag.Signature : 0;
        const place = frame.statements === 0 ? PieceFlag.Statement | PieceFlag.First : PieceFlag.Statement;
        node = this.#open(node, isStatement ? place : inherited);
      }
    }
  }

  /** Returns the first node to read in it. */
  #open(node: Node, flags: number): Node {
    if (++this.#depth === this.#frames.length) this.#frames.push(new Frame());
    const frame = this.#frames[this.#depth]!;
    const body = this.#roleOf(node) & Role.Function ? this.#bodyOf(node) : NONE;
    frame.clearTokens();
    frame.identifiers = frame.literals = frame.statements = frame.commas = frame.repeats = frame.lastShape = 0;
    frame.node = node;
    frame.body = body;
    frame.firstRow = this.#rows.length;
    frame.flags = body === NONE ? flags : (flags & ~PieceFlag.Signature) | PieceFlag.Function;
    return body === NONE ? node + 1 : this.#afterName(node, body);
  }

  #close(frame: Frame): void {
    const parent = --this.#depth < 0 ? undefined : this.#frames[this.#depth];
    if (isTable(frame)) this.#collapse(frame);
    if (parent) {
      parent.identifiers += frame.identifiers;
      parent.literals += frame.literals;
      parent.statements += frame.statements + (frame.flags & PieceFlag.Statement);
      if (frame.shape === parent.lastShape) parent.repeats++;
      parent.lastShape = frame.shape;
    }
    if (frame.flags & (PieceFlag.Statement | PieceFlag.Function) || frame.tokens >= PIECE_TOKENS) {
      this.#emit(frame, frame.flags, this.#tree.end(frame.node));
    } else if (parent) {
      absorb(parent, frame);
    }
  }

  /** Leaves only a table's text, which still tells an exact copy from another. */
  #collapse(frame: Frame): void {
    const rows = this.#rows;
    let { text } = frame;
    for (let row = frame.firstRow; row < rows.length; row += PIECE_SIZE)
      text = mixHash(text, rows.values[row + Piece.Text]!);
    rows.length = frame.firstRow;
    frame.shape = LITERAL_SHAPE;
    frame.text = text;
    frame.tokens = frame.literals = 1;
    frame.dataness = 2;
    frame.hasTable = true;
    frame.lines = Math.min(frame.lines, 1);
    frame.names = frame.identifiers = 0;
  }

  #emit(frame: Frame, flags: number, end: number): void {
    const rows = this.#rows;
    const tokens = Math.min(frame.tokens, MAX_PIECE_COUNT);
    const lines = Math.min(frame.lines, MAX_PIECE_COUNT);
    const content = (frame.dataness > 0 ? PieceFlag.Data : 0) | (frame.hasTable ? PieceFlag.Table : 0);
    rows.push(this.#tree.start(frame.node));
    rows.push(end);
    rows.push(flags | content | (tokens << TOKENS_SHIFT) | (lines << LINES_SHIFT));
    rows.push(frame.shape);
    rows.push(frame.text);
    rows.push(frame.names);
    frame.clearTokens();
  }

  #addToken(frame: Frame, node: Node, role: number): void {
    const { source, flat } = this.#tree;
    const start = flat.starts[node]!;
    const end = flat.ends[node]!;
    let shape = this.#hashes[flat.types[node]!]!;
    const text = role & Role.Named ? hashText(source, start, end) : shape;
    // Blank text between tags, and tokens that the grammar supplied, are not code.
    if (text === 0 || start === end) return;
    frame.tokens++;
    if (start >= this.#nextLineStart) {
      frame.lines++;
      this.#passLinesUpTo(start);
    }
    if (role & Role.Comma) frame.commas++;
    if (role & (Role.Comma | Role.Semicolon)) return;
    if (role & Role.Identifier) {
      shape = IDENTIFIER_SHAPE;
      frame.identifiers++;
      frame.dataness--;
      if (isSharedName(source, start, end)) frame.names |= 1 << (mixHash(0, text) >>> 27);
    } else if (role & Role.Literal) {
      shape = LITERAL_SHAPE;
      frame.literals++;
      frame.dataness += 2;
    }
    frame.shape = mixHash(frame.shape, shape);
    frame.text = mixHash(frame.text, source[start] === this.#unmasked[start] ? text : this.#hashMasked(start));
  }

  /** A name that was hidden from the grammar still tells one copy from another. */
  #hashMasked(start: number): number {
    MASKED_NAME.lastIndex = start;
    return hashText(this.#unmasked, start, start + (MASKED_NAME.exec(this.#unmasked)?.[0].length ?? 1));
  }

  #passLinesUpTo(offset: number): void {
    const starts = this.#lineStarts;
    while (this.#nextLine < starts.length && starts[this.#nextLine]! <= offset) this.#nextLine++;
    this.#nextLineStart = this.#nextLine < starts.length ? starts[this.#nextLine]! : this.#tree.source.length;
  }

  /** A lambda may be its own block. */
  #bodyOf(func: Node): Node {
    const tree = this.#tree;
    if (this.#roleOf(func) & Role.Block) return func;
    for (let child = func + 1; child < tree.after(func); child = tree.after(child)) {
      if (this.#roleOf(child) & (Role.Block | Role.Body) || tree.fieldName(child) === 'body') return child;
    }
    return NONE;
  }

  #afterName(func: Node, body: Node): Node {
    const tree = this.#tree;
    for (let child = func + 1; child < body; child = tree.after(child)) {
      if (tree.fieldName(child) === 'name') return tree.after(child);
    }
    return func + 1;
  }

  #roleOf(node: Node): number {
    return this.#roles[this.#tree.flat.types[node]!]!;
  }
}

function absorb(parent: Frame, child: Frame): void {
  if (child.tokens === 0) return;
  parent.shape = mixHash(parent.shape, child.shape);
  parent.text = mixHash(parent.text, child.text);
  parent.names |= child.names;
  parent.tokens += child.tokens;
  parent.lines += child.lines;
  parent.dataness += child.dataness;
  parent.hasTable ||= child.hasTable;
}

function isTable({ commas, repeats, statements, literals, identifiers, flags }: Frame): boolean {
  const isList = Math.max(commas, repeats) + 1 >= TABLE_ENTRIES && statements === 0 && !(flags & PieceFlag.Function);
  return isList && literals >= Math.max(TABLE_ENTRIES, TABLE_LITERAL_SHARE * (literals + identifiers));
}

/** Without line ends and indentation, which change when code is pasted; 0 if there is nothing else. */
function hashText(source: string, start: number, end: number): number {
  let hash = 0;
  let isIndent = false;
  for (let at = start; at < end; at++) {
    const code = source.charCodeAt(at);
    isIndent = code <= 32 && (isIndent || code === 10 || code === 13);
    if (!isIndent) hash = Math.imul(hash ^ code, 0x01000193);
  }
  return hash;
}

/** Whether the identifier looks like a member, a callee, a type or a constant, and not like a variable. */
function isSharedName(source: string, start: number, end: number): boolean {
  const first = source[start]!;
  const isMember = source[start - 1] === '.' && source[start - 2] !== '.';
  return isMember || source[end] === '(' || (first >= 'A' && first <= 'Z');
}
