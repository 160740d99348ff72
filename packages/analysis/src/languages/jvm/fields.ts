// What may read a field, a property or an enum's constant without naming it.
import { DefinitionFlag, isListing } from '@reforge/parser/internal';
import { derived, memoizeIn } from '../../base/collections.ts';
import { usesOf } from '../../edit/references.ts';
import { headerOf, textOf } from '../../edit/rename/declarations.ts';
import { ownerAt } from '../../graph/bound-uses.ts';
import { wordSet } from '../../graph/framework-rule.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { lastPart, supertypeNames } from '../../liveness/framework-rules.ts';
import {
  around,
  type Field,
  type Fields,
  fieldsOf,
  filesKnowing,
  IS_PARAMETER,
  isStatic,
  RENUMBERS,
} from '../contract/fields.ts';
import { accessorNames } from './jvm-names.ts';
import { typesUsedBy } from './reflection.ts';

/** The runtime, Android and mappers look these up. */
const LOOKED_UP = wordSet('serialVersionUID serialPersistentFields CREATOR INSTANCE DEFAULT_INSTANCE PARSER $VALUES');
const SAYS_NOTHING =
  /^(?:Deprecated|Nullable|Non[nN]ull|NotNull|JvmField|JvmStatic|Volatile|VisibleForTesting|\w+Res)$/;
const INJECTS = /^(?:Inject|Autowired|Resource|Value|Qualifier|Named|Lazy)$/;
/** Lombok's readers, and what marks a type as data for a mapper or a serialiser. */
const MARKS_DATA =
  /^(?:Data|Value|Getter|ToString|EqualsAndHashCode|(?:Super)?Builder|FieldNameConstants|Entity|Embeddable|MappedSuperclass|Table\w*|Document|Seriali[sz]able|Parcel\w*|Keep|JvmInline|JvmRecord|ConfigurationProperties|Schema|ApiModel|Introspected|Serdeable|(?:Json|Xml)\w+)$/;
const IS_DATA = /^(?:Seriali[sz]able|Externalizable|Parcelable|Structure)$/;
const LISTS_FIELDS = wordSet(`getDeclaredFields getFields declaredFields memberProperties declaredMemberProperties
  getAllFields getAllFieldsList doWithFields getEnumConstants enumConstants`);
