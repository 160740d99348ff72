// Moves a Go file: under another name in its package, or to another package with its tests.
import { folderOf } from '../../../base/paths.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import { boundReferences } from '../../../graph/bound-uses.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { constraintOf } from '../constraints.ts';
import { isTestFile } from '../modules.ts';
import { packagesOf } from '../packages.ts';
import { Crossing, leavesPackage } from './crossing.ts';
import { editImports } from './imports.ts';
import { renamePackage } from './qualifiers.ts';
import { type ImportChanges, requalify } from './requalify.ts';

export async function moveGoFile(move: Move): Promise<void> {
  checkBuilds(move);
  const files = withTests(move);
  for (const { path } of files.slice(1)) move.paths.set(path, testsOf(move.to));
  if (!leavesPackage(move)) return;
  checkImportsAreNamed(move);
  const crossing = crossingOfFile(move);
  await applyChanges(move, await requalify(move, crossing, ({ path }) => path));
  for (const { path } of files) {
    const file = await move.open(path);
    renamePackage(file, crossing.home.name, crossing.name);
    if (/^(?:\/\/ ?|\/\*\s*)Package /m.test(file.text) && crossing.home.built.length > 1)
      move.draft.warn(`The comment on package ${crossing.home.name} goes along with ${move.show(path)}.`);
    const data = isTestFile(path) ? file.uncommented.search(/["`](?:\.\.?\/|testdata)/) : -1;
    if (data >= 0) move.review(path, data, 'tests run in their own folder, so this path would lead elsewhere');
  }
}

export function crossingOfFile(move: Move): Crossing {
  const files = withTests(move);
  return new Crossing(move, (it) => files.includes(it));
}

export async function applyChanges(move: Move, { added, removed }: ImportChanges): Promise<void> {
  for (const path of new Set([...added.keys(), ...removed.keys()])) {
    const imports = move.graph.program.fileAt(path)?.facts.imports ?? [];
    editImports(move, await move.open(path), imports, [...new Set(removed.get(path))], added.get(path) ?? []);
  }
}

/** Both files must be in the same builds. */
export function checkBuilds(move: Move): void {
  const { from, to, graph } = move;
  if (isTestFile(to) !== isTestFile(from.path))
    refuse(`only one of ${move.source} and ${move.target} is a test file`, 'choose a file of the same kind');
  if (
    constraintOf(graph.program.fileAt(to) ?? { ...from, path: to }) !== constraintOf(from) ||
    /(?:^|\/)[._][^/]*$/.test(to)
  )
    refuse(
      `${move.source} and ${move.target} would not be part of the same builds`,
      'choose a file with the same suffix and build tags',
    );
}

export function checkImportsAreNamed(move: Move): void {
  if (move.from.facts.imports.some(({ specifier, name }) => specifier === 'C' || name === '*'))
    refuse(`${move.source} uses cgo or a dot import, whose names cannot be told apart`);
}

/** The file, and the tests that are named after it, unless those are tied to what stays in the package. */
function withTests({ from, to, graph }: Move): SourceFile[] {
  const { program } = graph;
  const tests = program.fileAt(testsOf(from.path));
  if (!tests || graph.tree.has(testsOf(to))) return [from];
  if (folderOf(to) === folderOf(from.path)) return [from, tests];
  const { files } = packagesOf(program).of(from);
  const used = (file: SourceFile) => boundReferences(graph, file).map(({ symbol }) => program.fileOf(symbol));
  const others = files.filter((it) => it !== from && it !== tests);
  const isTied = used(tests).some((it) => others.includes(it)) || others.some((it) => used(it).includes(tests));
  return files.includes(tests) && !isTied ? [from, tests] : [from];
}

function testsOf(path: string): string {
  return path.replace(/\.go$/, '_test.go');
}
