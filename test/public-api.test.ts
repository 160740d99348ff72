import fs from 'node:fs';
import path from 'node:path';
import { tempFolder } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { CHECKOUT } from './bins.ts';

const load = (name) => import(path.join(CHECKOUT, 'packages', name, 'src/index.ts'));
const PACKAGES = fs.readdirSync(path.join(CHECKOUT, 'packages'));
const [analysis, workflows] = await Promise.all([load('analysis'), load('workflows')]);

/** They take nothing, or anything. */
const UNCHECKED = ['cacheFolder', 'stateFolder', 'newOwnerTag', 'extractorVersion', 'messageOf', 'systemErrorCode'];
const PLAIN_CLASSES = ['ReforgeError', 'Expressions'];

const failureOf = async (run, ...args) => {
  try {
    await (/^class\b/.test(run) ? new run(...args) : run(...args));
  } catch (error) {
    return `${error.name} ${error.message}`;
  }
};

describe.each(PACKAGES)('%s', (name) => {
  test('answers a bad first argument of any function with a ReforgeError', async () => {
    const functions = Object.entries(await load(name)).filter(
      ([key, value]) => typeof value === 'function' && ![...UNCHECKED, ...PLAIN_CLASSES].includes(key),
    );
    expect(functions).not.toEqual([]);
    for (const [key, run] of functions) {
      for (const junk of [null, true, Number.NaN])
        expect(await failureOf(run, junk), `${key}(${junk})`).toMatch(/^ReforgeError BAD_ARGUMENT/);
    }
  });
});

describe('a bad option', () => {
  const root = tempFolder({ 'a.ts': 'export function pay() {}\n' });

  test.each([
    ['scanRepo', null, 'options is not valid; give an object'],
    ['scanRepo', { minConfidence: 'sure' }, 'options.minConfidence is not valid; give one of high, medium, low'],
    ['scanRepo', { paths: 'src' }, 'options.paths is not valid; give an array'],
    ['scanRepo', { languages: [1] }, 'options.languages.0 is not valid; give a string'],
    ['traceDependents', undefined, 'options.path is missing; give it a value'],
    [
      'traceCalls',
      { symbol: 'pay', direction: 'dependents' },
      'options.direction is not valid; give one of inbound, outbound, both',
    ],
    ['getOutline', { file: 'a\0.ts' }, 'options.file is not valid; give a path'],
    ['planRename', { symbol: 'pay' }, 'options.newName is missing; give it a value'],
    [
      'validateEdits',
      { edits: [{ file: 'a.ts', before: null, after: '' }] },
      'options.edits.0.after is not valid; give a Uint8Array',
    ],
  ])('of %s is named: %j', async (name, options, message) => {
    expect(await failureOf(analysis[name], root, options)).toBe(`ReforgeError BAD_ARGUMENT: ${message}`);
  });

  test('of a workflow, its context or a handle is named too', async () => {
    const repository = await analysis.openRepository(root);
    expect([
      await failureOf(workflows.writeFix, root, {}),
      await failureOf(workflows.scanRepo, root, {}, { readOnly: 'yes' }),
      await failureOf(() => repository.references('pay')),
      await failureOf(() => repository.symbols(1)),
    ]).toEqual([
      'ReforgeError BAD_ARGUMENT: args.diff is missing; give it a value',
      'ReforgeError BAD_ARGUMENT: context.readOnly is not valid; give true or false',
      'ReforgeError BAD_ARGUMENT: query is not valid; give an object',
      'ReforgeError BAD_ARGUMENT: file is not valid; give a path',
    ]);
    repository.close();
  });
});

test('a function takes an open repository in place of its folder, until that is closed', async () => {
  const root = tempFolder({ 'main.ts': 'function unused() {}\nexport {};\n' });
  const repository = await analysis.openRepository(root);
  expect(await analysis.scanRepo(repository)).toEqual(await analysis.scanRepo(root));
  repository.close();
  await expect(analysis.scanRepo(repository)).rejects.toMatchObject({ code: 'CLOSED' });
});
