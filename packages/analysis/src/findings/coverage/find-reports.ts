// Looks for coverage reports where tools leave them. Git ignores most of them, so the disk is asked, not the tree.

import fs from 'node:fs';
import { attempt } from '@reforge/host/internal';
import { memoize } from '../../base/collections.ts';
import { baseName, compareText, foldersAbove, joinPath } from '../../base/paths.ts';
import { words } from '../../graph/framework-rule.ts';
import type { CoverageTools } from '../../languages/contract/coverage.ts';
import { SUPPORTS } from '../../languages/index.ts';

export interface ReportFile {
  path: string;
  /** In milliseconds since 1970. */
  modified: number;
  /** Changes whenever the file does. */
  stamp: string;
  /** For a tool's raw data, which says what ran but not what could have: the command that makes a report of it. */
  convertWith?: string;
}

const TOOLS = SUPPORTS.map(({ coverage }) => coverage);
/** Below each folder above the file. `*` is any one folder. */
const REPORT_FOLDERS = [
  '',
  ...words(
    'coverage coverage/* .coverage reports reports/coverage test-results build build/coverage target target/coverage',
  ),
  ...TOOLS.flatMap(({ folders }) => folders ?? []),
];
const REPORT_NAMES = [
  /^(?:.*lcov.*\.(?:info|dat)|.+\.(?:lcov|cov)|.*cover.*\.(?:out|txt|info|xml|json|profile)|.*cobertura.*\.xml|report\w*\.xml)$/i,
  ...TOOLS.flatMap(({ reportName }) => reportName ?? []),
];
const NAMES_OF_ANY_DATA = [...REPORT_NAMES, ...TOOLS.flatMap(({ own }) => own?.rawData ?? [])];
/** A run that writes a summary and a full report writes them within this time. */
const SAME_RUN_MS = 60_000;

/**
 * Finds the reports that could cover a file, newest first. No link is followed. Each folder is read once, so keep the
 * finder no longer than a query.
 */
export function reportFinder(top: string): (file: string) => ReportFile[] {
  const entriesOf = memoize((folder: string) => {
    const entries = attempt(() => fs.readdirSync(`${top}/${folder}`, { withFileTypes: true })) ?? [];
    const mayBeReport = (name: string) => NAMES_OF_ANY_DATA.some((it) => it.test(name));
    return {
      folders: new Set(entries.filter((it) => it.isDirectory()).map(({ name }) => name)),
      files: entries.filter((it) => it.isFile() && mayBeReport(it.name)).map(({ name }) => name),
    };
  });
  const below = (folder: string, part: string) => {
    const { folders } = entriesOf(folder);
    return (part === '*' ? [...folders] : folders.has(part) ? [part] : []).map((name) => joinPath(folder, name));
  };
  const expand = (start: string, pattern: string) =>
    (pattern.match(/[^/]+/g) ?? []).reduce((folders, part) => folders.flatMap((it) => below(it, part)), [start]);
  const usualAt = memoize((above: string) => REPORT_FOLDERS.flatMap((pattern) => expand(above, pattern)));
  const ownAt = memoize((pattern: string) => memoize((above: string) => expand(above, pattern)));
  const rank = ({ path, modified }: ReportFile) => modified - (path.endsWith('-summary.json') ? SAME_RUN_MS : 0);
  return (file) => {
    const own = TOOLS.find((it) => it.own?.files.test(file))?.own;
    const folders = foldersAbove(file).flatMap((above) => [
      ...usualAt(above),
      ...(own?.folders ?? []).flatMap((pattern) => ownAt(pattern)(above)),
      // Nx mirrors each project's path under one folder at the top.
      ...expand('', `coverage/${above}`),
    ]);
    return [...new Set(folders)]
      .flatMap((folder) => entriesOf(folder).files.flatMap((name) => asReport(top, joinPath(folder, name), own)))
      .sort((a, b) => rank(b) - rank(a) || compareText(a.path, b.path));
  };
}

function asReport(top: string, path: string, own: CoverageTools['own']): ReportFile | [] {
  const raw = own?.rawData.test(baseName(path)) && own;
  const isReport = raw || REPORT_NAMES.some((it) => it.test(baseName(path)));
  const stats = isReport && attempt(() => fs.lstatSync(`${top}/${path}`));
  if (!stats) return [];
  const stamp = `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.ino}`;
  return { path, modified: stats.mtimeMs, stamp, ...(raw && { convertWith: raw.convertWith }) };
}
