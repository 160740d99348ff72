// airspeed velocity times whatever its folder of benchmarks holds.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere } from './patterns.ts';

export const asv: FrameworkRule = {
  name: 'asv',
  enabledBy: { files: ['asv.conf.json'] },
  covers: words('asv asv.conf.json'),
  entryFiles: anywhere('benchmarks/**/*.py'),
};
