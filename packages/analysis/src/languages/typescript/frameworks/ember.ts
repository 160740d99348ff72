// Ember's resolver finds every module of an app or an addon by its name.

import { words } from '../../../graph/framework-rule.ts';
import type { ScriptRule } from './script-rule.ts';

export const ember: ScriptRule = {
  name: 'Ember',
  enabledBy: { packages: ['ember-source', 'ember-cli'] },
  covers:
    words(`ember ember-{source,cli,data,resolver,load-initializers,auto-import,qunit,page-title,modifier,fetch,addon,template-*}
    ember-cli-{babel,htmlbars,app-version,clean-css,dependency-checker,inject-live-reload,sri,terser,typescript,sass,mirage}
    @{ember,ember-data,embroider,glimmer,glint}/* broccoli-asset-rev loader.js qunit-dom testem`),
  bundles: true,
  entryFiles:
    words(`{app,addon,addon-test-support,config,blueprints,mirage,server,public}/** lib/*/** tests/{dummy,helpers}/**
    {ember-cli-build,testem,index,addon-main}.*`),
  implies: words('ember-* @{ember,glimmer}/*'),
  findsPlugins: true,
};
