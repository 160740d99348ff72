import { expect, test } from 'vitest';
import { compileRegex, runWithTimeLimit } from '../src/internal.ts';

const limit = { subject: 'the pattern', remedy: 'simplify it' };

test('a runaway regular expression is stopped, and the next job runs', () => {
  const runaway = () => compileRegex('^(a+)+$').test(`${'a'.repeat(60)}b`);
  expect(() => runWithTimeLimit(runaway, { ...limit, milliseconds: 50 })).toThrow(
    'TIME_LIMIT: the pattern was stopped after 0.05 s; simplify it',
  );
  expect(runWithTimeLimit(() => runWithTimeLimit(() => 7, limit), limit)).toBe(7);
});

test("a job's own error passes through", () => {
  expect(() => runWithTimeLimit(() => compileRegex('a('), limit)).toThrow(
    /^BAD_REGEX: a\( is not .*Unterminated group/,
  );
});

test('a pattern may open with flags, and use Unicode classes', () => {
  expect(compileRegex('(?i)^cart').test('CartItem')).toBe(true);
  expect(compileRegex('^\\p{Lu}').test('Ärger')).toBe(true);
});
