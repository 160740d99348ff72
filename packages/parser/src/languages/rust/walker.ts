// The state of a walk over Rust, and how names are read and declared in it.
import { type Handlers, Walker } from '../../extract/walker.ts';
import { EMPTY, type Expr, type NameId, UNKNOWN, Want } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import type { Node, SyntaxTree } from '../../syntax/tree.ts';

/** More than any file has names. */
const NAMES_PER_ITEM = 2 ** 22;

export class RustWalker extends Walker {
  /** The file before any mask. */
  readonly original: string;
  /** The type `Self`. */
  self: Expr = UNKNOWN;
  /** The receivers of a name here: the inline module, or the function with items of its own, that it stands in. */
  scope: Expr = EMPTY;
  /** Where `mod x;` looks: below the file's module folder, or after `./`, below the file's own folder. */
  moduleFolder = '';

  /** How many bodies enclose the current item. */
  bodyDepth = 0;

  constructor(tree: SyntaxTree, handlers: Handlers<RustWalker>, original: string) {
    super(tree, handlers, { transfers: undefined });
    this.original = original;
  }

  /** Without the `r#` of a raw identifier. */
  identifier(node: Node): string {
    const text = this.tree.text(node);
    return text[1] === '#' ? text.slice(2) : text;
  }

  override name(node: Node): NameId {
    return this.build.intern(this.identifier(node));
  }

  /** Convention is all that tells a constant, a variant or a type from a binding or a function. */
  isCapitalised(node: Node): boolean {
    return isCapital(this.tree.source.charCodeAt(this.tree.start(node)));
  }

  /** What a path in an expression means by its last segment. */
  wantOf(node: Node): number {
    return this.isCapitalised(node) ? Want.Any : Want.Callable;
  }

  bind(node: Node, value: Expr): void {
    this.locals.declare(this.#localKey(node), value);
  }

  local(node: Node): Expr | undefined {
    return this.locals.lookup(this.#localKey(node));
  }

  /** The first segment of a path. */
  head(node: Node, want: number, use: Use): Expr {
    const text = this.identifier(node);
    if (text === 'Self') return this.self;
    const name = this.build.intern(text);
    const parameter = want === Want.Macro ? undefined : this.localTypes.lookup(name);
    return parameter ?? this.refer(this.build.name(name, want, this.scope), node, use);
  }

  /** A use of whatever has this name, wherever it is. */
  referLoosely(name: string, offset: number): void {
    this.referAt(this.build.member(UNKNOWN, this.build.intern(name), Want.Any), offset, Use.Value);
  }

  /** Runs `read` with names looked up in a definition first. A thunk holds it, so that it lends no members. */
  inScopeOf<T>(definition: number, read: () => T): T {
    const { build, scope } = this;
    this.scope = build.list([build.function([], build.definition(definition))]);
    const result = read();
    this.scope = scope;
    return result;
  }

  withSelf(self: Expr, read: () => void): void {
    const outer = this.self;
    this.self = self;
    read();
    this.self = outer;
  }

  /** An item inside a body cannot see the locals around it. */
  #localKey(node: Node): number {
    return this.name(node) + this.bodyDepth * NAMES_PER_ITEM;
  }
}

export function isCapital(code: number): boolean {
  return code >= 65 && code <= 90;
}
