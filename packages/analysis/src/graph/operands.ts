// What the three operands of each kind of expression are.
import { type Expr, type Expressions, Op } from '@reforge/parser/internal';

/** An expression, a name, an index into definitions or imports, or a plain number. */
type OperandKind = 'e' | 'n' | 'd' | 'i' | '#';

const OPERANDS: Record<Op, `${OperandKind}${OperandKind}${OperandKind}`> = {
  [Op.Unknown]: '###',
  [Op.Nothing]: '###',
  [Op.Outside]: '###',
  [Op.Name]: 'ne#',
  [Op.Member]: 'en#',
  [Op.Import]: 'i##',
  [Op.Definition]: 'd##',
  [Op.Builtin]: 'n##',
  [Op.Instance]: 'ee#',
  [Op.Call]: 'eee',
  [Op.Await]: 'e##',
  [Op.Union]: 'ee#',
  [Op.Preferred]: 'ee#',
  [Op.Function]: 'eee',
  [Op.Record]: 'e##',
  [Op.Field]: 'ne#',
  [Op.List]: 'ee#',
  [Op.TypeParameter]: 'ne#',
  [Op.Parameter]: 'e#e',
  [Op.Super]: 'e##',
  [Op.Computed]: 'enn',
};

export function operandKinds(expressions: Expressions, expr: Expr): string {
  return OPERANDS[expressions.op(expr)];
}
