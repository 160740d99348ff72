// Rust's coverage tools write lcov's and Cobertura's formats, in folders of their own.
import type { CoverageTools } from '../contract/coverage.ts';

export const coverage: CoverageTools = { folders: ['target/llvm-cov', 'target/tarpaulin'] };
