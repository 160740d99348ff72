// Starts a server as an editor would, and asks for its tools.
import { spawn } from 'node:child_process';
import readline from 'node:readline';
import { attempt, messageOf } from '@reforge/host/internal';

export type Handshake = { version: string; tools: number; milliseconds: number } | { failure: string };

const TIMEOUT_MS = 30_000;
const HELLO = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'reforge-doctor', version: '1' } };

/** Resolves once the process has been ended. */
export async function shakeHands([command, ...args]: readonly string[], cwd: string): Promise<Handshake> {
  const started = performance.now();
  return new Promise<Handshake>((resolve) => {
    const server = spawn(command!, args, { cwd, windowsHide: true });
    let version = '';
    let log = '';
    const timer = setTimeout(() => finish({ failure: `it did not answer in ${TIMEOUT_MS / 1000} s` }), TIMEOUT_MS);
    const send = (message: object) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    function finish(outcome: Handshake): void {
      clearTimeout(timer);
      server.kill('SIGKILL');
      for (const stream of [server.stdin, server.stdout, server.stderr]) stream.destroy();
      resolve(outcome);
    }

    server.on('error', (error) => finish({ failure: `it did not start (${error.message})` }));
    server.on('close', (code, signal) =>
      finish({ failure: `it ended with ${signal ?? `status ${code}`}${gist(log)}` }),
    );
    server.stdin.on('error', () => {});
    server.stderr.on('data', (chunk) => (log = (log + chunk).slice(-8000)));
    readline.createInterface({ input: server.stdout }).on('line', (line) => {
      const { jsonrpc, id, result, error } = attempt(() => JSON.parse(line)) ?? {};
      if (!jsonrpc) finish({ failure: `it printed something that is not MCP: ${line.slice(0, 200)}` });
      else if (error) finish({ failure: `it answered with an error: ${error.message}` });
      else if (id === 2) {
        finish({ version, tools: result?.tools?.length ?? 0, milliseconds: Math.round(performance.now() - started) });
      } else if (id === 1 && result?.serverInfo?.name === 'reforge') {
        version = String(result.serverInfo.version);
        send({ method: 'notifications/initialized' });
        send({ id: 2, method: 'tools/list' });
      } else if (id === 1) finish({ failure: `another server answered: ${result?.serverInfo?.name}` });
    });
    send({ id: 1, method: 'initialize', params: HELLO });
  }).catch((error) => ({ failure: `it did not start (${messageOf(error)})` }));
}

/** The line of a log that says what went wrong. */
function gist(log: string): string {
  const lines = log.trim().split(/\r?\n/);
  const line = lines.find((it) => /^\w*error\b/i.test(it)) ?? lines.at(-1);
  return line ? `: ${line.slice(0, 300)}` : '';
}
