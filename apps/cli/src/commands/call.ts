// `reforge call`: one tool call, as an MCP client would make it.
import { buffer } from 'node:stream/consumers';
import { decodeText, messageOf, NOT_TEXT, ReforgeError } from '@reforge/host/internal';
import { changesFiles, ThreadedToolbox, Toolbox } from '@reforge/tools/internal';
import { EXIT } from '../exit-status.ts';
import { untilInterrupted } from '../interruption.ts';
import { withProgressBar } from '../progress-bar.ts';
import { harmless, printJson, printLines } from '../terminal.ts';

interface CallFlags {
  root?: string;
  config?: string;
  allowCommand?: string[];
  readOnly?: boolean;
}

export async function call(tool: string | undefined, json: string | undefined, flags: CallFlags): Promise<number> {
  const { root, config: configFile, allowCommand: allowedCommands, readOnly } = flags;
  const options = { root, configFile, allowedCommands, readOnly, oneShot: true };
  if (tool === undefined) {
    printLines(new Toolbox(options).list().map(({ name, title }) => `${name.padEnd(20)}${title}`));
    return EXIT.fine;
  }
  const args = parseJson(json === '-' ? await readInput() : (json ?? '{}'));
  const toolbox = changesFiles(tool) ? new ThreadedToolbox(options) : new Toolbox(options);
  const run = () => withProgressBar((onProgress) => toolbox.call(tool, args, { onProgress }));
  const reply = await (toolbox instanceof ThreadedToolbox ? untilInterrupted(toolbox, run) : run());
  if ('cause' in reply) throw reply.cause;
  if ('error' in reply) {
    process.stderr.write(`reforge: ${harmless(reply.error)}\n`);
    return EXIT.couldNotRun;
  }
  printJson(reply.result);
  return statusOf(reply.result);
}

async function readInput(): Promise<string> {
  const input = decodeText(await buffer(process.stdin));
  if (!input) throw new ReforgeError('BAD_ARGUMENT', `stdin cannot be read: ${NOT_TEXT}`, 'send it as UTF-8');
  return input.text;
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    const remedy = `pass one object, such as '{"repo_path": "."}', or - to read it from stdin`;
    throw new ReforgeError('BAD_ARGUMENT', `the arguments are not JSON (${messageOf(error)})`, remedy);
  }
}

function statusOf(result: Record<string, unknown>): number {
  if (result.rolled_back || result.needs_confirmation) return EXIT.gateFailed;
  return result.error || result.success === false ? EXIT.couldNotRun : EXIT.fine;
}
