// Every dependency that a repository's manifests declare, in one list.
import { DEFAULT_CONFIG } from '@reforge/state/internal';
import { groupBy } from '../../base/collections.ts';
import { vendoredMatcher } from '../../base/file-roles.ts';
import type { BlindSpot, FileTree } from '../../base/file-tree.ts';
import { compareText } from '../../base/paths.ts';
import type { DependencyScope } from '../../base/project.ts';
import { type Declared, withoutCredentials } from '../../languages/contract/overview.ts';
import { INSTALLED, PATTERNS, SUPPORTS } from '../../languages/index.ts';
import type { AnalysisOptions } from '../../workspace/open.ts';
import { readGems } from './gems.ts';
import { openFiles, type RepoSource, readThrough, shallowestFirst } from './repo-files.ts';

/** Gems are listed too, though their language is not analysed. */
const LISTERS = [...SUPPORTS.map(({ overview }) => overview), { ecosystem: 'rubygems', listDependencies: readGems }];

export interface ListedDependency extends Omit<Declared, 'file'> {
  ecosystem: string;
  source_file: string;
}

/** The dependencies that manifests declare. */
export interface DependencyList {
  root: string;
  /** Those that have any dependency, in alphabetical order. */
  ecosystems: string[];
  count: number;
  by_scope: Partial<Record<DependencyScope, number>>;
  /** Manifests that were not read, or not wholly. */
  problems: BlindSpot[];
  /** Direct ones first; then by manifest, the shallowest first, by scope and by name. */
  dependencies: ListedDependency[];
  incomplete?: BlindSpot[];
}

const SCOPES: DependencyScope[] = ['runtime', 'peer', 'optional', 'build', 'dev', 'test'];

export async function listDependencies(source: RepoSource, options: AnalysisOptions = {}): Promise<DependencyList> {
  const files = await openFiles(source);
  const isVendored = vendoredMatcher({ scan: (options.config ?? DEFAULT_CONFIG).scan, base: '' }, PATTERNS);
  const paths = files.paths.filter((path) => !isVendored(path) && !INSTALLED.test(path));
  const { dependencies, problems } = await readThrough(files, paths, readAll, options.signal);
  const byScope = groupBy(dependencies, ({ scope }) => scope);
  const incomplete = files.skipped.filter(({ file }) => !isVendored(`${file}/`));
  return {
    root: files.root,
    ecosystems: [...new Set(dependencies.map(({ ecosystem }) => ecosystem))].sort(),
    count: dependencies.length,
    by_scope: Object.fromEntries(SCOPES.filter((it) => byScope.has(it)).map((it) => [it, byScope.get(it)!.length])),
    problems: [...problems].sort(([a], [b]) => shallowestFirst(a, b)).map(([file, reason]) => ({ file, reason })),
    dependencies: dependencies.sort(byImportance),
    ...(incomplete[0] && { incomplete }),
  };
}

async function readAll(tree: FileTree) {
  const distinct = new Map<string, ListedDependency>();
  for (const { ecosystem, listDependencies } of LISTERS) {
    for (const { name, version, file, scope, ...rest } of await listDependencies(tree)) {
      const listed = { name, version: withoutCredentials(version), ecosystem, source_file: file, scope, ...rest };
      distinct.set(JSON.stringify(listed), listed);
    }
  }
  return { dependencies: [...distinct.values()], problems: tree.problems };
}

function byImportance(a: ListedDependency, b: ListedDependency): number {
  return (
    Number(a.indirect ?? false) - Number(b.indirect ?? false) ||
    shallowestFirst(a.source_file, b.source_file) ||
    SCOPES.indexOf(a.scope) - SCOPES.indexOf(b.scope) ||
    compareText(a.name.toLowerCase(), b.name.toLowerCase())
  );
}
