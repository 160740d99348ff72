// Whether a variable's initialiser could do anything but produce its value.
import type { Node, SyntaxTree } from '../../syntax/tree.ts';

const PURE_CALLEE =
  /^(?:make|new|len|cap|append|min|max|complex|string|byte|rune|bool|error|any|u?int(?:\d*|ptr)|float\d+|\(\*[\w.]+\)|errors\.(?:New|Join)|fmt\.(?:Errorf|Sprintf?)|regexp\.MustCompile|reflect\.Type(?:Of|For\[.*\])|(?:strings|bytes|math|strconv|path)\.(?!Map$|\w*Func$)\w+|filepath\.(?:Join|FromSlash)|big\.New\w+|time\.(?:Duration|Date|Unix|Now)|os\.(?:Getenv|FileMode)|sync\.Once\w+|unsafe\.Sizeof)$/;

export function hasEffect(tree: SyntaxTree, initialiser: Node): boolean {
  const isEffect = (node: Node, type: string) => {
    if (type === 'unary_expression') return tree.type(node + 1) === '<-';
    // The grammar reads a call of a generic function as a conversion.
    const isGenericCall = type === 'type_conversion_expression' && tree.type(node + 1) === 'generic_type';
    return (type === 'call_expression' || isGenericCall) && !PURE_CALLEE.test(tree.text(node + 1));
  };
  return tree.some(initialiser, isEffect, (_, type) => type === 'func_literal');
}
