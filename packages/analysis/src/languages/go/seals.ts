// An unexported name is sealed as long as nothing adds a file to its package.
import { type Definition, DefinitionFlag, EMPTY, Op, Use } from '@reforge/parser/internal';
import { derived, groupBy, memoize } from '../../base/collections.ts';
import { settingMatcher } from '../../base/file-roles.ts';
import { folderOf, joinPath } from '../../base/paths.ts';
import type { Project } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { OUTSIDE_VALUE } from '../../graph/resolve/values.ts';
import { commandsIn } from '../../liveness/commands/find-commands.ts';
import { isSystemProgram } from '../../liveness/commands/system-programs.ts';
import { understoodBy } from '../../liveness/understood.ts';
import { BUILTINS } from './builtins.ts';
import { requiredTags } from './constraints.ts';
import { isTestFile } from './modules.ts';
import { unnamedPackages } from './package-uses.ts';
import { type GoPackage, isInternal, packagesOf } from './packages.ts';
import { PLAIN_LOADERS } from './plain-loaders.ts';

/** The parser's own marks, and the directives of the compiler and of linters. */
const PASSIVE_MARK =
  /^(?:iota|alias|export|go|(?:no)?lint|revive|gocyclo|gocognit|exhaustive|nosec|gosec|build|todo|@.*)$/;

export function isSealed(graph: Graph, symbol: SymbolId): boolean {
  const { program } = graph;
  const { kind, visibility, flags } = program.definition(symbol);
  const file = program.fileOf(symbol);
  const home = packagesOf(program).of(file);
  // Whatever loads a package runs its `init`.
  if (flags & DefinitionFlag.Implicit || requiredTags(file).length > 0 || growthOf(graph)(home)) return false;
  // Nothing can import a test.
  if (visibility !== 'public' || (kind !== 'method' && isTestFile(file.path))) return true;
  // Only its own module can import an internal package, though a generator may describe its types and constants.
  const isLinked = isInternal(home) && !unnamedPackages(graph).has(home);
  return kind === 'function' && isLinked && isBuiltAsWritten(graph, file.project);
}

/** Whether the module has a program, and nothing is added to it before it is compiled. */
export function isBuiltAsWritten(graph: Graph, module: Project | undefined): boolean {
  return completeModules(graph)(module);
}

const completeModules = derived((graph: Graph) => {
  const byModule = groupBy(packagesOf(graph.program).all, ({ files }) => files[0]!.project);
  const isComplete = (home: GoPackage) =>
    !growthOf(graph)(home) && home.built.every((it) => missingImport(graph, it) === undefined);
  return memoize((module: Project | undefined) => {
    const homes = byModule.get(module) ?? [];
    return homes.some(({ name }) => name === 'main') && homes.every(isComplete);
  });
});

/** Whether a generator or a host may add files to a package. */
const growthOf = derived((graph: Graph) => {
  const isIgnoredIn = ignoredSources(graph);
  const isPlain = understoodBy(PLAIN_LOADERS, BUILTINS);
  const mayGenerate = (file: SourceFile) => !generatorsOf(graph, file).every(isPlain) || markersIn(file).length > 0;
  return memoize(
    (home: GoPackage) => isIgnoredIn(home.folder) || home.files.some(mayGenerate) || lackOf(graph, home) !== undefined,
  );
});

/** The programs that the file's `go:generate` lines run. */
export function generatorsOf(graph: Graph, { facts, path }: SourceFile): string[] {
  return facts.directives
    .filter((it) => it.startsWith('go:generate'))
    .flatMap((it) => commandsIn(graph, it.slice('go:generate'.length), path, folderOf(path)))
    .flatMap(({ program }) => (isSystemProgram(program) ? [] : program));
}

export function markersIn({ facts }: SourceFile): string[] {
  return [...new Set(facts.definitions.flatMap(markersOf))];
}

/** The tools that a declaration is marked for: `tool` for `//tool:verb`, and for `// +tool`. */
export function markersOf({ decorators }: Definition): string[] {
  return decorators.map((it) => it.replace(/^\+|:.*/g, '')).filter((it) => !PASSIVE_MARK.test(it));
}

/** A name that the package needs and that none of its files declares, so that it cannot be compiled as it is. */
export function lackOf(graph: Graph, home: GoPackage): string | undefined {
  const isProgram = home.name === 'main' && home.built.length > 0;
  if (isProgram && packagesOf(graph.program).declared(home, 'main').length === 0) return 'main';
  return home.built.map((file) => undeclaredName(graph, file)).find(Boolean);
}

/** A package of the repository's own modules that is imported and has no Go file. */
export function missingImport(graph: Graph, file: SourceFile): string | undefined {
  const at = graph.importTargets(file).findIndex(({ kind }) => kind === 'unresolved' || kind === 'asset');
  return file.facts.imports[at]?.specifier;
}

function undeclaredName({ evaluator }: Graph, file: SourceFile): string | undefined {
  const { expressions, facts } = file;
  if (facts.imports.some(({ name }) => name === '*')) return undefined;
  for (let at = 0; at < facts.references.count; at++) {
    const expr = facts.references.expr(at);
    // A qualifier may be a dependency whose name is not in its path.
    const isLone = expressions.op(expr) === Op.Name && facts.references.use(at) !== Use.Qualifier;
    const isSought = isLone && expressions.receiverList(expr) === EMPTY && expressions.name(expr) !== '_';
    if (isSought && evaluator.evaluate(file, expr) === OUTSIDE_VALUE) return expressions.name(expr);
  }
  return undefined;
}

/** Whether git is told to ignore Go files of a folder, which says that they are generated. */
function ignoredSources({ tree }: Graph): (folder: string) => boolean {
  const matchers = tree.named('.gitignore').map((path) => {
    const lines = (tree.read(path) ?? '').split('\n').map((it) => it.trim());
    const patterns = lines.filter((it) => /^[^#!].*\.go$/.test(it) && !/_cgo|_test/.test(it));
    return settingMatcher(
      patterns.map((it) => it.replace(/[^/]+$/, 'any.go')),
      folderOf(path),
    );
  });
  return (folder) => matchers.some((matches) => matches(joinPath(folder, 'any.go')));
}
