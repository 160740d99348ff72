// Create React App, and the tools that override its config.
import { type FrameworkRule, words } from '../../framework-rule.ts';

export const createReactApp: FrameworkRule = {
  name: 'Create React App',
  enabledBy: { packages: ['react-scripts'] },
  covers: words(
    'react-scripts cra-template{,-*} craco @craco/craco craco.config.* .cracorc* react-app-rewired customize-cra jest',
  ),
  bundles: true,
  entryFiles:
    words(`src/{index,setupTests,setupProxy,service-worker}.* public/** **/__mocks__/** craco.config.* .cracorc.*
    config-overrides{.*,/index.*}`),
};
