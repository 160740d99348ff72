// Tauri shows the pages that a web build gives it, and loads no script itself.

import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';

export const tauri: FrameworkRule = {
  name: 'Tauri',
  enabledBy: { packages: ['@tauri-apps/*'], files: ['tauri.conf.json'] },
  covers: words('tauri @tauri-apps/* tauri-plugin-* tauri{,.*}.conf.json{,5} Tauri.toml'),
};
