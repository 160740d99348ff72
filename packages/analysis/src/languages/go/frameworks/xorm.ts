// XORM: the hooks of models.
import { type GoRule, library, methods } from '../rule.ts';

export const xorm: GoRule = {
  name: 'XORM',
  ...library('xorm.io'),
  callbacks: methods('TableName TableIndices {From,To}DB {Before,After}{Insert,Update,Delete,Set} AfterLoad'),
};
