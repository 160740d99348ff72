import { tempFolder, tempRepo } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { applyPatch } from '../src/index.ts';
import { ALL_COMMITTED, asTree, create, edit, readTree, remove } from './kit.ts';

const WEEK = 'mon\ntue\nwed\nthu\nfri\nsat\nsun\n';
const HEAD = '--- a/f\n+++ b/f\n';
const TUE = '@@ -1,3 +1,3 @@\n mon\n-tue\n+TUE\n wed\n';
const SAT = '@@ -5,3 +5,3 @@\n fri\n-sat\n+SAT\n sun\n';
const NO_NEWLINE = '\\ No newline at end of file\n';
const upper = (...days) => days.reduce((text, day) => text.replace(day, day.toUpperCase()), WEEK);

/** A lone string or buffer is the file `f`. */
const named = (files) => (typeof files === 'string' || Buffer.isBuffer(files) ? { f: files } : files);

async function applies(before, diff, after, file) {
  const root = tempFolder(named(before));
  const { error } = await applyPatch(root, diff, { ...ALL_COMMITTED, file });
  expect(error?.message).toBeUndefined();
  expect(readTree(root)).toEqual(asTree({ ...named(before), ...named(after) }));
}

async function refuses(before, diff, message, file) {
  const root = tempFolder(named(before));
  const { status, error } = await applyPatch(root, diff, { file });
  expect([status, error?.message]).toEqual(['refused', expect.stringContaining(message)]);
  expect(readTree(root)).toEqual(asTree(named(before)));
}

