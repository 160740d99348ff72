// Where each editor keeps its servers, skills and hooks.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { attempt, ReforgeError } from '@reforge/host/internal';
import { claudeHook } from './parts/claude-hook.ts';
import { opencodePlugin } from './parts/opencode-plugin.ts';
import type { Part } from './parts/part.ts';
import { serverEntry } from './parts/server-entry.ts';
import { cursorRule, skillIn } from './parts/skill.ts';

/** The editors that can be set up. */
export const TARGETS = ['claude', 'claude-desktop', 'cursor', 'vscode', 'opencode', 'codex'] as const;
export type Target = (typeof TARGETS)[number];

export interface Editor {
  title: string;
  /** What the user must do before the editor uses the server. */
  nextStep: string;
  /** `at` locates a path in the project. */
  parts(at: (file: string) => string): Part[];
}

export const EDITORS: Record<Target, Editor> = {
  claude: {
    title: 'Claude Code',
    nextStep: 'start it in this folder, and approve the reforge server; /mcp shows its state',
    parts: (at) => [
      serverEntry({ file: at('.mcp.json'), tables: [['mcpServers']], type: 'stdio', isStrictJson: true }),
      skillIn(at('.claude')),
      claudeHook(at('.claude/settings.json')),
    ],
  },
  'claude-desktop': {
    title: 'Claude Desktop',
    nextStep: 'quit it and start it again',
    parts: (at) => [
      serverEntry({
        file: path.join(desktopFolder(), 'claude_desktop_config.json'),
        tables: [['mcpServers']],
        root: at(''),
        isGlobal: true,
        isStrictJson: true,
      }),
    ],
  },
  cursor: {
    title: 'Cursor',
    nextStep: 'switch reforge on under MCP in its settings',
    parts: (at) => [
      serverEntry({
        file: at('.cursor/mcp.json'),
        tables: [['mcpServers']],
        type: 'stdio',
        root: '${workspaceFolder}',
      }),
      cursorRule(at('.cursor/rules/reforge.mdc')),
    ],
  },
  vscode: {
    title: 'VS Code',
    nextStep: 'run "MCP: List Servers", start reforge, and trust it',
    parts: (at) => [
      serverEntry({ file: at('.vscode/mcp.json'), tables: [['servers']], type: 'stdio', root: '${workspaceFolder}' }),
      skillIn(at('.github')),
    ],
  },
  opencode: {
    title: 'OpenCode',
    nextStep: 'start it again; "opencode mcp list" shows the server',
    parts: (at) => [
      // Version 2 groups servers under `mcp.servers`, and still reads them where version 1 has them.
      serverEntry({ file: opencodeConfig(at), tables: [['mcp', 'servers'], ['mcp']], type: 'local' }),
      skillIn(at('.opencode')),
      opencodePlugin(at('.opencode/plugins/reforge.js')),
    ],
  },
  codex: {
    title: 'Codex',
    nextStep: "start it in this folder and trust the folder, or it ignores the project's config; /mcp shows the server",
    parts: (at) => [serverEntry({ file: at('.codex/config.toml'), tables: [['mcp_servers']] }), skillIn(at('.agents'))],
  },
};

export function partsOf(target: Target, root: string): Part[] {
  return EDITORS[target].parts((file) => path.join(root, file));
}

/** Each once, in the order given. */
export function checkTargets(names: readonly string[]): Target[] {
  const unknown = names.find((name) => !TARGETS.includes(name as Target));
  if (names.length > 0 && unknown === undefined) return [...new Set(names as Target[])];
  const problem = unknown === undefined ? 'no editor was named' : `there is no target ${JSON.stringify(unknown)}`;
  throw new ReforgeError('BAD_ARGUMENT', problem, `pass --target with one of ${TARGETS.join(', ')}`);
}

/** OpenCode merges all of these. The one that already names Reforge comes first, so that it is never there twice. */
function opencodeConfig(at: (file: string) => string): string {
  const names = ['opencode.jsonc', 'opencode.json', '.opencode/opencode.jsonc', '.opencode/opencode.json'];
  const existing = names.map(at).filter((file) => fs.existsSync(file));
  const namesReforge = (file: string) => /"reforge"\s*:\s*\{/.test(attempt(() => fs.readFileSync(file, 'utf8')) ?? '');
  return existing.find(namesReforge) ?? existing[0] ?? at('opencode.json');
}

function desktopFolder(): string {
  const { env, platform } = process;
  const home = os.homedir();
  if (platform === 'darwin') return path.join(home, 'Library/Application Support/Claude');
  if (platform !== 'win32') return path.join(env.XDG_CONFIG_HOME || path.join(home, '.config'), 'Claude');
  // Installed as an MSIX package, it sees a private copy of APPDATA.
  const packages = path.join(env.LOCALAPPDATA ?? path.join(home, 'AppData/Local'), 'Packages');
  const packaged = (attempt(() => fs.readdirSync(packages)) ?? [])
    .filter((name) => name.startsWith('Claude_'))
    .map((name) => path.join(packages, name, 'LocalCache/Roaming/Claude'))
    .find((folder) => fs.existsSync(folder));
  return packaged ?? path.join(env.APPDATA ?? path.join(home, 'AppData/Roaming'), 'Claude');
}
