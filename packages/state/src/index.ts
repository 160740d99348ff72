// The public API. Each function checks its arguments.
import { checked, checkedAsync, is } from '@reforge/host/arguments';
import * as state from './internal.ts';

export {
  type Config,
  type ConfigOptions,
  DEFAULT_CONFIG,
  type FixRecord,
  type HealthRecord,
  type LoadedConfig,
  type WithNotices,
} from './internal.ts';

/** A repository's settings, checked and typed. */
export const loadConfig = checked(state.loadConfig, {
  root: is.path,
  options: is.options({ configFile: is.path, allowedCommands: is.texts, allowedFolders: is.list(is.path) }),
});
/** Any TOML text. `file` is for the message of `BAD_TOML`. */
export const parseToml = checked(state.parseToml, { text: is.text, file: is.optional(is.text) });
/** The value under a key. */
export const readMemory = checked(state.readMemory, { root: is.path, key: is.text });
/** Keeps any JSON value under a key. */
export const writeMemory = checkedAsync(state.writeMemory, { root: is.path, key: is.text });
/** Adds a score to the health history. */
export const recordHealth = checkedAsync(state.recordHealth, {
  root: is.path,
  record: is.object({ score: is.nullable(is.number) }),
});
/** Adds an entry to the fix log. */
export const recordFix = checkedAsync(state.recordFix, { root: is.path, record: is.object() });
/** Writes REFORGE_CHANGES.md from the health history and the fix log. */
export const writeChangelog = checked(state.writeChangelog, { root: is.path });
/** Whether a path is that of one of Reforge's own files. */
export const isReforgeFile = checked(state.isReforgeFile, { file: is.text });
/** Keeps Reforge's own files out of git, without changing .gitignore. */
export const excludeReforgeFiles = checked(state.excludeReforgeFiles, { root: is.path });
