// What may read a struct's field, or make an enum's variant, without naming it.

import { derived } from '../../base/collections.ts';
import { headerOf, textOf } from '../../edit/rename/declarations.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SymbolId } from '../../graph/resolve/program.ts';
import { lastPart } from '../../liveness/framework-rules.ts';
import { type Field, type Fields, fieldsOf, filesKnowing, IS_DECODED, RENUMBERS } from '../contract/fields.ts';

/** The compiler does not count what `Debug` and `Clone` read either. */
const READS_NO_FIELD = /^(?:Debug|Clone|Copy|Default|doc|must_use|allow|non_exhaustive|deprecated)$/;
const MAKES_NO_VARIANT = /^(?:PartialEq|Eq|PartialOrd|Ord|Hash|Error|error|Display|Serialize|serde)$/;
const ONLY_FILLS = /^(?:Deserialize|serde|FromForm|field)$/;
const CAST = /\bas (?:[iu](?:\d+|size)|_)\b/;
/** Such a value is kept for what dropping it does, or for the compiler. */
const IS_HELD = /Phantom|Guard|Handle|Temp(?:Dir|File|Path)|Permit|Sender|Receiver|Runtime|Watcher|Subscription|Lock\b/;

export const fields: Fields = {
  isLikeField: undefined,
  describe(graph, symbol) {
    const { program } = graph;
    const type = program.parent(symbol);
    const isEnum = program.definition(type).kind === 'enum';
    const attributes = [type, symbol].flatMap((it) => program.definition(it).decorators).map(lastPart);
    const telling = attributes.filter((it) => !READS_NO_FIELD.test(it));
    if (!telling.every((it) => (isEnum ? MAKES_NO_VARIANT : ONLY_FILLS).test(it))) return undefined;
    if (isEnum) return ofEnum(graph, symbol, type);
    if (/^\d/.test(program.definition(symbol).name) || IS_HELD.test(headerOf(graph, symbol))) return undefined;
    return {
      form: 'field',
      obstacle:
        telling.length > 0
          ? IS_DECODED
          : 'whatever builds its struct gives it a value, and dropping that may have an effect',
    };
  },
  pureCallee: /./,
};

function ofEnum(graph: Graph, symbol: SymbolId, type: SymbolId): Field | undefined {
  const text = textOf(graph, symbol);
  const isUsedWith = (pattern: RegExp) =>
    filesKnowing(graph, type).some(({ path }) => pattern.test(graph.texts.read(path)));
  if (/#\[from\]/.test(text) || isUsedWith(/\btransmute\b/)) return undefined;
  const { decorators } = graph.program.definition(type);
  // A type or a lifetime that no variant uses is an error.
  const isGeneric = /\benum\s+\S+?\s*</.test(headerOf(graph, type));
  const members = fieldsOf(graph, type);
  const codeOf = (it: SymbolId) => textOf(graph, it).replace(/#\[.*\]/g, '');
  const next = members[members.indexOf(symbol) + 1];
  const renumbers =
    next !== undefined && !codeOf(next).includes('=') && members.every((it) => !/[({]/.test(codeOf(it)));
  return {
    form: 'member',
    doubt: decorators.some((it) => lastPart(it) === 'Serialize')
      ? 'its enum is serialised, so other programs may know of it'
      : codeOf(symbol).includes('=')
        ? 'a number may stand for it'
        : renumbers && hasCasts(graph)
          ? 'its enum may be cast to a number'
          : undefined,
    obstacle:
      renumbers && isUsedWith(CAST)
        ? RENUMBERS
        : isGeneric || members.length === 1
          ? 'its enum may not compile without it'
          : undefined,
  };
}

/** A cast need not name the type of its operand. */
const hasCasts = derived(({ files, texts }: Graph) =>
  files.some(({ language, path }) => language === 'rust' && CAST.test(texts.read(path))),
);
