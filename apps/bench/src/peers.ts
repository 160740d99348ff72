// Other dead-code tools, run with their default settings.
import fs from 'node:fs';
import path from 'node:path';
import { ReforgeError, runProcess } from '@reforge/host/internal';
import type { Language } from '@reforge/parser/internal';
import * as v from 'valibot';

export interface Peer {
  command: string;
  args: string[];
  languages: Language[];
  /** It runs in the outermost folder that has this file. */
  manifest?: string;
  /** The exit codes of a run that worked. */
  exitCodes: number[];
  /** Each finding as `FILE NAME`, or as `FILE` for a whole file. */
  read(output: string): string[];
}

const Named = v.optional(v.array(v.object({ name: v.string() })), []);
const KnipReport = v.object({
  issues: v.array(v.object({ file: v.string(), files: Named, exports: Named, types: Named, enumMembers: Named })),
});

export const PEERS: readonly Peer[] = [
  {
    command: 'knip',
    args: ['--reporter', 'json'],
    languages: ['typescript', 'javascript'],
    manifest: 'package.json',
    exitCodes: [0, 1],
    read: (output) =>
      v
        .parse(KnipReport, JSON.parse(output.slice(output.indexOf('{"'))))
        .issues.flatMap(({ file, files, exports, types, enumMembers }) => [
          ...files.map(({ name }) => name),
          ...[...exports, ...types, ...enumMembers].map(({ name }) => `${file} ${name}`),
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
    manifest: 'go.mod',
    exitCodes: [0],
    read: (output) => places(output, /^(.+?):\d+:\d+: unreachable func: (?:\w+\.)?(\w+)$/gm),
  },
];

/** Sets `isFoundByPeer` where a peer could run. One name is enough: a tool finds the rest of a chain on its next run. */
export async function askPeers<Asked extends { file: string; language: Language; isFoundByPeer?: boolean }>(
  root: string,
  all: readonly Asked[],
  namesOf: (asked: Asked) => readonly string[],
): Promise<void> {
  for (const peer of PEERS) {
    const byFolder = new Map<string, Set<string> | undefined>();
    for (const asked of all.filter(({ language }) => peer.languages.includes(language))) {
      const folder = folderFor(peer, root, asked.file);
      if (!byFolder.has(folder)) byFolder.set(folder, await findingsOf(peer, path.join(root, folder)));
      const [found, file] = [byFolder.get(folder), path.posix.relative(folder, asked.file)];
      if (found) asked.isFoundByPeer = found.has(file) || namesOf(asked).some((name) => found.has(`${file} ${name}`));
    }
  }
}

function folderFor({ manifest }: Peer, root: string, file: string): string {
  const folders = file.split('/').map((_, at, parts) => parts.slice(0, at).join('/') || '.');
  return folders.find((it) => !manifest || fs.existsSync(path.join(root, it, manifest))) ?? '.';
}

/** Undefined, with the cause on stderr, if the tool is not installed or cannot read the checkout. */
async function findingsOf(peer: Peer, root: string): Promise<Set<string> | undefined> {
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
