import fs from 'node:fs';
import path from 'node:path';
import { acquireWriterLock, hashContent } from '@reforge/host/internal';
import { git, tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, it, vi } from 'vitest';
import { applyChanges, applyPatch, pendingJournal, recoverJournal } from '../src/index.ts';
import { ALL_COMMITTED, create, edit, fromGit, modeOf, readTree, remove, testedBy } from './kit.ts';

const FAIL = 'process.exit(1)';
/** Says that it has begun, then runs until the file `go` appears. */
const WAIT = `fs.writeFileSync('begun', ''); setInterval(() => fs.existsSync('go') && process.exit(0), 10)`;
const backupsOf = (files) => files.map(({ backup }) => backup && fs.readFileSync(backup, 'utf8'));
const begun = (root) => vi.waitFor(() => fs.statSync(path.join(root, 'begun')), 60_000);

describe('a tested patch', () => {
  const before = { f: 'a\n', 'old/g': 'g\n' };
  const diff = edit('f', 'a', 'b') + remove('old/g', 'g') + create('new/deep/h', 'h');

  it('stays when its tests pass', async () => {
    const root = tempFolder(before);
    expect(
      await applyPatch(root, diff, { ...ALL_COMMITTED, ...testedBy(`console.log(fs.readFileSync('f','utf8'))`) }),
    ).toEqual({
      status: 'applied',
      files: [
        { file: 'f', change: 'modified', backup: null },
        { file: 'new/deep/h', change: 'created', backup: null },
        { file: 'old/g', change: 'deleted', backup: null },
      ],
      tests: [{ command: expect.stringContaining('-e'), folder: '.', result: 'passed', output: 'b\n\n' }],
      notices: [],
    });
    expect([readTree(root), fs.readdirSync(root), pendingJournal(root)]).toEqual([
      { f: 'b\n', 'new/deep/h': 'h\n' },
      ['f', 'new'],
      undefined,
    ]);
  });

  it('is undone when they fail, with modes and folders, and leaves no backup', async () => {
    const root = tempFolder(before);
    fs.chmodSync(path.join(root, 'f'), 0o751);
    fs.chmodSync(path.join(root, 'old'), 0o710);
    const { status, error } = await applyPatch(root, diff, testedBy(FAIL));
    expect([status, error.code, readTree(root), fs.readdirSync(root)]).toEqual([
      'rolled_back',
      'TESTS_FAILED',
      before,
      ['f', 'old'],
    ]);
    expect([modeOf(root, 'f'), modeOf(root, 'old'), pendingJournal(root)]).toEqual([0o751, 0o710, undefined]);
  });

  it('is undone at the timeout', async () => {
    const root = tempFolder(before);
    const { status, error } = await applyPatch(root, diff, {
      ...testedBy('setInterval(() => {}, 99)'),
      testTimeoutMs: 1,
    });
    expect([status, error.code, readTree(root)]).toEqual(['rolled_back', 'TESTS_TIMED_OUT', before]);
  });

  it('is undone on cancel', async () => {
    const root = tempFolder(before);
    const control = new AbortController();
    const outcome = applyPatch(root, diff, { ...testedBy(WAIT), signal: control.signal });
    await begun(root);
    control.abort();
    const { status, error } = await outcome;
    expect([status, error.code, readTree(root)]).toEqual(['rolled_back', 'CANCELLED', { ...before, begun: '' }]);
  });

  it.each([
    [false, 'rolled_back'],
    [true, 'applied'],
  ])('whose runner is missing, with optional %s, is %s', async (optional, status) => {
    const tests = () => [{ argv: ['no-such-runner'], folder: '.', optional }];
    expect((await applyPatch(tempFolder(before), diff, { tests })).status).toBe(status);
  });

  it('keeps the start and the end of a huge output', async () => {
    const { tests } = await applyPatch(
      tempFolder(before),
      diff,
      testedBy(`console.log('first' + '.'.repeat(13e6) + '\\x1b[31mlast')`),
    );
    expect(tests[0].output.replaceAll('.', '')).toBe('first\n[1000015 bytes left out]\nlast\n');
  });

  it('holds the lock through its tests, and is not recovered while it lives', async () => {
    const root = tempRepo({ ...before, 'sub/k': 'k\n' });
    const first = applyPatch(root, diff, { ...ALL_COMMITTED, ...testedBy(WAIT) });
    await begun(root);
    expect(pendingJournal(root)).toEqual({
      files: ['f', 'new/deep/h', 'old/g'],
      startedAt: expect.any(String),
      running: true,
    });
    await expect(recoverJournal(root, { waitMs: 0 })).rejects.toThrow('LOCK_BUSY');
    await expect(acquireWriterLock(root, { waitMs: 0 })).rejects.toThrow('LOCK_BUSY');
    expect((await applyPatch(path.join(root, 'sub'), edit('k', 'k', 'x'), { waitMs: 0 })).error.code).toBe('LOCK_BUSY');
    const second = applyPatch(root, edit('f', 'b', 'c'), ALL_COMMITTED);
    writeFiles(root, { go: '' });
    expect([(await first).status, (await second).status, readTree(root).f]).toEqual(['applied', 'applied', 'c\n']);
  });

  it('writes and runs nothing on a dry run', async () => {
    const root = tempFolder(before);
    const { status, files, tests } = await applyPatch(root, diff, { ...testedBy(FAIL), dryRun: true });
    expect([status, files.length, tests, readTree(root)]).toEqual(['planned', 3, [], before]);
  });

  it('never leaves a file with the size and second of the version it replaced', async () => {
    const root = tempFolder(before);
    const second = () => Math.floor(fs.statSync(path.join(root, 'f')).mtimeMs / 1000);
    const first = second();
    await applyPatch(root, edit('f', 'a', 'b'));
    expect(second()).toBeGreaterThan(first);
  });
});

