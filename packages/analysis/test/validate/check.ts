// Commits a small repository, edits it, and gives all that validating says, so that an extra finding fails too.
import fs from 'node:fs';
import path from 'node:path';
import { tempRepo, writeFiles } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { validateChange } from '../../src/index.ts';

/** An edit is a file's new text, null to delete it, a `[from, to]` replacement, or `{ move }`. */
export function edit(root, edits) {
  for (const [name, change] of Object.entries(edits)) {
    const file = path.join(root, name);
    if (typeof change === 'string') {
      writeFiles(root, { [name]: change });
    } else if (Array.isArray(change)) {
      const text = fs.readFileSync(file, 'utf8');
      if (text.replaceAll(...change) === text) throw new Error(`${name} has no ${change[0]}`);
      fs.writeFileSync(file, text.replaceAll(...change));
    } else {
      if (change) writeFiles(root, { [change.move]: fs.readFileSync(file) });
      fs.rmSync(file);
    }
  }
}

export async function validate(fixture, edits, options) {
  const root = tempRepo(fixture);
  edit(root, edits);
  return validateChange(root, options);
}

/** The assessment, then each fault as `file:line reason`, with `?` before one that has a doubt. */
export async function faults(fixture, edits, options) {
  return listed(await validate(fixture, edits, options));
}

/** A test for each row of a title, edits and the faults expected. */
export const cases = (fixture, table) =>
  test.each(table)('%s', async (_, edits, expected) => {
    expect(await faults(fixture, edits)).toEqual(expected);
  });

export function listed(result) {
  const all = [...result.syntax_errors, ...result.broken_imports, ...result.missed_dependents];
  return [
    result.assessment,
    ...all.map(({ file, line, lines, reason, doubt }) => `${doubt ? '? ' : ''}${file}:${lines ?? line} ${reason}`),
    ...(result.needs_review ?? []).map(({ file, line }) => `review ${file}:${line}`),
    ...result.new_cycles.map((loop) => `cycle ${loop.join(' ')}`),
    ...result.new_dead_code.map(({ symbol }) => `dead ${symbol}`),
    ...result.new_duplicates.map(({ locations }) => `copy ${locations.map(({ name }) => name).join(' ')}`),
    ...(result.new_undeclared_dependencies ?? []).map(({ file, name }) => `undeclared ${file} ${name}`),
    ...(result.new_boundary_violations ?? []).map(({ file, rule }) => `boundary ${file} ${rule}`),
    ...(result.new_unused_imports ?? []).map(({ name, added }) => `unused ${added ? 'new ' : ''}import ${name}`),
    ...(result.new_complex_functions ?? []).map(({ symbol }) => `complex ${symbol}`),
  ];
}
