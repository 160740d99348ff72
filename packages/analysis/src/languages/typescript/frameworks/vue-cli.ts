// Vue CLI starts at `src/main`, or at what its config names.
import { type FrameworkRule, words } from '../../framework-rule.ts';

export const vueCli: FrameworkRule = {
  name: 'Vue CLI',
  enabledBy: { packages: ['@vue/cli-service'] },
  covers: words('vue-cli-service @vue/cli-* vue.config.* vue-cli-plugin-{vuetify,element,element-plus}'),
  bundles: true,
  entryFiles: words('vue.config.* src/{main,service-worker}.* public/**'),
};
