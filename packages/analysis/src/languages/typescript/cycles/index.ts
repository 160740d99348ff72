// Rewrites a script's imports so that they load less.
import { append, closure, groupBy } from '../../../base/collections.ts';
import { baseName, compareText } from '../../../base/paths.ts';
import type { Move } from '../../../edit/move/move.ts';
import type { Entry, ImportBook, Statement } from '../../../edit/text/import-book.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../graph/resolve/values.ts';
import type { ImportChange, Rewiring } from '../../contract/rewiring.ts';
import { DECLARATION, EXTENSION } from '../extensions.ts';
import { areTypes } from '../move/dialects.ts';
import { usesRequire } from '../move/exports.ts';
import { type Habits, habitsOf, restated, scriptImports, specifierOf, statementsTaking } from '../move/imports.ts';
import { sitesIn } from '../move/sites.ts';
import { Specifiers } from '../move/specifiers.ts';
import { sourceOf } from './re-exports.ts';

type Mockers = Map<string | undefined, SourceFile[]>;

export const rewiring: Rewiring = {
  sourceOf,
  // An import that is only used in types is known to be erased. That leaves a type which the file exports again.
  isForTypes(graph, file, index) {
    const definitions = symbolsOf(graph.importValue(file, index)).map((it) => graph.program.definition(it));
    return file.language === 'typescript' && definitions.length > 0 && areTypes(definitions);
  },
  isPinned: () => false,
  async rewrite(move, changes) {
    const specifiers = new Specifiers(move);
    const mockers = await mockersIn(move, specifiers, changes);
    const refused = new Map<ImportChange, string>();
    for (const [file, own] of groupBy(changes, (it) => it.file)) {
      const book = scriptImports(move, await move.open(file.path));
      for (const [statement, some] of groupBy(own, ({ index }) => book.at(file.facts.imports[index]!.start))) {
        const obstacle = statement
          ? await obstacleTo(move, statement, some, mockers)
          : 'it is no plain import statement';
        if (obstacle) for (const it of some) refused.set(it, obstacle);
        else change(move, specifiers, book, statement!, some);
      }
      book.close();
    }
    return refused;
  },
};

/** The file that the import leads to now. */
function targetOf({ graph }: Move, { file, index }: ImportChange): SourceFile {
  const target = graph.importTargets(file)[index]!;
  const files = 'files' in target ? target.files : [];
  return files.find(({ path }) => !DECLARATION.test(path)) ?? files[0]!;
}

/** The files that mock or reload each file. */
async function mockersIn(move: Move, specifiers: Specifiers, changes: readonly ImportChange[]): Promise<Mockers> {
  const mockers: Mockers = new Map();
  if (!changes.some(({ kind }) => kind === 'direct')) return mockers;
  const mayMock = ({ facts }: SourceFile) => facts.names.some((it) => /mock|proxyquire|rewire/i.test(it));
  for (const file of move.files.filter(mayMock))
    for (const { specifier, isStandIn } of sitesIn(await move.open(file.path)))
      if (isStandIn) append(mockers, specifiers.targetOf(specifier, file.path), file);
  return mockers;
}

