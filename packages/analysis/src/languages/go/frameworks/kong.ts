// Kong runs the commands that it finds among the fields of a struct.
import { type GoRule, library, methods } from '../rule.ts';

export const kong: GoRule = {
  name: 'Kong',
  ...library('github.com/alecthomas/kong'),
  callbacks: methods('Run Validate Help Decode Provide* Before{Reset,Resolve,Apply} After{Apply,Run}'),
};
