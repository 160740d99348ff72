// Writes a shared function in a script, and the calls that take the copies' place.
import type { ParameterForm } from '@reforge/parser/internal';
import {
  type AddedParameter,
  type Copy,
  type Page,
  type Place,
  refuse,
  type Shared,
} from '../../../edit/merge/copy.ts';
import { originalOf } from '../../../edit/merge/links.ts';
import {
  argumentOf,
  argumentsOf,
  blockOf,
  bracketed,
  camelCase,
  capital,
  declared,
  indentOf,
  isStatic,
  type ListStyle,
  patternOf,
  restOf,
  stepOf,
  textOf,
  withAdded,
} from '../../../edit/merge/writing.ts';
import { type Replacement, spanFrom } from '../../../edit/text/spans.ts';
import type { CopyWriting } from '../../contract/merging.ts';
import { listStyle } from '../list-style.ts';
import { directivesOf } from '../move/dialects.ts';
import { exportedAs, isCommonJs } from '../move/exports.ts';
import { habitsOf } from '../move/imports.ts';
import { isArrow, isTyped } from './reading.ts';
import { typeOf } from './types.ts';

export const writing: CopyWriting = {
  nameOf(words, like) {
    if (like && isComponent(like)) return capital(camelCase(words));
    // Linters know a hook by its name.
    const isHook = like?.words.some(({ text, role }) => role !== 'literal' && /^use[A-Z]/.test(text));
    return camelCase(isHook ? ['use', ...words.filter((it) => it !== 'use')] : words);
  },
  nameFor: (name) => name.replace(/^#/, ''),
  typeOf,
  quote(text, page) {
    const { quote } = habitsOf(originalOf(page));
    return text.includes(quote) ? JSON.stringify(text) : quote + text + quote;
  },
  useOf,
  declare,
  delegate,
  passOn(copy) {
    const file = originalOf(copy.page);
    const head = textOf(copy, { start: copy.form.declaration.start, end: copy.form.name!.start });
    const { semicolon, padding } = habitsOf(file);
    if (directivesOf(file).includes('use server')) return undefined;
    if (!head.startsWith('export')) return '';
    return `export ${head.includes('default') ? copy.name : `{${padding}${copy.name}${padding}}`}${semicolon}`.replace(
      /^export (?!\{)/,
      'export default ',
    );
  },
  addedAt: (shared, copy) => (takesProps(shared) || firstOptional(copy) >= 0 ? undefined : copy.parameters.length),
  expose(head, reach, page, name) {
    const isOffered = name !== undefined && exportedAs(page.file, name).length > 0;
    if (isOffered || isCommonJs(originalOf(page))) return head;
    return (reach === 'file' ? '' : 'export ') + head.replace(/^export\s+(?:default\s+)?/, '');
  },
  isHoisted: ({ form }) => form.name !== undefined && form.start <= form.name.start,
  doubtAboutLifting: (copy) =>
    isComponent(copy)
      ? `${copy.name} is mounted afresh whenever its parent renders, and would now keep its state and elements`
      : undefined,
  gap: () => 1,
};

export function isComponent({ name, words }: Copy): boolean {
  return /^\p{Lu}\p{Ll}/u.test(name) && words.some(({ isMarkup }) => isMarkup);
}

/** A component gains props, where another function gains parameters. */
function takesProps({ lead, added, level, name }: Shared): boolean {
  const [first, second] = lead.parameters;
  const isOpen = !second && (!first || (/^\{(?:(?!\.\.\.).)*\}$/s.test(patternOf(lead, first)) && !first.value));
  return level === 'top' && isComponent(lead) && /^\p{Lu}/u.test(name) && (isOpen || (added.length === 0 && !second));
}

function useOf({ name, kind }: AddedParameter, { start, end, word }: Place, page: Page): Replacement {
  if (kind === 'key') {
    const dot = page.source.code.lastIndexOf('.', start);
    const isOptional = page.source.code[dot - 1] === '?';
    return { start: isOptional ? dot + 1 : page.source.code.slice(0, dot).trimEnd().length, end, text: `[${name}]` };
  }
  const key =
    kind === 'text'
      ? undefined
      : /(?<=[{,]\s*)([\w$]+):\s*$/.exec(page.source.code.slice(Math.max(start - 200, 0), start));
  if (key?.[1] === name && /^\s*[,}]/.test(page.source.code.slice(end, end + 200)))
    return { start: start - key[0].length, end, text: name };
  if (word.role === 'shorthand' && word.text !== name) return { start, end, text: `${word.text}: ${name}` };
  return { start, end, text: word.isMarkup ? `{${name}}` : kind === 'text' ? `\${${name}}` : name };
}

function styleOf(copy: Copy): ListStyle {
  return { width: listStyle(copy.page.graph.tree, copy.page.source).width, lastComma: ',', step: stepOf(copy) };
}

function firstOptional(copy: Copy): number {
  return copy.parameters.findIndex((it) => it.value || /^\.\.\.|^[\w$]+\?/.test(textOf(copy, it)));
}

function keywordsOf(copy: Copy): { async: string; star: string } {
  const has = (text: string) => copy.words.some((it) => it.part === 'head' && it.text === text);
  return { async: has('async') ? 'async ' : '', star: has('*') ? '*' : '' };
}

function declare(shared: Shared): string {
  const { lead, name, level, added, piece } = shared;
  const { page, form } = lead;
  const { async, star } = keywordsOf(lead);
  const { semicolon } = habitsOf(originalOf(page));
  const isVariable = form.name !== undefined && form.name.end <= form.start;
  const between = isVariable ? piece({ start: form.name!.end, end: form.start }) : '';
  // Its annotation, or what wraps it, still fits.
  if (isVariable && added.length === 0 && lead.place !== 'member' && !form.wrapper.endsWith('useCallback'))
    return `const ${name}${piece({ start: form.name!.end, end: form.declaration.end })}`;
  const gainsProps = added.length > 0 && takesProps(shared);
  const generics = piece(form.typeParameters);
  const write = (head: string, tail = '') =>
    gainsProps
      ? `${head}${generics}(${propsOf(shared, between)})${restOf(shared)}${tail}`
      : declared(shared, head + generics, parametersOf(shared, between), restOf(shared) + tail, styleOf(lead));
  const modifiers = `${isTyped(page) ? 'private ' : ''}${isStatic(lead) ? 'static ' : ''}`;
  if (!isArrow(page, form))
    return write(level === 'member' ? `${modifiers}${async}${star}${name}` : `${async}function${star} ${name}`);
  return write(`${level === 'member' ? modifiers : 'const '}${name} = ${async}`, semicolon);
}

function typed({ name, type }: AddedParameter): string {
  return type.text ? `${name}: ${type.text}` : name;
}

function parametersOf({ lead, added, piece }: Shared, between: string): string[] {
  const isTypedByPlace = lead.place === 'value' || /^\s*:|[<(]/.test(between.replace('useCallback(', ''));
  const untyped = isTypedByPlace && lead.parameters.find(({ type }) => !type);
  if (untyped && isTyped(lead.page))
    refuse(
      `the parameter ${patternOf(lead, untyped)} takes its type from where the function stands`,
      'write its type in each copy, then ask again',
    );
  return withAdded(lead.parameters.map(piece), added.map(typed), firstOptional(lead));
}

function propsOf({ lead, added, piece, name }: Shared, between: string): string {
  const [first] = lead.parameters;
  const own = first ? patternOf(lead, first).slice(1, -1).trim().replace(/,$/, '') : '';
  const names = [own, ...added.map((it) => it.name)].filter(Boolean);
  const hasTypes = isTyped(lead.page);
  const base = first?.type
    ? piece(first.type).replace(/^:\s*/, '')
    : /\b(?:FC|FunctionComponent)<(.+)>\s*=/s.exec(between)?.[1];
  if (hasTypes && first && !base)
    refuse(`the props of ${lead.name} have no type`, 'write one in each copy, then ask again');
  const write = (braces: (items: readonly string[], separator: string) => string) =>
    braces(names, ',') + (hasTypes ? `: ${first ? `${base} & ` : ''}${braces(added.map(typed), ';')}` : '');
  const line = write((items, separator) => `{ ${items.join(`${separator} `)} }`);
  const { width, step } = styleOf(lead);
  if (!line.includes('\n') && `export function ${name}(${line}) {`.length <= width) return line;
  return write((items, separator) => `{\n${items.map((it) => `${step}${it}${separator}\n`).join('')}}`);
}

function delegate(shared: Shared, copy: Copy, callee: string): Replacement[] {
  const { form } = copy;
  const edits: Replacement[] = [];
  const passed = copy.parameters.map((it, at) => forwarded(copy, it, at, edits));
  const isBlock = textOf(copy, form.body).startsWith('{');
  const { async, star } = keywordsOf(copy);
  const isWanted =
    form.returns || async || star || form.result === undefined
      ? form.returns || async || star
      : !/\bvoid$/.test(textOf(copy, form.result));
  const lead = !isBlock ? '' : star ? 'return yield* ' : isWanted || takesProps(shared) ? 'return ' : '';
  const end = isBlock ? habitsOf(originalOf(copy.page)).semicolon : '';
  const indent = indentOf(copy) + (isBlock ? stepOf(copy) : '');
  const isBound = copy.words.some(({ binding }) => binding === 'receiver');
  const holder = isStatic(copy) && !isBound ? copy.page.graph.program.definition(copy.holder).name : 'this';
  const generics =
    form.typeParameters && copy.parameters.length === 0
      ? textOf(copy, form.typeParameters).replace(/\s+(?:extends|=)[^,>]*|,(?=>)/g, '')
      : '';
  const items = withAdded(passed, argumentsOf(shared, copy), firstOptional(copy));
  const call = takesProps(shared)
    ? elementOf(shared, copy, passed, [lead, end], indent)
    : bracketed(
        `${lead}${shared.level === 'member' ? `${holder}.` : ''}${callee}${generics}`,
        items,
        end,
        indent,
        styleOf(copy),
      );
  return [...edits, { ...form.body, text: isBlock ? blockOf(copy, call) : call }];
}

/** A pattern gives way to a name, since the shared function takes it apart. */
function forwarded(copy: Copy, parameter: ParameterForm, at: number, edits: Replacement[]): string {
  const pattern = patternOf(copy, parameter);
  if (!/^[{[]/.test(pattern)) return pattern;
  const wanted = isComponent(copy) && at === 0 ? 'props' : pattern.startsWith('{') ? 'options' : 'items';
  const isTaken = edits.length > 0 || copy.words.some(({ text, binding }) => binding && text === wanted);
  const name = isTaken ? `${wanted}${at + 1}` : wanted;
  edits.push({ ...spanFrom(parameter.start, pattern), text: name });
  return name;
}

function elementOf(
  shared: Shared,
  copy: Copy,
  passed: readonly string[],
  [lead, end]: [string, string],
  indent: string,
) {
  const attributes = shared.added.map((it) => {
    const text = argumentOf(it, copy);
    return /^(['"])[^'"\\&]*\1$/.test(text) ? `${it.name}="${text.slice(1, -1)}"` : `${it.name}={${text}}`;
  });
  const all = [...passed.map((it) => `{...${it}}`), ...attributes];
  const { width, step } = styleOf(copy);
  const line = `${lead}<${[shared.name, ...all].join(' ')} />${end}`;
  if (indent.length + line.length <= width) return line;
  const inner = indent + step;
  return `${lead}(\n${inner}<${shared.name}\n${all.map((it) => `${inner}${step}${it}\n`).join('')}${inner}/>\n${indent})${end}`;
}
