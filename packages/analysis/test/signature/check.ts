// In a fixture, `«before|after»` marks each place that must change, and `⚑` each line that must be left for review.
import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { planSignature } from '../../src/internal.ts';

const MARK = /«([^|»]*)\|([^»]*)»/g;

function filesOf(fixture) {
  const [, ...parts] = fixture.split(/^-- (.+) --\n/m);
  return Object.fromEntries(parts.flatMap((it, at) => (at % 2 ? [] : [[it, parts[at + 1]]])));
}

const mapValues = (files, change) => Object.fromEntries(Object.entries(files).map(([it, text]) => [it, change(text)]));

export async function check(fixture, request, encode = (text) => text) {
  const side = (which, text) => mapValues(filesOf(text.replace(MARK, which)), encode);
  const [before, after] = ['$1', '$2'].map((it) => side(it, fixture.replaceAll('⚑', '')));
  const plan = await planSignature(tempFolder(before), request);
  const edited = Object.fromEntries(plan.edits.map((it) => [it.file, it.after.toString()]));
  expect({ ...before, ...edited }).toEqual(after);
  const flagged = Object.entries(side('$1', fixture)).flatMap(([file, text]) =>
    text.split('\n').flatMap((line, index) => (line.includes('⚑') ? `${file}:${index + 1}` : [])),
  );
  const listed = plan.needs_review.map(({ file, line }) => `${file}:${line}`);
  expect(listed.sort(), JSON.stringify(plan.needs_review)).toEqual(flagged.sort());
  return plan;
}

/** Each row is a title, a request and the text of the file. Further files may follow it. */
export function each(file, rows, others = '') {
  test.each(rows)('%s', async (_, request, text) => {
    await check(`${others}-- ${file} --\n${text.replace(/^\n/, '')}\n`, { symbol: 'f', ...request });
  });
}

/** Each row is a title, a request, the text of the file, and what the refusal must match. */
export function refusals(file, rows, others = '') {
  test.each(rows)('refuses %s', async (_, request, text, expected) => {
    const root = tempFolder(filesOf(`${others}-- ${file} --\n${text}\n`));
    const { code, problem } = await planSignature(root, { symbol: 'f', ...request }).catch((error) => error);
    expect(`${code}: ${problem}`).toMatch(expected);
  });
}
