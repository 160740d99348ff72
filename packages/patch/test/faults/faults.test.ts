// The fault run. `REFORGE_FAULT_KILLS=200` gives the long form, and `REFORGE_FAULT_DISK` names a small disk to fill.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isTemporaryName } from '@reforge/host/internal';
import { tempFolder, writeFiles } from '@reforge/testkit';
import fc from 'fast-check';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { pendingJournal, recoverJournal } from '../../src/index.ts';
import { create, edit, modeOf, readTree, remove } from '../kit.ts';
import { KILL_WRITER, writerIn } from './harness.ts';

const KILLS = Number(process.env.REFORGE_FAULT_KILLS ?? 10);
const timeout = 120_000 + KILLS * 5000;

const BULK = 'a line of a day of work\r\n'.repeat(800);
const BEFORE = {
  clean: 'c\n',
  'src/dirty': `d\r\n${BULK}`,
  'src/run': 'r\n',
  'old/gone': 'g\n',
  moved: BULK,
  bystander: 'b',
};
const AFTER = {
  clean: 'C\n',
  'src/dirty': `D\r\n${BULK}`,
  'src/run': 'R\n',
  'new/deep/made': 'm\n',
  'src/moved': BULK,
  bystander: 'b',
};
const BACKUPS = {
  'src/dirty.reforge-bak': BEFORE['src/dirty'],
  'src/run.reforge-bak': 'r\n',
  'moved.reforge-bak': BULK,
};
const DIFF = `${edit('clean', 'c', 'C') + edit('src/dirty', 'd', 'D') + edit('src/run', 'r', 'R') + remove('old/gone', 'g') + create('new/deep/made', 'm')}diff --git a/moved b/src/moved\nrename from moved\nrename to src/moved\n`;
const SCRIPTS = { untested: undefined, passing: '', failing: 'process.exit(1)' };

// Outside the test run's own folder, which another user cannot enter.
const shared = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'reforge-faults-')));
fs.chmodSync(shared, 0o755);
afterAll(() => fs.rmSync(shared, { recursive: true, force: true }));
const write = writerIn(shared);

function newJob(tests, root = tempFolder()) {
  writeFiles(root, BEFORE);
  fs.chmodSync(path.join(root, 'src/run'), 0o750);
  const committed = { [path.join(root, 'clean')]: 'c\n', [path.join(root, 'old/gone')]: 'g\n' };
  return { root, diff: DIFF, script: SCRIPTS[tests], committed };
}

/** And no copy of any but its backup lies in the tree. */
function expectEachFileWhole(root, label) {
  const tree = readTree(root);
  for (const file of Object.keys({ ...BEFORE, ...AFTER }))
    expect([BEFORE[file], AFTER[file]], `${label}: ${file}`).toContain(tree[file]);
  for (const [file, content] of Object.entries(tree))
    if (!(file in BEFORE || file in AFTER || file in BACKUPS))
      expect([isTemporaryName(path.basename(file)), content], `${label}: ${file}`).toEqual([true, '']);
}

/** Exactly one of the two trees, with no litter, and the one that the writer's answer promised. */
function expectSettled(root, status, mayApply, label) {
  const isApplied = mayApply && (status === 'killed' ? readTree(root).clean === AFTER.clean : status === 'applied');
  expect(status, label).toMatch(/^(killed|applied|refused|rolled_back|not_rolled_back)$/);
  expect(readTree(root), label).toEqual(isApplied ? { ...AFTER, ...BACKUPS } : BEFORE);
  expect([fs.existsSync(path.join(root, 'new')), modeOf(root, 'src/run')], label).toEqual([isApplied, 0o750]);
  return isApplied ? 'after' : 'before';
}

function tally() {
  const counts = {};
  afterAll(() => process.env.REFORGE_FAULT_KILLS && console.log(counts));
  return (key) => {
    counts[key] = (counts[key] ?? 0) + 1;
  };
}

