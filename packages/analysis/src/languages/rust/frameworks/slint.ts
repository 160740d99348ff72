// Slint compiles its markup into types that Rust code drives. The markup names no Rust item.
import { crates, type RustRule } from '../rule.ts';

export const slint: RustRule = {
  name: 'Slint',
  ...crates('slint slint-{build,interpreter}', 'slint-{viewer,lsp,tr-extractor}'),
};
