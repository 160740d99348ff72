// PLY reads its tokens and its grammar from the names in the module that calls it.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

export const ply: FrameworkRule = {
  name: 'PLY',
  enabledBy: packages('ply'),
  covers: ['ply'],
  entryFiles: anywhere('{parse,lex}tab.py'),
  callbacks: [{ names: words('t_* p_* tokens literals states precedence start') }],
};
