// Capacitor shows the pages that a web build gives it, and links the native plugins among the dependencies.
import { words } from '../../../graph/framework-rule.ts';
import type { ScriptRule } from './script-rule.ts';

export const capacitor: ScriptRule = {
  name: 'Capacitor',
  enabledBy: { packages: ['@capacitor/*'] },
  covers: words(
    'cap capacitor @capacitor{,-community}/* {capacitor,ionic}.config.* ionic @ionic/!(app-scripts*) ionicons',
  ),
  entryFiles: ['capacitor.config.*'],
  implies: words('@capacitor/* {,@*/}capacitor-* cordova-*'),
  findsPlugins: true,
};
