// What may read a class's field or an enum's member without naming it.
import { isListing, Use } from '@reforge/parser/internal';
import { memoizeIn } from '../../base/collections.ts';
import { usesOf } from '../../edit/references.ts';
import { textOf } from '../../edit/rename/declarations.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SymbolId } from '../../graph/resolve/program.ts';
import { around, type Field, type Fields, fieldsOf, IS_PARAMETER, isStatic, RENUMBERS } from '../contract/fields.ts';
import { ofInterface } from './interface-fields.ts';

const PARAMETER_PROPERTY = /\b(?:(private|protected|public)\s+(?:override\s+)?(?:readonly\s+)?|readonly\s+)$/;
const TAKES_ALL_OF_THIS =
  /(?:\.\.\.|\bin |\b(?:keys|entries|values|assign|stringify|make(?:Auto)?Observable)\()this\b(?![.[])/;
const CONSTANT_NAME = /^[A-Z][A-Z\d_]+$/;

export const fields: Fields = {
  isLikeField: undefined,
  describe(graph, symbol) {
    const type = graph.program.parent(symbol);
    const { kind } = graph.program.definition(type);
    if (kind === 'interface') return ofInterface(graph, symbol, type);
    return kind === 'enum' ? ofEnum(graph, symbol, type) : kind === 'class' ? ofClass(graph, symbol, type) : undefined;
  },
  pureCallee: /^(?:(?:Weak)?(?:Map|Set)|Array|Date|RegExp|Symbol|Object\.(?:freeze|create)|Math\.\w+|Date\.now)$/,
};

function ofClass(graph: Graph, symbol: SymbolId, type: SymbolId): Field | undefined {
  const { program, hierarchy, texts } = graph;
  const { name, decorators, visibility, start, nameStart } = program.definition(symbol);
  if (decorators.length > 0 || /^declare\b|:\s*(?:never|void)\b/.test(textOf(graph, symbol))) return undefined;
  const text = texts.read(program.fileOf(symbol).path);
  const parameter = start === nameStart ? PARAMETER_PROPERTY.exec(text.slice(Math.max(0, start - 40), start)) : null;
  const isPrivate = visibility === 'private' || parameter?.[1] === 'private';
  const obstacle = parameter ? IS_PARAMETER : undefined;
  const form = isStatic(graph, symbol) ? 'constant' : 'field';
  if (name.startsWith('#')) return { form };
  if (!isPrivate && hierarchy.meetsOutsideBase(type)) return undefined;
  if (form === 'constant') {
    if (isPrivate || !isHandedOn(graph, type)) return { form };
    return CONSTANT_NAME.test(name) ? { form, doubt: 'its class is passed on as a value' } : undefined;
  }
  if (hierarchy.relatives(type).some((it) => takesAllOfThis(graph, it))) return undefined;
  const doubt = isPrivate ? undefined : 'code that goes through the properties of an object could read it';
  return { form, isPrivate, obstacle, doubt };
}

const takesAllOfThis = memoizeIn((graph: Graph, type: SymbolId) => TAKES_ALL_OF_THIS.test(textOf(graph, type)));

const isHandedOn = memoizeIn(
  (graph: Graph, type: SymbolId) =>
    graph.program.definition(type).decorators.length > 0 ||
    /\bthis\.constructor\b(?!\.name)/.test(textOf(graph, type)) ||
    [type, ...graph.hierarchy.descendants(type)].some((it) => usesOf(graph, it).some(({ use }) => use === Use.Value)),
);

function ofEnum(graph: Graph, symbol: SymbolId, type: SymbolId): Field | undefined {
  const use = useOfEnum(graph, type);
  if (use === 'whole') return undefined;
  const members = fieldsOf(graph, type);
  const next = members[members.indexOf(symbol) + 1];
  const value = /=\s*['"]([\w-]+)['"]$/.exec(textOf(graph, symbol))?.[1];
  return {
    form: 'member',
    doubt: use === 'type' ? 'data of its type may hold its value' : undefined,
    obstacle: next !== undefined && !textOf(graph, next).includes('=') ? RENUMBERS : undefined,
    ...(use === 'type' && value && /[^a-z]/.test(value) && { otherNames: [value] }),
  };
}

/** `whole`: it is listed, or a value is turned into it. `type`: a value could become one without a sign. */
const useOfEnum = memoizeIn((graph: Graph, type: SymbolId): 'whole' | 'type' | 'members' => {
  const uses = usesOf(graph, type).filter(({ use }) => !isListing(use));
  const others = uses.map((it) => ({ ...it, ...around(graph, it) })).filter(({ after }) => !/^\s*\??\./.test(after));
  const isWhole = others.some(
    ({ use, before, after }) =>
      use !== Use.Type || /(?:\b(?:as|typeof|in)\s+|\$\{|Record<)$/.test(before) || /^\[[^\]]/.test(after),
  );
  return isWhole ? 'whole' : others.length > 0 ? 'type' : 'members';
});
