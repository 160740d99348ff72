// Calls the built server over MCP, as a client would, and counts the text that comes back.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { countTokens } from '@reforge/compress/internal';
import { ReforgeError } from '@reforge/host/internal';
import { builtBin } from './speed/peers.ts';

const TIMEOUT_MS = 600_000;

export async function withServer<T>(
  args: string[],
  use: (server: Client) => Promise<T>,
  env = process.env as Record<string, string>,
): Promise<T> {
  const client = new Client({ name: 'bench', version: '0' });
  try {
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [builtBin('reforge-mcp'), ...args], env }),
    );
    return await use(client);
  } finally {
    await client.close();
  }
}

/** The reply's one text block. Throws on a failed call. */
export async function callTool(server: Client, name: string, args: object): Promise<string> {
  const reply = await server.callTool({ name, arguments: { ...args } }, undefined, { timeout: TIMEOUT_MS });
  const [{ text }] = reply.content as [{ text: string }];
  if (!reply.isError) return text;
  throw new ReforgeError('RUN_FAILED', `${name} ${JSON.stringify(args).slice(0, 300)}: ${text}`, 'mend the server');
}

export async function ask<Result>(server: Client, tool: string, args: object): Promise<Result & { tokens: number }> {
  const text = await callTool(server, tool, args);
  return { ...(JSON.parse(text) as Result), tokens: await countTokens(text) };
}
