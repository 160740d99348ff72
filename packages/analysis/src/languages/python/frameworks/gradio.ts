// Gradio's command, and its hosting service, look for `demo` in a script.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';

export const gradio: FrameworkRule = {
  name: 'Gradio',
  enabledBy: packages('gradio'),
  covers: words('gradio gradio_client spaces'),
  runFiles: ['app.py'],
  entries: [{ kinds: ['variable'], names: ['demo'] }],
};
