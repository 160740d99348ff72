// How an npm dependency could be in use, though nothing names it. The project's unknown loaders are judged elsewhere.
import { dialectOf } from '@reforge/parser/internal';
import { derived, memoize } from '../../../base/collections.ts';
import { globMatcher } from '../../../base/globs.ts';
import { baseName, foldersAbove, isWithin, joinPath } from '../../../base/paths.ts';
import type { Dependency } from '../../../base/project.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { LanguageContext } from '../../../graph/support.ts';
import { PLAIN_LIBRARIES, PLAIN_LOADERS } from '../frameworks/index.ts';
import type { ScriptRule } from '../frameworks/script-rule.ts';
import { hasCommand, lockFilesAbove, withoutLeftovers } from '../lock-files.ts';
import type { Package } from '../manifests.ts';
import { libraryLoading } from '../optional-parts.ts';
import { borrowedThrough } from './borrowed.ts';

/** An optional peer may be listed in `peerDependenciesMeta` alone. */
const PEERS =
  /"peerDependencies": \{[^}]*|"peerDependenciesMeta": \{(?:[^{}]*\{[^}]*\})*|^( +)peerDependencies(?:Meta)?:\r?\n(?:\1 .*\r?\n)+/gm;

const BEYOND_MODULE = /\bdeclare (?:global|module)\b|\bexport as namespace\b|<reference |\bfrom ['"]\./;

const matcherOf = derived(globMatcher);

export function dependencyDoubtFinder(context: LanguageContext<Package>, graph: Graph, rules: readonly ScriptRule[]) {
  const { tree, projects } = context;
  /** A file that imports the package without declaring it, and so relies on a copy that another package installs. */
  const borrowerOf = memoize((name: string) => {
    const owners = context.projects.filter(({ dependencies }) => dependencies.some((it) => it.name === name));
    return context.files.find(
      (file) =>
        file.role === 'source' &&
        graph.importTargets(file).some((it) => it.kind === 'external' && it.name === name) &&
        !owners.some(({ root }) => isWithin(root, file.path)),
    );
  });
  /** A dependency that was added after the lock file was written. */
  const unlockedIn = memoize(({ manifest, dependencies }: Package) => {
    const locks = lockFilesAbove(manifest).flatMap((it) => tree.read(it) ?? []);
    const isKnown = (name: string) => locks.some((it) => it.includes(name)) || projects.some((it) => it.name === name);
    return dependencies.find(({ name, scope }) => scope !== 'peer' && !isKnown(name))?.name;
  });

  /** `files` are those that can reach the project's dependencies. */
  function about(project: Package, { name, scope }: Dependency, files: readonly SourceFile[]): string | undefined {
    const unread = graph.unread.find(({ file }) => isWithin(project.root, file) && dialectOf(file));
    if (unread) return `${baseName(unread.file)} was not read`;
    const isLibrary = matcherOf(PLAIN_LIBRARIES)(name) || typesOnlyModule(project, name);
    const command = hasCommand(tree, project.manifest, name);
    if (command && (scope === 'dev' || !isLibrary)) return 'it has a command, which may be run by hand';
    if (scope === 'dev' && !isLibrary) return 'a tool may load it unasked, or be run by hand';
    const others = project.dependencies.map((it) => it.name).filter((it) => it !== name);
    const host = libraryLoading(name, others) ?? (isLibrary ? undefined : hostOf(name, others));
    if (host) return `${host} may load it`;
    if (command === undefined && !lockFilesAbove(project.manifest).some((it) => tree.read(it)?.match(PEERS)))
      return 'no lock file shows whether another package needs it as a peer';
    const unlocked = unlockedIn(project);
    if (unlocked) return `the lock file lacks ${unlocked}, which may need it as a peer`;
    const borrower = borrowerOf(name);
    if (borrower) return `${borrower.path} imports it without declaring it`;
    const borrowed = borrowedThrough(graph, project, name);
    if (borrowed) return borrowed;
    const loader = files.find(({ facts }) => facts.imports.some(({ specifier }) => specifier === '*'));
    return loader && `${baseName(loader.path)} loads modules by computed names`;
  }

  /** Installed types of a plain library that declare nothing global, so that only an import of it reaches them. */
  function typesOnlyModule({ manifest }: Package, name: string): boolean {
    if (!name.startsWith('@types/') || !matcherOf(PLAIN_LIBRARIES)(name.slice('@types/'.length))) return false;
    const texts = foldersAbove(manifest).map((it) => tree.peek(joinPath(it, 'node_modules', name, 'index.d.ts')));
    const text = texts.find((it) => typeof it === 'string');
    return text !== undefined && /^export /m.test(text) && !BEYOND_MODULE.test(text);
  }

  /** A framework may load its own parts, and a package that is not known may load one of its family. */
  function hostOf(name: string, others: readonly string[]): string | undefined {
    const ruleFor = (it: string) => rules.find(({ covers }) => covers && matcherOf(covers)(it));
    const finder = rules.find(({ findsPlugins }) => findsPlugins);
    if (finder) return finder.name;
    const rule = ruleFor(name);
    if (rule) return others.find((it) => ruleFor(it) === rule && name.includes(familyOf(it)));
    if (matcherOf(PLAIN_LOADERS)(name)) return 'a build tool';
    return others.find((it) => familyOf(it) === familyOf(name) && !matcherOf(PLAIN_LOADERS)(it) && !ruleFor(it));
  }

  return about;
}

function familyOf(name: string): string {
  return name.replace('@', '').split(/[/-]/)[0]!;
}

/** The sections on peers of the lock files above a manifest. A package that is no longer wanted needs none. */
export function peerSections(context: LanguageContext<Package>, manifest: string): string {
  return peersAbove(context)(manifest);
}

const peersAbove = derived(({ tree, projects }: LanguageContext<Package>) => {
  // An alias, as in `"old": "npm:name@1"`, may be locked under either name.
  const declared = projects.flatMap(({ dependencies }) =>
    dependencies.flatMap(({ name, version }) => [name, /^npm:(@?[^@]+)/.exec(version)?.[1] ?? name]),
  );
  const peersIn = memoize((path: string) => withoutLeftovers(tree, path, declared).match(PEERS)?.join('\n') ?? '');
  return memoize((manifest: string) => lockFilesAbove(manifest).map(peersIn).filter(Boolean).join('\n'));
});
