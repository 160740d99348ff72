// Reads what operators work on: literals, variables, calls, CASE, comprehensions and subqueries.
import { badQuery, unsupported } from '../errors.ts';
import { parseEntries, parsePattern, seesPattern } from './parse-pattern.ts';
import type { Parser } from './parse-query.ts';
import type { Clause, Entry, Expression, Iteration, Match, Pattern } from './tree.ts';

const CONSTANTS = new Map([
  ['TRUE', true],
  ['FALSE', false],
  ['NULL', null],
]);
const RESERVED = ['MATCH', 'WHERE', 'WITH', 'RETURN', 'UNWIND', 'AS', 'AND', 'OR', 'WHEN', 'THEN', 'ELSE'];

export function parseAtom(parser: Parser): Expression {
  const { kind } = parser.peek();
  if (kind === 'string') return { kind: 'literal', value: parser.next().text };
  if (kind === 'number') return parseNumber(parser.next().text, false);
  if (seesPattern(parser)) return subqueryOf('pattern', [matchOf(parsePattern(parser))]);
  if (parser.accept('(')) return closed(parser, parser.expression(), ')');
  if (parser.accept('[')) return closed(parser, parseList(parser), ']');
  if (parser.accept('{')) return { kind: 'map', entries: parseEntries(parser) };
  if (parser.sees('$')) throw unsupported(`the parameter $${parser.peek(1).text}`, 'write its value in the query');
  if (parser.accept('CASE')) return parseCase(parser);
  for (const [word, value] of CONSTANTS) if (parser.accept(word)) return { kind: 'literal', value };
  for (const result of ['exists', 'count', 'collect'] as const) {
    if (parser.accept(`${result.toUpperCase()} {`))
      return closed(parser, { kind: 'subquery', result, query: parser.subquery() }, '}');
  }
  if (RESERVED.includes(parser.symbol()) || parser.sees('ORDER BY')) throw parser.unexpected('an expression');
  if (parser.sees('SHORTESTPATH (') || parser.sees('ALLSHORTESTPATHS ('))
    throw unsupported(`${parser.peek().text} in an expression`, 'write MATCH p = shortestPath(...)');
  if (seesCall(parser)) return parseCall(parser);
  const variable: Expression = { kind: 'variable', name: parser.name('an expression') };
  return parser.accept('{') ? parseMapProjection(parser, variable) : variable;
}

export function parseNumber(text: string, isNegative: boolean): Expression {
  const size = /^(?:0[xo].*|\d+)$/i.test(text) ? BigInt(text) : Number(text);
  const value = isNegative ? -size : size;
  if (typeof value === 'bigint' ? BigInt.asIntN(64, value) !== value : !Number.isFinite(value))
    throw badQuery(`${text} is too large`, 'numbers have 64 bits');
  return { kind: 'literal', value };
}

function closed(parser: Parser, expression: Expression, close: string): Expression {
  parser.expect(close);
  return expression;
}

function matchOf(pattern: Pattern, where?: Expression): Match {
  return { kind: 'match', isOptional: false, patterns: [pattern], where };
}

function subqueryOf(result: 'pattern' | 'collect', clauses: Clause[]): Expression {
  return { kind: 'subquery', result, query: { parts: [clauses], keepsDuplicates: false } };
}

function parseList(parser: Parser): Expression {
  if (parser.seesName() && parser.sees('IN', 1) && !CONSTANTS.has(parser.symbol()))
    return { kind: 'comprehension', ...parseIteration(parser), value: parser.expressionAfter('|') };
  if (seesPattern(parser, parser.sees('=', 1) ? 2 : 0)) {
    const match = matchOf(parsePattern(parser), parser.expressionAfter('WHERE'));
    parser.expect('|');
    const items = [{ name: '', value: parser.expression() }];
    const plain = { isDistinct: false, hasStar: false, order: [], skip: undefined, limit: undefined, where: undefined };
    return subqueryOf('collect', [match, { kind: 'return', items, ...plain }]);
  }
  return { kind: 'list', items: parser.sees(']') ? [] : parser.separated(',', () => parser.expression()) };
}

function parseIteration(parser: Parser): Iteration {
  const variable = parser.name('a variable');
  parser.expect('IN');
  return { variable, list: parser.expression(), where: parser.expressionAfter('WHERE') };
}

function parseCase(parser: Parser): Expression {
  const subject = parser.sees('WHEN') ? undefined : parser.expression();
  parser.expect('WHEN');
  const branches = parser.separated('WHEN', (): [Expression, Expression] => {
    const right = parser.expression();
    parser.expect('THEN');
    return [subject ? { kind: 'binary', operator: '=', left: subject, right } : right, parser.expression()];
  });
  return closed(parser, { kind: 'case', branches, otherwise: parser.expressionAfter('ELSE') }, 'END');
}

/** A function's name may have dots, as in `apoc.text.join`. */
function seesCall(parser: Parser): boolean {
  let at = 0;
  while (parser.seesName(at) && parser.sees('.', at + 1)) at += 2;
  return parser.seesName(at) && parser.sees('(', at + 1);
}

function parseCall(parser: Parser): Expression {
  const name = parser
    .separated('.', () => parser.name())
    .join('.')
    .toLowerCase();
  parser.expect('(');
  if (name === 'all' || name === 'any' || name === 'none' || name === 'single') {
    const iteration = parseIteration(parser);
    if (!iteration.where) throw parser.unexpected('WHERE');
    return closed(parser, { kind: 'quantifier', quantifier: name, ...iteration }, ')');
  }
  if (name === 'reduce') return closed(parser, parseReduce(parser), ')');
  if (name === 'count' && parser.accept('* )'))
    return { kind: 'call', name, isDistinct: false, args: [{ kind: 'literal', value: true }] };
  const isDistinct = parser.accept('DISTINCT');
  const args = parser.until(')', () => parser.expression());
  const only = args.length === 1 ? args[0] : undefined;
  if (only?.kind === 'subquery' && only.result === 'pattern') {
    if (name === 'exists') return only;
    if (name === 'size') return { ...only, result: 'count' };
    throw unsupported(`a pattern inside ${name}()`, 'use COUNT { pattern }, or a pattern comprehension');
  }
  return { kind: 'call', name, isDistinct, args };
}

function parseReduce(parser: Parser): Expression {
  const total = parser.name('a variable');
  parser.expect('=');
  const initial = parser.expression();
  parser.expect(',');
  const iteration = parseIteration(parser);
  parser.expect('|');
  return { kind: 'reduce', total, initial, ...iteration, value: parser.expression() };
}

function parseMapProjection(parser: Parser, subject: Expression): Expression {
  const parts = parser.until('}', (): Entry | undefined => {
    if (parser.accept('. *')) return undefined;
    const isProperty = parser.accept('.');
    const key = parser.name('a key');
    if (isProperty) return [key, { kind: 'property', of: subject, key }];
    return [key, parser.expressionAfter(':') ?? { kind: 'variable', name: key }];
  });
  return { kind: 'map', subject, spread: parts.includes(undefined), entries: parts.filter((it) => it !== undefined) };
}
