// GORM: the hooks of models and of their fields. Its finishers call nothing else of a model.
import { words } from '../../../graph/framework-rule.ts';
import { type GoRule, library, methods } from '../rule.ts';

export const gorm: GoRule = {
  name: 'GORM',
  ...library('gorm.io github.com/jinzhu/gorm'),
  callbacks: methods(
    `TableName Build Gorm* {Before,After}{Save,Create,Update,Delete} AfterFind {Create,Query,Update,Delete}Clauses`,
  ),
  passive: [
    {
      packages: ['gorm.io/gorm'],
      calls: words(
        'AutoMigrate Model Create CreateInBatches Save First Last Take Find FirstOr{Create,Init} Scan Delete',
      ),
    },
  ],
};
