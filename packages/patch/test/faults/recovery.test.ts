import fs from 'node:fs';
import path from 'node:path';
import { hashContent, stateFolder } from '@reforge/host/internal';
import { git, tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { applyPatch, pendingJournal, recoverJournal } from '../../src/index.ts';
import { edit, fromGit, readTree } from '../kit.ts';
import { KILL_WRITER, writerIn } from './harness.ts';

const write = writerIn(tempFolder());
const BEFORE = { f: 'a\n', 'sub/g': 'g\n' };

/** Leaves a patch whose writer was killed while its tests ran. */
function interrupt(root, head = BEFORE) {
  const committed = Object.fromEntries(Object.entries(head).map(([file, text]) => [path.join(root, file), text]));
  expect(
    write({ root, committed, diff: edit('f', 'a', 'b') + edit('sub/g', 'g', 'G'), script: KILL_WRITER }).status,
  ).toBe('killed');
  return root;
}

function journalOf(root) {
  const journals = path.join(process.env.REFORGE_STATE_DIR, 'journals');
  const holdsRoot = (folder) => readIfThere(path.join(folder, 'journal.json')).includes(path.basename(root));
  return fs
    .readdirSync(journals)
    .map((name) => path.join(journals, name))
    .find(holdsRoot);
}

const readIfThere = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');
const recover = (root) => recoverJournal(root, { readCommitted: fromGit(root) });

describe('an interrupted patch', () => {
  it('is reported by reading, and undone by the next write, even a refused one', async () => {
    const root = interrupt(tempRepo(BEFORE));
    expect(pendingJournal(root)).toEqual({ files: ['f', 'sub/g'], startedAt: expect.any(String), running: false });
    expect([pendingJournal(path.join(root, 'sub')).files, pendingJournal(tempFolder())]).toEqual([['g'], undefined]);
    expect((await applyPatch(root, edit('f', 'b', 'c'), { dryRun: true })).notices).toEqual([
      expect.stringContaining('unfinished'),
    ]);
    expect(readTree(root).f).toBe('b\n');
    const { status, notices } = await applyPatch(path.join(root, 'sub'), edit('g', 'G', 'x'));
    expect([status, notices]).toEqual(['refused', ['An interrupted patch to f, sub/g was undone.']]);
    expect([readTree(root), pendingJournal(root)]).toEqual([BEFORE, undefined]);
  });

  it('is found from a nested root outside git', async () => {
    const root = interrupt(tempFolder(BEFORE));
    await recoverJournal(path.join(root, 'sub'));
    expect(readTree(root)).toEqual(BEFORE);
  });

  it('is kept whole once any of it has been committed', async () => {
    const root = interrupt(tempRepo(BEFORE));
    git(root, 'commit', '--message', 'keep', 'f');
    expect(await recover(root)).toEqual([expect.stringContaining('has been committed since, and is kept')]);
    expect(readTree(root)).toEqual({ f: 'b\n', 'sub/g': 'G\n' });
  });

  it('is seen to be committed though git converted its line ends', async () => {
    const root = tempRepo(BEFORE);
    git(root, 'config', 'core.autocrlf', 'true');
    writeFiles(root, { f: 'a\r\n' });
    git(interrupt(root), 'commit', '--message', 'keep', 'f');
    await recover(root);
    expect(readTree(root).f).toBe('b\r\n');
  });

  it('is not taken for committed when it only reverts uncommitted work', async () => {
    const head = { ...BEFORE, f: 'b\n' };
    const root = tempRepo(head);
    writeFiles(root, BEFORE);
    git(interrupt(root, head), 'commit', '--allow-empty', '--message', 'unrelated');
    await recover(root);
    expect(readTree(root)).toEqual(BEFORE);
  });

  it('is kept whole once its text has been edited', async () => {
    const root = interrupt(tempRepo(BEFORE));
    writeFiles(root, { f: 'b\nmore\n' });
    const [notice] = await recover(root);
    expect(notice).toContain('has been edited since, and is kept whole');
    expect([readTree(root), readIfThere(/original is in (.*)\.$/.exec(notice)[1]), pendingJournal(root)]).toEqual([
      { f: 'b\nmore\n', 'sub/g': 'G\n' },
      'a\n',
      undefined,
    ]);
  });

  it('is undone around a file that was saved from its original text', async () => {
    const root = interrupt(tempRepo(BEFORE));
    writeFiles(root, { f: 'a\nmore\n' });
    expect(await recover(root)).toEqual([expect.stringContaining('was undone, but f was changed by something else')]);
    expect(readTree(root)).toEqual({ ...BEFORE, f: 'a\nmore\n' });
  });

  it('stops the next write, once, if it is built on but not all there', async () => {
    const root = interrupt(tempRepo(BEFORE));
    git(root, 'commit', '--message', 'keep', 'f');
    git(root, 'checkout', 'sub/g');
    await expect(recover(root)).rejects.toThrow(/PATCH_INCOMPLETE: .* committed since, but is missing from sub\/g/);
    expect([readTree(root), await recover(root)]).toEqual([{ ...BEFORE, f: 'b\n' }, []]);
  });

  it.each([
    ['undone', {}, { f: 'a\n', '.env': 'KEY=old\n' }],
    ['kept whole', { '.env': 'KEY=new\nB=1\n' }, { f: 'b\n', '.env': 'KEY=new\nB=1\n' }],
  ])('with a journal of an earlier release is %s, and its backup leaves the tree', async (ending, saved, after) => {
    const root = tempFolder({ f: 'b\n', '.env': 'KEY=new\n', '.env.reforge-bak': 'KEY=old\n', ...saved });
    const stored = JSON.parse(readIfThere(path.join(import.meta.dirname, 'stored-journal.json')));
    const record = { ...stored.record, root };
    writeFiles(
      path.join(stateFolder(), 'journals', `${hashContent(root).slice(0, 16)}_49b4da70-4261-103507-3f96615e`),
      {
        'journal.json': JSON.stringify({ ...stored, checksum: hashContent(JSON.stringify(record)), record }),
        ...Object.fromEntries(['a\n', 'KEY=old\n'].map((text) => [`${hashContent(text)}.original`, text])),
      },
    );
    expect([await recoverJournal(root), readTree(root)]).toEqual([[expect.stringContaining(ending)], after]);
  });

  it('is never restored from a damaged copy', async () => {
    const root = interrupt(tempRepo(BEFORE));
    const journal = journalOf(root);
    for (const name of fs.readdirSync(journal).filter((name) => name.endsWith('.original')))
      writeFiles(journal, { [name]: '' });
    await expect(recover(root)).rejects.toThrow('missing or damaged');
    expect(readTree(root)).toEqual({ f: 'b\n', 'sub/g': 'G\n' });
  });

  it('has its journal set aside, originals and all, when that is damaged', async () => {
    const root = interrupt(tempRepo(BEFORE));
    writeFiles(journalOf(root), { 'journal.json': '{' });
    const [notice] = await recover(root);
    expect(Object.values(readTree(/are in (.*)\.$/.exec(notice)[1]))).toEqual(expect.arrayContaining(['a\n', 'g\n']));
  });
});
