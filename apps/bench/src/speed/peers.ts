// The programs that are timed, and how each is run with a given cache.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { ReforgeError } from '@reforge/host/internal';
import type { Launch } from './measure.ts';

export interface Tool {
  name: string;
  /** A whole analysis of `root` that keeps its cache, if it has one, in `cache`. */
  launch(root: string, cache: string): Launch;
}

const PEERS = {
  // Where dependencies are not installed, knip cannot load some config files. It reports all the same, and exits with 2.
  knip: (program, cwd) => ({
    command: [program, '--reporter', 'json', '--no-progress'],
    cwd,
    maxStatus: 2,
    outputStart: '{"issues":',
  }),
  fallow: (program, cwd, cache) => ({
    command: [program, '--format', 'json', '--quiet'],
    cwd,
    env: { FALLOW_CACHE_DIR: cache, FALLOW_UPDATE_CHECK: 'off', FALLOW_TELEMETRY: 'off' },
    maxStatus: 1,
  }),
  'codebase-memory-mcp': (program, cwd, cache) => ({
    command: [program, 'cli', 'index_repository', '--repo-path', cwd],
    cwd,
    env: { CBM_CACHE_DIR: cache },
  }),
} satisfies Record<string, (program: string, root: string, cache: string) => Launch>;

export type PeerName = keyof typeof PEERS;

export const REFORGE: Tool = {
  name: 'reforge',
  launch: (root, cache) => ({
    command: [process.execPath, builtBin('reforge'), 'scan', root, '--format', 'json'],
    cwd: root,
    env: { REFORGE_CACHE_DIR: cache },
  }),
};

export function builtBin(name: string): string {
  const file = fileURLToPath(new URL(`../../../../dist/${name}.js`, import.meta.url));
  if (!fs.existsSync(file)) throw new ReforgeError('NOT_BUILT', `${file} is missing`, 'run pnpm build');
  return file;
}

/** Those whose paths are given, and those on PATH. */
export function findPeers(given: { [name in PeerName]?: string | undefined }): Map<PeerName, Tool> {
  const peers = new Map<PeerName, Tool>();
  for (const name of Object.keys(PEERS) as PeerName[]) {
    const onPath = (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, name));
    const found = given[name] ?? onPath.find((file) => fs.existsSync(file));
    if (found) peers.set(name, { name, launch: (root, cache) => PEERS[name](path.resolve(found), root, cache) });
  }
  return peers;
}
