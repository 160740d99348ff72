// Compiles calls of functions, and the subqueries that stand in expressions.
import { badQuery, unknownName } from '../errors.ts';
import type { Query } from '../syntax/tree.ts';
import { AGGREGATES, type Aggregate } from './aggregates.ts';
import type { Compile, Of } from './expressions.ts';
import { FUNCTIONS } from './functions.ts';
import type { Evaluate, Scope } from './scope.ts';
import type { Value } from './values.ts';

const NAMES = new Map([...Object.keys(AGGREGATES), ...Object.keys(FUNCTIONS)].map((it) => [it.toLowerCase(), it]));

export function aggregateOf({ name }: Of<'call'>): Aggregate | undefined {
  const spelt = NAMES.get(name);
  return spelt !== undefined && Object.hasOwn(AGGREGATES, spelt) ? AGGREGATES[spelt] : undefined;
}

export function compileCall(call: Of<'call'>, scope: Scope, compile: Compile): Evaluate {
  const spelt = NAMES.get(call.name);
  if (spelt === undefined) throw unknownName(`function ${call.name}()`, 'the functions are', NAMES.values());
  const name = `${spelt}()`;
  const aggregate = aggregateOf(call);
  const [min, max] = aggregate ? [aggregate.arity, aggregate.arity] : FUNCTIONS[spelt]!.arity;
  if (call.args.length < min || call.args.length > max) {
    const wanted = min === max ? min : `${min} or ${max === min + 1 ? max : 'more'}`;
    throw badQuery(`${name} was given ${call.args.length} arguments`, `it takes ${wanted}`);
  }
  if (aggregate) {
    const variable = scope.aggregate?.(call);
    if (!variable)
      throw badQuery(`the aggregate ${name} cannot stand here`, `work it out first, in WITH ... AS a name`);
    return () => variable.value;
  }
  if (call.isDistinct) throw badQuery(`${name} is no aggregate`, 'leave out DISTINCT');
  const { apply, takesNull } = FUNCTIONS[spelt]!;
  const args = call.args.map((it) => compile(it, scope));
  return () => {
    const values = args.map((arg) => arg());
    return !takesNull && values.includes(null) ? null : apply(values, name, scope.context.budget);
  };
}

export function compileSubquery({ result, query }: Of<'subquery'>, scope: Scope): Evaluate {
  const { compileQuery, budget } = scope.context;
  if (result === 'pattern') checkBound(query, scope);
  const inner = scope.nested();
  inner.outer = new Map(scope.variables);
  const isTest = result === 'exists' || result === 'pattern';
  const { rows, columns } = compileQuery(query, inner, isTest);
  if (isTest) return () => rows(() => true);
  if (result === 'count') {
    return () => {
      let count = 0;
      rows(() => {
        count++;
        return false;
      });
      return BigInt(count);
    };
  }
  if (columns.length !== 1) throw badQuery(`COLLECT { } returns ${columns.length} columns`, 'return one');
  return () => {
    const values: Value[] = [];
    rows(() => {
      budget.hold(1);
      values.push(columns[0]!.value);
      return false;
    });
    return values;
  };
}

function checkBound({ parts }: Query, scope: Scope): void {
  const patterns = parts.flat().flatMap((clause) => (clause.kind === 'match' ? clause.patterns : []));
  for (const { variable } of patterns.flatMap(({ nodes, relationships }) => [...nodes, ...relationships])) {
    if (variable !== undefined && !scope.variables.has(variable))
      throw badQuery(`a pattern in an expression cannot bring in ${variable}`, 'leave the name out, or use EXISTS { }');
  }
}
