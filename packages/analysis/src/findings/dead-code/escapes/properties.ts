// The methods that serialisers, templates and bindings call without being told to.
import { DefinitionFlag, Op } from '@reforge/parser/internal';
import type { Graph } from '../../../graph/graph.ts';
import type { SymbolId } from '../../../graph/resolve/program.ts';
import { takesArguments } from '../../../graph/resolve/selection.ts';

/** The static methods by which libraries make an instance from text or from its properties. */
const FACTORY = /^(?:valueOf|fromString|fromValue|of|from|parse|create|builder|newBuilder|newInstance|getInstance)$/;

export function isProperty({ program, evaluator }: Graph, member: SymbolId): boolean {
  const file = program.fileOf(member);
  const { kind, name, value, flags } = program.definition(member);
  if (kind !== 'method') return false;
  if (evaluator.resolverOf(file).semantics.isDynamic) {
    const op = file.expressions.op(value);
    return (
      op !== Op.Function && (op !== Op.Union || file.expressions.op(file.expressions.right(value)) !== Op.Function)
    );
  }
  if (flags & DefinitionFlag.Static) return FACTORY.test(name);
  if (/^(?:set|with)[^a-z]/.test(name)) return takesArguments(program, member, 1);
  return /^(?:get|is)[^a-z]|.Property$/.test(name) && takesArguments(program, member, 0);
}
