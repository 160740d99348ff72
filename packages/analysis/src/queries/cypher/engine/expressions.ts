// Compiles an expression to a closure, checking its names on the way.
import { type Expression, expressionKey, type Labels } from '../syntax/tree.ts';
import { compileCall, compileSubquery } from './calls.ts';
import { compileIteration } from './iterations.ts';
import { asInteger, asList, asMap, asNumber, asText, asTruth } from './operands.ts';
import { not, operatorFor } from './operators.ts';
import { Entity, Node, Relationship } from './property-graph.ts';
import { checkComparison, checkProperty, kindOf, nodeKind, relationshipKind } from './schema-checks.ts';
import type { Evaluate, Scope } from './scope.ts';
import { type Value, wrongType } from './values.ts';

export type Compile = typeof compileExpression;
export type Of<K extends Expression['kind']> = Extract<Expression, { kind: K }>;

export function compileExpression(expression: Expression, scope: Scope): Evaluate {
  const computed = scope.computed.size > 0 && scope.computed.get(expressionKey(expression));
  if (computed) {
    scope.context.reads.push(computed);
    return () => computed.value;
  }
  switch (expression.kind) {
    case 'literal':
      return () => expression.value;
    case 'variable': {
      const variable = scope.read(expression.name);
      return () => variable.value;
    }
    case 'property': {
      const of = compileExpression(expression.of, scope);
      checkProperty(scope, kindOf(expression.of, scope), expression.key);
      return () => propertyOf(of(), expression.key);
    }
    case 'list': {
      const items = expression.items.map((it) => compileExpression(it, scope));
      return () => items.map((item) => item());
    }
    case 'labels':
      return compileLabelTest(expression, scope);
    case 'index':
      return compileIndex(expression, scope);
    case 'slice':
      return compileSlice(expression, scope);
    case 'map':
      return compileMap(expression, scope);
    case 'unary':
      return compileUnary(expression, scope);
    case 'binary':
      return compileBinary(expression, scope);
    case 'case':
      return compileCase(expression, scope);
    case 'call':
      return compileCall(expression, scope, compileExpression);
    case 'subquery':
      return compileSubquery(expression, scope);
    default:
      return compileIteration(expression, scope, compileExpression);
  }
}

/** Null does not pass. */
export function compileCondition(expression: Expression, scope: Scope): () => boolean {
  const evaluate = compileExpression(expression, scope);
  return () => asTruth(evaluate(), 'a condition') === true;
}

export function hasLabels(own: readonly string[], labels: Labels): boolean {
  return labels.length === 0 || labels.some((all) => all.every((label) => own.includes(label)));
}

function propertyOf(value: Value, key: string): Value {
  if (value instanceof Entity) return value.property(key);
  return value === null ? null : (asMap(value, `.${key}`).get(key) ?? null);
}

function compileLabelTest({ of, labels }: Of<'labels'>, scope: Scope): Evaluate {
  const { schema } = scope.context.graph;
  const subject = compileExpression(of, scope);
  const { is } = kindOf(of, scope);
  const isType = is === 'relationship' || (is !== 'node' && schema.types.has(labels[0]![0]!));
  if (isType) relationshipKind(schema, labels.flat());
  else nodeKind(schema, labels);
  return () => {
    const value = subject();
    if (value instanceof Node) return hasLabels(value.labels, labels);
    if (value instanceof Relationship) return hasLabels([value.type], labels);
    if (value === null) return null;
    throw wrongType(`:${labels[0]![0]}`, 'a node or a relationship', value);
  };
}

function compileIndex(expression: Of<'index'>, scope: Scope): Evaluate {
  const of = compileExpression(expression.of, scope);
  const index = compileExpression(expression.index, scope);
  const kind = kindOf(expression.of, scope);
  return () => {
    const [value, key] = [of(), index()];
    if (value === null || key === null) return null;
    if (Array.isArray(value)) return value.at(asInteger(key, 'an index')) ?? null;
    if (value instanceof Entity) checkProperty(scope, kind, asText(key, 'a key'));
    return propertyOf(value, asText(key, 'a key'));
  };
}

function compileSlice({ of, from, to }: Of<'slice'>, scope: Scope): Evaluate {
  const parts = [of, from, to].map((it) => it && compileExpression(it, scope));
  return () => {
    const [list, ...bounds] = parts.map((part) => part?.());
    if (list === null || bounds.includes(null)) return null;
    return asList(list!, 'a slice').slice(...bounds.map((it) => (it === undefined ? it : asInteger(it, 'a slice'))));
  };
}

function compileMap({ entries, subject, spread }: Of<'map'>, scope: Scope): Evaluate {
  const base = subject ? compileExpression(subject, scope) : () => new Map();
  const values = entries.map(([key, value]) => [key, compileExpression(value, scope)] as const);
  for (const [key] of entries) scope.context.mapKeys.add(key);
  return () => {
    const source = base();
    if (source === null) return null;
    const map = new Map(spread ? asMap(source, '.*') : []);
    for (const [key, value] of values) map.set(key, value());
    return map;
  };
}

function compileUnary({ operator, of }: Of<'unary'>, scope: Scope): Evaluate {
  const operand = compileExpression(of, scope);
  if (operator === 'NOT') return () => not(asTruth(operand(), 'NOT'));
  if (operator === 'IS NULL') return () => operand() === null;
  return () => {
    const value = operand();
    return value === null ? null : -asNumber(value, '-');
  };
}

function compileBinary(expression: Of<'binary'>, scope: Scope): Evaluate {
  const { operator } = expression;
  const left = compileExpression(expression.left, scope);
  const right = compileExpression(expression.right, scope);
  if (operator === 'AND' || operator === 'OR') {
    const decisive = operator === 'OR';
    return () => {
      const first = asTruth(left(), operator);
      if (first === decisive) return first;
      const second = asTruth(right(), operator);
      return second === decisive || first !== null ? second : null;
    };
  }
  checkComparison(expression, scope);
  const apply = operatorFor(operator);
  const { budget } = scope.context;
  return () => apply(left(), right(), budget);
}

function compileCase({ branches, otherwise }: Of<'case'>, scope: Scope): Evaluate {
  const compiled = branches.map(
    ([when, then]) => [compileCondition(when, scope), compileExpression(then, scope)] as const,
  );
  const fallback = otherwise ? compileExpression(otherwise, scope) : () => null;
  return () => (compiled.find(([holds]) => holds())?.[1] ?? fallback)();
}
