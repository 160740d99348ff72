// What a function for some copies would take and give. Refuses copies that no one function can stand for.
import type { Literal } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import { agreed, type Copy, type Exit, type Extraction, localAt, refuse } from '../../edit/extract/extraction.ts';
import { beginningIn } from '../../edit/text/spans.ts';
import type { Extracting } from '../../languages/contract/extracting.ts';
import type { Standing } from './homes.ts';

type Crossings = Pick<Extraction, 'exit' | 'inputs' | 'outputs' | 'undeclared'>;

/** Beyond these, a call is harder to read than the statements. */
const MAX_PARAMETERS = 5;
const MAX_RESULTS = 3;
const MAX_SLOTS = 3;
const ON_PURPOSE = /\binlin(?:ed|ing)\b|\bunrolled\b|\bhot (?:path|loop)\b/i;
/** Tools read these calls' strings from the source, to find translations and modules. */
const READ_FROM_SOURCE = /(?:^|\.)(?:_|N_|\$?t|tr|\w*gettext\w*|translate|require|import)$/;

/** What holds for the copies wherever the function stands. */
export function checkCopies(rules: Extracting, graph: Extraction['graph'], copies: readonly Copy[]): void {
  for (const { region, source } of copies) {
    if (region.obstacle) refuse(`the block ${region.obstacle}`);
    if (beginningIn(source.layout.comments, region).some((it) => ON_PURPOSE.test(source.slice(it))))
      refuse('a comment in the block says that it is written out for speed', 'leave the copies');
    if (!source.standsAlone(region)) refuse('the block shares a line with other code');
  }
  const pattern = ({ region }: Copy) =>
    region.uses.map((it) => `${it.local}${region.locals[it.local]!.isInner}`).join();
  if (agreed(copies, pattern) === undefined) refuse('the copies use their variables in different places');
  const names = new Set(
    copies[0]!.source.code.slice(copies[0]!.region.start, copies[0]!.region.end).match(/[\p{L}_]\w*(?=\.)/gu),
  );
  for (const unit of groupBy(copies, ({ file }) => rules.unitOf(file)).values()) {
    const isLocal = (name: string) => copies[0]!.region.locals.some((it) => it.name === name);
    const unlike = [...names].find(
      (name) => !isLocal(name) && agreed(unit, ({ file }) => rules.meaningOf(graph, file, name)) === undefined,
    );
    if (unlike) refuse(`${unlike} does not mean the same in each copy`);
  }
}

export function crossingsOf(copies: readonly Copy[], { shared }: Standing, slots: number): Crossings {
  const exit = exitOf(copies);
  const { locals } = copies[0]!.region;
  const crossing = [...locals.keys()].filter((it) => !locals[it]!.isInner && !shared.has(it));
  const some = (index: number, key: 'isInput' | 'isOutput') => copies.some((it) => localAt(it, index)[key]);
  const inputs = crossing.filter((it) => some(it, 'isInput'));
  const outputs = crossing.filter((it) => some(it, 'isOutput'));
  for (const index of crossing) checkLocal(copies, index, inputs.includes(index), outputs.includes(index));
  const named = (indexes: number[]) => indexes.map((it) => locals[it]!.name).join(', ');
  if (exit === 'tail' && outputs.length > 0)
    refuse(`the block ends its function, and ${named(outputs)} is still needed`);
  if (inputs.length + slots > MAX_PARAMETERS)
    refuse(
      `a function would need ${inputs.length + slots} parameters (${named(inputs)}${slots ? `, and ${slots} for literals` : ''})`,
      'group the values that belong together first, or leave the copies',
    );
  if (outputs.length > MAX_RESULTS)
    refuse(
      `a function would need ${outputs.length} results (${named(outputs)})`,
      'give them a type of their own first',
    );
  const undeclared = crossing.filter(
    (it) => !inputs.includes(it) && copies.some((copy) => !localAt(copy, it).isDeclared),
  );
  // A function's own parameters keep their order.
  const rank = (index: number) =>
    locals[index]!.kind === 'variable' ? Number.MAX_SAFE_INTEGER : locals[index]!.offset;
  return { exit, inputs: inputs.sort((a, b) => rank(a) - rank(b)), outputs, undeclared };
}

/** The places of the literals that differ, with those that always differ alike together. */
export function differingLiterals(copies: readonly Copy[]): number[][] {
  const { literals } = copies[0]!.region;
  const valuesAt = (place: number) => copies.map(({ region }) => valueOfLiteral(region.literals[place]!));
  const places = [...literals.keys()].filter((it) => new Set(valuesAt(it)).size > 1);
  const read = places.map((it) => literals[it]!.argument?.text ?? '').find((it) => READ_FROM_SOURCE.test(it));
  if (read) refuse(`the copies differ in a string for ${read}, which tools read from the source`, 'pass its result in');
  const slots = [...groupBy(places, (it) => JSON.stringify(valuesAt(it))).values()];
  if (slots.length > MAX_SLOTS)
    refuse(`the copies differ in ${slots.length} literals`, 'describe them in a table, or leave the copies');
  return slots;
}

function valueOfLiteral({ text }: Literal): string {
  return text.replace(/^'([^'"\\]*)'$/, '"$1"');
}

function exitOf(copies: readonly Copy[]): Exit {
  const { returns, completes, traits } = copies[0]!.region;
  const isLast = copies.every(({ region }) => region.endsFunction || !region.completes);
  if (!completes && returns.length === 0) refuse('the block never ends normally, which a call would hide');
  if (traits.has('cleanup') && !isLast) refuse('the block defers a call until its function ends');
  if (returns.length === 0) return 'none';
  const constants = ({ region }: Copy) => JSON.stringify(region.returns.map((it) => it.constants));
  if (isLast && agreed(copies, constants)) return 'tail';
  if (!completes || traits.has('cleanup')) refuse('the copies return different values');
  return 'early';
}

function checkLocal(copies: readonly Copy[], index: number, isInput: boolean, isOutput: boolean): void {
  for (const copy of copies) {
    const local = localAt(copy, index);
    if (local.hazard) refuse(`${local.name} ${local.hazard}`);
    const isForeign = local.kind === 'fixed' && (isOutput || !local.isDeclared);
    if (isForeign)
      refuse(`${local.name} is declared in a function, and cannot be passed`, 'move it to the top level first');
    if (isInput && !local.isInput) refuse(`only some copies need the earlier value of ${local.name}`);
    // Where it goes out for another copy's sake, it must have a value on every way through.
    if (isOutput && !local.isOutput && !local.isWritten) refuse(`only some copies assign ${local.name}`);
  }
}
