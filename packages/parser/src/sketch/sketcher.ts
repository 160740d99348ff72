// Builds a sketch. A language's readers turn its nodes into terms with the methods here.
import { byTypeId, NONE, type Node, ROOT, type SyntaxTree } from '../syntax/tree.ts';
import type { CallTerm, ClassSketch, FunctionTerm, MemberTerm, NameTerm, RecordTerm, Sketch, Term } from './sketch.ts';
import { Variables, type Write } from './variables.ts';

/** By node type. A node that has no reader, or whose reader returns nothing, is unknown. */
export type Readers = Record<
  string,
  ((s: Sketcher, node: Node) => Term | undefined) | ((s: Sketcher, node: Node) => void)
>;

export interface SketchRules {
  readers: Readers;
  /** What stands in a type before the name that matters, such as `&` or `Optional<`. */
  typePrefix: RegExp;
}

export const UNKNOWN_TERM: Term = { kind: 'unknown' };
export const NULL_TERM: Term = { kind: 'choice', options: [] };

const MAX_DEPTH = 400;

export class Sketcher {
  readonly tree: SyntaxTree;
  readonly sketch: Sketch = {
    calls: [],
    functions: [],
    classes: [],
    records: [],
    texts: [],
    declared: new Map(),
    assignments: [],
  };
  /** The function that is being read, and the class whose body is, outside its methods. */
  within: FunctionTerm | undefined;
  holder: ClassSketch | undefined;
  readonly #original: string;
  readonly #readers: (Readers[string] | undefined)[];
  readonly #typePrefix: RegExp;
  readonly #uses: [NameTerm, Variables][] = [];
  #variables = new Variables();
  #block = ROOT;
  #depth = 0;

  constructor(tree: SyntaxTree, original: string, { readers, typePrefix }: SketchRules) {
    this.tree = tree;
    this.#original = original;
    this.#readers = byTypeId(readers, tree.vocabulary);
    this.#typePrefix = typePrefix;
  }

  finish(): Sketch {
    this.read(ROOT);
    for (const [use, variables] of this.#uses) {
      const values = variables.valuesOf(use);
      if (values) use.values = values;
    }
    return this.sketch;
  }

