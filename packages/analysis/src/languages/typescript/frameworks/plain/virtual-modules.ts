// Names that no package can have. The bundler or the plugin that serves such a module is a loader itself.
import { words } from '../../../../graph/framework-rule.ts';

export const VIRTUAL_MODULES = words('!(cloudflare):* [#$~]*');
