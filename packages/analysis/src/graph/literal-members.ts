// The methods of an object literal that a variable holds. They belong to the variable, as a class's do to the class.
import { DefinitionFlag, ELEMENT, type Expr, type Expressions, isListing, Op, Use } from '@reforge/parser/internal';
import { derived } from '../base/collections.ts';
import { NO_SYMBOL, type Program, type SourceFile, type SymbolId } from './resolve/program.ts';

const NONE: readonly SymbolId[] = [];

/** The variable whose literal has the member, directly or in an inner object. */
export function literalOf(program: Program, member: SymbolId): SymbolId {
  const { kind } = program.definition(member);
  let holder = kind === 'method' || kind === 'field' ? program.parent(member) : NO_SYMBOL;
  while (holder !== NO_SYMBOL && program.definition(holder).kind === 'field') holder = program.parent(holder);
  return holder !== NO_SYMBOL && program.definition(holder).kind === 'variable' ? holder : NO_SYMBOL;
}

/** The methods and inner objects of a variable or an inner object, at any depth, but for those that are lent. */
export function literalMembers(program: Program, object: SymbolId): readonly SymbolId[] {
  const { kind } = program.definition(object);
  const children = kind === 'variable' || kind === 'field' ? program.children(object) : NONE;
  if (children.length === 0) return NONE;
  const own = children.filter((it) => literalOf(program, it) !== NO_SYMBOL && !isLent(program, it));
  return own.flatMap((it) => [it, ...literalMembers(program, it)]);
}

export function isLent(program: Program, member: SymbolId): boolean {
  return (program.definition(member).flags & DefinitionFlag.Lent) !== 0;
}

/** Whether a reference to an object does more with it than to read a member by its name. */
export function handsOn({ facts: { references }, expressions }: SourceFile, reference: number): boolean {
  const use = references.use(reference);
  return use === Use.Qualifier ? subscripted(expressions).has(references.expr(reference)) : !isListing(use);
}

/** What a file looks into by a key that it does not spell out. */
const subscripted = derived((expressions: Expressions) => {
  const objects = new Set<Expr>();
  for (let expr = 0; expr < expressions.count; expr++) {
    const op = expressions.op(expr);
    if (op === Op.Computed || (op === Op.Member && expressions.name(expr) === ELEMENT))
      objects.add(expressions.object(expr));
  }
  return objects;
});
