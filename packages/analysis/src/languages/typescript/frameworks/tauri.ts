// Tauri and Capacitor show the pages that a web build gives them, and load no script but a config.

import { type FrameworkRule, words } from '../../framework-rule.ts';
import type { ScriptRule } from './script-rule.ts';

export const tauri: FrameworkRule = {
  name: 'Tauri',
  enabledBy: { packages: ['@tauri-apps/*'], files: ['tauri.conf.json'] },
  covers: words('tauri @tauri-apps/* tauri-plugin-* tauri{,.*}.conf.json{,5} Tauri.toml'),
};

export const capacitor: ScriptRule = {
  name: 'Capacitor',
  enabledBy: { packages: ['@capacitor/*'] },
  covers: words('cap capacitor @capacitor{,-community}/* {capacitor,ionic}.config.* ionic @ionic/* ionicons'),
  entryFiles: ['capacitor.config.*'],
  implies: words('@capacitor/* {,@*/}capacitor-* cordova-*'),
  findsPlugins: true,
};
