// Sequelize's command loads a config, seeders and migrations, and the index that it generates loads each model.

import { words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { followConfig } from './finders/settings.ts';
import type { ScriptRule } from './script-rule.ts';

export const sequelize: ScriptRule = {
  name: 'Sequelize',
  enabledBy: { packages: ['sequelize', 'sequelize-{cli,typescript}', '@sequelize/*'] },
  covers: words('sequelize sequelize-{cli,typescript} @sequelize/* .sequelizerc'),
  entryFiles: words('config/config.* **/{seeders,models}/**'),
  plainDecorators: words('Table Scopes DefaultScope'),
  callbacks: [{ names: ['associate'] }],
  findRoots: together(
    followConfig({ files: '.sequelizerc', settings: { 'config (?:models|seeders|migrations)-path': '. **' } }),
    followConfig({
      importers: 'sequelize-typescript @sequelize/core',
      settings: { 'models modelPaths addModels importModels': '. **' },
      takesValues: true,
    }),
  ),
  implies: words('pg-hstore'),
};
