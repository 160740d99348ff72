// Prisma loads its config, and runs the seed command of that or of the manifest.

import { words } from '../../../graph/framework-rule.ts';
import { followPaths } from './finders/named-modules.ts';
import type { ScriptRule } from './script-rule.ts';

export const prisma: ScriptRule = {
  name: 'Prisma',
  enabledBy: { packages: ['prisma', '@prisma/*'] },
  covers: words('prisma @prisma/* prisma.config.* prisma-{json-types-generator,erd-generator,dbml-generator}'),
  entryFiles: words('prisma.config.* .config/prisma.* **/prisma/seed.*'),
  findRoots: followPaths({ files: 'prisma.config.* *.prisma' }),
  implies: words('@prisma/client'),
};
