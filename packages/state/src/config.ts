// Loads reforge.toml, and keeps a repository from granting itself power through it.
import fs from 'node:fs';
import path from 'node:path';
import { decodeText, messageOf, NOT_TEXT, ReforgeError, resolveInside } from '@reforge/host/internal';
import { badValue, checkConfig, DEFAULT_CONFIG, type LinkedRepo, type LoadedConfig } from './config-schema.ts';
import { parseToml } from './toml.ts';

/** What the user has granted, which a repository's own file cannot. */
export interface ConfigOptions {
  /** A file that the user named. It is read instead of the repository's own, and is trusted. */
  configFile?: string | undefined;
  /** Folders that the user has opened to Reforge; a repository's own `[[repos]]` may lie in them. */
  allowedFolders?: readonly string[] | undefined;
  /** Test commands that the user has allowed; a repository's own `test_commands` may repeat them. */
  allowedCommands?: readonly string[] | undefined;
}

/** The settings for `root`: its reforge.toml, if any, over the defaults. Throws `BAD_CONFIG` or `BAD_TOML`. */
export function loadConfig(root: string, options: ConfigOptions = {}): LoadedConfig {
  if (options.configFile !== undefined) return readConfig(path.resolve(options.configFile), options.configFile);
  const real = fs.realpathSync.native(root);
  const file = path.join(real, CONFIG_FILE);
  if (!fs.lstatSync(file, { throwIfNoEntry: false })) return { config: DEFAULT_CONFIG, warnings: [] };
  if (!liesIn([real], file)) {
    return { config: DEFAULT_CONFIG, warnings: [`${CONFIG_FILE} is a link that leaves the root, and was not read`] };
  }
  return withoutPowers(readConfig(file, CONFIG_FILE), real, options);
}

const CONFIG_FILE = 'reforge.toml';

function readConfig(file: string, name: string): LoadedConfig {
  const { config, warnings } = checkConfig(parseToml(readText(file, name), name), name);
  return { config: { ...config, repos: locateRepos(config.repos, path.dirname(file), name) }, warnings };
}

function readText(file: string, name: string): string {
  try {
    if (!fs.statSync(file).isFile()) throw new Error('it is not a text file');
    const text = decodeText(fs.readFileSync(file))?.text;
    if (text === undefined) throw new Error(NOT_TEXT);
    return text;
  } catch (error) {
    throw badValue(name, `cannot be read (${messageOf(error)})`, 'check the path and the file');
  }
}

function locateRepos(repos: readonly LinkedRepo[], folder: string, file: string): LinkedRepo[] {
  const names = new Set<string>();
  return repos.map((repo, at) => {
    // The file is shared between systems, so either slash separates.
    const located = path.resolve(folder, repo.path.replaceAll('\\', '/'));
    const name = repo.name || path.basename(located);
    if (names.has(name))
      throw badValue(file, `repos[${at}].name is "${name}" again`, 'give each repository its own name');
    names.add(name);
    return { name, path: located, link: repo.link };
  });
}

function withoutPowers({ config, warnings }: LoadedConfig, root: string, options: ConfigOptions): LoadedConfig {
  const { allowedFolders = [], allowedCommands = [] } = options;
  const folders = [
    root,
    ...allowedFolders.filter((folder) => fs.existsSync(folder)).map((folder) => fs.realpathSync.native(folder)),
  ];
  const permit = (allowed: boolean, what: string, flag: string): boolean => {
    if (!allowed)
      warnings.push(`${CONFIG_FILE}: ${what} is ignored; to use it, pass ${flag}, or name the file with --config`);
    return allowed;
  };
  const testCommands = config.fix.testCommands.filter((command) =>
    permit(allowedCommands.includes(command), `fix.test_commands entry "${command}"`, '--allow-command'),
  );
  const repos = config.repos.filter((repo) =>
    permit(liesIn(folders, repo.path), `repos entry "${repo.name}", which lies outside the root,`, '--allow'),
  );
  return { config: { ...config, fix: { ...config.fix, testCommands }, repos }, warnings };
}

function liesIn(folders: readonly string[], target: string): boolean {
  return folders.some((folder) => {
    try {
      resolveInside(folder, target);
      return true;
    } catch (error) {
      if (error instanceof ReforgeError) return false;
      throw error;
    }
  });
}
