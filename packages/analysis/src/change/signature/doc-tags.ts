// Keeps the tags of a doc comment in step with the parameters that they describe.
import type { Span } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import { lineEndingOf } from '../../edit/text/source-text.ts';
import { spanFrom } from '../../edit/text/spans.ts';
import type { DocTag } from '../../languages/contract/signatures.ts';
import type { Member } from './members.ts';
import { isInOrder } from './slots.ts';
import { signatureRulesOf, type Workbench } from './workbench.ts';

/** A tag with the lines that continue it, and the last one's line end. */
interface Entry extends Span {
  name: string;
  nameStart: number;
  margin: string;
  style: DocTag;
  /** Its lines hold neither the start nor the end of the comment. */
  isAlone: boolean;
}

const DELIMITER = /\/\*\*|\*\/|"""|'''/;

export function rewriteDocTags(bench: Workbench, member: Member): void {
  const { file, slots } = member;
  const edits = bench.editsOf(file);
  for (const doc of docsOf(bench, member)) {
    const entries = entriesIn(bench.textOf(file), doc, member);
    for (const { old, name } of slots.filter((it) => it.old && it.old.name !== it.name)) {
      const word = escapeRegExp(old!.name);
      const spans = new RegExp(`(?<=\`|\\{@code )${word}(?=[\`}])|(?<=\\s\\[)${word}(?=\\][^(])`, 'g');
      const quoted = [...bench.textOf(file, doc).matchAll(spans)].map(({ index }) => doc.start + index);
      const tagged = entries.filter((it) => it.name === old!.name).map(({ nameStart }) => nameStart);
      for (const start of new Set([...tagged, ...quoted])) edits.replace(spanFrom(start, old!.name), name);
    }
    if (!isInOrder(member) && entries.length > 0) rearrange(bench, member, entries);
  }
}

/** The parameters of a constructor may be described with its class. */
function docsOf(bench: Workbench, { symbol, syntax, file }: Member): Span[] {
  const { program } = bench.graph;
  const own = program.definition(symbol);
  const isOwn = syntax.names.includes(own.nameStart) || syntax.names.length === 0;
  const siblings = own.kind === 'constructor' ? program.children(program.parent(symbol), own.name) : [];
  const described = isOwn ? [own, ...(siblings[0] === symbol ? [program.definition(program.parent(symbol))] : [])] : [];
  const docs = described.map(({ docStart, docEnd }) => ({ start: docStart, end: docEnd }));
  // An overload signature is no definition, and has its comment right above it.
  const before = bench
    .textOf(file, { start: 0, end: syntax.start })
    .replace(/[\w \t]*$/, '')
    .trimEnd();
  if (!isOwn && before.endsWith('*/')) docs.push({ start: before.lastIndexOf('/*'), end: before.length });
  return docs.filter((it) => it.start < it.end && bench.claim(file, it.start));
}

function entriesIn(text: string, doc: Span, { file, parameters }: Member): Entry[] {
  const { docTags } = signatureRulesOf(file);
  const start = text.lastIndexOf('\n', doc.start) + 1;
  const end = text.indexOf('\n', doc.end - 1) + 1 || text.length;
  const entries: Entry[] = [];
  let open: Entry | undefined;
  for (const { 0: line, index } of text.slice(start, end).matchAll(/[^\n]*\n?/g)) {
    const span = spanFrom(start + index, line);
    if (open && continues(line, open.margin)) {
      Object.assign(open, { end: span.end, isAlone: open.isAlone && !DELIMITER.test(line) });
      continue;
    }
    const style = docTags.find(({ pattern }) => pattern.test(line));
    const match = style?.pattern.exec(line);
    const { name = '', margin = '' } = match?.groups ?? {};
    const nameStart = span.start + (match?.[0].length ?? 0) - name.length;
    const isOurs = style && parameters.some((it) => it.name === name);
    open = isOurs ? { ...span, name, nameStart, margin, style, isAlone: !DELIMITER.test(line) } : undefined;
    if (open) entries.push(open);
  }
  return entries;
}

/** A line that is indented further, or in a comment any text that opens no other tag. */
function continues(line: string, margin: string): boolean {
  const [, own = '', rest = ''] = /^([ \t]*(?:(?:\*(?!\/)|\/\/\/)[ \t]*)?)(.*)/.exec(line)!;
  if (rest.trim() === '' || /^(?:@|\*\/)/.test(rest)) return false;
  return own.length > margin.length || margin.includes('*');
}

/** Entries change places, and whatever stands between them stays. */
function rearrange(bench: Workbench, { file, slots, parameters }: Member, entries: readonly Entry[]): void {
  const stays = (entry: Entry) => slots.some(({ old }) => old?.name === entry.name);
  if (!entries.every(({ isAlone }) => isAlone)) {
    if (!entries.every(stays))
      bench.draft.warn(
        `The doc comment at ${bench.placeOf(file, entries[0]!.start)} still describes a parameter that is gone.`,
      );
    return;
  }
  const [first] = entries as [Entry];
  const isComplete = parameters.every(
    ({ name, nameStart }) => nameStart === undefined || entries.some((it) => it.name === name),
  );
  const whole = { start: first.start, end: entries.at(-1)!.end };
  const eol = lineEndingOf(bench.textOf(file));
  bench.editsOf(file).replace(whole, (textOf) => {
    const texts = slots.flatMap(({ old, added }) => {
      if (old) return entries.filter(({ name }) => name === old.name).map(textOf);
      const tag = isComplete && first.style.write?.(added!, bench.textOf(file, first));
      return tag ? [first.margin + tag + eol] : [];
    });
    const between = entries.slice(1).map((it, at) => textOf({ start: entries[at]!.end, end: it.start }));
    const placed = texts.map((it, at) => (at > 0 ? (between[at - 1] ?? '') : '') + it);
    const left = between.slice(Math.max(texts.length - 1, 0)).filter((it) => /\w/.test(it));
    return [...placed, ...left].join('');
  });
}
