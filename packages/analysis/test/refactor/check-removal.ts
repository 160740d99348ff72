import fs from 'node:fs';
import path from 'node:path';
import { tempFolder } from '@reforge/testkit';
import { expect } from 'vitest';
import { planRemoval } from '../../src/index.ts';

/** In the fixture, a line that starts with `⊖` must go, one with `⊕` must come, and a file named with `⊖` is deleted. */
export async function check(fixture, options = {}) {
  const side = (dropped) => tempFolder(fixture.replace(new RegExp(`^ *${dropped}.*\n`, 'gm'), '').replace(/[⊖⊕]/g, ''));
  const [root, expected] = [side('⊕'), side('⊖')];
  const deleted = [...fixture.matchAll(/-- ⊖(.+) --/g)].map((it) => it[1]);
  const plan = await planRemoval(root, options);
  const after = new Map(plan.edits.map(({ file, after }) => [file, after?.toString() ?? null]));
  const names = [...fixture.matchAll(/-- ⊖?(.+) --/g)].map((it) => it[1]);
  const read = (folder, name) => fs.readFileSync(path.join(folder, name), 'utf8');
  expect(Object.fromEntries(names.map((it) => [it, after.has(it) ? after.get(it) : read(root, it)]))).toEqual(
    Object.fromEntries(names.map((it) => [it, deleted.includes(it) ? null : read(expected, it)])),
  );
  expect(plan.needs_review).toEqual([]);
  return plan;
}
