// envconfig lets a field decode itself.
import { type GoRule, library, methods } from '../rule.ts';

export const envconfig: GoRule = {
  name: 'envconfig',
  ...library('github.com/kelseyhightower/envconfig github.com/sethvargo/go-envconfig'),
  callbacks: methods('Decode EnvDecode Set'),
};
