// Draws a change of a function's parameters. It reads only that function, and never who calls or overrides it.
import type { SignatureRequest } from '@reforge/analysis/internal';
import { dialectOf, type Language, languageOf, readSignatures } from '@reforge/parser/internal';
import type { Dice } from '../dice.ts';

export type Changes = Pick<SignatureRequest, 'add' | 'remove' | 'rename' | 'order'>;

/** A type, and a value of it. */
const NUMBERS: Record<Language, [type: string | undefined, value: string]> = {
  typescript: ['number', '7'],
  javascript: ['number', '7'],
  python: [undefined, '7'],
  go: ['int', '7'],
  java: ['long', '7L'],
  kotlin: ['Long', '7L'],
  rust: ['u8', '7'],
};
const HAS_DEFAULTS: readonly Language[] = ['typescript', 'javascript', 'python', 'kotlin'];
/** Their compilers may reject an unused parameter, unless its name says that it is. */
const MARKS_UNUSED: readonly Language[] = ['typescript', 'rust'];

/** One of the kinds of change that the function allows. Undefined if no function has its name at `nameStart`. */
export async function drawChanges(
  file: string,
  text: string,
  nameStart: number,
  dice: Dice,
): Promise<Changes | undefined> {
  const dialect = dialectOf(file)!;
  const language = languageOf(dialect);
  const { functions, locals } = await readSignatures({ dialect, text });
  const own = functions.find(({ names }) => names.includes(nameStart));
  if (!own) return undefined;
  const { items } = own.parameters;
  const plain = items.filter(({ kind }) => kind === 'plain');
  const named = plain.filter((it) => it.nameStart !== undefined && it.name !== '_' && !it.isField);
  const firstOther = items
    .filter(({ kind }) => kind !== 'receiver')
    .findIndex((it) => it.kind !== 'plain' || it.isOptional);
  const required = plain.slice(0, firstOther < 0 ? undefined : firstOther);
  const unused = named.filter(
    (it) => own.hasBody && locals.find(({ start }) => start === it.nameStart)?.uses.length === 1,
  );
  const [type, value] = NUMBERS[language];
  const name = `${MARKS_UNUSED.includes(language) ? '_' : ''}added${nameStart}`;
  const isOptional = HAS_DEFAULTS.includes(language) && dice.chance(0.3);
  const added = isOptional
    ? { name, type, default: value }
    : { name, type, value, position: dice.between(0, required.length) };
  const [a, b] = dice.shuffle(required);
  const renamed = dice.pick(named)?.name;
  const removed = dice.pick(unused)?.name;
  const mayMove = b && new Set(plain.map((it) => it.name)).size === plain.length && plain.every((it) => it.name);
  const choices: (Changes | undefined)[] = [
    { add: [added] },
    renamed ? { rename: { [renamed]: `${renamed}2` } } : undefined,
    removed ? { remove: [removed] } : undefined,
    mayMove ? { order: plain.map((it) => (it === a ? b : it === b ? a! : it).name) } : undefined,
  ];
  return dice.pick(choices.filter(Boolean));
}
