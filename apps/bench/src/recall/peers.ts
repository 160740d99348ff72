// Other dead-code tools, run with their default settings.
import { ReforgeError, runProcess } from '@reforge/host/internal';
import type { Language } from '@reforge/parser/internal';
import * as v from 'valibot';

export interface Peer {
  command: string;
  args: string[];
  languages: Language[];
  /** The exit codes of a run that worked. */
  exitCodes: number[];
  /** Each finding as `FILE NAME`, or as `FILE` for a whole file. */
  read(output: string): string[];
}

const Named = v.optional(v.array(v.object({ name: v.string() })), []);
const KnipReport = v.object({
  issues: v.array(v.object({ file: v.string(), files: Named, exports: Named, types: Named })),
});

export const PEERS: readonly Peer[] = [
  {
    command: 'knip',
    args: ['--reporter', 'json'],
    languages: ['typescript', 'javascript'],
    exitCodes: [0, 1],
    read: (output) =>
      v
        .parse(KnipReport, JSON.parse(output.slice(output.indexOf('{"'))))
        .issues.flatMap(({ file, files, exports, types }) => [
          ...files.map(({ name }) => name),
          ...[...exports, ...types].map(({ name }) => `${file} ${name}`),
        ]),
  },
  {
    command: 'vulture',
    args: ['.'],
    languages: ['python'],
    exitCodes: [0, 3],
    read: (output) => places(output, /^(.+?):\d+: unused \w+ '(\w+)'/gm),
  },
  {
    command: 'deadcode',
    args: ['-test', './...'],
    languages: ['go'],
    exitCodes: [0],
    read: (output) => places(output, /^(.+?):\d+:\d+: unreachable func: (?:\w+\.)?(\w+)$/gm),
  },
];

/** Undefined, with the cause on stderr, if the tool is not installed or cannot read the checkout. */
export async function findingsOf(peer: Peer, root: string): Promise<Set<string> | undefined> {
  try {
    const { exitCode, stdout, stderr } = await runProcess(peer.command, peer.args, { cwd: root });
    if (peer.exitCodes.some((it) => it === exitCode) && (stdout || exitCode === 0)) return new Set(peer.read(stdout));
    console.error(`${peer.command} failed: ${stderr.trim().split('\n').slice(0, 3).join('\n')}`);
  } catch (error) {
    if (!(error instanceof ReforgeError)) throw error;
    console.error(error.message);
  }
  return undefined;
}

function places(output: string, pattern: RegExp): string[] {
  return [...output.matchAll(pattern)].map(([, file, name]) => `${file!.replaceAll('\\', '/')} ${name}`);
}
