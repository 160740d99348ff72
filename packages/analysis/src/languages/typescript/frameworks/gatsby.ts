// Gatsby loads its API files, pages and functions. Its plugins load more, so each must be known.

import { words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { findDocuments } from './finders/graphql-documents.ts';
import { followMarkdown } from './finders/named-modules.ts';
import type { ScriptRule } from './script-rule.ts';

export const gatsby: ScriptRule = {
  name: 'Gatsby',
  enabledBy: { packages: ['gatsby'] },
  covers:
    words(`gatsby gatsby-{cli,image,link,script} gatsby-source-* gatsby-transformer-!(javascript*|react-docgen|documentationjs) gatsby-remark-!(embed-snippet|code-repls*) babel-preset-gatsby
    gatsby-plugin-{image,sharp,manifest,offline,sitemap,feed,sass,less,postcss,emotion,styled-components,react-helmet,typescript,mdx,netlify,robots-txt,catch-links,google-*}`),
  bundles: true,
  entryFiles: words('**/gatsby-*.* src/{pages,templates,api,gatsby-*,@*}/** src/html.* static/** plugins/*/index.*'),
  findRoots: together(findDocuments, followMarkdown),
  implies: words('sharp'),
  findsPlugins: true,
};
