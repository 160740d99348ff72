// Ructe compiles templates that hold Rust.
import { compiles, type RustRule } from '../rule.ts';

export const ructe: RustRule = {
  name: 'Ructe',
  ...compiles('ructe', 'html svg xml'),
};
