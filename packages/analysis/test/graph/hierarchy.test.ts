// The short ways along a hierarchy give what the long ones do.
import { tempFolder } from '@reforge/testkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gather } from '../../src/graph/gather.ts';
import { StarImports } from '../../src/graph/resolve/star-imports.ts';
import { openView } from '../../src/workspace/open.ts';

const SIZE = 9;
const nodes = Array.from({ length: SIZE }, (_, at) => at);
const graphs = fc.array(fc.subarray(nodes, { maxLength: 2 }), { minLength: SIZE, maxLength: SIZE });
const withoutLoops = (edges) => edges.map((all, node) => all.filter((it) => it < node));
const sorted = (values) => [...values].sort((a, b) => a - b);

function reached(start, next) {
  const found = new Set([start]);
  for (const node of found) for (const other of next(node)) found.add(other);
  return sorted(found);
}

test('gather gives all that a node reaches, with loops or without', () => {
  const check = (edges) => {
    const all = gather(
      (node: number) => edges[node],
      (node) => [node],
    );
    for (const node of nodes) expect(sorted(all(node))).toEqual(reached(node, (it) => edges[it]));
  };
  fc.assert(
    fc.property(graphs, (edges) => [edges, withoutLoops(edges)].forEach(check)),
    { seed: 1 },
  );
});

test('the index of star imports is right, and has an answer wherever there is no loop', () => {
  const check = (edges, mayDecline) => {
    const stars = new StarImports(
      nodes,
      (it) => edges[it],
      (it) => [`n${it % 3}`],
    );
    for (const node of nodes.filter((it) => edges[it].length > 0)) {
      const found = stars.declaring(node, 'n0');
      const expected = reached(node, (it) => edges[it]).filter((it) => it !== node && it % 3 === 0);
      if (found || !mayDecline) expect(sorted(found)).toEqual(expected);
    }
  };
  const property = fc.property(graphs, (edges) => {
    check(edges, true);
    check(withoutLoops(edges), false);
  });
  fc.assert(property, { seed: 1 });
});

test('the nearest overrides join the same members as all overrides do', async () => {
  const property = fc.asyncProperty(graphs, fc.subarray(nodes), async (edges, declaring) => {
    const classes = withoutLoops(edges).map(
      (bases, at) =>
        `class C${at}(${bases.map((it) => `C${it}`)}):\n    ${declaring.includes(at) ? 'def run(self): ' : ''}pass\n`,
    );
    const { program, hierarchy } = (await openView(tempFolder({ 'a.py': classes.join('') }))).graph;
    const members = program.byName.get('run') ?? [];
    const joined = (a) =>
      members.filter((b) => hierarchy.overridden(a).includes(b) || hierarchy.overridden(b).includes(a));
    for (const member of members) {
      expect(reached(member, (it) => hierarchy.overrideLinks(it))).toEqual(reached(member, joined));
      const isInherited = hierarchy
        .ancestors(program.parent(member))
        .some((it) => program.children(it, 'run').length > 0);
      if (isInherited || hierarchy.overridden(member).length === 0)
        expect(hierarchy.isOverride(member)).toBe(isInherited);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
