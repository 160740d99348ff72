// Supabase deploys each folder of its `functions` as an edge function.
import { type FrameworkRule, words } from '../../framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const supabase: FrameworkRule = {
  name: 'Supabase',
  enabledBy: { packages: ['supabase'], files: ['supabase/config.toml', 'supabase/functions/*/index.ts'] },
  covers: words('supabase @supabase/functions-js'),
  entryFiles: ['**/supabase/functions/[^_]*/index.*'],
  findRoots: followConfig({
    files: 'config.toml',
    beside: ['functions/[^_]*/index.*'],
    settings: { 'entrypoint static_files': '.' },
  }),
};
