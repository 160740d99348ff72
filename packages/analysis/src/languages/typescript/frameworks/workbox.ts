// Workbox and the plugins on top of it build a service worker.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const workbox: FrameworkRule = {
  name: 'Workbox',
  enabledBy: { packages: words('vite-plugin-pwa @vite-pwa/* workbox-* next-pwa @ducanh2912/next-pwa @serwist/*') },
  covers: words(`vite-plugin-pwa @vite-pwa/* pwa-assets-generator pwa-assets.config.* workbox workbox-* next-pwa
    @ducanh2912/next-pwa serwist @serwist/*`),
  entryFiles: words('**/{sw,service-worker,workbox-config,pwa-assets.config}.* worker/index.*'),
  findRoots: followConfig({
    files: '{vite,next,nuxt}.config.*',
    settings: { filename: '.', customWorkerDir: 'index.*', customWorkerSrc: 'index.*' },
  }),
};
