// Reads operators, from the loosest to the tightest.
import { unsupported } from '../errors.ts';
import { parseAtom, parseNumber } from './parse-atom.ts';
import { parseLabels } from './parse-pattern.ts';
import type { Parser } from './parse-query.ts';
import type { Expression } from './tree.ts';

type Level = (parser: Parser) => Expression;

export function parseExpression(parser: Parser): Expression {
  return disjunction(parser);
}

const disjunction = leftToRight([['OR'], ['XOR'], ['AND']], negation);
const arithmetic = leftToRight([['+', '-'], ['*', '/', '%'], ['^']], signed);

function leftToRight(levels: string[][], tightest: Level): Level {
  return levels.reduceRight<Level>(
    (operand, operators) => (parser) => {
      let left = operand(parser);
      while (operators.includes(parser.symbol()))
        left = { kind: 'binary', operator: parser.next().text.toUpperCase(), left, right: operand(parser) };
      return left;
    },
    tightest,
  );
}

function negation(parser: Parser): Expression {
  return parser.accept('NOT') ? { kind: 'unary', operator: 'NOT', of: negation(parser) } : comparison(parser);
}

/** `a < b < c` means `a < b AND b < c`. */
function comparison(parser: Parser): Expression {
  let left = predicate(parser);
  let chain: Expression | undefined;
  while (['=', '<>', '!=', '<', '<=', '>', '>='].includes(parser.symbol())) {
    const operator = parser.next().text.replace('!=', '<>');
    const link: Expression = { kind: 'binary', operator, left, right: predicate(parser) };
    chain = chain ? { kind: 'binary', operator: 'AND', left: chain, right: link } : link;
    left = link.right;
  }
  return chain ?? left;
}

const TESTS = ['IN', 'STARTS WITH', 'ENDS WITH', 'CONTAINS', '=~'];

function predicate(parser: Parser): Expression {
  let left = arithmetic(parser);
  for (;;) {
    const operator = TESTS.find((it) => parser.accept(it));
    if (operator) left = { kind: 'binary', operator, left, right: arithmetic(parser) };
    else if (parser.accept('IS NULL')) left = { kind: 'unary', operator: 'IS NULL', of: left };
    else if (parser.accept('IS NOT NULL'))
      left = { kind: 'unary', operator: 'NOT', of: { kind: 'unary', operator: 'IS NULL', of: left } };
    else break;
  }
  if (parser.sees('LIKE')) throw unsupported('LIKE', 'use CONTAINS, STARTS WITH, ENDS WITH or =~');
  const negated = TESTS.find((it) => parser.sees(`NOT ${it}`));
  if (negated) throw unsupported(`a NOT ${negated} b`, `write NOT a ${negated} b`);
  return left;
}

function signed(parser: Parser): Expression {
  if (parser.accept('+')) return signed(parser);
  if (!parser.accept('-')) return postfix(parser);
  if (parser.peek().kind === 'number') return parseNumber(parser.next().text, true);
  return { kind: 'unary', operator: '-', of: signed(parser) };
}

function postfix(parser: Parser): Expression {
  let of = parseAtom(parser);
  for (;;) {
    if (parser.accept('.')) of = { kind: 'property', of, key: parser.name('a property') };
    else if (parser.accept('[')) of = subscript(parser, of);
    else if (parser.accept(':')) return { kind: 'labels', of, labels: parseLabels(parser, () => seesLabel(parser)) };
    else return of;
  }
}

/** In `[n IN list WHERE n:A | n.name]`, what follows the bar is no label. */
function seesLabel(parser: Parser): boolean {
  return parser.sees(':', 1) || (/^\p{Lu}/u.test(parser.peek(1).text) && !['.', '('].includes(parser.symbol(2)));
}

function subscript(parser: Parser, of: Expression): Expression {
  const from = parser.sees('..') ? undefined : parser.expression();
  if (from && parser.accept(']')) return { kind: 'index', of, index: from };
  if (!parser.accept('..')) throw parser.unexpected('] or ..');
  const to = parser.sees(']') ? undefined : parser.expression();
  parser.expect(']');
  return { kind: 'slice', of, from, to };
}
