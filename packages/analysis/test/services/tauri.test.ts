import { expect, test } from 'vitest';
import { users } from '../check.ts';
import { linksIn } from './kit.ts';

const COMMANDS = {
  'src-tauri/Cargo.toml': '[package]\nname = "disk"\n[dependencies]\ntauri = "2"',
  'src-tauri/src/main.rs': `use tauri::command;
#[tauri::command]
fn free_space() {}
#[command(rename = "eject")]
fn eject_disk() {}
fn format() {}`,
};

test('invoke reaches the command of its name, however it is imported', async () => {
  const links = await linksIn({
    ...COMMANDS,
    'src/a.ts': `import { invoke as call } from '@tauri-apps/api/core';
const send = (name: string) => call<void>(name);
send('free_space');
call('format');
call('plugin:fs|read');`,
    'src/b.js': "const { invoke } = window.__TAURI__.core;\ninvoke('eject');",
    'src/c.ts': "import { invoke } from 'lodash';\ninvoke('free_space');",
  });
  expect(links).toEqual(['free_space > free_space', 'eject > eject_disk', 'format: no command has this name']);
});

test("a command's dependents are the pages that invoke it", async () => {
  const page = { 'src/main.ts': "import { invoke } from '@tauri-apps/api/core';\ninvoke('free_space');" };
  expect(await users({ ...COMMANDS, ...page }, 'src-tauri/src/main.rs#free_space')).toEqual(['src/main.ts:2']);
});
