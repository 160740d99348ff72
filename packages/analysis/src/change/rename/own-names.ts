// Finds where a program reads the name of a function or a class, or has a framework publish it under that.
import { DefinitionFlag, type Expr, Op, Use } from '@reforge/parser/internal';
import { referencesNamed, usesOf } from '../../edit/references.ts';
import { lineBefore } from '../../edit/rename/decision.ts';
import { textOf } from '../../edit/rename/declarations.ts';
import { regionAt, usedBy } from '../../edit/rename/regions.ts';
import type { Rename } from '../../edit/rename/rename.ts';
import type { ValueFlow } from '../../edit/rename/value-flow.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { NameMembers, OwnNameRules } from '../../languages/contract/renaming.ts';
import { namesakesOf } from '../../liveness/namesakes.ts';

const CAUGHT = /\b(?:e|ex|exc|err|error|exception)\)?\.$/;
const REACH = 80;
/** A logger's label is meant to follow the class. */
const LOGGER = /Logger\b|\bTAG\b/;

export function noteOwnNames(rename: Rename, rules: OwnNameRules): void {
  const { subject, draft, itself } = rename;
  const { graph, symbols, name } = subject;
  const { program } = graph;
  const note = (file: SourceFile, offset: number) => {
    if (!LOGGER.test(lineBefore(rename, file, offset)))
      draft.doubt(file.path, offset, 'exposed', 'its name is read here at run time');
  };
  for (const symbol of symbols) {
    const { kind } = program.definition(symbol);
    const mayBePublished = kind === 'class' ? rules.publishesClasses : kind === 'function' || kind === 'method';
    const publisher = mayBePublished && rules.publisherOf(graph, symbol);
    if (publisher) draft.doubtDefinition(symbol, 'exposed', `${publisher} may know it by its name`);
    for (const { file, offset } of usesOf(graph, symbol)) {
      const text = draft.textOf(file.path);
      const after = text.slice(offset + name.length, offset + name.length + REACH);
      if (rules.isQuoted?.(text.slice(Math.max(offset - REACH, 0), offset), after, graph)) note(file, offset);
    }
  }
  if (!itself) return;
  for (const symbol of subject.isType ? [] : symbols) {
    const callees = usedBy(graph, symbol).flatMap((it) => (it.use === Use.Call ? it.symbol : []));
    for (const reader of new Set([symbol, ...callees])) {
      const found = rules.stackReads.exec(textOf(graph, reader));
      if (found) note(program.fileOf(reader), program.definition(reader).start + found.index);
    }
  }
  for (const { file, flow, relation } of itself.transfers()) {
    const isPrinted = flow.into === 'text' || (flow.into === 'call' && rules.printers.test(flow.name));
    if (isPrinted && relation === 'known' && file.role !== 'test') note(file, flow.offset);
  }
  if (!rules.members) return;
  for (const { file, expr, offset } of referencesNamed(graph, subject.home.family, rules.members.names))
    if (file.expressions.op(expr) === Op.Member && mayBeOurs(rename, rules.members, file, expr, offset))
      note(file, offset);
}

/** Whether a member such as `name` may be read from the symbol. */
function mayBeOurs(rename: Rename, rules: NameMembers, file: SourceFile, member: Expr, offset: number): boolean {
  const { subject, instances, itself } = rename;
  const { graph } = subject;
  const { expressions } = file;
  const before = graph.texts.read(file.path).slice(Math.max(offset - REACH, 0), offset);
  const isInOwnClass = () =>
    subject.isType && instances!.matcher.is(graph.evaluator.objectOf(instances!.typeAround(file, offset), [], false));
  // In a method of a base class itself, the receiver is whichever subclass it was called on.
  const region = regionAt(file, offset);
  const isStatic = region >= 0 && (graph.program.definition(region).flags & DefinitionFlag.Static) !== 0;
  const ownClass = rules.meansOwnClass(before, isStatic);
  if (ownClass && isInOwnClass()) return true;
  if (ownClass === 'only') return false;
  let object = expressions.object(member);
  let isOfInstance = rules.receiver === 'any';
  for (;;) {
    const step = expressions.op(object) === Op.Call ? expressions.callee(object) : object;
    if (!rules.typeOf.test(expressions.name(step))) break;
    isOfInstance = true;
    if (expressions.op(step) === Op.Member) object = expressions.object(step);
    else return isInOwnClass();
  }
  if (rules.receiver === 'type' && !isOfInstance) return false;
  const value = graph.evaluator.evaluate(file, object);
  // Functions of one signature look alike, so a value without a name counts only where ours can be.
  const isOurs = (it: ValueFlow) =>
    it.matcher.is(value) && (subject.isType || value.kind === 'symbol' || it.has(file, offset));
  const flows = isOfInstance && subject.isType ? [itself!, instances!] : [itself!];
  if (flows.some((it) => isOurs(it) || it.isDerived(file, offset, object))) return true;
  // An error is caught far from where it is thrown, as anything at all.
  const isError = isOfInstance && subject.some((_, symbol) => namesakesOf(graph).isError(symbol));
  return (
    isError && CAUGHT.test(before.endsWith(rules.typeOfError) ? before.slice(0, -rules.typeOfError.length) : before)
  );
}
