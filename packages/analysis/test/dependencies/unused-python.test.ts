// What keeps a Python dependency in use, and what only has the same word.
import { expect, test } from 'vitest';
import { dead } from '../check.ts';

test.each([
  [
    'parts of a namespace',
    'google-cloud-storage google-cloud-pubsub google-cloud-secret-manager google-auth azure-identity azure-storage-blob',
    { 'app.py': 'from google.cloud import storage, secretmanager_v1\nimport azure.storage.blob' },
    ['azure-identity', 'google-cloud-pubsub'],
  ],
  [
    'parts with modules of their own',
    'google-api-python-client google-cloud-aiplatform google-auth-oauthlib',
    { 'app.py': 'import googleapiclient, vertexai, google_auth_oauthlib.flow' },
    [],
  ],
  [
    'a label',
    'schedule arrow',
    { 'app.py': 'print("schedule")', 'page.html': '<i class="arrow">' },
    ['arrow', 'schedule'],
  ],
  ['a part of the standard library', 'parse', { 'app.py': 'from urllib import parse' }, ['parse']],
  ['an installed application', 'taggit', { 'app.py': 'INSTALLED_APPS = ["taggit"]\nprint(INSTALLED_APPS)' }, []],
  ['a chosen engine', 'python-calamine', { 'app.py': 'read(engine="calamine")' }, []],
  ['a module that is loaded by name', 'arrow', { 'app.py': 'import importlib\nimportlib.import_module("arrow")' }, []],
  ['a program', 'honcho', { 'app.py': 'print(1)', Procfile: 'web: honcho start' }, []],
])('%s', async (_, declared, files, found) => {
  const all = await dead({ 'requirements.txt': declared.replaceAll(' ', '\n'), ...files });
  expect(all.filter((it) => it.startsWith('dependency'))).toEqual(found.map((it) => `dependency ${it} (medium)`));
});
