// What the JVM and its common libraries do with the names of things.

import { type DataRules, shownUnlessStatic } from '../../../edit/rename/data-uses.ts';
import {
  decoratorOf,
  decoratorsOver,
  headerOf,
  isInInterface,
  matchingBase,
  storingBase,
  unlessPinned,
} from '../../../edit/rename/declarations.ts';
import { ANY, LOGGING, oneOf, PLAIN_MODEL, type ValueRules } from '../../../edit/rename/value-rules.ts';
import { namesakesOf } from '../../../liveness/namesakes.ts';
import type { OwnNameRules } from '../../contract/renaming.ts';

const MAPS_FIELDS =
  oneOf(String.raw`Entity Table Document Embeddable MappedSuperclass Column Id Serializable Json\w* Xml\w*
    ConfigurationProperties Data Value Getter Setter Builder SuperBuilder With Parameter Option ColumnInfo`);
const MAPS_TYPE = oneOf('Entity Table Document XmlRootElement JsonTypeInfo Serializable WebService');
const PUBLISHES = oneOf(`Bean (?:Query|Mutation|Subscription|Schema|Batch)Mapping Dgs(?:Query|Mutation) Tool ShellMethod
    WebMethod JavascriptInterface ReactMethod Managed(?:Operation|Attribute) JsonProperty JsonGetter JsonSetter`);
const PINS_NAME =
  /@(?:field:|get:)?(?:JsonProperty|SerializedName|SerialName|Json|Table|Document|Bean)\((?:\w+ *= *)?"|@JsonIgnore\b|\btransient\b/;
/** Decorators whose stores are also queried by the names of fields, whatever the columns are called. */
const QUERIED = /^(?:Entity|Table|Document|Embeddable|MappedSuperclass|Data|Value|Getter|Setter|\w*Builder|With)$/;

export const values: ValueRules = {
  serialisers:
    oneOf(String.raw`toJson\w* fromJson toJSON\w* parseObject writeValue\w* readValue convertValue valueToTree
    treeToValue writeObject marshal unmarshal dump loadAs copyProperties \w*ForObject \w*ForEntity reflection\w+`),
  printers: oneOf(String.raw`${LOGGING} print\w* format\w* append valueOf toString`),
  keepsNothing: /(?:^|\.)(?:append|isArray|Boolean|String|expect|assert\w*)$/,
  givesPlainData: /^(?:String|Number|Boolean|stringify|keys|join|toString|format)$/,
  mapsFields: MAPS_FIELDS,
  model: PLAIN_MODEL,
};

export const data: DataRules = {
  shownBy: shownUnlessStatic,
  mapperOfType(graph, type) {
    const { program, hierarchy } = graph;
    const inherited = hierarchy.ancestors(type).flatMap((it) => program.definition(it).decorators);
    // Kotlin writes a class's name only to tell it from the others of its base.
    const counts = (it: string) => MAPS_TYPE.test(it) && (it !== 'Serializable' || inherited.includes(it));
    const annotation =
      program.definition(type).decorators.find(counts) ?? inherited.find((it) => it === 'JsonTypeInfo');
    return unlessPinned(graph, type, annotation, PINS_NAME);
  },
  mapperOfField(graph, field, holder) {
    // On a field, `@Value` is Spring's and not Lombok's.
    const isInjected = graph.program.definition(field).decorators.includes('Value');
    const mappers = decoratorsOver(graph, field, holder).filter(
      (it) => MAPS_FIELDS.test(it) && !(isInjected && it === 'Value'),
    );
    if (!mappers.some((it) => QUERIED.test(it)) && PINS_NAME.test(headerOf(graph, field))) return undefined;
    return mappers.length > 0 ? `@${mappers[0]}` : storingBase(graph, field, holder);
  },
  typeSerialisers: oneOf('writeObject marshal'),
  blindCalls: ANY,
  routes: oneOf(String.raw`\w+Mapping GET POST PUT PATCH DELETE Get Post Put \w+Listener`),
  printsName({ graph, type, isType, isConstant }) {
    if (graph.evaluator.ownMembers(type, 'toString').length > 0) return false;
    if (isType && namesakesOf(graph).isError(type)) return true;
    if (graph.program.definition(type).kind === 'enum' && !isConstant) return false;
    return /\b(?:record|enum|data class|data object)\b|@(?:Data|Value|ToString)\b/.test(headerOf(graph, type));
  },
  hidesName: ({ graph, symbol }) => PINS_NAME.test(headerOf(graph, symbol)),
  whyFillsOwner: undefined,
  noteOtherUses(uses) {
    const { graph, symbol, type } = uses;
    uses.noteMembers(
      /^(?:get(?:Declared)?Fields|getRecordComponents|(?:declaredM|m)emberProperties)$/,
      /^(?:name|valueOf|toString)$/,
    );
    uses.noteCaughtErrors();
    // Java's libraries go by the accessors of a private field.
    const isHidden =
      graph.program.definition(symbol).visibility === 'private' && graph.program.fileOf(symbol).language === 'java';
    if (!isHidden || /\brecord\b/.test(headerOf(graph, type))) uses.noteSignatures();
  },
};

export const ownNames: OwnNameRules = {
  publisherOf(graph, symbol) {
    const { name, kind, decorators } = graph.program.definition(symbol);
    if (/\b(?:native|external)\s/.test(headerOf(graph, symbol))) return 'native code';
    const mayBeQuery = kind === 'method' && isInInterface(graph, symbol) && !decorators.includes('Query');
    const isQuery = mayBeQuery && /^[a-z]+\w*By[A-Z]|^findAll$/.test(name);
    const base = isQuery ? matchingBase(graph, [graph.program.parent(symbol)], /Repository$/) : undefined;
    return base ?? unlessPinned(graph, symbol, decoratorOf(graph, symbol, PUBLISHES), PINS_NAME);
  },
  publishesClasses: false,
  isQuoted: (_before, after) => /^(?:\.class\.get\w*Name\b|::class\.(?:java\.)?\w*[nN]ame\b)/.test(after),
  stackReads: /\[\d\]\.getMethodName\(/,
  printers: /^(?:String|print)$/,
  members: {
    names: /^(?:get(?:Simple|Canonical|Type)?Name|simpleName|qualifiedName|name)$/,
    typeOf: /^(?:getClass|javaClass|java|class)$/,
    typeOfError: 'getClass().',
    receiver: 'type',
    meansOwnClass: (before, isInStatic) => (isInStatic && /\bthis\.$/.test(before) ? 'maybe' : undefined),
  },
};