/** Reading another type's field runs that type's static initialiser, unless the compiler folds it into a constant. */
const LOADS_CLASS =
  /^(?!.*\b(?:const val|final (?:int|long|float|double|boolean|char|String)) \w+ = [\w.]+\.[A-Z_\d]+;?$)[^=]*=[^"]*\b[A-Z]\w*\.(?!class\b)\w+\b(?!\s*[(.])/s;
/** Naming an object makes it. */
const NAMES_OBJECT = /=\s*[A-Z]\w*[a-z]\w*\s*$/;
const CLASS_LITERAL = /^\s*(?:\.class\b|::class\b)/;
const ONLY_NAMES_CLASS = /(?:[lL]og\w*|Logger\w*\.\w+|synchronized|[mM]ock|spy)\s*\(\s*$/;

export const fields: Fields = {
  isLikeField: undefined,
  describe(graph, symbol) {
    const { program } = graph;
    const type = program.parent(symbol);
    const { name, decorators } = program.definition(symbol);
    const annotations = decorators.map(lastPart).filter((it) => !SAYS_NOTHING.test(it));
    const isInjected = annotations.length > 0;
    if (LOOKED_UP.has(name) || !annotations.every((it) => INJECTS.test(it))) return undefined;
    if (/@interface\b|\bannotation class\b/.test(headerOf(graph, type))) return undefined;
    if (isEntry(graph, symbol)) return ofEnum(graph, symbol, type);
    const field = isConstant(graph, symbol) ? ofConstant(graph, symbol, type) : ofInstance(graph, symbol, type);
    if (!field) return undefined;
    const isKotlin = program.fileOf(symbol).language === 'kotlin';
    const text = textOf(graph, symbol);
    // A write runs the setter or the delegate, which may be all that it is for.
    if (isKotlin && /\bset\s*\(|\bby\s+(?!lazy\b)/.test(text) && usesOf(graph, symbol).length > 0) return undefined;
    const hasNativeCode = program.children(type).some((it) => /\b(?:native|external)\s/.test(headerOf(graph, it)));
    return {
      ...field,
      ...(isKotlin && { otherNames: [...accessorNames(name, false), ...accessorNames(name, true)] }),
      ...((LOADS_CLASS.test(text) || NAMES_OBJECT.test(text)) && {
        doubt: 'its initialiser may be what loads another class',
      }),
      ...(isInjected && { doubt: 'a container fills it, and making its value may have an effect' }),
      ...(hasNativeCode && { doubt: 'native code may read it' }),
    };
  },
  pureCallee:
    /^(?:(?:\w+\.)*(?:get)?[lL]og(?:ger)?|Pattern\.compile|(?:List|Set|Map)\.of|Arrays\.asList|Collections\.\w+|Duration\.of\w+|TimeUnit\.\w+\.to\w+|\w+Of|empty\w+|Regex|Object|Any|Random|StringBuilder|(?:Array|Linked|Hash|LinkedHash|Tree|ConcurrentHash)(?:List|Map|Set)|Atomic\w+|\w+\.class\.get(?:Simple)?Name)$/,
};

function isEntry(graph: Graph, symbol: SymbolId): boolean {
  const { program, texts } = graph;
  const { start, nameStart } = program.definition(symbol);
  const before = texts.read(program.fileOf(symbol).path).slice(start, nameStart);
  const isInEnum = program.definition(program.parent(symbol)).kind === 'enum';
  return isInEnum && isStatic(graph, symbol) && before.replace(/@[\w.]+(?:\([^)]*\))?/g, '').trim() === '';
}

/** A Kotlin object is marked static, and its properties are not. */
function isConstant(graph: Graph, symbol: SymbolId): boolean {
  const isKotlin = graph.program.fileOf(symbol).language === 'kotlin';
  return isStatic(graph, isKotlin ? graph.program.parent(symbol) : symbol);
}

function ofConstant(graph: Graph, symbol: SymbolId, type: SymbolId): Field | undefined {
  const { program } = graph;
  const isCompanion = program.definition(type).flags & DefinitionFlag.Implicit && program.parent(type) !== NO_SYMBOL;
  const owner = isCompanion ? program.parent(type) : type;
  const isPrivate = program.definition(symbol).visibility === 'private';
  const isHandedOn = hasClassLiteral(graph, owner);
  if (!isPrivate && isListed(graph, owner)) return undefined;
  const mayBeListed = isPrivate ? isListed(graph, owner) : isHandedOn;
  return { form: 'constant', doubt: mayBeListed ? 'reflection may list the fields of its class' : undefined };
}

function ofInstance(graph: Graph, symbol: SymbolId, type: SymbolId): Field | undefined {
  const { program, hierarchy } = graph;
  const { kind, signatureEnd, decorators } = program.definition(type);
  const { start, visibility } = program.definition(symbol);
  if (kind === 'interface' || hierarchy.relatives(type).some((it) => isMarkedAsData(graph, it))) return undefined;
  const isParameter = start < signatureEnd;
  const isRecord = /\b(?:record|(?:data|value) class)\s/.test(headerOf(graph, type));
  if (isRecord && isParameter && isTakenApart(graph, type)) return undefined;
  const hasConstructor = decorators.some((it) => /(?:All|Required)ArgsConstructor$/.test(it));
  const mayBeListed = listers(graph).length > 0 && (isListed(graph, type) || visibility !== 'private');
  return {
    form: 'field',
    obstacle: isParameter || hasConstructor ? IS_PARAMETER : undefined,
    doubt: mayBeListed ? 'reflection may list the fields of its class' : undefined,
  };
}

const isMarkedAsData = memoizeIn(
  (graph: Graph, type: SymbolId) =>
    graph.program.definition(type).decorators.some((it) => MARKS_DATA.test(lastPart(it))) ||
    supertypeNames(graph, type).some((it) => IS_DATA.test(it)),
);

/** By position, in a declaration or a pattern; or as a whole, as the key of a map or a set. */
const isTakenApart = memoizeIn((graph: Graph, type: SymbolId) =>
  usesOf(graph, type).some((it) => {
    const { before, after } = around(graph, it);
    const isPattern = /\b(?:case|instanceof) (?:\w+\.)*$/.test(before) && after.startsWith('(');
    return (
      isPattern || /(?:Map|Set|Cache|[mM]apOf|[sS]etOf)<$/.test(before) || it.file.facts.names.includes('component1')
    );
  }),
);

const listers = derived(({ files }: Graph) =>
  files.filter(({ family, facts }) => family === 'jvm' && facts.names.some((it) => LISTS_FIELDS.has(it))),
);

const knownToListers = derived((graph: Graph) => new Set(listers(graph).flatMap((it) => typesUsedBy(graph, it))));

/** Whether code that lists fields knows the type or an ancestor, or could be given its class. */
const isListed = memoizeIn(
  (graph: Graph, type: SymbolId) =>
    listers(graph).length > 0 &&
    (hasClassLiteral(graph, type) ||
      [type, ...graph.hierarchy.ancestors(type)].some((it) => knownToListers(graph).has(it))),
);

const hasClassLiteral = memoizeIn((graph: Graph, type: SymbolId) =>
  usesOf(graph, type).some((it) => {
    const { before, after } = around(graph, it);
    const isForName = /^\s*(?:\.class|::class(?:\.java)?)\.(?:get)?(?:[sS]imple|[cC]anonical)?[nN]ame\b/.test(after);
    return CLASS_LITERAL.test(after) && !isForName && !ONLY_NAMES_CLASS.test(before);
  }),
);

function ofEnum(graph: Graph, symbol: SymbolId, type: SymbolId): Field | undefined {
  const arrival = arrivalOf(graph, type);
  if (isMadeWhole(graph, type) || arrival === 'likely') return undefined;
  const { program, texts } = graph;
  const file = program.fileOf(symbol);
  const isLast = fieldsOf(graph, type).findLast((it) => isEntry(graph, it)) === symbol;
  const endsList =
    file.language === 'kotlin' && /^\s*,?\s*;/.test(texts.read(file.path).slice(program.definition(symbol).end));
  const isNumbered = filesKnowing(graph, type).some((it) => it.facts.names.includes('ordinal'));
  return {
    form: 'member',
    doubt:
      arrival === 'possible'
        ? 'data of its type may hold its value'
        : !isLast && usesOrdinals(graph)
          ? 'code may use the ordinals of those after it'
          : undefined,
    obstacle: isNumbered && !isLast ? RENUMBERS : endsList ? 'it ends its list, whose semicolon must stay' : undefined,
  };
}

const usesOrdinals = derived(({ files }: Graph) =>
  files.some(({ family, facts }) => family === 'jvm' && facts.names.includes('ordinal')),
);

/** Whether a library makes the enum's constants from their names: for a field of data, or for an annotated method. */
const arrivalOf = memoizeIn((graph: Graph, type: SymbolId): 'likely' | 'possible' | undefined => {
  const { program } = graph;
  const owners = usesOf(graph, type).flatMap((it) => {
    const owner = ownerAt(it.file, it.file.facts.references.owner(it.reference));
    const isTypeOfValue = !isListing(it.use) && !/^\s*\./.test(around(graph, it).after);
    return isTypeOfValue && owner !== NO_SYMBOL ? owner : [];
  });
  const isFilled = (owner: SymbolId) =>
    [owner, program.parent(owner)].some((it) => it !== NO_SYMBOL && isMarkedAsData(graph, it)) ||
    [...headerOf(graph, owner).matchAll(/@([\w.]+)/g)].some(
      ([, it]) => !SAYS_NOTHING.test(lastPart(it!)) && !/^(?:Override|Test|Composable|Suppress\w*)$/.test(it!),
    );
  return owners.some(isFilled) ? 'likely' : owners.length > 0 ? 'possible' : undefined;
});

/** Whether code goes through the enum's constants, or finds one by its name. */
const isMadeWhole = memoizeIn((graph: Graph, type: SymbolId) => {
  const annotations = graph.program.definition(type).decorators.map(lastPart);
  const isWhole = ({ before, after }: ReturnType<typeof around>) =>
    /^\s*(?:\.|::)\s*(?:values|valueOf|entries|class)\b|^\.\*/.test(after) ||
    (/(?<!List|Set|Map|Flow|Data)<$/.test(before) && /^>\s*\(/.test(after));
  return (
    annotations.some((it) => !SAYS_NOTHING.test(it) && !/^(?:Getter|\w+ArgsConstructor)$/.test(it)) ||
    /\b(?:values\(\)|valueOf\(|entries\b)/.test(textOf(graph, type)) ||
    usesOf(graph, type).some(
      (it) =>
        isWhole(around(graph, it)) &&
        (!isListing(it.use) || it.file.facts.names.some((name) => /^(?:values|valueOf|entries)$/.test(name))),
    )
  );
});
