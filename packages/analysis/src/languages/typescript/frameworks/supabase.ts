// Supabase deploys each folder of its `functions` as an edge function.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { enterWhere, together } from './finders/finder.ts';
import { followConfig } from './finders/settings.ts';

const FUNCTION = /(?:^|\/)supabase\/functions\/(?!_).+\/index\.\w+$/;

export const supabase: FrameworkRule = {
  name: 'Supabase',
  enabledBy: { packages: ['supabase'], files: ['supabase/config.toml', 'supabase/functions/*/index.ts'] },
  covers: words('supabase @supabase/functions-js'),
  findRoots: together(
    enterWhere('Supabase deploys its file', ({ path }) => FUNCTION.test(path)),
    followConfig({ files: 'config.toml', settings: { 'entrypoint static_files': '.' } }),
  ),
};
