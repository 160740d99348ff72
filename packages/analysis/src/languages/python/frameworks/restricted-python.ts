// Code that RestrictedPython compiles prints through a method of a fixed name.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';

export const restrictedPython: FrameworkRule = {
  name: 'RestrictedPython',
  enabledBy: packages('RestrictedPython'),
  covers: ['restrictedpython'],
  callbacks: [{ names: ['_call_print'] }],
};
