// Rewrites one call for the new parameters.
import type { CallSyntax, Signatures, Span } from '@reforge/parser/internal';
import { rewrittenList } from '../../edit/text/bracket-list.ts';
import { contains, spanFrom } from '../../edit/text/spans.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { type Bound, bind, layOut, type Passed, SPREAD } from './arguments.ts';
import { Evaluation } from './evaluation.ts';
import type { Change, Member } from './members.ts';
import { badRequest } from './request.ts';
import { isInOrder, type Slot } from './slots.ts';
import { signatureRulesOf, type Workbench } from './workbench.ts';

export interface CallSite {
  file: SourceFile;
  syntax: Signatures;
  call: CallSyntax;
  /** The declaration whose parameters it is written for. */
  callee: Member;
  /** How many arguments stand for the receiver. */
  skipped: number;
  /** It stands in a comment or a string, and so in no function. */
  isExample?: boolean;
}

/** Whether the call would be as right after the change as before, were it one of the family. */
export function isUnaffected(change: Change, { file, call, callee, skipped }: CallSite): boolean {
  const names = new Set(callee.slots.flatMap(({ name, old }) => (old?.name === name ? [] : [name, old?.name])));
  const isNamed = call.arguments.items.some(({ name, spread }) => spread === 'keywords' || (name && names.has(name)));
  const rules = signatureRulesOf(callee.file);
  const bound = bind(call, skipped, callee, rules);
  // A call that does not fit is one of something else, unless its only argument gives several.
  if (typeof bound === 'string' && bound !== SPREAD)
    return call.arguments.items.length - skipped !== 1 || callee.parameters.length < 2 || !rules.unpacksResults;
  const mayBeFilled = rules.skipped !== undefined && (typeof bound === 'string' || bound.surplus.length > 0);
  return !change.movesArguments && !isNamed && !mayBeFilled && signatureRulesOf(file).defaults === rules.defaults;
}

export function rewriteCall(bench: Workbench, change: Change, site: CallSite): void {
  const { file, call, callee, skipped } = site;
  const doubt = (reason: string) => bench.doubt(file, call.callee, reason);
  renameArguments(bench, site);
  const bound = bind(call, skipped, callee, signatureRulesOf(callee.file));
  if (typeof bound === 'string') {
    if (change.movesArguments || !isUnaffected(change, site)) doubt(bound);
    return;
  }
  const lost = callee.parameters.filter((it) => !callee.slots.some(({ old, name }) => old === it && name === it.name));
  if (bound.isOpen && lost.some((it) => !bound.given.has(it))) doubt(SPREAD);
  if (isInOrder(callee)) return;
  const evaluation = new Evaluation(bench, file, site.syntax);
  const passed = arrange(bench, change, site, bound, evaluation);
  if (typeof passed === 'string') doubt(passed);
  else pass(bench, change, site, passed, evaluation);
}

function pass(
  bench: Workbench,
  change: Change,
  site: CallSite,
  passed: readonly Passed[],
  evaluation: Evaluation,
): void {
  const { file, call, skipped } = site;
  const doubt = (reason: string) => bench.doubt(file, call.callee, reason);
  const written = [...call.arguments.items.slice(skipped), ...(call.trailing ? [call.trailing] : [])];
  const kept = new Set(passed.map(({ argument }) => argument));
  for (const argument of written.filter((it) => !kept.has(it))) {
    bench.drop(file, argument);
    if (evaluation.hasEffect(argument.value))
      doubt(`${evaluation.quote(argument.value)} is no longer evaluated, and may have an effect`);
  }
  const reason = whyOrderMatters(evaluation, passed);
  if (reason) doubt(reason);
  // Where nothing checks types, a named argument goes by the names of the override that runs.
  const names = passed.flatMap(({ name, argument }) => (name && !argument?.name ? name : []));
  const members = bench.graph.isDynamic(file) ? change.members.filter(({ isShort }) => !isShort) : [];
  for (const name of names.filter((it) => members.some(({ slots }) => !slots.some((slot) => slot.name === it))))
    doubt(`${name} is now passed by name, and another declaration of the method calls it otherwise`);
  write(bench, site, [...call.arguments.items.slice(0, skipped).map((argument) => ({ argument })), ...passed]);
}

function renameArguments(bench: Workbench, { file, call, callee }: CallSite): void {
  for (const { name, start } of call.arguments.items) {
    const slot = name === undefined ? undefined : callee.slots.find(({ old }) => old?.name === name);
    if (slot && slot.name !== name) bench.editsOf(file).replace(spanFrom(start, name!), slot.name);
    const isKnown = callee.parameters.some((it) => it.name === name);
    if (!isKnown && callee.slots.some((it) => it.name === name))
      bench.doubt(file, start, `the argument ${name} would now go to the parameter of that name`);
  }
}

