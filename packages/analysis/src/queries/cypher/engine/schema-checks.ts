// Refuses, before a query runs, what the schema shows could only give nothing.
import { badQuery, unknownName } from '../errors.ts';
import type { Direction, Expression, Labels } from '../syntax/tree.ts';
import type { Of } from './expressions.ts';
import type { Schema, Shape } from './property-graph.ts';
import { type Kind, type Scope, UNKNOWN } from './scope.ts';

export function nodeKind(schema: Schema, labels: Labels): Kind {
  const unknown = labels.flat().find((label) => !schema.labels.has(label));
  if (unknown !== undefined) throw unknownName(`label ${unknown}`, 'the labels are', schema.labels.keys());
  return { is: 'node', among: labels.length > 0 ? labels.flat() : undefined };
}

export function relationshipKind(schema: Schema, types: string[]): Kind & { among: string[] } {
  const unknown = types.find((type) => !schema.types.has(type));
  if (unknown !== undefined) throw unknownName(`relationship type ${unknown}`, 'the types are', schema.types.keys());
  const usual = [...schema.types].filter(([, { isOptIn }]) => !isOptIn).map(([type]) => type);
  return { is: 'relationship', among: types.length > 0 ? types : usual };
}

/** `direction` is that of the relationship, seen from the node. */
export function checkEnd(schema: Schema, { among }: Kind, types: string[], direction: Direction): void {
  const labels = types.flatMap((type) => {
    const { from, to } = schema.types.get(type)!;
    return direction === 'out' ? from : direction === 'in' ? to : [...from, ...to];
  });
  if (!among || types.length === 0 || among.some((label) => labels.includes(label))) return;
  const verb = { out: 'starts', in: 'ends', both: 'starts or ends' }[direction];
  throw badQuery(
    `${types.join('|')} never ${verb} at a ${among.join('|')}`,
    `it ${verb} at ${[...new Set(labels)].join(', ')}`,
  );
}

export function checkProperty({ context }: Scope, kind: Kind, key: string): void {
  if (kind.is === 'path' || kind.is === 'list' || kind.is === 'scalar') {
    const remedy =
      kind.is === 'scalar' ? 'nodes, relationships and maps have' : 'look at each item, as in all(r IN rs WHERE ...)';
    throw badQuery(`.${key} is asked of a ${kind.is}, which has no properties`, remedy);
  }
  const shapes = shapesOf(context.graph.schema, kind);
  if (shapes.some(({ properties }) => properties.has(key)) || (kind.is === 'unknown' && context.mapKeys.has(key)))
    return;
  const owner =
    kind.is === 'node'
      ? `a ${kind.among?.join('|') ?? 'node'}`
      : kind.is === 'unknown'
        ? 'the graph'
        : 'the relationship';
  throw unknownName(
    `property ${key}`,
    `${owner} has`,
    shapes.flatMap(({ properties }) => [...properties.keys()]),
  );
}

/** For a property that has few values, and is compared with these. With `mustMatch`, this kind must have one. */
export function checkValues(schema: Schema, kind: Kind, key: string, tested: Expression[], mustMatch = true): void {
  const values = tested.flatMap((it) => (it.kind === 'literal' && it.value !== null ? [it.value] : []));
  const own = valuesOf(shapesOf(schema, kind), key);
  if (!own || values.length === 0 || kind.is === 'unknown') return;
  const all = valuesOf(shapesOf(schema, { is: kind.is }), key) ?? own;
  const isHopeless = mustMatch && values.length === tested.length && !values.some((it) => own.includes(`${it}`));
  const wrong = values.find((it) => !all.includes(`${it}`)) ?? (isHopeless ? values[0] : undefined);
  if (wrong === undefined) return;
  const owners = [...(kind.is === 'node' ? schema.labels : schema.types)]
    .filter(([, { properties }]) => properties.get(key)?.includes(`${wrong}`))
    .map(([name]) => name);
  const shown = typeof wrong === 'string' ? `'${wrong}'` : wrong;
  const elsewhere = owners.length > 0 ? `, and ${shown} belongs to ${owners.join(', ')}` : '';
  throw badQuery(`${key} is never ${shown} here`, `it is one of ${own.join(', ')}${elsewhere}`);
}

/** Catches a misspelt name in a string: `n.kind = 'Function'`, `type(r) = 'calls'`, `'Func' IN labels(n)`. */
export function checkComparison({ operator, left, right }: Of<'binary'>, scope: Scope): void {
  const { schema } = scope.context.graph;
  const check = (subject: Expression, tested: Expression[]) => {
    const names = tested.flatMap((it) => (it.kind === 'literal' && it.value !== null ? [`${it.value}`] : []));
    if (subject.kind === 'property')
      checkValues(schema, kindOf(subject.of, scope), subject.key, tested, operator !== '<>');
    const call = subject.kind === 'index' ? subject.of : subject;
    if (call.kind === 'call' && call.name === 'type') relationshipKind(schema, names);
    if (call.kind === 'call' && call.name === 'labels') nodeKind(schema, [names]);
  };
  if (operator !== '=' && operator !== '<>' && operator !== 'IN') return;
  check(left, right.kind === 'list' ? right.items : [right]);
  check(right, [left]);
}

export function kindOf(expression: Expression, scope: Scope): Kind {
  switch (expression.kind) {
    case 'variable':
      return scope.variables.get(expression.name)?.kind ?? UNKNOWN;
    case 'literal':
      return expression.value === null ? UNKNOWN : { is: 'scalar' };
    case 'list':
      return { is: 'list' };
    case 'call':
      if (expression.name === 'nodes') return { is: 'list', item: { is: 'node' } };
      if (expression.name === 'relationships') return { is: 'list', item: { is: 'relationship' } };
      return expression.name === 'collect' && expression.args[0]
        ? { is: 'list', item: kindOf(expression.args[0], scope) }
        : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

function shapesOf({ labels, types }: Schema, { is, among }: Kind): Shape[] {
  if (is === 'unknown') return [...labels.values(), ...types.values()];
  const shapes: ReadonlyMap<string, Shape> = is === 'node' ? labels : types;
  return among ? among.map((name) => shapes.get(name)!) : [...shapes.values()];
}

function valuesOf(shapes: Shape[], key: string): string[] | undefined {
  const lists = shapes.filter(({ properties }) => properties.has(key)).map(({ properties }) => properties.get(key));
  return lists.length === 0 || lists.includes(undefined) ? undefined : [...new Set(lists.flatMap((it) => it ?? []))];
}
