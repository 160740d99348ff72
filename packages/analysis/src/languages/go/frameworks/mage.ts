// Mage runs the exported functions and methods of a magefile as targets.
import type { SourceFile } from '../../../resolve/program.ts';
import { words } from '../../framework-rule.ts';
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
