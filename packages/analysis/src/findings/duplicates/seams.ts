// What it costs to take a copy out of its place: the call that is left, the values that it needs back, its early exits.
import { DefinitionFlag, Piece, PieceFlag } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL } from '../../graph/resolve/program.ts';
import type { Fragment } from './pieces.ts';
import { definitionOf, isFunction, spanOf, symbolAround } from './places.ts';
import { linesOf, type Token, wordsOf } from './tokens.ts';

/** In lines of logic. No helper can call `super`, and the caller must test for an early exit again. */
const COST = {
  otherName: 0.75,
  wrapper: 2,
  superCall: 2,
  call: 1,
  exit: 2,
  furtherResult: 1,
  global: 3,
  oneCall: 3,
  hook: 3,
};
/** A variable that is not named again within so many characters is taken to be no result. */
const LOOK_AHEAD = 4000;
const LOOPS = new Set(['for', 'while', 'do', 'switch']);

export function seamCost(graph: Graph, fragment: Fragment, tokens: readonly Token[]): number {
  const inherited = tokens.some(({ text }) => text === 'super') ? COST.superCall : 0;
  const tied = inherited + (linesOf(tokens).some(isGlobalDeclaration) ? COST.global : 0);
  if (isFunction(fragment)) return tied + (isHook(fragment) ? COST.hook : mustStay(fragment) ? COST.wrapper : 0);
  return tokens.length > 0 ? tied + blockCost(graph, fragment, tokens) : 0;
}

/** A helper in another module would set that module's variable. */
function isGlobalDeclaration([first, second]: readonly Token[]): boolean {
  return (first!.text === 'global' || first!.text === 'nonlocal') && second !== undefined && second.kind !== 'mark';
}

/** Its base asks each class for it, and it works on what that class holds. */
function isHook(fragment: Fragment): boolean {
  return ((definitionOf(fragment)?.flags ?? 0) & DefinitionFlag.Override) !== 0;
}

/** Equal functions with other names may say different things to their callers. */
export function namingCost(a: Fragment, b: Fragment): number {
  return definitionOf(a)?.name === definitionOf(b)?.name ? 0 : COST.otherName;
}

function blockCost(graph: Graph, fragment: Fragment, tokens: readonly Token[]): number {
  const statements = outermostLines(fragment, tokens);
  const symbol = symbolAround(fragment);
  const { end } = spanOf(fragment);
  const limit = symbol === NO_SYMBOL ? Number.POSITIVE_INFINITY : graph.program.definition(symbol).end;
  const later = new Set(wordsOf(graph.texts.read(fragment.file.path).slice(end, Math.min(limit, end + LOOK_AHEAD))));
  const results = new Set(statements.flatMap(assignedIn).filter((name) => later.has(name)));
  // What ends its function, or ends by returning, can be returned whole.
  const isTail = later.size === 0 || statements.some(([first]) => first!.text === 'return');
  const exit = leavesEarly(fragment, tokens, isTail) ? COST.exit : 0;
  return (
    (isOneCall(statements, tokens) ? COST.oneCall : COST.call) +
    exit +
    COST.furtherResult * Math.max(results.size - 1, 0)
  );
}

/** One call or chain with many arguments: a helper would take the same ones. */
function isOneCall(statements: readonly Token[][], tokens: readonly Token[]): boolean {
  const starts = statements.filter(([first]) => first!.kind !== 'mark');
  return (
    starts.length === 1 &&
    tokens.slice(1).every(({ kind, text }) => kind !== 'keyword' || text === 'new' || text === 'await')
  );
}

/** Its class, or whatever its decorator registers it with, still needs a function of that name. */
function mustStay(fragment: Fragment): boolean {
  const definition = definitionOf(fragment);
  return definition !== undefined && (definition.kind !== 'function' || definition.decorators.length > 0);
}

/** The lines that are indented no further than the first. */
function outermostLines({ file: { facts } }: Fragment, tokens: readonly Token[]): Token[][] {
  const column = ({ start, line }: Token) => start - facts.lineStarts[line - 1]!;
  return linesOf(tokens).filter(([first]) => column(first!) <= column(tokens[0]!));
}

function assignedIn(line: readonly Token[]): string[] {
  const targets = line.slice(0, line.findIndex(({ text }) => text === '=') + 1);
  if (targets.some(({ kind, text }) => kind === 'keyword' || text === '.' || text === '<')) return [];
  return targets.flatMap(({ kind, text }) => (kind === 'variable' && text !== '_' ? text : []));
}

function leavesEarly({ pieces, first, last }: Fragment, tokens: readonly Token[], isTail: boolean): boolean {
  const jumps = new Set(isTail ? [] : ['return']);
  if (!tokens.some(({ text }) => LOOPS.has(text))) jumps.add('continue').add('break');
  let exits = tokens.filter(({ kind, text }) => kind === 'keyword' && jumps.has(text));
  for (let row = last; row >= first && exits.length > 0; row--) {
    if (!pieces.is(row, PieceFlag.Function)) continue;
    const [start, end] = [pieces.get(row, Piece.Start), pieces.get(row, Piece.End)];
    exits = exits.filter((it) => it.start < start || it.start >= end);
    row = pieces.firstInside[row]!;
  }
  return exits.length > 0;
}
