import { git, tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { afterEach, expect, test, vi } from 'vitest';
import { fileHistory, listTree, repoProfile } from '../../src/internal.ts';

afterEach(() => vi.unstubAllEnvs());

const SHOP = {
  'README.md': '# Shop\n\n[![ci](a.svg)](b)\n\nSells things to people.\n',
  LICENSE: 'Apache License\n  Version 2.0, January 2004\n',
  '.gitignore': 'out\n',
  'src/a.py': 'x = 1\n'.repeat(30),
  'src/deep/b.TS': '',
  'tests/b.ts': 'let x\n'.repeat(10),
  'vendor/c.go': 'package c\n',
  'out/d.py': '',
};

test('a profile says what a repository is, and whether people still work on it', async () => {
  vi.stubEnv('GIT_COMMITTER_DATE', '2020-01-02T03:04:05Z');
  const root = tempRepo(SHOP);
  vi.unstubAllEnvs();
  writeFiles(root, { 'lock.txt': '' });
  git(root, 'add', '.');
  git(root, 'commit', '-m', 'bump', '--author', 'renovate[bot] <bot@example.com>');
  expect(await repoProfile(root)).toMatchObject({
    description: 'Sells things to people.',
    license: 'Apache-2.0',
    size: { files: 8, source_files: 3 },
    languages: [{ language: 'python', files: 1, share: 0.75 }, { language: 'typescript', files: 1, share: 0.25 }, {}],
    activity: { commits: 2, last_30d: 1, first_commit: '2020-01-02T03:04:05Z', authors: 2 },
    maintenance: { status: 'dormant' },
    has: ['readme', 'tests'],
  });
  expect(await repoProfile(tempFolder({ COPYING: 'Mine.' }))).toMatchObject({
    license: 'other',
    activity: null,
    maintenance: { status: 'unknown' },
  });
});

test('the description is the paragraph that says what the project is', async () => {
  const folder = tempFolder({ 'shop/README.md': '## News\n\nVersion 2 is out now.\n\n---\n\nShop is a store.\n' });
  expect((await repoProfile(`${folder}/shop`)).description).toBe('Shop is a store.');
});

test('a tree is listed by folder and extension', async () => {
  const root = tempRepo(SHOP);
  expect(await listTree(root, { extension: '.ts' })).toMatchObject({
    matched: 2,
    files: ['tests/b.ts', 'src/deep/b.TS'],
  });
  expect(await listTree(root, { path: './src/' })).toEqual({
    root,
    matched: 2,
    returned: 2,
    folders: [{ path: 'src/deep', files: 1 }],
    files: ['src/a.py', 'src/deep/b.TS'],
  });
  await expect(listTree(root, { path: 'out' })).rejects.toThrow(/^FILE_NOT_FOUND/);
  await expect(listTree(root, { path: '..' })).rejects.toThrow(/^OUTSIDE_ROOT/);
});

test("a file's history follows renames, and counts what it does not list", async () => {
  const root = tempRepo(SHOP);
  git(root, 'mv', 'src/a.py', 'src/z.py');
  git(root, 'commit', '-m', 'Rename');
  writeFiles(root, { 'src/z.py': 'y = 2\n' });
  git(root, 'commit', '-am', 'Rewrite', '--author', 'Other <other@example.com>');
  expect(await fileHistory(root, { file: 'src/z.py', limit: 2 })).toMatchObject({
    total_commits: 3,
    churn: { last_30d: 3 },
    renamed_from: ['src/a.py'],
    commits: [
      { message: 'Rewrite', author: 'Other' },
      { message: 'Rename', change: 'renamed' },
    ],
    authors: [
      { name: 'Test', commits: 2 },
      { name: 'Other', commits: 1 },
    ],
  });
  await expect(fileHistory(root, { file: 'never.py' })).rejects.toThrow(/^FILE_NOT_FOUND/);
  await expect(fileHistory(tempFolder(SHOP), { file: 'LICENSE' })).rejects.toThrow(/^NO_HISTORY/);
});
