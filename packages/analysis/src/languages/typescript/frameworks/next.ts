// Next.js finds pages, routes and hooks by their paths.

import { words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { followMarkdown } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';
import { alsoInSrc } from './places.ts';
import type { ScriptRule } from './script-rule.ts';

const APP_FILES =
  'page,layout,template,route,default,loading,error,global-error,not-found,global-not-found,forbidden,unauthorized,sitemap,robots,manifest,icon*,apple-icon*,opengraph-image*,twitter-image*';
const ROUTES = alsoInSrc(`pages/** app/**/{${APP_FILES}}.*`);
const LOADED = [
  ...ROUTES,
  ...alsoInSrc('{middleware,proxy,instrumentation,instrumentation-client,mdx-components}.*'),
  ...words('next.config.* public/**'),
];

export const next: ScriptRule = {
  name: 'Next.js',
  enabledBy: { packages: ['next'], files: ['next.config.*'] },
  covers: words(
    'next next.config.* @next/* next-sitemap next-sitemap.config.* @opennextjs/* opennextjs-cloudflare open-next.config.* next-intl',
  ),
  bundles: true,
  entryFiles: [...LOADED, ...alsoInSrc('i18n.* i18n/request.*'), '{next-sitemap,open-next}.config.*'],
  readsOnly: {
    files: ROUTES,
    exports: words(`default GET HEAD POST PUT PATCH DELETE OPTIONS config metadata viewport generate[A-Z]* dynamic
      dynamicParams revalidate fetchCache runtime preferredRegion maxDuration instant prefetch ensureStatic alt size contentType
      get{Static,ServerSide,Initial}* reportWebVitals {unstable,experimental}_*`),
  },
  callbacks: [{ names: ['getInitialProps'] }],
  findRoots: together(
    followConfig({ files: 'next.config.* next-env.d.ts', programs: 'next', beside: LOADED }),
    followMarkdown,
  ),
  implies: words('sharp critters @next/swc-*'),
};
