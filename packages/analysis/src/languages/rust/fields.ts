// What may read a struct's field, or make an enum's variant, without naming it.

import { EMPTY } from '@reforge/parser/internal';
import { memoizeIn } from '../../base/collections.ts';
import { usesOf } from '../../edit/references.ts';
import { headerOf, textOf } from '../../edit/rename/declarations.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SymbolId } from '../../graph/resolve/program.ts';
import { lastPart } from '../../liveness/framework-rules.ts';
import { type Field, type Fields, fieldsOf, RENUMBERS } from '../contract/fields.ts';

/** The compiler does not count what `Debug` and `Clone` read either. */
const READS_NO_FIELD = /^(?:Debug|Clone|Copy|Default|doc|must_use|allow|non_exhaustive|deprecated)$/;
const MAKES_NO_VARIANT = /^(?:PartialEq|Eq|PartialOrd|Ord|Hash|Error|error|Display|Serialize|serde)$/;
/** Such a value is kept for what dropping it does, or for the compiler. */
const IS_HELD = /Phantom|Guard|Handle|Temp(?:Dir|File|Path)|Permit|Sender|Receiver|Runtime|Watcher|Subscription|Lock\b/;

export const fields: Fields = {
  isLikeField: undefined,
  describe(graph, symbol) {
    const { program } = graph;
    const type = program.parent(symbol);
    const isEnum = program.definition(type).kind === 'enum';
    const attributes = [type, symbol].flatMap((it) => program.definition(it).decorators).map(lastPart);
    if (!attributes.every((it) => READS_NO_FIELD.test(it) || (isEnum && MAKES_NO_VARIANT.test(it)))) return undefined;
    if (isEnum) return ofEnum(graph, symbol, type);
    if (/^\d/.test(program.definition(symbol).name) || IS_HELD.test(headerOf(graph, symbol))) return undefined;
    return {
      form: 'field',
      obstacle: 'whatever builds its struct gives it a value, and dropping that may have an effect',
    };
  },
  pureCallee: /./,
};

function ofEnum(graph: Graph, symbol: SymbolId, type: SymbolId): Field | undefined {
  const text = textOf(graph, symbol);
  if (/#\[from\]/.test(text) || isUsedWith(graph, type)(/\btransmute\b/)) return undefined;
  const members = fieldsOf(graph, type);
  const isNumbered = members.at(-1) !== symbol && isUsedWith(graph, type)(/\bas [iu](?:\d+|size)\b/);
  const mayHoldParameter = graph.program.definition(type).typeParameters !== EMPTY;
  return {
    form: 'member',
    doubt: graph.program.definition(type).decorators.some((it) => lastPart(it) === 'Serialize')
      ? 'its enum is serialised, so other programs may know of it'
      : undefined,
    obstacle:
      isNumbered && members.every((it) => !/[({]/.test(textOf(graph, it).replace(/#\[.*\]/g, '')))
        ? RENUMBERS
        : mayHoldParameter || members.length === 1
          ? 'its enum may not compile without it'
          : undefined,
  };
}

/** Tests the files that name the type. */
const isUsedWith = memoizeIn((graph: Graph, type: SymbolId) => {
  const files = [...new Set([graph.program.fileOf(type), ...usesOf(graph, type).map(({ file }) => file)])];
  return (pattern: RegExp) => files.some(({ path }) => pattern.test(graph.texts.read(path)));
});
