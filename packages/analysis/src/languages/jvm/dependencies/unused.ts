// Maven and Gradle dependencies whose packages nothing names. No jar is read, so none of these is `high`.
import escapeRegExp from 'escape-string-regexp';
import { closure, derived, groupBy, once, reversed } from '../../../base/collections.ts';
import { baseName, isWithin } from '../../../base/paths.ts';
import type { Dependency } from '../../../base/project.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { LanguageContext, UnusedDependency } from '../../../graph/support.ts';
import { isUnder } from '../jvm-names.ts';
import { findImporters } from '../loaders/libraries.ts';
import type { Module } from '../modules.ts';
import { BUILD_LOGIC, isScript } from '../source-sets.ts';
import { contentsOf, isWellKnownPackage, mayHold, mayWorkUnimported, wordsOf } from './artefacts.ts';
import { accessorsOf, findUnusedEntries } from './catalogues.ts';

const FACT = 'no code or resource names its packages';
const DOUBT = 'another library may load it, or need it at this version';
/** Gradle's configurations that code is compiled against. */
const COMPILED_AGAINST = /(?:implementation|api|compile|compileOnly)$/i;
/** In a declaration or its comment, these say that it is not there to be imported. */
const HAS_PURPOSE =
  /<scope>\s*(?:runtime|import)|<(?:classifier|type)>|\b(?:platform|enforcedPlatform|because|strictly|force)\b|CVE-|vulnerab|transitive|overrid|runtime|(?:need|requir|us)ed (?:by|for)|reforge-ignore/i;
const POM_ENTRY = /(?:<!--(?:(?!-->)[\s\S]){0,500}-->\s*)?<dependency>[\s\S]*?<\/dependency>/g;
/** These list libraries, or rules for them, whether or not they are used. */
const LISTS_LIBRARIES =
  /(?:^|\/)(?:pom\.xml|\.idea\/.*|\.classpath|[^/]*\.(?:gradle|kts|pro|iml|toml|lockfile)|[^/]*(?:licen[cs]e|proguard|verification-metadata|baseline)[^/]*)$/i;

export function findUnusedArtefacts(context: LanguageContext<Module>, graph: Graph): UnusedDependency[] {
  const sources = groupBy(
    context.files.filter(({ path }) => !isScript(path)),
    ({ project }) => project?.root,
  );
  const builds = groupBy(context.projects, ({ buildRoot }) => buildRoot);
  const inBuilds = [...builds].flatMap(([root, modules]) => {
    const isUnread = graph.unread.some(({ file }) => isWithin(root, file) && /\.(?:kt|java)$/.test(file));
    return isUnread || BUILD_LOGIC.test(root) ? [] : unusedInBuild(graph, modules, sources);
  });
  return [...inBuilds, ...findUnusedEntries(context)];
}

function unusedInBuild(
  graph: Graph,
  modules: readonly Module[],
  sources: ReadonlyMap<string | undefined, SourceFile[]>,
): UnusedDependency[] {
  const byRoot = new Map(modules.map((it) => [it.root, it]));
  const needs = ({ dependsOn }: Module) => dependsOn.flatMap((it) => byRoot.get(it) ?? []);
  const dependents = reversed(modules, needs);
  const ownNames = new Set(modules.map(({ name }) => name));
  const declared = [...new Set(modules.flatMap(({ dependencies }) => dependencies.map(({ name }) => name)))];
  const packagesOf = derived((module: Module) => [...findImporters(graph, sources.get(module.root) ?? []).keys()]);
  return modules.flatMap((module) => {
    const candidates = module.dependencies.filter((it) => isForCode(it, module) && !ownNames.has(artefactOf(it.name)));
    if (candidates.length === 0) return [];
    // Any module may inherit from one that has no code of its own.
    const heirs = sources.has(module.root) ? modules.filter(({ root }) => isWithin(module.root, root)) : modules;
    const users = [...closure(heirs, (it) => dependents.get(it) ?? [])];
    const files = users.flatMap(({ root }) => sources.get(root) ?? []);
    if (files.length === 0) return [];
    const packages = [...new Set(users.flatMap(packagesOf))];
    // A package that no declared artefact is seen to hold may be in any that is not known.
    const hasStray = once(() =>
      packages.some((it) => !isWellKnownPackage(it) && !declared.some((name) => mayHold(name, it))),
    );
    const isImported = (name: string) => packages.some((it) => mayHold(name, it));
    const supplies = (name: string, brought: string) =>
      packages.some((it) => isUnder(brought, it)) &&
      !module.dependencies.some((it) => it.name !== name && isHomeOf(it.name, brought));
    // A module that only compiles against a library leaves it to its users to bring it.
    const isOwed = (name: string) =>
      [...closure([module], needs)].some(
        (it) =>
          it !== module &&
          it.dependencies.some((one) => one.name === name && one.scope !== 'runtime' && one.scope !== 'test'),
      );
    const isUsed = (name: string) =>
      isImported(name) ||
      isOwed(name) ||
      (contentsOf(name)?.brought.some((it) => supplies(name, it)) ?? hasStray()) ||
      isWritten(graph, name, users, files) ||
      hasPurpose(graph, name, modules);
    const reason = `${FACT}, but ${DOUBT}`;
    return [...groupBy(candidates, ({ name }) => name)].flatMap(([name, [dependency]]): UnusedDependency | [] =>
      isUsed(name) ? [] : { dependency: dependency!, confidence: 'medium', reason, users },
    );
  });
}

