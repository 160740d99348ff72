// Notes where values go, so that the analysis can follow an instance to outside code even where its type is lost.
import { EMPTY, type Expr, NOTHING, Op, OUTSIDE, UNKNOWN } from '../facts/expressions.ts';
import { Transfer } from '../facts/facts.ts';
import { NONE, type Node, type SyntaxTree, type Vocabulary } from '../syntax/tree.ts';
import type { ExpressionBuilder } from './expression-builder.ts';
import { IntList } from './int-list.ts';

/** The node types whose children go somewhere. The grammars agree on most of these names. */
const HOLDERS = {
  assignment: /^(?:augmented_)?assignment(?:_expression)?$/,
  declaration:
    /^(?:variable_declarator|(?:public_)?field_definition|property_declaration|(?:required|optional|typed_default)_parameter)$/,
  cast: /^(?:as_expression|cast_expression|type_assertion)$/,
  list: /^(?:array_initializer|spread_element|list_splat|dictionary_splat|binary_operator)$/,
  template: /^template_substitution$/,
  result: /^(?:return_statement|return_expression|yield|yield_expression|arrow_function|function_body)$/,
  throw: /^(?:throw_statement|throw_expression|raise_statement)$/,
  tag: /^jsx_(?:opening|self_closing)_element$/,
  attribute: /^jsx_expression$/,
  arguments: /^argument_list$/,
};
type Holder = keyof typeof HOLDERS;

const holdersByVocabulary = new Map<Vocabulary, (Holder | undefined)[]>();

function holdersIn(vocabulary: Vocabulary): (Holder | undefined)[] {
  if (!holdersByVocabulary.has(vocabulary)) {
    const holderOf = (type: string) => (Object.keys(HOLDERS) as Holder[]).find((it) => HOLDERS[it].test(type));
    holdersByVocabulary.set(vocabulary, vocabulary.typeNames.map(holderOf));
  }
  return holdersByVocabulary.get(vocabulary)!;
}

interface Source {
  tree: SyntaxTree;
  build: ExpressionBuilder;
  owner: number;
}

export class TransferCollector {
  readonly rows = new IntList();
  readonly #source: Source;
  readonly #holders: (Holder | undefined)[];
  /** What an assignment writes to, and the component that a tag names. */
  readonly #places = new Map<Node, Expr>();
  /** The right sides of the assignments that are being read. */
  readonly #assigned = new Map<Node, Expr>();
  #latest = NONE;
  readonly #drops = new Map<Node, boolean>();

  constructor(source: Source) {
    this.#source = source;
    this.#holders = holdersIn(source.tree.vocabulary);
  }

  noteCall(callee: Expr, args: Expr): void {
    const { build } = this.#source;
    for (let cell = args, position = 0; cell !== EMPTY; cell = build.operand(cell, 1))
      this.#add(position++, build.operand(cell, 0), callee);
  }

  /** Python reads the target of an assignment last, and not as a value. */
  noteWrite(place: Expr): void {
    if (this.#assigned.has(this.#latest)) this.#places.set(this.#latest, place);
  }

  /** Call when a node has been read. */
  noteValue(node: Node, value: Expr, expected: Expr): void {
    const { tree } = this.#source;
    const parent = tree.parent(node);
    if (this.#holderAt(node) === 'assignment') this.#finishAssignment(node);
    switch (this.#holderAt(parent)) {
      case 'assignment':
        if (tree.fieldName(node) === 'right') {
          this.#assigned.set(parent, value);
          this.#latest = parent;
        }
        if (tree.fieldName(node) === 'left') this.#places.set(parent, value);
        else if (expected !== UNKNOWN) this.#places.set(parent, expected);
        return;
      case 'declaration':
        if (tree.after(node) !== tree.after(parent) || tree.fieldName(node) === 'type') return;
        if (expected !== UNKNOWN || tree.field(parent, 'type') !== NONE) this.#add(Transfer.Local, value, expected);
        return;
      case 'cast':
        if (!/type|^right$/.test(tree.fieldName(node) || tree.type(node))) this.#add(Transfer.Local, value, expected);
        return;
      case 'list':
        this.#add(
          this.#holderAt(tree.parent(parent)) === 'arguments' ? Transfer.Write : Transfer.Local,
          value,
          UNKNOWN,
        );
        return;
      case 'template':
        // A template's tag gets the values themselves.
        if (tree.type(tree.parent(tree.parent(parent))) === 'call_expression')
          this.#add(Transfer.Attribute, value, UNKNOWN);
        return;
      case 'result':
        if (!/parameter|type/.test(tree.fieldName(node)) && !tree.type(node).endsWith('block'))
          this.#add(Transfer.Result, value, expected);
        return;
      case 'throw':
        this.#add(Transfer.Throw, value, UNKNOWN);
        return;
      case 'tag':
        if (tree.fieldName(node) === 'name') this.#places.set(parent, value);
        return;
      case 'attribute':
        this.#noteAttribute(tree.parent(parent), value);
        return;
      case 'arguments':
        if (this.#dropsArguments(parent)) this.#add(Transfer.Write, value, UNKNOWN);
        else if (tree.type(tree.parent(parent)) === 'class_definition') this.#noteMetaclass(node, value);
    }
  }

  /** A metaclass is called with each class that is made with it. */
  #noteMetaclass(argument: Node, value: Expr): void {
    const { tree, build, owner } = this.#source;
    if (tree.text(argument + 1) === 'metaclass') this.#add(0, build.definition(owner), build.operand(value, 1));
  }

  /** Python's front end keeps no arguments of `setattr`, nor of a call into which a list is unpacked. */
  #dropsArguments(list: Node): boolean {
    const { tree } = this.#source;
    if (tree.type(tree.parent(list)) !== 'call') return false;
    if (!this.#drops.has(list))
      this.#drops.set(list, tree.has(list, 'list_splat') || tree.source.endsWith('setattr', tree.start(list)));
    return this.#drops.get(list)!;
  }

  #holderAt(node: Node): Holder | undefined {
    return node === NONE ? undefined : this.#holders[this.#source.tree.flat.types[node]!];
  }

  /** A component is called with a record of its attributes. */
  #noteAttribute(holder: Node, value: Expr): void {
    const { tree } = this.#source;
    const component = this.#places.get(tree.type(holder) === 'jsx_attribute' ? tree.parent(holder) : holder);
    if (component !== undefined) this.#add(Transfer.Attribute, value, component);
  }

  #finishAssignment(node: Node): void {
    const { tree } = this.#source;
    const value = this.#assigned.get(node);
    const place = this.#places.get(node) ?? UNKNOWN;
    this.#assigned.delete(node);
    this.#places.delete(node);
    if (value === undefined) return;
    if (!/^identifier$|pattern/.test(tree.type(tree.field(node, 'left')))) this.#add(Transfer.Write, value, place);
    else if (this.#source.build.op(place) === Op.Name) this.#add(Transfer.Write, value, place);
    else if (place !== UNKNOWN || tree.field(node, 'type') !== NONE) this.#add(Transfer.Local, value, place);
  }

  #add(way: number, value: Expr, place: Expr): void {
    if (value === OUTSIDE || value === NOTHING) return;
    if (way === Transfer.Local && (value === place || value === UNKNOWN)) return;
    for (const cell of [way, value, place, this.#source.owner]) this.rows.push(cell);
  }
}
