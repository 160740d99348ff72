// Cargo dependencies that no code names.
import { append } from '../../../base/collections.ts';
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { LanguageContext, UnusedDependency } from '../../../graph/support.ts';
import { documentsOf, includesBuildOutput } from '../generated-uses.ts';
import { unknownMacroCrate } from '../macro-uses.ts';
import { type CargoDependency, externName, type Package } from '../manifests.ts';
import { resolverOf } from '../resolver.ts';
import { loadsFile } from '../scope.ts';
import { crateNamesIn, crateNamesInMacros, isLibraryOf, unknownCratesIn } from './crate-names.ts';

/** Crates that code need not name, each with the crates whose macros or generators name it. */
const WRITTEN_BY = new Map(
  Object.entries({
    serde: /serde|^sqlx|^schemars|^tauri|^sea-orm|^salsa|^axum-extra|^nutype|^validator|^tsify/,
    serde_json: /^tauri|^utoipa|^schemars|^ts-rs|^sqlx/,
    'serde-wasm-bindgen': /^tsify/,
    'js-sys': /^wasm-bindgen|^tsify/,
    regex: /^nutype|^lalrpop|^garde/,
    once_cell: /^cached|^rust-i18n|^nutype|^garde/,
    lazy_static: /^nutype|^memoize/,
    bytes: /^prost/,
    axum: /^axum-|^askama_axum/,
    diesel: /^diesel[-_]/,
    'async-std': /^rstest/,
    'windows-core': /^windows$/,
    'i18n-embed': /^i18n-embed-fl/,
    'tonic-prost': /^tonic/,
    'tracing-subscriber': /^test-log/,
    'num-traits': /^num-derive|^enum-primitive-derive/,
    phf: /^phf_/,
    prost: /^tonic|^prost-/,
    'prost-types': /^tonic|^prost/,
    'wasm-bindgen': /^wasm-bindgen-|^yew|^leptos|^tsify/,
    'wasm-bindgen-futures': /^wasm-bindgen/,
    tokio: /^tokio-macros|^test-context/,
    tracing: /^tracing-attributes|^tracing-test/,
    log: /^test-log|^logcall/,
    env_logger: /^test-log/,
    proptest: /^proptest-derive|^test-strategy/,
    arbitrary: /^derive_arbitrary/,
    'lalrpop-util': /^lalrpop/,
    'rust-i18n': /^rust-i18n/,
    defmt: /^defmt-/,
    rstest: /^rstest_reuse/,
  }),
);

/** The macros of `name-derive` write code for `name`. */
const MACRO_CRATE_SUFFIX = /[-_](?:derive|macros?|codegen|build)$/;

export function findUnusedDependencies(
  context: LanguageContext<Package>,
  graph: Graph,
  rules: readonly FrameworkRule[],
): UnusedDependency[] {
  const resolver = resolverOf(graph, context.files[0]!);
  const filesOf = new Map<Package, SourceFile[]>();
  for (const file of context.files) for (const owner of resolver.crates.packagesOf(file)) append(filesOf, owner, file);
  return [...filesOf].flatMap(([owner, files]) => {
    const documents = files.flatMap(documentsOf).map((path) => graph.texts.read(path));
    const nameOf = (dependency: CargoDependency) =>
      externName(dependency, resolver.crates.libraryNameAt(dependency.root));
    const unnamed = owner.dependencies.filter((dependency) => {
      const name = nameOf(dependency);
      const isNamed =
        files.some((file) => crateNamesIn(file).has(name)) || documents.some((text) => text.includes(`${name}::`));
      return !isNamed && !servesUnnamed(owner, dependency);
    });
    if (unnamed.length === 0) return [];
    const declared = owner.dependencies.map(nameOf);
    const unknown = unknownCrates(graph, files).filter((it) => !declared.includes(it));
    // Where a glob is in scope, an unknown name is far likelier a module that a macro declares.
    const unexplained = unknownCrates(
      graph,
      files.filter(({ facts }) => facts.imports.every((it) => it.name !== '*')),
    ).find((it) => !declared.some((name) => name === it || isLibraryOf(name, it)));
    // What a macro of a dependency writes is compiled here.
    const written = [...resolver.crates.reachedFrom(owner)].flatMap((it) =>
      it === owner ? [] : (filesOf.get(it) ?? []).map(it.isProcMacro ? crateNamesIn : crateNamesInMacros),
    );
    const writer = unknownMacroCrate(graph, files, rules);
    return unnamed.flatMap((dependency): UnusedDependency[] => {
      const name = nameOf(dependency);
      const isNameUnsure = dependency.root === undefined && dependency.name === dependency.packageName;
      if (isNameUnsure && unknown.some((it) => isLibraryOf(name, it))) return [];
      const alias = isNameUnsure
        ? (unknown.find((it) => name.toLowerCase().includes(it) || it.includes(name)) ?? unexplained)
        : undefined;
      const doubt =
        (written.some((names) => names.has(name))
          ? 'a macro of another crate in the repository names it'
          : undefined) ??
        doubtAboutPackage(graph, owner, files, name) ??
        (alias && `its library may be the one that the code calls ${alias}`) ??
        doubtAbout(dependency) ??
        (writer && `what the macros of ${writer} write is not known, and may name it`);
      return [
        {
          dependency,
          isSealed: true,
          confidence: doubt ? 'medium' : 'high',
          reason: `no code names it${doubt ? `, but ${doubt}` : ''}`,
        },
      ];
    });
  });
}

function servesUnnamed(owner: Package, { name, packageName }: CargoDependency): boolean {
  const writer = WRITTEN_BY.get(packageName);
  return (
    owner.keptDependencies.includes(name) ||
    owner.featureEntries.some((entry) => entry.startsWith(`${name}/`) || entry.startsWith(`${name}?/`)) ||
    packageName.endsWith('workspace-hack') ||
    // A feature of Askama makes its derive name the crate that joins it to a server.
    /^(?:askama|rinja)_/.test(packageName) ||
    owner.dependencies.some(
      ({ packageName: other }) =>
        other !== packageName && (writer?.test(other) || other.replace(MACRO_CRATE_SUFFIX, '') === packageName),
    )
  );
}

function doubtAbout({ scope, packageName, isConfigured }: CargoDependency): string | undefined {
  if (scope === 'optional') return 'a feature turns it on';
  if (/[-_](?:sys|src)$/.test(packageName)) return 'it may be there to link a native library';
  return isConfigured ? 'it may be there to choose the features or the version of a crate that others use' : undefined;
}

function doubtAboutPackage(
  graph: Graph,
  owner: Package,
  files: readonly SourceFile[],
  name: string,
): string | undefined {
  if (files.some(includesBuildOutput)) return 'the package includes generated code, which may use it';
  const isRead = (file: SourceFile) =>
    graph
      .importTargets(file)
      .every(({ kind }, index) => kind !== 'unresolved' || !loadsFile(file.facts.imports[index]!));
  if (!files.every(isRead) || owner.targets.some(({ path }) => !graph.program.fileAt(path)))
    return 'a file of the package was not read';
  const isPartlyRead = files.some(({ facts, path }) => facts.gaps.length > 0 && graph.texts.read(path).includes(name));
  return isPartlyRead ? 'its name stands in a file that was read only in part' : undefined;
}

function unknownCrates(graph: Graph, files: readonly SourceFile[]): string[] {
  const uses = files.filter(({ role }) => role !== 'fixture').flatMap((file) => unknownCratesIn(graph, file));
  return [...new Set(uses.map(({ name }) => name))];
}
