import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { qualifiedName } from '../../src/graph/find-symbol.ts';
import { nameEdgesFrom, nameEdgesTo } from '../../src/graph/name-edges.ts';
import { fileNode, homeOf, isFileNode, symbolNodesIn } from '../../src/graph/nodes.ts';
import { edgesFrom, edgesTo } from '../../src/graph/symbol-edges.ts';
import { openView } from '../../src/workspace/open.ts';

/** Every edge but `contains`, after checking that both ends tell of the same ones. */
async function edgesIn(fixture) {
  const { graph } = await openView(tempFolder(fixture));
  const nodes = graph.files.flatMap((file) => [fileNode(graph, file), ...symbolNodesIn(graph, file)]);
  const label = (node) => (isFileNode(graph, node) ? homeOf(graph, node).path : qualifiedName(graph, node));
  const list = (...sources) =>
    nodes
      .flatMap((node) => sources.flatMap((source) => source(graph, node)))
      .map(
        (it) => `${label(it.from)} ${it.type} ${label(it.to)}${it.certainty === 'exact' ? '' : ` (${it.certainty})`}`,
      )
      .sort();
  const edges = list(edgesFrom, nameEdgesFrom);
  expect(list(edgesTo, nameEdgesTo)).toEqual(edges);
  return edges.filter((it) => !it.includes(' contains '));
}

test('TypeScript: overloads are one node, and a call on super is not dispatched', async () => {
  expect(
    await edgesIn(`
      -- shapes.ts --
      export interface Shape { area(): number }
      export class Base implements Shape { area() { return 0; } }
      export class Square extends Base { area() { return super.area(); } }
      export function total(shape: Shape): number;
      export function total(shape: null): number;
      export function total(shape: Shape) { return shape.area(); }
      -- main.ts --
      import { Square, total } from './shapes';
      total(new Square());
      export const guess = (it) => [it.area(), total];
    `),
  ).toMatchInlineSnapshot(`
    [
      "Base implements Shape",
      "Base.area overrides Shape.area",
      "Square extends Base",
      "Square.area calls Base.area",
      "Square.area overrides Base.area",
      "Square.area overrides Shape.area",
      "guess calls Base.area (name)",
      "guess calls Shape.area (name)",
      "guess calls Square.area (name)",
      "guess references total",
      "main.ts calls Square",
      "main.ts calls total",
      "main.ts imports shapes.ts",
      "total calls Base.area (dispatch)",
      "total calls Shape.area",
      "total calls Square.area (dispatch)",
      "total uses_type Shape",
      "total uses_type Shape",
    ]
  `);
});

test('Go: a type implements the interfaces that it satisfies', async () => {
  expect(
    await edgesIn(`
      -- go.mod --
      module example.com/m
      -- a.go --
      package m
      type Runner interface { Run() }
      type Job struct{}
      func Start(r Runner) { r.Run() }
      -- b.go --
      package m
      func (j Job) Run() {}
    `),
  ).toMatchInlineSnapshot(`
    [
      "Job implements Runner (dispatch)",
      "Job.Run overrides Runner.Run (dispatch)",
      "Job.Run uses_type Job",
      "Start calls Job.Run (dispatch)",
      "Start calls Runner.Run",
      "Start uses_type Runner",
    ]
  `);
});

test('Rust: an impl block belongs to its type, in whichever file', async () => {
  expect(
    await edgesIn(`
      -- Cargo.toml --
      [package]
      name = "m"
      -- src/lib.rs --
      mod imp;
      pub trait Run { fn run(&self); }
      pub struct Job;
      -- src/imp.rs --
      impl crate::Run for crate::Job { fn run(&self) {} }
    `),
  ).toMatchInlineSnapshot(`
    [
      "Job implements Run",
      "Job.run overrides Run.run",
      "src/lib.rs imports src/imp.rs",
    ]
  `);
});

test('Python: a decorator is an edge from what it decorates', async () => {
  expect(
    await edgesIn(`
      -- app.py --
      def logged(f): return f
      class A:
          @logged
          def run(self): pass
    `),
  ).toMatchInlineSnapshot(`
    [
      "A.run decorated_by logged",
    ]
  `);
});
