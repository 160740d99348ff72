// A first look at a repository, without parsing its code.
import { basename } from 'node:path';
import { type Author, authorsOf, type NoHistory, readHistory } from '@reforge/gitops/internal';
import { dialectOf } from '@reforge/parser/internal';
import { groupBy, sum } from '../../base/collections.ts';
import { isUnsupportedSource, isVendoredFolder } from '../../base/file-roles.ts';
import type { BlindSpot, FileTree } from '../../base/file-tree.ts';
import { compareText, folderOf } from '../../base/paths.ts';
import { supportFor } from '../../languages/index.ts';
import type { AnalysisOptions } from '../../workspace/open.ts';
import { isoTime } from '../gates/activity.ts';
import { described, jsonField, MANIFEST, openingOf, prose, README } from '../gates/purpose.ts';
import { languageName } from '../read-chunk.ts';
import { type Churn, type CommitLog, churnOf, DAY_MS } from './file-history.ts';
import { openFiles, type RepoFiles, readThrough } from './repo-files.ts';
import { LICENCE_FILE, licenceOf } from './spdx.ts';

/** What a repository is, by its files and its history. */
export interface RepoProfile {
  root: string;
  name: string;
  description: string | null;
  /** An SPDX expression; `other` if a licence file was not recognised. */
  license: string | null;
  size: { files: number; source_files: number; bytes: number };
  /** By their share of the bytes of source, vendored trees apart. */
  languages: { language: string; files: number; share: number }[];
  /** Null without a history. */
  activity: RepoActivity | null;
  maintenance: { status: 'active' | 'quiet' | 'dormant' | 'archived' | 'unknown'; reason: string };
  /** Which of these it has: `readme`, `tests`, `ci`, `changelog`, `contributing`, `security_policy`. */
  has: string[];
  incomplete?: BlindSpot[];
}

export interface RepoActivity extends Churn {
  last_commit: string;
  /** Null if the history was not read to its start. */
  first_commit: string | null;
  commits: number;
  authors: number;
  top_authors: Author[];
}

/** What a hosting service says of a repository. It is believed before the files. */
export interface HostFacts {
  name?: string | undefined;
  description?: string | null | undefined;
  license?: string | null | undefined;
  archived?: boolean | undefined;
}

const SIGNS = {
  readme: /^(?:\.github\/|docs\/)?readme\b/i,
  tests: { test: isTestPath },
  ci: /^(?:\.github\/workflows\/|\.circleci\/|\.buildkite\/|\.ci\/|\.gitlab-ci\.yml|\.travis\.yml|Jenkinsfile|azure-pipelines)/,
  changelog: /^(?:docs\/)?(?:changelog|changes|history|news)\b/i,
  contributing: /^(?:\.github\/|docs\/)?contributing\b/i,
  security_policy: /^(?:\.github\/|docs\/)?security\.(?:md|rst|txt)$/i,
};
const TOP_AUTHORS = 5;
const MAX_SECTIONS = 5;

export async function repoProfile(folder: string, options: AnalysisOptions = {}): Promise<RepoProfile> {
  const files = await openFiles(folder);
  const history = await readHistory(files.root, options);
  const log = 'unavailable' in history ? history : { commits: history.commitsOf(''), cut: history.cut };
  return describeRepo(files, log);
}

export async function describeRepo(files: RepoFiles, log: CommitLog | NoHistory, host: HostFacts = {}) {
  const name = host.name ?? basename(files.root);
  const topFiles = files.paths.filter((it) => !it.includes('/'));
  const stated = await readThrough(files, topFiles, (tree) => ({
    description: host.description || descriptionIn(tree, name),
    license: host.license || licenceIn(tree),
  }));
  const sources = files.paths.filter(
    (it) => (dialectOf(it) || isUnsupportedSource(it)) && !isVendoredFolder(folderOf(it)),
  );
  const cut = 'commits' in log && log.cut ? [{ file: '.', reason: `${log.cut}, so activity counts no more` }] : [];
  const incomplete = [...cut, ...files.skipped];
  const profile: RepoProfile = {
    root: files.root,
    name,
    ...stated,
    size: { files: files.paths.length, source_files: sources.length, bytes: sum(files.paths.map(files.sizeOf)) },
    languages: languagesOf(sources, files),
    activity: 'commits' in log ? activityOf(log) : null,
    maintenance: host.archived ? { status: 'archived', reason: 'its owner has archived it' } : maintenanceOf(log),
    has: Object.entries(SIGNS).flatMap(([name, sign]) => (files.paths.some((it) => sign.test(it)) ? name : [])),
    ...(incomplete[0] && { incomplete }),
  };
  return profile;
}

