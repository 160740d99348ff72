import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { git, tempFolder, writeFiles } from '@reforge/testkit';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyPatch } from '../src/index.ts';
import { ALL_COMMITTED, modeOf, readTree } from './kit.ts';

/** `REFORGE_PROPERTY_RUNS=2000` searches harder. */
const numRuns = Number(process.env.REFORGE_PROPERTY_RUNS ?? 40);
const settings = { seed: 20_240_229, numRuns, endOnFailure: true };
const timeout = 120_000 + numRuns * 1000;

const NAMES = ['f', 'a/f', 'b/g.txt', 'w/x y', 'é "q".md', 'x b/y', '-dash', 'back\\slash', 'tab\there', 'd/e/e/p'];
/** Lines that read as parts of a diff once they get their prefix. */
const AWKWARD = [
  '',
  ' ',
  '- ',
  '-- a/f',
  '++ b/f',
  '-- x',
  '++ y',
  '@@ -1 +1 @@',
  '```',
  '\\ No newline at end of file',
  'diff --git a/f b/f',
  ' - x',
  '...',
  'é\u2028😀',
  'a\rb',
  '\t}',
];

const lineText = fc.oneof(
  fc.constantFrom(...AWKWARD),
  fc.constantFrom('a', 'b', 'c'),
  fc.nat(99).map((n) => `line number ${n}`),
);
const line = fc.record({ text: lineText, fate: fc.constantFrom('=', '=', '=', '=', '=', '-', '+'), odd: fc.nat(5) });
const style = fc.record({
  bom: fc.nat(5),
  ends: fc.constantFrom('lf', 'lf', 'crlf', 'mixed'),
  open: fc.nat(3),
  executable: fc.nat(5),
});
const file = fc.record({
  lines: fc.array(line, { maxLength: 30, size: 'max' }),
  before: style,
  after: fc.option(style, { freq: 2 }),
  fate: fc.constantFrom('edit', 'edit', 'edit', 'create', 'delete', 'rename', 'copy'),
});
const change = fc.record({
  names: fc.shuffledSubarray(NAMES, { minLength: 8 }),
  files: fc.array(file, { minLength: 1, maxLength: 4 }),
  context: fc.constantFrom(0, 1, 3, 3),
  flags: fc.subarray(['--find-copies-harder', '--full-index', '--patience', '--function-context', '--stat', '-B']),
});

function save(root, name, lines, { bom, ends, open, executable }) {
  const text = lines
    .map(({ text, odd }) => text + (ends === 'crlf' || (ends === 'mixed' && odd < 2) ? '\r\n' : '\n'))
    .join('');
  writeFiles(root, { [name]: (bom === 1 ? '\ufeff' : '') + (open === 1 ? text.replace(/\n$/, '') : text) });
  fs.chmodSync(path.join(root, name), executable === 1 ? 0o755 : 0o644);
}

function side(which, { names, files }) {
  const root = tempFolder();
  for (const [at, { lines, before, after, fate }] of files.entries()) {
    const [name, other] = [names[at], names[at + 4]];
    const old = lines.filter((one) => one.fate !== '+');
    if (which === 'before' ? fate !== 'create' : fate === 'copy') save(root, name, old, before);
    if (which === 'before' || fate === 'delete') continue;
    save(
      root,
      fate === 'rename' || fate === 'copy' ? other : name,
      lines.filter((one) => one.fate !== '-'),
      after ?? before,
    );
  }
  return root;
}

const store = tempFolder();
git(store, 'init', '--bare');

function gitDiff(before, after, flags) {
  const inTree = (root, ...args) =>
    spawnSync('git', ['--git-dir', store, '--work-tree', root, ...args], { cwd: root, encoding: 'utf8' }).stdout;
  fs.rmSync(path.join(store, 'index'), { force: true });
  inTree(before, 'add', '--all');
  const tree = inTree(before, 'write-tree').trim();
  fs.rmSync(path.join(store, 'index'), { force: true });
  inTree(after, 'add', '--all');
  return inTree(after, 'diff', '--cached', '--patch', ...flags, tree);
}

const withModes = (root) =>
  Object.entries(readTree(root))
    .map(([name, text]) => [name, text, modeOf(root, name) & 0o100])
    .sort();

describe('a diff made by git', () => {
  it('gives the bytes and modes that git apply gives', { timeout }, async () => {
    let compared = 0;
    await fc.assert(
      fc.asyncProperty(change, async (made) => {
        const [ours, theirs, after] = [side('before', made), side('before', made), side('after', made)];
        const diff = gitDiff(ours, after, [`-U${made.context}`, ...made.flags]);
        fc.pre(diff !== '');
        const { error } = await applyPatch(ours, diff, ALL_COMMITTED);
        expect(error?.message, diff).toBeUndefined();
        expect(withModes(ours), diff).toEqual(withModes(after));
        // Without context git apply guesses, and can miss the tree that the diff was made from.
        if (made.context === 0 || spawnSync('git', ['apply'], { cwd: theirs, input: diff }).status !== 0) return;
        expect(withModes(ours), diff).toEqual(withModes(theirs));
        compared++;
      }),
      settings,
    );
    expect(compared).toBeGreaterThan(numRuns / 2);
  });
});

