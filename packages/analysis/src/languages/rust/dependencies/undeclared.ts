// Paths that start with a crate which the package does not depend on.
import { closure, derived } from '../../../base/collections.ts';
import { foldersAbove, joinPath } from '../../../base/paths.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { livenessOf } from '../../../liveness/liveness.ts';
import type { UndeclaredUse } from '../../contract/dependencies.ts';
import { externName, type Package } from '../manifests.ts';
import { resolverOf } from '../resolver.ts';
import { crateNamesIn, isLibraryOf, unknownCratesIn } from './crate-names.ts';

const OF_TOOLCHAIN = /^(?:rustc_|(?:clippy|rustfmt|rustdoc|diagnostic)$)/;
const USE = /\buse\s+(?:::)?\w+\s*::([^;]*);/g;
/** The paths in what these write are another crate's. */
const WRITES_CODE = /\b(?:(?:parse_)?quote\w*|stringify)!/;

export function undeclaredCrates(graph: Graph, file: SourceFile): UndeclaredUse[] {
  const owners = resolverOf(graph, file).crates.packagesOf(file);
  const unknown = owners.length > 0 ? unknownCratesIn(graph, file) : [];
  if (unknown.length === 0 || hasOpenGlob(graph, file)) return [];
  const code = graph.texts.read(file.path).replace(/\/\/.*/g, (it) => ' '.repeat(it.length));
  if (WRITES_CODE.test(code)) return [];
  const undeclared = unknown.filter(
    ({ name, offset }) =>
      code.startsWith(name, offset) &&
      /^\s*(?:::|;)/.test(code.slice(offset + name.length, offset + name.length + 9)) &&
      !OF_TOOLCHAIN.test(name) &&
      !moduleLikeNames(graph).has(name) &&
      !owners.some((owner) => mayBeDeclared(graph, owner, name)),
  );
  // Liveness covers the whole repository, so it is asked last.
  return undeclared.length > 0 && livenessOf(graph).isLoaded(file) ? undeclared : [];
}

/** A glob that leads out of the repository, at once or through others, may bring in a module of any name. */
function hasOpenGlob(graph: Graph, start: SourceFile): boolean {
  const globsOf = (file: SourceFile) =>
    graph.importTargets(file).filter((_, at) => file.facts.imports[at]!.name === '*');
  const reached = closure([start], (file) => globsOf(file).flatMap((it) => (it.kind === 'files' ? it.files : [])));
  return [...reached].some((file) => globsOf(file).some(({ kind }) => kind !== 'files'));
}

function isInLockFile({ tree }: Graph, { path }: SourceFile, name: string): boolean {
  const entry = new RegExp(`^name = "${name.replaceAll('_', '[-_]')}"`, 'm');
  return foldersAbove(path).some((it) => entry.test(tree.read(joinPath(it, 'Cargo.lock')) ?? ''));
}

/**
 * A macro may declare a module of any name that it is given, as Diesel's `table!` does, and a `use` in a block or a
 * macro binds a name that the graph lacks.
 */
const moduleLikeNames = derived(({ files, texts }: Graph) => {
  const declaration =
    /\b(?:mod|as|crate|enum|struct|type|fn)\s+(\w+)|(?:\w!\s*[({]|#\[\w+\()\s*(\w+)\b(?![:.!])|^\s*(\w+) \(\w[\w, ]*\) \{/gm;
  const namesIn = (text: string) => [
    ...[...text.matchAll(declaration)].map((it) => it[1] ?? it[2] ?? it[3]),
    ...[...text.matchAll(USE)].flatMap(([, rest]) => rest!.match(/\w+/g) ?? []),
  ];
  return new Set(files.filter(({ language }) => language === 'rust').flatMap(({ path }) => namesIn(texts.read(path))));
});

/** A library need not have its package's name, so a dependency that no code names could be this one. */
function mayBeDeclared(graph: Graph, owner: Package, name: string): boolean {
  const sources = graph.files.filter(({ project }) => project === owner);
  return owner.dependencies.some((dependency) => {
    const own = externName(dependency);
    if (own === name) return true;
    if (sources.some((file) => crateNamesIn(file).has(own))) return false;
    return isLibraryOf(own, name) || !isInLockFile(graph, sources[0]!, name);
  });
}