function isForCode({ name, scope, group }: Dependency, { manifest, kind }: Module): boolean {
  if (name.includes('$') || scope === 'dev' || mayWorkUnimported(name)) return false;
  if (manifest.endsWith('.xml')) return true;
  // A library's `api` may be there for its users.
  return COMPILED_AGAINST.test(group ?? '') && !(kind === 'library' && /api$/i.test(group!));
}

/** Whether the package is that artefact's own, by the table or by the last part of its group. */
function isHomeOf(artefact: string, packageName: string): boolean {
  return contentsOf(artefact)?.own.includes(packageName) ?? artefact.includes(`.${packageName}:`);
}

/** In a qualified name, a string, a layout, a config, or source that is not parsed. */
function isWritten({ texts }: Graph, name: string, users: readonly Module[], files: readonly SourceFile[]): boolean {
  const spellings = contentsOf(name)?.own ?? wordsOf(name);
  const pattern = new RegExp(
    contentsOf(name) ? `\\b(?:${spellings.map(escapeRegExp).join('|')})[./]\\w` : spellings.map(escapeRegExp).join('|'),
    contentsOf(name) ? '' : 'i',
  );
  const resources = spellings
    .flatMap((it) => texts.filesWith(it))
    .filter((path) => !LISTS_LIBRARIES.test(path) && users.some(({ root }) => isWithin(root, path)));
  return [...files.map(({ path }) => path), ...resources].some((path) => pattern.test(texts.read(path)));
}

/** A parent may give the scope, and a catalogue the comment. */
function hasPurpose({ tree }: Graph, name: string, modules: readonly Module[]): boolean {
  return modules.some(({ manifest }) => {
    const text = tree.read(manifest) ?? '';
    if (baseName(manifest) === 'pom.xml') {
      const entries = text.match(POM_ENTRY)?.map((it) => it.replace(/<exclusions>[\s\S]*<\/exclusions>/, '')) ?? [];
      const isListedAsUsed = new RegExp(`[dD]ependency>\\s*${escapeRegExp(name)}\\b`).test(text);
      return isListedAsUsed || entries.some((it) => it.includes(`>${artefactOf(name)}<`) && HAS_PURPOSE.test(it));
    }
    const spelling = [name, ...accessorsOf(tree, manifest, name)].map(escapeRegExp).join('|');
    const statement = new RegExp(`(?:^[ \\t]*//.*\\r?\\n){0,3}^.*(?:${spelling})(?![\\w-]).*(?:(?<=\\{)[^}]*)?`, 'gim');
    const isConstraint = new RegExp(`\\bconstraints\\s*\\{(?:[^{}]|\\{[^{}]*\\})*?(?:${spelling})`, 'i').test(text);
    return isConstraint || (text.match(statement) ?? []).some((it) => HAS_PURPOSE.test(it));
  });
}

function artefactOf(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}
