import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { CHECKOUT } from './bins.ts';
import { importsOf, manifestOf, PUBLISHED, read, sourcesOf } from './sources.ts';

/** What each package may import, beside host. */
const MAY_IMPORT = {
  'packages/host': [],
  'packages/parser': [],
  'packages/gitops': [],
  'packages/state': [],
  'packages/patch': [],
  'packages/compress': [],
  'packages/remote': [],
  'packages/analysis': ['parser', 'gitops', 'state'],
  'packages/workflows': ['analysis', 'compress', 'gitops', 'parser', 'patch', 'remote', 'state'],
  'packages/tools': ['compress', 'workflows'],
  'packages/setup': ['parser', 'state', 'workflows'],
  'apps/mcp-server': ['tools'],
  'apps/viewer': ['workflows'],
  'apps/cli': ['mcp-server', 'setup', 'tools', 'viewer', 'workflows'],
};

describe.each(PUBLISHED)('%s', (folder) => {
  test('imports only what it may, and declares it', () => {
    const siblings = ['host', ...MAY_IMPORT[folder]].map((name) => `@reforge/${name}`);
    const declared = Object.keys(manifestOf(folder).dependencies ?? {});
    const isAllowed = (file, name) => {
      if (name.startsWith('node:')) return true;
      if (name.startsWith('.')) return path.posix.join(file, '..', name).startsWith(`${folder}/src/`);
      if (name.startsWith('@reforge/') && !siblings.includes(name.split('/', 2).join('/'))) return false;
      if (name.startsWith('@modelcontextprotocol/') && folder !== 'apps/mcp-server') return false;
      return declared.some((dependency) => `${name}/`.startsWith(`${dependency}/`));
    };
    const imports = sourcesOf(folder).flatMap((file) => importsOf(file).map((name) => [file, name]));
    expect(imports).not.toEqual([]);
    expect(imports.filter(([file, name]) => !isAllowed(file, name))).toEqual([]);
  });

  test('has short files that open by saying what they are for', () => {
    const isTidy = (file) =>
      read(file).split('\n').length <= 400 && (file.endsWith('index.ts') || /^(#!.*\n)?\/\/ /.test(read(file)));
    expect(sourcesOf(folder).filter((file) => !isTidy(file))).toEqual([]);
  });
});

test('every package has the version of the root, which the bins report', () => {
  expect(PUBLISHED.filter((folder) => manifestOf(folder).version !== manifestOf('.').version)).toEqual([]);
});

const LIBRARIES = PUBLISHED.filter((folder) => folder.startsWith('packages/'));

// One after another, so that those which scan this checkout share one index.
test.for(['.', ...LIBRARIES])('the examples in %s/README.md run', async (folder, { expect }) => {
  const examples = [...read(`${folder}/README.md`).matchAll(/^```js\n(.*?)^```/gms)];
  expect(examples).not.toEqual([]);
  for (const [, code] of examples) {
    const running = promisify(execFile)(process.execPath, ['--input-type=module', '--eval', code], { cwd: CHECKOUT });
    await expect(running).resolves.toMatchObject({ stderr: '' });
  }
});
