// The type of a parameter that a shared function gains in TypeScript.
import { agreedType, declarationOf, outerParameterType, parameterAt } from '../../../edit/merge/callees.ts';
import type { Copy, Level, Page, Place, Slot, TypeText } from '../../../edit/merge/copy.ts';
import { statementAt, textOf, typeByLook, wordAfter } from '../../../edit/merge/writing.ts';
import { wordPattern } from '../../../edit/text/edited-file.ts';
import { contains, spanFrom } from '../../../edit/text/spans.ts';
import { symbolsAt } from '../../../graph/bound-uses.ts';
import { isTyped } from './reading.ts';

const PRIMITIVES: [RegExp, string][] = [
  [/^(?:true|false)$/, 'boolean'],
  [/^-?[\d.][\w.]*(?<!n)$/, 'number'],
  [/^\/.*\/\w*$/, 'RegExp'],
  [/^['"`]/, 'string'],
];
/** A word or a status may be one of a few that a library takes, which a wider type would not fit. */
const CHOICE = /^(?:['"](?![A-Z][a-z]+['"])[\w.:-]+['"]|[1-5]0\d)$/;
const MAX_CHOICES = 6;
const PLAIN_HOOKS = /^use(?:Router|Navigate|QueryClient|Toast)$/;

export function typeOf(slot: Slot, all: readonly Slot[], level: Level): TypeText | undefined {
  const [{ copy, places }] = slot.fillings as [Slot['fillings'][number]];
  const keepsPosition =
    slot.fillings.some(({ text }) => /^\/.*\/\w*[gy]\w*$/.test(text)) && wordAfter(copy, places[0]!) === '.';
  const isTagged =
    slot.kind === 'text' && /[\w$)>]`/.test(copy.page.source.code.slice(copy.form.body.start, copy.form.end));
  const isLoaded = /(?:^|\.)(?:import|require|URL)$/.test(textOf(copy, places[0]!.word.context?.call?.callee));
  const isInlined = slot.kind === 'key' && places.some((it) => wordAfter(copy, it, -2) === 'env');
  if (keepsPosition || isTagged || isLoaded || isInlined) return undefined;
  if (!isTyped(copy.page)) return { text: '' };
  if (slot.kind === 'text') return { text: 'string' };
  if (slot.kind === 'literal') return literalType(slot);
  if (slot.kind === 'receiver') return undefined;
  return (
    (slot.kind === 'value' && (agreedType(slot, declaredType) ?? agreedType(slot, expectedType))) ||
    eitherType(slot, all, level)
  );
}

function literalType(slot: Slot): TypeText | undefined {
  const { fillings } = slot;
  if (fillings.every(({ places }) => places[0]!.root.role !== 'literal')) return { text: 'string' };
  const wide = typeByLook(slot, PRIMITIVES);
  const isWide = agreedType(slot, (copy, place) => {
    const isVariable =
      /^(?:let|var)$/.test(wordAfter(copy, place, -3)) ||
      /^useState|^console\./.test(textOf(copy, place.word.context?.call?.callee));
    return isVariable ? { text: wide ?? '' } : parameterAt(copy, place.word)?.type;
  });
  const isChoice = fillings.every(({ text }) => CHOICE.test(text)) && isWide?.text !== wide;
  return wide && !(isChoice && fillings.length <= MAX_CHOICES)
    ? { text: wide }
    : unionOf(fillings.map(({ text }) => text));
}

function unionOf(options: readonly string[]): TypeText {
  return { text: [...new Set(options)].join(' | ') };
}

/**
 * Each copy compiles with its own, so the code does with either, as long as no two such slots must agree, and no caller
 * sees the result widen.
 */
function eitherType(slot: Slot, all: readonly Slot[], level: Level): TypeText | undefined {
  const { fillings, kind } = slot;
  const [{ copy, places }] = fillings as [Slot['fillings'][number]];
  const isAlone = all.every((it) => it === slot || it.kind === 'literal' || it.kind === 'text');
  const isExpression = !textOf(copy, copy.form.body).startsWith('{');
  const widens =
    (copy.form.returns || isExpression) && !copy.form.result && !copy.words.some(({ isMarkup }) => isMarkup);
  if (
    !isAlone ||
    (widens && places.some((it) => mayBeReturned(copy, it))) ||
    places.some((it) => it.word.context?.isAssigned || wordAfter(copy, it) === '<')
  )
    return undefined;
  if (kind === 'key') return unionOf(fillings.map(({ text }) => text));
  const isInSight = ({ copy: { page }, places: [place] }: Slot['fillings'][number]) =>
    page === copy.page && (place!.root.binding === 'free' || (place!.root.binding === 'captured' && level === 'local'));
  return fillings.every(isInSight) ? unionOf(fillings.map(({ text }) => `typeof ${text}`)) : undefined;
}

/** Its type goes no further if it is compared, or handed to a call whose result is dropped or handed to another. */
function mayBeReturned(copy: Copy, place: Place): boolean {
  const { code } = copy.page.source;
  const call = place.word.context?.call;
  if (/^[=!]==?$/.test(wordAfter(copy, place))) return false;
  return (
    !call ||
    !/(?:\.\w+\(|[;{}]|[;{}]\s*await)\s*$/.test(code.slice(Math.max(call.span.start - 200, 0), call.span.start))
  );
}

/** The primitive type of the parameter that takes the value. */
function expectedType(copy: Copy, { word }: Place): TypeText | undefined {
  const text = parameterAt(copy, word)?.type?.text ?? '';
  return /^(?:string|number|boolean)$/.test(text) ? { text } : undefined;
}

function declaredType(copy: Copy, place: Place): TypeText | undefined {
  const { word, root } = place;
  if (word.role === 'literal') return primitiveOf(word.text);
  if (root.binding === 'captured') return capturedType(copy, place);
  const declared = declarationOf(copy, word);
  if (!declared) return undefined;
  const { page, definition, symbol } = declared;
  const { program } = page.graph;
  const holder = program.parent(symbol);
  if (holder >= 0 && program.definition(holder).kind === 'enum')
    return { text: root.text, origin: { page: copy.page, span: root } };
  const form = page.functions.find(({ name }) => name?.start === definition.nameStart);
  const isDeclared = form?.result && !form.typeParameters && form.parameters.every((it) => it.type && !it.value);
  const parameter = page.functions.flatMap((it) => it.parameters).find((it) => contains(it, definition.nameStart));
  const after = definition.nameStart + definition.name.length;
  if (!isDeclared) return form ? undefined : typeAfter(page, after, (parameter ?? definition).end);
  const text = `${page.source.slice(form.list!)} => ${page.source.slice(form.result!).replace(/^:\s*/, '')}`;
  return text.includes('\n')
    ? undefined
    : { text, origin: { page, span: { start: form.list!.start, end: form.result!.end } } };
}

/** From what follows a variable's name: its annotation, or a value that shows its type. */
function typeAfter(page: Page, start: number, end: number): TypeText | undefined {
  const text = page.source.uncommented.slice(start, end);
  const annotated = /^([?!]?)\s*:\s*((?:[^=;\n]|=>)*?)\s*(?:=(?!>)|[;,]?\s*$|;)/.exec(text);
  const made = /^\s*=\s*new ((?:Map|Set)<[^=\n]*>|(?!Map|Set|Weak|Array|Promise)[A-Z]\w*)\([^()]*\);?\s*$/.exec(text);
  const written = annotated?.[2] ?? made?.[1];
  if (!written) return primitiveOf(/^\s*=\s*([\w.]+|'[^']*'|"[^"]*");?\s*$/.exec(text)?.[1] ?? '');
  const span = { start, end: start + text.indexOf(written) + written.length };
  return { text: annotated?.[1] === '?' ? `${written} | undefined` : written, origin: { page, span } };
}

function primitiveOf(literal: string): TypeText | undefined {
  const text = PRIMITIVES.find(([pattern]) => pattern.test(literal))?.[1];
  return text ? { text } : undefined;
}

function capturedType(copy: Copy, place: Place): TypeText | undefined {
  const { page, form } = copy;
  const { text: name } = place.word;
  const { start } = statementAt(page, form.start) ?? form;
  const above = page.source.uncommented.slice(start, form.start);
  const word = wordPattern(name).source;
  const state = new RegExp(
    `const \\[(?:(${word}), \\w+|\\w*, ${word})\\] = (?:React\\.)?useState(?:<([^\\n]+?)>)?\\(([^\\n]*)\\)`,
    'u',
  ).exec(above);
  if (state) {
    const span = {
      start: start + state.index + state[0].indexOf('<'),
      end: start + state.index + state[0].indexOf('>('),
    };
    const type = state[2] ? { text: state[2], origin: { page, span } } : primitiveOf(state[3]!);
    const isUpdater =
      wordAfter(copy, place) !== '(' ||
      /^(?:\(|function)/.test(wordAfter(copy, place, 2)) ||
      wordAfter(copy, place, 3) === '=>';
    return state[1] || !type ? type : isUpdater ? undefined : { ...type, text: `(value: ${type.text}) => void` };
  }
  const fromHook = hookResult(copy, place, start, above);
  if (fromHook) return fromHook;
  const variable = new RegExp(`\\b(?:const|let) ${word}`, 'u').exec(above);
  const after = variable ? start + variable.index + variable[0].length : 0;
  const type = variable ? typeAfter(page, after, page.source.lineEnd(after)) : outerParameterType(copy, name);
  // The code around it may have narrowed it.
  return type?.text.includes('|') || type?.text === 'unknown' ? undefined : type;
}

/** What a hook gives that takes nothing and is not generic, or one of the functions that it gives. */
function hookResult(copy: Copy, place: Place, start: number, above: string): TypeText | undefined {
  const word = wordPattern(place.word.text).source;
  const found = new RegExp(
    `const (?:${word}|(\\{(?:[^{}]*,)?\\s*${word}\\s*(?:,[^{}]*)?\\})) = (use\\w+)\\(\\)(?![.?!(])`,
    'u',
  ).exec(above);
  if (!found || (found[1] && wordAfter(copy, place) !== '(')) return undefined;
  const span = spanFrom(start + found.index + found[0].lastIndexOf(found[2]!), found[2]!);
  const [symbol] = symbolsAt(copy.page.graph, copy.page.file, span.start);
  const { program, texts } = copy.page.graph;
  const own = symbol === undefined ? undefined : program.definition(symbol);
  const isPlain = own
    ? /^\w+(?: = )?\(\)/.test(texts.read(program.fileOf(symbol!).path).slice(own.nameStart, own.end))
    : PLAIN_HOOKS.test(found[2]!);
  const text = `ReturnType<typeof ${found[2]}>${found[1] ? `['${place.word.text}']` : ''}`;
  return isPlain && (found[1] || !own || wordAfter(copy, place) === '(')
    ? { text, origin: { page: copy.page, span } }
    : undefined;
}
