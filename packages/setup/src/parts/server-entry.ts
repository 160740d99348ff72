// The entry that tells an editor how to start the server.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { attempt, hashContent, ReforgeError } from '@reforge/host/internal';
import { ConfigText, isTable, type KeyPath, type Table, withoutEmpty } from '../formats/format.ts';
import { JSON_FORMAT } from '../formats/json.ts';
import { TOML_FORMAT } from '../formats/toml.ts';
import { type Part, unlessEmpty } from './part.ts';

export interface ServerEntryOptions {
  file: string;
  /** The tables that the editor reads servers from. A new entry goes in the first that exists, else in the last. */
  tables: KeyPath[];
  /** A `local` entry has the whole command line in `command`. */
  type?: 'stdio' | 'local';
  /** For an editor that does not start servers in the project. */
  root?: string;
  /** The file serves every project, so its root is that of the last install. */
  isGlobal?: boolean;
  /** The editor reads no comments and no trailing commas. */
  isStrictJson?: boolean;
}

export function serverEntry({ file, tables, type, root, isGlobal, isStrictJson }: ServerEntryOptions): Part {
  const open = (text: string | undefined) => {
    const config = new ConfigText(file.endsWith('.toml') ? TOML_FORMAT : JSON_FORMAT, file, text);
    const table =
      tables.find((it) => config.get([...it, NAME]) !== undefined) ??
      tables.find((it) => isTable(config.get(it))) ??
      tables.at(-1)!;
    const keys = [...table, NAME];
    return { config, keys, entry: config.get(keys) };
  };
  const entryFor = (line: string[]): Table => ({
    ...(type && { type }),
    ...(type === 'local' ? { command: line } : { command: line[0], args: line.slice(1) }),
  });
  const withRoot = (options: string[]): string[] => {
    const at = options.findIndex((it) => /^--root(=|$)/.test(it));
    if (root === undefined || (at >= 0 && !isGlobal)) return options;
    return at < 0
      ? ['--root', root, ...options]
      : options.toSpliced(at, options[at] === '--root' ? 2 : 1, '--root', root);
  };
  const isAsInstalled = (entry: unknown): boolean => {
    const [node = '', script = '', , , given = ''] = commandOf(entry) ?? [];
    // Windows' rule takes both kinds of path, and the install may have been another machine's.
    if (![node, script].every(path.win32.isAbsolute)) return false;
    const options = root === undefined ? [] : ['--root', isGlobal ? given : root];
    const line = [node, script, 'mcp', ...options];
    return serverOptionsIn(line) !== undefined && isDeepStrictEqual(withoutEmpty(entry), entryFor(line));
  };

  return {
    kind: 'server',
    file,
    isIn: (text) => open(text).entry !== undefined,
    commandIn: (text) => commandOf(open(text).entry),

    doubtAbout(text) {
      const { entry } = open(text);
      if (isTable(entry) && (entry.enabled === false || entry.disabled === true)) {
        return { problem: 'the server is switched off', remedy: 'remove "enabled" or "disabled" from its entry' };
      }
      if (!isStrictJson || attempt(() => JSON.parse(text))) return undefined;
      return { problem: 'it has comments or trailing commas, which this editor may refuse', remedy: 'remove them' };
    },

    add(text, { node, script }, force) {
      const { config, keys, entry } = open(text);
      const options = serverOptionsIn(commandOf(entry) ?? []);
      const wanted = entryFor([node, script, 'mcp', ...withRoot(options ?? [])]);
      if (options)
        return Object.entries(wanted).reduce((it, [key, value]) => it.set([...keys, key], value), config).text;
      if (entry === undefined || force) return config.set(keys, wanted).text;
      const problem = `${file} already has a server named ${NAME}, which starts something else`;
      throw new ReforgeError('NAME_TAKEN', problem, 'rename it, or pass --force to replace it until you uninstall');
    },

    remember(before, after) {
      const { config, keys, entry } = open(before);
      const depth = before === undefined ? undefined : config.depthOf(keys.slice(0, -1));
      return { depth, previous: entry, written: hashOf(open(after).entry) };
    },

    remove(text, memo, force) {
      const { config, keys, entry } = open(text);
      if (entry === undefined || !(force || memo?.written === hashOf(entry) || isAsInstalled(entry))) return text;
      if (memo?.previous !== undefined) return config.set(keys, memo.previous).text;
      return unlessEmpty(config.remove(keys, memo?.depth ?? 0).text, memo);
    },
  };
}

/** The options that a command line gives to Reforge's server. Undefined if it starts something else. */
export function serverOptionsIn(line: readonly string[]): string[] | undefined {
  const [program = '', ...rest] = /(^|[\\/])node(js)?[\d.]*(\.exe)?$/i.test(line[0] ?? '') ? line.slice(1) : line;
  if (/(^|[\\/])(reforge-mcp(\.js|\.cmd)?|mcp-server[\\/]dist[\\/]bin\.js)$/.test(program)) return rest;
  const isCli = /(^|[\\/])(reforge(\.js|\.cmd)?|cli[\\/]dist[\\/]bin\.js)$/.test(program);
  return isCli && rest[0] === 'mcp' ? rest.slice(1) : undefined;
}

const NAME = 'reforge';

export function commandOf(entry: unknown): string[] | undefined {
  if (!isTable(entry)) return undefined;
  const line = [entry.command, entry.args ?? []].flat();
  return line.length > 0 && line.every((word) => typeof word === 'string') ? line : undefined;
}

function hashOf(entry: unknown): string {
  return hashContent(JSON.stringify(withoutEmpty(entry)));
}
