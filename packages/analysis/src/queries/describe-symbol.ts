// A symbol as a reader wants it: its signature, the first sentence of its doc, and its span.

import type { Definition } from '@reforge/parser/internal';
import { derived } from '../base/collections.ts';
import { shorten } from '../base/words.ts';
import type { Graph } from '../graph/graph.ts';
import { declarationsOf } from '../graph/nodes.ts';
import { lineOf, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import type { Overview } from '../languages/contract/overview.ts';
import { supportOf } from '../languages/index.ts';

export interface SymbolDescription {
  /** On one line, without decorators, comments or the body. The start of an initialiser is part of it. */
  signature: string;
  doc?: string;
  /** Of the name. */
  line: number;
  /** Of the whole declaration, with its decorators. */
  start_line: number;
  end_line: number;
}

const MAX_SIGNATURE = 240;
const MAX_INITIALISER = 60;
/** Of an initialiser, with its comments. */
const MAX_READ = 4000;
const MAX_DOC = 140;

/** A definition is replaced when its file's text changes, and takes its description with it. */
const descriptions = new WeakMap<Definition, SymbolDescription>();

export function describeSymbol(graph: Graph, symbol: SymbolId): SymbolDescription {
  const file = graph.program.fileOf(symbol);
  const definition = graph.program.definition(symbol);
  if (!descriptions.has(definition)) {
    const text = graph.texts.withoutSecrets(file.path);
    const doc = firstSentence(docOf(graph, symbol, text));
    descriptions.set(definition, {
      signature: signatureIn(text, definition, supportOf(file.language).overview),
      ...(doc && { doc }),
      line: lineOf(file, definition.nameStart),
      start_line: lineOf(file, definition.start),
      end_line: lineOf(file, Math.max(definition.end - 1, definition.start)),
    });
  }
  return descriptions.get(definition)!;
}

/** The whole doc comment or docstring, without its marks; empty if there is none. Overloads may share the first one's. */
export function docOf(
  graph: Graph,
  symbol: SymbolId,
  text = graph.texts.withoutSecrets(graph.program.fileOf(symbol).path),
): string {
  const declarations = [symbol, ...declarationsOf(graph, symbol)].map((it) => graph.program.definition(it));
  const documented = declarations.find(({ docEnd }) => docEnd > 0);
  return documented
    ? withoutCommentMarks(text.slice(documented.docStart, documented.docEnd), graph.program.fileOf(symbol))
    : '';
}

/** A comment or a docstring without its marks. */
export function withoutCommentMarks(comment: string, { language }: SourceFile): string {
  const lines = supportOf(language).overview.comments.linesOf(comment);
  return lines
    .map((line) => line.trim())
    .join('\n')
    .trim();
}

/** Up to the first full stop, blank line or tag. */
function firstSentence(doc: string): string {
  const paragraph = doc.split(/\n(?:\n|(?=@\w|:\w+[ :]|<p>))/, 1)[0]!.replaceAll('\n', ' ');
  return shorten(/^.*?(?<!\be\.g|\bi\.e|\betc|\bvs)[.!?](?= [A-Z`[]|$)/.exec(paragraph)?.[0] ?? paragraph, MAX_DOC);
}

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\x60[^\x60]*\x60`;
const withStrings = derived((comment: RegExp) => new RegExp(`(${STRING})|${comment.source}`, 'g'));
const BRACKETS = new RegExp(String.raw`${STRING}|[()[\]]`, 'g');

function signatureIn(text: string, definition: Definition, { comments, decorator }: Overview): string {
  const { start, end, signatureEnd, kind, name } = definition;
  const code = (from: number, to: number) => text.slice(from, to).replace(withStrings(comments.single), '$1');
  const head = withoutDecorators(code(start, signatureEnd), decorator);
  const tail = () => code(signatureEnd, Math.min(end, signatureEnd + MAX_READ));
  if (kind === 'variable' || kind === 'field' || kind === 'type') {
    const room = kind === 'type' ? MAX_SIGNATURE : onOneLine(head).length + MAX_INITIALISER;
    return shorten(onOneLine(head + tail(), kind === 'type') || name, Math.min(room, MAX_SIGNATURE));
  }
  // A field that holds a function has its parameters in its initialiser.
  const parameters =
    kind === 'method' && !head.includes('(') ? /^[\s=]*(?:async\s*)?[(<].*?(?==>)/s.exec(tail())?.[0] : '';
  return shorten(onOneLine(head + (parameters ?? '')) || name, MAX_SIGNATURE);
}

function onOneLine(code: string, endsMembers = false): string {
  const lines = code
    .replace(/\s+/g, (space) => (/[\r\n]/.test(space) ? '\n' : ' '))
    .replace(/([([<])\n/g, '$1')
    .replace(/,?\n([)\]])|,\n(>)/g, '$1$2');
  return (endsMembers ? lines.replace(/(?<=[\w\]>)}'"])\n(?=(?:readonly )?[\w$]+\??[:(])/g, '; ') : lines)
    .replaceAll('\n', ' ')
    .replace(/(?:=>|[ =:;,{])+$/, '')
    .trim();
}

function withoutDecorators(declaration: string, decorator: RegExp | undefined): string {
  let rest = declaration;
  for (let mark = decorator?.exec(rest); mark; mark = decorator?.exec(rest)) {
    rest = rest.slice(mark[0].length);
    if (/^[([]/.test(rest)) rest = rest.slice(bracketsEnd(rest));
  }
  return rest;
}

/** Where the brackets that open the text close. */
function bracketsEnd(text: string): number {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(BRACKETS)) {
    if (token === '(' || token === '[') depth++;
    else if ((token === ')' || token === ']') && --depth === 0) return index + 1;
  }
  return text.length;
}
