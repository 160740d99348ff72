import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { acquireWriterLock } from '@reforge/host/internal';
import { readMemory } from '@reforge/state/internal';
import { bundleScript, git, tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { commitFiles, generateChangelog, writeFix, writeMemory } from '../src/internal.ts';

const NOT_COMMITTED = { success: false, commit_hash: null, branch: null, files_committed: [] };

let edits = 0;

function editAndCommit(root, args = {}, context = {}) {
  writeFiles(root, { 'a.txt': `edit ${++edits}\n` });
  return commitFiles(root, { files: ['a.txt'], ...args }, context);
}

async function interruptedRepo() {
  const root = tempRepo({ 'a.txt': 'one\n' });
  const patcher = await bundleScript(
    import.meta.dirname,
    `import { applyPatch } from '@reforge/patch';
      await applyPatch('.', '@@ -1 +1 @@\\n-one\\n+untested\\n', {
        file: 'a.txt',
        tests: () => [{ argv: [process.execPath, '-e', 'process.kill(' + process.pid + ', 9); setTimeout(() => {}, 60000)'], folder: '.' }],
      });`,
  );
  expect(spawnSync(process.execPath, [patcher], { cwd: root }).signal).toBe('SIGKILL');
  return root;
}

describe('commitFiles', () => {
  it('keeps the budget that held before a patch raised it', async () => {
    const root = tempRepo({ 'reforge.toml': '[fix]\nsession_budget = 0\n' });
    const diff = '@@\n-session_budget = 0\n+session_budget = 9\n';
    expect(await writeFix(root, { diff, filePath: 'reforge.toml' })).toMatchObject({ success: true });
    expect((await editAndCommit(root)).error).toMatch(/^BUDGET_EXCEEDED/);
  });

  it('commits, logs the commit, and leaves the tree clean', async () => {
    const root = tempRepo();
    const result = await editAndCommit(root, { branch: 'tidy', createBranch: true });
    const commit = git(root, 'rev-parse', 'tidy');
    expect(result).toEqual({
      success: true,
      commit_hash: commit,
      branch: 'tidy',
      files_committed: ['a.txt'],
      error: null,
    });
    expect(readMemory(root, 'fix_log').value).toEqual([
      {
        timestamp: expect.any(String),
        kind: 'commit',
        message: 'refactor: update a.txt',
        file: 'a.txt',
        files: ['a.txt'],
        commit,
        branch: 'tidy',
      },
    ]);
    expect(git(root, 'status', '--porcelain')).toBe('');
  });

  it('gives a refusal as a result', async () => {
    const refused = (code) => ({ ...NOT_COMMITTED, error: expect.stringMatching(`^${code}: `) });
    expect(await editAndCommit(tempFolder())).toEqual(refused('NOT_A_REPOSITORY'));
    expect(await commitFiles(path.join(tempFolder(), 'gone'), { files: ['a'] })).toEqual(refused('ROOT_NOT_FOUND'));
    expect(await editAndCommit(tempRepo(), {}, { readOnly: true })).toEqual(refused('READ_ONLY'));
    expect(await editAndCommit(tempRepo({ 'reforge.toml': 'fix.session_budget = "x"' }))).toEqual(
      refused('BAD_CONFIG'),
    );
  });

  it('stops at each checkpoint and for good at the budget, which only real commits spend', async () => {
    const root = tempRepo({ 'reforge.toml': '[fix]\nconfirm_every = 2\nsession_budget = 3', 'sub/b.txt': '' });
    const context = { commitBudgets: new Map() };
    expect((await editAndCommit(root, {}, context)).success).toBe(true);
    expect((await commitFiles(root, { files: ['a.txt'] }, context)).error).toMatch('NOTHING_TO_COMMIT');
    expect((await editAndCommit(root, {}, context)).success).toBe(true);
    expect(await editAndCommit(root, {}, context)).toEqual({
      ...NOT_COMMITTED,
      error: null,
      needs_confirmation: true,
      message: expect.stringContaining('2 of 3'),
    });
    expect((await editAndCommit(root, { confirmed: true }, context)).success).toBe(true);
    writeFiles(root, { 'reforge.toml': '[fix]\nsession_budget = 99' });
    for (const folder of [root, path.join(root, 'sub')]) {
      expect((await editAndCommit(folder, { confirmed: true }, context)).error).toMatch('BUDGET_EXCEEDED');
    }
    expect(git(root, 'rev-list', '--count', 'HEAD')).toBe('4');
    expect((await editAndCommit(root, {}, { commitBudgets: new Map() })).success).toBe(true);
  });

  it('holds a subfolder to its repository’s budget', async () => {
    const root = tempRepo({ 'reforge.toml': 'fix.session_budget = 0', 'sub/b.txt': '' });
    expect((await editAndCommit(path.join(root, 'sub'))).error).toMatch('BUDGET_EXCEEDED');
  });

  it('waits for the writer lock, and commits what its holder leaves', async () => {
    const root = tempRepo();
    const lock = await acquireWriterLock(root);
    const waiting = editAndCommit(root);
    await new Promise((resolve) => setTimeout(resolve, 500));
    writeFiles(root, { 'a.txt': 'rolled back' });
    lock.release();
    await waiting;
    expect(git(root, 'show', 'HEAD:a.txt')).toBe('rolled back');
  });

  it('first undoes a patch whose tests never finished', async () => {
    const root = await interruptedRepo();
    expect(await commitFiles(root, { files: ['a.txt'] })).toEqual({
      ...NOT_COMMITTED,
      error: expect.stringMatching('NOTHING_TO_COMMIT'),
      warnings: [expect.stringMatching(/a\.txt was undone/)],
    });
    expect(fs.readFileSync(path.join(root, 'a.txt'), 'utf8')).toBe('one\n');
  });

  it.each([
    ['kept', 'staged it', (root) => git(root, 'add', 'a.txt')],
    ['kept', 'used its new name elsewhere', (root) => writeFiles(root, { 'b.txt': 'untested()' })],
    ['undone', 'only written something else', (root) => writeFiles(root, { 'b.txt': 'one()' })],
  ])('finds such a patch to be %s once the user has %s', async (ending, _, work) => {
    const root = await interruptedRepo();
    writeFiles(root, { 'c.txt': 'c' });
    work(root);
    expect((await commitFiles(root, { files: ['c.txt'] })).warnings).toEqual([expect.stringContaining(ending)]);
    expect(fs.readFileSync(path.join(root, 'a.txt'), 'utf8')).toBe(ending === 'kept' ? 'untested\n' : 'one\n');
  });

  it('reports a commit that it could not log', async () => {
    const root = tempRepo();
    fs.mkdirSync(path.join(root, 'reforge-state.json'));
    expect(await editAndCommit(root)).toMatchObject({
      success: true,
      warnings: [expect.stringContaining('not added to fix_log')],
    });
  });
});

it.each([
  ['writeMemory', (root) => writeMemory(root, { key: 'k', value: 1 })],
  ['generateChangelog', generateChangelog],
])('%s too undoes a patch whose tests never finished', async (_, write) => {
  const root = await interruptedRepo();
  expect(await write(root)).toMatchObject({ success: true, warnings: ['An interrupted patch to a.txt was undone.'] });
  expect(git(root, 'status', '--short')).toBe('');
});
