// The type of a parameter that a shared Go function gains. A constant takes its type from where it stands, so that must show.
import { agreedType, calleeOf, declarationOf, outerParameterType, parameterAt } from '../../../edit/merge/callees.ts';
import type { Copy, Page, Place, Slot, TypeText } from '../../../edit/merge/copy.ts';
import { textOf, typeByLook, wordAfter } from '../../../edit/merge/writing.ts';

const LOOKS: [RegExp, string][] = [
  [/^["`]/, 'string'],
  [/^(?:true|false)$/, 'bool'],
];
const STANDARD: [RegExp, string][] = [
  [/^http\.Status[A-Z]\w*$/, 'int'],
  [/^http\.Method[A-Z]\w*$/, 'string'],
];
const ANY = /^(?:\.\.\.)?(?:any|interface\{\})$/;
/** A copy of such a value leads to the same data. */
const REFERS = /^(?:\*|\[\]|map\[|chan\b|func\(|string$|context\.Context$|http\.ResponseWriter$|io\.\w+$)/;

export function typeOf(slot: Slot): TypeText | undefined {
  if (slot.kind !== 'literal' && slot.kind !== 'value') return undefined;
  const standard = typeByLook(slot, STANDARD);
  if (standard) return { text: standard };
  const look = typeByLook(slot, LOOKS);
  return agreedType(slot, (copy, place) =>
    place.word.role === 'literal' ? constantType(copy, place, look) : valueType(copy, place),
  );
}

function constantType(copy: Copy, place: Place, look: string | undefined): TypeText | undefined {
  const { word } = place;
  const { call } = word.context!;
  // vet rejects a format that is no constant, unless arguments follow it.
  if (call && call.index === call.count - 1 && /f$/.test(textOf(copy, call.callee)) && look === 'string')
    return undefined;
  const key = wordAfter(copy, place, -1) === ':' ? copy.words[copy.words.indexOf(word) - 2] : undefined;
  const field = key && declarationOf(copy, key);
  const expected = parameterAt(copy, word)?.type ?? (field && typeOfDeclared(field.page, field.definition));
  if (expected && !ANY.test(expected.text)) return expected.text.startsWith('...') ? undefined : expected;
  if (wordAfter(copy, place, -1) === ':=' && /^\d+$/.test(word.text)) return { text: 'int' };
  if (look !== 'string') return look ? { text: look } : undefined;
  const callee = calleeOf(copy, word);
  const isOutside = callee !== undefined && !declarationOf(copy, callee) && wordAfter(copy, place, -1) !== '+';
  // A single word may be a value of a named type.
  const isProse = /[ %/]/.test(word.text) || /^(?::=|\[)$/.test(wordAfter(copy, place, -1));
  return expected || isProse || isOutside || isJoinedToString(copy, place) ? { text: 'string' } : undefined;
}

/** It is added to a parameter of the type `string`, or to a variable that began as such a sum or as a literal. */
function isJoinedToString(copy: Copy, place: Place): boolean {
  const other = [-1, 1].flatMap((side) =>
    /^\+=?$/.test(wordAfter(copy, place, side)) ? wordAfter(copy, place, 2 * side) : [],
  )[0];
  if (!other || !/^\w+$/.test(other) || wordAfter(copy, place, -3) === '.') return false;
  const code = textOf(copy, copy.form);
  const isString = (name: string) => new RegExp(`\\b${name}(?:, \\w+)* string\\b|\\b${name} := "`).test(code);
  return isString(other) || isString(new RegExp(`\\b${other} := (\\w+) \\+`).exec(code)?.[1] ?? other);
}

function valueType(copy: Copy, place: Place): TypeText | undefined {
  const { word, root } = place;
  const declared = declarationOf(copy, word);
  const type =
    root.binding === 'captured'
      ? outerParameterType(copy, word.text)
      : declared && typeOfDeclared(declared.page, declared.definition);
  if (type?.text === '') return constantType(copy, place, 'string');
  const isReachedInto = /^[.[]$/.test(wordAfter(copy, place));
  const isInterface =
    type?.origin &&
    declarationOf({ ...copy, page: type.origin.page }, lastWordIn(type))?.definition.kind === 'interface';
  return type && (!isReachedInto || REFERS.test(type.text) || isInterface) ? qualified(type, copy, root) : undefined;
}

function lastWordIn({ origin, text }: TypeText): { start: number } {
  return { start: origin!.span.end - /\w*$/.exec(text)![0].length };
}

/** A type of another package is named as the value of it was. */
function qualified(type: TypeText, copy: Copy, root: Place['root']): TypeText | undefined {
  const isForeign = type.origin && type.origin.page.file.facts.packageName !== copy.page.file.facts.packageName;
  if (!isForeign || !/^\p{Lu}\w*$/u.test(type.text)) return type;
  return root.binding === 'free'
    ? { text: `${root.text}.${type.text}`, origin: { page: copy.page, span: root } }
    : undefined;
}

/** Empty for a string constant without a type. */
function typeOfDeclared(
  page: Page,
  { name, nameStart, end, kind }: { name: string; nameStart: number; end: number; kind: string },
): TypeText | undefined {
  const { source } = page;
  const form = page.functions.find((it) => it.name?.start === nameStart);
  if (form) {
    const span = { start: form.list!.start, end: (form.result ?? form.list!).end };
    const types = form.parameters.flatMap(({ start, type }) => {
      const names = source.text.slice(start, type!.start);
      return names.split(',').map(() => (names.includes('...') ? '...' : '') + source.slice(type!));
    });
    const text = `func(${types.join(', ')})${form.result ? ` ${source.slice(form.result)}` : ''}`;
    return form.typeParameters || text.includes('\n') ? undefined : { text, origin: { page, span } };
  }
  if (kind !== 'field' && kind !== 'variable') return undefined;
  const start = nameStart + name.length;
  const [found, lead, text] =
    /^((?:, \w+)*[ \t]+)([^=`\n]*?)\s*(?:[=`]|$)/.exec(source.uncommented.slice(start, end)) ?? [];
  if (text)
    return { text, origin: { page, span: { start: start + lead!.length, end: start + lead!.length + text.length } } };
  return found && /^\s*"[^"]*"\s*$/.test(source.uncommented.slice(start + found.length, end))
    ? { text: '' }
    : undefined;
}
