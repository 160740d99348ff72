import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText, encodeText, searchableText } from '../src/internal.ts';

const text = 'const café = 1;\r\n';

test.each([
  ['utf8', false],
  ['utf8', true],
  ['utf16le', true],
  ['utf16be', true],
  ['latin1', false],
])('reads %s (mark: %s)', (encoding, bom) => {
  expect(decodeText(encodeText({ text, encoding, bom }))).toEqual({ text, encoding, bom });
});

test('binary content is not text', () => {
  expect(decodeText(Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'))).toBeUndefined();
});

test.each(['utf16le', 'utf16be'])('%s with no mark is not text, but its words can be found', (encoding) => {
  const bytes = encodeText({ text, encoding, bom: false });
  expect([decodeText(bytes), searchableText(bytes)]).toEqual([undefined, text]);
});

test('Latin-1 refuses a character that it cannot hold', () => {
  expect(encodeText({ text: '€', encoding: 'latin1', bom: false })).toBeUndefined();
});

test('whatever is read as text is written back to the same bytes', () => {
  const marks = fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf]);
  const property = fc.property(marks, fc.uint8Array({ min: 1 }), (mark, rest) => {
    const bytes = Buffer.from([...mark, ...rest]);
    expect(encodeText(decodeText(bytes))).toEqual(bytes);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
