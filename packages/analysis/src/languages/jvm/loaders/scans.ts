// What a library could mean if it scanned the class path, or looked for members by a convention.
import { DefinitionFlag } from '@reforge/parser/internal';
import type { Graph } from '../../../graph/graph.ts';
import { NO_SYMBOL, type SymbolId } from '../../../graph/resolve/program.ts';
import { supertypeNames } from '../../../liveness/framework-rules.ts';
import { isDataAccessor } from '../beans.ts';

/** The names under which containers call back, and under which converters look for a factory. */
const HOOK = new RegExp(
  `^(?:${[
    '(?:on|before|after|pre|post|handle|init|setup)(?:[A-Z].*)?',
    'initiali[sz]e|configure|setUp|tearDown|(?:de)?activate|start|stop|close|shutdown|destroy|dispose|run|execute',
    'getHandlerList|getClassCssMetaData|provideSql|ejb[A-Z].*|parse|suite|provider|valueOf|fromString|of|from|(?:de)?serialize',
  ].join('|')})$`,
);
const THROWN = /(?:Exception|Error|Throwable)$/;
const TOOLBOX = /(?:Util|Utilitie|Helper|Constant|Tool|Kit)s?$/;

/** Such a member is found by its name alone, and reflection gets round `private`. */
export function isConventional(graph: Graph, symbol: SymbolId): boolean {
  const { kind, name } = graph.program.definition(symbol);
  return kind === 'method' && (HOOK.test(name) || isDataAccessor(graph, symbol));
}

export function isSealed(graph: Graph, symbol: SymbolId): boolean {
  const isPrivate = graph.program.definition(symbol).visibility === 'private';
  return isPrivate && !isConventional(graph, symbol) && !isHalfOfProperty(graph, symbol);
}

/** Mappers and serialisers call a private setter or getter if the class has the other of the pair. */
function isHalfOfProperty({ program }: Graph, symbol: SymbolId): boolean {
  const { kind, name } = program.definition(symbol);
  const [, prefix, stem] = /^(get|is|set)([^a-z].*)/.exec(name) ?? [];
  const parent = program.parent(symbol);
  if (kind !== 'method' || stem === undefined || parent === NO_SYMBOL) return false;
  return (prefix === 'set' ? ['get', 'is'] : ['set']).some((it) => program.children(parent, it + stem).length > 0);
}

/** A scan looks for classes to build or call: not for an interface, a plain enum, an exception or a box of static helpers. */
export function couldBeScanned(graph: Graph, symbol: SymbolId): boolean {
  const { program } = graph;
  const { kind, name, flags } = program.definition(symbol);
  if ((kind !== 'class' && kind !== 'enum') || THROWN.test(name)) return false;
  const supertypes = supertypeNames(graph, symbol);
  if (supertypes.length > 0) return !supertypes.some((it) => THROWN.test(it));
  if (kind === 'enum') return false;
  const isStatic = (member: SymbolId) => {
    const definition = program.definition(member);
    return definition.kind !== 'method' || (definition.flags | flags) & DefinitionFlag.Static;
  };
  return program.parent(symbol) === NO_SYMBOL && !(TOOLBOX.test(name) && program.children(symbol).every(isStatic));
}
