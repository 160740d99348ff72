import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { planMove, planRemoval } from '../../src/index.ts';

const LONG = ['firstOfThreeLongNames', 'secondOfThreeLongNames'];
const FORMATTED = { '.prettierrc': '{}' };

/** In each, `gone` is the only user of the import `lost`. */
const PROGRAMS = {
  ts: (imports, names) => ({
    'package.json': '{ "private": true, "main": "a.ts" }',
    'a.ts': `${imports}\nconsole.log(${names});\n\nfunction gone() {\n  return lostWithTheFunction;\n}\n`,
  }),
  py: (imports, names) => ({
    'a.py': `${imports}\nprint(${names})\n\n\ndef _gone():\n    return lostWithTheFunction\n`,
  }),
  go: (imports, names) => ({
    'go.mod': 'module m\n',
    'a.go': `package main\n\n${imports}\nfunc main() { ${names}.Println() }\n\nfunc gone() { os.Exit(1) }\n`,
  }),
};

test.each([
  [
    'a list that was too long is joined',
    'ts',
    `import {\n  ${LONG.join(',\n  ')},\n  lostWithTheFunction,\n} from 'node:fs';\n`,
    `import { ${LONG.join(', ')} } from 'node:fs';\n`,
    LONG,
  ],
  [
    'a list that was wrapped by hand stays so',
    'ts',
    "import {\n  a,\n  lostWithTheFunction,\n} from 'node:fs';\n",
    "import {\n  a,\n} from 'node:fs';\n",
  ],
  [
    'a formatter joins any list that fits',
    'ts',
    "import {\n  a,\n  b,\n  lostWithTheFunction,\n} from 'node:fs';\n",
    "import { a, b } from 'node:fs';\n",
    ['a', 'b'],
    FORMATTED,
  ],
  [
    "a name's comment goes with it",
    'ts',
    "import {\n  a,\n  // Needed once.\n  lostWithTheFunction\n} from 'node:fs';\n",
    "import {\n  a\n} from 'node:fs';\n",
  ],
  [
    'a word to a tool goes with the first import',
    'ts',
    "// @ts-ignore\nimport lostWithTheFunction from 'node:os';\nimport a from 'node:fs';\n",
    "import a from 'node:fs';\n",
  ],
  [
    'an import that was too long loses its brackets',
    'py',
    `from collections.abc import (\n    ${LONG.join(',\n    ')},\n    lostWithTheFunction,\n)\n`,
    `from collections.abc import ${LONG.join(', ')}\n`,
    LONG,
  ],
  [
    'an import that was wrapped by choice keeps them',
    'py',
    'from os import (\n    a,\n    lostWithTheFunction,\n)\n',
    'from os import (\n    a,\n)\n',
  ],
  [
    'comments are aligned again',
    'go',
    'import (\n\t"fmt"        // Prints.\n\tos "syscall" // Exits.\n)\n',
    'import (\n\t"fmt" // Prints.\n)\n',
    ['fmt'],
  ],
])('a removal and a move agree that %s', async (_, extension, before, after, names = ['a'], settings = {}) => {
  const from = `a.${extension}`;
  const root = tempFolder({ ...PROGRAMS[extension](before, names), ...settings });
  const symbols = [extension === 'py' ? '_gone' : 'gone'];
  const plans = [
    await planRemoval(root, { symbols, minConfidence: 'low' }),
    await planMove(root, { from, to: `b.${extension}`, symbols }),
  ];
  const [removed, moved] = plans.map(({ edits }) => edits.find(({ file }) => file === from).after.toString());
  expect(moved).toBe(removed);
  expect(removed.replace('package main\n\n', '').split('\n\n')[0]).toBe(after.trimEnd());
});

test('an import is wrapped once the new name of its module makes it too long', async () => {
  const root = tempFolder({ 'setup.cfg': 'line_length = 20', 'a.py': 'from m import a, b\n', 'm.py': 'a = b = 1\n' });
  const { edits } = await planMove(root, { from: 'm.py', to: 'longer.py' });
  expect(edits[0].after.toString()).toBe('from longer import (\n    a,\n    b,\n)\n');
});
