// A graph written as Cypher patterns, whose schema is whatever it holds.
import { compileExpression } from '../../src/queries/cypher/engine/expressions.ts';
import { Node, Relationship } from '../../src/queries/cypher/engine/property-graph.ts';
import { Scope } from '../../src/queries/cypher/engine/scope.ts';
import { parseQuery } from '../../src/queries/cypher/syntax/parse-query.ts';

export function memoryGraph(patterns) {
  const nodes = [];
  const relationships = [];
  const named = new Map();
  for (const pattern of patterns ? parseQuery(`MATCH ${patterns} RETURN 1`).parts[0][0].patterns : []) {
    const ends = pattern.nodes.map(({ variable = Symbol(), labels, properties }) => {
      if (!named.has(variable)) named.set(variable, add(nodes, Node, { labels: labels.flat() }, properties));
      return named.get(variable);
    });
    pattern.relationships.forEach(({ types: [type], direction, properties }, at) => {
      const [from, to] = direction === 'in' ? [ends[at + 1], ends[at]] : [ends[at], ends[at + 1]];
      add(relationships, Relationship, { type, from, to }, properties);
    });
  }
  const shapeOf = (all) => ({ properties: new Map(all.flatMap((it) => it.keys().map((key) => [key, undefined]))) });
  const labels = nodes.flatMap((it) => it.labels);
  return {
    schema: {
      labels: new Map(labels.map((label) => [label, shapeOf(nodes)])),
      types: new Map(relationships.map(({ type }) => [type, { ...shapeOf(relationships), from: labels, to: labels }])),
    },
    nodes: () => nodes,
    relationships: (node, direction, types) =>
      relationships.filter((it) => types.has(it.type) && (direction === 'out' ? it.from : it.to) === node),
  };
}

function add(all, Kind, fields, entries) {
  const values = new Map(entries.map(([key, value]) => [key, compileExpression(value, new Scope({}))()]));
  const entity = Object.assign(new Kind(), fields, {
    id: all.length,
    keys: () => [...values.keys()].filter((key) => values.get(key) !== null),
    property: (key) => values.get(key) ?? null,
    summary: () => ({ name: values.get('name') }),
  });
  all.push(entity);
  return entity;
}
