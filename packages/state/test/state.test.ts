import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { backupsFolder } from '@reforge/host/internal';
import { bundleScript, git, tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { isReforgeFile, readMemory, recordFix, recordHealth, writeChangelog, writeMemory } from '../src/index.ts';

const STATE = 'reforge-state.json';
const read = (root, file = STATE) => fs.readFileSync(path.resolve(root, file), 'utf8');
/** In the state folder. */
const named = (root, part) =>
  fs
    .readdirSync(backupsFolder(root))
    .filter((name) => name.includes(part))
    .sort()
    .map((name) => path.join(backupsFolder(root), name));
const script = (body) =>
  bundleScript(import.meta.dirname, `import fs from 'node:fs'; import { writeMemory } from '../src/index.ts'; ${body}`);

afterEach(() => vi.restoreAllMocks());

describe('memory', () => {
  it('keeps any value under any key, and is read without writing', async () => {
    const root = tempFolder();
    const keys = ['__proto__', 'constructor', '', 'é "k"'];
    for (const key of keys) expect(readMemory(root, key)).toEqual({ value: null, found: false, notices: [] });
    expect(fs.readdirSync(root)).toEqual([]);
    const value = JSON.parse('{"__proto__": [null, 1e21, 0.1, "NaN, ] // /* \\" \\ud800"]}');
    for (const key of keys) expect(await writeMemory(root, key, value)).toEqual({ previousValue: null, notices: [] });
    for (const key of keys) expect(await writeMemory(root, key, null)).toEqual({ previousValue: value, notices: [] });
    expect(readMemory(root, '__proto__')).toEqual({ value: null, found: true, notices: [] });
  });

  it('keeps a value that was written over a list, when the list next grows', async () => {
    const root = tempFolder();
    await writeMemory(root, 'fix_log', 'mine');
    await recordFix(root, { files: ['a.ts'] });
    await recordHealth(root, { score: 80 });
    const timestamp = expect.stringMatching(/^\d{4}-.*Z$/);
    expect(JSON.parse(read(root))).toEqual({
      created_at: timestamp,
      last_scan: timestamp,
      architecture_hypothesis: null,
      health_history: [{ timestamp, score: 80 }],
      fix_log: ['mine', { timestamp, files: ['a.ts'], file: 'a.ts' }],
      pending_fixes: [],
    });
  });

  it('keeps all 800 keys when 8 processes write 100 each', async () => {
    const root = tempRepo();
    const writer = await script("for (let n = 0; n < 100; n++) await writeMemory('.', process.argv[2] + n, n);");
    const names = [...'abcdefgh'];
    const run = (name) =>
      promisify(execFile)(process.execPath, [writer, name], {
        cwd: root,
        env: { ...process.env, REFORGE_STATE_DIR: tempFolder() },
      });
    await Promise.all(names.map(run));
    const written = names.flatMap((name) => Array.from({ length: 100 }, (_, n) => [name + n, n]));
    expect(JSON.parse(read(root))).toMatchObject(Object.fromEntries(written));
    expect(fs.readdirSync(root)).toEqual(['.git', STATE]);
    expect(read(root, '.git/info/exclude').match(/# Reforge/g)).toHaveLength(1);
  });

  it('is wholly old or wholly new after a kill at each step of a write, and the next write tidies up', async () => {
    const root = tempFolder({ 'mine.tmp': 'x' });
    const writer = await script(`
      let left = Number(process.argv[2]);
      for (const step of ['writeFileSync', 'renameSync', 'rmSync', 'unlinkSync', 'rmdirSync']) {
        const real = fs[step];
        fs[step] = (...args) => (left-- === 0 ? process.kill(process.pid, 'SIGKILL') : real(...args));
      }
      await writeMemory('.', 'key', 'new');`);
    const outcomes = new Set();
    for (let step = 0, killed = true; killed; step++) {
      await writeMemory(root, 'key', 'old');
      expect(fs.readdirSync(root)).toEqual(['mine.tmp', STATE]);
      killed = (await once(spawn(process.execPath, [writer, step], { cwd: root }), 'exit'))[0] !== 0;
      outcomes.add(`${killed ? 'killed' : 'done'} ${JSON.parse(read(root)).key}`);
    }
    expect([...outcomes]).toEqual(['killed old', 'killed new', 'done new']);
  });
});

describe('the state file', () => {
  it('opens whole as Python wrote it, numbers included', async () => {
    const python =
      '{\n  "created_at": "2025-01-02T03:04:05.678901+00:00",\n  "embeddings_cache": {"caf\\u00e9": [NaN, -Infinity, 12345678901234567890]}\n}';
    const root = tempFolder({ [STATE]: python, [`${STATE}.bak.20250102T030405`]: '{}' });
    await writeMemory(root, 'key', 1);
    expect(read(root).replace(/\s/g, '')).toMatch(
      /"2025-01-02T03:04:05.678901\+00:00".*"café":\[NaN,-Infinity,12345678901234567890\]/,
    );
    expect(readMemory(root, 'embeddings_cache').value).toEqual({ café: ['NaN', '-Infinity', '12345678901234567890'] });
    expect(named(root, '.bak.').map((name) => read(root, name))).toEqual([python, read(root)]);
  });

  const text = '{\n"key": "é // , }"\n}';
  it.each([
    ['a BOM and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['Latin-1', Buffer.from(text, 'latin1')],
    ['comments and a trailing comma', '/* "a */ {\n"key": "é // , }", // it\'s "mine\n}'],
  ])('opens when saved with %s', (_, saved) => {
    expect(readMemory(tempFolder({ [STATE]: saved }), 'key')).toEqual({ value: 'é // , }', found: true, notices: [] });
  });

  it('says why it does not open as UTF-16 with no byte order mark', () => {
    const { notices } = readMemory(tempFolder({ [STATE]: Buffer.from(text, 'utf16le') }), 'key');
    expect(notices).toEqual([expect.stringContaining('UTF-16 with no byte order mark')]);
  });

  it('has its last five versions outside the tree, for its owner alone, even after the clock has gone back', async () => {
    const root = tempFolder({ [`${STATE}.bak.29990101T000000`]: '{}', [`${STATE}.bak.mine`]: '{"key":"mine"}' });
    for (let n = 1; n <= 12; n++) await writeMemory(root, 'key', n);
    expect(named(root, '.bak.').map((name) => JSON.parse(read(root, name)).key)).toEqual([8, 9, 10, 11, 12]);
    expect(fs.readdirSync(root)).toEqual([STATE, `${STATE}.bak.mine`]);
    expect(fs.statSync(named(root, '.bak.')[0]).mode & 0o077).toBe(0);
  });

  it('falls back on a backup that an earlier release left beside it', () => {
    const root = tempFolder({ [STATE]: '{', [`${STATE}.bak.20250102T030405123`]: '{"key": 1}' });
    expect(readMemory(root, 'key').value).toBe(1);
  });

  it('is saved, with a warning, when the state folder cannot be written', async () => {
    const root = tempFolder({ [STATE]: '{}', blocked: '' });
    vi.stubEnv('REFORGE_STATE_DIR', path.join(root, 'blocked'));
    const { notices } = await writeMemory(root, 'key', 1).finally(() => vi.unstubAllEnvs());
    expect([notices, readMemory(root, 'key').value]).toEqual([[expect.stringContaining('its backup was not')], 1]);
  });

  it.each(['{"key": ', '', '[]', '\0\0\0'])(
    'is set aside when it holds %j, and the newest good backup is used',
    async (damaged) => {
      const root = tempFolder();
      for (const n of [1, 2, 3]) await writeMemory(root, 'key', n);
      const [, second, third] = named(root, '.bak.');
      writeFiles(root, { [STATE]: damaged });
      expect(readMemory(root, 'key')).toEqual({ value: 3, found: true, notices: [expect.stringContaining(third)] });
      fs.writeFileSync(third, '{');
      const { previousValue, notices } = await writeMemory(root, 'key', 4);
      const [aside] = named(root, '.damaged.');
      expect([previousValue, notices, read(root, aside)]).toEqual([
        2,
        [expect.stringMatching(`${second}.*${aside}`)],
        damaged,
      ]);
      expect(readMemory(root, 'key')).toEqual({ value: 4, found: true, notices: [] });
    },
  );

  it('starts empty, and says so, when it is damaged and has no backup', async () => {
    const root = tempFolder({ [STATE]: '{' });
    expect((await writeMemory(root, 'key', 1)).notices).toEqual([expect.stringMatching(/an empty state.*kept as/)]);
  });

  it('is as it was when the disk is full', async () => {
    const root = tempFolder();
    await writeMemory(root, 'key', 'old');
    const before = fs.readdirSync(root);
    vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {
      throw new Error('ENOSPC');
    });
    await expect(writeMemory(root, 'key', 'new')).rejects.toThrow(/STATE_UNWRITABLE.*ENOSPC/);
    expect([readMemory(root, 'key').value, fs.readdirSync(root)]).toEqual(['old', before]);
  });

  it('is neither read nor written through a link', async () => {
    const [root, outside] = [tempFolder(), tempFolder({ secret: '{"key": 1}' })];
    for (const name of [STATE, 'REFORGE_CHANGES.md'])
      fs.symlinkSync(path.join(outside, 'secret'), path.join(root, name));
    expect(() => readMemory(root, 'key')).toThrow(/STATE_UNREADABLE.*it is a link/);
    await expect(writeMemory(root, 'key', 2)).rejects.toThrow('it is a link');
    fs.rmSync(path.join(root, STATE));
    expect(() => writeChangelog(root)).toThrow('it is a link');
    expect(read(outside, 'secret')).toBe('{"key": 1}');
  });
});

describe('Reforge’s own files', () => {
  it('stay out of git status, from a subfolder of a linked worktree too', async () => {
    const [main, linked] = [tempRepo({ '.gitignore': 'dist', 'sub/a.ts': '' }), tempFolder()];
    writeFiles(main, { '.git/info/exclude': 'mine' });
    git(main, 'worktree', 'add', '--detach', linked);
    const root = path.join(linked, 'sub');
    writeFiles(root, { [STATE]: '{', mine: '', 'a.ts.reforge-bak': '', 'a.ts.reforge-bak.2': '', 'new.ts': '' });
    await writeMemory(root, 'key', 1);
    writeChangelog(root);
    expect(git(linked, 'status', '--porcelain')).toBe('?? sub/new.ts');
    expect(fs.readdirSync(root).filter((name) => !isReforgeFile(`sub/${name}`))).toEqual(['a.ts', 'mine', 'new.ts']);
  });

  it('are never written inside .git', async () => {
    const root = path.join(tempRepo({ a: '' }), '.git/refs/heads');
    const before = fs.readdirSync(root);
    await expect(writeMemory(root, 'key', 1)).rejects.toThrow('INSIDE_GIT');
    expect(() => writeChangelog(root)).toThrow('INSIDE_GIT');
    expect(fs.readdirSync(root)).toEqual(before);
  });

  it('are told from files with similar names', () => {
    expect(
      ['reforge.toml', 'src/reforge-state.ts', 'my-reforge-state.json', 'a.tmp', 'reforge/a.bak'].filter(isReforgeFile),
    ).toEqual([]);
  });
});

describe('the changelog', () => {
  const changelog = (state) => {
    const root = tempFolder({ [STATE]: JSON.stringify(state) });
    return fs.readFileSync(writeChangelog(root).path, 'utf8').replace(/(?<=Generated: )[^*]+/, 'now');
  };

  it('lists fixes, with users’ text kept as text', () => {
    const fix_log = [
      { message: 'Drop old_name\n\nA body.', files: ['a.ts', 'b`.ts'], commit: '0123456789abcdef' },
      { file: '__init__.py' },
      { message: '# <img> [x](y) *z*\n## More' },
    ];
    expect(changelog({ fix_log, pending_fixes: ['1. later', { todo: 1 }] })).toBe(
      [
        '# Reforge Changes\n\n*Generated: now*\n\n**Health score:** not measured yet\n\n## Fixes Applied\n',
        '- Drop old_name: `a.ts`, `` b`.ts `` (commit `01234567`)',
        '- `__init__.py`',
        String.raw`- \# \<img> \[x\](y) \*z\* ## More`,
        '\n## Pending Fixes\n',
        String.raw`- 1\. later`,
        '- {"todo":1}\n',
      ].join('\n'),
    );
  });

  it('says what an entry with a file but no message is about', () => {
    const pending_fixes = [{ file: 'a.py', symbol: 'old', line: 3, reason: 'is *dead*' }];
    expect(changelog({ pending_fixes })).toContain('- symbol: old; line: 3; reason: is \\*dead\\*: `a.py`\n');
  });

  it.each([
    [[{ score: 70 }, { score: 72.5 }], '72.5 (+2.5 from previous scan)'],
    [[{ score: 70 }, { score: 90, formula: 2 }], '90.0'],
    [
      [{ score: 95, formula: 2 }, { score: 10 }, { score: null, formula: 2 }, { score: 90, formula: 2 }],
      '90.0 (-5.0 from previous scan)',
    ],
    [[{ score: 70 }, { score: null }], 'none, as nothing was analysed'],
  ])('compares scores of one formula only: %j', (health_history, line) => {
    expect(changelog({ health_history })).toContain(`**Health score:** ${line}\n`);
  });
});
