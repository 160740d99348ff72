// Vercel makes a function of each file in `api`.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

const LOADED = words('api/** middleware.* vercel.* public/**');

export const vercel: FrameworkRule = {
  name: 'Vercel',
  enabledBy: { packages: ['vercel', '@vercel/{node,config}'], files: ['vercel.json', 'now.json'] },
  covers: words('vercel @vercel/{node,config} {vercel,now}.json'),
  entryFiles: LOADED,
  findRoots: followConfig({ files: '{vercel,now}.json', beside: LOADED, settings: { src: '.' } }),
};
