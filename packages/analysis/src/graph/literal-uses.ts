// Whether the code shows every use of an object literal's method, and so no other receiver can have it.
import { DefinitionFlag, FileFlag, Op } from '@reforge/parser/internal';
import { derived, memoize } from '../base/collections.ts';
import { usesBySymbol } from './bound-uses.ts';
import type { Graph } from './graph.ts';
import { literalOf } from './literal-members.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from './resolve/program.ts';
import { symbolsOf } from './resolve/values.ts';

/** The last name before a member's dot. */
const RECEIVER = /([\w$]+)[\s?!]*\.\s*$/;
const MAX_RECEIVER_LENGTH = 120;
const OWN_OBJECT = /^(?:this|_this|self|that)$/;

/** Whether the member is a literal's, and the repository only ever reads that object's members by their names. */
export function staysInSight(graph: Graph, member: SymbolId): boolean {
  return literalOf(graph.program, member) !== NO_SYMBOL && sightIn(graph)(member);
}

const sightIn = derived((graph: Graph) =>
  memoize((member: SymbolId) => {
    const { program } = graph;
    const variable = literalOf(program, member);
    const isShared = program.fileOf(member).facts.flags & FileFlag.Global;
    if (isShared || program.definition(member).flags & (DefinitionFlag.Override | DefinitionFlag.Lent)) return false;
    if (usesBySymbol(graph).possible.sitesOf(member, 'name').length > 0) return false;
    return !unboundNames(graph).has(program.definition(variable).name);
  }),
);

/** The names and imports, as opposed to members, that could not be resolved. */
const unboundNames = derived((graph: Graph) => {
  const names = new Set<string>();
  for (const file of graph.files) {
    const isBare = (reference: number) => file.expressions.op(file.facts.references.expr(reference)) !== Op.Member;
    for (const [name, references] of graph.links(file).loose) if (references.some(isBare)) names.add(name);
  }
  return names;
});

/** Whether a reference of which only the name is known is a member of something other than the literal that has `member`. */
export function missesLiteral(graph: Graph, file: SourceFile, reference: number, member: SymbolId): boolean {
  const { program, evaluator, texts } = graph;
  const { expressions, facts } = file;
  const expr = facts.references.expr(reference);
  if (expressions.op(expr) !== Op.Member || !staysInSight(graph, member)) return false;
  const holder = program.parent(member);
  if (symbolsOf(evaluator.evaluate(file, expressions.object(expr))).includes(holder)) return false;
  const offset = facts.references.offset(reference);
  const [, receiver = ''] =
    RECEIVER.exec(texts.read(file.path).slice(Math.max(offset - MAX_RECEIVER_LENGTH, 0), offset)) ?? [];
  if (receiver === program.definition(holder).name) return false;
  // A function that the object borrows has it for `this`.
  return !OWN_OBJECT.test(receiver) || expressions.op(expressions.object(expr)) === Op.Instance;
}

/** Whether the literal that has the member spreads another object, whose methods may call its own. */
export function hasSpread({ program }: Graph, member: SymbolId): boolean {
  const { expressions } = program.fileOf(member);
  const { value } = program.definition(program.parent(member));
  const record = expressions.op(value) === Op.Call ? expressions.arguments(value)[0]! : value;
  return (
    expressions.op(record) === Op.Record && expressions.entries(record).some((it) => expressions.op(it) !== Op.Field)
  );
}
