// Vue CLI starts at `src/main`, or at what its config names.

import { words } from '../../../graph/framework-rule.ts';
import type { ScriptRule } from './script-rule.ts';

export const vueCli: ScriptRule = {
  name: 'Vue CLI',
  enabledBy: { packages: ['@vue/cli-service'] },
  covers: words('vue-cli-service @vue/cli-* vue.config.* vue-cli-plugin-{vuetify,element,element-plus}'),
  bundles: true,
  entryFiles: words('vue.config.* src/{main,service-worker}.* public/**'),
  implies: words('*-loader @vue/cli-plugin-* {,@*/}vue-cli-plugin-* vue-template-compiler'),
};
