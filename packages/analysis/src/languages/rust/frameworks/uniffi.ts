// UniFFI binds what an interface file names, and what is marked with its attributes.
import { compiles, type RustRule } from '../rule.ts';

export const uniffi: RustRule = {
  name: 'UniFFI',
  ...compiles('uniffi uniffi[_-]*', 'udl'),
};
