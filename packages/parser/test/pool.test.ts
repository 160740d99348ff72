import { expect, test } from 'vitest';
import { decodeFacts, parseAll } from '../src/internal.ts';

const jobs = Array.from({ length: 30 }, (_, id) => ({
  id,
  dialect: id % 2 ? 'python' : 'typescript',
  text: `f${id}(a.b)\n`,
}));

async function outcomesOf(all, options) {
  const outcomes = [];
  await parseAll(
    all,
    ({ id }, outcome) => {
      outcomes[id] = outcome;
    },
    options,
  );
  return outcomes;
}

test('facts are the same bytes on this thread and on any number of workers', async () => {
  const inline = await outcomesOf(jobs, { workers: 0 });
  expect(inline.map(({ encoded }, id) => decodeFacts(encoded).names.includes(`f${id}`))).toEqual(jobs.map(() => true));
  expect(await outcomesOf(jobs, { workers: 1 })).toEqual(inline);
  expect(await outcomesOf(jobs, { workers: 3 })).toEqual(inline);
});

test('the watchdog gives up on one file, and the rest are parsed', async () => {
  // Each comment is read to the end of the text, which takes quadratic time and no memory.
  const endless = { id: 0, dialect: 'typescript', text: '/* '.repeat(1_000_000) };
  const [first, ...rest] = await outcomesOf([endless, ...jobs.slice(1, 4)], { workers: 1, timeoutMs: 5000 });
  expect(first).toEqual({ failure: 'parsing did not finish in 5 s' });
  expect(rest.map((outcome) => Object.keys(outcome))).toEqual([['encoded'], ['encoded'], ['encoded']]);
});

test('a job that crashes its worker fails alone', async () => {
  const [first, second] = await outcomesOf([{ id: 0, dialect: 'cobol', text: '' }, jobs[1]], { workers: 1 });
  expect(first.failure).toMatch(/^the parser crashed/);
  expect(Object.keys(second)).toEqual(['encoded']);
});

test('a cancelled run stops taking jobs', async () => {
  const controller = new AbortController();
  let parsed = 0;
  const run = parseAll(jobs, () => ++parsed === 2 && controller.abort(), { workers: 1, signal: controller.signal });
  await expect(run).rejects.toThrow('aborted');
  expect(parsed).toBe(2);
});
