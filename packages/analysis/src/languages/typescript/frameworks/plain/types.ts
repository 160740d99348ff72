// Type packages. Those that describe a host, such as an editor or a browser's extensions, show that it loads the code.
import { words } from '../../../../graph/framework-rule.ts';

const HOSTS = `vscode vscode-* chrome chrome-apps firefox-webext-browser webextension-polyfill safari-extension k6 google-apps-script
  aws-lambda office-js office-runtime tampermonkey greasemonkey atom meteor screeps jest mocha jasmine cordova cordova-* xrm
  sharepoint node-red photoshop`;

export const TYPE_PACKAGES = [`@types/!(${words(HOSTS).join('|')})`];
