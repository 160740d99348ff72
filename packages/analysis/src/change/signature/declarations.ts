// Writes the new list of parameters into one declaration.
import type { Span } from '@reforge/parser/internal';
import { rewrittenList } from '../../edit/text/bracket-list.ts';
import { wordPattern } from '../../edit/text/edited-file.ts';
import { covers } from '../../edit/text/spans.ts';
import { Evaluation } from './evaluation.ts';
import type { Member } from './members.ts';
import { badRequest } from './request.ts';
import { isInOrder, type Slot } from './slots.ts';
import { signatureRulesOf, type Workbench } from './workbench.ts';

export function typesAfter(bench: Workbench, { file, slots }: Member): string[] {
  return slots.map(({ old, added }) => added?.type ?? (old?.type ? bench.textOf(file, old.type) : ''));
}

export async function rewriteDeclaration(bench: Workbench, member: Member): Promise<void> {
  if (isInOrder(member)) return;
  const { file, syntax, slots, parameters } = member;
  const list = syntax.parameters;
  const rules = signatureRulesOf(file);
  const written = new Map(slots.map((it) => [it, it.added && writeAdded(bench, member, it)]));
  for (const gone of parameters.filter((it) => !slots.some(({ old }) => old === it))) bench.drop(file, gone);
  const types = typesAfter(bench, member);
  const textFor = (slot: Slot, at: number, textOf: (span: Span) => string) => {
    const { old, name } = slot;
    if (!old || !rules.sharesTypes || name === '' || slot.kind === 'rest') return written.get(slot) ?? textOf(old!);
    // Those that shared a type go on doing so while they are neighbours.
    return slots[at + 1]?.old?.type?.start === old.type!.start
      ? name
      : covers(old, old.type!)
        ? textOf(old)
        : `${name} ${types[at]}`;
  };
  bench.editsOf(file).replace(list, (textOf) => {
    const receivers = list.items.flatMap((it, from) => (it.kind === 'receiver' ? { text: textOf(it), from } : []));
    const items = slots.map((slot, at) => ({
      text: textFor(slot, at, textOf),
      from: slot.old && list.items.indexOf(slot.old),
    }));
    const text = rewrittenList(bench.textOf(file), list, [...receivers, ...items], rules.needsLastComma);
    return list.hasBrackets ? text : `(${text})`;
  });
  await noteDefaults(bench, member);
  noteTypeParameters(bench, member, types);
}

function writeAdded(
  bench: Workbench,
  { file, symbol, syntax, parameters, inheritsDefaults }: Member,
  { added }: Slot,
): string {
  const rules = signatureRulesOf(file);
  const text = rules.write(
    { ...added!, default: inheritsDefaults ? undefined : added!.default },
    { hasBody: syntax.hasBody, others: parameters },
  );
  if (!text) throw badRequest(`${added!.name} needs a type in ${bench.describe(symbol)}`, 'give it one');
  for (const role of ['type', 'default'] as const) {
    const part = added![role];
    if (part !== undefined && text.includes(part))
      bench.landings.push({ file, offset: syntax.parameters.start, text: part, role });
  }
  if (syntax.hasBody && !added!.name.startsWith('_') && rules.rejectsUnused(bench.graph, file, 'parameter'))
    bench.draft.warn(
      `The compiler's settings reject ${added!.name} until the body uses it, unless its name starts with _.`,
    );
  return text;
}

/** Defaults are evaluated in the order of their parameters. */
async function noteDefaults(bench: Workbench, { file, syntax, slots, parameters }: Member): Promise<void> {
  const evaluation = new Evaluation(bench, file, await bench.syntaxOf(file));
  const kept = slots.flatMap(({ old }) => old?.default ?? []);
  const all = parameters.flatMap((it) => it.default ?? []);
  for (const value of all.filter((it) => !kept.includes(it) && evaluation.hasEffect(it)))
    bench.doubt(file, value.start, `${evaluation.quote(value)} is no longer evaluated, and may have an effect`);
  const reason = evaluation.whyOrderMatters(
    all.filter((it) => kept.includes(it)),
    kept,
  );
  if (reason) bench.doubt(file, syntax.parameters.start, reason);
}

/** Calls infer a type parameter from their arguments. */
function noteTypeParameters(bench: Workbench, { file, syntax, types }: Member, after: readonly string[]): void {
  const has = (list: readonly string[], name: string) => wordPattern(name).test(list.join());
  for (const name of syntax.typeParameters.filter((it) => has(types, it) && !has(after, it)))
    bench.doubt(file, syntax.parameters.start, `no parameter is left from which to infer the type parameter ${name}`);
}
