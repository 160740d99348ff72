// VS Code activates an extension's main module, and calls the providers that it registers.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followPaths } from './finders/named-modules.ts';

export const vsCode: FrameworkRule = {
  name: 'VS Code',
  enabledBy: { packages: ['@types/vscode', 'vscode'] },
  covers:
    words(`vscode @types/vscode{,-webview} @vscode/* vscode-{test,languageclient,languageserver,languageserver-*,uri} vsce ovsx
    contributes activationEvents categories capabilities galleryBanner badges sponsor extension{Kind,Pack,Dependencies}
    enabledApiProposals language-configuration.json package.nls*.json`),
  entryFiles: words('media/** .vscode-test.* **/test/suite/index.*'),
  entries: [{ names: ['activate', 'deactivate'], kinds: ['function', 'variable'] }],
  callbacks: [
    {
      kinds: ['method'],
      names:
        words(`{provide,resolve,prepare}[A-Z]* get{Children,TreeItem,Parent} dispose handle{Uri,Drag,Drop,Input,Message}
        {,de}serialize{WebviewPanel,Notebook} {open,save,revert,backup}CustomDocument{,As} createDebugAdapter*`),
    },
  ],
  findRoots: followPaths({ files: 'package.json', importers: 'vscode-languageclient' }),
};
