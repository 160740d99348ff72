// Reads a query's clauses.
import { badQuery, CLAUSES, unsupported } from '../errors.ts';
import { parseExpression } from './parse-expression.ts';
import { parsePattern, seesPattern } from './parse-pattern.ts';
import { Tokens } from './tokens.ts';
import type { Clause, Expression, Match, Projection, Query } from './tree.ts';

export function parseQuery(text: string): Query {
  const parser = new Parser(text);
  const query = parser.query();
  parser.accept(';');
  if (parser.peek().kind !== 'end') throw parser.unexpected(`one query, made of ${CLAUSES}`);
  if (query.parts.some((clauses) => clauses.at(-1)?.kind !== 'return'))
    throw badQuery('the query returns nothing', 'end it with RETURN');
  return query;
}

const WRITING = ['CREATE', 'MERGE', 'SET', 'DELETE', 'DETACH', 'REMOVE', 'DROP', 'FOREACH', 'INSERT'];
const OTHER_CLAUSES = ['CALL', 'LOAD', 'USE', 'USING', 'SHOW', 'EXPLAIN', 'PROFILE', 'START', 'LET', 'FILTER'];

/** Clauses, expressions and patterns nest in each other, and reach each other through this. */
export class Parser extends Tokens {
  query(): Query {
    const parts = [this.#clauses()];
    const keepsDuplicates = this.sees('UNION ALL');
    while (this.accept('UNION')) {
      if (this.accept('ALL') !== keepsDuplicates) throw badQuery('UNION is mixed with UNION ALL', 'use one of them');
      parts.push(this.#clauses());
    }
    return { parts, keepsDuplicates };
  }

  /** What stands in the braces of EXISTS, COUNT or COLLECT, where MATCH may be left out. */
  subquery(): Query {
    const isBare = this.sees('(') || this.sees('=', 1) || seesPattern(this);
    return isBare ? { parts: [[this.match(false)]], keepsDuplicates: false } : this.query();
  }

  match(isOptional: boolean): Match {
    const patterns = this.separated(',', () => parsePattern(this));
    return { kind: 'match', isOptional, patterns, where: this.expressionAfter('WHERE') };
  }

  expression(): Expression {
    return parseExpression(this);
  }

  expressionAfter(symbols: string): Expression | undefined {
    return this.accept(symbols) ? this.expression() : undefined;
  }

  #clauses(): Clause[] {
    const clauses: Clause[] = [];
    for (let clause = this.#clause(); clause; clause = this.#clause()) {
      clauses.push(clause);
      if (clause.kind === 'return') break;
    }
    if (clauses.length === 0) throw this.unexpected('MATCH, OPTIONAL MATCH, WITH, UNWIND or RETURN');
    if (this.sees('GROUP BY')) throw unsupported('GROUP BY', 'what is returned beside an aggregate groups the rows');
    return clauses;
  }

  #clause(): Clause | undefined {
    if (this.accept('MATCH')) return this.match(false);
    if (this.accept('OPTIONAL MATCH')) return this.match(true);
    if (this.accept('WITH')) return this.#projection('with');
    if (this.accept('RETURN')) return this.#projection('return');
    if (this.accept('UNWIND')) {
      const list = this.expression();
      this.expect('AS');
      return { kind: 'unwind', list, variable: this.name() };
    }
    const word = this.symbol();
    if (WRITING.includes(word)) throw unsupported(word, `the graph is read-only: use ${CLAUSES}`);
    if (OTHER_CLAUSES.includes(word)) throw unsupported(word, `use ${CLAUSES}, or EXISTS { } and COUNT { }`);
    return undefined;
  }

  #projection(kind: Projection['kind']): Projection {
    const isDistinct = this.accept('DISTINCT');
    const hasStar = this.accept('*');
    return {
      kind,
      isDistinct,
      hasStar,
      items: hasStar && !this.accept(',') ? [] : this.separated(',', () => this.#item(kind)),
      order: this.accept('ORDER BY') ? this.separated(',', () => this.#sortKey()) : [],
      skip: this.expressionAfter('SKIP') ?? this.expressionAfter('OFFSET'),
      limit: this.expressionAfter('LIMIT'),
      where: kind === 'with' ? this.expressionAfter('WHERE') : undefined,
    };
  }

  #item(kind: Projection['kind']): Projection['items'][number] {
    const first = this.peek();
    const value = this.expression();
    if (this.accept('AS')) return { name: this.name(), value };
    if (value.kind === 'variable') return { name: value.name, value };
    if (kind === 'with') throw badQuery(`${this.textFrom(first)} has no name in WITH`, 'add AS and a name');
    return { name: this.textFrom(first), value };
  }

  #sortKey(): Projection['order'][number] {
    const value = this.expression();
    const order = ['ASC', 'ASCENDING', 'DESC', 'DESCENDING'].find((word) => this.accept(word));
    return { value, isDescending: order?.startsWith('DESC') ?? false };
  }
}
