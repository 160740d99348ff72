// The files that Reforge itself writes in a repository.
import fs from 'node:fs';
import path from 'node:path';
import { findWorkTree, isTemporaryName, resolveInside, writeFileAtomic } from '@reforge/host/internal';

export const STATE_FILE = 'reforge-state.json';
export const CHANGELOG_FILE = 'REFORGE_CHANGES.md';

/** State with its backups and lock, the changelog, `.reforge-bak` copies and temporary files, in any folder. */
export function isReforgeFile(file: string): boolean {
  return (
    /reforge|REFORGE/.test(file) && file.split(/[\\/]/).some((name) => OWN_NAME.test(name) || isTemporaryName(name))
  );
}

/** Whether the text is a baseline or a report. Users name those files, so only their contents tell. */
export function isReforgeOutput(text: string): boolean {
  const head = text.slice(0, 4096);
  return OWN_OPENINGS.some((opening) => opening.test(head)) || (JSON_OPENING.test(head) && BASELINE_KEY.test(text));
}

/**
 * Adds Reforge's files to `.git/info/exclude`, if they are not there yet. Every write of this package calls it.
 * It never throws: where `.git` cannot be written, the files merely show as untracked.
 */
export function excludeReforgeFiles(root: string): void {
  const tree = findWorkTree(root);
  if (!tree) return;
  try {
    const file = resolveInside(tree.commonDir, 'info/exclude').absolute;
    // Latin-1 carries the user's lines through byte for byte.
    const text = fs.existsSync(file) ? fs.readFileSync(file, 'latin1') : '';
    const lines = new Set(text.split(/\r?\n/));
    const missing = OWN_PATTERNS.filter((pattern) => !lines.has(pattern));
    if (missing.length === 0) return;
    const added = `${text === '' || text.endsWith('\n') ? '' : '\n'}# Reforge\n${missing.join('\n')}\n`;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    writeFileAtomic(file, Buffer.from(text + added, 'latin1'));
  } catch {
    // The write that this tidies up for matters more.
  }
}

/** The same files, as git ignore patterns. */
const OWN_PATTERNS = [
  STATE_FILE,
  `${STATE_FILE}.bak.*`,
  `${STATE_FILE}.damaged.*`,
  `${STATE_FILE}.lock`,
  CHANGELOG_FILE,
  '*.reforge-bak',
  '*.reforge-bak.*',
  '.reforge-tmp-*',
];

/** Even that of a file with a comment or a merge conflict, which is about to be written again. */
const JSON_OPENING = /^\s*(?:\{|\/\/|<{7})/;
/** Anywhere, since a formatter may sort the keys. */
const BASELINE_KEY = /"reforge_baseline"\s*:/;

/** A tool's JSON, then SARIF, GitLab's, GitHub's, Markdown, `report` and `graph`, and the text of `scan` and of `check`. */
const OWN_OPENINGS = [
  /^\{\s*"root":\s*"(?:\/|\w:|\\)(?:[^"\\]|\\.)*",\s*"(?:summary|passed|score|assessment)":/,
  /^\{.*"driver":\s*\{\s*"name":\s*"Reforge"/s,
  /^\[\s*\{\s*"check_name":\s*"reforge\//,
  /^::(?:error|warning|notice) title=Reforge/,
  /^<!-- reforge -->/,
  /^(?:<!doctype html>\s*)?(?:<!--|\/\/|%%) reforge (?:report|graph)\b|^\{\s*"reforge_graph":/i,
  /^.+\r?\n[\d,]+ files?, [\d,]+ lines?, [\d,]+ functions? \(/,
  /^.+\r?\n.{0,5}Reforge check (?:passed|failed)/,
];

/** `.reforge-session.json` is the Python reforge-mcp's. `.reforge-cache` is for a CI that caches only inside the checkout. */
const OWN_NAME =
  /^reforge-state\.json($|\.(bak\.|damaged\.|lock$))|^REFORGE_CHANGES\.md$|\.reforge-bak($|\.)|^\.reforge-session\.json$|^\.reforge-cache$/;
