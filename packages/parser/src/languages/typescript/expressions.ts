// Names, member accesses, calls and operators.
import { type Handlers, wrapped } from '../../extract/walker.ts';
import {
  EMPTY,
  type Expr,
  MAX_INFERRING_ARGUMENTS,
  NOTHING,
  Op,
  OUTSIDE,
  UNKNOWN,
  Want,
} from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';
import { readLoad, readUrl, textPattern } from './loading.ts';
import { FUNCTION_VALUES, OWN_EXPORTS, type ScriptWalker } from './walker.ts';

export const expressionHandlers: Handlers<ScriptWalker> = {
  identifier: readIdentifier,
  shorthand_property_identifier: readIdentifier,
  this: readThis,
  super: (w) => (w.self === OWN_EXPORTS ? UNKNOWN : w.build.super(w.self)),
  member_expression: readMember,
  nested_identifier: readMember,
  subscript_expression: readSubscript,
  call_expression(w, node) {
    const callee = w.tree.field(node, 'function');
    // The grammar reads `await f<T>(a)` as `(await f)<T>(a)`.
    if (w.tree.type(callee) === 'await_expression') return w.build.await(readCall(w, node, w.tree.firstNamed(callee)));
    return readLoad(w, node) ?? readCall(w, node, callee);
  },
  instantiation_expression(w, node) {
    w.visit(w.tree.field(node, 'type_arguments'));
    return w.visit(w.tree.firstNamed(node));
  },
  new_expression(w, node) {
    readUrl(w, node);
    return readCall(w, node, w.tree.field(node, 'constructor'));
  },
  await_expression(w, node) {
    const value = w.visit(w.tree.firstNamed(node));
    return w.build.op(value) === Op.Import ? value : w.build.await(value);
  },
  parenthesized_expression: wrapped,
  non_null_expression: wrapped,
  as_expression(w, node, expected) {
    const [value = NONE, type = NONE] = w.tree.children(node);
    return type === NONE ? w.visit(value, expected) : readCast(w, value, type);
  },
  type_assertion(w, node) {
    const [types = NONE, value = NONE] = w.tree.children(node);
    return readCast(w, value, w.tree.firstNamed(types));
  },
  satisfies_expression(w, node) {
    const [value = NONE, type = NONE] = w.tree.children(node);
    return w.visit(value, w.visit(type));
  },
  ternary_expression(w, node, expected) {
    w.visit(w.tree.field(node, 'condition'));
    return w.build.union(
      w.visit(w.tree.field(node, 'consequence'), expected),
      w.visit(w.tree.field(node, 'alternative'), expected),
    );
  },
  binary_expression: readBinary,
};

/** How the value at `node` is used, judging by where it stands. */
function useOf(w: ScriptWalker, node: Node): Use {
  const { tree } = w;
  const outer = w.wrapping(node);
  const holder = tree.parent(outer);
  switch (tree.type(holder)) {
    case 'member_expression':
    case 'nested_identifier':
    case 'nested_type_identifier':
      return Use.Qualifier;
    case 'subscript_expression':
      return tree.fieldName(outer) === 'object' ? Use.Qualifier : Use.Value;
    case 'call_expression':
      return tree.type(tree.parent(holder)) === 'decorator' ? Use.Decorator : Use.Call;
    case 'instantiation_expression':
      return useOf(w, holder) === Use.Call ? Use.Call : Use.Value;
    case 'new_expression':
    case 'jsx_opening_element':
    case 'jsx_self_closing_element':
    case 'jsx_closing_element':
      return Use.Call;
    case 'decorator':
      return Use.Decorator;
    case 'class_heritage':
    case 'extends_clause':
      return Use.Supertype;
    case 'assignment_expression':
      return tree.fieldName(outer) === 'left' ? Use.Write : Use.Value;
    case 'variable_declarator': {
      const pattern = tree.field(holder, 'name');
      return tree.type(pattern) === 'object_pattern' && !tree.has(pattern, 'rest_pattern') ? Use.Qualifier : Use.Value;
    }
    default:
      return Use.Value;
  }
}

