// grmtools compiles grammars whose actions are Rust.
import { compiles, type RustRule } from '../rule.ts';

export const grmtools: RustRule = {
  name: 'grmtools',
  ...compiles('lrpar lrlex cfgrammar', 'y l'),
};
