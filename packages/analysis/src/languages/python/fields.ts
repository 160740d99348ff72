// What may read an attribute or an enum's member without naming it.
import { DefinitionFlag, isListing, Use } from '@reforge/parser/internal';
import { memoizeIn } from '../../base/collections.ts';
import { usesOf } from '../../edit/references.ts';
import { headerOf, outsideBasesOf, textOf } from '../../edit/rename/declarations.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { lastPart } from '../../liveness/framework-rules.ts';
import {
  around,
  type Field,
  type Fields,
  fieldsOf,
  filesKnowing,
  IS_PARAMETER,
  RENUMBERS,
} from '../contract/fields.ts';

const CONSTANT_NAME = /^_*[A-Z][A-Z\d_]*$/;
const READS_NO_SETTINGS = /^(?:Q[A-Z]\w+|Thread|Generic|ABC)$/;
const PLACEHOLDER = /^\w+(?::[^=]+)?\s*=\s*(?:None|\[\]|\{\}|(?:set|dict|list)\(\))\s*(?:#|$)/;
const LOOKS_UP = /\b(?:dir|vars|getmembers|attrgetter)\(|\bgetattr\([^,]+,(?!\s*['"]\w+['"]\s*[,)])/;
const TAKES_ALL = /__dict__|__slots__|\b(?:vars|dir|asdict|astuple|fields|getmembers)\((?:self|cls)\b/;

export const fields: Fields = {
  isLikeField: undefined,
  describe(graph, symbol) {
    const type = graph.program.parent(symbol);
    const { kind } = graph.program.definition(type);
    if (/^_.*_$/.test(graph.program.definition(symbol).name)) return undefined;
    return kind === 'enum' ? ofEnum(graph, symbol, type) : kind === 'class' ? ofClass(graph, symbol, type) : undefined;
  },
  pureCallee:
    /^(?:dict|list|set|frozenset|tuple|range|auto|re\.compile|(?:\w+\.)?(?:timedelta|Decimal|Path|getLogger))$/,
};

function ofClass(graph: Graph, symbol: SymbolId, type: SymbolId): Field | undefined {
  const { program, hierarchy } = graph;
  const { name } = program.definition(symbol);
  if (hierarchy.relatives(type).some((it) => isLookedThrough(graph, it))) return undefined;
  if (hierarchy.meetsOutsideBase(type)) return underOutsideBase(graph, symbol, type);
  if (isAssigned(graph, symbol)) return { form: 'field' };
  const isConstant = CONSTANT_NAME.test(name);
  const decorators = program.definition(type).decorators.map(lastPart);
  if (decorators.length > 0 && !isConstant)
    return decorators.join() === 'dataclass' ? { form: 'field', obstacle: IS_PARAMETER } : undefined;
  // Such as `Meta` and `Config`, which are read by whoever makes the class around them.
  if (usesOf(graph, type).length === 0) return undefined;
  if (!isConstant) return { form: 'field', doubt: 'code that goes through the attributes of an object could read it' };
  const isHandedOn = [type, ...hierarchy.descendants(type)].some((it) =>
    usesOf(graph, it).some(({ use }) => use === Use.Value),
  );
  // A class of nothing but constants is a set of options, which whoever is given it reads by name.
  if (isHandedOn && fieldsOf(graph, type).length === program.children(type).length) return undefined;
  const doubt = isHandedOn
    ? 'its class is passed on as a value'
    : meetsLookups(graph, type)
      ? 'code that knows its class looks attributes up by name'
      : undefined;
  return { form: 'constant', isOnInstances: true, doubt };
}

/** A base from outside reads its settings from attributes, and a metaclass may make anything of them. */
function underOutsideBase(graph: Graph, symbol: SymbolId, type: SymbolId): Field | undefined {
  const { program, texts } = graph;
  const { name, nameStart } = program.definition(symbol);
  const doubt = 'its outside base may read it';
  const bases = outsideBasesOf(graph, type);
  const isPlain = bases.length > 0 && bases.every((it) => READS_NO_SETTINGS.test(it));
  if (!isAssigned(graph, symbol)) return isPlain && CONSTANT_NAME.test(name) ? { form: 'constant', doubt } : undefined;
  const line = texts
    .read(program.fileOf(symbol).path)
    .slice(nameStart, nameStart + 200)
    .split('\n')[0]!;
  const isPlaceholder =
    PLACEHOLDER.test(line) &&
    program.children(type, '__init__').some((it) => textOf(graph, it).includes(`self.${line}`));
  // An attribute may be all that keeps a widget, a timer or a thread from being collected.
  const isPlainValue = (isPlain || name.startsWith('_')) && !line.includes('(') && !/^(?:daemon|name)$/.test(name);
  return isPlaceholder || isPlainValue ? { form: 'field', doubt } : undefined;
}

const meetsLookups = memoizeIn((graph: Graph, type: SymbolId) =>
  [type, ...graph.hierarchy.relatives(type)]
    .flatMap((it) => filesKnowing(graph, it))
    .some(({ path }) => LOOKS_UP.test(graph.texts.read(path))),
);

/** Whether `self.name = ...` is all that declares it. */
function isAssigned({ program, texts }: Graph, symbol: SymbolId): boolean {
  return texts.read(program.fileOf(symbol).path)[program.definition(symbol).nameStart - 1] === '.';
}

const isLookedThrough = memoizeIn((graph: Graph, type: SymbolId) => {
  const { program } = graph;
  const { flags } = program.definition(type);
  const isNested =
    program.parent(type) !== NO_SYMBOL && /^(?:Meta|Config|Media|Params)$/.test(program.definition(type).name);
  return (
    isNested ||
    (flags & DefinitionFlag.Effect) !== 0 ||
    program.children(type, '__init_subclass__').length > 0 ||
    TAKES_ALL.test(textOf(graph, type))
  );
});

function ofEnum(graph: Graph, symbol: SymbolId, type: SymbolId): Field | undefined {
  const use = useOfEnum(graph, type);
  if (use === 'whole' || isAssigned(graph, symbol) || !textOf(graph, symbol).includes('=')) return undefined;
  const members = fieldsOf(graph, type);
  const next = members[members.indexOf(symbol) + 1];
  const isNamedByAuto = /\bStrEnum\b/.test(headerOf(graph, type));
  return {
    form: 'member',
    doubt: use === 'type' ? 'data of its type may hold its value' : undefined,
    obstacle: next !== undefined && !isNamedByAuto && /\bauto\(/.test(textOf(graph, next)) ? RENUMBERS : undefined,
  };
}

/** `whole`: it is listed, or a value is turned into it. `type`: a library could make one from an annotation. */
const useOfEnum = memoizeIn((graph: Graph, type: SymbolId): 'whole' | 'type' | 'members' => {
  const uses = usesOf(graph, type).filter(({ use }) => !isListing(use));
  const others = uses.map((it) => ({ ...it, ...around(graph, it) })).filter(({ after }) => !/^\.[^_\W]/.test(after));
  const isWhole =
    /\bcls\b|__class__|\btype\(self\)/.test(textOf(graph, type)) ||
    graph.program.definition(type).decorators.some((it) => lastPart(it) !== 'unique') ||
    others.some(({ use, after }) => use !== Use.Type || /^[[(.]/.test(after));
  return isWhole ? 'whole' : others.length > 0 ? 'type' : 'members';
});
