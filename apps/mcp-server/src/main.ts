// Reads the server's command line, serves until the client goes, and leaves nothing running.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ThreadedToolbox, TOOLSET_NAMES, type ToolboxOptions } from '@reforge/tools/internal';
import { Command, InvalidArgumentError } from 'commander';
import { log } from './log.ts';
import { serveStdio } from './protocol.ts';

/** How long cancelled calls get to roll back. What is left undone is in the journal, for the next writer. */
const SHUTDOWN_MS = 10_000;

/** Serves MCP on stdin and stdout, and ends the process when the client leaves. */
export async function runServer(args: string[], commandName = 'reforge-mcp'): Promise<never> {
  const { version } = JSON.parse(fs.readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  const toolbox = new ThreadedToolbox(readOptions(args, commandName, version));
  const departure = clientDeparture();
  await serveStdio(toolbox, version);
  log('info', `version ${version} is serving on stdio`);
  log('info', `stopping: ${await departure}`);
  await Promise.race([toolbox.close().then(flushReplies), sleep(SHUTDOWN_MS)]);
  process.exit(0);
}

interface Flags {
  root?: string;
  config?: string;
  allow?: string[];
  allowCommand?: string[];
  toolsets?: string[];
  readOnly?: boolean;
}

function readOptions(args: string[], name: string, version: string): ToolboxOptions {
  const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
  const { root, config, allow, allowCommand, toolsets, readOnly } = new Command(name)
    .description('Serve the Reforge tools to an MCP client over stdio.')
    .version(version)
    .option('--root <dir>', 'root of a call that names none (default: CLAUDE_PROJECT_DIR, else this folder)')
    .option('--config <file>', "use this reforge.toml instead of the repository's own")
    .option('--allow <dir>', 'confine every call to this folder; repeatable', repeated)
    .option('--allow-command <command>', 'add a test command to the allowlist; repeatable', repeated)
    .option('--toolsets <a,b>', `offer only these of ${TOOLSET_NAMES.join(', ')}`, readToolsets)
    .option('--read-only', 'offer no tool that writes, and save nothing')
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
    .parse(args, { from: 'user' })
    .opts<Flags>();
  const configFile = config && path.resolve(config);
  return { root, configFile, allowedFolders: allow, allowedCommands: allowCommand, toolsets, readOnly };
}

function readToolsets(value: string, earlier: string[] = []): string[] {
  const names = value.split(',').map((name) => name.trim());
  const unknown = names.find((name) => !TOOLSET_NAMES.includes(name));
  if (unknown === undefined) return [...earlier, ...names];
  throw new InvalidArgumentError(`There is no toolset "${unknown}"; use ${TOOLSET_NAMES.join(', ')}.`);
}

/** Resolves with the reason. The listeners stay, so that a second signal does not cut a rollback short. */
function clientDeparture(): Promise<string> {
  return new Promise((resolve) => {
    for (const event of ['end', 'close']) process.stdin.on(event, () => resolve('stdin closed'));
    process.stdout.on('error', () => resolve('stdout closed'));
    process.stderr.on('error', () => {});
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve(signal));
  });
}

async function flushReplies(): Promise<void> {
  await sleep(0);
  await new Promise((resolve) => process.stdout.write('', resolve));
}
