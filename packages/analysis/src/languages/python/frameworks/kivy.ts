// Kivy calls `on_<event>` and `on_<property>` by name. Its .kv files name what else they use.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

export const kivy: FrameworkRule = {
  name: 'Kivy',
  enabledBy: packages('kivy Kivy kivymd'),
  covers: words('kivy kivy_* kivymd buildozer python_for_android p4a jnius pyjnius android'),
  runFiles: anywhere('main.py'),
  callbacks: [{ kinds: ['method'], names: ['on_*'] }],
};
