// What attributes mean for liveness. One that no rule lists keeps its item alive.
import type { FrameworkRule } from '../framework-rule.ts';

const words = (text: string) => text.trim().split(/\s+/);

/** By the last part of their name, so `tokio::test` is one. */
export const TEST_ATTRIBUTES = words(`
  test bench rstest test_case test_matrix quickcheck proptest wasm_bindgen_test traced_test fixture rusty_fork_test!
`);

/** Read by a derive when they stand on a type. On a function they are macros of their own, as `tauri::command` is. */
const DERIVE_HELPERS = words(`
  serde serde_as skip_serializing_none clap command arg group value structopt error strum display from into default
  schemars schema sqlx diesel sea_orm validate prost educe derivative derive_where diagnostic
`);

export const FRAMEWORKS: readonly FrameworkRule[] = [
  {
    name: 'rustc',
    inertDecorators: [
      ...words(`
        cfg allow expect warn deny forbid doc inline cold must_use deprecated repr path ignore should_panic link link_name
        non_exhaustive track_caller macro_use macro_export target_feature skip no_std
        Debug Clone Copy PartialEq Eq PartialOrd Ord Hash Default
      `),
      'cfg(test)',
      ...TEST_ATTRIBUTES,
    ],
  },
  {
    name: 'the linker',
    entries: [{ decorators: words('no_mangle export_name used link_section global_allocator panic_handler') }],
  },
  {
    name: 'the compiler, as a procedural macro,',
    entries: [{ decorators: words('proc_macro proc_macro_derive proc_macro_attribute') }],
  },
  {
    name: 'derives that only implement a trait',
    inertDecorators: words(`
      Serialize Deserialize Serialize_repr Deserialize_repr JsonSchema ToSchema Error Display Diagnostic Parser Args
      Subcommand ValueEnum StructOpt From Into Deref DerefMut AsRef FromStr EnumString EnumCount AsRefStr IntoStaticStr
      FromPrimitive ToPrimitive TryFromPrimitive IntoPrimitive FromRow Queryable Insertable Selectable AsChangeset
      Identifiable Encode Decode Pod Zeroable Arbitrary Validate Educe Derivative
    `),
  },
  {
    name: 'an attribute macro',
    inertDecorators: DERIVE_HELPERS,
    entries: [{ kinds: ['function', 'method'], decorators: DERIVE_HELPERS }],
  },
  {
    name: 'macros that only rewrite or select their items',
    inertDecorators: words(`
      async_trait async_recursion instrument auto_impl serial cfg_*! feature! lazy_static! thread_local! task_local!
    `),
  },
];
