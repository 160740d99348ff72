// Schema reflectors let a type describe itself.
import { type GoRule, library, methods } from '../rule.ts';

export const jsonschema: GoRule = {
  name: 'jsonschema',
  ...library('github.com/{invopop,alecthomas,karimkhaleel}/jsonschema'),
  callbacks: methods('JSONSchema*'),
};
