// What a copy of a Python function means, and how the shared one and its calls are written.
import type { Copy, Passage, Shared, Slot, TypeText } from '../../../edit/merge/copy.ts';
import {
  argumentsOf,
  bracketed,
  codeOf,
  declared,
  hasOwn,
  importsBinding,
  indentOf,
  type ListStyle,
  patternOf,
  restOf,
  stepOf,
  textOf,
  typeByLook,
  withAdded,
} from '../../../edit/merge/writing.ts';
import { wordPattern } from '../../../edit/text/edited-file.ts';
import type { Replacement } from '../../../edit/text/spans.ts';
import type { CopyReading, CopyWriting } from '../../contract/merging.ts';
import { lineWidth } from '../editing.ts';
import { PER_MODULE } from '../move/statements.ts';

const CHANGING = 'append|extend|insert|remove|pop\\w*|clear|sort|reverse|add|discard|update|setdefault';
const LOOKS: [RegExp, string][] = [
  [/^(?:True|False)$/, 'bool'],
  [/^\d+$/, 'int'],
  [/^[\d.]+$/, 'float'],
  [/^[rR]?[bB]/, 'bytes'],
  [/^[ruRU]?['"]/, 'str'],
];

export const reading: CopyReading = {
  modifier: /^(?:def|lambda|@staticmethod|@classmethod)$/,
  isWrapper: undefined,
  isBoundary: undefined,
  ownModule: /^(?:__(?:name|file|package|spec|doc)__|globals)$/,
  hasImplicitReceiver: false,
  bindsMethods: true,
  hasNamedArguments: true,
  receiverOf({ source }, { parameters: [first], decorators }, isMember) {
    const word = first && /^\w+/.exec(source.slice(first))?.[0];
    const isStatic = decorators.some((it) => source.slice(it) === '@staticmethod');
    return isMember && word && !isStatic ? { word, isParameter: true } : undefined;
  },
  hasOwnReceiver: () => false,
  importsOf: importsBinding,
  sharingOf,
  obstacle(copy, level, isCalledThrough) {
    const code = codeOf(copy);
    const own =
      /(?<![\w.])(?:nonlocal\b|locals\(|vars\(\)|eval\(|exec\(|stacklevel\b)|\b(?:_getframe|currentframe)\b/.exec(
        code,
      )?.[0];
    const ofClass = /(?<![\w.])(?:super\(\)|__class__)|(?<!\w)__(?!\w*__\b)\w+/.exec(code)?.[0];
    if (!copy.form.name) return 'is a lambda';
    if (own) return `uses ${own.replace(/\(\)?$/, '')}, which depends on the function that it stands in`;
    if (ofClass && level === 'top' && copy.place === 'member') return `uses ${ofClass}, which depends on its class`;
    if (copy.name === '__init__' && level === 'top') return 'is a constructor';
    if (isCalledThrough && hasOwn(copy, 'yield') && hasOwn(copy, 'async', 'head'))
      return 'is an asynchronous generator';
    const keepsState = copy.parameters.some(({ value }) => /^(?:[[{]|(?:dict|list|set)\()/.test(textOf(copy, value)));
    return keepsState && !isCalledThrough ? 'has a default that keeps its contents between calls' : undefined;
  },
  isolated: (copy) => `if True:\n${indentOf(copy) || ' '}${textOf(copy, copy.form)}\n`,
};

function sharingOf({ page: { source }, span }: Passage, name: string): 'one' | 'repeats' | undefined {
  const word = wordPattern(name).source;
  const code = source.code.slice(span.start, span.end);
  const has = (pattern: string) => new RegExp(pattern, 'mu').test(source.code);
  if (PER_MODULE.test(source.slice(span)))
    return has(`${word}\\.(?:setLevel|add(?:Handler|Filter)|propagate|disabled|handlers)\\b`) ? undefined : 'repeats';
  const value = /^\w+\s*(?::[^=]+)?=\s*(.*)$/s
    .exec(code)?.[1]
    ?.replace(/\b(?:re\.compile|frozenset|timedelta|Decimal)\(/g, '(');
  if (value === undefined || /[\w\])]\s*\(/.test(value) || /^(?:\[\s*\]|\{\s*\}|None)$/.test(value)) return undefined;
  const isChanged = has(
    `\\bglobal\\b.*${word}|${word}(?:\\[[^\\]]*\\])*(?:\\.(?:${CHANGING})\\(|\\[[^\\]]*\\]\\s*[-+|]?=(?!=)|\\s*[-+|]=)|\\bdel\\s+${word}`,
  );
  return !isChanged && (!/^[[{]/.test(value) || name === name.toUpperCase()) ? 'one' : undefined;
}

export const writing: CopyWriting = {
  nameOf: (words, like) =>
    like && /\p{Ll}\p{Lu}/u.test(like.name)
      ? words.join(' ').replace(/ (.)/g, (_, it: string) => it.toUpperCase())
      : words.join('_'),
  nameFor(name, reach, like) {
    const bare = name.replace(/^_+|_+$/g, '');
    return reach !== 'file' ? bare : like ? `_${bare}` : name;
  },
  typeOf,
  quote: (text, { source }) =>
    /(?<!")"(?!")/.test(source.code) || text.includes("'") ? JSON.stringify(text) : `'${text}'`,
  useOf: ({ name, kind }, { start, end }) => ({ start, end, text: kind === 'text' ? `{${name}}` : name }),
  declare(shared) {
    const { lead, name, level, added, indent, piece } = shared;
    const { form } = lead;
    const receiver = level === 'member' ? form.parameters.filter((it) => !lead.parameters.includes(it)).map(piece) : [];
    const marks = form.decorators
      .map((it) => textOf(lead, it))
      .filter((it) => level === 'member' && reading.modifier.test(it));
    const gained = added.map(({ name: own, type }) => (type.text ? `${own}: ${type.text}` : own));
    const items = [...receiver, ...withOwner(shared, lead.parameters.map(piece), gained, lead)];
    const head = `${hasOwn(lead, 'async', 'head') ? 'async ' : ''}def ${name}${piece(form.typeParameters)}`;
    return [...marks, declared(shared, head, items, restOf(shared), styleOf(lead))].join(`\n${indent}`);
  },
  delegate,
  passOn: () => '',
  addedAt: (_, copy) => (firstOptional(copy) < 0 ? copy.parameters.length : undefined),
  expose: (head) => head,
  isHoisted: () => false,
  gap: (level) => (level === 'top' ? 2 : 1),
};

/** Only a function that has annotations gains more. */
function typeOf(slot: Slot): TypeText | undefined {
  const [{ copy, places }] = slot.fillings as [Slot['fillings'][number]];
  const isImported = /(?:import_module|__import__)$/.test(textOf(copy, places[0]!.word.context?.call?.callee));
  if (slot.kind === 'key' || isImported) return undefined;
  const isAnnotated = copy.form.result !== undefined || copy.parameters.some(({ type }) => type);
  return { text: (isAnnotated && typeByLook(slot, LOOKS)) || '' };
}

function styleOf(copy: Copy): ListStyle {
  return { width: lineWidth(copy.page.graph.tree, copy.page.source), lastComma: ',', step: stepOf(copy) };
}

function firstOptional(copy: Copy): number {
  return copy.parameters.findIndex((it) => it.value || textOf(copy, it).startsWith('*'));
}

/** The object comes first, as it did. */
function withOwner({ added }: Shared, own: readonly string[], gained: readonly string[], copy: Copy): string[] {
  const owners = added[0]?.kind === 'receiver' ? 1 : 0;
  return [...gained.slice(0, owners), ...withAdded(own, gained.slice(owners), firstOptional(copy))];
}

function delegate(shared: Shared, copy: Copy, callee: string): Replacement[] {
  const { form, page, parameters } = copy;
  const { lead, level } = shared;
  const star = parameters.findIndex((it) => /^\*(?!\*)/.test(textOf(copy, it)));
  const passed = parameters.map((it, at) => {
    const own = patternOf(copy, it);
    return star >= 0 && at > star && !own.startsWith('*') ? `${patternOf(lead, lead.parameters[at]!)}=${own}` : own;
  });
  const items = withOwner(shared, passed, argumentsOf(shared, copy), copy).filter((it) => it !== '*' && it !== '/');
  const holder = level === 'member' ? `${copy.receiver || page.graph.program.definition(copy.holder).name}.` : '';
  const waits = hasOwn(copy, 'async', 'head') ? 'await ' : '';
  const [open, close] = !hasOwn(copy, 'yield')
    ? [form.returns ? 'return ' : '', '']
    : hasOwn(copy, 'return')
      ? ['return (yield from ', ')']
      : ['yield from ', ''];
  const indent = indentOf(copy) + stepOf(copy);
  const call = bracketed(`${open}${waits}${holder}${callee}`, items, close, indent, styleOf(copy));
  const colon = page.source.code.lastIndexOf(':', form.body.start) + 1;
  const start = form.docstring?.end ?? Math.min(page.source.lineEnd(colon) - page.source.eol.length, form.body.start);
  return [{ start, end: form.body.end, text: `\n${indent}${call}` }];
}
