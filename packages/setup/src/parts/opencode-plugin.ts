// The OpenCode plugin, which hands each edit to `reforge hook opencode`.
import { attempt } from '@reforge/host/internal';
import { HOOK_SECONDS } from '../hook.ts';
import type { Launch } from '../launch.ts';
import type { Part } from './part.ts';
import { wholeFile } from './whole-file.ts';

export function opencodePlugin(file: string): Part {
  return {
    ...wholeFile('hook', file, source, launchIn),
    commandIn(text) {
      const { node, script } = launchIn(text);
      return node && script ? [node, script, 'hook', 'opencode'] : undefined;
    },
  };
}

function launchIn(text: string): Launch {
  const constant = (name: string) =>
    attempt(() => JSON.parse(new RegExp(`^const ${name} = (".*");`, 'm').exec(text)![1]!));
  return { node: constant('NODE') ?? '', script: constant('REFORGE') ?? '' };
}

/** OpenCode 1 calls `server`, and OpenCode 2 `setup`. Both run it in Bun, where `process.execPath` is not Node. */
function source({ node, script }: Launch): string {
  return String.raw`// Validates each edit with Reforge. Written by "reforge install --target opencode --hooks".
import { execFile } from 'node:child_process';

const NODE = ${JSON.stringify(node)};
const REFORGE = ${JSON.stringify(script)};
const EDITING_TOOLS = ['edit', 'multiedit', 'write', 'patch', 'apply_patch'];

/** What the agent should hear, or nothing. It never rejects, since that would fail the edit. */
async function validate(cwd, tool, input) {
  if (!EDITING_TOOLS.includes(tool)) return '';
  return new Promise((resolve) => {
    const options = { timeout: ${(HOOK_SECONDS + 10) * 1000}, windowsHide: true };
    const child = execFile(NODE, [REFORGE, 'hook', 'opencode'], options, (error, out) => resolve(error ? '' : out.trim()));
    child.stdin.on('error', () => {});
    child.stdin.end(JSON.stringify({ cwd, tool_input: input }));
  }).catch(() => '');
}

export default {
  id: 'reforge',

  async server({ directory }) {
    return {
      'tool.execute.after': async ({ tool, args }, result) => {
        const text = await validate(directory, tool, args);
        if (text && result) result.output += '\n\n' + text;
      },
    };
  },

  async setup(context) {
    await context.tool?.hook?.('execute.after', async (event) => {
      const text = event.status === 'completed' && (await validate(context.location.directory, event.tool, event.input));
      if (!text) return;
      const { content = [] } = event.result;
      const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
      event.result = { ...event.result, content: [...parts, { type: 'text', text }] };
    });
  },
};
`;
}
