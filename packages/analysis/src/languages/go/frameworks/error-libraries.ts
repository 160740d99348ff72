// Libraries that unwrap and print errors through methods of their own.
import { type GoRule, library, methods } from '../rule.ts';

export const errorLibraries: GoRule = {
  name: 'an error library',
  ...library(
    'github.com/pkg/errors golang.org/x/xerrors github.com/cockroachdb/errors go.uber.org/multierr go.uber.org/zap',
  ),
  callbacks: methods('Cause StackTrace FormatError SafeFormat* Errors'),
};
