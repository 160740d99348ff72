// The one file that knows MCP: maps a toolbox onto the SDK's low-level server.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
  McpError,
  type ProgressToken,
  type ServerNotification,
} from '@modelcontextprotocol/sdk/types.js';
import { messageOf, type Progress } from '@reforge/host/internal';
import { INSTRUCTIONS, PROMPTS, promptText, type ThreadedToolbox, type ToolReply } from '@reforge/tools/internal';
import { log } from './log.ts';

const PROGRESS_INTERVAL_MS = 100;

export async function serveStdio(toolbox: ThreadedToolbox, version: string): Promise<void> {
  const server = new Server(
    { name: 'reforge', version },
    { capabilities: { tools: {}, prompts: {} }, instructions: INSTRUCTIONS },
  );
  server.onerror = (error) => log('warn', `protocol: ${error.message}`);
  server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: [...PROMPTS] }));
  server.setRequestHandler(GetPromptRequestSchema, ({ params }) => {
    try {
      return {
        messages: [{ role: 'user', content: { type: 'text', text: promptText(params.name, params.arguments) } }],
      };
    } catch (error) {
      throw new McpError(ErrorCode.InvalidParams, messageOf(error));
    }
  });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: toolbox.list() }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const token = params._meta?.progressToken;
    const onProgress = token === undefined ? undefined : progressSender(token, sendNotification);
    const started = performance.now();
    const reply = await toolbox.call(params.name, params.arguments, { signal, onProgress });
    log('debug', `${JSON.stringify(params.name)} took ${Math.round(performance.now() - started)} ms`);
    if ('cause' in reply) log('error', String(reply.cause));
    return toCallResult(reply);
  });
  await server.connect(new StdioServerTransport());
}

/** An error is text alone: clients throw on `isError` with structured content. */
function toCallResult(reply: ToolReply): CallToolResult {
  if ('error' in reply) return { isError: true, content: [{ type: 'text', text: reply.error }] };
  return { structuredContent: reply.result, content: [{ type: 'text', text: JSON.stringify(reply.result) }] };
}

/** MCP's progress must rise with every notification, so each phase counts on from the end of the one before. */
function progressSender(
  progressToken: ProgressToken,
  send: (notification: ServerNotification) => Promise<void>,
): (progress: Progress) => void {
  let last = { phase: '', done: 0, progress: 0, at: 0 };
  let base = 0;
  return ({ phase, done, total }) => {
    const at = performance.now();
    // A check that is run a second time counts from the start again.
    if (phase !== last.phase || done < last.done) base = last.progress + 1;
    else if (base + done <= last.progress || at - last.at < PROGRESS_INTERVAL_MS) return;
    last = { phase, done, progress: base + done, at };
    const params = { progressToken, progress: base + done, total: total ? base + total : undefined, message: phase };
    send({ method: 'notifications/progress', params }).catch((error) => log('debug', messageOf(error)));
  };
}
