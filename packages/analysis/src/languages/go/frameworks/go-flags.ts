// go-flags runs the commands that it finds among the fields of a struct.
import { type GoRule, library, methods } from '../rule.ts';

export const goFlags: GoRule = {
  name: 'go-flags',
  ...library('github.com/jessevdk/go-flags'),
  callbacks: methods('Execute Usage Complete IsValidValue'),
};
