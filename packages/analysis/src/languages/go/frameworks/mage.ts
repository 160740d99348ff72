// Mage runs the exported functions and methods of a magefile as targets.

import { words } from '../../../graph/framework-rule.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { requiredTags } from '../constraints.ts';
import { isTestFile } from '../modules.ts';
import type { GoRule } from '../rule.ts';

export const mage: GoRule = {
  name: 'Mage',
  covers: words('mage github.com/magefile/mage'),
  findRoots({ files }, _, roots) {
    const isMagefile = (file: SourceFile) =>
      requiredTags(file).includes('mage') || /(?:^|\/)magefiles\//.test(file.path);
    for (const file of files.filter((it) => it.facts.packageName === 'main' && !isTestFile(it.path) && isMagefile(it)))
      roots.enter(file, 'it is a mage target');
  },
};
