// What JavaScript's frameworks, tools and runtime load and call.
import { type FrameworkRule, words } from '../../framework-rule.ts';

/** Each glob, at the project's root and under `src`. */
const alsoInSrc = (...globs: string[]) => globs.flatMap((glob) => [glob, `src/${glob}`]);

const NEXT_APP_FILES =
  'page,layout,template,route,default,loading,error,global-error,not-found,global-not-found,forbidden,unauthorized,sitemap,robots,manifest,icon*,apple-icon*,opengraph-image*,twitter-image*';

const NEXT_EXPORTS = `default GET HEAD POST PUT PATCH DELETE OPTIONS config metadata viewport generate[A-Z]* dynamic
  dynamicParams revalidate fetchCache runtime preferredRegion maxDuration instant prefetch alt size contentType
  get{Static,ServerSide,Initial}* reportWebVitals {unstable,experimental}_*`.split(/\s+/);
/** Each takes the default export of its config file. */
const CONFIGURED_TOOLS =
  'astro,babel,commitlint,cypress,drizzle,eslint,jest,next,nuxt,playwright,postcss,prettier,prisma,rolldown,rollup,rspack,stylelint,svelte,tailwind,tsdown,tsup,vite,vitest,webpack';

export const PLAIN_LOADERS = words('node npm npx pnpm yarn tsx tsc typescript');

export const BUILTINS: readonly FrameworkRule[] = [
  {
    name: 'the runtime',
    callbacks: [
      {
        kinds: ['method'],
        names: [
          'toString',
          'toJSON',
          'toLocaleString',
          'valueOf',
          'then',
          'next',
          'return',
          'throw',
          'handleEvent',
          'inspect',
        ],
      },
    ],
    inertBases: ['Error', 'TypeError', 'RangeError', 'SyntaxError', 'Omit', 'Pick', 'Partial', 'Record'],
    knownBases: [
      {
        packages: ['events', 'node:events', 'eventemitter3'],
        names: ['EventEmitter'],
        calls: ['on', 'once', 'off', 'emit', '*{Listener,Listeners}', 'listener*', 'eventNames'],
      },
    ],
  },
];

