// Blocks, branches and loops.
import { type Handlers, valueless } from '../../extract/walker.ts';
import { type Expr, NOTHING, UNKNOWN } from '../../facts/expressions.ts';
import { FileFlag } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { bindVariables } from './functions.ts';
import type { KotlinWalker } from './walker.ts';

export const statementHandlers: Handlers<KotlinWalker> = {
  source_file(w, node) {
    for (const child of w.tree.children(node)) {
      if (!/_declaration$|^(?:type_alias|package_header|shebang|ERROR)$/.test(w.tree.type(child)))
        w.flags |= FileFlag.RunsCode;
      w.visit(child);
    }
  },
  package_header(w, node) {
    const names = w.tree.children(w.tree.firstNamed(node));
    w.packageName = names.map((it) => w.word(it).text).join('.');
  },
  block: (w, node, expected) => w.enclosed(() => readStatements(w, node, expected)),
  if_expression: readIf,
  when_expression: (w, node, expected) => w.enclosed(() => readWhen(w, node, expected)),
  try_expression: (w, node) => w.build.unionOf(w.visitEach(node)),
  finally_block: valueless,
  catch_block: (w, node) =>
    w.scoped(() => {
      const name = w.tree.firstNamed(node);
      w.locals.declare(w.name(name), w.visit(w.typeAfter(name)), true);
      return w.visit(w.tree.child(node, 'block'));
    }),
  for_statement(w, node) {
    const [variable = NONE, sequence = NONE, body = NONE] = w.tree
      .children(node)
      .filter((it) => w.tree.type(it) !== 'label');
    const element = w.build.element(w.visit(sequence));
    w.scoped(() => {
      bindVariables(w, variable, element);
      w.visit(body);
    });
  },
  // The condition sees what the body declares.
  do_while_statement: (w, node) =>
    w.scoped(() => {
      for (const part of w.tree.children(node)) {
        if (w.tree.type(part) === 'block') readStatements(w, part, UNKNOWN);
        else w.visit(part);
      }
    }),
};

function readStatements(w: KotlinWalker, block: Node, expected: Expr): Expr {
  const statements = w.tree.children(block);
  return statements.reduce((_: Expr, it) => w.visit(it, it === statements.at(-1) ? expected : UNKNOWN), NOTHING);
}

function readIf(w: KotlinWalker, node: Node, expected: Expr): Expr {
  const { tree, build } = w;
  let result = NOTHING;
  for (let at = node; at !== NONE; ) {
    const [condition = NONE, ...branches] = tree.children(at);
    w.visit(condition);
    at = tree.type(branches[1] ?? NONE) === 'if_expression' ? branches.pop()! : NONE;
    for (const branch of branches) result = build.union(result, w.visit(branch, expected));
  }
  return result;
}

function readWhen(w: KotlinWalker, node: Node, expected: Expr): Expr {
  const { tree, build } = w;
  const [first = NONE, second = NONE] = tree.children(tree.child(node, 'when_subject'));
  if (second === NONE) w.visit(first);
  else bindVariables(w, first, w.visit(second));
  const subject = second === NONE ? first : tree.firstNamed(first);
  const readPart = (part: Node) => {
    if (tree.type(part) !== 'type_test') return w.visit(part, expected);
    w.narrow(subject, w.visit(tree.firstNamed(part)));
    return NOTHING;
  };
  const entries = tree.children(node).filter((it) => tree.type(it) !== 'when_subject');
  return build.unionOf(entries.map((entry) => tree.children(entry).reduce((_: Expr, part) => readPart(part), NOTHING)));
}
