// What a library's users can reach through one of its public symbols.
import { DefinitionFlag, Op } from '@reforge/parser/internal';
import type { Graph } from '../graph/graph.ts';
import { isTypeKind, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import { optionsOf, symbolsOf, type Value } from '../graph/resolve/values.ts';

/** Only a generic type that holds an ever larger form of itself goes so deep. */
const MAX_VALUE_DEPTH = 32;

/** Its public members and supertypes, and the types that it takes, holds or returns. */
export function exposedBy(graph: Graph, symbol: SymbolId): SymbolId[] {
  const { program, evaluator, hierarchy } = graph;
  const { kind, value } = program.definition(symbol);
  const members = evaluator.ownMembers(symbol).filter((member) => {
    const { visibility, flags } = program.definition(member);
    return (visibility === 'public' || visibility === 'protected') && !(flags & DefinitionFlag.Local);
  });
  const exposed = isTypeKind(kind) ? [...members, ...hierarchy.parents(symbol)] : members;
  exposed.push(...typesWithin(graph, evaluator.evaluate(program.fileOf(symbol), value)));
  return exposed;
}

/** The symbols that a file exports under some names. */
export function exportedAs({ evaluator }: Graph, file: SourceFile, isWanted: (name: string) => boolean): SymbolId[] {
  return file.facts.exports.flatMap(({ name, value }) =>
    isWanted(name) ? symbolsOf(evaluator.evaluate(file, value)) : [],
  );
}

export const isDefault = (name: string) => name === 'default' || name === '=';

export function isPrivateByConvention(graph: Graph, symbol: SymbolId): boolean {
  const support = graph.supportOf(graph.program.fileOf(symbol).language);
  return support.isPrivateByConvention?.(graph.program.definition(symbol).name) ?? false;
}

/** The repository's types whose instances a value is, holds, takes or returns. */
export function typesWithin({ evaluator }: Graph, start: Value): Set<SymbolId> {
  const types = new Set<SymbolId>();
  const seen = new Set<Value>();
  const visit = (value: Value, depth: number) => {
    if (depth > MAX_VALUE_DEPTH || seen.has(value)) return;
    seen.add(value);
    for (const option of optionsOf(evaluator.dereference(value))) {
      if (option.kind === 'module') for (const symbol of option.exported()) types.add(symbol);
      if (option.kind === 'object') {
        types.add(option.symbol);
        for (const argument of option.typeArguments) visit(argument, depth + 1);
      }
      if (option.kind !== 'function' && option.kind !== 'record') continue;
      const { file, expr } = option;
      const parts = file.expressions.entries(expr);
      if (file.expressions.op(expr) === Op.Function) parts.push(file.expressions.result(expr));
      for (const part of parts) visit(evaluator.evaluate(file, part), depth + 1);
    }
  };
  visit(start, 0);
  return types;
}
