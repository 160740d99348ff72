// The hooks and macros of MkDocs.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';

export const mkdocs: FrameworkRule = {
  name: 'MkDocs',
  enabledBy: { packages: ['mkdocs*'], files: ['mkdocs.y{,a}ml'] },
  covers: words('mkdocs* mike'),
  entries: [
    {
      kinds: ['function'],
      names: words(
        'on_{page,post,pre,template}_* on_{config,files,nav,env,startup,shutdown,serve,build_error} define_env',
      ),
    },
  ],
};
