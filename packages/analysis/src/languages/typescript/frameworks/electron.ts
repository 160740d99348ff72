// Electron starts at the manifest's `main`. Its build tools add a main and a preload script, and hooks.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { followPaths } from './finders/named-modules.ts';
import { followAssets, followConfig } from './finders/settings.ts';

const CONFIGS = 'forge.config.* electron-builder.* electron.vite.config.*';

export const electron: FrameworkRule = {
  name: 'Electron',
  enabledBy: { packages: ['electron'] },
  covers:
    words(`electron electronmon @electron/* @electron-{forge,toolkit}/* vite-plugin-electron{,-renderer} ${CONFIGS} build dev-app-update.yml
    electron-{builder,forge,vite,packager,rebuild,updater,store,log,reload,reloader,debug,is-dev,squirrel-startup,devtools-installer}
    electron-{context-menu,dl,util,window-state,notarize,unhandled,localshortcut}`),
  entryFiles: words(`${CONFIGS} src/main/{index,main}.* **/preload{.*,/index.*}`),
  findRoots: together(
    followPaths({ files: `package.json ${CONFIGS}` }),
    followAssets(`package.json ${CONFIGS}`, 'extraResource extraResources extraFiles from'),
    followConfig({ importers: 'electron', settings: { preload: '.' }, takesValues: true }),
  ),
};