describe('a diff as models write it', () => {
  it.each([
    ['counts that are too low', `${HEAD}@@ -1,1 +1,1 @@\n mon\n-tue\n+TUE\n wed\n`],
    ['counts that are too high', `${HEAD}@@ -1,20 +1,20 @@\n mon\n-tue\n+TUE\n wed\n`],
    ['a wrong line number', `${HEAD}@@ -90,3 +90,3 @@\n mon\n-tue\n+TUE\n wed\n`],
    ['a bare @@', `${HEAD}@@\n-tue\n+TUE`],
    ['dots for numbers', `${HEAD}@@ ... @@\n-tue\n+TUE\n...\n`],
    ['no @@ line', `${HEAD} mon\n-tue\n+TUE\n`],
    [
      'a fence and prose',
      `Try this:\n\n\`\`\`diff\n${HEAD}${TUE}\`\`\`\n\nIt does:\n- one thing\n- **another**\n\n---\n`,
    ],
    ['prose with no fence', `Try this:\n${HEAD}@@\n-tue\n+TUE\nThat is all.\n\nChanges:\n- one thing\n`],
    ['blank lines around it', `\n\n${HEAD}\n${TUE}\n   \n`],
    ['an indented fence', `1. Apply:\n${`\`\`\`diff\n${HEAD}${TUE}\`\`\``.replace(/^/gm, '   ')}\n2. Run it.`],
    ['context without its space', `${HEAD}@@\nmon\n-tue\n+TUE\n`],
    ['a BOM and CRLF of its own', `\ufeff${HEAD}${TUE}`.replaceAll('\n', '\r\n')],
    ['half a header', `+++ b/f\n${TUE}`],
    ['remarks after its names', `--- f (original)\n+++ f (modified)\n${TUE}`],
    ['no prefixes', `--- f\n+++ f\n${TUE}`],
    ['one prefix on both sides', `--- a/f\n+++ a/f\n${TUE}`],
    ['time stamps and .orig', `--- f.orig\t2024-01-01 10:00:00\n+++ f 2024-01-01 10:00:01.000 +0100\n${TUE}`],
    [
      'a mail around it',
      `Subject: x\n\n--force is gone\n---\n f | 2 +-\n\ndiff --git a/f b/f\n${HEAD}${TUE}-- \n2.39.5\n\n`,
    ],
  ])('applies with %s', (_, diff) => applies(WEEK, diff, upper('tue')));

  it.each([
    ['out of order', HEAD + SAT + TUE],
    ['under repeated headers', HEAD + TUE + HEAD + SAT],
    ['in two fences', `\`\`\`diff\n${HEAD}${TUE}\`\`\`\nand then\n\`\`\`diff\n${SAT}\`\`\``],
    ['whose counts would swallow the next', HEAD + TUE.replaceAll(',3', ',9') + SAT],
  ])('applies hunks %s', (_, diff) => applies(WEEK, diff, upper('tue', 'sat')));

  it('takes an empty line as blank context', () =>
    applies('a\n\nb\n', `${HEAD}@@ -1,3 +1,3 @@\n a\n\n-b\n+c\n`, 'a\n\nc\n'));

  it('takes an empty line in a new file as added', () => applies({}, `${create('f', 'a')}\n+b\n`, 'a\n\nb\n'));

  it('keeps changes that follow the point where low counts run out', () =>
    applies('a\n\nb\n', `${HEAD}@@ -1 +1 @@\n-a\n+A\n\n-b\n+B\n`, 'A\n\nB\n'));

  it('tells removed and added lines from a file header', async () => {
    await applies('x\n-- old\ny\n', `${HEAD}@@ -1 +1 @@\n x\n--- old\n+-- new\n y\n`, 'x\n-- new\ny\n');
    await applies('-- a\nx\n', `${HEAD}@@ -1 +1 @@\n--- a\n+++ b\n@@ -2 +2 @@\n-x\n+y\n`, '++ b\ny\n');
    await applies({ f: 'a\n', g: 'b\n' }, `${HEAD}@@ -1,2 +1,2 @@\n-a\n+A\n${edit('g', 'b', 'B')}`, {
      f: 'A\n',
      g: 'B\n',
    });
  });

  it('patches Markdown that holds fences and diffs', () =>
    applies('```\n@@ x\n```\n', `\`\`\`diff\n${HEAD}@@\n \`\`\`\n-@@ x\n+@@ y\n \`\`\`\n\`\`\`\n`, '```\n@@ y\n```\n'));

  it.each([
    ['text with no diff', 'I changed the file.', 'holds no diff'],
    ['a header with no hunk', HEAD, 'no hunk'],
    ['a hunk with no change', `${HEAD}@@\n mon\n`, 'adds and removes nothing'],
    ['a change that changes nothing', edit('f', 'mon', 'mon'), 'NO_CHANGE'],
    ['changes outside any hunk', `\`\`\`\n${HEAD}${TUE}\`\`\`\n\`\`\`\n-sat\n+SAT\n\`\`\``, 'is in no hunk'],
    ['elided context', `${HEAD}@@\n-mon\n+MON\n...\n-sun\n+SUN\n`, 'HUNK_MISMATCH'],
    ['a new file whose lines lack their plus', '--- /dev/null\n+++ b/g\n@@ -0,0 +1,2 @@\n+a\nb = 1\n', 'HUNK_MISMATCH'],
    ['code after a blank line with no plus', '--- /dev/null\n+++ b/g\n@@\n+a\n\ndef b():\n', 'HUNK_MISMATCH'],
    ['a sentence in a hunk with no plus', `${HEAD}@@\n mon\n+a\nIt is added.\n tue\n`, 'HUNK_MISMATCH'],
    ['a diff that was cut off in its fence', `\`\`\`diff\n${HEAD}@@ -1,2 +1,4 @@\n mon\n+a\n+b`, 'cut off'],
    [
      'a counted last line with no plus',
      '--- /dev/null\n+++ b/g\n@@ -0,0 +1,2 @@\n+# Title\nIt is text.\n',
      'HUNK_MISMATCH',
    ],
    ['a fence that closes on an added line', `\`\`\`diff\n${HEAD}@@ -2 +2 @@\n-tue\n+TUE\`\`\``, 'a line of its own'],
    ['line ends that were escaped twice', (HEAD + TUE).replaceAll('\n', '\\n'), 'escape it only once'],
    ['a path on a drive', create('C:/x/y:z', 'x'), 'BAD_PATH'],
    ['a binary patch', 'diff --git a/f b/f\nBinary files a/f and b/f differ\n', 'a binary patch'],
    ['a new link', `diff --git a/l b/l\nnew file mode 120000\n${create('l', '..')}`, 'a symbolic link'],
    ['a merge diff', `diff --cc f\n${HEAD}@@@ -1 -1 +1 @@@\n`, 'combined diff'],
    ['another patch format', '*** Begin Patch\n*** Update File: f\n@@\n-mon\n+MON\n', 'Begin Patch'],
  ])('refuses %s', (_, diff, message) => refuses(WEEK, diff, message));
});

