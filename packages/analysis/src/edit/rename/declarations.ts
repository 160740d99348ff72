// What a declaration itself says about its name: who chose it, and what stores or publishes it.
import { type Definition, DefinitionFlag } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { supertypeNames } from '../../liveness/framework-rules.ts';

/** The text of a declaration up to its body, with its decorators. All of it, for a field. */
export function headerOf({ program, texts }: Graph, symbol: SymbolId): string {
  const { kind, start, end, signatureEnd } = program.definition(symbol);
  return texts.read(program.fileOf(symbol).path).slice(start, kind === 'field' ? end : signatureEnd);
}

/** The whole text of a declaration. */
export function textOf({ program, texts }: Graph, symbol: SymbolId): string {
  const { start, end } = program.definition(symbol);
  return texts.read(program.fileOf(symbol).path).slice(start, end);
}

export function outsideBasesOf(graph: Graph, type: SymbolId): string[] {
  const { program, hierarchy } = graph;
  if (!hierarchy.meetsOutsideBase(type)) return [];
  const types = [type, ...hierarchy.ancestors(type)];
  const own = new Set(types.map((it) => program.definition(it).name));
  return types
    .filter((it) => hierarchy.hasOutsideBase(it))
    .flatMap((it) => supertypeNames(graph, it))
    .filter((it) => it !== '' && !own.has(it));
}

export function isInInterface({ program }: Graph, symbol: SymbolId): boolean {
  return program.parent(symbol) !== NO_SYMBOL && program.definition(program.parent(symbol)).kind === 'interface';
}

/** The members of interfaces that the symbol implements, by `implemented`, and the namesakes that implement it. */
export function implementationLinks(
  graph: Graph,
  symbol: SymbolId,
  implemented: (graph: Graph, member: SymbolId) => SymbolId[],
): SymbolId[] {
  const namesakes = isInInterface(graph, symbol) ? graph.program.byName.get(graph.program.definition(symbol).name) : [];
  const isOurs = (it: SymbolId) => graph.program.fileOf(it).family === graph.program.fileOf(symbol).family;
  return [
    ...implemented(graph, symbol),
    ...(namesakes ?? []).filter((it) => isOurs(it) && implemented(graph, it).includes(symbol)),
  ];
}

export function decoratorOf({ program }: Graph, symbol: SymbolId, names: RegExp): string | undefined {
  return program.definition(symbol).decorators.find((it) => names.test(it));
}

/** A decorator may enter a function in a table, as a route is for `url_for('index')`. */
export function isDecoratedFunction({ kind, decorators }: Definition): boolean {
  return kind === 'function' && decorators.length > 0;
}

/** `@decorator`, unless the header matches `pinsName`, and so gives the symbol another name for the outside. */
export function unlessPinned(
  graph: Graph,
  symbol: SymbolId,
  decorator: string | undefined,
  pinsName: RegExp,
): string | undefined {
  return decorator === undefined || pinsName.test(headerOf(graph, symbol)) ? undefined : `@${decorator}`;
}

/** `its base Name`, for the first outside base of the types that matches. */
export function matchingBase(graph: Graph, types: readonly SymbolId[], names: RegExp): string | undefined {
  const base = types.flatMap((it) => outsideBasesOf(graph, it)).find((it) => names.test(it));
  return base && `its base ${base}`;
}

/** The decorators of a field, and of the types that have it. */
export function decoratorsOver({ program, hierarchy }: Graph, field: SymbolId, holder: SymbolId): string[] {
  return [field, holder, ...hierarchy.descendants(holder)].flatMap((it) => program.definition(it).decorators);
}

/** An outside base that, by its name, stores the fields of instances. */
export function storingBase(graph: Graph, field: SymbolId, holder: SymbolId): string | undefined {
  const isStatic = graph.program.definition(field).flags & DefinitionFlag.Static;
  return isStatic ? undefined : matchingBase(graph, [holder], /^(?:Serializable|Model|BaseEntity)$/);
}

/** Whether the type has no constructor, and a decorator or an outside base that may write one from its fields. */
export function hasGeneratedConstructor({ program, hierarchy }: Graph, type: SymbolId): boolean {
  const types = [type, ...hierarchy.ancestors(type)];
  return (
    types.some((it) => hierarchy.hasOutsideBase(it) || program.definition(it).decorators.length > 0) &&
    !types.flatMap((it) => program.children(it)).some((it) => program.definition(it).kind === 'constructor')
  );
}
