// urfave/cli asks an error for the exit code.
import { type GoRule, library, methods } from '../rule.ts';

export const urfaveCli: GoRule = {
  name: 'urfave/cli',
  ...library('github.com/urfave/cli'),
  callbacks: methods('ExitCode'),
};
