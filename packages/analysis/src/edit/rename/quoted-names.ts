// The old name inside a string, and the forms of it that languages have in common.

import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Decision, InRole } from './decision.ts';
import { isDecoratedFunction } from './declarations.ts';
import { isReachableByName, type Rename } from './rename.ts';

export type QuotedName = InRole<'string'> & {
  file: SourceFile;
  /** The text of the string on each side of the name. It `isWhole` if there is none. */
  before: string;
  after: string;
  isWhole: boolean;
  /** The dotted name of the call that takes the string, or nothing. */
  callee: string;
};

export const LOOKED_UP: Decision = { doubt: 'a string may look it up by its name', concern: 'lookup' };
export const IN_TEXT: Decision = { doubt: 'a string holds the name', concern: 'text' };
/** What opens a part of a template that is evaluated, and has not been closed. */
const IN_TEMPLATE = /(?:\{[{%]|[$#]\{)[^}]*$|(?:[([*:@]|\bv-|\bon)[\w.:()[\]-]+=\\?["'][^"']*$/;

/** The parts before the name, if the string is a path such as `shop.price.total` or `app:create`. */
export function pathBefore({ before, after }: QuotedName): string[] | undefined {
  const isPath = /^[\w$.:#@/-]*[.:#$]$|^$/.test(before) && /^(?:[.:#][\w$.:#]+)?$/.test(after);
  return isPath ? before.split(/[.:#$/]+/).filter(Boolean) : undefined;
}

/** Whether a template that is written here could be given an owner of the member. */
export function mayFillTemplate({ subject, instances }: Rename, { file, offset }: QuotedName): boolean {
  return !subject.hasRivals || (instances?.has(file, offset) ?? false);
}

/** Whether the string is markup that evaluates the name. */
export function isInMarkup(rename: Rename, text: QuotedName): boolean {
  if (!IN_TEMPLATE.test(text.before) || !isReachableByName(rename)) return false;
  return rename.subject.isMember ? mayFillTemplate(rename, text) : rename.isComputed || /\bon\w+=/.test(text.before);
}

/** The old name in a template file. */
export interface TemplateName {
  before: string;
  /** The template evaluates this part. */
  isInCode: boolean;
  /** It is in a page's `<script>`. */
  isInScript: boolean;
  isCalled: boolean;
}

/** Whether a template could mean the symbol as a member of what it is given, or as a function registered for it. */
export function isGivenToTemplate(
  { subject, isUsedAsData }: Rename,
  symbol: SymbolId,
  { before, isInCode }: TemplateName,
): boolean {
  const { program, evaluator } = subject.graph;
  if (!isInCode) return false;
  if (evaluator.holderOf(symbol) !== NO_SYMBOL) return before.endsWith('.') || isUsedAsData;
  return isDecoratedFunction(program.definition(symbol)) && (!/\w\.$/.test(before) || /["'][\w.]*$/.test(before));
}
