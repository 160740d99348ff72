// What Python and its common libraries do with the names of things.

import { Op } from '@reforge/parser/internal';
import { NONE } from '../../../base/patterns.ts';
import { bindingsOf, usesOf } from '../../../edit/references.ts';
import type { DataRules } from '../../../edit/rename/data-uses.ts';
import {
  decoratorOf,
  decoratorsOver,
  headerOf,
  matchingBase,
  textOf,
  unlessPinned,
} from '../../../edit/rename/declarations.ts';
import { allBut, LOGGING, oneOf, PLAIN_MODEL, type ValueRules } from '../../../edit/rename/value-rules.ts';
import { heldBy } from '../../../edit/rename/values.ts';
import type { Graph } from '../../../graph/graph.ts';
import { NO_SYMBOL, type SymbolId } from '../../../graph/resolve/program.ts';
import { lastPart } from '../../../liveness/framework-rules.ts';
import { namesakesOf } from '../../../liveness/namesakes.ts';
import type { OwnNameRules } from '../../contract/renaming.ts';

const MAPS_FIELDS =
  allBut(String.raw`dataclass define frozen s total_ordering final runtime_checkable unique NamedTuple \w*Enum
    \w*Flag \w*Error \w*Exception \w*Warning \w*TestCase Thread dict list set str int tuple type`);
const MAPS_TYPE = oneOf('Model SQLModel Document');
const PUBLISHES =
  allBut(String.raw`property setter getter deleter cached_property \w*method abstract\w+ overload override final
    dataclass define frozen s total_ordering runtime_checkable unique \w*cache\w* wraps \w*contextmanager singledispatch
    register deprecated route get post put patch delete websocket middleware \w*handler (?:before|after|teardown)_\w+
    \w+_loader receiver listens_for connect on on_event \w+_required require_\w+ csrf_\w+ atomic api_view \w*validator
    validates \w+_serializer mark\.\w+ skip\w* patch\.\w+ given settings retry option argument pass_\w+ verify_\w+ n?jit`);