/** A test's mock holds for what the test loads, and hides the real barrel. A setup file's holds for every test. */
function isMockedFor(graph: Graph, mocker: SourceFile, barrel: SourceFile, importer: SourceFile): boolean {
  const text = graph.texts.read(mocker.path);
  if (!/\b(?:it|test)[.(]/.test(text)) return true;
  const keepsReal = /(?:import|require)(?:Actual|Original)|\bspy: *true|proxyquire|rewire|esmock/.test(text);
  const next = (file: SourceFile) =>
    file === barrel && !keepsReal ? [] : graph.importEdges(file).flatMap(({ to, kind }) => (kind === 'type' ? [] : to));
  return closure([mocker], next).has(importer);
}

async function obstacleTo(
  move: Move,
  { text }: Statement,
  changes: readonly ImportChange[],
  mockers: Mockers,
): Promise<string | undefined> {
  const origins = changes.flatMap((it) => (it.kind === 'direct' ? it.origin : []));
  if (origins.length === 0) return undefined;
  const barrel = targetOf(move, changes[0]!);
  const mocker = mockers.get(barrel.path)?.find((it) => isMockedFor(move.graph, it, barrel, changes[0]!.file));
  if (mocker) return `${move.show(mocker.path)} mocks ${move.show(barrel.path)}, and would not cover an import past it`;
  if (/^import\s+[\w$]+\s*=/.test(text)) return 'it is no plain import statement';
  // What `default` and the whole module mean depends on which of the two systems asks.
  const isRequired = text.includes('require(');
  const isAlike = usesRequire(move, await move.open(barrel.path)) === isRequired;
  const odd = origins.find(({ name }) => !isAlike && (name === '' || name === 'default'));
  return odd && `${baseName(odd.file.path).replace(EXTENSION, '')} would pass between CommonJS and an ES module`;
}

interface Taken extends Entry {
  isType: boolean;
}

function change(
  move: Move,
  specifiers: Specifiers,
  book: ImportBook,
  statement: Statement,
  changes: readonly ImportChange[],
): void {
  const original = book.file.slice(statement.span);
  const { file } = changes[0]!;
  const model = { written: specifierOf(original), holder: file.path, target: targetOf(move, changes[0]!).path };
  const specifierFor = ({ path }: SourceFile) =>
    specifiers.isPinned(model) || !model.written.includes('/')
      ? specifiers.fresh(file.path, path, [file])
      : specifiers.like(model, file.path, path);
  const taken = changes.flatMap((it) => {
    const { name, alias: bound, start } = file.facts.imports[it.index]!;
    const alias = bound || file.facts.exports.find((entry) => entry.start === start)?.name || name;
    const isThis = (entry: Entry) => entry.name === name && entry.alias === alias;
    const isType = it.kind === 'type' || /^\w+\s+type\b(?!\s*,|\s+from\b)/.test(book.copy(statement, isThis));
    book.remove(statement, isThis);
    if (it.kind === 'direct') return { name: it.origin.name, alias, isType, specifier: specifierFor(it.origin.file) };
    return it.kind === 'type' ? { name, alias, isType, specifier: model.written } : [];
  });
  const keyword = original.includes('require(') ? 'const' : original.startsWith('export') ? 'export' : 'import';
  const texts = [...groupBy(taken, (it) => it.specifier)]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([specifier, some]) => statementsFor(keyword, some, specifier, habitsOf(book.file)));
  // The first takes the place of a statement that is left empty. Each of the others goes right below that place.
  while (statement.text === '' && texts.length > 0) book.add(texts.shift()!, statement);
  for (const text of texts.reverse()) book.add(text, statement);
}

function statementsFor(
  keyword: 'import' | 'export' | 'const',
  taken: readonly Taken[],
  specifier: string,
  habits: Habits,
): string[] {
  const isLone = ({ name }: Taken) => name === '' || (name === 'default' && keyword === 'import');
  const lone = taken.filter(isLone).map(({ name, alias, isType }) => {
    const clause = `${keyword}${isType ? ' type' : ''} ${name || keyword === 'const' ? '' : '* as '}${alias}`;
    return restated(`${clause} ${keyword === 'const' ? "= require('')" : "from ''"}`, specifier, habits);
  });
  const entries = taken
    .filter((it) => !isLone(it))
    .map(({ name, alias, isType }) => ({
      text: name === alias ? name : `${name}${keyword === 'const' ? ':' : ' as'} ${alias}`,
      isType,
    }));
  const named = statementsTaking(keyword, entries, specifier, habits);
  const [, first] = /^import ([\w$]+) from/.exec(lone[0] ?? '') ?? [];
  if (!first || !named.at(-1)?.startsWith('import {')) return [...lone, ...named];
  return [...lone.slice(1), ...named.slice(0, -1), named.at(-1)!.replace('{', () => `${first}, {`)];
}
