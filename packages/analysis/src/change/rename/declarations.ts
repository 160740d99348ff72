// What a declaration itself says about its name: decorators, tags and outside bases that store or register it.
import { DefinitionFlag } from '@reforge/parser';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { lastPart, supertypeNames } from '../../liveness/framework-rules.ts';
import { heldBy } from './carriers.ts';
import { conventionsOf } from './conventions.ts';
import { bindingsOf } from './family.ts';

/** Decorators whose stores are also queried by the names of fields, whatever the columns are called. */
const QUERIED = /^(?:Entity|Table|Document|Embeddable|MappedSuperclass|Data|Value|Getter|Setter|\w*Builder|With)$/;
const LISTS_FIELDS = /\b(?:vars|dir|get_type_hints|getmembers)\(|__(?:dict|annotations)__/;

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

/** What stores or sends a field or a type under its name, such as `@Entity` or `its base BaseModel`. */
export function mappingOf(graph: Graph, symbol: SymbolId): string | undefined {
  return isTypeKind(graph.program.definition(symbol).kind) ? typeMapping(graph, symbol) : fieldMapping(graph, symbol);
}

/** What publishes a function under its name. The repository's own decorators are followed instead. */
export function registrarOf(graph: Graph, symbol: SymbolId): string | undefined {
  const { program } = graph;
  const file = program.fileOf(symbol);
  const { registers, pinsName } = conventionsOf(file);
  const { name, kind, decorators } = program.definition(symbol);
  const header = headerOf(graph, symbol);
  if (file.family === 'jvm' && /\b(?:native|external)\s/.test(header)) return 'native code';
  const holder = program.parent(symbol);
  const isQuery = file.family === 'jvm' && kind === 'method' && holder !== NO_SYMBOL && !decorators.includes('Query');
  if (isQuery && program.definition(holder).kind === 'interface' && /^[a-z]+\w*By[A-Z]|^findAll$/.test(name)) {
    const base = outsideBasesOf(graph, holder).find((it) => it.endsWith('Repository'));
    if (base) return `its base ${base}`;
  }
  const isOwn = (it: string) => file.language === 'python' && isOwnDecorator(graph, symbol, it);
  const decorator = decorators.find((it) => registers.test(it) && !isOwn(it));
  return decorator === undefined || pinsName.test(header) ? undefined : `@${decorator}`;
}

function isOwnDecorator(graph: Graph, symbol: SymbolId, decorator: string): boolean {
  const { program } = graph;
  const file = program.fileOf(symbol);
  const at = headerOf(graph, symbol).indexOf(`@${decorator}`);
  const offset = program.definition(symbol).start + at + 1 + decorator.length - lastPart(decorator).length;
  const isWritten = (it: SymbolId) =>
    program.fileOf(it).role !== 'prelude' && program.definition(it).kind !== 'variable';
  return at >= 0 && (bindingsOf(graph)(file).get(offset)?.some(isWritten) ?? false);
}

function typeMapping(graph: Graph, type: SymbolId): string | undefined {
  const { program, hierarchy } = graph;
  const file = program.fileOf(type);
  const { mapsType, pinsName } = conventionsOf(file);
  const { decorators } = program.definition(type);
  const inherited = hierarchy.ancestors(type).flatMap((it) => program.definition(it).decorators);
  // Kotlin writes a class's name only to tell it from the others of its base.
  const isPolymorphic = inherited.includes('Serializable');
  const decorator = [...decorators, ...inherited.filter((it) => it === 'JsonTypeInfo')].find(
    (it) => mapsType.test(it) && (it !== 'Serializable' || isPolymorphic),
  );
  if (decorator) return pinsName.test(headerOf(graph, type)) ? undefined : `@${decorator}`;
  if (hasMetaclass(graph, type)) return 'its metaclass';
  const base = file.family === 'jvm' ? undefined : outsideBasesOf(graph, type).find((it) => mapsType.test(it));
  const namesTable = /\b(?:db_table|__tablename__|__table__|abstract|tableName)\b/;
  return base && !namesTable.test(textOf(graph, type)) ? `its base ${base}` : undefined;
}

/** `ABCMeta` looks at no names. */
function hasMetaclass(graph: Graph, type: SymbolId): boolean {
  return (
    graph.program.fileOf(type).language === 'python' &&
    [type, ...graph.hierarchy.ancestors(type)].some((it) =>
      /\bmetaclass *=(?! *(?:abc\.)?ABCMeta\b)/.test(headerOf(graph, it)),
    )
  );
}

function fieldMapping(graph: Graph, field: SymbolId): string | undefined {
  const { program, evaluator, hierarchy } = graph;
  const file = program.fileOf(field);
  const { mapsFields, pinsName } = conventionsOf(file);
  const holder = evaluator.holderOf(field);
  if (holder === NO_SYMBOL) return undefined;
  const { name, decorators, flags } = program.definition(field);
  const header = headerOf(graph, field);
  if (file.language === 'go') return goMapping(graph, holder, name, header);
  const types = [holder, ...hierarchy.descendants(holder)];
  const isAnnotationValue = (it: string) => it === 'Value' && decorators.includes(it);
  const mappers = [...decorators, ...types.flatMap((it) => program.definition(it).decorators)].filter(
    (it) =>
      mapsFields.test(it) &&
      !isAnnotationValue(it) &&
      !(file.language === 'python' && isOwnDecorator(graph, holder, it)),
  );
  const canPin = file.language === 'rust' || (file.family === 'jvm' && !mappers.some((it) => QUERIED.test(it)));
  if (canPin && pinsName.test(header)) return undefined;
  if (mappers.length > 0) return file.language === 'rust' ? `#[${mappers[0]}]` : `@${mappers[0]}`;
  if (file.language !== 'python') {
    const base = outsideBasesOf(graph, holder).find((it) => /^(?:Serializable|Model|BaseEntity)$/.test(it));
    return base && !(flags & DefinitionFlag.Static) ? `its base ${base}` : undefined;
  }
  if (/^(?:Meta|Config)$/.test(program.definition(holder).name) && program.parent(holder) !== NO_SYMBOL)
    return 'the base of the class around it';
  const held = heldBy(graph, field);
  if (held.kind === 'object' && header !== name && evaluator.ownMembers(held.symbol, '__set_name__').length > 0)
    return 'its descriptor';
  if (header !== name && hasMetaclass(graph, holder)) return 'its metaclass';
  const hooks = (hook: string) =>
    [holder, ...hierarchy.ancestors(holder)].flatMap((it) => evaluator.ownMembers(it, hook));
  if (hooks('__setattr__').length > 0) return '__setattr__';
  if (header !== name && hooks('__init_subclass__').some((it) => LISTS_FIELDS.test(textOf(graph, it))))
    return '__init_subclass__';
  const takesName = (it: SymbolId) => /StrEnum|_generate_next_value_/.test(textOf(graph, it));
  if (/\bauto\(\)/.test(header) && [holder, ...hierarchy.ancestors(holder)].some(takesName)) return 'auto()';
  // What a method assigns is the instance's own, and its declaration is the bare name.
  const base =
    header === name ? undefined : types.flatMap((it) => outsideBasesOf(graph, it)).find((it) => mapsFields.test(it));
  return base && `its base ${base}`;
}

/** A struct with tags is there to be encoded, and a field that lacks one of them goes by its name. */
function goMapping(graph: Graph, holder: SymbolId, name: string, header: string): string | undefined {
  const struct = textOf(graph, holder);
  const formats = new Set(struct.match(/(?<=[` ])(?:json|yaml|xml|toml|bson|db|gorm|mapstructure|form)(?=:")/g));
  const isNamed = (it: string) =>
    new RegExp(it === 'gorm' ? 'gorm:"(?:-|[^"]*column:)' : `\\b${it}:"[^",]`).test(header);
  const isEmbedded = header.replace(/^\*?(?:\w+\.)?/, '').trim() === name;
  // One field's tag for one more format does not say that the others are written in it.
  const format = /[` ]\w+:"[^",]/.test(header)
    ? [...formats].find((it) => (it === 'gorm' || header.includes(`${it}:"`)) && !isNamed(it))
    : [...formats][0];
  return format && /^\p{Lu}/u.test(name) && !isEmbedded ? `${format} encoding` : undefined;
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

/** TypeScript's `name?: type`. */
export function isOptional({ program, texts }: Graph, member: SymbolId): boolean {
  const { name, nameStart } = program.definition(member);
  return texts.read(program.fileOf(member).path)[nameStart + name.length] === '?';
}
