// How Cargo rewrites Cargo.lock offline.
import type { LockKeeper } from '../../toolchain/lock-keeper.ts';

export const LOCK_KEEPERS: readonly LockKeeper[] = [
  {
    owns: (name) => name === 'Cargo.lock',
    byHand: (name) => `cargo remove ${name}`,
    run: {
      // With `--workspace`, every package from outside stays at its version. Nothing is built.
      commands: () => [['cargo', 'update', '--workspace', '--offline']],
      environment: { RUSTUP_AUTO_INSTALL: '0' },
      // Cargo finds a package's targets by their source files.
      inputs: /\.rs$|(?:^|\/)(?:Cargo\.toml|rust-toolchain(?:\.toml)?|\.cargo\/config(?:\.toml)?)$/,
      fixedLines: /^version = \d+\r?$/gm,
    },
  },
];