function readThis(w: ScriptWalker, node: Node): Expr {
  const object = w.objectsBySelf.get(w.self);
  // An object that hands itself on may have any of its methods called.
  if (object !== undefined && w.tree.type(w.tree.parent(node)) !== 'member_expression')
    w.refer(w.build.computed(object), node, Use.Value);
  return w.self === OWN_EXPORTS ? UNKNOWN : w.self;
}

export function readIdentifier(w: ScriptWalker, node: Node): Expr {
  const name = w.name(node);
  const local = w.locals.lookup(name);
  if (local === undefined) {
    // In `<this.Row />`, the grammar has a plain name.
    if (w.build.names[name] === 'this') return readThis(w, node);
    const module = w.disguisedImport(node);
    if (module !== undefined) return module;
    const use = useOf(w, node);
    if (w.build.names[name] === 'exports' && use !== Use.Write) w.refer(w.build.computed(NOTHING), node, use);
    if (w.build.names[name] === 'eval' && use === Use.Call) w.refer(w.build.computed(NOTHING), node, use);
    return w.refer(w.freeName(name, use === Use.Qualifier ? Want.Any : Want.Value), node, use);
  }
  // A local that holds a module is the one kind whose uses the resolver must see.
  if (w.build.op(local) === Op.Import) w.refer(local, node, useOf(w, node));
  return local;
}

/** Whether the node is CommonJS's `exports` or `module.exports`. */
export function isExportsObject(w: ScriptWalker, node: Node): boolean {
  const { tree } = w;
  const length = tree.end(node) - tree.start(node);
  if (length !== 'exports'.length && length !== 'module.exports'.length) return false;
  const text = tree.text(node);
  return text === 'module.exports' || (text === 'exports' && w.locals.lookup(w.name(node)) === undefined);
}

function readMember(w: ScriptWalker, node: Node): Expr {
  const { tree } = w;
  const object = tree.field(node, 'object');
  const property = tree.field(node, 'property');
  if (isCast(tree.type(object))) return readSplitType(w, object, property);
  if (isImportedType(tree, node))
    return w.build.instance(w.refer(w.build.member(w.visit(object), w.name(property)), property, Use.Type));
  const isOwnExport = isExportsObject(w, object) || (w.self === OWN_EXPORTS && tree.type(object) === 'this');
  const member = isOwnExport ? w.build.name(w.name(property)) : w.build.member(w.visit(object), w.name(property));
  return w.refer(member, property, useOf(w, node));
}

/** The grammar reads the type `import('a').B` as a value's member. */
function isImportedType(tree: SyntaxTree, member: Node): boolean {
  if (!tree.source.startsWith('import(', tree.start(member))) return false;
  return /^type_(?!query)|_type$/.test(tree.type(tree.parent(member)));
}

function isCast(type: string): boolean {
  return type === 'as_expression' || type === 'satisfies_expression';
}

/** The grammar reads `value as a.b.C` as `(value as a.b).C`. */
function readSplitType(w: ScriptWalker, cast: Node, lastName: Node): Expr {
  const [value = NONE, qualifier = NONE] = w.tree.children(cast);
  const actual = w.visit(value);
  const type = w.refer(w.build.member(w.visit(qualifier), w.name(lastName)), lastName, Use.Type);
  return w.tree.type(cast) === 'as_expression' ? w.build.instance(type) : actual;
}

function readSubscript(w: ScriptWalker, node: Node): Expr {
  const { tree, build } = w;
  const objectNode = tree.field(node, 'object');
  const object = w.self === OWN_EXPORTS && tree.type(objectNode) === 'this' ? NOTHING : w.visit(objectNode);
  const index = tree.field(node, 'index');
  if (tree.type(index) === 'number') return build.item(object, Number(tree.text(index)));
  const key = w.literalText(index);
  if (key !== undefined) return w.refer(build.member(object, build.intern(key)), index, useOf(w, node));
  w.visit(index);
  // A constant key is a symbol, or a string that is a mention where it is defined.
  if (/^(?:[A-Z][A-Z\d_]+|Symbol\.\w+)$/.test(tree.text(index))) return build.element(object);
  const receiver = object === NOTHING && tree.type(objectNode) !== 'this' ? UNKNOWN : object;
  referComputed(w, receiver, index, node);
  return build.element(object);
}