function whyOrderMatters(evaluation: Evaluation, passed: readonly Passed[]): string | undefined {
  const values = passed.flatMap(({ argument }) => argument?.value ?? []);
  return evaluation.whyOrderMatters(
    values.toSorted((a, b) => a.start - b.start),
    values,
  );
}

/** Where another order would matter, named arguments can keep the old one. */
function arrange(
  bench: Workbench,
  change: Change,
  site: CallSite,
  bound: Bound,
  evaluation: Evaluation,
): Passed[] | string {
  const { file, call, callee } = site;
  const own = signatureRulesOf(file);
  const rules = { ...own, nameArgument: signatureRulesOf(callee.file).nameArgument && own.nameArgument };
  const values = new Map(callee.slots.map((it) => [it, it.added && valueFor(bench, change, site, it)]));
  const isTrailing = call.trailing && callee.slots.at(-1)?.old === callee.parameters.at(-1);
  const items = call.arguments.items.slice(site.skipped);
  const layout = {
    slots: isTrailing ? callee.slots.slice(0, -1) : callee.slots,
    bound,
    rules,
    valueFor: (slot: Slot) => values.get(slot),
    fillerFor: ({ old }: Slot) =>
      rules.skipped ??
      (old?.default?.does === 'constant' && !bound.isOpen ? bench.textOf(callee.file, old.default) : undefined),
    namesFrom: items.length > 0 && items.every(({ name }) => name) ? 0 : Number.POSITIVE_INFINITY,
  };
  let passed = layOut(layout);
  if (typeof passed !== 'string' && rules.nameArgument && whyOrderMatters(evaluation, passed))
    passed = layOut({ ...layout, namesFrom: callee.slots.findIndex(({ old }, at) => old !== callee.parameters[at]) });
  return typeof passed !== 'string' && isTrailing ? [...passed, { argument: call.trailing, isTrailing }] : passed;
}

/** One declaration of the family that calls another, as an override does its base, hands its own parameter on. */
function valueFor(
  bench: Workbench,
  change: Change,
  { file, call, callee, isExample }: CallSite,
  slot: Slot,
): string | undefined {
  const { name, value, default: fallback } = slot.added!;
  const caller = change.members.findLast((it) => it.file === file && contains(it.syntax, call.callee));
  if (!isExample && caller && caller.symbol !== callee.symbol && caller.slots.includes(slot)) return name;
  const text = value ?? (signatureRulesOf(file).defaults === 'nowhere' ? fallback : undefined);
  if (text === undefined && fallback === undefined)
    throw badRequest(
      `the call at ${bench.placeOf(file, call.callee)} has nothing to pass for ${name}`,
      'give it a value or a default',
    );
  if (text !== undefined) bench.landings.push({ file, offset: call.arguments.start, text, role: 'value' });
  return text;
}

function write(bench: Workbench, { file, call }: CallSite, passed: readonly Passed[]): void {
  const { arguments: list, trailing } = call;
  const rules = signatureRulesOf(file);
  const inside = passed.filter(({ isTrailing }) => !isTrailing);
  const isSame = ({ argument, name }: Passed, at: number) => argument === list.items[at] && !name === !argument?.name;
  if (inside.length === list.items.length && inside.every(isSame) && (!trailing || inside.length < passed.length))
    return;
  const textFor = ({ argument, text, name }: Passed, textOf: (span: Span) => string) => {
    const isWhole = argument && !name === !argument.name;
    const value = text ?? textOf(isWhole ? argument : argument!.value);
    const enclosed = argument?.needsBrackets ? `(${value})` : value;
    return name && !isWhole ? rules.nameArgument!(name, enclosed) : enclosed;
  };
  const bracket = Number(list.hasBrackets);
  const outer = { start: list.start - bracket, end: trailing?.end ?? list.end + bracket };
  bench.editsOf(file).replace(outer, (textOf) => {
    const items = inside.map((it) => {
      const from = list.items.indexOf(it.argument!);
      return { text: textFor(it, textOf), from: from < 0 ? undefined : from };
    });
    const text = rewrittenList(bench.textOf(file), list, items, rules.needsLastComma);
    const rest = inside.length < passed.length ? textOf({ start: list.end + bracket, end: outer.end }) : '';
    return rest && text === '' ? rest : `(${text})${rest}`;
  });
}