describe('a diff that ends before its counts are met', () => {
  const LONG = `${[...'abcdefghijklmnopqrst'].join('\n')}\n`;
  const hunk = (header, lines) => `${HEAD}@@ ${header} @@\n${lines.split(',').join('\n')}\n`;

  it('is refused at every line of a hunk as diff programs write it', async () => {
    const lines = ' b, c, d,-e,+E, f, g, h, i,-j,-k,+J,+K,+L, l, m, n'.split(',');
    for (let kept = 4; kept < lines.length; kept++)
      await refuses(LONG, hunk('-2,13 +2,14', lines.slice(0, kept).join()), 'cut off');
  });

  it.each([
    ['after a removal', hunk('-1,5 +1,5', ' a, b,-c')],
    ['after a removal, with counts that overrun the file', hunk('-1,50 +1,50', ' a, b,-c')],
    ['before a change to the last line', hunk('-16,5 +16,5', ' p,-q,+Q, r, s')],
    ['among lines added at the end', hunk('-20 +20,4', ' t,+u')],
    ['in a new file', '--- /dev/null\n+++ b/g\n@@ -0,0 +1,3 @@\n+a\n+b\n'],
    ['in its second file', create('g', 'g') + hunk('-1,3 +1,3', ' a,-b')],
  ])('is refused %s', (_, diff) => refuses(LONG, diff, 'cut off'));

  it.each([
    ['counts that are a little high', hunk('-2,8 +2,9', ' b, c, d,-e,+E, f, g, h')],
    ['one count high and one low', hunk('-4,9 +4,2', ' d,-e,+E, f')],
    ['counts that overrun the file', hunk('-4,90 +4,90', ' d,-e,+E')],
    ['a fence that closes', `\`\`\`diff\n${hunk('-4,9 +4,9', ' d,-e,+E')}\`\`\``],
    ['prose below', `${hunk('-4,9 +4,9', ' d,-e,+E')}\nThat is all.`],
  ])('applies with %s', (_, diff) => applies(LONG, diff, LONG.replace('e', 'E')));

  it('applies when only blank context was trimmed from its end', () =>
    applies('a\nb\n\nc\n', hunk('-1,3 +1,3', ' a,-b,+B'), 'a\nB\n\nc\n'));
});

describe('placing a hunk', () => {
  it('finds thousands that have no line number, though no line is unique', () => {
    const block = (n) => `${[...n.toString(2).padStart(12, '0')].join('\n')}\nend\n`;
    const numbers = [...Array(3000).keys()];
    const hunks = numbers.map((n) => `@@\n${block(n).replace(/^(?=.)/gm, ' ')}+added\n`);
    return applies(
      numbers.map(block).join(''),
      HEAD + hunks.join(''),
      numbers.map((n) => `${block(n)}added\n`).join(''),
    );
  });

  const TWICE = 'a\nx\nb\nx\n';

  it('lets the stated line choose between equal places', () =>
    applies(TWICE, `${HEAD}@@ -4 +4 @@\n-x\n+y\n`, 'a\nx\nb\ny\n'));

  it.each(['@@', '@@ -3 +3 @@'])('refuses equal places under %s', (header) =>
    refuses(TWICE, `${HEAD}${header}\n-x\n+y\n`, 'matches in 2 places (lines 2, 4)'),
  );

  it('shows the nearest real lines, and forgives no whitespace', () =>
    refuses(
      WEEK,
      `${HEAD}@@\n thu\n-fri \n+FRI\n`,
      'it expects "fri " at line 5, and finds "fri"; copy context and removed lines exactly. The nearest real lines are:\n2| tue\n3| wed\n4| thu\n5| fri\n6| sat\n7| sun',
    ));

  it('quotes no secret, and can add to a file of them without one', async () => {
    const env = { '.env': 'A=made-up\nB=made-up\n' };
    await refuses(
      env,
      edit('.env', 'A=x', 'A=y'),
      'finds "A=[hidden]"; copy context and removed lines exactly, and leave',
    );
    await applies(env, '--- a/.env\n+++ b/.env\n@@ -2,0 +3 @@\n+C=1\n', { '.env': `${env['.env']}C=1\n` });
  });

  it('looks only in the original text', () =>
    refuses(WEEK, `${HEAD}${TUE}@@\n-TUE\n+x\n`, 'hunk 2 of f matches nowhere'));

  it('refuses hunks that overlap', () => refuses(WEEK, `${HEAD}${TUE}@@\n-wed\n+WED\n`, 'overlap at line 3'));

  it('inserts without context only where the header is sure', async () => {
    await applies('a\nb\n', `${HEAD}@@ -1,0 +2 @@\n+x\n`, 'a\nx\nb\n');
    await refuses('a\nb\n', `${HEAD}@@\n+x\n`, 'has no context');
    await refuses('a\nb\n', `${HEAD}@@ -0,0 +1 @@\n+x\n`, 'though the file exists');
    await refuses(WEEK, `${HEAD}@@ -1,0 +2 @@\n+x\n@@ -3 +4 @@\n-sat\n+SAT\n`, 'other line numbers are wrong');
  });

  it('leaves every file alone when one is stale', () =>
    refuses({ f: 'a\n', g: 'new\n' }, edit('f', 'a', 'b') + edit('g', 'old', 'x'), 'hunk 1 of g'));
});

