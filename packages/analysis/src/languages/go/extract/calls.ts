// Writes the Go statements that take a copy's place.
import type { RegionLocal } from '@reforge/parser/internal';
import {
  argumentsOf,
  type Copy,
  constantExit,
  type Extraction,
  localAt,
  refuse,
  returnsValue,
} from '../../../edit/extract/extraction.ts';
import { wordPattern } from '../../../edit/text/edited-file.ts';

/** The last result, by which the function says that its caller must return. */
export type Signal = 'err' | 'ok' | undefined;

export function callOf(extraction: Extraction, copy: Copy, signal: Signal): string[] {
  const { name, receiver, outputs, exit } = extraction;
  const call = `${receiver === undefined ? '' : `${localAt(copy, receiver).name}.`}${name}(${argumentsOf(extraction, copy).join(', ')})`;
  checkStillUsed(extraction, copy);
  if (exit === 'tail')
    return returnsValue(copy) ? [`return ${call}`] : [call, ...(copy.region.endsFunction ? [] : ['return'])];
  const locals = outputs.map((it) => localAt(copy, it));
  if (!signal) return locals.length === 0 ? [call] : [`${assignment(copy, locals)} ${call}`];
  const leave = `\treturn ${[constantExit(copy), signal === 'err' && 'err'].filter(Boolean).join(', ')}`.trimEnd();
  const test = signal === 'err' ? 'err != nil' : '!ok';
  const needsSignal = copy.region.locals.some((it) => it.name === signal && it.isOutput);
  if (locals.length > 0 || needsSignal)
    return [`${assignment(copy, locals, signal)} ${call}`, `if ${test} {`, leave, '}'];
  return [signal === 'err' ? `if err := ${call}; ${test} {` : `if !${call} {`, leave, '}'];
}

/** Go declares all the new names of a list, so a variable of an outer scope cannot stand among them. */
function assignment(copy: Copy, locals: readonly RegionLocal[], signal?: string): string {
  const { source, region } = copy;
  const { list } = region.places[0]!;
  const needed = locals.filter((it) => it.isOutput);
  const names = [...locals.map((it) => (it.isOutput ? it.name : '_')), ...(signal ? [signal] : [])].join(', ');
  const own = region.locals.find((it) => it.name === signal && !it.isInner);
  const isOfThisScope = (it: RegionLocal) =>
    it.isDeclared ||
    it.offset >= list.start ||
    (it.scope.start === region.function.start && region.places[1]?.start === region.function.start);
  const declares = needed.some((it) => it.isDeclared) || (signal !== undefined && (!own || own.isDeclared));
  if (!declares) return `${names} =`;
  const outer = needed.find((it) => !isOfThisScope(it));
  if (outer) refuse(`the block declares some results, and assigns ${outer.name} of an outer scope`);
  const mentions = (start: number, end: number) =>
    signal !== undefined && wordPattern(signal).test(source.code.slice(start, end));
  const isKnown = own && isOfThisScope(own);
  // A new name could hide one that later code assigns, or be no new name at all.
  const isUnsure = needed.some((it) => it.isDeclared)
    ? mentions(region.function.start, region.start) && hidesLater(copy, signal)
    : mentions(region.function.start, list.end);
  if (!isKnown && isUnsure) refuse(`the call would need a variable ${signal}, which has another use there`);
  return `${names} :=`;
}

function hidesLater({ source, region }: Copy, name: string | undefined): boolean {
  const rest = source.code.slice(region.end, region.places[0]!.list.end);
  const next = new RegExp(`\\b${name}\\b(\\s*:=)?`).exec(rest);
  return (next !== null && !next[1]) || new RegExp(`\\b${name}\\b[\\w, ]* = `).test(rest);
}

/** Go refuses a variable that nothing reads. */
function checkStillUsed({ undeclared, outputs }: Extraction, copy: Copy): void {
  const unread = outputs.map((it) => localAt(copy, it)).find((it) => it.isOutput && it.isDeclared && !it.isReadOutside);
  if (unread) refuse(`${unread.name} would be declared and not used`);
  for (const index of undeclared) {
    const { name, kind, isDeclared, isReadOutside, isReadInside } = localAt(copy, index);
    if (isDeclared) continue;
    if ((kind === 'variable' && !isReadOutside) || (!isReadInside && !outputs.includes(index)))
      refuse(`${name} would be declared and not used`, 'declare it inside the block first');
  }
}
