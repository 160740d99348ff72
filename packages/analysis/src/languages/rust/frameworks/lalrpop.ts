// LALRPOP compiles grammars whose actions are Rust.
import { compiles, type RustRule } from '../rule.ts';

export const lalrpop: RustRule = {
  name: 'LALRPOP',
  ...compiles('lalrpop lalrpop-util', 'lalrpop'),
};
