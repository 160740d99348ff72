// Reads patterns: nodes, and the relationships between them.
import { badQuery, unsupported } from '../errors.ts';
import type { Parser } from './parse-query.ts';
import type { ElementPattern, Entry, Labels, NodePattern, Pattern, RelationshipPattern } from './tree.ts';

export function parsePattern(parser: Parser): Pattern {
  const variable = parser.sees('=', 1) ? parser.name() : undefined;
  if (variable !== undefined) parser.expect('=');
  const shortest = parser.accept('SHORTESTPATH (') ? 'one' : parser.accept('ALLSHORTESTPATHS (') ? 'all' : undefined;
  const nodes = [parseNode(parser)];
  const relationships: RelationshipPattern[] = [];
  while (parser.sees('-') || parser.sees('< -')) {
    relationships.push(parseRelationship(parser));
    nodes.push(parseNode(parser));
  }
  if (shortest) {
    parser.expect(')');
    if (relationships.length !== 1 || (relationships[0]!.length?.min ?? 1) > 1)
      throw badQuery('a shortest path takes one relationship, of length 0 or 1 and up', 'write (a)-[:TYPE*]->(b)');
  }
  return { variable, shortest, nodes, relationships };
}

/** Whether a node with a relationship lies ahead, and not an expression in brackets. */
export function seesPattern(parser: Parser, ahead = 0): boolean {
  if (!parser.sees('(', ahead)) return false;
  let at = ahead + (parser.seesName(ahead + 1) ? 2 : 1);
  if (![')', ':', '{', 'WHERE'].includes(parser.symbol(at))) return false;
  for (let depth = 1; depth > 0 && parser.peek(at).kind !== 'end'; at++)
    depth += Number(parser.sees('(', at)) - Number(parser.sees(')', at));
  return ['- [', '- - (', '- - >', '< - [', '< - -'].some((arrow) => parser.sees(arrow, at));
}

/** After the first colon. In a comprehension a bar may end the labels, so `isAlternative` says whether it does. */
export function parseLabels(parser: Parser, isAlternative = () => true): Labels {
  const labels: Labels = [];
  do {
    const all: string[] = [];
    do {
      if (['!', '%', '('].includes(parser.symbol()))
        throw unsupported(`${parser.symbol()} in a label expression`, 'use :A:B, :A|B, or WHERE NOT n:A');
      all.push(parser.name('a label or type'));
    } while (parser.accept(':') || parser.accept('&'));
    labels.push(all);
  } while (isAlternative() && (parser.accept('| :') || parser.accept('|')));
  return labels;
}

/** After the opening brace. */
export function parseEntries(parser: Parser): Entry[] {
  return parser.until('}', () => {
    const key = parser.name('a key');
    parser.expect(':');
    return [key, parser.expression()];
  });
}

function parseNode(parser: Parser): NodePattern {
  if (parser.sees('( (')) throw unsupported('a path pattern in brackets', 'use a length, as in -[:CALLS*1..3]->');
  if (!parser.accept('(')) throw parser.unexpected('a node, such as (n:Function)');
  const variable = parseVariable(parser);
  const labels = parser.accept(':') ? parseLabels(parser) : [];
  return { variable, labels, ...parseConditions(parser, ')') };
}

function parseRelationship(parser: Parser): RelationshipPattern {
  const isIn = parser.accept('<');
  parser.expect('-');
  const detail = parser.accept('[') ? parseDetail(parser) : ANY_RELATIONSHIP;
  parser.expect('-');
  const isOut = parser.accept('>');
  if (['{', '+', '*'].includes(parser.symbol()))
    throw unsupported('a quantifier after a relationship', 'use a length, as in -[:CALLS*1..3]->');
  return { ...detail, direction: isIn === isOut ? 'both' : isIn ? 'in' : 'out' };
}

type Detail = Omit<RelationshipPattern, 'direction'>;

const ANY_RELATIONSHIP: Detail = {
  variable: undefined,
  types: [],
  length: undefined,
  properties: [],
  where: undefined,
};

function parseDetail(parser: Parser): Detail {
  const variable = parseVariable(parser);
  const types = parser.accept(':') ? parseLabels(parser) : [];
  if (types.some((all) => all.length > 1)) throw badQuery('a relationship has one type', 'write :A|B for either');
  const length = parser.accept('*') ? parseLength(parser) : undefined;
  const conditions = parseConditions(parser, ']');
  if (length && conditions.where)
    throw unsupported('WHERE inside a relationship of variable length', 'use all(r IN relationships(p) WHERE ...)');
  return { variable, types: types.flat(), length, ...conditions };
}

function parseLength(parser: Parser): RelationshipPattern['length'] {
  const bound = () =>
    parser.peek().kind === 'number' && /^\d+$/.test(parser.peek().text) ? Number(parser.next().text) : undefined;
  const min = bound();
  return { min: min ?? 1, max: (parser.accept('..') ? bound() : min) ?? Number.POSITIVE_INFINITY };
}

function parseVariable(parser: Parser): string | undefined {
  return parser.seesName() && !parser.sees('WHERE') ? parser.name() : undefined;
}

function parseConditions(parser: Parser, close: string): Omit<ElementPattern, 'variable'> {
  const properties = parser.accept('{') ? parseEntries(parser) : [];
  const where = parser.expressionAfter('WHERE');
  parser.expect(close);
  return { properties, where };
}
