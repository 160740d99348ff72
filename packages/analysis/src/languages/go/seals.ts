// An unexported name is sealed as long as nothing adds a file to its package.
import { DefinitionFlag, EMPTY, Op, REFERENCE_SIZE, Use } from '@reforge/parser';
import { derived, memoize } from '../../collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { settingMatcher } from '../../repository/file-roles.ts';
import { folderOf, joinPath } from '../../repository/paths.ts';
import type { SourceFile, SymbolId } from '../../resolve/program.ts';
import { OUTSIDE_VALUE } from '../../resolve/values.ts';
import { requiredTags } from './constraints.ts';
import { type GoPackage, packagesOf } from './packages.ts';

/** The parser's own marks, and the directives of the compiler and of linters. */
const PASSIVE_MARK = /^(?:iota|alias|export|go|(?:no)?lint|revive|gocyclo|gocognit|exhaustive|nosec|gosec|build|todo)$/;

export function isSealed(graph: Graph, symbol: SymbolId): boolean {
  const { program } = graph;
  const { visibility, flags } = program.definition(symbol);
  const file = program.fileOf(symbol);
  // Whatever loads a package runs its `init`.
  if (visibility === 'public' || flags & DefinitionFlag.Implicit) return false;
  return requiredTags(file).length === 0 && !growthOf(graph)(packagesOf(program).of(file));
}

/** Whether the files make up a program or a library to which nothing is added before it is compiled. */
export function isBuiltAsWritten(graph: Graph, files: readonly SourceFile[]): boolean {
  const packages = packagesOf(graph.program);
  const isProgram = files.some(({ facts }) => facts.packageName === 'main');
  return isProgram && files.every((it) => !growthOf(graph)(packages.of(it)) && missingImport(graph, it) === undefined);
}

/** Whether a generator or a host may add files to a package. */
const growthOf = derived((graph: Graph) => {
  const isIgnoredIn = ignoredSources(graph);
  return memoize(
    (home: GoPackage) =>
      isIgnoredIn(home.folder) ||
      home.files.some((file) => generateLines(file).length > 0 || markersIn(file).length > 0) ||
      lackOf(graph, home) !== undefined,
  );
});

export function generateLines({ facts }: SourceFile): string[] {
  return facts.directives.flatMap((it) => (it.startsWith('go:generate') ? it.slice('go:generate'.length).trim() : []));
}

/** The tools that the file's declarations are marked for: `tool` for `//tool:verb`, and for `// +tool`. */
export function markersIn({ facts }: SourceFile): string[] {
  const marks = facts.definitions.flatMap(({ decorators }) => decorators.map((it) => it.replace(/^\+|:.*/g, '')));
  return [...new Set(marks)].filter((it) => !PASSIVE_MARK.test(it) && !it.startsWith('@'));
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
  for (let at = 0; at < facts.references.length; at += REFERENCE_SIZE) {
    const expr = facts.references[at]!;
    // A qualifier may be a dependency whose name is not in its path.
    const isLone = expressions.op(expr) === Op.Name && facts.references[at + 3] !== Use.Qualifier;
    const isSought = isLone && expressions.b(expr) === EMPTY && expressions.name(expr) !== '_';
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
