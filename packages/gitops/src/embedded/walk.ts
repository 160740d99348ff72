// Lists a folder's files as git would, without git.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, messageOf, type WorkTree } from '@reforge/host/internal';
import { GITLINK_MODE } from '../objects.ts';
import { type FileSurvey, NESTED_REPOSITORY } from '../survey.ts';
import { type IgnoreRules, isIgnored, rulesInside, rulesOutsideGit, withGitignore } from './ignore-rules.ts';
import { readIndexFile } from './index-file.ts';

/** `prefix` leads from the top of `tree` to `folder`. A folder that its repository ignores is walked as if alone. */
export function walkFolder(folder: string, tree: WorkTree | undefined, prefix: string): FileSurvey {
  const rules = tree && rulesInside(tree, prefix);
  if (!rules) return walk(rulesOutsideGit(folder), '', false);
  const survey = walk(rules, prefix, true);
  const seen = new Set(survey.files);
  const absent: string[] = [];
  for (const { file, hidden } of trackedEntries(tree, prefix)) {
    if (seen.has(file)) continue;
    if (fs.existsSync(path.join(folder, file))) survey.files.push(file);
    else if (hidden) absent.push(file);
  }
  return { ...survey, absent };
}

function walk(first: IgnoreRules, prefix: string, inRepository: boolean): FileSurvey {
  const survey: FileSurvey = { files: [], skipped: [] };
  const skip = (base: string, reason: string) =>
    survey.skipped.push({ file: base.slice(prefix.length, -1) || '.', reason });
  const pending = [{ base: prefix, inherited: first }];
  for (const { base, inherited } of pending) {
    let entries: fs.Dirent[];
    try {
      entries = fs.readdirSync(path.join(first.top, base), { withFileTypes: true });
    } catch (error) {
      skip(base, `the folder cannot be read (${messageOf(error)})`);
      continue;
    }
    const holds = (name: string) => base !== prefix && entries.some((entry) => entry.name === name);
    if (inRepository && holds('.git')) {
      skip(base, NESTED_REPOSITORY);
      continue;
    }
    const rules = holds('.gitignore') ? withGitignore(inherited, base) : inherited;
    for (const entry of entries) {
      if (entry.name === '.git' || entry.name === 'node_modules') continue;
      const file = base + entry.name + (entry.isDirectory() ? '/' : '');
      if (isIgnored(rules, file)) continue;
      if (entry.isDirectory()) pending.push({ base: file, inherited: rules });
      else if (entry.isFile() || entry.isSymbolicLink()) survey.files.push(file.slice(prefix.length));
    }
  }
  return survey;
}

/** An ignore rule does not hide a tracked file. */
export function trackedFiles(tree: WorkTree, prefix: string): string[] {
  return trackedEntries(tree, prefix).map(({ file }) => file);
}

function trackedEntries(tree: WorkTree, prefix: string): { file: string; hidden: boolean }[] {
  // A damaged index is one of the reasons for walking.
  return (attempt(() => readIndexFile(tree).entries) ?? [])
    .filter((entry) => entry.mode !== GITLINK_MODE && entry.path.startsWith(prefix))
    .map((entry) => ({ file: entry.path.slice(prefix.length), hidden: entry.hidden && entry.mode >> 12 === 0o10 }))
    .filter(({ file }) => file !== '' && !file.endsWith('/'));
}
