// The rules of Rust's frameworks and tools.
import type { RustRule } from '../rule.ts';
import { askama } from './askama.ts';
import { bevy } from './bevy.ts';
import { deriveHelpers } from './derive-helpers.ts';
import { derives } from './derives.ts';
import { diesel } from './diesel.ts';
import { flutterRustBridge } from './flutter-rust-bridge.ts';
import { grmtools } from './grmtools.ts';
import { lalrpop } from './lalrpop.ts';
import { pyo3 } from './pyo3.ts';
import { rewritingMacros } from './rewriting-macros.ts';
import { ructe } from './ructe.ts';
import { sailfish } from './sailfish.ts';
import { slint } from './slint.ts';
import { tauri } from './tauri.ts';
import { testHarnesses } from './test-harnesses.ts';
import { uniffi } from './uniffi.ts';
import { wasmBindgen } from './wasm-bindgen.ts';

export const FRAMEWORKS: readonly RustRule[] = [
  askama,
  bevy,
  deriveHelpers,
  derives,
  diesel,
  flutterRustBridge,
  grmtools,
  lalrpop,
  pyo3,
  rewritingMacros,
  ructe,
  sailfish,
  slint,
  tauri,
  testHarnesses,
  uniffi,
  wasmBindgen,
];
