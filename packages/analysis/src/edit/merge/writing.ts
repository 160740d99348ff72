// What every language needs in order to write a shared function, and the calls that take the copies' place.
import type { FunctionForm, ParameterForm, Span } from '@reforge/parser/internal';
import { DefinitionFlag, TOP_LEVEL } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile } from '../../graph/resolve/program.ts';
import { indentStep } from '../text/formatting.ts';
import { beginningIn, covers } from '../text/spans.ts';
import type { AddedParameter, Copy, Page, Place, Shared, Slot, Word } from './copy.ts';

export interface ListStyle {
  width: number;
  /** What follows the last item of a list that has a line for each. */
  lastComma: string;
  step: string;
}

export function textOf({ page }: Copy, span: Span | undefined): string {
  return span ? page.source.slice(span) : '';
}

/** The indentation of the line on which its declaration begins. */
export function indentOf({ page: { source }, form }: Copy): string {
  return source.indentOf(source.lineAt(form.declaration.start));
}

export function stepOf(copy: Copy): string {
  const { source } = copy.page;
  const [own, lines] = [indentOf(copy), source.linesOf(copy.form)];
  const inner = [...source.code.slice(lines.start, lines.end).matchAll(/^[ \t]+(?=\S)/gm)].map(([it]) => it);
  const [least] = inner.filter((it) => it.length > own.length).sort((a, b) => a.length - b.length);
  return least?.slice(own.length) ?? indentStep(source) ?? '    ';
}

/** `head(items)tail` on one line if that fits after `indent`, or else with a line for each item. */
export function bracketed(head: string, items: readonly string[], tail: string, indent: string, style: ListStyle) {
  const line = `${head}(${items.join(', ')})${tail}`;
  if (items.length === 0 || indent.length + line.split('\n', 1)[0]!.length <= style.width) return line;
  const lines = items.map((it) => indent + style.step + it).join(',\n');
  return `${head}(\n${lines}${/^(?:\.\.\.|\*)/.test(items.at(-1)!) ? '' : style.lastComma}\n${indent})${tail}`;
}

/** The added ones go before the first parameter that a caller may leave out. */
export function withAdded<T>(own: readonly T[], added: readonly T[], firstOptional: number): T[] {
  return own.toSpliced(firstOptional < 0 ? own.length : firstOptional, 0, ...added);
}

export function argumentsOf({ added }: Shared, copy: Copy): string[] {
  return added.map((it) => argumentOf(it, copy));
}

export function argumentOf({ fillings }: AddedParameter, copy: Copy): string {
  return fillings.find((it) => it.copy === copy)!.text;
}

/** A parameter without its type and its default. */
export function patternOf(copy: Copy, { start, end, type, value }: ParameterForm): string {
  return textOf(copy, { start, end: (type ?? value)?.start ?? end }).replace(/[\s?:=]+$/, '');
}

/** Whether the function has the keyword, other than in the functions inside it. */
export function hasOwn(copy: Copy, text: string, part: Word['part'] = 'body'): boolean {
  const inner = innerFunctions(copy);
  return copy.words.some(
    (it) => it.text === text && it.part === part && it.role !== 'member' && !inner.some((span) => covers(span, it)),
  );
}

export function innerFunctions({ page, form }: Pick<Copy, 'page' | 'form'>): FunctionForm[] {
  return beginningIn(page.functions, form).filter((it) => it.body !== form.body);
}

/** Its parameters and body, without comments and the contents of strings. */
export function codeOf({ page, form }: Copy): string {
  return page.source.code.slice(form.list?.start ?? form.body.start, form.body.end);
}

export function isStatic({ page, symbol }: Copy): boolean {
  return symbol !== NO_SYMBOL && (page.graph.program.definition(symbol).flags & DefinitionFlag.Static) !== 0;
}

/** The top-level statement that holds the offset. */
export function statementAt({ source }: Page, offset: number): Span | undefined {
  return source.statements.find(({ start, end }) => start <= offset && offset < end);
}

/** A body in braces with one statement. */
export function blockOf(copy: Copy, statement: string): string {
  return `{\n${indentOf(copy)}${stepOf(copy)}${statement}\n${indentOf(copy)}}`;
}

/** From the end of the parameters to the end of the function. */
export function restOf({ lead: { form }, piece }: Shared): string {
  return piece({ start: form.list?.end ?? form.body.start, end: form.end });
}

/** `head`, the parameters and `rest`. A list that gains nothing and loses nothing keeps its layout. */
export function declared(shared: Shared, head: string, items: readonly string[], rest: string, style: ListStyle) {
  const { lead, added, indent, piece } = shared;
  const written = piece(lead.form.list);
  const isSame = added.length === 0 && items.length === lead.form.parameters.length && written.startsWith('(');
  return isSame ? head + written + rest : bracketed(head, items, rest, indent, style);
}

export function camelCase(words: readonly string[]): string {
  return words.map((it, at) => (at > 0 ? capital(it) : it)).join('');
}

export function capital(word: string): string {
  return word.replace(/^./u, (it) => it.toUpperCase());
}

export function doubleQuoted(text: string): string {
  return JSON.stringify(text);
}

/** The imports at the top of the file that give something the name. */
export function importsBinding(_: Graph, { facts }: SourceFile, name: string): number[] {
  return facts.imports.flatMap(({ alias, owner }, at) => (alias === name && owner === TOP_LEVEL ? at : []));
}

/** The word that follows a place in its copy. */
export function wordAfter({ words }: Copy, { word }: Place, steps = 1): string {
  return words[words.indexOf(word) + steps]?.text ?? '';
}

/** The first of `kinds` whose pattern matches what every copy passes. */
export function typeByLook({ fillings }: Slot, kinds: readonly (readonly [RegExp, string])[]): string | undefined {
  return kinds.find(([pattern]) => fillings.every(({ text }) => pattern.test(text)))?.[1];
}
