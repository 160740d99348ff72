import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { Site } from '../../src/edit/remove/site.ts';
import { replaced } from '../../src/edit/text/spans.ts';
import { supportOf } from '../../src/languages/index.ts';
import { openView } from '../../src/workspace/open.ts';

/** Removes each import that has `gone` in its name. */
async function without(name, text, more = {}) {
  const view = await openView(tempFolder({ [name]: text, ...more }));
  const file = view.graph.program.fileAt(name);
  const deletions = await new Site(view, new Map(), (it) => supportOf(it.language).editing).startDeleting(file);
  for (const it of file.facts.imports) if (/gone/i.test(text.slice(it.start, it.end))) deletions.take(it);
  return replaced(text, deletions.replacements());
}

test.each([
  ['a.ts', "import { gone, a } from 'm';\n", "import { a } from 'm';\n"],
  ['a.ts', "import { a, gone1, type Gone2, b, c as gone3 } from 'm';\n", "import { a, b } from 'm';\n"],
  ['a.ts', "import gone, { a } from 'm';\n", "import { a } from 'm';\n"],
  ['a.ts', "import a, { gone } from 'm';\n", "import a from 'm';\n"],
  ['a.ts', "import gone1, * as gone2 from 'm';\n\nf();\n", 'f();\n'],
  ['a.ts', "import {\n  a, // one\n  gone // two\n} from 'm'\n", "import {\n  a // one\n} from 'm'\n"],
  ['a.ts', "import {\r\n  a,\r\n  gone,\r\n} from 'm';\r\n", "import {\r\n  a,\r\n} from 'm';\r\n"],
  ['a.ts', "import {\n  a, gone1,\n  gone2, b,\n} from 'm';\n", "import {\n  a, b,\n} from 'm';\n"],
  ['a.ts', "// About it.\nimport { gone } from 'm';\n\nf();\n", '// About it.\n\nf();\n'],
  ['a.ts', "import 'a';\n// @ts-ignore\nimport gone from 'm';\nimport 'b';\n", "import 'a';\nimport 'b';\n"],
  ['a.ts', "export { gone, a } from 'm';\nexport * from './gone';\n", "export { a } from 'm';\n"],
  ['a.js', "const { a, b: gone } = require('m');\nconst gone2 = require('n');\n", "const { a } = require('m');\n"],
  ['a.js', "var gone = require('m'),\n    a = require('n');\n", "var a = require('n');\n"],
  ['a.js', "var a = require('m'),\n    gone = require('n');\n", "var a = require('m');\n"],
  ['a.js', "var a = require('m')\n  , gone = require('n')\n  , b = 1;\n", "var a = require('m')\n  , b = 1;\n"],
  ['a.vue', "<script setup>\nimport gone from 'm'\n\nf()\n</script>\n", '<script setup>\nf()\n</script>\n'],
  ['a.py', 'import a, gone\nfrom m import gone2, b\n', 'import a\nfrom m import b\n'],
  ['a.py', 'from m import (\n    a,\n    gone,  # why\n)\n', 'from m import (\n    a,\n)\n'],
  ['a.py', 'from m import a, \\\n    gone\n', 'from m import a\n'],
  ['a.py', 'import a\n\nimport gone\n\n\ndef f(): ...\n', 'import a\n\n\ndef f(): ...\n'],
  ['a.py', 'import a\n\nif TYPE_CHECKING:\n    import gone\n\nx = 1\n', 'import a\n\nx = 1\n'],
  ['a.py', 'import a\nimport gone1\n\nimport gone2\nimport b\n', 'import a\n\nimport b\n'],
  ['a.py', 'def f():\n    import gone\n', 'def f():\n    pass\n'],
  ['a.go', 'package a\n\nimport (\n\t"a"\n\n\t"x/gone"\n)\n', 'package a\n\nimport (\n\t"a"\n)\n'],
  ['a.go', 'package a\n\nimport (\n\t"gone"\n)\n\nvar x = 1\n', 'package a\n\nvar x = 1\n'],
  ['a.go', 'package a\n\nimport "gone"\n', 'package a\n'],
  ['a.rs', 'use a::{b, gone};\n#[cfg(test)]\nuse c::Gone;\n', 'use a::b;\n'],
  ['a.rs', 'use a::{self, Gone};\nuse b::{c::{gone1, gone2}, d, e};\n', 'use a;\nuse b::{d, e};\n'],
  ['a.rs', 'use a::{\n    b, gone,\n    c,\n};\n', 'use a::{b, c};\n'],
  ['a.rs', 'use a::{\n    b::{c, d, gone1},\n    gone2,\n};\n', 'use a::b::{c, d};\n'],
  ['A.java', 'package a;\n\nimport b.Gone;\n\nclass A {}\n', 'package a;\n\nclass A {}\n'],
  ['a.kt', 'package a\n\nimport b.Gone as G\nimport b.C\n\nclass A\n', 'package a\n\nimport b.C\n\nclass A\n'],
])('%s: %j', async (name, before, after) => {
  expect(await without(name, before)).toBe(after);
});

test('a list that now fits is joined, where a formatter would join it', async () => {
  const text = "import {\n  a,\n  b,\n  gone,\n} from 'm';\n";
  expect(await without('a.ts', text, { '.prettierrc': '{}' })).toBe("import { a, b } from 'm';\n");
  expect(await without('a.ts', text, { '.prettierrc': 'printWidth: 20' })).toBe("import {\n  a,\n  b,\n} from 'm';\n");
});
