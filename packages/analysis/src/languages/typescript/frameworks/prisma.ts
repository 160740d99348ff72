// Prisma loads its config, and runs the seed command of that or of the manifest.
import { type FrameworkRule, words } from '../../framework-rule.ts';
import { followPaths } from './finders/named-modules.ts';

export const prisma: FrameworkRule = {
  name: 'Prisma',
  enabledBy: { packages: ['prisma', '@prisma/*'] },
  covers: words('prisma @prisma/* prisma.config.* prisma-{json-types-generator,erd-generator,dbml-generator}'),
  entryFiles: words('prisma.config.* .config/prisma.* **/prisma/seed.*'),
  findRoots: followPaths({ files: 'prisma.config.* *.prisma' }),
};
