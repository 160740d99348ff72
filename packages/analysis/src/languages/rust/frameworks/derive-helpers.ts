// Attributes that a derive reads on a type. On a function they are macros of their own, as `tauri::command` is.
import { words } from '../../../graph/framework-rule.ts';
import type { RustRule } from '../rule.ts';

const HELPERS = words(`
  serde serde_as skip_serializing_none clap command arg group value structopt error strum display from into default
  schemars schema sqlx diesel sea_orm validate prost educe derivative derive_where diagnostic
`);

export const deriveHelpers: RustRule = {
  name: 'an attribute macro',
  inertDecorators: HELPERS,
  entries: [{ kinds: ['function', 'method'], decorators: HELPERS }],
};
