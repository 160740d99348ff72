// Edits JSON with comments. jsonc-parser finds the places; its own `modify` would reformat neighbours and drop comments.
import { lineEndOf, ReforgeError } from '@reforge/host/internal';
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import type { ConfigFormat, KeyPath } from './format.ts';
import { cut, indentAt, lineBefore, splice, withLineEnded } from './lines.ts';

export const JSON_FORMAT: ConfigFormat = {
  parse(text, file) {
    const errors: ParseError[] = [];
    const root = treeOf(text, errors);
    if (errors[0]) {
      const { offset, error } = errors[0];
      const place = `line ${text.slice(0, offset).split(/\r\n?|\n/).length}, column ${lineBefore(text, offset).length + 1}`;
      const cause = printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
      throw new ReforgeError(
        'BAD_JSON',
        `${file} is not valid JSON at ${place} (${cause.toLowerCase()})`,
        'correct it',
      );
    }
    if (root && root.type !== 'object')
      throw new ReforgeError('BAD_JSON', `${file} holds no JSON object`, 'correct it');
    return root ? getNodeValue(root) : {};
  },

  set(text, keys, value) {
    const root = treeOf(text);
    if (!root) return JSON_FORMAT.set(`${withLineEnded(text)}{}${lineEndOf(text)}`, keys, value);
    let holder = root;
    for (const [at, key] of keys.entries()) {
      const member = memberOf(holder, key);
      if (!member) return append(text, holder, key, nested(keys.slice(at + 1), value));
      holder = valueNode(member);
    }
    return replace(text, holder, value);
  },

  remove(text, keys) {
    const holder = keys.slice(0, -1).reduce((node, key) => valueNode(memberOf(node, key)!), treeOf(text)!);
    const member = memberOf(holder, keys.at(-1)!)!;
    const previous = holder.children![holder.children!.indexOf(member) - 1];
    const { commas, comments } = punctuationOf(text);
    const own = commas.find((at) => at >= endOf(member) && at < endOf(holder));
    const kept = comments.filter(({ offset }) => offset > member.offset && offset < endOf(member));
    const newLine = lineEndOf(text) + indentAt(text, member.offset);
    const remarks = kept.map((comment) => text.slice(comment.offset, endOf(comment)) + newLine).join('');
    // From the end backwards, so that the offsets hold.
    let edited = own === undefined ? text : splice(text, own, own + 1);
    if (remarks) edited = splice(edited, member.offset, endOf(member), remarks);
    else edited = cut(edited, member.offset - (previous && isSpaced(text, member) ? 1 : 0), endOf(member));
    const spare = own === undefined && previous ? commas.find((at) => at >= endOf(previous)) : undefined;
    if (spare !== undefined) return splice(edited, spare, spare + 1);
    const inside = /^\s*(?=[}\]])/.exec(edited.slice(holder.offset + 1))?.[0] ?? '';
    return splice(edited, holder.offset + 1, holder.offset + 1 + inside.length);
  },
};

type Span = Pick<Node, 'offset' | 'length'>;

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

function treeOf(text: string, errors: ParseError[] = []): Node | undefined {
  return parseTree(text, errors, LENIENT);
}

/** Of a key that is there twice, the last counts, as for every reader. */
function memberOf({ children = [] }: Node, key: string | number): Node | undefined {
  return typeof key === 'number' ? children[key] : children.findLast((it) => it.children![0]!.value === key);
}

function valueNode(member: Node): Node {
  return member.type === 'property' ? member.children![1]! : member;
}

function endOf({ offset, length }: Span): number {
  return offset + length;
}

function isSpaced(text: string, member: Node): boolean {
  return /\S $/.test(lineBefore(text, member.offset));
}

function nested(keys: KeyPath, value: unknown): unknown {
  return keys.reduceRight((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value);
}

/** A list keeps its layout and comments where its items can be set one by one. */
function replace(text: string, node: Node, value: unknown): string {
  if (node.type === 'array' && Array.isArray(value) && value.length === node.children!.length) {
    return node.children!.reduceRight((edited, item, at) => replace(edited, item, value[at]), text);
  }
  if (JSON.stringify(getNodeValue(node)) === JSON.stringify(value)) return text;
  return splice(text, node.offset, endOf(node), render(text, value, indentAt(text, node.offset)));
}

/** The new member goes last, after any comment that follows the one before it. */
function append(text: string, holder: Node, key: string | number, value: unknown): string {
  const last = holder.children!.at(-1);
  const close = endOf(holder) - 1;
  const end = text.slice(0, close).trimEnd().length;
  const label = typeof key === 'string' ? `${JSON.stringify(key)}: ` : '';
  const hasTrailingComma = last && punctuationOf(text).commas.some((at) => at >= endOf(last) && at < close);
  const comma = hasTrailingComma ? ',' : '';
  let edited: string;
  if (last && !/[\r\n]/.test(text.slice(holder.offset, close))) {
    edited = splice(text, end, end, ` ${label}${JSON.stringify(value)}${comma}`);
  } else {
    const outer = indentAt(text, holder.offset);
    const startsLine = last && lineBefore(text, last.offset).trim() === '';
    const indent = startsLine ? indentAt(text, last.offset) : outer + indentUnit(text);
    const member = `${lineEndOf(text)}${indent}${label}${render(text, value, indent)}${comma}`;
    const lineEnd = text.slice(end, close).search(/[\r\n]/);
    if (lineEnd >= 0) edited = splice(text, end + lineEnd, end + lineEnd, member);
    else edited = splice(text, end, close, member + lineEndOf(text) + outer);
  }
  return last && !hasTrailingComma ? splice(edited, endOf(last), endOf(last), ',') : edited;
}

function render(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll('\n', lineEndOf(text) + indent);
}

function indentUnit(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}

function punctuationOf(text: string): { commas: number[]; comments: Span[] } {
  const commas: number[] = [];
  const comments: Span[] = [];
  const onSeparator = (mark: string, offset: number) => void (mark === ',' && commas.push(offset));
  visit(text, { onSeparator, onComment: (offset, length) => void comments.push({ offset, length }) }, LENIENT);
  return { commas, comments };
}
