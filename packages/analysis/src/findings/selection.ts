// Which part of a repository a scan reports on. All of it is analysed either way.
import { ReforgeError } from '@reforge/host/internal';
import { dialectOf, LANGUAGES, type Language, languageOf } from '@reforge/parser/internal';
import { getsFindings } from '../base/file-roles.ts';
import { globMatcher } from '../base/globs.ts';
import { isWithin } from '../base/paths.ts';
import type { SourceFile } from '../graph/resolve/program.ts';
import type { View } from '../graph/view.ts';
import { SUPPORTS } from '../languages/index.ts';
import { isCopiedLibrary } from './copied-libraries.ts';

export interface Filters {
  languages?: readonly string[] | undefined;
  /** True also shows duplicates in tests, and false hides all findings there. Their uses count either way. */
  includeTests?: boolean | undefined;
  /** Files, folders or globs. */
  paths?: readonly string[] | undefined;
}

export interface Selection {
  view: View;
  /** The parsed files that pass the filters. */
  files: readonly SourceFile[];
  /** Whether a path, parsed or not, passes them. */
  includes(path: string): boolean;
  includesTests: boolean;
  /** Whether copies in tests are duplicates. They are only if tests were asked for. */
  comparesTests: boolean;
  /** Whether findings in the file are shown. */
  reports(file: SourceFile): boolean;
  /** Whether it is shown if it is unused, which a copied library is too. */
  reportsUnused(file: SourceFile): boolean;
}

const OTHER_NAMES = new Map(SUPPORTS.flatMap(({ otherNames }) => Object.entries(otherNames)));

export function select(view: View, filters: Filters = {}): Selection {
  const languages = new Set(filters.languages?.map(languageNamed));
  const matchers = (filters.paths ?? []).map((path) => pathMatcher(view, path));
  const includes = (path: string) => {
    const dialect = dialectOf(path);
    if (languages.size > 0 && !(dialect && languages.has(languageOf(dialect)))) return false;
    return view.includes(path) && (matchers.length === 0 || matchers.some((matches) => matches(path)));
  };
  const files = view.graph.files.filter(({ path }) => includes(path));
  const includesTests = filters.includeTests !== false;
  const reported = new Set(files.filter(({ role }) => getsFindings(role) && (role !== 'test' || includesTests)));
  const reportsUnused = (file: SourceFile) => reported.has(file);
  const reports = (file: SourceFile) => reportsUnused(file) && !isCopiedLibrary(view.graph)(file);
  return { view, files, includes, includesTests, comparesTests: filters.includeTests === true, reports, reportsUnused };
}

function languageNamed(written: string): Language {
  const name = written.trim().toLowerCase();
  const language = OTHER_NAMES.get(name) ?? LANGUAGES.find((it) => it === name);
  if (!language)
    throw new ReforgeError(
      'BAD_ARGUMENT',
      `${written} is not a supported language`,
      `choose from ${LANGUAGES.join(', ')}`,
    );
  return language;
}

/** With `base`, a path may name what only that has. */
export function pathMatcher(view: View, written: string, base?: View): (path: string) => boolean {
  const located = view.locate(written);
  const trees = base ? [view.graph.tree, base.graph.tree] : [view.graph.tree];
  if (trees.some((tree) => tree.has(located) || tree.hasFolder(located))) return (path) => isWithin(located, path);
  const matches = globMatcher([located]);
  if (trees.some(({ paths }) => paths.some(matches))) return matches;
  throw new ReforgeError(
    'PATH_NOT_FOUND',
    `${written} matches no file under ${view.root}${base ? ', now or in the base' : ''}`,
    'name a file, a folder or a glob that git does not ignore',
  );
}
