import fs from 'node:fs';
import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { getHealthScore, inferArchitecture, readMemory, scanRepo } from '../src/internal.ts';

const PROJECT = { 'main.js': 'function unused() {}\nconsole.log(1);\nexport {};\n' };

test('an architecture is saved as the hypothesis', async () => {
  const folder = tempFolder(PROJECT);
  const { root, saved, ...architecture } = await inferArchitecture(folder);
  expect([root, saved]).toEqual([folder, true]);
  expect((await readMemory(folder, { key: 'architecture_hypothesis' })).value).toEqual(architecture);
});

test.each([getHealthScore, inferArchitecture])('read-only, %o writes nothing', async (assess) => {
  const root = tempFolder(PROJECT);
  expect(await assess(root, { readOnly: true })).toMatchObject({ root, saved: false });
  expect(fs.readdirSync(root)).toEqual(['main.js']);
});

test('a score that cannot be saved is still given', async () => {
  const root = tempFolder({ ...PROJECT, 'reforge-state.json/in-the-way': '' });
  expect(await getHealthScore(root)).toMatchObject({
    score: expect.any(Number),
    saved: false,
    warnings: [expect.stringMatching(/^the result was not saved: STATE_/)],
  });
});

test("a config file that the user names replaces the repository's own", async () => {
  const root = tempFolder({ ...PROJECT, 'reforge.toml': '[scan]\nignore = ["main.js"]\n' });
  const configFile = `${tempFolder({ 'own.toml': '' })}/own.toml`;
  expect((await scanRepo(root, {})).dead_code).toEqual([]);
  expect((await scanRepo(root, {}, { configFile })).dead_code).toMatchObject([{ symbol: 'unused' }]);
});
