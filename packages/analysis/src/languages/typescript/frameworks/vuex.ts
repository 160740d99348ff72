// Vuex calls a store's getters, mutations and actions only when code asks for them by name.
import { type SymbolPattern, words } from '../../../graph/framework-rule.ts';
import type { ScriptRule } from './script-rule.ts';

export const STORE_MEMBERS: SymbolPattern = {
  kinds: ['method'],
  names: ['!(nuxt*Init)'],
  holder: { names: words('getters mutations actions') },
};

export const vuex: ScriptRule = {
  name: 'Vuex',
  enabledBy: { packages: ['vuex'] },
  covers: ['vuex'],
  offers: [STORE_MEMBERS],
};
