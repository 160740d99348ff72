// Yeoman finds a generator by its folder, runs each of its methods as a task, and copies its templates.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { under } from './places.ts';

export const yeoman: FrameworkRule = {
  name: 'Yeoman',
  enabledBy: { packages: ['yeoman-generator', 'yo'] },
  covers: words('yo yeoman-* @yeoman/* yosay .yo-rc.json'),
  entryFiles: under('. generators {src,lib}/generators', '*/index.* */templates/**'),
  callbacks: [{ holder: { supertypes: ['*Generator'] }, names: ['[a-zA-Z]*'] }],
};
