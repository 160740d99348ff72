// Control flow, and the statements that bind names on the way.
import type { Handlers } from '../../extract/walker.ts';
import { type Expr, UNKNOWN } from '../../facts/expressions.ts';
import { DefinitionFlag, FileFlag, Use } from '../../facts/facts.ts';
import { NONE, type Node, ROOT } from '../../syntax/tree.ts';
import { assign, isExportList } from './assignments.ts';
import { invoke, iterated } from './containers.ts';
import { readExportList } from './imports.ts';
import { readDocstring } from './literals.ts';
import type { PythonWalker } from './walker.ts';

export const statementHandlers: Handlers<PythonWalker> = {
  block: (w, node) => w.branch(() => w.visitChildren(node)),
  expression_statement: readExpressionStatement,
  if_statement: readIf,
  for_statement(w, node) {
    const { tree } = w;
    const source = w.visit(tree.field(node, 'right'));
    assign(w, tree.field(node, 'left'), iterated(w.build, source, tree.has(node, 'async')));
    w.visit(tree.field(node, 'body'));
    w.visit(tree.field(node, 'alternative'));
  },
  with_statement(w, node) {
    const { tree, build } = w;
    const isAsync = tree.has(node, 'async');
    for (const item of tree.children(tree.child(node, 'with_clause'), 'with_item')) {
      readAlias(w, tree.firstNamed(item), (manager) => {
        const value = w.visit(manager);
        return isAsync ? build.await(invoke(build, value, '__aenter__')) : invoke(build, value, '__enter__');
      });
    }
    w.visitChildren(tree.field(node, 'body'));
  },
  except_clause(w, node) {
    const { tree, build } = w;
    const caught = (types: Node) =>
      build.unionOf((tree.type(types) === 'tuple' ? w.parts(types) : [types]).map((it) => build.instance(w.visit(it))));
    for (const part of w.parts(node)) readAlias(w, part, caught);
  },
  as_pattern: (w, node) => readAlias(w, node, (value) => w.build.union(UNKNOWN, w.visit(value))),
  case_pattern: (w, node) => readPattern(w, node, UNKNOWN),
  raise_statement(w, node) {
    // As in `raise SystemExit(main())`. Under a condition, it only guards the module.
    if (w.tree.parent(node) === ROOT) w.flags |= FileFlag.RunsCode;
    w.visitChildren(node);
  },
  global_statement(w, node) {
    for (const name of w.tree.children(node, 'identifier')) w.refer(w.build.name(w.name(name)), name, Use.Write);
  },
  nonlocal_statement() {},
};

function readExpressionStatement(w: PythonWalker, statement: Node): void {
  const { tree } = w;
  const expression = statement + 1;
  const type = tree.type(expression);
  if (type === 'string' && !tree.has(expression, 'interpolation')) {
    readDocstring(w, expression);
    return;
  }
  if (w.namespace && (type === 'call' || type === 'await')) {
    const extendsList = tree.type(expression + 1) === 'attribute' && isExportList(w, expression + 2);
    if (extendsList) {
      readExportList(w, tree.field(expression, 'arguments'));
      return;
    }
    if (w.isAtModuleLevel) w.flags |= FileFlag.RunsCode;
    else w.definitions[w.owner]!.flags |= DefinitionFlag.Effect;
  }
  w.visitChildren(statement);
}

function readIf(w: PythonWalker, node: Node): void {
  const { tree, isTypeChecking } = w;
  const condition = tree.field(node, 'condition');
  const isNegated = tree.type(condition) === 'not_operator';
  const guard = w.lastName(isNegated ? tree.firstNamed(condition) : condition);
  const isTypeGuard = guard === 'TYPE_CHECKING' || guard === 'MYPY';
  if (w.isAtModuleLevel && tree.text(condition).includes('__main__')) w.flags |= FileFlag.RunsCode;
  for (const part of w.parts(node)) {
    const isConsequence = tree.fieldName(part) === 'consequence';
    w.isTypeChecking = isTypeChecking || (isTypeGuard && isConsequence !== isNegated);
    w.visit(part);
  }
  w.isTypeChecking = isTypeChecking;
}

/** Reads `value as target`, or a value alone. */
function readAlias(w: PythonWalker, node: Node, read: (value: Node) => Expr): void {
  const { tree } = w;
  const inner = tree.type(node) === 'parenthesized_expression' ? tree.firstNamed(node) : node;
  if (tree.type(inner) === 'as_pattern') assign(w, tree.field(inner, 'alias'), read(inner + 1));
  else w.visit(node);
}

/** Binds the names that a `case` captures, and returns what is known of the value that it matches. */
function readPattern(w: PythonWalker, node: Node, subject: Expr): Expr {
  if (!w.descend(node)) return UNKNOWN;
  const matched = readPatternParts(w, node, subject);
  w.ascend();
  return matched;
}

function readPatternParts(w: PythonWalker, node: Node, subject: Expr): Expr {
  const { tree, build } = w;
  const [first = NONE, ...rest] = w.parts(node);
  switch (tree.type(node)) {
    case 'identifier':
      assign(w, node, subject);
      return subject;
    case 'dotted_name':
      if (rest.length === 0) return readPattern(w, first, subject);
      readDottedName(w, node);
      return UNKNOWN;
    case 'class_pattern': {
      const instance = build.instance(readDottedName(w, first));
      for (const part of rest) readPattern(w, part, tree.type(part + 1) === 'keyword_pattern' ? instance : UNKNOWN);
      return instance;
    }
    case 'keyword_pattern': {
      const member = w.refer(build.member(subject, w.name(first)), first, Use.Value);
      for (const part of rest) readPattern(w, part, member);
      return UNKNOWN;
    }
    case 'as_pattern':
      return readPattern(w, rest[0] ?? NONE, readPattern(w, first, subject));
    case 'case_pattern':
    case 'union_pattern':
      return first === NONE ? subject : build.unionOf([first, ...rest].map((it) => readPattern(w, it, subject)));
    case 'string':
    case 'concatenated_string':
      return w.visit(node);
    default:
      for (const part of w.parts(node)) readPattern(w, part, UNKNOWN);
      return UNKNOWN;
  }
}

function readDottedName(w: PythonWalker, node: Node): Expr {
  const [first = NONE, ...rest] = w.parts(node);
  const head = w.readName(w.name(first), w.tree.start(first), Use.Qualifier);
  return rest.reduce((object, name) => w.refer(w.build.member(object, w.name(name)), name, Use.Qualifier), head);
}
