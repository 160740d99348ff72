// The tests that reach some files or symbols. Uses are followed from symbol to symbol, so a barrel file joins nothing.
import { DefinitionFlag, type FileFacts, isListing } from '@reforge/parser/internal';
import { derived, groupBy, reversed } from '../../base/collections.ts';
import { folderOf } from '../../base/paths.ts';
import { ownerAt } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { isInlineTest } from '../../graph/inline-tests.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { filesByUnboundName } from '../../graph/users.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import { holdsTests, isNamedAfter, testsNamedAfter } from './test-files.ts';

export interface ReachingTest {
  /** A file of tests, or a source file with tests inside it. */
  file: SourceFile;
  /** How many steps from file to file lead there; 0 for the file's own tests. */
  depth: number;
  /** `use`: by bound references. `name`: only a name matches. `import`: it loads the file, and no use is seen. */
  link: 'use' | 'name' | 'import';
}

export interface TestSubjects {
  files?: readonly SourceFile[];
  symbols?: readonly SymbolId[];
}

/** More users of a symbol, or of a file's top level, than references show. A top level stands as `~id`. */
type Requesters = ReadonlyMap<number, readonly number[]>;

/** Nearest first, then those with most of the subject's names. For each file, the search ends one step past its nearest test. */
export function testsReaching(
  graph: Graph,
  { files = [], symbols = [] }: TestSubjects,
  requesters: Requesters = new Map(),
): ReachingTest[] {
  const { program } = graph;
  const subjects = groupBy(symbols, (symbol) => program.fileOf(symbol));
  for (const file of files) subjects.set(file, program.symbolsIn(file));
  const ranked = [...subjects].flatMap(([file, inFile]) => {
    const names = [...new Set(inFile.map((it) => program.definition(it).name))];
    const sharedWith = (test: SourceFile) => names.filter((name) => namesIn(test.facts).has(name)).length;
    // To load a file is to run its top level, but none of its functions.
    const tests = testsOf(graph, file, inFile, requesters).filter(
      ({ link }) => link !== 'import' || files.includes(file),
    );
    return tests.map((test) => ({
      test,
      rank: rankOf(test, file),
      shared: sharedWith(test.file),
    }));
  });
  ranked.sort((a, b) => a.rank - b.rank || b.shared - a.shared || a.test.file.id - b.test.file.id);
  return [...groupBy(ranked, ({ test }) => test.file).values()].map(([best]) => best!.test);
}

/** The nearest tests, as results show them. */
export function testFields(view: View, tests: readonly ReachingTest[]): { tests: string[]; tests_total?: number } {
  return {
    tests: tests.slice(0, MAX_SHOWN).map(({ file }) => view.show(file.path)),
    ...(tests.length > MAX_SHOWN && { tests_total: tests.length }),
  };
}

const MAX_SHOWN = 12;
const MAX_DEPTH = 6;
const LINK_COSTS = { use: 0, name: 1.5, import: 2.5 };

/** A test that bears the file's name was written for it, however long the way between them. */
function rankOf({ file, depth, link }: ReachingTest, subject: SourceFile): number {
  if (depth === 0) return -2;
  const nearness = depth + LINK_COSTS[link] + (file.project === subject.project ? 0 : 0.25);
  return isNamedAfter(file, subject) ? nearness / 100 - 1 : nearness;
}

function testsOf(
  graph: Graph,
  subject: SourceFile,
  symbols: readonly SymbolId[],
  requesters: Requesters,
): ReachingTest[] {
  if (holdsTests(subject)) return [{ file: subject, depth: 0, link: 'use' }];
  const using = testsUsing(graph, subject, symbols, requesters);
  const naming = using.some(({ depth }) => depth <= 1) ? [] : testsNaming(graph, subject, symbols);
  const users = new Set(using.map(({ file }) => file));
  const hasOtherNamesake = testsNamedAfter(graph, subject).some((it) => !users.has(it));
  if (using.length > 0 && !hasOtherNamesake) return [...using, ...naming];
  const loading = testsLoading(graph, subject);
  const namesakes = loading.filter(({ file }) => isNamedAfter(file, subject));
  const found = [...using, ...naming, ...namesakes];
  return found.length > 0 ? found : loading.filter(({ depth }) => depth === loading[0]!.depth);
}

