// The few questions that are asked of a repository's history, answered by git or else by isomorphic-git.
import type { WorkTree } from '@reforge/host/internal';
import { askGit, gitFailure, gitOutput, splitRecords } from './git-program.ts';

export interface StagedEntry {
  path: string;
  mode: number;
  oid: string;
  /** Above 0 in a conflict. */
  stage: number;
}

export type CommittedFile = Omit<StagedEntry, 'stage'>;

/** The mode of a submodule's entry. */
export const GITLINK_MODE = 0o160000;

/** Paths are from the top of the work tree. */
export interface ObjectReader {
  /** Undefined when `ref` names no commit. */
  resolveCommit(ref: string): Promise<string | undefined>;
  /** The newest commit in the history of both; undefined if the clone has none. */
  mergeBase(a: string, b: string): Promise<string | undefined>;
  /** The id of the file's contents, if the commit has such a file. */
  committedBlob(commit: string, file: string): Promise<string | undefined>;
  stagedBlob(file: string): Promise<string | undefined>;
  readBlob(id: string): Promise<Buffer>;
  /** Every file and link of the commit. */
  listCommit(commit: string): Promise<CommittedFile[]>;
  /** By id. A blob that the repository lacks, as a partial clone may, is left out. */
  readBlobs(ids: readonly string[]): Promise<Map<string, Buffer>>;
  /** The files that git does not expect on disk, as outside a sparse checkout. */
  hiddenFiles(): Promise<string[]>;
  /** Whether git would store the file's CRLF line ends as LF. */
  convertsLineEnds(file: string): Promise<boolean>;
}

/** Reads a record of `git ls-files --stage`. */
export function parseStagedEntry(record: string): StagedEntry {
  const tab = record.indexOf('\t');
  const [mode, oid, stage] = record.slice(0, tab).split(' ');
  return { path: record.slice(tab + 1), mode: Number.parseInt(mode!, 8), oid: oid!, stage: Number(stage) };
}

/** Each attribute is `set`, `unset`, a value, or undefined. */
export function lineEndsConvert(
  attribute: (name: string) => string | undefined,
  autocrlf: string | undefined,
): boolean {
  const text = attribute('text') ?? attribute('crlf');
  if (text !== undefined) return text !== 'unset';
  return attribute('eol') !== undefined || /^(true|yes|on|1|input)$/i.test(autocrlf ?? '');
}

export function programReader(tree: WorkTree): ObjectReader {
  const records = async (...args: string[]) => splitRecords(await gitOutput(tree, args));
  return {
    async resolveCommit(ref) {
      const answer = await askGit(tree, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
      return answer.status === 0 ? /^[0-9a-f]+$/.exec(answer.stdout.toString().trim())?.[0] : undefined;
    },
    async mergeBase(a, b) {
      const answer = await askGit(tree, ['merge-base', a, b]);
      if (answer.status !== 0 && answer.status !== 1) throw gitFailure('merge-base', answer.stderr);
      return answer.stdout.toString().trim() || undefined;
    },
    async committedBlob(commit, file) {
      const [record] = await records('ls-tree', '-z', commit, '--', file);
      return /^\d+ blob (\w+)/.exec(record ?? '')?.[1];
    },
    async stagedBlob(file) {
      const entries = (await records('ls-files', '-z', '--stage', '--', file)).map(parseStagedEntry);
      return entries.find((entry) => entry.path === file)?.oid;
    },
    readBlob: (id) => gitOutput(tree, ['cat-file', 'blob', id]),
    async listCommit(commit) {
      return (await records('ls-tree', '-z', '-r', '--full-tree', commit)).flatMap((record) => {
        const [head, mode, oid] = /^(\d+) blob (\w+)\t/.exec(record) ?? [];
        return head ? { path: record.slice(head.length), mode: Number.parseInt(mode!, 8), oid: oid! } : [];
      });
    },
    async readBlobs(ids) {
      if (ids.length === 0) return new Map();
      const answer = await askGit(tree, ['cat-file', '--batch'], { input: ids.map((id) => `${id}\n`).join('') });
      // Some gits give up at the first blob that they may not fetch.
      if (answer.status === 0 || ids.length === 1) return readBatch(answer.stdout);
      const halves = [ids.slice(0, ids.length >> 1), ids.slice(ids.length >> 1)];
      return new Map([...(await this.readBlobs(halves[0]!)), ...(await this.readBlobs(halves[1]!))]);
    },
    async hiddenFiles() {
      return (await records('ls-files', '-z', '-t')).flatMap((record) => (record[0] === 'S' ? record.slice(2) : []));
    },
    async convertsLineEnds(file) {
      const triples = await records('check-attr', '-z', '--all', '--', file);
      const attributes = new Map(triples.flatMap((name, at) => (at % 3 === 1 ? [[name, triples[at + 1]]] : [])));
      const autocrlf = (await askGit(tree, ['config', '--get', 'core.autocrlf'])).stdout.toString().trim();
      return lineEndsConvert((name) => attributes.get(name), autocrlf);
    },
  };
}

/** Each object is a line `<id> blob <size>`, its bytes and a newline; or else one line that says why not. */
function readBatch(output: Buffer): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  for (let at = 0, end = output.indexOf('\n'); end >= 0; end = output.indexOf('\n', at)) {
    const [id, type, size] = output.toString('latin1', at, end).split(' ');
    at = end + 1;
    if (type !== 'blob') continue;
    blobs.set(id!, output.subarray(at, at + Number(size)));
    at += Number(size) + 1;
  }
  return blobs;
}
