// Create React App, and the tools that override its config.

import { words } from '../../../graph/framework-rule.ts';
import type { ScriptRule } from './script-rule.ts';

export const createReactApp: ScriptRule = {
  name: 'Create React App',
  enabledBy: { packages: ['react-scripts'] },
  covers: words(
    'react-scripts cra-template{,-*} craco @craco/craco craco.config.* .cracorc* react-app-rewired customize-cra jest',
  ),
  bundles: true,
  entryFiles:
    words(`src/{index,setupTests,setupProxy,service-worker}.* public/** **/__mocks__/** craco.config.* .cracorc.*
    config-overrides{.*,/index.*}`),
  implies: words('*-loader'),
};
