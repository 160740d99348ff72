// A file's text, by lines or by symbol.

import fs from 'node:fs';
import path from 'node:path';
import {
  isInside,
  ReforgeError,
  type RootedPath,
  resolveInside,
  resolveRoot,
  textToShow,
  toSlashes,
} from '@reforge/host/internal';
import { dialectOf, findLineStarts, languageOf } from '@reforge/parser/internal';
import { baseName, extensionOf } from '../base/paths.ts';
import { BINARY, readText } from '../base/read-file.ts';
import { findSymbol } from '../graph/find-symbol.ts';
import { lineOf } from '../graph/resolve/program.ts';
import { SUPPORTS } from '../languages/index.ts';
import { type AnalysisOptions, openView } from '../workspace/open.ts';

export interface ChunkOptions extends AnalysisOptions {
  filePath: string;
  /** Default: 1. With `symbol`, any line of the namesake that is meant. */
  startLine?: number | undefined;
  /** Inclusive, and clamped to the file's end. */
  endLine?: number | undefined;
  /** A name or `Parent.name`. It comes with its doc comment, its decorators and its overloads. */
  symbol?: string | undefined;
}

/** Some lines of a file. */
export interface Chunk {
  root: string;
  file: string;
  /** Whole lines, with their line ends as in the file. */
  source: string;
  language: string;
  start_line: number;
  end_line: number;
  total_lines: number;
}

const LOCK_FILE = /\.lock(?:b|file)?$|[.-]lock\.(?:json|ya?ml|hcl)$/;
const OTHER_LOCK_FILES = SUPPORTS.flatMap(({ overview }) => Object.keys(overview.lockFiles));
const MINIFIED_NAME = /[.-]min\.(?:[cm]?js|css)$|\.(?:[cm]?js|css)\.map$/;
const MINIFIABLE = /\.(?:[cm]?js|css)$/;
const MINIFIED_LINE_LENGTH = 1000;
const OTHER_LANGUAGES = new Map(
  Object.entries({
    md: 'markdown',
    yml: 'yaml',
    sh: 'shell',
    rb: 'ruby',
    cs: 'csharp',
    h: 'c',
    txt: 'text',
    '': 'text',
  }),
);

/** Only a request by symbol indexes the repository. */
export async function readChunk(folder: string, options: ChunkOptions): Promise<Chunk> {
  const root = resolveRoot(folder);
  const { absolute, relative: file } = resolveReadable(root, options);
  checkRange(options);
  const { text, lineStarts } = readLines(root, absolute, options.filePath);
  const total = lineStarts.length;
  const { startLine = 1, endLine = total } = options.symbol
    ? await linesOfSymbol(root, options.symbol, options)
    : options;
  if (startLine > Math.max(total, 1)) {
    throw new ReforgeError('BAD_ARGUMENT', `line ${startLine} is past the end of ${file}`, `it has ${total} lines`);
  }
  const end = Math.min(endLine, total);
  return {
    root,
    file,
    source: text.slice(lineStarts[startLine - 1], lineStarts[end]),
    language: languageName(file),
    start_line: startLine,
    end_line: end,
    total_lines: total,
  };
}

/** A lock file, a source map or a minified file, judging by its name. */
export function isWrittenByTool(file: string): boolean {
  return isLockFile(baseName(file)) || MINIFIED_NAME.test(file);
}

function isLockFile(name: string): boolean {
  return LOCK_FILE.test(name) || OTHER_LOCK_FILES.includes(name);
}

/** Inside the root, or inside another configured repository. */
function resolveReadable(root: string, { filePath, config }: ChunkOptions): RootedPath {
  const written = path.resolve(root, filePath);
  const other = isInside(root, written) ? undefined : config?.repos.find((repo) => isInside(repo.path, written));
  if (!other) return resolveInside(root, filePath);
  const { absolute } = resolveInside(resolveRoot(other.path), path.relative(other.path, written));
  return { absolute, relative: toSlashes(path.relative(root, absolute)) };
}

function checkRange({ startLine = 1, endLine = startLine }: ChunkOptions): void {
  const bad = [startLine, endLine].find((line) => !Number.isInteger(line) || line < 1);
  if (bad !== undefined) throw new ReforgeError('BAD_ARGUMENT', `${bad} is not a line number`, 'lines count from 1');
  if (endLine < startLine) {
    throw new ReforgeError(
      'BAD_ARGUMENT',
      `the end (line ${endLine}) is before the start (line ${startLine})`,
      'swap them',
    );
  }
}

function readLines(root: string, absolute: string, written: string): { text: string; lineStarts: Int32Array } {
  const refusal = (code: string, problem: string) =>
    new ReforgeError(code, `${written} ${problem}`, 'name a source file');
  if (!fs.existsSync(absolute)) throw new ReforgeError('FILE_NOT_FOUND', `${written} does not exist`, 'check the path');
  if (fs.statSync(absolute).isDirectory()) throw refusal('NOT_A_FILE', 'is a folder');
  const name = baseName(absolute.replaceAll('\\', '/'));
  if (isLockFile(name)) throw refusal('LOCK_FILE', 'is a lock file');
  const content = readText(absolute);
  if (content === BINARY) throw refusal('BINARY_FILE', `is not text: ${BINARY.reason}`);
  if (typeof content !== 'string') throw refusal('FILE_UNREADABLE', `was not read: ${content.reason}`);
  const text = textToShow(root, written, content);
  // As in the parser, a lone carriage return ends a line.
  const lineStarts = findLineStarts(text.replace(/\r(?!\n)/g, '\n'));
  const hasLongLines = text.length > MINIFIED_LINE_LENGTH * lineStarts.length;
  if (MINIFIED_NAME.test(name) || (hasLongLines && MINIFIABLE.test(name)))
    throw refusal('MINIFIED_FILE', 'is minified');
  return { text, lineStarts };
}

async function linesOfSymbol(root: string, symbol: string, options: ChunkOptions) {
  const view = await openView(root, options);
  const { program } = view.graph;
  // Line 1 is the default, and so says nothing about which namesake is meant.
  const line = options.startLine === 1 ? undefined : options.startLine;
  const symbols = findSymbol(view, { symbol, file: options.filePath, line });
  const file = program.fileOf(symbols[0]!);
  const definitions = symbols.map((it) => program.definition(it));
  const starts = definitions.map(({ start, docStart, docEnd }) => (docEnd > 0 ? Math.min(start, docStart) : start));
  return {
    startLine: lineOf(file, Math.min(...starts)),
    endLine: lineOf(file, Math.max(...definitions.map(({ end }) => end - 1))),
  };
}

export function languageName(file: string): string {
  const dialect = dialectOf(file);
  const extension = extensionOf(file).toLowerCase();
  return dialect ? languageOf(dialect) : (OTHER_LANGUAGES.get(extension) ?? extension);
}
