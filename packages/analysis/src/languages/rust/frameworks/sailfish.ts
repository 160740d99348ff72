// Sailfish compiles templates that hold Rust.
import { compiles, type RustRule } from '../rule.ts';

export const sailfish: RustRule = {
  name: 'Sailfish',
  ...compiles('sailfish', 'stpl'),
};
