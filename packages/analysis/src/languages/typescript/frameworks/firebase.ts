// Firebase deploys what the main module of its functions exports, and serves a folder.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const firebase: FrameworkRule = {
  name: 'Firebase',
  enabledBy: { packages: ['firebase', 'firebase-{tools,functions}'], files: ['firebase.json'] },
  covers:
    words(`firebase firebase-{tools,functions,functions-test} @firebase/* firebase.json .firebaserc firestore.indexes.json
    database.rules.json remoteconfig.*.json apphosting*.yaml cors.json`),
  entryFiles: words('functions/{,src/}index.* **/firebase-messaging-sw.*'),
  findRoots: followConfig({ files: 'firebase.json', settings: { source: 'index.* src/index.*', public: '**' } }),
};