describe('bytes outside the hunks', () => {
  const diff = `${HEAD}@@ -1,2 +1,3 @@\n-é\n+è\n+à\n z\n`;
  const utf16be = (text) => Buffer.from(text, 'utf16le').swap16();

  it.each([
    ['CRLF and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['Latin-1', (text) => Buffer.from(text, 'latin1')],
    ['UTF-16LE', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['UTF-16BE', (text) => utf16be(`\ufeff${text}`)],
    ['no final newline', (text) => text.trimEnd()],
  ])('stay in a file with %s', (_, save) => applies(save('é\nz\n'), diff, save('è\nà\nz\n')));

  it('gives added lines the ends of their neighbours', () =>
    applies('a\nb\r\nc\n', `${HEAD}@@\n a\n+1\n b\n+2\n-c\n+3\n`, 'a\n1\nb\r\n2\r\n3\n'));

  it('gives a replaced line the end that it had', () => applies('a\r\nb\n', `${HEAD}@@\n-a\n-b\n+A\n+B\n`, 'A\r\nB\n'));

  it('is not misled by carriage returns that were copied with the context', () =>
    applies('a\r\nb\r\n', `${HEAD}@@\n a\r\n-b\r\n+c\n`, 'a\r\nc\r\n'));

  it('converts line ends when that is all that a hunk does', () => applies('a\r\n', edit('f', 'a\r', 'a'), 'a\n'));

  it('keeps a doubled byte order mark', () => applies('\ufeff\ufeffa\nb\n', edit('f', 'b', 'c'), '\ufeff\ufeffa\nc\n'));

  it('adds below a last line that has no newline', () => applies('a\r\nb', `${HEAD}@@\n b\n+c\n`, 'a\r\nb\r\nc'));

  it('adds or removes a final newline only when told to', async () => {
    await applies('a', `${HEAD}@@\n-a\n${NO_NEWLINE}+b\n${NO_NEWLINE}`, 'b');
    await applies('a', `${HEAD}@@\n-a\n${NO_NEWLINE}+a\n`, 'a\n');
    await applies('a\n', `${HEAD}@@\n-a\n+a\n${NO_NEWLINE}`, 'a');
    await refuses('a\nb\n', `${HEAD}@@\n-a\n+x\n${NO_NEWLINE}`, 'where the file does not end so');
  });

  it('refuses a character that the encoding cannot hold', () =>
    refuses(Buffer.from('é\n', 'latin1'), edit('f', 'é', '€'), 'cannot hold "€"'));

  it('names bare carriage returns as the cause of a refusal', async () => {
    await refuses('a\rb\r', edit('f', 'a', 'x'), "the file's lines end in a bare CR");
    await refuses('a\n', edit('f', 'a', 'x').replaceAll('\n', '\r'), 'the lines of the diff end in a bare CR');
  });

  it('refuses a binary file', () => refuses('a\n\0\x01\x02', edit('f', 'a', 'b'), 'BINARY_FILE'));

  it('refuses UTF-16 with no byte order mark', () => refuses('a\0\n\0c\0\n\0', edit('f', 'a', 'b'), 'BINARY_FILE'));
});

describe('the files of a diff', () => {
  const move = (verb, from, to) => `diff --git a/${from} b/${to}\n${verb} from ${from}\n${verb} to ${to}\n`;

  it('are created, deleted, renamed and copied together', () =>
    applies(
      { old: 'o\n', gone: 'g\n', source: 's\n' },
      move('rename', 'old', 'deep/er/new') + remove('gone', 'g') + create('made', 'm') + move('copy', 'source', 'twin'),
      { old: null, gone: null, 'deep/er/new': 'o\n', made: 'm\n', twin: 's\n' },
    ));

  it('can trade names', () =>
    applies({ x: '1', y: '2' }, move('rename', 'x', 'y') + move('rename', 'y', 'x'), { x: '2', y: '1' }));

  it('can turn from file to folder and back', async () => {
    await applies({ x: '1\n' }, create('x/y', '2') + remove('x', '1'), { x: null, 'x/y': '2\n' });
    await applies({ 'x/y': '1\n' }, create('x', '2') + remove('x/y', '1'), { 'x/y': null, x: '2\n' });
  });

  it('are renamed by a header with two names', () =>
    applies('a\n', '--- a/f\n+++ b/g\n@@\n-a\n+b\n', { f: null, g: 'b\n' }));

  it.each([
    ['my dir/é f', 'a/my dir/é f', 'b/my dir/é f'],
    ['é', '"a/\\303\\251"', '"b/\\303\\251"'],
    ['w/x', 'w/x', 'w/x'],
    ['a/x', 'a/a/x', 'b/a/x'],
    ['x', 'i/x', 'w/x'],
    ['src/x', 'a\\src\\x', 'b\\src\\x'],
  ])('include %s, written as %s', (file, from, to) =>
    applies({ x: 'a\n', [file]: 'a\n' }, `--- ${from}\n+++ ${to}\n@@\n-a\n+b\n`, { [file]: 'b\n' }),
  );

  it('may have absolute paths, prefixed or not', async () => {
    const root = tempFolder({ f: 'a\n' });
    await applyPatch(
      root,
      `--- ${root}/f\n+++ ${root}/f\n@@\n-a\n+b\n${create(`${root.slice(1)}/g`, 'g')}`,
      ALL_COMMITTED,
    );
    expect(readTree(root)).toEqual({ f: 'b\n', g: 'g\n' });
  });

  it('may be new and empty', () =>
    applies({}, `--- /dev/null\n+++ b/g\n@@ -0,0 +0,0 @@\n\n${create('f', 'a')}`, { f: 'a\n', g: '' }));

  it('may be named from the top of the repository, as git does in a subfolder', async () => {
    const root = `${tempRepo({ 'app/f': 'a\n', 'app/h': 'a\n', 'app/app/h': 'a\n' })}/app`;
    await applyPatch(root, edit('app/f', 'a', 'b') + create('app/g', 'g'), ALL_COMMITTED);
    await applyPatch(root, edit('app/h', 'a', 'b'), ALL_COMMITTED);
    expect(readTree(root)).toEqual({ f: 'b\n', g: 'g\n', h: 'a\n', 'app/h': 'b\n' });
  });

  it('may be named by labels, which keep a hunk from the file above', async () => {
    const fenced = (text) => `\`\`\`diff\n${text}\`\`\`\n`;
    const before = { 'f.py': WEEK, 'g.py': WEEK };
    const after = { 'f.py': upper('tue'), 'g.py': upper('sat') };
    await applies(before, `File: f.py\n${fenced(TUE)}File: g.py\n${fenced(SAT)}`, after, 'f.py');
    await applies(before, `${fenced(`--- f.py\n+++ f.py\n${TUE}`)}### **\`g.py\`**:\n${fenced(SAT)}`, after);
  });

  it('may be named by the caller instead', async () => {
    await applies({ 'src/f': WEEK }, TUE, { 'src/f': upper('tue') }, 'src\\f');
    await applies(WEEK, TUE, upper('tue'), 'f');
    await applies(WEEK, `--- \n+++ \n${TUE}`, upper('tue'), 'f');
    await applies(WEEK, ' mon\n-tue\n+TUE\n', upper('tue'), 'f');
    await applies(WEEK, `--- original\n+++ modified\n${TUE}`, upper('tue'), 'f');
    await applies({ f: WEEK, 'src/f': WEEK }, HEAD + TUE, { 'src/f': upper('tue') }, 'src/f');
    await applies({}, '@@ -0,0 +1 @@\n+a\n', 'a\n', 'f');
    await refuses(WEEK, TUE, 'does not say which file');
    await refuses({ f: WEEK, g: WEEK }, HEAD + TUE, 'the diff changes f, but the file given is g', 'g');
  });

  it.each([
    ['creating one that exists', create('f', 'x'), 'FILE_EXISTS'],
    ['renaming onto one that exists', move('rename', 'f', 'g'), 'FILE_EXISTS'],
    ['editing one that is missing', edit('h', 'a', 'b'), 'FILE_NOT_FOUND'],
    ['deleting one without showing all of it', remove('f', 'a'), 'lines that the diff does not remove'],
    ['editing and deleting the same one', edit('g', 'g', 'x') + remove('g', 'g'), 'in two ways'],
    ['creating one below a file', create('f/x', 'x'), 'needs f to be a folder'],
  ])('are untouched by %s', (_, diff, message) => refuses({ f: 'a\nb\n', g: 'g\n' }, diff, message));
});
