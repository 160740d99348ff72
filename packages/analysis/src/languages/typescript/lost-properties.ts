// Uses of a property that an object literal or a type literal no longer has. Plain data is no symbol.
import { ELEMENT, type Expr, Op, Use, Want } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import { derived } from '../../base/collections.ts';
import type { Comparison } from '../../graph/comparison.ts';
import type { Graph } from '../../graph/graph.ts';
import { literalMembers } from '../../graph/literal-members.ts';
import type { Entry } from '../../graph/pairing.ts';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { type Closure, type Option, symbolsOf } from '../../graph/resolve/values.ts';
import type { Missed } from '../contract/faults.ts';

const MAX_ALIAS_DEPTH = 4;
/** Literals hold no plain data in the facts, so their keys are read from the text. */
const KEY = /(?<=[{,;\n]\s*(?:(?:readonly|async|get|set) )?['"]?)[\w$]+(?=['"]?\??\s*[:,(<}])/g;
const COMPUTED_KEY = /\]\??\s*[:(]/;

export function lostProperties(comparison: Comparison, file: SourceFile): Missed[] {
  const { after } = comparison;
  const { facts } = file;
  return droppedKeys(comparison).flatMap(({ holder, name }) => {
    const references = after.links(file).loose.get(name) ?? [];
    const uses = references.filter((it) => isReadFrom(after, file, facts.references.expr(it), holder));
    // In JavaScript, a write makes the property.
    if (file.language !== 'typescript' && uses.some((it) => facts.references.use(it) === Use.Write)) return [];
    const cause = after.program.fileOf(holder);
    const symbol = `${after.program.definition(holder).name}.${name}`;
    const isSure = file.language === 'typescript' && cause.language === 'typescript';
    return uses.map((reference) => ({
      file: file.path,
      line: lineOf(file, facts.references.offset(reference)),
      symbol,
      reason: `${symbol} was removed from ${comparison.view.show(cause.path)}`,
      cause: cause.path,
      certainty: 'exact' as const,
      ...(!isSure && { doubt: 'the object may get it elsewhere' }),
    }));
  });
}

/** The keys that a variable's or an alias's text had, and no longer has as any word, or that were its methods. */
const droppedKeys = derived(({ pairs, before, after }: Comparison) =>
  [...pairs].flatMap(([old, current]) => {
    const { kind } = after.program.definition(current.symbol);
    if (
      current.file.family !== 'javascript' ||
      (kind !== 'variable' && kind !== 'type') ||
      old.text() === current.text()
    )
      return [];
    const words = new Set(current.text().match(/[\w$]+/g));
    const keys = COMPUTED_KEY.test(current.text()) ? [] : [...new Set(old.text().match(KEY))];
    const methods = literalMembers(before.program, old.symbol).map((it) => before.program.definition(it).name);
    const names = keys.filter((it) => !words.has(it) || methods.includes(it));
    return names.map((name) => ({ holder: current.symbol, name }));
  }),
);

/** Whether a member is taken from the holder's literal, or from one inside it, and is not there. */
function isReadFrom(graph: Graph, file: SourceFile, member: Expr, holder: SymbolId): boolean {
  const { evaluator } = graph;
  const { expressions } = file;
  if (expressions.op(member) !== Op.Member) return false;
  const receiver = evaluator.dereference(evaluator.evaluate(file, expressions.object(member)));
  if (receiver.kind === 'union' || literalsBehind(graph, receiver).length === 0) return false;
  if (evaluator.declaredMember(receiver, expressions.name(member), Want.Any, file)) return false;
  if (receiver.kind === 'object') return receiver.symbol === holder;
  for (let at = member; expressions.op(at) === Op.Member; at = expressions.object(at))
    if (symbolsOf(evaluator.evaluate(file, expressions.object(at))).includes(holder)) return true;
  return false;
}

/** Empty unless the value is made of literals alone, none with a spread or an index. */
function literalsBehind(graph: Graph, option: Option, depth = 0): Closure[] {
  if (option.kind === 'record') {
    const { expressions } = option.file;
    const isNamed = (entry: Expr) => expressions.op(entry) === Op.Field && expressions.name(entry) !== ELEMENT;
    return expressions.entries(option.expr).every(isNamed) ? [option] : [];
  }
  const isAlias = option.kind === 'object' && graph.program.definition(option.symbol).kind === 'type';
  if (!isAlias || depth > MAX_ALIAS_DEPTH || graph.program.fileOf(option.symbol).role === 'prelude') return [];
  const parts = graph.evaluator.supertypes(option).map((it) => literalsBehind(graph, it, depth + 1));
  return parts.every((it) => it.length > 0) ? parts.flat() : [];
}

/** Object literals that may have been written for an interface's member, in the files that import it. */
export function literalKeysFor(
  { before, after }: Comparison,
  { symbol, name, file: home }: Entry,
): { file: string; line: number }[] {
  const holder = before.program.parent(symbol);
  if (holder === NO_SYMBOL || before.program.definition(holder).kind !== 'interface') return [];
  const key = new RegExp(`(?<=[{,]\\s*)${escapeRegExp(name)}\\s*[:,(}]`, 'g');
  return after.files.flatMap((file) => {
    const isNear = file.path === home.path || after.importEdges(file).some(({ to }) => to.path === home.path);
    const text = isNear ? after.texts.read(file.path) : '';
    const found = [...text.matchAll(key)].find(({ index }) => isInBraces(text, index));
    return found ? { file: file.path, line: lineOf(file, found.index) } : [];
  });
}

function isInBraces(text: string, offset: number): boolean {
  for (let [at, depth] = [offset, 0]; at >= 0; at--) {
    if (')]}'.includes(text[at]!)) depth++;
    else if ('([{'.includes(text[at]!) && depth-- === 0) return text[at] === '{';
  }
  return false;
}
