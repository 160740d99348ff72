// How large a file is, and how much of that is logic.
import { type Definition, DefinitionFlag, type DefinitionKind, TOP_LEVEL, Use } from '@reforge/parser/internal';
import { sum } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { isInlineTest } from '../../graph/inline-tests.ts';
import { isCallableKind, lineOf, type SourceFile } from '../../graph/resolve/program.ts';

export interface Size {
  lines: number;
  /** Top-level functions and types. */
  definitions: number;
  /** Those of them that other files can use. */
  exports: number;
}

export interface Content {
  /** Without inline tests. */
  lines: number;
  /** Also without blank lines, comments and documentation. */
  codeLines: number;
  /** Functions, their statements and their complexity, and the calls at the top level. Data and types have none. */
  logic: number;
  /** The top-level functions, and classes with methods, that are not small. */
  workers: number;
}

/** Constants and variables do not count: a list of them is one job. */
const COUNTED: readonly DefinitionKind[] = ['function', 'class', 'interface', 'enum', 'type', 'macro'];
const DEFAULT_LINES = 500;
const SMALL_LINES = 4;
const NO_CODE = /^\s*(?:$|\/[/*]|\*(?:[\s/]|$)|#(?:[\s#]|$)|<!--)/;

export function lineLimitOf({ settings }: Graph): number {
  return settings.scan.godFileLines ?? DEFAULT_LINES;
}

export function sizeOf({ facts }: SourceFile): Size {
  const counted = facts.definitions.filter(isCounted);
  return {
    lines: facts.lineStarts.length,
    definitions: countNames(counted),
    exports: countNames(counted.filter(({ visibility }) => visibility !== 'private')),
  };
}

export function contentOf(graph: Graph, file: SourceFile): Content {
  const { definitions, functions, references, lineStarts } = file.facts;
  const lengthOf = ({ start, end }: Definition) => lineOf(file, end - 1) - lineOf(file, start) + 1;
  const tests = graph.program
    .topLevel(file)
    .filter((symbol) => isInlineTest(graph, symbol))
    .map((symbol) => graph.program.definition(symbol));
  const isCode = ({ start }: { start: number }) => !tests.some((test) => test.start <= start && start < test.end);
  const callables = definitions.filter(
    (it) => isCallableKind(it.kind) && !(it.flags & DefinitionFlag.Abstract) && hasBody(it),
  );
  const holders = new Set(callables.map(({ parent }) => definitions[parent]));
  let logic =
    callables.filter(isCode).length + sum(functions.filter(isCode).map((it) => it.complexity + it.statements));
  for (let row = 0; row < references.count; row++)
    if (references.owner(row) === TOP_LEVEL && references.use(row) === Use.Call) logic++;
  const workers = definitions.filter(
    (it) => isCounted(it) && (it.kind === 'function' || holders.has(it)) && lengthOf(it) > SMALL_LINES && isCode(it),
  );
  const lines = lineStarts.length - sum(tests.map(lengthOf));
  return { lines, codeLines: countCodeLines(graph, file, tests), logic, workers: countNames(workers) };
}

function countCodeLines(graph: Graph, file: SourceFile, tests: readonly Definition[]): number {
  const { definitions, lineStarts } = file.facts;
  const text = graph.texts.read(file.path);
  const isCode = Uint8Array.from(lineStarts, (start, at) =>
    Number(!NO_CODE.test(text.slice(start, lineStarts[at + 1]))),
  );
  const skip = (start: number, end: number) => isCode.fill(0, lineOf(file, start) - 1, lineOf(file, end - 1));
  for (const { start, end } of tests) skip(start, end);
  for (const { docStart, docEnd } of definitions) if (docEnd > 0) skip(docStart, docEnd);
  return sum(isCode);
}

function hasBody({ signatureEnd, end }: Definition): boolean {
  return end > signatureEnd + 1;
}

function isCounted({ parent, kind, flags }: Definition): boolean {
  return parent === TOP_LEVEL && COUNTED.includes(kind) && !(flags & DefinitionFlag.Local);
}

function countNames(definitions: readonly Definition[]): number {
  return new Set(definitions.map(({ name }) => name)).size;
}
