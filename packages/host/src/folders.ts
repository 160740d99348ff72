// Where Reforge keeps what does not belong in a repository.
import os from 'node:os';
import path from 'node:path';
import { hashContent } from './text.ts';

/** Holds only what can be rebuilt. */
export function cacheFolder(): string {
  return userFolder('REFORGE_CACHE_DIR', 'XDG_CACHE_HOME', '.cache', 'Library/Caches', 'Cache');
}

/** Holds journals, originals and locks, which must survive a cleared cache. */
export function stateFolder(): string {
  return userFolder('REFORGE_STATE_DIR', 'XDG_STATE_HOME', '.local/state', 'Library/Application Support', 'State');
}

/** Holds the copies of one root's files. `root` is a real path. */
export function backupsFolder(root: string): string {
  return path.join(stateFolder(), 'backups', `${path.basename(root).slice(0, 40)}-${hashContent(root).slice(0, 16)}`);
}

function userFolder(own: string, xdg: string, linux: string, mac: string, windows: string): string {
  const { env, platform } = process;
  const chosen = env[own];
  if (chosen) return path.resolve(chosen);
  const base = env[xdg];
  if (base && path.isAbsolute(base)) return path.join(base, 'reforge');
  if (platform === 'win32') {
    return path.join(env.LOCALAPPDATA ?? path.join(os.homedir(), 'AppData', 'Local'), 'reforge', windows);
  }
  return path.join(os.homedir(), platform === 'darwin' ? mac : linux, 'reforge');
}