function descriptionIn(tree: FileTree, name: string): string | null {
  const texts = (kind: RegExp) => tree.paths.filter((it) => kind.test(it)).map((it) => tree.read(it) ?? '');
  // A README may open with news or sponsors, and only then say what the project is.
  const sections = texts(README).flatMap((it) => it.split(/^(?=#+ )|^---$/m, MAX_SECTIONS).map(prose));
  const opening = `${basename(name).toLowerCase()} is `;
  const definitions = sections.filter((it) => it.trim().toLowerCase().startsWith(opening));
  const candidates = [...texts(MANIFEST).map(described), ...definitions, ...texts(README).map(prose)];
  return candidates.map(openingOf).find((it) => it.includes(' ')) ?? null;
}

function licenceIn(tree: FileTree): string | null {
  const declared = tree.paths
    .filter((it) => MANIFEST.test(it))
    .map((path) => tree.read(path) ?? '')
    .map((text) => /^license\s*=\s*["']([^"'\r\n]+)/m.exec(text)?.[1] ?? jsonField(text, 'license'));
  const texts = tree.paths.filter((it) => LICENCE_FILE.test(it)).map((it) => tree.read(it) ?? '');
  const known = [...new Set(texts.flatMap((it) => licenceOf(it) ?? []))];
  // Only a manifest tells whether several licences are a choice.
  const expression = declared.find((it) => it && known.every((id) => it.includes(id)));
  return expression || known.join(' AND ') || (texts.length > 0 ? 'other' : null);
}

function languagesOf(sources: string[], { sizeOf }: RepoFiles): RepoProfile['languages'] {
  const nameOf = (path: string) =>
    supportFor(path)?.overview.componentExtensions?.find((it) => path.endsWith(`.${it}`)) ?? languageName(path);
  const groups = [...groupBy(sources, nameOf)];
  const rows = groups.map(([language, paths]) => ({ language, files: paths.length, bytes: sum(paths.map(sizeOf)) }));
  const total = sum(rows.map(({ bytes }) => bytes)) || 1;
  return rows
    .sort((a, b) => b.bytes - a.bytes || compareText(a.language, b.language))
    .map(({ bytes, ...row }) => ({ ...row, share: Math.round((1000 * bytes) / total) / 1000 }));
}

function activityOf({ commits, cut }: CommitLog): RepoActivity | null {
  if (!commits[0]) return null;
  const authors = authorsOf(commits);
  return {
    last_commit: isoTime(commits[0].time),
    first_commit: cut ? null : isoTime(commits.at(-1)!.time),
    commits: commits.length,
    ...churnOf(commits),
    authors: authors.length,
    top_authors: authors.slice(0, TOP_AUTHORS),
  };
}

/** A bot goes on updating dependencies long after the people have left. */
function maintenanceOf(log: CommitLog | NoHistory): RepoProfile['maintenance'] {
  if ('unavailable' in log) return { status: 'unknown', reason: log.unavailable };
  const last = log.commits.find(({ author }) => !author.endsWith('[bot]'));
  if (!last) return { status: 'unknown', reason: log.cut ?? 'it has no commit by a person' };
  const days = Math.max(0, Math.floor((Date.now() - last.time) / DAY_MS));
  const status = days <= 90 ? 'active' : days <= 365 ? 'quiet' : 'dormant';
  return { status, reason: `the last commit by a person is ${days} ${days === 1 ? 'day' : 'days'} old` };
}

/** A repository in any language may have tests, so the most common layouts count for all files. */
function isTestPath(path: string): boolean {
  if (supportFor(path)?.testing.isTest(path)) return true;
  return /(?:^|\/)(?:tests?|spec)\/|[._](?:test|spec)\.\w+$/.test(path);
}
