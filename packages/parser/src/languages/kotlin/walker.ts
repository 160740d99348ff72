// The state of a walk over Kotlin, and how declarations get back the prefixes that were hidden from the grammar.
import { declared, type TransferRules, thrown } from '../../extract/transfers.ts';
import type { Declaration, Handlers } from '../../extract/walker.ts';
import { EMPTY, type Expr, type NameId, Want } from '../../facts/expressions.ts';
import { type Definition, DefinitionFlag, TOP_LEVEL, Transfer, Use } from '../../facts/facts.ts';
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';
import { JvmWalker, visibilityOf, type Word } from '../jvm/walker.ts';
import { readAnnotation, readContext } from './annotations.ts';
import { type Prefix, wordSet } from './prefixes.ts';
import { unquoted } from './tokens.ts';

const TRANSFERS: TransferRules = {
  property_declaration: declared,
  throw_expression: thrown,
  as_expression(t, node, value, expected) {
    if (t.tree.fieldName(node) === 'left') t.add(Transfer.Local, value, expected);
  },
  function_body(t, node, value, expected) {
    if (t.tree.type(node) !== 'block') t.add(Transfer.Result, value, expected);
  },
};

/** One of these as a name means that the grammar took a declaration for an expression. */
const HARD_KEYWORDS = wordSet('class interface object fun val var typealias');
const MAX_CAST_LENGTH = 1000;
const NO_MODIFIERS: readonly string[] = [];

export class KotlinWalker extends JvmWalker {
  /** The types that values other than locals were tested for in the current declaration, by the value's text. */
  readonly casts = new Map<string, Expr>();
  readonly #prefixes: readonly Prefix[];
  /** Those not read yet, by the offset of what they stand before. */
  readonly #unread: Map<number, Prefix>;
  readonly #localFunctionNames = new Set<string>();
  #nextPrefix = 0;

  constructor(tree: SyntaxTree, handlers: Handlers<KotlinWalker>, text: string, prefixes: readonly Prefix[]) {
    super(tree, handlers, TRANSFERS, text);
    this.#prefixes = prefixes;
    this.#unread = new Map(prefixes.map((prefix) => [prefix.target, prefix]));
  }

  override word(node: Node): Word {
    const start = this.tree.start(node);
    return { text: unquoted(this.text.slice(start, this.tree.end(node))), start };
  }

  override name(node: Node): NameId {
    return this.build.intern(this.word(node).text);
  }

  /** The word of an identifier that stands in an expression. */
  checkedWord(node: Node): Word {
    if (HARD_KEYWORDS.has(this.tree.text(node))) {
      this.gaps.push({ start: this.tree.start(node), end: this.tree.end(this.tree.parent(node)), reason: 'syntax' });
    }
    return this.word(node);
  }

  modifiersOf(node: Node): readonly string[] {
    return this.#unread.get(this.tree.start(node))?.modifiers ?? NO_MODIFIERS;
  }

  /** Defines a declaration with its modifiers and annotations, runs `read` inside it, and returns its index. */
  declare(declaration: Declaration, read: (definition: Definition) => void): number {
    const { node, nameNode } = declaration;
    const prefix = this.#unread.get(this.tree.start(node));
    const modifiers = this.modifiersOf(node);
    this.readPrefixesBefore(prefix?.start ?? this.tree.start(node));
    this.#unread.delete(this.tree.start(node));
    if (!(((declaration.flags ?? 0) | (this.definitions[this.owner]?.flags ?? 0)) & DefinitionFlag.Local))
      this.casts.clear();
    const index = this.define(declaration, {
      name: declaration.name ?? this.word(nameNode).text,
      visibility: visibilityOf(modifiers, 'public'),
      flags: (declaration.flags ?? 0) | flagsOf(modifiers, this.owner !== TOP_LEVEL),
    });
    this.within(index, (definition) =>
      this.enclosed(() => {
        if (prefix) this.#readOwnPrefix(definition, prefix);
        read(definition);
        // The prefixes in a primary constructor belong to the properties that it declares.
        if (this.tree.type(node) !== 'primary_constructor') this.readPrefixesBefore(this.tree.end(node));
      }),
    );
    return index;
  }

