// The functions of a file that are large enough to be copied.
import { DefinitionFlag, type FileFacts, lineAt, PIECE_SIZE, Piece, PieceFlag } from '@reforge/parser/internal';

export interface Original {
  name: string;
  line: number;
  endLine: number;
  /** Whole lines. */
  text: string;
  /** The names in it that stand for something outside it. */
  outsideNames: Set<string>;
  /** The lines of `text`, from 0, that are one whole statement. */
  statementLines: number[];
}

/** Comments, strings, words, numbers, and any other character. Close enough for all seven languages. */
export const TOKEN =
  /\/\/.*|(?<!\S)#[ \t].*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|\br#+"[\s\S]*?"#+|\br"[^"]*"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|[\p{L}_$][\p{L}\w$]*|\d[\w.]*|\S/gu;
const NOT_CODE = /^(?:\/\/|#\s|\/\*|""")/;
/** The least size of a clone, which the body must have alone. */
const MIN_LINES = 5;
const MIN_TOKENS = 40;

export function originalsIn(text: string, facts: FileFacts): Original[] {
  const { lineStarts, definitions } = facts;
  return definitions.flatMap(({ name, kind, flags, start, signatureEnd, end }) => {
    if ((kind !== 'function' && kind !== 'method') || flags & DefinitionFlag.Local) return [];
    const [line, endLine] = [lineAt(lineStarts, start), lineAt(lineStarts, end - 1)];
    const [from, to] = [lineStarts[line - 1]!, lineStarts[endLine] ?? text.length];
    if (!isLargeEnough(text.slice(signatureEnd, end)) || !isOneFunction(facts, signatureEnd, end)) return [];
    const outsideNames = outsideNamesIn(text, facts, from, to);
    const statementLines = statementLinesIn(text, facts, signatureEnd, end).map((it) => it - line);
    return { name, line, endLine, text: `${text.slice(from, to).trimEnd()}\n`, outsideNames, statementLines };
  });
}

function isLargeEnough(body: string): boolean {
  const code = body.replace(TOKEN, (token) => (NOT_CODE.test(token) ? '' : token.replaceAll('\n', ' ')));
  return (
    code.split('\n').filter((it) => it.trim()).length >= MIN_LINES && (code.match(TOKEN)?.length ?? 0) >= MIN_TOKENS
  );
}

/** A definition may also be a list of overloads, or a getter with its setter. */
function isOneFunction({ fingerprints }: FileFacts, bodyStart: number, end: number): boolean {
  for (let row = 0; row < fingerprints.length; row += PIECE_SIZE) {
    const spansBody = fingerprints[row + Piece.Start]! < bodyStart && fingerprints[row + Piece.End]! >= end - 1;
    if (spansBody && fingerprints[row + Piece.Size]! & PieceFlag.Function) return true;
  }
  return false;
}

function outsideNamesIn(text: string, { references }: FileFacts, from: number, to: number): Set<string> {
  const names = new Set<string>();
  for (let row = 0; row < references.count; row++) {
    const offset = references.offset(row);
    if (from <= offset && offset < to && text[offset - 1] !== '.')
      names.add(/^[\w$]*/.exec(text.slice(offset, to))![0]);
  }
  return names;
}

function statementLinesIn(text: string, { fingerprints, lineStarts }: FileFacts, from: number, to: number): number[] {
  const lines: number[] = [];
  for (let row = 0; row < fingerprints.length; row += PIECE_SIZE) {
    const [start, end] = [fingerprints[row + Piece.Start]!, fingerprints[row + Piece.End]!];
    if (start < from || end > to || !(fingerprints[row + Piece.Size]! & PieceFlag.Statement)) continue;
    const line = lineAt(lineStarts, start);
    const bare = (code: string) => code.trim().replace(/;$/, '');
    if (bare(text.slice(lineStarts[line - 1], lineStarts[line])) === bare(text.slice(start, end))) lines.push(line);
  }
  return [...new Set(lines)];
}
