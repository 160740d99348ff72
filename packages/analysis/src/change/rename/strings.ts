// Decides whether a string that holds the old name looks the symbol up.

import { isPlainWord, UNKNOWN } from '@reforge/parser/internal';
import { baseName, withoutExtension } from '../../base/paths.ts';
import { type Decision, type InRole, meaningOf, WHOLE } from '../../edit/rename/decision.ts';
import { isDecoratedFunction } from '../../edit/rename/declarations.ts';
import { IN_TEXT, LOOKED_UP, pathBefore, type QuotedName } from '../../edit/rename/quoted-names.ts';
import { isReachableByName, type Rename } from '../../edit/rename/rename.ts';
import { isUntyped } from '../../edit/rename/values.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Renaming, StringRules } from '../../languages/contract/renaming.ts';

const REACH = 200;
/** The words by which libraries of any language name calls that find a member by its name, and calls that run code. */
const REFLECTS = /(?:ByName|[sg]etField|(?:get|invoke)Method)$/;
const EVALUATES = /(?:^|\.)(?:eval|exec|compile|evaluate)$/;
const IN_TEMPLATE: Decision = { doubt: 'a template in a string holds the name', concern: 'lookup' };

export function decideString(
  rename: Rename,
  rules: Renaming,
  file: SourceFile,
  occurrence: InRole<'string'>,
): Decision {
  const { subject, draft, isUsedAsData } = rename;
  const { offset, start, end, call } = occurrence;
  const source = draft.textOf(file.path);
  const before = source.slice(Math.max(start, offset - REACH), offset).replace(/^[a-zA-Z]*["'`]+/, '');
  const after = source.slice(offset + subject.name.length, Math.min(end, offset + REACH)).replace(/["'`]+$/, '');
  const text = { ...occurrence, file, before, after, isWhole: before + after === '', callee: call?.name ?? '' };
  // `object['name']` is a reference, which starts at the quote.
  if (text.isWhole && subject.has(subject.boundAt(file, start))) return WHOLE;
  if (text.isWhole && [offset, start].some((it) => subject.boundAt(file, it).length > 0)) return undefined;
  // The name of a file, such as `pay.js`.
  if (/^\.\w+$/.test(after) && subject.graph.tree.paths.some((it) => baseName(it) === subject.name + after))
    return undefined;
  const verdict = rules.strings.decide?.(rename, text);
  if (verdict) return verdict === 'other' ? undefined : verdict;
  if (text.isWhole) return decideWhole(rename, rules, text);

  const isReachable = isReachableByName(rename);
  const path = isReachable && pathBefore(text);
  if (path) return decidePath(rename, rules.strings, text, path);
  if (rules.strings.isInTemplate(rename, text)) return IN_TEMPLATE;
  if (!isReachable) return undefined;
  const kind = rules.strings.kindOf?.(text, rename);
  const isCode = kind === 'code' || EVALUATES.test(text.callee) || /\bimport /.test(before) || /^ import /.test(after);
  if (isCode && !/[-/]$/.test(before)) return { doubt: 'code in a string holds the name', concern: 'lookup' };
  const isExpression = text.place === 'annotation' && /[#@.=(]$|\w:$|\b(?:from|join|new|update) $/i.test(before);
  if ((isExpression || kind === 'query') && (!subject.isMember || isUsedAsData || /[.=:]$/.test(before)))
    return { doubt: 'an expression in a string holds the name', concern: 'lookup' };
  return isUsedAsData && subject.isMember && !isPlainWord(subject.name) ? IN_TEXT : undefined;
}

function decideWhole(rename: Rename, rules: Renaming, text: QuotedName): Decision {
  const { subject, instances, isComputed } = rename;
  const { file, offset, callee, place } = text;
  const kind = rules.strings.kindOf?.(text, rename);
  if (place === 'picked' || kind === 'lookup') {
    const object = subject.graph.evaluator.evaluate(file, text.object);
    const meaning = meaningOf(subject, file, object);
    if (meaning !== 'unknown') return meaning === 'ours' ? WHOLE : undefined;
    const isPossible = subject.isMember
      ? instances?.escapes || instances?.has(file, offset)
      : isComputed || rename.isPlugin;
    const isUnknown = text.object === UNKNOWN || isUntyped(subject.graph, object, 0);
    return isPossible || (isUnknown && !subject.hasNamesakes) ? LOOKED_UP : undefined;
  }
  if (place === 'annotation' && rules.data.routes.test(callee)) return undefined;
  if (kind === 'reflection' || REFLECTS.test(callee)) return subject.isMember ? LOOKED_UP : undefined;
  if (rename.isUsedAsData && subject.isMember) return IN_TEXT;
  if (!isReachableByName(rename) || (place === 'index' && !isComputed)) return undefined;
  if (isComputed) return IN_TEXT;
  if (subject.isMember) return decideMember(rename, rules.strings, text);
  const standsOut = !isPlainWord(subject.name) || subject.some(isDecoratedFunction);
  return rules.strings.findsTopLevel && standsOut ? IN_TEXT : undefined;
}

/** The bare name of a member that no code of the repository takes by a computed name. */
function decideMember(rename: Rename, rules: StringRules, text: QuotedName): Decision {
  const { subject, instances } = rename;
  const { program, evaluator } = subject.graph;
  const { file, offset } = text;
  if (instances?.matcher.holds(evaluator.evaluate(file, text.object))) return LOOKED_UP;
  // Outside code that has an instance may be told the name from anywhere.
  const isNear = instances?.has(file, offset) ?? true;
  const isLikely = (instances?.escapes ?? true) && (isNear || !(subject.isPrivate || subject.hasNamesakes));
  const isOwnValue = subject.some(
    ({ start, end }, it) => program.fileOf(it) === file && start < offset && offset < end,
  );
  const reason = isLikely && !isOwnValue ? 'a string holds the name' : undefined;
  return rules.decideMember?.(rename, text, reason) ?? (reason ? IN_TEXT : undefined);
}

function decidePath(
  rename: Rename,
  rules: StringRules,
  { file, offset, after }: QuotedName,
  parts: string[],
): Decision {
  const { subject, instances, isComputed, isUsedAsData } = rename;
  const isQualified = subject.some((_, symbol) => qualifiersOf(rename, symbol).includes(parts.at(-1) ?? ''));
  if (isQualified || (subject.some(isDecoratedFunction) && after === '' && parts.length === 1)) return LOOKED_UP;
  const isLikely = subject.isMember
    ? isUsedAsData || isComputed || (instances?.has(file, offset) && !subject.hasNamesakes)
    : (rules.findsTopLevel && subject.some(({ kind }) => kind === 'class')) ||
      (isComputed && !isPlainWord(subject.name));
  return isLikely ? IN_TEXT : undefined;
}

/** The names that may stand before the symbol's in a path: those of its type, its module and its folders. */
export function qualifiersOf({ subject: { graph } }: Rename, symbol: SymbolId): string[] {
  const holder = graph.evaluator.holderOf(symbol);
  const path = withoutExtension(graph.program.fileOf(symbol).path).split('/');
  return holder === NO_SYMBOL ? path.slice(-3) : [graph.program.definition(holder).name];
}