  /** Reads the annotations that belong to no definition: those of parameters, types, locals and the file. */
  readPrefixesBefore(offset: number): void {
    for (; this.#nextPrefix < this.#prefixes.length; this.#nextPrefix++) {
      const prefix = this.#prefixes[this.#nextPrefix]!;
      if (prefix.start >= offset) return;
      if (!this.#unread.has(prefix.target)) continue;
      for (const annotation of prefix.annotations) readAnnotation(this, annotation);
      this.enclosed(() => readContext(this, prefix.context));
    }
  }

  /** Whether a declaration stands in a body. Those of a script's top level count as the file's own. */
  isLocal(node: Node): boolean {
    const parent = this.tree.type(this.tree.parent(node));
    if (parent === 'class_body' || parent === 'enum_class_body') return false;
    return this.owner !== TOP_LEVEL || (parent !== 'source_file' && parent !== 'ERROR');
  }

  /** The type that a node declares after its name, or `NONE`. */
  typeAfter(name: Node): Node {
    const parent = this.tree.parent(name);
    for (let at = this.tree.after(name); at !== NONE && at < this.tree.after(parent); at = this.tree.after(at)) {
      if (this.tree.type(at).endsWith('_type')) return at;
    }
    return NONE;
  }

  /** The named child that follows a token, such as the value after `=`. */
  following(token: Node): Node {
    const end = this.tree.after(this.tree.parent(token));
    let at = this.tree.after(token);
    while (at < end && !this.tree.isNamed(at)) at = this.tree.after(at);
    return at < end ? at : NONE;
  }

  /** Local functions may be overloaded, and share their names with variables, so they are kept as lists, apart. */
  declareLocalFunction(name: string, index: number): void {
    const { build } = this;
    const key = build.intern(`${name}()`);
    this.#localFunctionNames.add(name);
    this.locals.declare(key, build.prepend(build.definition(index), this.locals.lookup(key) ?? EMPTY));
  }

  /** Refers to each local function of the name, and returns them as one value. */
  localFunctions({ text, start }: Word, use: Use): Expr | undefined {
    const { build } = this;
    const list = this.#localFunctionNames.has(text) ? this.locals.lookup(build.intern(`${text}()`)) : undefined;
    if (list === undefined) return undefined;
    return build.unionOf(build.items(list).map((it) => this.referAt(it, start, use)));
  }

  /** A smart cast: from here on, the value at `node` may also be of the type. */
  narrow(node: Node, type: Expr): void {
    const text = this.#castKey(node);
    if (this.tree.type(node) === 'identifier' && this.locals.lookup(this.name(node)) !== undefined) {
      this.locals.narrow(this.name(node), type);
    } else if (this.tree.type(node) === 'this_expression') {
      this.addReceiver('', type, 'cast');
    } else if (text) {
      this.casts.set(text, this.build.union(this.casts.get(text) ?? type, type));
    }
  }

  /** The value at `node`, with the types that it was tested for. */
  narrowed(node: Node, value: Expr): Expr {
    const type = this.casts.size > 0 ? this.casts.get(this.#castKey(node)) : undefined;
    return type === undefined ? value : this.build.union(value, type);
  }

  /** `a?.b` and `a.b` are one value. Empty for what is too long to be a stable one. */
  #castKey(node: Node): string {
    const isShort = this.tree.end(node) - this.tree.start(node) <= MAX_CAST_LENGTH;
    return isShort ? this.tree.text(node).replace(/[?!]|^this\./g, '') : '';
  }

  #readOwnPrefix(definition: Definition, { start, annotations, context, modifiers }: Prefix): void {
    definition.start = start;
    definition.decorators = annotations.map((annotation) => readAnnotation(this, annotation, this.owner));
    readContext(this, context);
    // An `expect` and its `actual`s name each other, so that they live and go together.
    const isPaired = modifiers.includes('expect') || modifiers.includes('actual');
    if (isPaired && definition.parent === TOP_LEVEL) {
      this.referAt(this.freeName(this.build.intern(definition.name), Want.Any), definition.nameStart, Use.Value);
    }
  }
}

/** An `actual` member cannot go while its `expect` stays. */
function flagsOf(modifiers: readonly string[], isMember: boolean): number {
  const isImplicit = modifiers.some((it) => it === 'operator' || it === 'external' || (isMember && it === 'actual'));
  return (modifiers.includes('override') ? DefinitionFlag.Override : 0) | (isImplicit ? DefinitionFlag.Implicit : 0);
}
