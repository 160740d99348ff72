// Derives that only implement a trait, and so do not put their type to use.
import { words } from '../../../graph/framework-rule.ts';
import type { RustRule } from '../rule.ts';

export const derives: RustRule = {
  name: 'derives that only implement a trait',
  inertDecorators: words(`
    Serialize Deserialize Serialize_repr Deserialize_repr JsonSchema ToSchema Error Display Diagnostic Parser Args
    Subcommand ValueEnum StructOpt From Into Deref DerefMut AsRef FromStr EnumString EnumCount AsRefStr IntoStaticStr
    FromPrimitive ToPrimitive TryFromPrimitive IntoPrimitive FromRow Queryable Insertable Selectable AsChangeset
    Identifiable Encode Decode Pod Zeroable Arbitrary Validate Educe Derivative
  `),
};
