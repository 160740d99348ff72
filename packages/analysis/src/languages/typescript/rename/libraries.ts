// What JavaScript and its common libraries do with the names of things.

import { DefinitionFlag, Op } from '@reforge/parser/internal';
import { NONE } from '../../../base/patterns.ts';
import { type DataRules, type DataUses, isEnumConstant } from '../../../edit/rename/data-uses.ts';
import {
  decoratorOf,
  decoratorsOver,
  headerOf,
  matchingBase,
  storingBase,
  textOf,
  unlessPinned,
} from '../../../edit/rename/declarations.ts';
import type { Transfer } from '../../../edit/rename/value-flow.ts';
import { allBut, LOGGING, oneOf, PLAIN_MODEL, type ValueRules } from '../../../edit/rename/value-rules.ts';
import type { SymbolId } from '../../../graph/resolve/program.ts';
import type { OwnNameRules } from '../../contract/renaming.ts';
import { isTakenForOwner } from './foreign-data.ts';

const MAPS_FIELDS =
  allBut(String.raw`Inject\w* Injectable Controller Module Global Component Directive Pipe Catch Resolver
    Processor Use[A-Z]\w* Api(?:Tags|BearerAuth) Optional ViewChild\w* ContentChild\w* HostBinding observable action
    computed state injectable inject singleton Service WebSocket\w+ SerializeOptions Roles`);
