// What the `findRoots` of the rules share.

import { globMatcher } from '../../../../base/globs.ts';
import { baseName } from '../../../../base/paths.ts';
import { projectFinder } from '../../../../base/project.ts';
import { type FrameworkRule, words } from '../../../../graph/framework-rule.ts';
import type { Graph } from '../../../../graph/graph.ts';
import type { SourceFile } from '../../../../graph/resolve/program.ts';
import type { LanguageContext, Roots } from '../../../../graph/support.ts';

export type Finder = NonNullable<FrameworkRule['findRoots']>;

/** Where a tool is set up. Each is a list of globs, with white space between them. */
export interface ConfigFiles {
  /** The names of its config files. */
  files?: string;
  /** Its packages, for a tool that is set up in code: every file that imports one counts as a config. */
  importers?: string;
}

export interface Config {
  path: string;
  /** The folder in which a path is looked for, at any depth. */
  scope: string;
}

export function together(...finders: Finder[]): Finder {
  return (context, graph, roots) => {
    for (const find of finders) find(context, graph, roots);
  };
}

export function enterWhere(reason: string, isLoaded: (file: SourceFile) => boolean): Finder {
  return ({ files }, _, roots) => enterAll(roots, files.filter(isLoaded), reason);
}

export function enterAll(roots: Roots, files: Iterable<SourceFile>, reason: string): void {
  for (const file of files) roots.enter(file, reason, file.role === 'test' ? 'test' : 'entry');
}

/** For files that a tool may load, though it cannot be said which. */
export function doubtAll({ evaluator }: Graph, roots: Roots, files: readonly SourceFile[], doubt: string): void {
  for (const file of files) {
    roots.doubtIfUnloaded(file, doubt);
    for (const symbol of evaluator.resolverOf(file).moduleOf(file).exported()) roots.doubt(symbol, doubt);
  }
}

/** A package stands for its subpaths too. */
export function importsAny(packages: string): (file: SourceFile) => boolean {
  let isMeant: ((specifier: string) => boolean) | undefined;
  return ({ facts }) => {
    isMeant ??= globMatcher(words(packages).flatMap((it) => [it, `${it}/**`]));
    return facts.imports.some(({ specifier }) => isMeant!(specifier));
  };
}

export function findConfigs({ tree, projects, files }: LanguageContext, wanted: ConfigFiles): Config[] {
  const isConfig = globMatcher(words(wanted.files ?? ''));
  const named = wanted.files ? tree.paths.filter((it) => isConfig(baseName(it))) : [];
  const importers = wanted.importers ? files.filter(importsAny(wanted.importers)).map(({ path }) => path) : [];
  const projectOf = projectFinder(projects);
  return [...new Set([...named, ...importers])].map((path) => ({ path, scope: projectOf(path)?.root ?? '' }));
}
