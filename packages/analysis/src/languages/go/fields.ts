// What may read a struct's field, or mean a constant of an iota group, without naming it.
import { Op, POSITIONAL, Use } from '@reforge/parser/internal';
import { derived, memoizeIn } from '../../base/collections.ts';
import { referencesByOffset, usesOf } from '../../edit/references.ts';
import { textOf } from '../../edit/rename/declarations.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SymbolId } from '../../graph/resolve/program.ts';
import { around, type Field, type Fields, fieldsOf, IS_DECODED, RENUMBERS } from '../contract/fields.ts';
import { conversionsOf, typesIn } from './conversions.ts';
import { iotaGroupOf, isPositional } from './groups.ts';
import { packagesOf } from './packages.ts';
import { markersOf } from './seals.ts';
import { TypeFlow } from './type-flow.ts';

const TAG = /[`"]\w+:\\?"/;
/** Padding, and marks for `go vet` and the compiler. */
const HOLDS_A_PLACE = /^(?:_|pad|reserved|unused)|\bnoCopy\b|\[0\]|\bstructs\.HostLayout/i;
const DECODES = /^(?:Unmarshal\w*|Decode\w*|(?:Should)?Bind(?:JSON)?|BodyParser)$/;
const SEES_LAYOUT = /^(?:C|unsafe|syscall|encoding\/binary|golang\.org\/x\/sys\/.*)$/;

export const fields: Fields = {
  isLikeField: ({ program }, symbol) => isPositional(program.definition(symbol)),
  describe: (graph, symbol) =>
    graph.program.definition(symbol).kind === 'field' ? ofStruct(graph, symbol) : ofGroup(graph, symbol),
  pureCallee: /./,
};

function ofStruct(graph: Graph, symbol: SymbolId): Field | undefined {
  const { program } = graph;
  const file = program.fileOf(symbol);
  const type = program.parent(symbol);
  const { visibility, nameStart, start } = program.definition(symbol);
  const text = textOf(graph, symbol);
  const isEmbedded = referencesByOffset(file).has(nameStart);
  const isDecoded =
    isOnlyDecoded(graph, type) && !/[` ](?!json|yaml|xml|toml|mapstructure)\w+:"|\bxml\.Name\b/.test(text);
  if (isEmbedded || (TAG.test(text) && !isDecoded) || HOLDS_A_PLACE.test(text) || isKey(graph, type)) return undefined;
  if (markersOf(program.definition(type)).length > 0 || file.facts.imports.some((it) => SEES_LAYOUT.test(it.specifier)))
    return undefined;
  const isExported = visibility === 'public';
  if (isExported && !isDecoded && (TAG.test(textOf(graph, type)) || givenAway(graph).any.has(type))) return undefined;
  const siblings = fieldsOf(graph, type);
  const obstacle = filledInOrder(graph).has(type)
    ? 'a literal fills its struct by position'
    : siblings.some((it) => it !== symbol && program.definition(it).start === start)
      ? 'it is declared together with another name'
      : isConverted(graph, type) || hasTwin(graph, symbol)
        ? 'its struct may be converted to one with the same fields'
        : siblings.length === 1
          ? 'pointers to a struct without fields may be equal'
          : undefined;
  const isLowLevel = packagesOf(program)
    .of(file)
    .files.some(({ facts }) =>
      facts.imports.some((it) => SEES_LAYOUT.test(it.specifier) || it.specifier === 'reflect'),
    );
  return {
    form: 'field',
    obstacle,
    doubt:
      isExported && isDecoded
        ? IS_DECODED
        : isLowLevel
          ? 'its package may depend on the layout of its struct'
          : undefined,
  };
}

/** All fields of a map's key tell its entries apart. */
const isKey = memoizeIn((graph: Graph, type: SymbolId) =>
  usesOf(graph, type).some((it) => /\b(?:map|Map|Set|Cache)\[(?:\w+\.)?$/.test(around(graph, it).before)),
);

const isConverted = memoizeIn((graph: Graph, type: SymbolId) =>
  usesOf(graph, type).some((it) => {
    const { before, after } = around(graph, it);
    // A type that is defined from the struct has its fields, and may be filled by position.
    const isRedefined = /\btype \w+ (?:\w+\.)?$/.test(before);
    return it.use === Use.Call || isRedefined || (/\(\*(?:\w+\.)?$/.test(before) && /^\)\((?!nil\))/.test(after));
  }),
);

function hasTwin(graph: Graph, symbol: SymbolId): boolean {
  const { program } = graph;
  const count = (it: SymbolId) => fieldsOf(graph, program.parent(it)).length;
  const isTwin = (it: SymbolId) =>
    it !== symbol &&
    program.definition(it).kind === 'field' &&
    program.fileOf(it).language === 'go' &&
    count(it) === count(symbol);
  return program.byName.get(program.definition(symbol).name)!.some(isTwin);
}

/** The types that outside code is given in any form, and so may take apart; and those that it may do more with than fill. */
const givenAway = derived((graph: Graph) => {
  const conversions = conversionsOf(graph);
  const flow = new TypeFlow(graph, conversions);
  const givenTo = (isWanted: (name: string) => boolean) =>
    flow.reachableFrom(
      conversions.filter(({ to }) => typeof to === 'object' && isWanted(to.name)).map(({ type }) => type),
      true,
    );
  return { any: givenTo(() => true), toRead: givenTo((name) => !DECODES.test(name)) };
});

function isOnlyDecoded(graph: Graph, type: SymbolId): boolean {
  return givenAway(graph).any.has(type) && !givenAway(graph).toRead.has(type);
}

const filledInOrder = derived(({ files, evaluator }: Graph) => {
  const types = new Set<unknown>();
  for (const file of files.filter(({ facts }) => facts.names.includes(POSITIONAL))) {
    const { expressions } = file;
    for (let expr = 0; expr < expressions.count; expr++) {
      if (expressions.op(expr) !== Op.Member || expressions.name(expr) !== POSITIONAL) continue;
      const value = evaluator.dereference(evaluator.evaluate(file, expressions.object(expr)));
      for (const { type, isDirect } of typesIn(evaluator, value)) if (isDirect) types.add(type);
    }
  }
  return types;
});

function ofGroup(graph: Graph, symbol: SymbolId): Field | undefined {
  const { program, evaluator } = graph;
  const group = iotaGroupOf(program, symbol);
  const { name, value } = program.definition(symbol);
  // The first is what a variable holds until it is set.
  if (group === undefined || name === '_' || (group[0] === symbol && /= *iota$/.test(textOf(graph, symbol))))
    return undefined;
  const types = typesIn(evaluator, evaluator.evaluate(program.fileOf(symbol), value)).map(({ type }) => type);
  const isMade = (type: unknown) =>
    typeof type === 'number' && type >= 0 && (isConverted(graph, type) || reflectableAsField(graph, type));
  if (types.some(isMade)) return undefined;
  return {
    form: 'member',
    doubt: 'a number may stand for it',
    obstacle: group.at(-1) === symbol ? undefined : RENUMBERS,
  };
}

/** A decoder may fill a tagged field with any value of its type. */
function reflectableAsField(graph: Graph, type: SymbolId): boolean {
  return usesOf(graph, type).some((it) => /^ +`\w+:"/.test(around(graph, it).after));
}
