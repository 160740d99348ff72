// Chains a query's clauses, each feeding the next with rows, and joins the parts of a UNION.
import { badQuery } from '../errors.ts';
import type { Clause, Query } from '../syntax/tree.ts';
import { compileExpression } from './expressions.ts';
import { hasAggregate, ignoresRepeats } from './grouping.ts';
import { compileMatch } from './match.ts';
import { compileProjection, distinct } from './projection.ts';
import { kindOf } from './schema-checks.ts';
import { type CompiledQuery, type Rows, type Scope, Variable } from './scope.ts';

export function compileQuery({ parts, keepsDuplicates }: Query, scope: Scope, isTest: boolean): CompiledQuery {
  const compiled = parts.map((clauses) => compileClauses(clauses, scope.nested(), isTest));
  if (compiled.length === 1) return compiled[0]!;
  const { names } = compiled[0]!;
  const odd = compiled.find((part) => part.names.toSorted().join() !== names.toSorted().join());
  if (odd) throw badQuery(`UNION joins ${names.join(', ')} with ${odd.names.join(', ')}`, 'name the columns alike');
  const columns = names.map(() => new Variable());
  const rows: Rows = (emit) =>
    compiled.some((part) =>
      part.rows(() => {
        for (const [at, name] of names.entries()) columns[at]!.value = part.columns[part.names.indexOf(name)]!.value;
        return emit();
      }),
    );
  return { names, columns, rows: keepsDuplicates ? rows : distinct(rows, columns, scope.context.budget) };
}

function compileClauses(clauses: Clause[], first: Scope, isTest: boolean): CompiledQuery {
  let scope = first;
  let query: CompiledQuery = { names: [], columns: [], rows: (emit) => emit() };
  for (const [at, clause] of clauses.entries()) {
    const input = query.rows;
    if (clause.kind === 'match' || clause.kind === 'unwind') {
      const expand =
        clause.kind === 'match'
          ? compileMatch(clause, scope, needsNoRepeats(clauses.slice(at + 1), isTest))
          : compileUnwind(clause, scope);
      query = { names: [], columns: [], rows: (emit) => input(() => expand(emit)) };
    } else ({ scope, ...query } = compileProjection(clause, scope, input));
  }
  return query;
}

/** Whether these clauses give the same answer however often each row comes. */
function needsNoRepeats(clauses: Clause[], isTest: boolean): boolean {
  for (const clause of clauses) {
    if (clause.kind === 'match' || clause.kind === 'unwind') continue;
    if (ignoresRepeats(clause)) return true;
    if (clause.skip || clause.limit || clause.items.some(({ value }) => hasAggregate(value))) return false;
  }
  return isTest;
}

function compileUnwind(clause: Extract<Clause, { kind: 'unwind' }>, scope: Scope): Rows {
  if (scope.variables.has(clause.variable))
    throw badQuery(`${clause.variable} is already a variable`, 'use another name');
  const list = compileExpression(clause.list, scope);
  const variable = scope.declare(clause.variable, new Variable(kindOf(clause.list, scope).item));
  return (emit) =>
    [list() ?? []].flat().some((item) => {
      scope.context.budget.step();
      variable.value = item;
      return emit();
    });
}
