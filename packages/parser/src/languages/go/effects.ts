// Whether a variable's initialiser could do anything but produce its value.
import type { Node, SyntaxTree } from '../../syntax/tree.ts';

const PURE_CALLEE =
  /^(?:make|new|len|cap|append|min|max|complex|string|byte|rune|bool|error|any|u?int(?:\d*|ptr)|float\d+|\(\*[\w.]+\)|errors\.(?:New|Join)|fmt\.(?:Errorf|Sprintf?)|regexp\.MustCompile|reflect\.Type(?:Of|For\[.*\])|(?:strings|bytes|math|strconv|path)\.(?!Map$|\w*Func$)\w+|filepath\.(?:Join|FromSlash)|big\.New\w+|time\.(?:Duration|Date|Unix|Now)|os\.(?:Getenv|FileMode)|sync\.Once\w+|unsafe\.Sizeof)$/;

export function hasEffect(tree: SyntaxTree, initialiser: Node): boolean {
  let found = false;
  tree.scan(initialiser, (node, type) => {
    if (found || type === 'func_literal') return false;
    found =
      type === 'unary_expression'
        ? tree.type(node + 1) === '<-'
        : isCall(tree, node, type) && !PURE_CALLEE.test(tree.text(node + 1));
    return !found;
  });
  return found;
}

/** The grammar reads a call of a generic function as a conversion. */
function isCall(tree: SyntaxTree, node: Node, type: string): boolean {
  return (
    type === 'call_expression' || (type === 'type_conversion_expression' && tree.type(node + 1) === 'generic_type')
  );
}
