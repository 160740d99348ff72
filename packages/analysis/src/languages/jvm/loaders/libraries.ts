// The outside packages that code names, and the dependencies that it does not.
import { Op } from '@reforge/parser/internal';
import { append, derived, groupBy } from '../../../base/collections.ts';
import { baseName, withoutExtension } from '../../../base/paths.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { startsOf } from '../class-loading.ts';
import type { Module } from '../modules.ts';

const DOMAINS = new Set(['com', 'org', 'net', 'io', 'dev']);
const QUALIFIED_CLASS = /^(?:com|org|net|io|dev)(?:\.[a-z]\w*)+(?=\.[A-Z][a-z]\w*$)/;
/** These parts of a name do not tell one library from another. */
const COMMON_PART =
  /^(?:com|org|net|dev|github|core|api|java|jvm|kotlin|android|lib|library|client|common|\d+|.{0,2})$/;

/** For each package, the files that import it or write one of its classes in full. */
export function findImporters(graph: Graph, files: readonly SourceFile[]): Map<string, SourceFile[]> {
  const importers = new Map<string, SourceFile[]>();
  for (const file of files) for (const name of outsidePackages(graph)(file)) append(importers, name, file);
  return importers;
}

/** The start of a package that is likely to be its library's name. */
export function libraryOf(packageName: string): string {
  return packageName.split('.', /^\w+\.git(?:hub|lab)\./.test(packageName) ? 4 : 3).join('.');
}

export function distinctiveWords(name: string): string[] {
  return name
    .toLowerCase()
    .split(/[-._]/)
    .filter((it) => !COMMON_PART.test(it));
}

/** By name, those that no package is seen to belong to. A jar in the repository stands for a dependency too. */
export function idleDependencies(
  modules: readonly Module[],
  jars: readonly string[],
  packages: readonly string[],
): Map<string, { scope: string }[]> {
  const imported = new Set(packages.flatMap((it) => [...startsOf(it), ...it.split('.')]));
  const isImported = (name: string) => {
    const [group = '', artifact = group] = name.split(':');
    return imported.has(group) || imported.has(distinctiveWords(artifact)[0] ?? ':');
  };
  const declared = [
    ...modules.flatMap(({ dependencies }) => dependencies.filter(({ group }) => group !== 'classpath')),
    ...modules.flatMap(({ unreadDependencies }) => unreadDependencies.map((name) => ({ name, scope: 'unread' }))),
    ...jars.map((it) => ({ name: withoutExtension(baseName(it)).replace(/-\d.*/, ''), scope: 'runtime' })),
  ];
  return groupBy(
    declared.filter(({ name }) => !isImported(name)),
    ({ name }) => name,
  );
}

/** Whether a package is another's. The build generates classes into packages below the project's own. */
export const libraryTest = derived(({ files, projects }: Graph) => {
  const own = new Set(files.map(({ facts }) => facts.packageName));
  const groups = new Set(projects.flatMap(({ dependencies }) => dependencies.map(({ name }) => name.split(':')[0])));
  return (name: string) =>
    name !== '' &&
    !own.has(name) &&
    (groups.has(name) || !startsOf(name).some((it) => it.includes('.') && own.has(it)));
});

const outsidePackages = derived((graph: Graph) =>
  derived((file: SourceFile) => {
    const { expressions, facts } = file;
    const names = graph.importTargets(file).flatMap((it) => (it.kind === 'external' ? it.name : []));
    for (
      let expr = facts.names.some((it) => DOMAINS.has(it)) ? 0 : expressions.count;
      expr < expressions.count;
      expr++
    ) {
      const isClass = expressions.op(expr) === Op.Member && /^[A-Z]/.test(expressions.name(expr));
      if (isClass) names.push(...(QUALIFIED_CLASS.exec(expressions.path(expr)) ?? []));
    }
    return [...new Set(names)].filter(libraryTest(graph));
  }),
);
