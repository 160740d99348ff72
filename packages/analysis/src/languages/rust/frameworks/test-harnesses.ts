// Crates whose attributes make tests.
import { words } from '../../../graph/framework-rule.ts';
import type { RustRule } from '../rule.ts';

const TESTS = words(
  'rstest test_case test_matrix quickcheck proptest wasm_bindgen_test traced_test fixture rusty_fork_test!',
);

export const testHarnesses: RustRule = {
  name: 'a test harness',
  inertDecorators: TESTS,
  testAttributes: TESTS,
};
