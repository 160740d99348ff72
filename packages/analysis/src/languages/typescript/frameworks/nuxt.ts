// Nuxt finds pages, components, plugins and server routes by their folders, in each layer.

import { words } from '../../../graph/framework-rule.ts';
import { addAutoImportRoots, autoImportedFiles } from './finders/auto-imports.ts';
import { componentRoots, scannedComponents } from './finders/components.ts';
import { together } from './finders/finder.ts';
import { followPaths } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';
import { under } from './places.ts';
import type { ScriptRule } from './script-rule.ts';
import { STORE_MEMBERS } from './vuex.ts';

const IN_LAYER = `{app,App,app.root,error}.{vue,jsx,tsx} app/router.options.* {router.options,nuxt.schema,vuetify.options,mdc.config,app.config,nuxt.config,content.config,i18n.config}.*
  {pages,layouts,middleware,plugins,modules,server,store,stores,shared,public,static,i18n,locales,lang}/**`;
const LAYERS = '. app src layers/* layers/*/app';
const COMPONENTS = 'components/**';

export const nuxt: ScriptRule = {
  name: 'Nuxt',
  enabledBy: { packages: ['nuxt', 'nuxt3'], files: ['nuxt.config.*'] },
  covers:
    words(`nuxt nuxt3 nuxi {nuxt,app}.config.* .nuxtrc @nuxt/{kit,schema,devtools,ui,ui-pro,image,icon,fonts,scripts,test-utils,types,typescript-build,content,hints}
    @nuxtjs/{html-validator,color-mode,google-fonts,robots,sitemap,seo,device,axios,proxy,pwa,vuetify,eslint-module,composition-api,auth,auth-next,supabase,plausible,mdc,i18n}
    @unlazy/nuxt @vue-macros/* @element-plus/nuxt @primevue/nuxt-module @sidebase/nuxt-auth vuetify-nuxt-module {content,i18n,mdc}.config.* @pinia/nuxt @vueuse/nuxt nuxt-{vite,icon,auth-utils,security} shadcn-nuxt`),
  bundles: true,
  entryFiles: under(LAYERS, IN_LAYER),
  offers: [{ ...STORE_MEMBERS, files: under(LAYERS, 'store/**') }],
  findRoots: together(
    followConfig({
      files: 'nuxt.config.*',
      programs: 'nuxt nuxi',
      beside: under(LAYERS, `${IN_LAYER} ${COMPONENTS}`),
      offers: (context) => [...scannedComponents(context).keys(), ...autoImportedFiles(context)],
      settings: {
        srcDir: `${IN_LAYER} ${COMPONENTS}`,
        'serverDir dir dirs storesDirs scanDirs components componentDir langDir restructureDir pages layouts middleware plugins':
          '. **',
      },
    }),
    followPaths({ files: 'nuxt.config.*' }, /['"`]([~@]+\/[\w./-]+)/g),
    addAutoImportRoots,
    componentRoots(under(LAYERS, COMPONENTS)),
  ),
  implies: words(
    `sharp vue vue-router vuex pinia vue-i18n *-loader @iconify{,-json}/* @vueuse/* element-plus primevue vuetify`,
  ),
  findsPlugins: true,
};