describe("someone else's change", () => {
  const before = { f: 'a\nz\n', g: 'g\n', gone: 'x\n' };
  const diff = edit('f', 'a', 'b') + edit('g', 'g', 'G') + remove('gone', 'x') + create('made', 'm');
  const failAfter = (root, script) => applyPatch(root, diff, { ...ALL_COMMITTED, ...testedBy(`${script}; ${FAIL}`) });

  it('to the patched text keeps the whole of a failing patch, and the error says so', async () => {
    const root = tempFolder(before);
    const { status, error, files } = await failAfter(root, `fs.appendFileSync('f', 'mine')`);
    expect([status, readTree(root), backupsOf(files), pendingJournal(root)]).toEqual([
      'not_rolled_back',
      { f: 'b\nz\nmine', g: 'G\n', made: 'm\n' },
      [before.f, null, null, null],
      undefined,
    ]);
    expect(error.message).toContain(
      `f was changed by something else and is left as it is; its original is in ${files[0].backup}. The rest of the patch stays too`,
    );
  });

  it('to the original text stays, while the rest is undone to fit it', async () => {
    const root = tempFolder(before);
    const { status, files } = await failAfter(root, `fs.writeFileSync('f', 'a\\nmine')`);
    expect([status, readTree(root), backupsOf(files)]).toEqual([
      'not_rolled_back',
      { ...before, f: 'a\nmine' },
      [before.f, null, null, null],
    ]);
  });

  it('is kept and mentioned when the tests pass', async () => {
    const root = tempFolder({ f: 'a\n' });
    const { status, notices, files } = await applyPatch(
      root,
      edit('f', 'a', 'b'),
      testedBy(`fs.writeFileSync('f', 'theirs')`),
    );
    expect([status, notices]).toEqual(['applied', [expect.stringContaining('f was changed by something else')]]);
    expect([readTree(root), files[0].backup]).toEqual([{ f: 'theirs', 'f.reforge-bak': 'a\n' }, 'f.reforge-bak']);
  });

  it('stops a patch that was planned before it', async () => {
    const root = tempFolder({ f: 'a\n', g: 'g\n' });
    const tests = () => {
      writeFiles(root, { g: 'theirs' });
      return [];
    };
    const { status, error } = await applyPatch(root, edit('f', 'a', 'b') + edit('g', 'g', 'G'), {
      ...ALL_COMMITTED,
      tests,
    });
    expect([status, error.code, readTree(root)]).toEqual(['rolled_back', 'FILE_CHANGED', { f: 'a\n', g: 'theirs' }]);
  });

  it('cannot lead the rollback out of the root with a link', async () => {
    const [root, outside] = [tempFolder({ 'd/f': 'a\n' }), tempFolder({ f: 'b\n' })];
    const relink = `fs.rmSync('d', { recursive: true }); fs.symlinkSync(${JSON.stringify(outside)}, 'd'); ${FAIL}`;
    const { status, files } = await applyPatch(root, edit('d/f', 'a', 'b'), testedBy(relink));
    expect([status, readTree(outside), fs.readFileSync(files[0].backup, 'utf8')]).toEqual([
      'not_rolled_back',
      { f: 'b\n' },
      'a\n',
    ]);
  });
});

describe('backups', () => {
  it('are made of just what git does not hold, with its mode, and never replace one another', async () => {
    const root = tempRepo({ clean: 'a\n', dirty: 'old\n' });
    writeFiles(root, { dirty: 'a\n', loose: 'a\n' });
    fs.chmodSync(path.join(root, 'loose'), 0o600);
    const options = { readCommitted: fromGit(root) };
    const { files } = await applyPatch(
      root,
      edit('clean', 'a', 'b') + edit('dirty', 'a', 'b') + remove('loose', 'a'),
      options,
    );
    expect(files.map(({ backup }) => backup)).toEqual([null, 'dirty.reforge-bak', 'loose.reforge-bak']);
    await applyPatch(root, edit('dirty', 'b', 'c'), options);
    expect(readTree(root)).toEqual({
      clean: 'b\n',
      dirty: 'c\n',
      'dirty.reforge-bak': 'a\n',
      'dirty.reforge-bak.2': 'b\n',
      'loose.reforge-bak': 'a\n',
    });
    expect(modeOf(root, 'loose.reforge-bak')).toBe(0o600);
  });

  it('of an ignored file or a secret lie outside the tree, and are private', async () => {
    const root = tempFolder({ '.env': 'a\n', ignored: 'a\n' });
    const diff = edit('.env', 'a', 'b') + edit('ignored', 'a', 'b');
    const { files } = await applyPatch(root, diff, { listFiles: async () => ['.env'] });
    expect([backupsOf(files), readTree(root)]).toEqual([['a\n', 'a\n'], { '.env': 'b\n', ignored: 'b\n' }]);
    expect([modeOf(files[1].backup, ''), modeOf(files[1].backup, '..')].map((mode) => mode & 0o077)).toEqual([0, 0]);
  });
});

