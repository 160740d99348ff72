// How uv rewrites its lock file offline, and what to run for the managers that cannot.
import type { LockKeeper } from '../../toolchain/lock-keeper.ts';

const uv: LockKeeper = {
  owns: (name) => name === 'uv.lock',
  byHand: (name) => `uv remove ${name}`,
  run: {
    // Building a package to learn its metadata would run its code.
    commands: () => [['uv', 'lock', '--offline', '--no-build', '--no-python-downloads']],
    inputs: /(?:^|\/)(?:pyproject\.toml|uv\.toml|\.python-version)$/,
    settings: ['uv.toml'],
    fixedLines: /^(?:version = \d+|revision = \d+|requires-python = .*)\r?$/gm,
  },
};

function online(lock: RegExp, manager: string, byHand: (name: string) => string): LockKeeper {
  return { owns: (name) => lock.test(name), byHand, run: `${manager} cannot be told to stay offline` };
}

export const LOCK_KEEPERS: readonly LockKeeper[] = [
  uv,
  online(/^poetry\.lock$/, 'Poetry', (name) => `poetry remove ${name}`),
  online(/^pdm\.lock$/, 'PDM', (name) => `pdm remove ${name}`),
  online(/^Pipfile\.lock$/, 'Pipenv', (name) => `pipenv uninstall ${name}`),
];
