// What Rust's compiler and toolchain make of attributes. One that no rule lists keeps its item alive.
import { words } from '../../graph/framework-rule.ts';
import type { RustRule } from './rule.ts';

export const BUILTINS: readonly RustRule[] = [
  {
    name: 'rustc',
    covers: words('cargo rustc rustup rustup-init rustfmt rustdoc rust-toolchain.toml {,.}{rustfmt,clippy}.toml docs'),
    inertDecorators: words(`
      cfg cfg(test) allow expect warn deny forbid doc inline cold must_use deprecated repr path ignore should_panic link
      link_name non_exhaustive track_caller macro_use macro_export target_feature skip no_std test bench thread_local!
      allow(dead_code) Debug Clone Copy PartialEq Eq PartialOrd Ord Hash Default
    `),
    testAttributes: ['test', 'bench'],
  },
  {
    name: 'the linker',
    entries: [{ decorators: words('no_mangle export_name used link_section global_allocator panic_handler') }],
  },
  {
    name: 'the compiler, as a procedural macro,',
    entries: [{ decorators: words('proc_macro proc_macro_derive proc_macro_attribute') }],
  },
];
