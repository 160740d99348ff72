// Crates and tools that use nothing of a package but what is named or handed to them. Only those matter that have macros,
// serve build scripts, or are run.
import { words } from '../../graph/framework-rule.ts';

const CRATES = `
  serde serde_{derive,json,with,repr,yaml,bytes,plain} serde-aux schemars toml ron bincode borsh rkyv bitcode postcard prost
  anyhow thiserror eyre color-eyre snafu miette displaydoc error-chain failure quick-error human-panic
  log tracing tracing-{attributes,subscriber,test} slog env_logger test-log defmt metrics prometheus
  clap clap_{complete,complete_*,mangen,derive} structopt argh bpaf gumdrop config figment dotenvy dotenv dotenvy_macro
  tokio tokio-{macros,stream,util} futures futures-{util,lite} async-{std,trait,recursion,stream} smol pollster pin-project
  pin-project-lite pin-utils crossbeam crossbeam-channel rayon scopeguard defer
  lazy_static once_cell lazy-regex regex bitflags enumflags2 enumset enum-map enum-iterator enum_dispatch enum-as-inner
  cfg-if cfg_aliases paste pastey static_assertions const_format indoc maplit phf phf_{codegen,macros} itertools either
  smallvec arrayvec tinyvec indexmap slotmap hex-literal uuid chrono time jiff rust_decimal rust_decimal_macros bytemuck
  zerocopy zeroize nom winnow logos pest pest_derive strum strum_macros derive_more derive_builder derive-new derive-getters
  derive_setters derive-where derivative educe getset typed-builder bon smart-default num num-{derive,traits} num_enum
  delegate auto_impl dyn-clone ouroboros self_cell nutype validator garde cached memoize inventory ctor
  rust-embed include_dir rust-i18n fluent i18n-embed i18n-embed-fl unic-langid maud handlebars tera minijinja
  sqlx rusqlite bson mongodb redis reqwest http hyper tonic tower url utoipa utoipa-* ts-rs axum axum-{extra,macros}
  actix-web actix-{rt,multipart} rocket warp nanoid base64 hex bytes parking_lot compact_str arc-swap dashmap serde_yaml_ng
  flexi_logger fern simplelog log4rs fancy-regex const-str concat-idents seq-macro duplicate trait-variant ambassador
  enum-display parse-display enumn int-enum bitfield modular-bitfield bitvec binrw deku ref-cast memoffset
  async-openai rmp-serde ciborium quick-xml csv ordered-float uom typenum generic-array heapless sea-query redb
  cfg_eval document-features assert2 claims more-asserts float-cmp snapbox trybuild fake ntest wiremock tokio-test
  nu-ansi-term ansi_term yansi termcolor tabled comfy-table prettytable-rs
  crossterm ratatui tui console colored owo-colors indicatif libc nix winapi windows windows-sys objc objc2 objc2-* rand
  nalgebra ndarray glam image syn quote proc-macro2 proc-macro-error darling
  pretty_assertions similar-asserts assert_matches assert_cmd predicates approx insta expect-test rstest test-case serial_test
  proptest proptest-derive quickcheck quickcheck_macros arbitrary mockall criterion divan libfuzzer-sys
  cc cmake pkg-config vcpkg system-deps bindgen autocfg version_check rustc_version rustversion built vergen vergen-* shadow-rs
  git2 git-version winres winresource embed-resource embed-manifest glob walkdir fs_extra dirs which semver sha2 flate2 tar zip
  tempfile heck ureq prost-build tonic-build tonic-prost-build protobuf protobuf-codegen protoc-bin-vendored`;

const TOOLS = `
  cargo-{audit,auditable,binstall,bloat,bundle,careful,chef,cross,deb,deny,dist,edit,expand,flamegraph,fuzz,generate-rpm,hack}
  cargo-{insta,llvm-cov,machete,make,msrv,mutants,nextest,outdated,release,semver-checks,set-version,shear,sort,sqlx,sweep}
  cargo-{limit,lbuild,lcheck,lclippy,ldoc,lfix,lrun,ltest,show-asm,modules,geiger,vet,supply-chain,workspaces,update,cache}
  cargo-{about,license,tarpaulin,udeps,upgrade,watch,wix,xtask,xwin,zigbuild,minimal-versions,hakari,public-api}
  cargo-{apk,ndk,llvm-lines,vet,geiger,nono,cache,workspaces,appimage} valgrind samply heaptrack perf wine
  xx-{cargo,apk,apt,apt-get,info,verify} cross grcov bacon mdbook taplo typos release-plz dist hyperfine binstall bundle deb generate-rpm rpm wix release playground
  cargo-all-features {Cross,Makefile,deny,about,release,release-plz,bacon,tarpaulin,dist,dist-workspace,i18n,audit}.toml`;

export const PLAIN_LOADERS: readonly string[] = words(`${CRATES} ${TOOLS}`);
