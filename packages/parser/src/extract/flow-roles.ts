// What each of a grammar's node types means to cognitive complexity.
import type { Kind } from '../syntax/kinds.ts';
import type { Vocabulary } from '../syntax/tree.ts';

export const FlowRole = {
  /** Named, and no comment. */
  Code: 1,
  Function: 2,
  Block: 4,
  /** Costs one, and one more for each that it is nested in. */
  Structure: 8,
  Clause: 16,
  Jump: 32,
  Binary: 64,
  String: 128,
  Else: 256,
  Logic: 512,
} as const;

const BY_KEYWORD = new Map<string, number>([
  ['else', FlowRole.Else],
  ...['&&', '||', 'and', 'or'].map((operator) => [operator, FlowRole.Logic] as const),
]);
const BY_KIND: [Kind, number][] = [
  ['function', FlowRole.Function],
  ['initializer', FlowRole.Function],
  ['block', FlowRole.Block],
  ['if', FlowRole.Structure],
  ['control', FlowRole.Structure],
  ['clause', FlowRole.Clause],
  ['jump', FlowRole.Jump],
  ['binary', FlowRole.Binary],
  ['string', FlowRole.String],
];

const known = new WeakMap<Vocabulary, Uint16Array>();

/** By type id: a sum of `FlowRole`s. */
export function flowRoles(vocabulary: Vocabulary): Uint16Array {
  const { typeNames, isNamed, isComment, kinds } = vocabulary;
  const roleOf = (type: string, id: number) => {
    if (isComment[id]) return 0;
    if (!isNamed[id]) return BY_KEYWORD.get(type) ?? 0;
    return BY_KIND.reduce<number>((sum, [kind, role]) => (kinds[kind]?.[id] ? sum | role : sum), FlowRole.Code);
  };
  if (!known.has(vocabulary)) known.set(vocabulary, Uint16Array.from(typeNames, roleOf));
  return known.get(vocabulary)!;
}