function testsUsing(
  graph: Graph,
  subject: SourceFile,
  symbols: readonly SymbolId[],
  requesters: Requesters,
): ReachingTest[] {
  const { program } = graph;
  const users = usersOf(graph);
  const tests = new Map<SourceFile, number>();
  const seen = new Set<SymbolId>();
  let further = symbols.filter((symbol) => !isTestInSource(graph, symbol));
  let lastDepth = MAX_DEPTH;
  const fileOf = (user: number) => (user < 0 ? graph.files[~user]! : program.fileOf(user));
  const note = (file: SourceFile, depth: number) => {
    if (depth <= lastDepth) tests.set(file, Math.min(depth, tests.get(file) ?? depth));
    lastDepth = Math.min(lastDepth, depth + 1);
  };
  for (let depth = 0; depth <= lastDepth && further.length > 0; depth++) {
    const level = further;
    further = [];
    for (const symbol of level) {
      if (seen.has(symbol)) continue;
      seen.add(symbol);
      const home = program.fileOf(symbol);
      const holder = holderThatRuns(graph, symbol, users[symbol] !== undefined || requesters.has(symbol));
      if (holder !== NO_SYMBOL) level.push(holder);
      // A handler that has no name is a part of its file's top level.
      const sending = [symbol, ...(users[symbol] ?? []).filter((it) => it < 0)].flatMap(
        (it) => requesters.get(it) ?? [],
      );
      for (const user of [...(users[symbol] ?? []), ...sending]) {
        const file = fileOf(user);
        const isTest = holdsTests(file) || (user >= 0 && isTestInSource(graph, user));
        if (isTest) note(file, file === home ? depth : depth + 1);
        else if (user >= 0) (file === home ? level : further).push(user);
      }
    }
  }
  if (symbols.length === subject.facts.definitions.length)
    for (const user of requesters.get(~subject.id) ?? []) if (holdsTests(fileOf(user))) note(fileOf(user), 1);
  if (!tests.has(subject) && symbols.some((symbol) => isTestInSource(graph, symbol))) tests.set(subject, 0);
  return [...tests].map(([file, depth]) => ({ file, depth, link: 'use' }));
}

/**
 * What nothing calls by name (a constructor, an override, a hook, a local) is run by whoever uses its holder.
 * Following the interface instead would credit a class with the tests of every other implementation.
 */
function holderThatRuns(graph: Graph, symbol: SymbolId, isNamed: boolean): SymbolId {
  const { program, evaluator, hierarchy } = graph;
  const { kind, flags } = program.definition(symbol);
  if (flags & DefinitionFlag.Local) return program.parent(symbol);
  const holder = evaluator.holderOf(symbol);
  if (holder === NO_SYMBOL || program.definition(holder).kind === 'module') return NO_SYMBOL;
  if (program.fileOf(holder).role === 'prelude') return NO_SYMBOL;
  const isImplied = kind === 'constructor' || kind === 'field' || !isNamed || hierarchy.isOverride(symbol);
  return isImplied ? holder : NO_SYMBOL;
}

function isTestInSource(graph: Graph, symbol: SymbolId): boolean {
  return graph.program.fileOf(symbol).role !== 'test' && isInlineTest(graph, symbol);
}

/** Only a name that no other file defines, and no standard library, says anything. */
function testsNaming(graph: Graph, subject: SourceFile, symbols: readonly SymbolId[]): ReachingTest[] {
  const { program } = graph;
  const telling = symbols.filter((symbol) => {
    const { name, kind } = program.definition(symbol);
    const isOwn = program.byName.get(name)?.every((it) => program.fileOf(it) === subject);
    return (kind === 'method' || kind === 'function') && isOwn && !standardNames(graph).has(name);
  });
  const names = (file: SourceFile, symbol: SymbolId) =>
    graph
      .links(file)
      .loose.get(program.definition(symbol).name)
      ?.some((reference) => graph.couldMean(file, reference, symbol));
  const naming = telling.flatMap((symbol) =>
    (filesByUnboundName(graph).get(program.definition(symbol).name) ?? []).filter(
      (it) => holdsTests(it) && names(it, symbol),
    ),
  );
  return [...new Set(naming)].sort((a, b) => a.id - b.id).map((file) => ({ file, depth: 1, link: 'name' }));
}

/** Nearest first. */
function testsLoading(graph: Graph, subject: SourceFile): ReachingTest[] {
  const depths = new Map([[subject, 0]]);
  if (supportOf(subject.language).testing.loadsFolder) {
    for (const path of graph.tree.filesIn(folderOf(subject.path))) {
      const file = graph.program.fileAt(path);
      if (file?.family === subject.family && holdsTests(file)) depths.set(file, 1);
    }
  }
  for (const [file, depth] of depths) {
    for (const importer of depth < MAX_DEPTH && !holdsTests(file) ? (importersOf(graph).get(file) ?? []) : [])
      if (!depths.has(importer)) depths.set(importer, depth + 1);
  }
  return [...depths].flatMap(([file, depth]) => (holdsTests(file) ? { file, depth, link: 'import' as const } : []));
}

/** For each symbol, the symbols that use it; a file's top level stands as `~id`. Passing a name on is no use. */
const usersOf = derived((graph: Graph) => {
  const users = new Array<number[] | undefined>(graph.program.symbolCount).fill(undefined);
  for (const file of graph.files) {
    const { references } = file.facts;
    const { exact } = graph.links(file);
    for (let at = 0; at < exact.count; at++) {
      const use = references.use(exact.reference(at));
      if (isListing(use)) continue;
      const owner = ownerAt(file, references.owner(exact.reference(at)));
      const user = owner === NO_SYMBOL ? ~file.id : owner;
      const known = users[exact.symbol(at)];
      if (!known) users[exact.symbol(at)] = [user];
      else if (known.at(-1) !== user) known.push(user);
    }
  }
  return users;
});

const importersOf = derived((graph: Graph) =>
  reversed(graph.files, (file) => graph.importEdges(file).flatMap(({ to, kind }) => (kind === 'type' ? [] : to))),
);

const namesIn = derived(({ names }: FileFacts) => new Set(names));

const standardNames = derived(({ program }: Graph) => {
  const preludes = program.files.filter(({ role }) => role === 'prelude');
  return new Set(preludes.flatMap(({ facts }) => facts.definitions.map(({ name }) => name)));
});
