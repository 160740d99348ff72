// In a fixture, `«name»` marks each place that must change, and `«before|after»` one that changes in another way.
import fs from 'node:fs';
import path from 'node:path';
import { tempFolder, writeFiles } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { planRename } from '../../src/index.ts';

const MARK = /«([^|»]*)(?:\|([^»]*))?»/g;

/** Renames, compares every file, renames back, compares again, and gives the lines left for review. */
export async function renamed(fixture, symbol, newName, { isOneWay = false, ...options } = {}) {
  const [before, after] = [(_, old) => old, (_, __, written) => written ?? newName].map((it) =>
    fixture.replace(MARK, it),
  );
  const root = tempFolder(before);
  const plan = await planRename(root, { symbol, newName, ...options });
  apply(plan);
  expect(filesIn(root)).toEqual(filesIn(tempFolder(after)));
  const reviews = plan.needs_review.map(({ file, line }) => `${file}:${line}`);
  if (isOneWay) return reviews;
  const file = options.file && (plan.edits.find((it) => it.movedFrom === options.file)?.file ?? options.file);
  const back = { ...options, file, symbol: symbol.replace(/[^.]+$/, newName), newName: symbol.split('.').at(-1) };
  apply(await planRename(root, back));
  expect(filesIn(root)).toEqual(filesIn(tempFolder(before)));
  return reviews;
}

export function refusal(fixture, symbol, newName) {
  return planRename(tempFolder(fixture), { symbol, newName }).then(
    () => 'planned',
    ({ code, message }) => code ?? message,
  );
}

function apply({ root, edits }) {
  for (const { file, after } of edits) {
    if (after) writeFiles(root, { [file]: after });
    else fs.rmSync(path.join(root, file));
  }
}

function filesIn(root) {
  const names = fs.readdirSync(root, { recursive: true }).filter((it) => fs.statSync(path.join(root, it)).isFile());
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(root, name), 'utf8')]));
}

/** In the fixture, `⚑` marks each line that must be listed first. Gives the marked lines, and the plan's first ones. */
async function flagged(fixture, symbol, newName) {
  const root = tempFolder(fixture.replaceAll('⚑', ''));
  const marked = Object.entries(filesIn(tempFolder(fixture))).flatMap(([file, text]) =>
    text.split('\n').flatMap((line, index) => (line.includes('⚑') ? `${file}:${index + 1}` : [])),
  );
  const listed = (await planRename(root, { symbol, newName })).needs_review.map(({ file, line }) => `${file}:${line}`);
  return { marked: marked.sort(), listed: listed.slice(0, marked.length || undefined).sort() };
}

/** Each row is a title, the symbol and the rest of the file. A row without a flag must leave nothing to review. */
export function each(file, head, rows, newName = 'fresh') {
  test.each(rows)('%s', async (_, symbol, text) => {
    const { marked, listed } = await flagged(`-- ${file} --\n${head}\n${text}\n`, symbol, newName);
    expect(listed).toEqual(marked);
  });
}
