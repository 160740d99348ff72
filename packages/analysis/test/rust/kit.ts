// Small Rust packages for tests.
import { dead } from '../check.ts';

export const MANIFEST = '-- Cargo.toml --\n[package]\nname = "app"\n';

/** The findings in a program of one file. `more` goes on with the manifest, and may start other files. */
export const deadIn = async (source, more = '') =>
  (await dead(`${MANIFEST}${more}\n-- src/main.rs --\n${source}\n`)).map((it) => it.replace('src/main.rs ', ''));

export const needs = (...crates) => `[dependencies]\n${crates.map((it) => `${it} = "1"\n`).join('')}`;
