// Diesel's derives and `table!` implement its traits, and use only what their attributes name.
import { words } from '../../../graph/framework-rule.ts';
import { crates, type RustRule } from '../rule.ts';

export const diesel: RustRule = {
  name: 'Diesel',
  ...crates('diesel diesel_{derives,migrations} diesel-{async,derive-enum,derive-newtype}', 'diesel.toml'),
  inertDecorators: words('Associations QueryableByName QueryId AsExpression FromSqlRow SqlType DbEnum DieselNewType'),
};