const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@.*/gm;
const changeOneLine = (diff, n, pattern, rewrite) => {
  const lines = diff.split('\n');
  const found = [...lines.keys()].filter((at) => pattern.test(lines[at]));
  const at = found[n % found.length];
  return lines.flatMap((text, index) => (index === at ? rewrite(text) : text)).join('\n');
};

/** Slips that leave the meaning plain, so the diff has to apply. */
const SLIPS = {
  counts: (diff, n) => diff.replace(HUNK_HEADER, `@@ -$1,${n % 12} +$2,${n % 7} @@`),
  numbers: (diff, n) => diff.replace(HUNK_HEADER, `@@ -${n},3 +${n},3 @@`),
  bare: (diff) => diff.replace(HUNK_HEADER, '@@'),
  plain: (diff) => diff.replace(/^(diff --git|index) .*\n/gm, ''),
  trimmed: (diff) => diff.replace(/^ $/gm, ''),
  fenced: (diff) => `Here it is:\n\n\`\`\`diff\n${diff}\`\`\`\n\nNotes:\n- it is short\n`,
  crlf: (diff) => diff.replaceAll('\n', '\r\n'),
};

/** Damage after which a refusal is a right answer too. */
const DAMAGE = {
  none: (diff) => diff,
  staleContext: (diff, n) => changeOneLine(diff, n, /^ \w/, (text) => `${text}!`),
  staleRemoval: (diff, n) => changeOneLine(diff, n, /^-\w/, (text) => `${text}!`),
  lostContext: (diff, n) => changeOneLine(diff, n, /^ \w.*middle/, () => []),
  lostSpace: (diff, n) => changeOneLine(diff, n, /^ \w/, (text) => text.slice(1)),
  lostPlus: (diff, n) => changeOneLine(diff, n, /^\+\w/, (text) => text.slice(1)),
  lostHeader: (diff, n) => changeOneLine(diff, n, /^@@/, () => []),
  elided: (diff, n) => changeOneLine(diff, n, /^ \w/, () => '...'),
  repeated: (diff) => diff + diff,
};

describe('a mangled diff', () => {
  const edits = fc.array(fc.constantFrom('=', '=', '=', '=', '=', '=', '=', '=', 'blank', '-', '+', '~'), {
    minLength: 1,
    maxLength: 40,
    size: 'max',
  });
  const mangling = fc.record({
    slips: fc.subarray(Object.keys(SLIPS)),
    damage: fc.constantFrom(...Object.keys(DAMAGE)),
    n: fc.nat(50),
  });

  /** Lines are unique, so that only one result is right. One marked `middle` has unchanged lines on both sides. */
  function versions(fates, name) {
    const isKept = (at) => fates[at] === '=';
    const text = (at) => `${name}${at} = value${isKept(at - 1) && isKept(at + 1) ? ' // middle' : ''}\n`;
    const pick = (skipped, mark) =>
      fates.map((fate, at) =>
        fate === skipped ? '' : fate === 'blank' ? `${text(at)}\n` : fate === '~' ? mark + text(at) : text(at),
      );
    return [`top\n${pick('+', 'old').join('')}end\n`, `top\n${pick('-', 'new').join('')}end\n`];
  }

  it('is refused when it has lost a line that its index line can vouch for', async () => {
    const [before, after] = [tempFolder({ f: 'a\n' }), tempFolder({ f: 'a\nb\nc\n' })];
    const { error } = await applyPatch(before, gitDiff(before, after, []).replace('+c\n', ''));
    expect([error.code, readTree(before)]).toEqual(['BAD_DIFF', { f: 'a\n' }]);
  });

  it('applies rightly or changes nothing', { timeout }, async () => {
    await fc.assert(
      fc.asyncProperty(
        edits,
        edits,
        fc.array(mangling, { minLength: 8, maxLength: 8 }),
        async (first, second, manglings) => {
          const [f, g] = [versions(first, 'f'), versions(second, 'g')];
          const [before, after] = [0, 1].map((at) => ({ f: f[at], g: g[at] }));
          const clean = gitDiff(tempFolder(before), tempFolder(after), []);
          fc.pre(clean !== '');
          for (const { slips, damage, n } of manglings) {
            const diff = slips.reduce((text, slip) => SLIPS[slip](text, n), DAMAGE[damage](clean, n));
            const root = tempFolder(before);
            const { status, error } = await applyPatch(root, diff, ALL_COMMITTED);
            // With nothing below the last hunk, counts that are too high can be just what a cut leaves.
            const mayBeCut = !slips.includes('fenced') && /counts|numbers/.test(slips) && /cut off/.test(error);
            if (damage === 'none' && !mayBeCut) expect(error?.message, diff).toBeUndefined();
            expect(readTree(root), `${damage}\n${diff}`).toEqual(status === 'applied' ? after : before);
          }
        },
      ),
      { ...settings, numRuns: numRuns / 2 },
    );
  });
});
