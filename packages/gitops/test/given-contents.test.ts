// A commit of given bytes holds those bytes, whatever was saved since.
import fs from 'node:fs';
import path from 'node:path';
import { git, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { createCommit } from '../src/index.ts';
import { addHook, BACK_ENDS, snapshot, status, using } from './helpers.ts';

const CHANGE = { 'a.txt': 'two\n', 'new.txt': 'new\n', 'gone.txt': null };

/** The change is on disk, beside work that the user has staged. */
function changedRepo() {
  const root = tempRepo({ 'a.txt': 'one\n', 'gone.txt': 'one\n', 'mine.txt': 'one\n', '.gitignore': '*.log\n' });
  writeFiles(root, { 'mine.txt': 'staged\n', 'a.txt': 'two\n', 'new.txt': 'new\n' });
  git(root, 'add', 'mine.txt');
  fs.rmSync(path.join(root, 'gone.txt'));
  return root;
}

function commit(root, change = CHANGE) {
  const contents = new Map(Object.entries(change).map(([file, text]) => [file, text && Buffer.from(text)]));
  return createCommit(root, { files: [...contents.keys()], contents, message: 'Change' });
}

describe.each(BACK_ENDS)('through %s', (backEnd) => {
  it('leaves the files clean when nothing was saved', async () => {
    const root = changedRepo();
    const made = await using(backEnd, () => commit(root));
    expect(made).toMatchObject({ files: ['a.txt', 'gone.txt', 'new.txt'], notices: [] });
    expect([status(root), git(root, 'diff-files', '--name-only')]).toEqual([['M  mine.txt'], '']);
  });

  it('leaves later saves in the work tree, and says so', async () => {
    const root = changedRepo();
    writeFiles(root, { 'a.txt': 'own\n', 'new.txt': 'new\nmine\n', 'gone.txt': 'back\n' });
    const { notices } = await using(backEnd, () => commit(root));
    expect(notices).toEqual(['changed by something else, which is left uncommitted: a.txt, new.txt, gone.txt']);
    expect(git(root, 'show', 'HEAD:a.txt', 'HEAD:new.txt', 'HEAD:mine.txt')).toBe('two\nnew\none');
    expect(status(root)).toEqual([' M a.txt', 'M  mine.txt', ' M new.txt', '?? gone.txt']);
  });

  it('keeps the mode of a script, in a root that is a subfolder', async () => {
    const root = tempRepo({ 'bin/run': 'one\n' });
    fs.chmodSync(path.join(root, 'bin/run'), 0o755);
    git(root, 'commit', '-am', 'Make it executable');
    fs.rmSync(path.join(root, 'bin/run'));
    await using(backEnd, () => commit(path.join(root, 'bin'), { run: 'two\n' }));
    expect(git(root, 'ls-tree', '-r', 'HEAD')).toMatch(/^100755 .*bin\/run$/);
    expect([git(root, 'show', 'HEAD:bin/run'), status(root)]).toEqual(['two', [' D bin/run']]);
  });

  it('changes nothing when it refuses', async () => {
    const root = changedRepo();
    writeFiles(root, { 'debug.log': 'x' });
    const before = snapshot(root);
    const refuses = (call, reason) => expect(using(backEnd, call)).rejects.toThrow(reason);
    await refuses(() => commit(root, { 'a.txt': 'one\n' }), /NOTHING_TO_COMMIT/);
    await refuses(() => commit(root, { 'debug.log': 'x' }), /FILE_IGNORED/);
    await refuses(() => createCommit(root, { files: ['a.txt'], contents: new Map(), message: 'x' }), /NO_CONTENTS/);
    expect(snapshot(root)).toEqual(before);
  });
});

it('stores what git add would: filters run, and line ends convert unless they are committed as CRLF', async () => {
  const root = tempRepo({ 'old.txt': 'one\r\n' });
  const change = { 'old.txt': 'two\r\n', 'new.txt': 'new\r\n', 'loud.up': 'quiet\n' };
  writeFiles(root, { ...change, '.git/info/attributes': '* text=auto\n*.up filter=up\n' });
  git(root, 'config', 'filter.up.clean', 'tr a-z A-Z');
  await commit(root, change);
  expect(git(root, 'show', 'HEAD:old.txt', 'HEAD:new.txt', 'HEAD:loud.up')).toBe('two\r\nnew\nQUIET');
  expect(status(root)).toEqual([]);
});

it('keeps what lies outside a sparse checkout', async () => {
  const root = tempRepo({ 'near/a.txt': 'one\n', 'far/b.txt': 'one\n' });
  git(root, 'sparse-checkout', 'set', '--sparse-index', 'near');
  addHook(root, 'pre-commit', 'git add -u');
  writeFiles(root, { 'near/a.txt': 'two\n' });
  expect((await commit(root, { 'near/a.txt': 'two\n' })).files).toEqual(['near/a.txt']);
  expect(status(root)).toEqual([]);
});

describe('with hooks', () => {
  it('shows them the change alone, and puts the index back if they refuse', async () => {
    const root = changedRepo();
    addHook(root, 'pre-commit', 'git diff --cached --name-only --no-renames; exit 1');
    const before = snapshot(root);
    await expect(commit(root)).rejects.toThrow(/COMMIT_REFUSED: .*\na.txt\ngone.txt\nnew.txt;/);
    expect(snapshot(root)).toEqual(before);
  });

  it('takes their formatting, but not a save made while they run', async () => {
    const root = changedRepo();
    addHook(root, 'pre-commit', 'echo tidy > a.txt; git add a.txt; echo mine >> new.txt');
    await commit(root);
    expect(git(root, 'show', 'HEAD:a.txt', 'HEAD:new.txt')).toBe('tidy\nnew');
    expect(status(root)).toEqual(['M  mine.txt', ' M new.txt']);
  });

  it('refuses an earlier save, which a pre-commit hook could stage', async () => {
    const root = changedRepo();
    addHook(root, 'pre-commit', 'git add a.txt');
    writeFiles(root, { 'a.txt': 'two\nmine\n' });
    const before = snapshot(root);
    await expect(commit(root)).rejects.toThrow(/FILE_CHANGED: .*a.txt/);
    expect(snapshot(root)).toEqual(before);
  });

  it('leaves nothing staged in reverse when they commit again', async () => {
    const root = changedRepo();
    addHook(root, 'post-commit', '[ -e log.txt ] || { echo x > log.txt; git add log.txt; git commit -m Log; }');
    await commit(root);
    expect([git(root, 'log', '--format=%s'), status(root)]).toEqual(['Log\nChange\nstart', ['M  mine.txt']]);
  });

  it('never undoes a commit that comes in between', async () => {
    const root = changedRepo();
    const meanwhile = 'env -u GIT_INDEX_FILE git -c core.hooksPath=/dev/null commit -m Mine mine.txt';
    addHook(root, 'pre-commit', meanwhile);
    await expect(commit(root)).rejects.toThrow(/COMMIT_REFUSED/);
    expect([git(root, 'log', '--format=%s'), git(root, 'show', 'HEAD:mine.txt')]).toEqual(['Mine\nstart', 'staged']);
    expect(status(root)).toEqual([' M a.txt', ' D gone.txt', '?? new.txt']);
  });
});
