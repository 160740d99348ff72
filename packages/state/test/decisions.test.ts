import fs from 'node:fs';
import path from 'node:path';
import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { createDecision, getDecision, listDecisions, supersedeDecision, updateDecision } from '../src/internal.ts';

const read = (root, file) => fs.readFileSync(path.resolve(root, file), 'utf8').replace(/20[2-9]\d-\d\d-\d\d/, 'TODAY');

test('the first record goes to docs/adr, and calls at once get numbers of their own', async () => {
  const root = tempFolder();
  expect(listDecisions(root)).toEqual({ folder: 'docs/adr', count: 0, records: [] });
  const first = await createDecision(root, { title: '../Use $& queues?', body: 'They are simple.' });
  expect(first).toMatchObject({ id: 1, status: 'proposed', file: 'docs/adr/0001-use-queues.md' });
  expect(read(root, first.file)).toBe(
    '# 1. ../Use $& queues?\n\nDate: TODAY\n\n## Status\n\nProposed\n\nThey are simple.\n',
  );
  expect(getDecision(root, 'ADR-0001').body).toBe('They are simple.\n');
  const more = await Promise.all(['a', 'b', 'c'].map((title) => createDecision(root, { title })));
  expect(more.map(({ id }) => id).sort()).toEqual([2, 3, 4]);
});

test.each([
  [
    'doc/architecture/decisions/0007-old.md',
    '# 7. Old\r\n\r\nDate: 2019-01-01\r\n\r\n## Status\r\n\r\nAccepted\r\n\r\n## Context\r\n\r\nMine.\r\n',
    '0008-new-way.md',
    '# 8. New: way\r\n\r\nDate: TODAY\r\n\r\n## Status\r\n\r\nAccepted\r\n\r\nSupersedes [7. Old](0007-old.md)\r\n\r\n## Context\r\n',
    ['Accepted', 'Superseded by [8. New: way](0008-new-way.md)'],
  ],
  [
    'docs/decisions/0007-old.md',
    '---\nstatus: accepted # or not\ndate: 2019-01-01\ndeciders: us\n---\n# Old\n\n## Problem\n\nMine.\n',
    '0008-new-way.md',
    '---\nstatus: accepted\ndate: TODAY\n---\n\n# New: way\n\nSupersedes [Old](0007-old.md)\n\n## Problem\n',
    ['accepted', '"superseded by [New: way](0008-new-way.md)"'],
  ],
  [
    'adr/ADR_007_old.md',
    '# ADR-007: Old\n\n- **Status:** Accepted by the board\n- **Date:** 2019-01-01\n\n```\nStatus: code\n```\n',
    'ADR_008_new_way.md',
    '# ADR-008: New: way\n\n- **Status:** Accepted\n- **Date:** TODAY\n\nSupersedes [ADR-007: Old](ADR_007_old.md)\n',
    ['Accepted by the board', 'Superseded by [ADR-008: New: way](ADR_008_new_way.md) (was: Accepted by the board)'],
  ],
])('a successor to %s is in its style, and only the old status changes', async (file, old, name, text, [was, now]) => {
  const root = tempFolder({ [file]: old, [`${path.dirname(file)}/0099-template.md`]: '# Title\n' });
  await supersedeDecision(root, 7, { title: 'New: way' });
  expect(read(root, `${path.dirname(file)}/${name}`)).toBe(text);
  expect(read(root, file)).toBe(old.replace(was, now));
  expect(listDecisions(root).records).toMatchObject([
    { id: 7, title: 'Old', status: 'superseded', date: '2019-01-01', superseded_by: 8 },
    { id: 8, title: 'New: way', status: 'accepted' },
  ]);
  await expect(supersedeDecision(root, 7, { title: 'Again' })).rejects.toThrow(/^ADR_SUPERSEDED/);
});

test('an update keeps the header, and a copy of what it replaces', async () => {
  const old = '\ufeff# 1. Old\n\nDeciders: us\n\n## Context\n\nMine.\n\n## Status\n\nAccepted\n';
  const root = tempFolder({ '.adr-dir': 'why\r\n', 'why/1-old.md': old });
  const { backup } = await updateDecision(root, '1', { title: 'Newer', body: '## Context\n\nTheirs.' });
  expect(read(root, 'why/1-old.md')).toBe(
    '\ufeff# 1. Newer\n\nDeciders: us\n\n## Status\n\nAccepted\n\n## Context\n\nTheirs.\n',
  );
  expect(read(root, backup)).toBe(old);
});

test('a supersession that cannot be finished leaves nothing', async () => {
  const old = Buffer.from('# 1. Café\n\nStatus: accepted\n', 'latin1');
  const root = tempFolder({ 'docs/adr/0001-cafe.md': old });
  await expect(supersedeDecision(root, 1, { title: '茶' })).rejects.toThrow(/^ADR_UNWRITABLE/);
  expect(fs.readdirSync(`${root}/docs/adr`)).toEqual(['0001-cafe.md']);
  expect(fs.readFileSync(`${root}/docs/adr/0001-cafe.md`)).toEqual(old);
});

test('unknown and repeated numbers, and folders outside the root, are refused', async () => {
  const root = tempFolder({ 'adr/1-a.md': '# A\n', 'adr/01-b.md': '# B\n' });
  expect(() => getDecision(root, 2)).toThrow(/^ADR_NOT_FOUND/);
  expect(() => getDecision(root, 1)).toThrow(/^ADR_AMBIGUOUS/);
  expect(getDecision(root, '01-b.md')).toMatchObject({ title: 'B', status: null });
  const linked = tempFolder();
  fs.symlinkSync(tempFolder(), `${linked}/docs`, 'junction');
  for (const bad of [linked, tempFolder({ '.adr-dir': '../out' })]) {
    await expect(createDecision(bad, { title: 'x' })).rejects.toThrow(/^OUTSIDE_ROOT/);
  }
});

test('a pointer to the folder that is not text is not passed over', async () => {
  const root = tempFolder({ '.adr-dir': Buffer.from('decided\n', 'utf16le') });
  await expect(createDecision(root, { title: 'x' })).rejects.toThrow(/^ADR_UNREADABLE.*no byte order mark/);
});
