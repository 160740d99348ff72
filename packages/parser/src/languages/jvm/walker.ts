// What walks over Kotlin and Java share: implicit receivers, dotted names, imports, calls and type parameters.
import type { TransferRules } from '../../extract/transfers.ts';
import { type Handlers, Walker } from '../../extract/walker.ts';
import { EMPTY, type Expr, type NameId, Op, UNKNOWN, Want } from '../../facts/expressions.ts';
import { type Definition, FileFlag, TOP_LEVEL, Use, VISIBILITIES, type Visibility } from '../../facts/facts.ts';
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';

export interface Word {
  text: string;
  start: number;
}

/** One `this` that is in scope. */
export interface Receiver {
  label: string;
  value: Expr;
  /** A lambda may turn out to have none, and a cast adds a type to the one before it. */
  origin: 'class' | 'declared' | 'lambda' | 'cast';
  outer: Receiver | undefined;
  /** The values of this one and all outer ones, as a list. */
  all: Expr;
  /** Those of the classes among them, in which alone a type is looked for. */
  classes: Expr;
}

export interface TypeParameterNodes {
  name: Node;
  bounds: Node[];
}

/** Annotations whose strings no program looks up. */
export const SPEAKS_TO_PEOPLE = new Set([
  'Suppress',
  'SuppressWarnings',
  'SuppressLint',
  'Deprecated',
  'DisplayName',
  'JvmName',
]);

export class JvmWalker extends Walker {
  /** The file as it was before any mask. */
  readonly text: string;
  receiver: Receiver | undefined;
  /** What the current function or lambda has returned so far, and what it is expected to. */
  returned: Expr[] = [];
  expectedResult: Expr = UNKNOWN;

  constructor(tree: SyntaxTree, handlers: Handlers<never>, transfers: TransferRules, text: string) {
    super(tree, handlers, { transfers });
    this.text = text;
  }

  /** An instance of the innermost class. */
  get self(): Expr {
    return this.receiver && this.receiver.classes !== EMPTY ? this.build.operand(this.receiver.classes, 0) : UNKNOWN;
  }

  word(node: Node): Word {
    return { text: this.tree.text(node), start: this.tree.start(node) };
  }

  /** Lasts until the caller restores `receiver`. */
  addReceiver(label: string, value: Expr, origin: Receiver['origin']): void {
    const outer = this.receiver;
    const classes = outer?.classes ?? EMPTY;
    const all = this.build.prepend(value, outer?.all ?? EMPTY);
    this.receiver = {
      label,
      value,
      origin,
      outer,
      all,
      classes: origin === 'class' ? this.build.prepend(value, classes) : classes,
    };
  }

  receiverLabelled(label: string): Expr {
    let receiver = this.receiver;
    while (receiver && receiver.label !== label) receiver = receiver.outer;
    return receiver?.value ?? UNKNOWN;
  }

  /** Runs `read` in a new scope, and then drops the receivers that it added. */
  enclosed<T>(read: () => T): T {
    const { receiver } = this;
    const result = this.scoped(read);
    this.receiver = receiver;
    return result;
  }

  /** Reads a body, and returns all that it returns, with the value that `read` gives. */
  results(expected: Expr, read: () => Expr): Expr {
    const { returned, expectedResult } = this;
    this.returned = [];
    this.expectedResult = expected;
    const last = read();
    const result = this.build.unionOf([...this.returned, last]);
    this.returned = returned;
    this.expectedResult = expectedResult;
    return result;
  }

  /** A name that no local binds. */
  freeName(name: NameId, want: number): Expr {
    return this.build.name(name, want, (want === Want.Type ? this.receiver?.classes : this.receiver?.all) ?? EMPTY);
  }

  valueNamed({ text, start }: Word, want: number = Want.Value, use: Use = Use.Value): Expr {
    const name = this.build.intern(text);
    return (
      this.locals.lookup(name) ??
      this.#localType(name, start, use) ??
      this.referAt(this.freeName(name, want), start, use)
    );
  }

  memberNamed(object: Expr, { text, start }: Word, want: number, use: Use): Expr {
    return this.referAt(this.build.member(object, this.build.intern(text), want), start, use);
  }

