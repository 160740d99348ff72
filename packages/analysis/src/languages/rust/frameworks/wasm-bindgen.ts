// wasm-bindgen hands JavaScript the items that have its attribute, and no others.
import { crates, type RustRule } from '../rule.ts';

export const wasmBindgen: RustRule = {
  name: 'wasm-bindgen',
  ...crates(
    'wasm-bindgen wasm-bindgen-{futures,test} js-sys web-sys tsify{,-next}',
    'wasm-pack wasm-opt trunk Trunk.toml',
  ),
  entries: [{ decorators: ['wasm_bindgen'] }],
};