function referComputed(w: ScriptWalker, receiver: Expr, key: Node, access: Node): void {
  const parts = textPattern(w, key).split('*');
  w.refer(w.build.computed(receiver, parts[0], parts.length > 1 ? parts.at(-1) : ''), key, useOf(w, access));
}

function readCall(w: ScriptWalker, node: Node, calleeNode: Node): Expr {
  const { tree, build } = w;
  const callee = w.visit(calleeNode);
  const typeArguments = w.visitList(tree.field(node, 'type_arguments'));
  const list = tree.field(node, 'arguments');
  if (tree.type(list) !== 'arguments') {
    w.visit(list);
    return build.call(callee, EMPTY, typeArguments);
  }
  const args: Expr[] = [];
  const written = tree.children(list);
  const isSpread = written.some((it) => tree.type(it) === 'spread_element');
  const count = isSpread || written.length > MAX_INFERRING_ARGUMENTS ? 0 : written.length;
  for (const argument of written) {
    const takesContext = FUNCTION_VALUES.has(tree.type(argument)) || tree.type(argument) === 'object';
    args.push(w.visit(argument, takesContext ? expectedArgument(w, callee, args, count) : UNKNOWN));
  }
  const key = written[1] ?? NONE;
  const isLookup =
    key !== NONE && tree.source.startsWith('Reflect.get(', tree.start(node)) && tree.text(calleeNode) === 'Reflect.get';
  if (isLookup && w.literalText(key) === undefined)
    referComputed(w, args[0] === NOTHING ? UNKNOWN : args[0]!, key, node);
  const call = build.call(callee, build.list(args), typeArguments);
  return isSpread ? call : w.noteCall(call, list);
}

/** `count` is that of all the arguments, or 0 if it is not known. */
function expectedArgument({ build }: ScriptWalker, callee: Expr, earlier: Expr[], count: number): Expr {
  const object = build.op(callee) === Op.Member ? build.operand(callee, 0) : UNKNOWN;
  // The callback of `import('m').then(...)` gets the module; see `contextualParameter`.
  if (build.op(object) === Op.Import && build.names[build.operand(callee, 1)] === 'then') return object;
  const later = new Array<Expr>(Math.max(0, count - earlier.length)).fill(UNKNOWN);
  return build.parameter(callee, earlier.length, build.list([...earlier.slice(0, MAX_INFERRING_ARGUMENTS), ...later]));
}

function readCast(w: ScriptWalker, value: Node, type: Node): Expr {
  const asserted = w.visit(type);
  const actual = w.visit(value, asserted);
  // A module stays itself under any cast, and `as any` hides no member that the value had.
  if (w.build.op(actual) === Op.Import) return actual;
  return asserted === UNKNOWN ? w.build.union(UNKNOWN, actual) : asserted;
}

/** A chain of operators nests to the left, so it is read without recursing. */
function readBinary(w: ScriptWalker, node: Node, expected: Expr): Expr {
  const { tree, build } = w;
  let innermost = node;
  while (tree.type(tree.field(innermost, 'left')) === 'binary_expression') innermost = tree.field(innermost, 'left');
  let value = w.visit(tree.field(innermost, 'left'), expected);
  for (let at = innermost; at >= node; at = tree.parent(at)) {
    const right = w.visit(tree.field(at, 'right'), expected);
    const operator = tree.type(tree.field(at, 'operator'));
    if (operator === 'instanceof' && tree.type(tree.field(at, 'left')) === 'identifier') {
      w.locals.narrow(w.name(tree.field(at, 'left')), build.instance(right));
    }
    value = operator === '&&' ? right : operator === '||' || operator === '??' ? build.union(value, right) : OUTSIDE;
  }
  return value;
}