describe('no byte is lost', () => {
  const count = tally();
  const steps = Object.fromEntries(Object.keys(SCRIPTS).map((tests) => [tests, write(newJob(tests)).calls]));
  const points = (numRuns) =>
    fc
      .sample(fc.noBias(fc.tuple(fc.constantFrom(...Object.keys(SCRIPTS)), fc.nat(), fc.nat())), { seed: 7, numRuns })
      .map(([tests, n, again]) => ({ tests, at: 1 + (n % steps[tests]), again }));

  it(`in ${KILLS} kills, some with a second kill during recovery`, { timeout }, async () => {
    for (const { tests, at, again } of points(KILLS)) {
      const job = newJob(tests);
      const label = `${tests}, killed at step ${at}`;
      const duringTests = again % 10 === 0;
      // A state folder that is already there, or a clock that ticks, makes a run a few steps shorter.
      let { status } = duringTests
        ? write({ ...job, script: KILL_WRITER })
        : write({ ...job, fault: { kind: 'kill', at } });
      if (status !== 'killed') {
        Object.assign(job, newJob(tests));
        status = write({ ...job, fault: { kind: 'kill', at: at >> 1 } }).status;
      }
      expect(status, label).toBe('killed');
      expectEachFileWhole(job.root, label);
      if (again % 3 === 0 && pendingJournal(job.root)) {
        const second = write({ ...job, diff: undefined, fault: { kind: 'kill', at: 1 + (again % 61) } });
        if (second.status === 'killed') count('kills during recovery');
        expectEachFileWhole(job.root, label);
      }
      await recoverJournal(job.root);
      count(`kill: ${expectSettled(job.root, status, tests !== 'failing' && !duringTests, label)}`);
      fs.rmSync(job.root, { recursive: true });
    }
  });

  it.each(['ENOSPC', 'EROFS', 'EIO'])('when the disk answers %s', { timeout }, async (kind) => {
    for (const { tests, at } of points(Math.ceil(KILLS / 5))) {
      const job = newJob(tests);
      const label = `${tests}, ${kind} at step ${at}`;
      const { status, backups } = write({ ...job, fault: { kind, at } });
      expectEachFileWhole(job.root, label);
      if (status === 'rolled_back' || status === 'refused') {
        expect(readTree(job.root), label).toMatchObject(BEFORE);
        // The disk may have refused to remove a backup, which the answer must then name, or an empty folder.
        for (const backup of backups) fs.rmSync(path.resolve(job.root, backup));
        for (const folder of ['new/deep', 'new'].map((name) => path.join(job.root, name))) {
          if (kind !== 'ENOSPC' && fs.existsSync(folder)) fs.rmdirSync(folder);
        }
      }
      await recoverJournal(job.root);
      expectSettled(job.root, status, tests !== 'failing', label);
      count(`${kind}: ${status}`);
    }
  });

  it.skipIf(process.platform === 'win32')('to read-only files and folders', { timeout }, () => {
    // Permissions do not bind root.
    const user = process.getuid() === 0 ? { uid: 65_534, gid: 65_534 } : {};
    const places = ['src', 'old/gone', 'old', '.', 'clean', 'src/dirty', 'moved', '../state'].slice(
      0,
      Math.ceil(KILLS / 9),
    );
    for (const [place, when] of places.flatMap((place) => [
      [place, 'before'],
      [place, 'during the tests'],
    ])) {
      const home = fs.mkdtempSync(path.join(shared, 'case-'));
      const job = { ...newJob('failing', path.join(home, 'root')), state: path.join(home, 'state'), user };
      fs.mkdirSync(job.state);
      const everything = () => ['.', ...fs.readdirSync(home, { recursive: true })].map((name) => path.join(home, name));
      if (user.uid) for (const file of everything()) fs.chownSync(file, user.uid, user.gid);
      if (when === 'before') fs.chmodSync(path.join(job.root, place), 0o555);
      const { status } = write({ ...job, script: `fs.chmodSync(${JSON.stringify(place)}, 0o555); process.exit(1)` });
      expectEachFileWhole(job.root, `${place} ${when}`);
      for (const file of everything()) fs.chmodSync(file, fs.statSync(file).mode | 0o200);
      write({ ...job, diff: undefined });
      expectSettled(job.root, status, false, `${place} read-only ${when}`);
      count(`read-only: ${status}`);
    }
  });

  it.runIf(process.env.REFORGE_FAULT_DISK)('on a disk that is really full', { timeout }, () => {
    for (const [round, { tests, again }] of points(Math.ceil(KILLS / 10)).entries()) {
      const home = fs.realpathSync(fs.mkdtempSync(path.join(process.env.REFORGE_FAULT_DISK, 'case-')));
      const job = { ...newJob(tests, path.join(home, 'root')), state: path.join(home, 'state') };
      vi.stubEnv('REFORGE_STATE_DIR', job.state);
      const ballast = path.join(home, 'ballast');
      const { bavail, bsize } = fs.statfsSync(home);
      const filledByTests = round % 4 === 0;
      if (filledByTests) job.script = `fs.writeFileSync('../ballast', Buffer.alloc(${bavail * bsize}))`;
      else fs.writeFileSync(ballast, Buffer.alloc((bavail - (again % 50)) * bsize));
      const { status } = write(job);
      expectEachFileWhole(job.root, `round ${round}`);
      fs.rmSync(ballast);
      write({ ...job, diff: undefined });
      expectSettled(job.root, status, tests !== 'failing' && !filledByTests, `round ${round}`);
      count(`full disk: ${status}`);
      fs.rmSync(home, { recursive: true });
    }
  });
});
