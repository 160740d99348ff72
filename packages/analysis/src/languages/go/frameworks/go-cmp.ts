// go-cmp compares values by their own method, if they have one.
import { type GoRule, library, methods } from '../rule.ts';

export const goCmp: GoRule = {
  name: 'go-cmp',
  ...library('github.com/google/go-cmp'),
  callbacks: methods('Equal'),
  passive: [{ packages: ['github.com/google/go-cmp'], calls: ['Diff', 'Equal', 'Ignore*', 'AllowUnexported'] }],
};
