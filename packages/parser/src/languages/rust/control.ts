// Blocks, bindings, branches and loops.
import { type Handlers, valueless } from '../../extract/walker.ts';
import { type Expr, NOTHING, UNKNOWN } from '../../facts/expressions.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { hasItems, readStatements } from './items.ts';
import { destructure } from './patterns.ts';
import type { RustWalker } from './walker.ts';

const SAYS_LITTLE = /(?:\{\s*)?(?:None\b|Err\(|Vec::new\(|vec!\[\])/y;

const lastChild = (w: RustWalker, node: Node) => w.visit(w.tree.child(node, 'block'));

export const controlHandlers: Handlers<RustWalker> = {
  block(w, node) {
    const read = () => w.scoped(() => readStatements(w, node));
    return w.owner >= 0 && hasItems(w, node) ? w.inScopeOf(w.owner, read) : read();
  },
  unsafe_block: lastChild,
  const_block: lastChild,
  async_block: (w, node) => w.build.builtin('Future', [lastChild(w, node)]),
  return_expression: valueless,
  break_expression: valueless,
  continue_expression: valueless,
  let_declaration: readLet,
  let_condition: (w, node) => destructure(w, w.tree.field(node, 'pattern'), w.visit(w.tree.field(node, 'value'))),
  while_expression: (w, node) => w.scoped(() => w.visitChildren(node)),
  for_expression(w, node) {
    const element = w.build.element(w.visit(w.tree.field(node, 'value')));
    w.scoped(() => {
      destructure(w, w.tree.field(node, 'pattern'), element);
      w.visit(w.tree.field(node, 'body'));
    });
  },
  if_expression(w, node) {
    const { tree } = w;
    const branches = new Map<Node, Expr>();
    let rest = node;
    for (; tree.type(rest) === 'if_expression'; rest = tree.firstNamed(tree.field(rest, 'alternative'))) {
      const body = tree.field(rest, 'consequence');
      w.scoped(() => {
        w.visit(tree.field(rest, 'condition'));
        branches.set(body, w.visit(body));
      });
    }
    return rest === NONE ? UNKNOWN : commonValue(w, branches.set(rest, w.visit(rest)));
  },
  match_expression(w, node) {
    const { tree } = w;
    const subject = w.visit(tree.field(node, 'value'));
    const branches = new Map<Node, Expr>();
    for (const arm of tree.children(tree.field(node, 'body'))) {
      const pattern = tree.field(arm, 'pattern');
      const body = tree.field(arm, 'value');
      w.scoped(() => {
        if (pattern !== NONE) destructure(w, pattern + 1, subject);
        w.visit(tree.field(pattern, 'condition'));
        branches.set(body, w.visit(body));
      });
    }
    return commonValue(w, branches);
  },
};

function readLet(w: RustWalker, node: Node): void {
  const { tree, build } = w;
  const type = tree.field(node, 'type');
  const declared = w.visit(type);
  const given = w.visit(tree.field(node, 'value'), declared);
  w.visit(tree.field(node, 'alternative'));
  const isCollected = tree.source.endsWith('<_>', tree.end(type)) && tree.source.endsWith('collect();', tree.end(node));
  let value = type === NONE ? given : isCollected ? build.preferred(given, declared) : declared;
  const pattern = tree.field(node, 'pattern');
  // Under `#[cfg]`, each of several declarations may be the one that counts.
  if (tree.type(tree.previous(node)) === 'attribute_item') value = build.union(value, w.local(pattern) ?? NOTHING);
  destructure(w, pattern, value);
}

function commonValue({ tree, build }: RustWalker, branches: Map<Node, Expr>): Expr {
  const telling = new Set<Expr>();
  let fallback = NOTHING;
  for (const [node, value] of branches) {
    if (value === NOTHING) continue;
    SAYS_LITTLE.lastIndex = tree.start(node);
    if (value === UNKNOWN || SAYS_LITTLE.test(tree.source)) fallback = value;
    else telling.add(value);
  }
  // All branches have one type, so the first that is known settles it.
  return telling.size === 0 ? fallback : [...telling].reduceRight((rest, first) => build.preferred(first, rest));
}
