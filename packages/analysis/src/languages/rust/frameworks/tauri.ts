// Tauri: a page invokes commands, and a mobile host the entry point. Its build script reads only configs.
import { words } from '../../../graph/framework-rule.ts';
import { crates, type RustRule } from '../rule.ts';

export const tauri: RustRule = {
  name: 'Tauri',
  ...crates(
    'tauri tauri-{build,runtime,utils} tauri-plugin{,-*}',
    'cargo-tauri tauri{,.*}.conf.json{,5} Tauri{,.*}.toml',
  ),
  entries: [{ kinds: ['function'], decorators: words('command mobile_entry_point') }],
};
