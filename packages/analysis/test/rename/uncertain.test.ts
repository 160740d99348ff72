import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { planRename } from '../../src/index.ts';

test('an uncertain site is placed as it will be after the edits', async () => {
  const text = 'class Cart { tally() {} }\nexport const sum = (it) => [new Cart().tally(), it.tally()];\n';
  const { edits, uncertain } = await planRename(tempFolder({ 'a.js': text }), { symbol: 'tally', newName: 'tallyAll' });
  const after = edits[0].after.toString();
  const offset = after.indexOf('tally()');
  expect(uncertain).toMatchObject([{ offset, line: 2, column: offset - after.indexOf('\n') }]);
});