export const FRAMEWORKS: readonly FrameworkRule[] = [
  {
    name: 'a tool',
    entryFiles: [
      '**/*.{config,conf,setup,preset,workspace}.*',
      '**/.*rc.*',
      '**/.*/**',
      '.*',
      '{webpack,rollup,karma,knip,vite,vitest,jest,babel,eslint}[.-]*',
      '**/{gulpfile,Gulpfile,Gruntfile,gruntfile,dangerfile,plopfile,knexfile,ormconfig,Jakefile,serverless,global-setup,global-teardown}.*',
      '**/{setupTests,setupProxy,service-worker,sw}.*',
    ],
    readsOnly: { files: [`**/{${CONFIGURED_TOOLS}}{,.*}.config.*`], exports: ['default'] },
    runFiles: ['bin/*', 'scripts/*'],
  },
  {
    name: 'a test runner',
    entryFiles: ['**/__mocks__/**', 'cypress/{support,plugins}/**'],
  },
  { name: 'Storybook', entryFiles: ['**/*.{stories,story}.*'] },
  {
    name: 'Next.js',
    enabledBy: { packages: ['next'], files: ['next.config.*'] },
    entryFiles: alsoInSrc(
      'pages/**',
      `app/**/{${NEXT_APP_FILES}}.*`,
      '{middleware,proxy,instrumentation,instrumentation-client,mdx-components,i18n}.*',
      'i18n/request.*',
    ),
    readsOnly: { files: alsoInSrc('pages/**', `app/**/{${NEXT_APP_FILES}}.*`), exports: NEXT_EXPORTS },
    callbacks: [{ names: ['getInitialProps'] }],
  },
  {
    name: 'Nuxt',
    enabledBy: { packages: ['nuxt', 'nuxt3', 'nitropack'], files: ['nuxt.config.*'] },
    entryFiles: ['', 'app/', 'src/', 'layers/*/', 'layers/*/app/'].flatMap((base) => [
      `${base}{app,error}.vue`,
      `${base}router.options.*`,
      `${base}{pages,layouts,middleware,plugins,modules,server,components,store,stores,shared}/**`,
    ]),
  },
  {
    name: 'SvelteKit',
    enabledBy: { packages: ['@sveltejs/kit'] },
    readsOnly: {
      files: ['src/routes/**/+*.[jt]s'],
      exports: [
        'GET',
        'HEAD',
        'POST',
        'PUT',
        'PATCH',
        'DELETE',
        'OPTIONS',
        'fallback',
        'load',
        'actions',
        'entries',
        'prerender',
        'ssr',
        'csr',
        'trailingSlash',
        'config',
      ],
    },
    entryFiles: [
      'src/routes/**/+*',
      'src/{hooks,instrumentation}{,.*}.*',
      'src/{hooks,params,service-worker}/**',
      'src/**/*.remote.*',
    ],
  },
  {
    name: 'Astro',
    enabledBy: { packages: ['astro'] },
    entryFiles: ['src/pages/**', 'src/content/config.*', 'src/{middleware,actions}{.*,/index.*}'],
  },
  {
    name: 'a file-based router',
    enabledBy: {
      packages: [
        '@remix-run/*',
        '@react-router/dev',
        '@tanstack/*-{router,start}',
        '@solidjs/start',
        '@builder.io/qwik-city',
        'unplugin-vue-router',
        'vite-plugin-pages',
      ],
    },
    entryFiles: ['{app,src}/{routes,pages}/**', '{app,src}/{root,routes,router,entry*}.*'],
  },
  { name: 'Expo', enabledBy: { packages: ['expo-router'] }, entryFiles: alsoInSrc('app/**') },
  {
    name: 'Gatsby',
    enabledBy: { packages: ['gatsby'] },
    entryFiles: ['gatsby-*.*', 'src/{pages,templates,api}/**', 'src/html.*'],
  },
  {
    name: 'Docusaurus',
    enabledBy: { packages: ['@docusaurus/core'] },
    entryFiles: ['sidebars*.*', 'src/{pages,theme}/**'],
  },
  {
    name: 'an auto-import plugin',
    enabledBy: { packages: ['unplugin-vue-components', 'unplugin-auto-import'] },
    entryFiles: alsoInSrc('{components,composables}/**'),
  },
  {
    name: 'React',
    enabledBy: { packages: ['react', 'preact'] },
    inertBases: ['Component', 'PureComponent'],
    callbacks: [
      {
        holder: { supertypes: ['Component', 'PureComponent'] },
        names: [
          'render',
          '{,UNSAFE_}component{Did,Will}*',
          'shouldComponentUpdate',
          'getDerivedState*',
          'getSnapshotBeforeUpdate',
          'getChildContext',
        ],
      },
    ],
  },
  {
    name: 'Angular',
    enabledBy: { packages: ['@angular/core'] },
    entryFiles: ['**/environments/*', '**/{polyfills,main.server}.*'],
    callbacks: [
      {
        kinds: ['method'],
        names: [
          'ng[A-Z]*',
          'transform',
          'intercept',
          'resolve',
          'can{Activate,ActivateChild,Deactivate,Load,Match}',
          'handleError',
        ],
      },
      { kinds: ['method'], names: ['writeValue', 'registerOn*', 'setDisabledState', 'validate'] },
    ],
  },
  {
    name: 'Nest',
    enabledBy: { packages: ['@nestjs/*'] },
    callbacks: [
      {
        kinds: ['method'],
        names: ['onModule*', '{on,before}Application*', 'handle{Connection,Disconnect}', 'afterInit', 'create*Options'],
      },
      {
        kinds: ['method'],
        names: ['canActivate', 'intercept', 'transform', 'catch', 'use', 'configure', 'validate', 'execute', 'handle'],
      },
    ],
  },
  { name: 'Express', enabledBy: { packages: ['express'] }, runFiles: alsoInSrc('{app,server}.*') },
  { name: 'Fastify', enabledBy: { packages: ['@fastify/autoload'] }, entryFiles: alsoInSrc('{routes,plugins}/**') },
  { name: 'a database tool', entryFiles: ['**/{seeds,seeders}/**', '**/prisma/seed.*'] },
  {
    name: 'a host of functions',
    enabledBy: { files: ['vercel.json', 'netlify.toml', 'wrangler.*'] },
    entryFiles: ['{api,functions,netlify}/**', 'middleware.*'],
  },
  { name: 'a web server', entryFiles: ['**/{public,static}/**'] },
  { name: 'a bundler', callbacks: [{ names: ['apply'], holder: { names: ['*Plugin'] } }] },
];
