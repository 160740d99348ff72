// Angular builds what angular.json names, and calls the methods of its interfaces.

import { words } from '../../../graph/framework-rule.ts';
import { followAssets } from './finders/settings.ts';
import type { ScriptRule } from './script-rule.ts';

export const angular: ScriptRule = {
  name: 'Angular',
  enabledBy: { packages: ['@angular/core'] },
  covers:
    words(`ng ngc ngcc @angular/* @angular-devkit/* @schematics/angular {,.}angular{,-cli}.json ng-packagr ng-package.json
    ngsw-config.json proxy.conf{,ig}.* @ngrx/* @ngx-translate/* @ng-bootstrap/* @ng-select/* @angular-builders/* @ngtools/* primeng ng-zorro-antd ngx-*`),
  bundles: true,
  entryFiles: words(
    '**/environments/* **/{polyfills,main.server,public-api,public_api}.* **/public/** **/src/assets/** proxy.conf*',
  ),
  plainDecorators: words('Component Directive Pipe Injectable NgModule'),
  inertBases: words(
    'On{Init,Destroy,Changes} DoCheck After{View,Content}{Init,Checked} ControlValueAccessor PipeTransform',
  ),
  callbacks: [
    {
      kinds: ['method'],
      names:
        words(`ng{,rx,xs}[A-Z]* transform intercept resolve can{Activate,ActivateChild,Deactivate,Load,Match} handleError
        writeValue registerOn* setDisabledState validate getTranslation handle preload isErrorState connect disconnect
        should{Detach,Attach,ReuseRoute} store retrieve serialize`),
    },
  ],
  findRoots: followAssets('{,.}angular{,-cli}.json', 'assets'),
  implies: words('@angular/* rxjs zone.js'),
};
