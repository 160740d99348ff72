// Walks a tree with a language's handlers and collects the file's facts.
import { EMPTY, type Expr, type NameId, NOTHING, OUTSIDE, UNKNOWN } from '../facts/expressions.ts';
import {
  type Definition,
  DefinitionFlag,
  type DefinitionKind,
  type Export,
  type Gap,
  type Import,
  TOP_LEVEL,
  Use,
  type Visibility,
} from '../facts/facts.ts';
import { byTypeId, NONE, type Node, type SyntaxTree } from '../syntax/tree.ts';
import { KEEP_MARK, leadingComments } from './comments.ts';
import { ExpressionBuilder } from './expression-builder.ts';
import { IntList } from './int-list.ts';
import { Scopes } from './scopes.ts';
import { StringCollector } from './strings.ts';
import { TransferCollector, type TransferRules } from './transfers.ts';

/**
 * Reads one node and everything below it, and returns its value if it has one.
 * `expected` is the type that the context asks for; it gives a lambda's parameters their types.
 */
// biome-ignore lint/suspicious/noConfusingVoidType: a statement's handler returns nothing
export type Handler<W> = (walker: W, node: Node, expected: Expr) => Expr | void;

/** By named node type. A node without a handler is looked through. */
export type Handlers<W> = Record<string, Handler<W>>;

// Handlers that several languages use.
export const outside = () => OUTSIDE;
export const nothing = () => NOTHING;
export const skipped = () => {};
/** For a node that has the value of its first child. `wrapped` also passes on what is expected of it. */
export const inner = (w: Walker, node: Node) => w.visit(w.tree.firstNamed(node));
export const wrapped = (w: Walker, node: Node, expected: Expr) => w.visit(w.tree.firstNamed(node), expected);

/** For an expression, such as `throw`, that gives its place no value. */
export function valueless(w: Walker, node: Node): Expr {
  w.visitChildren(node);
  return NOTHING;
}

export interface Declaration {
  kind: DefinitionKind;
  /** The whole declaration, with its decorators and modifiers. */
  node: Node;
  /** Its first decorator, where the grammar keeps that outside `node`. */
  first?: Node;
  nameNode: Node;
  /** For a name that is not the text of `nameNode`. */
  name?: string;
  /** The body or initialiser, at which the signature ends. */
  body?: Node;
  visibility?: Visibility;
  flags?: number;
  /** The current owner, unless given. */
  parent?: number;
}

/** What a language works out about a declaration. Passing it apart spares a copy, which is slow for so many shapes. */
type Standing = Pick<Declaration, 'name' | 'visibility' | 'flags'>;

export interface WalkRules {
  /** Undefined if the language's roots say what outside code may call, so that nothing reads `facts.transfers`. */
  transfers: TransferRules | undefined;
  /** The comments that tell the language's other tools to keep a declaration. */
  keepMark?: RegExp;
}

/** Only handlers recurse, and only this deep. What lies deeper is reported as a gap. */
const MAX_NESTING = 400;

export class Walker {
  readonly tree: SyntaxTree;
  readonly build: ExpressionBuilder = new ExpressionBuilder((callee, args) => this.transfers?.noteCall(callee, args));
  readonly locals = new Scopes(this.build);
  /** Type parameters and local types, which no variable shadows. */
  readonly localTypes = new Scopes(this.build);
  readonly strings = new StringCollector(this.build);
  readonly transfers: TransferCollector | undefined;
  readonly definitions: Definition[] = [];
  readonly imports: Import[] = [];
  readonly exports: Export[] = [];
  readonly references = new IntList();
  readonly calls = new IntList();
  readonly gaps: Gap[] = [];
  readonly directives: string[] = [];
  /** The definition to which references now belong. */
  owner = TOP_LEVEL;
  packageName = '';
  flags = 0;

  readonly #handlers: (Handler<never> | undefined)[];
  /** Those that the file has anywhere. */
  readonly #keepMarks: RegExp[];
  #depth = 0;

  constructor(tree: SyntaxTree, handlers: Handlers<never>, { transfers, keepMark }: WalkRules) {
    this.tree = tree;
    this.transfers = transfers && new TransferCollector(this, transfers);
    this.#handlers = byTypeId(handlers, tree.vocabulary);
    this.#keepMarks = [KEEP_MARK, keepMark ?? []].flat().filter((mark) => mark.test(tree.source));
  }

  /** Runs the node's handler, or else visits its children. */
  visit(node: Node, expected: Expr = UNKNOWN): Expr {
    if (node === NONE) return UNKNOWN;
    const handler = this.#handlers[this.tree.flat.types[node]!];
    if (!handler) {
      this.visitChildren(node);
      return UNKNOWN;
    }
    if (!this.descend(node)) return UNKNOWN;
    const value = handler(this as never, node, expected) ?? UNKNOWN;
    this.ascend();
    this.transfers?.noteValue(node, value, expected);
    return this.traced(node, value, expected);
  }

