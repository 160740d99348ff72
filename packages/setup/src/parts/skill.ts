// The instructions that teach an agent the tools, as a skill or as a Cursor rule.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { ReforgeError } from '@reforge/host/internal';
import type { Part } from './part.ts';
import { wholeFile } from './whole-file.ts';

/** `folder` is where the editor looks for `skills`. */
export function skillIn(folder: string): Part {
  return wholeFile('skill', path.join(folder, SKILL), readSkill);
}

/** With a description and no globs, Cursor leaves it to the agent to ask for the rule, as for a skill. */
export function cursorRule(file: string): Part {
  const frontMatter = /^---\nname: .*\n(description: .*)\n/;
  return wholeFile('rule', file, () => readSkill().replace(frontMatter, '---\n$1\nglobs:\nalwaysApply: false\n'));
}

const SKILL = 'skills/reforge/SKILL.md';

/** It lies at the top of the package that holds this code, or of the checkout. */
function readSkill(): string {
  for (let folder = fileURLToPath(import.meta.url); folder !== path.dirname(folder); folder = path.dirname(folder)) {
    const file = path.join(path.dirname(folder), SKILL);
    if (fs.existsSync(file)) return fs.readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
  }
  throw new ReforgeError('BROKEN_INSTALL', `${SKILL} is missing from Reforge's package`, 'install the package again');
}
