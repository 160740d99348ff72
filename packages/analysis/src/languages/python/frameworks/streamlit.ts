// Streamlit runs a script, and each one in the `pages` folder beside it.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

export const streamlit: FrameworkRule = {
  name: 'Streamlit',
  enabledBy: packages('streamlit'),
  covers: words('streamlit streamlit_* extra_streamlit_components st_aggrid'),
  runFiles: anywhere('streamlit_app.py pages/*.py'),
  inertDecorators: words('cache_{data,resource} fragment dialog'),
};
