// Bun: the hooks of models.
import { type GoRule, library, methods } from '../rule.ts';

export const bun: GoRule = {
  name: 'Bun',
  ...library('github.com/uptrace/bun'),
  callbacks: methods(
    '{Before,After}{AppendModel,ScanRow,Select,Insert,Update,Delete,CreateTable,DropTable} AppendQuery',
  ),
};
