import { expect, test } from 'vitest';
import { dead } from '../check.ts';

const project = (script) => ({
  'package.json': '{ "private": true, "main": "main.ts" }',
  'main.ts': "import { used } from './lib';\nused();\n",
  'lib.ts': 'export function used() {}\n',
  'lib.js': `${script}\nfunction spare() {}\n`,
});

test.each([
  ['"use strict";\nObject.defineProperty(exports, "__esModule", { value: true });', []],
  ['var __awaiter = (this && this.__awaiter) || function () {};', []],
  ['', ['lib.js spare']],
])('a script beside its source gets findings unless the compiler wrote it: %j', async (script, findings) => {
  expect(await dead(project(script))).toEqual(findings);
});

test("the types that Supabase's command prints get no findings", async () => {
  const types =
    'export type Json = string | { [key: string]: Json };\nexport type Database = { rows: Json };\nexport type Tables = 1;\n';
  expect(
    await dead({ 'package.json': '{ "private": true, "main": "main.ts" }', 'main.ts': '', 'types.ts': types }),
  ).toEqual([]);
});
