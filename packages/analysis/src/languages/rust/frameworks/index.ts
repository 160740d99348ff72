// The rules of Rust's frameworks and tools.
import type { RustRule } from '../rule.ts';
import { askama } from './askama.ts';
import { deriveHelpers } from './derive-helpers.ts';
import { derives } from './derives.ts';
import { grmtools } from './grmtools.ts';
import { lalrpop } from './lalrpop.ts';
import { rewritingMacros } from './rewriting-macros.ts';
import { ructe } from './ructe.ts';
import { sailfish } from './sailfish.ts';
import { testHarnesses } from './test-harnesses.ts';
import { uniffi } from './uniffi.ts';

export const FRAMEWORKS: readonly RustRule[] = [
  askama,
  deriveHelpers,
  derives,
  grmtools,
  lalrpop,
  rewritingMacros,
  ructe,
  sailfish,
  testHarnesses,
  uniffi,
];