const PINS_NAME = /\b(?:name|db_table|__tablename__) *= *["']|\.(?:command|group|template_filter)\(["']/;
const NAMES_TABLE = /\b(?:db_table|__tablename__|__table__|abstract)\b/;
const PRINTS_FIELDS = /@[\w.]*(?:dataclass|define|frozen|attrs?\.s)\b|NamedTuple|BaseModel|Enum\b|Flag\b/;
const LISTS_FIELDS = /\b(?:vars|dir|get_type_hints|getmembers)\(|__(?:dict|annotations)__/;
/** `f"{total()=}"` prints its own code. */
const ECHO_BEFORE = /\b[fF][rR]?["'].*\{[^{}]*$/;
const ECHO_AFTER = /^[^{}\n]*[^=!<>]= *(?:![rsa])?[:}]|^= *[!:}]/;

export const values: ValueRules = {
  serialisers: oneOf(`dumps? safe_dump asdict vars dir fields jsonify jsonable_encoder DataFrame setattr
    getmembers from_object get_type_hints get_annotations`),
  printers: oneOf(`${LOGGING} print pprint pformat repr str format`),
  keepsNothing: /(?:^|\.)(?:isinstance|len|append|Boolean|String|expect|assert\w*)$/,
  givesPlainData: /^(?:String|Boolean|keys|join|str|repr|format|len|dumps|_?asdict|vars)$/,
  mapsFields: MAPS_FIELDS,
  model: {
    ...PLAIN_MODEL,
    constantsHoldValues: true,
    classHooks: /^__(?:new|call)__$/,
    isUntypedCode: () => true,
    standsAlone({ expressions }, member, object) {
      const name = expressions.name(member);
      if (expressions.path(expressions.object(member)).endsWith('._replace')) return !name.startsWith('_');
      return object.kind !== 'record' && /^(?:name|value)$/.test(name) ? true : undefined;
    },
    // A named tuple's `_replace` makes a copy.
    seeThrough({ expressions }, expr, isKnown) {
      if (isKnown || expressions.op(expr) !== Op.Call) return undefined;
      const callee = expressions.callee(expr);
      return expressions.op(callee) === Op.Member && expressions.name(callee) === '_replace'
        ? expressions.object(callee)
        : undefined;
    },
  },
};

export const data: DataRules = {
  shownBy: () => 'instances',
  mapperOfType(graph, type) {
    const decorator = decoratorOf(graph, type, MAPS_TYPE);
    if (decorator) return unlessPinned(graph, type, decorator, PINS_NAME);
    if (hasMetaclass(graph, type)) return 'its metaclass';
    return NAMES_TABLE.test(textOf(graph, type)) ? undefined : matchingBase(graph, [type], MAPS_TYPE);
  },
  mapperOfField,
  typeSerialisers: oneOf(String.raw`(?:pickle|joblib|dill|torch)\.\w+`),
  blindCalls:
    oneOf(String.raw`append appendleft extend insert add put put_nowait get pop remove discard setdefault index
    count update isinstance issubclass super type len id hash bool int float list tuple set frozenset dict min max sum any all
    map join callable getattr hasattr cast replace astuple heappush insort partial raises assert\w+ object \w*Error
    Exception submit Thread gather run field Depends wraps update_wrapper`),
  routes: oneOf('route get post put patch delete api_view'),
  printsName({ graph, type, isType }, call) {
    if (graph.evaluator.ownMembers(type, '__repr__').length > 0) return false;
    return (
      (isType && call.startsWith('repr(') && namesakesOf(graph).isError(type)) ||
      PRINTS_FIELDS.test(headerOf(graph, type))
    );
  },
  hidesName: () => false,
  whyFillsOwner({ rename, flow: found }, { file, flow }) {
    if (flow.into !== 'arguments') return undefined;
    const built =
      flow.name === 'cls' ? [found.typeAround(file, flow.offset)] : rename.subject.boundAt(file, flow.callee);
    return built.some((it) => found.matcher.symbols.has(it))
      ? 'the keys of a dictionary fill its owner here'
      : undefined;
  },
  noteOtherUses(uses) {
    const { graph, type, isConstant } = uses;
    uses.noteMembers(
      /^(?:__dict__|__annotations__|__dataclass_fields__|__members__|_asdict|_fields)$/,
      /^(?:name|_name_|__members__)$/,
    );
    uses.noteCaughtErrors();
    uses.noteCaughtErrors(/\b(?:e|ex|exc|err|error)\.__dict__/g);
    // As in `Colour[name]`.
    for (const { file, offset } of isConstant ? usesOf(graph, type) : [])
      if (graph.texts.read(file.path)[offset + graph.program.definition(type).name.length] === '[')
        uses.note(file, offset, 'a constant is found by its name here');
    uses.noteSignatures();
  },
};

export const ownNames: OwnNameRules = {
  // The repository's own decorators are followed instead.
  publisherOf(graph, symbol) {
    const publishes = (it: string) => PUBLISHES.test(it) && !isOwnDecorator(graph, symbol, it);
    return unlessPinned(graph, symbol, graph.program.definition(symbol).decorators.find(publishes), PINS_NAME);
  },
  publishesClasses: true,
  isQuoted: (before, after) => ECHO_BEFORE.test(before) && ECHO_AFTER.test(after),
  stackReads: /\.f_code\.co_(?:qual)?name\b|\bstack\(\)\[\d\](?:\.function|\[3\])/,
  printers: /^(?:console\.\w+|print|str|repr)$/,
  members: {
    names: /^__(?:qual)?name__$/,
    // The graph reads `type(x)` and `x.__class__` as `x`.
    typeOf: NONE,
    typeOfError: '__class__.',
    receiver: 'any',
    meansOwnClass: (before) => (/\bcls\.$/.test(before) ? 'maybe' : undefined),
  },
};

function mapperOfField(graph: Graph, field: SymbolId, holder: SymbolId): string | undefined {
  const { program, evaluator, hierarchy } = graph;
  const decorator = decoratorsOver(graph, field, holder).find(
    (it) => MAPS_FIELDS.test(it) && !isOwnDecorator(graph, holder, it),
  );
  if (decorator !== undefined) return `@${decorator}`;
  if (/^(?:Meta|Config)$/.test(program.definition(holder).name) && program.parent(holder) !== NO_SYMBOL)
    return 'the base of the class around it';
  const types = [holder, ...hierarchy.ancestors(holder)];
  const hooks = (name: string) => types.flatMap((it) => evaluator.ownMembers(it, name));
  const setter = hooks('__setattr__').length > 0 ? '__setattr__' : undefined;
  // What a method assigns is the instance's own, and its declaration is the bare name.
  const header = headerOf(graph, field);
  if (header === program.definition(field).name) return setter;
  const held = heldBy(graph, field);
  if (held.kind === 'object' && evaluator.ownMembers(held.symbol, '__set_name__').length > 0) return 'its descriptor';
  if (hasMetaclass(graph, holder)) return 'its metaclass';
  if (setter) return setter;
  if (hooks('__init_subclass__').some((it) => LISTS_FIELDS.test(textOf(graph, it)))) return '__init_subclass__';
  const takesName = (it: SymbolId) => /StrEnum|_generate_next_value_/.test(textOf(graph, it));
  if (/\bauto\(\)/.test(header) && types.some(takesName)) return 'auto()';
  return matchingBase(graph, [holder, ...hierarchy.descendants(holder)], MAPS_FIELDS);
}

/** `ABCMeta` looks at no names. */
function hasMetaclass(graph: Graph, type: SymbolId): boolean {
  const types = [type, ...graph.hierarchy.ancestors(type)];
  return types.some((it) => /\bmetaclass *=(?! *(?:abc\.)?ABCMeta\b)/.test(headerOf(graph, it)));
}

function isOwnDecorator(graph: Graph, symbol: SymbolId, decorator: string): boolean {
  const { program } = graph;
  const file = program.fileOf(symbol);
  const at = headerOf(graph, symbol).indexOf(`@${decorator}`);
  const offset = program.definition(symbol).start + at + 1 + decorator.length - lastPart(decorator).length;
  const isWritten = (it: SymbolId) =>
    program.fileOf(it).role !== 'prelude' && program.definition(it).kind !== 'variable';
  return at >= 0 && (bindingsOf(graph, file).get(offset)?.some(isWritten) ?? false);
}