  /** The type itself, not an instance, that a dotted name stands for. */
  typeNamed(path: readonly Word[], use: Use = Use.Type): Expr {
    return path.reduce((outer: Expr, word, index) => {
      const role = index === path.length - 1 ? use : Use.Qualifier;
      if (index > 0) return this.memberNamed(outer, word, Want.Type, role);
      const name = this.build.intern(word.text);
      return this.#localType(name, word.start, role) ?? this.referAt(this.freeName(name, Want.Type), word.start, role);
    }, UNKNOWN);
  }

  /** `path` ends in `*` for a wildcard. The classes on the way count as imported too. */
  importPath(path: readonly Word[], span: { start: number; end: number }, alias?: string): void {
    const last = path.at(-1)!;
    const isWildcard = last.text === '*';
    const specifier = (isWildcard ? path.slice(0, -1) : path).map(({ text }) => text).join('.');
    const bound = isWildcard ? '' : (alias ?? last.text);
    const { owner, build } = this;
    const count = this.imports.push({ specifier, name: last.text, alias: bound, kind: 'runtime', owner, ...span });
    if (!isWildcard) this.referAt(build.import(count - 1), last.start, Use.Import);
    const firstClass = path.findIndex(({ text }) => text[0] !== text[0]!.toLowerCase());
    if (firstClass < 0 || firstClass === path.length - 1) return;
    // The empty name is the root of all packages.
    let outer = build.name(build.intern(''), Want.Type);
    path.slice(0, -1).forEach(({ text, start }, index) => {
      outer = build.member(outer, build.intern(text), Want.Type);
      if (index >= firstClass) this.referAt(outer, start, Use.Import);
    });
  }

  /** Declares them in the current scope, and returns their list. */
  declareTypeParameters(parameters: readonly TypeParameterNodes[]): Expr {
    const { build } = this;
    // A bound may name any parameter of the list.
    for (const { name } of parameters) this.localTypes.declare(this.name(name), build.typeParameter(this.name(name)));
    const declared = parameters.map(({ name, bounds }) => {
      // Where an argument was not inferred, the value may be of any subtype of the bound.
      const bound = build.unionOf([...bounds.map((it) => this.visit(it)), UNKNOWN]);
      const parameter = build.typeParameter(this.name(name), bound);
      this.localTypes.declare(this.name(name), parameter);
      return parameter;
    });
    return build.list(declared);
  }

  /** Notes what an annotation on the current owner, or on the file, tells the tools. */
  noteAnnotation(name: string, text: string): void {
    if (name.startsWith('Suppress') && /"unused"/i.test(text)) this.directives.push(`unused ${this.owner}`);
    if (name === 'JvmName') this.directives.push(`JvmName ${this.owner} ${/"(.*)"/.exec(text)?.[1] ?? ''}`);
    if (name === 'Generated' && this.definitions[this.owner]?.parent === TOP_LEVEL) this.flags |= FileFlag.Generated;
  }

  /** Makes the current owner's instance the innermost `this`, and returns it. */
  enterClass(definition: Definition): Expr {
    const instance = this.build.instance(this.build.definition(this.owner), definition.typeParameters);
    this.addReceiver(definition.name, instance, 'class');
    return instance;
  }

  /**
   * Reads a chain such as `a.b().c` or `a + b + c` from its innermost link out, without recursing.
   * `inner` gives the link that a node builds on, or `NONE`.
   */
  chain(node: Node, inner: (node: Node) => Node, link: (node: Node, value: Expr) => Expr): Expr {
    const links: Node[] = [];
    for (let at = node; at !== NONE; at = inner(at)) links.push(at);
    return links.reduceRight((value: Expr, at) => link(at, value), UNKNOWN);
  }

  #localType(name: NameId, start: number, use: Use): Expr | undefined {
    const type = this.localTypes.lookup(name);
    return type !== undefined && this.build.op(type) === Op.Definition ? this.referAt(type, start, use) : type;
  }
}

export function visibilityOf(modifiers: readonly string[], fallback: Visibility): Visibility {
  return VISIBILITIES.find((it) => modifiers.includes(it)) ?? fallback;
}
