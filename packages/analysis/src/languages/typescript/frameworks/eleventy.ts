// Eleventy loads data files and templates that are scripts, and copies what its config passes through.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { followMarkdown } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';

export const eleventy: FrameworkRule = {
  name: 'Eleventy',
  enabledBy: { packages: ['@11ty/eleventy'], files: ['.eleventy.*js', 'eleventy.config.*'] },
  covers: words('eleventy @11ty/* eleventy.config.*'),
  entryFiles: words('{.eleventy,eleventy.config}.* **/*.{11ty,11tydata}.* **/{_data,_includes}/**'),
  findRoots: together(
    followConfig({
      files: '.eleventy.*js eleventy.config.*',
      settings: {
        'data includes layouts set(?:Data|Includes|Layouts)Directory': '**',
        addPassthroughCopy: '. **',
      },
    }),
    followMarkdown,
  ),
};
