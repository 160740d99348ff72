// Plasmo makes the parts of a browser extension from files of certain names. Each may have a browser's name as a suffix.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followPaths } from './finders/named-modules.ts';
import { alsoInSrc } from './places.ts';

const PARTS = 'popup,options,newtab,sidepanel,devtools,background,content,sandbox';

export const plasmo: FrameworkRule = {
  name: 'Plasmo',
  enabledBy: { packages: ['plasmo'] },
  covers: words('plasmo @plasmohq/* manifest @types/chrome'),
  bundles: true,
  entryFiles: alsoInSrc(
    `{${PARTS}}{.*,/index.*} {contents,tabs,sandboxes}/{*,*/index.*} background/{messages,ports}/** {assets,resources}/**`,
  ),
  findRoots: followPaths({ files: 'package.json' }),
};