const MAPS_TYPE = oneOf('Entity ViewEntity ChildEntity Schema Table ObjectType InputType ArgsType InterfaceType Model');
const PUBLISHES = oneOf(
  'Query Mutation Subscription ResolveField FieldResolver GrpcMethod Expose Field Tool Output Input',
);
const PINS_NAME = /\b(?:name|tableName|collection): *["'`]|@(?:Entity|Table|\w+Type)\(["'`]/;
const BLIND_CALLS =
  oneOf(String.raw`push unshift add set get has delete includes indexOf concat fill splice map filter find
    forEach some every reduce sort then resolve reject bind call apply isArray freeze seal structuredClone Boolean String
    Number Error Map Set WeakMap Promise setTimeout setInterval use[A-Z]\w* set[A-Z]\w* memo forwardRef createContext
    expect toBe toBeInstanceOf toThrow\w* assert(?:\.\w+)? spyOn stub mock\w* Inject\w* forwardRef emit next of`);
const HOLDS_OWN_DATA =
  /^(?:use(?:State|Ref|Memo|Callback|Reducer|Context)|create\w*|forwardRef|memo|ref|reactive|computed|signal|writable|define\w+|\w*Subject|EventEmitter|fn|mocked)$/;

export const values: ValueRules = {
  serialisers: oneOf(String.raw`stringify json send Object\.(?:keys|entries|assign|fromEntries|getOwnProperty\w+)
    ownKeys URLSearchParams`),
  printers: oneOf(String.raw`${LOGGING} inspect util\.format`),
  keepsNothing: /(?:^|\.)(?:append|isArray|Boolean|String|expect|assert\w*|use(?:Memo|Effect|Callback|State|Ref))$/,
  givesPlainData: /^(?:String|Number|Boolean|stringify|keys|join|toString|includes|format)$/,
  mapsFields: MAPS_FIELDS,
  model: {
    ...PLAIN_MODEL,
    gettersHoldResults: true,
    isUntypedCode: ({ language }) => language === 'javascript',
    // An object's `constructor`, and the `default` as which an ES module sees a CommonJS one.
    seeThrough({ expressions }, expr, isKnown) {
      const name = expressions.op(expr) === Op.Member && expressions.name(expr);
      return name === 'constructor' || (name === 'default' && !isKnown) ? expressions.object(expr) : undefined;
    },
  },
};

export const data: DataRules = {
  shownBy({ graph, name, newName }, symbol) {
    const { kind, flags } = graph.program.definition(symbol);
    if (kind !== 'field')
      return kind === 'class' || graph.program.fileOf(symbol).language !== 'typescript' ? 'instances' : undefined;
    if (name.startsWith('#') && newName.startsWith('#')) return undefined;
    // A class is an object too, and so is an enum.
    return flags & DefinitionFlag.Static || isEnumConstant(graph, symbol) ? 'class' : 'instances';
  },
  mapperOfType(graph, type) {
    const decorator = decoratorOf(graph, type, MAPS_TYPE);
    if (decorator) return unlessPinned(graph, type, decorator, PINS_NAME);
    return /\b(?:abstract|tableName)\b/.test(textOf(graph, type)) ? undefined : matchingBase(graph, [type], MAPS_TYPE);
  },
  mapperOfField(graph, field, holder) {
    const decorator = decoratorsOver(graph, field, holder).find((it) => MAPS_FIELDS.test(it));
    return decorator === undefined ? storingBase(graph, field, holder) : `@${decorator}`;
  },
  typeSerialisers: NONE,
  blindCalls: BLIND_CALLS,
  routes: oneOf('Get Post Put Patch Delete All MessagePattern EventPattern SubscribeMessage'),
  printsName(uses, call, transfer) {
    const { graph, type, isConstant } = uses;
    if (call === '' || (graph.program.definition(type).kind === 'enum' && !isConstant)) return false;
    return /\b(?:class|interface|type|enum)\b/.test(headerOf(graph, type)) && !isMemberOfOwner(uses, transfer);
  },
  // JSON takes what `toJSON` gives, and that shows no field's name unless it passes `this` on.
  hidesName({ rename, graph, instances, type }, serialiser, value) {
    if (!value || !/^JSON\.stringify$|\.json$/.test(serialiser) || !instances.is(value)) return false;
    const isExplicit = (method: SymbolId) => !/\bthis\b(?!\.)|\bsuper\b/.test(textOf(graph, method));
    const own = (it: SymbolId) => graph.evaluator.ownMembers(it, 'toJSON');
    return own(type).length > 0 && [...rename.subject.owners].flatMap(own).every(isExplicit);
  },
  whyFillsOwner: (uses, transfer) =>
    isTakenForOwner(uses, transfer, BLIND_CALLS)
      ? 'data without a type is taken for its owner here, and keeps the old name'
      : undefined,
  noteOtherUses(uses) {
    uses.noteCaughtErrors();
    uses.noteSignatures();
    if (uses.isInstanceField) noteTypedCalls(uses);
  },
};

export const ownNames: OwnNameRules = {
  publisherOf: (graph, symbol) => unlessPinned(graph, symbol, decoratorOf(graph, symbol, PUBLISHES), PINS_NAME),
  publishesClasses: false,
  isQuoted: undefined,
  stackReads: /Error\(\)\.stack\W+split\b/,
  printers: /^(?:console\.\w+|String|print)$/,
  members: {
    names: /^name$/,
    typeOf: /^constructor$/,
    typeOfError: 'constructor.',
    receiver: 'itself',
    meansOwnClass: (before, isInStatic) =>
      before.endsWith('new.target.') ? 'only' : isInStatic && /\bthis\.$/.test(before) ? 'maybe' : undefined,
  },
};

/** As in `error.message` and `cart.total()`, where the member comes from a base that the graph cannot see. */
function isMemberOfOwner({ graph, instances }: DataUses, { file, flow, relation }: Transfer): boolean {
  const { expressions } = file;
  const member = expressions.op(flow.value) === Op.Call ? expressions.callee(flow.value) : flow.value;
  if (relation !== 'derived' || expressions.op(member) !== Op.Member) return false;
  const isOwners = instances.is(graph.evaluator.evaluate(file, expressions.object(member)));
  return isOwners && !/^(?:constructor|stack|clone|copy)$/.test(expressions.name(member));
}

/** In `get<User>(url)`, the type is only a promise about what comes from outside. */
function noteTypedCalls(uses: DataUses): void {
  const { subject } = uses.rename;
  const { program } = subject.graph;
  const isKnown = (it: SymbolId) => program.fileOf(it).role === 'prelude' || program.definition(it).kind === 'class';
  for (const { file, offset, name } of uses.flow.typedCalls())
    if (file.language === 'typescript' && !HOLDS_OWN_DATA.test(name) && !subject.boundAt(file, offset).some(isKnown))
      uses.note(file, offset, `what ${name} gives is taken for its owner, and may keep the old name`);
}