  /** For a node that is read without `visit`. Returns the value. */
  traced(node: Node, value: Expr, expected: Expr = UNKNOWN): Expr {
    this.tree.trace?.set(node, { value, expected });
    return value;
  }

  visitChildren(node: Node): void {
    const { types, afters } = this.tree.flat;
    for (let at = node + 1, end = this.tree.after(node); at < end; ) {
      if (this.#handlers[types[at]!]) {
        this.visit(at);
        at = afters[at]!;
      } else {
        at++;
      }
    }
  }

  /** The value of each named child. */
  visitEach(node: Node): Expr[] {
    return this.tree.children(node).map((child) => this.visit(child));
  }

  /** The same as a list, such as that of type arguments. */
  visitList(node: Node): Expr {
    return node === NONE ? EMPTY : this.build.list(this.visitEach(node));
  }

  /** Guards a recursion that does not pass through `visit`. If it returns true, `ascend` must follow. */
  descend(node: Node): boolean {
    if (this.#depth >= MAX_NESTING) {
      this.gaps.push({ ...this.tree.span(node), reason: 'nesting' });
      return false;
    }
    this.#depth++;
    return true;
  }

  ascend(): void {
    this.#depth--;
  }

  name(node: Node): NameId {
    return this.build.intern(this.tree.text(node));
  }

  /** Records that the name at `node` stands for `expr`: a `Name`, `Member`, `Import`, `Definition` or `Computed`. */
  refer(expr: Expr, node: Node, use: Use): Expr {
    return this.referAt(expr, this.tree.start(node), use);
  }

  referAt(expr: Expr, offset: number, use: Use): Expr {
    const { references } = this;
    if (use === Use.Write) this.transfers?.noteWrite(expr);
    references.push(expr);
    references.push(this.owner);
    references.push(offset);
    references.push(use);
    return expr;
  }

  /** Records that `call` is written with the arguments at `list`, none of which is unpacked. */
  noteCall(call: Expr, list: Node): Expr {
    if (this.build.operand(call, 0) > OUTSIDE) {
      this.calls.push(call);
      this.calls.push(this.tree.start(list));
    }
    return call;
  }

  /** Takes a string literal's text, without its quotes. */
  noteString(text: string, offset: number): void {
    this.strings.add(text, this.owner, offset);
  }

  /** Adds a definition and returns its index. The caller fills in its types and decorators. */
  define(declaration: Declaration, standing: Standing = declaration): number {
    const { tree } = this;
    const { node, nameNode, first = node, body = NONE } = declaration;
    const name = standing.name ?? tree.text(nameNode);
    const doc = leadingComments(tree, first);
    const start = tree.start(first);
    const nameStart = nameNode === NONE ? start : tree.start(nameNode);
    this.build.intern(name);
    this.definitions.push({
      name,
      kind: declaration.kind,
      visibility: standing.visibility ?? 'public',
      flags:
        (standing.flags ?? 0) | (this.#isMarkedIgnored(doc?.start ?? start, nameStart) ? DefinitionFlag.Ignored : 0),
      parent: declaration.parent ?? this.owner,
      start,
      end: tree.end(node),
      nameStart,
      signatureEnd: body === NONE ? tree.end(node) : tree.start(body),
      docStart: doc?.start ?? 0,
      docEnd: doc?.end ?? 0,
      value: UNKNOWN,
      typeParameters: EMPTY,
      supertypes: EMPTY,
      attachesTo: UNKNOWN,
      decorators: [],
    });
    return this.definitions.length - 1;
  }

  /** Runs `read` with a definition as the owner of all that it finds. */
  within<T>(owner: number, read: (definition: Definition) => T): T {
    const outer = this.owner;
    this.owner = owner;
    const result = read(this.definitions[owner]!);
    this.owner = outer;
    return result;
  }

  /** Runs `read` in a new scope of locals and local types. */
  scoped<T>(read: () => T): T {
    this.locals.enter();
    this.localTypes.enter();
    const result = read();
    this.locals.leave();
    this.localTypes.leave();
    return result;
  }

  /** Adds an import binding that spans `node`, and returns its value. */
  addImport(node: Node, binding: Pick<Import, 'specifier'> & Partial<Pick<Import, 'name' | 'alias' | 'kind'>>): Expr {
    const { specifier, name = '', alias = '', kind = 'runtime' } = binding;
    const { tree, owner } = this;
    const count = this.imports.push({
      specifier,
      name,
      alias,
      kind,
      owner,
      start: tree.start(node),
      end: tree.end(node),
    });
    return this.build.import(count - 1);
  }

  /** The mark counts in the comments above a declaration and on the line of its name. */
  #isMarkedIgnored(start: number, nameStart: number): boolean {
    if (this.#keepMarks.length === 0) return false;
    const { source } = this.tree;
    const lineEnd = source.indexOf('\n', nameStart);
    return this.#keepMarks.some((mark) => mark.test(source.slice(start, lineEnd < 0 ? undefined : lineEnd)));
  }
}
