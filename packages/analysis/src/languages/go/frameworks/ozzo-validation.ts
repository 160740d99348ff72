// ozzo-validation lets a value validate itself.
import { type GoRule, library, methods } from '../rule.ts';

export const ozzoValidation: GoRule = {
  name: 'ozzo-validation',
  ...library('github.com/go-ozzo/ozzo-validation'),
  callbacks: methods('Validate ValidateWithContext'),
};
