// Artillery runs tests that are scripts, and calls by name the exports of a test's processor.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { enterWhere, together } from './finders/finder.ts';
import { followPaths } from './finders/named-modules.ts';

export const artillery: FrameworkRule = {
  name: 'Artillery',
  enabledBy: { packages: ['artillery'] },
  covers: words('artillery artillery-{plugin,engine}-* artillery*.y{,a}ml'),
  findRoots: together(
    enterWhere('Artillery runs its file', ({ facts }) => facts.exports.some(({ name }) => name === 'scenarios')),
    followPaths({ files: '*.{yml,yaml,json}' }, /\bprocessor"?:\s*['"]?([^\s'"]+)/g),
  ),
};