describe('the boundary', () => {
  function fenced() {
    const outer = tempFolder({ secret: 's\n', 'root/f': 'a\n' });
    const root = path.join(outer, 'root');
    git(root, 'init');
    git(root, 'init', '--bare', 'store');
    const links = { out: '..', peek: '../secret', dangling: '../nothing', meta: '.git', alias: 'f' };
    for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path.join(root, name));
    return { outer, root };
  }
  const { outer, root } = fenced();

  it.each([
    [create('../x', 'x'), 'OUTSIDE_ROOT'],
    [`--- /dev/null\n+++ ${outer}/x\n@@\n+x\n`, 'OUTSIDE_ROOT'],
    [create('out/x', 'x'), 'OUTSIDE_ROOT'],
    [create('dangling', 'x'), 'OUTSIDE_ROOT'],
    [edit('peek', 's', 'x'), 'OUTSIDE_ROOT'],
    ['diff --git a/f b/../x\nrename from f\nrename to ../x\n', 'OUTSIDE_ROOT'],
    ['diff --git a/../secret b/x\ncopy from ../secret\ncopy to x\n', 'OUTSIDE_ROOT'],
    ...['.git/hooks/x', '.GIT/x', 'sub/.git', 'git~1/x', '.git./x', 'meta/x', 'store/hooks/x'].map((file) => [
      create(file, 'x'),
      'INSIDE_GIT',
    ]),
    [remove('alias', 'a'), 'NOT_A_FILE'],
  ])('refuses %j', async (diff, code) => {
    expect((await applyPatch(root, diff)).error.code).toBe(code);
    expect([fs.readdirSync(outer), fs.readFileSync(path.join(root, 'f'), 'utf8')]).toEqual([['root', 'secret'], 'a\n']);
  });

  it('edits through a link inside the root, and keeps the link', async () => {
    const { root } = fenced();
    const { files } = await applyPatch(root, edit('alias', 'a', 'b'));
    expect([
      files[0].file,
      fs.readlinkSync(path.join(root, 'alias')),
      fs.readFileSync(path.join(root, 'f'), 'utf8'),
    ]).toEqual(['f', 'f', 'b\n']);
  });

  it('does not write through a hard link', async () => {
    const [root, outside] = [tempFolder(), tempFolder({ f: 'a\n' })];
    fs.linkSync(path.join(outside, 'f'), path.join(root, 'f'));
    await applyPatch(root, edit('f', 'a', 'b'), ALL_COMMITTED);
    expect([readTree(root), readTree(outside)]).toEqual([{ f: 'b\n' }, { f: 'a\n' }]);
  });

  it('refuses the whole patch for one read-only file', async () => {
    const root = tempFolder({ f: 'a\n', g: 'a\n' });
    fs.chmodSync(path.join(root, 'g'), 0o444);
    const { error } = await applyPatch(root, edit('f', 'a', 'b') + edit('g', 'a', 'b'));
    expect([error.problem, readTree(root)]).toEqual(['g is read-only', { f: 'a\n', g: 'a\n' }]);
  });
});

describe('whole-file changes', () => {
  const changes = [
    { file: 'f', expectedHash: hashContent('a'), content: new Uint8Array([0, 255]) },
    { file: 'g', expectedHash: hashContent('g'), content: null },
    { file: 'h', expectedHash: null, content: 'h', mode: 0o700 },
  ];

  it('are applied when every file is the expected one', async () => {
    const root = tempFolder({ f: 'a', g: 'g' });
    expect((await applyChanges(root, changes, ALL_COMMITTED)).status).toBe('applied');
    expect([readTree(root), modeOf(root, 'h')]).toEqual([{ f: '\0\xff', h: 'h' }, 0o700]);
  });

  it.each([
    [{ f: 'a', g: 'newer' }, changes, 'FILE_CHANGED'],
    [{ f: 'a' }, changes, 'FILE_CHANGED'],
    [{ f: 'a', g: 'g', h: '' }, changes, 'FILE_EXISTS'],
    [{ f: 'a' }, [changes[0], { ...changes[0], file: './f' }], 'BAD_CHANGE'],
  ])('are refused on %j', async (files, refused, code) => {
    const root = tempFolder(files);
    expect([(await applyChanges(root, refused)).error.code, readTree(root)]).toEqual([code, files]);
  });
});