  read(node: Node): Term {
    if (node === NONE || this.#depth > MAX_DEPTH) return UNKNOWN_TERM;
    const reader = this.#readers[this.tree.flat.types[node]!];
    const block = this.#block;
    if (this.tree.is(node, 'scope')) this.#block = node;
    this.#depth++;
    const term = reader ? reader(this, node) : void this.readAll(node);
    this.#depth--;
    this.#block = block;
    return term ?? UNKNOWN_TERM;
  }

  readAll(node: Node): Term[] {
    return this.tree.children(node).map((child) => this.read(child));
  }

  field(node: Node, name: string): Term {
    return this.read(this.tree.field(node, name));
  }

  optional(node: Node): Term | undefined {
    return node === NONE ? undefined : this.read(node);
  }

  /** As it was written, before any mask. */
  text(node: Node): string {
    return this.#original.slice(this.tree.start(node), this.tree.end(node));
  }

  name(name: string, at: number): NameTerm {
    const term: NameTerm = { kind: 'name', name, at };
    this.#uses.push([term, this.#variables]);
    return term;
  }

  member(object: Term, name: Node): MemberTerm {
    return { kind: 'member', object, name: this.text(name), at: this.tree.start(name) };
  }

  /** The dotted name with which a type, or any other text, starts. */
  path(node: Node, text = this.text(node)): Term | undefined {
    const skipped = this.#typePrefix.exec(text)![0].length;
    let term: Term | undefined;
    for (const { 1: name, 0: whole, index } of text.slice(skipped).matchAll(/(?:^|\.|::)(\w+)/gy)) {
      const at = this.tree.start(node) + skipped + index + whole.length - name!.length;
      term = term ? { kind: 'member', object: term, name: name!, at } : this.name(name!, at);
    }
    return term;
  }

  typed(type: Node, value: Term | undefined): Term {
    const path = this.path(type);
    return path && value?.kind !== 'function' ? { kind: 'typed', type: path, value } : (value ?? NULL_TERM);
  }

  /** What a declaration gives its variable: the fields `type` and `value`. */
  given(declaration: Node, field = 'value'): Term {
    return this.typed(this.tree.field(declaration, 'type'), this.optional(this.tree.field(declaration, field)));
  }

  joined(node: Node, parts: (string | Term)[]): Term {
    const term = { kind: 'text' as const, parts, at: this.tree.start(node) };
    this.sketch.texts.push(term);
    return term;
  }

  call(node: Node, callee: Term, args: Term[]): CallTerm {
    const { name, at } =
      callee.kind === 'name' || callee.kind === 'member' ? callee : { name: '', at: this.tree.start(node) };
    const call: CallTerm = { kind: 'call', callee, name, at, args, within: this.within };
    if (callee.kind === 'member' && callee.object.kind === 'call') callee.object.next = call;
    for (const argument of args) if (argument.kind === 'function') argument.argumentOf = call;
    this.sketch.calls.push(call);
    return call;
  }

  entry(key: Node, value: Term): RecordTerm['fields'][number] {
    const entry = { name: this.text(key).replace(/^["'`]|["'`]$/g, ''), at: this.tree.start(key), value };
    if (value.kind === 'function' && !value.name) Object.assign(value, { name: entry.name, at: entry.at });
    this.sketch.declared.set(entry.at, [value]);
    return entry;
  }

  record(fields: RecordTerm['fields'], spreads: Term[] = []): RecordTerm {
    this.sketch.records.push({ kind: 'record', fields, spreads });
    return this.sketch.records.at(-1)!;
  }

  /** Gives `name` its value from the end of `statement` on. In a class's body it is a field, and in no scope. */
  declare(name: Node, value: Term, statement: Node, isDeclaration = true): void {
    this.entry(name, value);
    if (!this.holder) this.#variables.declare(this.text(name), this.#write(value, statement, isDeclaration));
  }

  assign(target: Term, value: Term, statement: Node): void {
    if (target.kind !== 'name' && target.kind !== 'member') return;
    if (target.kind === 'name') this.#variables.assign(target.name, this.#write(value, statement, false));
    this.sketch.assignments.push({ target, value });
  }

  /** `read` declares the parameters and reads the body. It returns the body's value, if that is the result. */
  function(node: Node, read: () => Term | undefined): FunctionTerm {
    const { within, holder } = this;
    const name = this.tree.field(node, 'name');
    const at = this.tree.start(name === NONE ? node : name);
    const self: FunctionTerm = {
      kind: 'function',
      name: this.text(name),
      at,
      returns: [],
      decorators: [],
      within,
      holder,
    };
    this.sketch.functions.push(self);
    const block = this.#block;
    [this.within, this.holder, this.#block] = [self, undefined, node];
    this.#variables = new Variables(this.#variables);
    const result = read();
    if (result) self.returns.push(result);
    this.#variables = this.#variables.outer!;
    [this.within, this.holder, this.#block] = [within, holder, block];
    if (name !== NONE) this.sketch.declared.set(at, [self]);
    return self;
  }

  parameter(index: number, name: Node, type: Node = NONE, fallback: Node = NONE): Term {
    const owner = this.within!;
    return {
      kind: 'parameter',
      owner,
      index,
      name: this.text(name),
      type: this.path(type),
      fallback: this.optional(fallback),
    };
  }

  class(name: Node, supertypes: readonly Node[], read: () => void): ClassSketch {
    const { holder } = this;
    const self: ClassSketch = {
      kind: 'class',
      name: this.text(name),
      at: this.tree.start(name),
      supertypes: supertypes.flatMap((it) => this.path(it) ?? []),
      decorators: [],
    };
    this.sketch.classes.push(self);
    this.holder = self;
    read();
    this.holder = holder;
    return self;
  }

  decorate(target: FunctionTerm | ClassSketch, decorators: readonly Term[]): void {
    for (const decorator of decorators) {
      const call = decorator.kind === 'call' ? decorator : this.call(NONE, decorator, []);
      call.decorates = target;
      target.decorators.push(call);
    }
  }

  #write(value: Term, statement: Node, isDeclaration: boolean): Write {
    const { tree } = this;
    const [start, end] = this.#block === ROOT ? [0, Infinity] : [tree.start(this.#block), tree.end(this.#block)];
    return { value, at: tree.end(statement), start, end, isDeclaration };
  }
}
