// Reading and searching a remote repository's code through GitHub's API.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as analysis from '@reforge/analysis/internal';
import { decodeText, hideSecrets, NOT_TEXT, ReforgeError } from '@reforge/host/internal';
import { type RemoteRepository, searchRemoteFiles } from '@reforge/remote/internal';
import { DEFAULT_CONFIG } from '@reforge/state/internal';
import { asRemote } from './roots.ts';

export interface ChunkArguments extends Omit<analysis.ChunkOptions, keyof analysis.AnalysisOptions> {
  /** Of a remote file's `source`. Default: 40 KB. */
  maxBytes?: number | undefined;
}

export interface RemoteChunk extends analysis.Chunk {
  /** Of the whole file, in bytes. */
  size: number;
  /** The size in bytes of all the lines that were asked for, if `source` stops short of them. */
  truncated?: { source: number };
}

const MAX_CHUNK_BYTES = 40 * 1024;
/** Each file that a search finds takes a request, for its lines. */
const MAX_SEARCHED_FILES = 20;

/** The one file is read in a folder of its own, so that lines, symbols and refusals are those of a local file. */
export async function chunkOf(repo: RemoteRepository, args: ChunkArguments): Promise<RemoteChunk> {
  const file = repo.locate(args.filePath);
  const bytes = await repo.readFile(file);
  const folder = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'reforge-')));
  try {
    const filePath = path.posix.basename(file).replaceAll(':', '_');
    // The copy has lost its folders, which can be what marks a file of secrets.
    const text = decodeText(bytes)?.text;
    fs.writeFileSync(path.join(folder, filePath), text === undefined ? bytes : hideSecrets(file, text));
    const options = {
      ...args,
      filePath,
      config: DEFAULT_CONFIG,
      allowedFolders: [folder],
      signal: repo.options.signal,
    };
    const chunk = await asRemote(repo, folder, () => analysis.readChunk(folder, options));
    return cutToSize({ ...chunk, file, size: bytes.length }, args.maxBytes ?? MAX_CHUNK_BYTES);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** What GitHub's search cannot do is done on a snapshot. */
export async function matchesOf(
  repo: RemoteRepository,
  args: analysis.CodeSearchOptions,
  viaSnapshot: () => Promise<analysis.CodeSearch>,
): Promise<analysis.CodeSearch> {
  const { query, path, regex, limit = 20 } = args;
  const count = Math.min(limit, MAX_SEARCHED_FILES);
  const found = regex ? { unable: 'takes no regex' } : await searchRemoteFiles(repo, { query, path, count });
  if ('unable' in found) {
    const result = await viaSnapshot();
    const note = [result.note, `a snapshot was searched, since GitHub's search ${found.unable}`];
    return { ...result, note: note.filter(Boolean).join('; ') };
  }
  const gap = (reason: string, file = '.') => ({ file, reason });
  const incomplete = [
    gap(
      "GitHub's index lacks files over 384 KB and most forks, and matches whole words; regex: true searches everything",
    ),
  ];
  if (!found.isComplete) incomplete.push(gap("GitHub's search ran out of time"));
  if (found.total > found.paths.length)
    incomplete.push(gap(`total counts the lines of the best ${found.paths.length} files`));
  const matches: (analysis.CodeMatch & { rank: number })[] = [];
  let files = found.total;
  for (const file of found.paths) {
    try {
      const decoded = decodeText(await repo.readFile(file));
      if (!decoded) incomplete.push(gap(NOT_TEXT, file));
      const lines = analysis.findLines(hideSecrets(file, decoded?.text ?? ''), query);
      if (lines.length === 0) files--;
      for (const [rank, line] of lines.entries()) matches.push({ file, ...line, rank });
    } catch (error) {
      // The index may be behind the branch.
      if (!(error instanceof ReforgeError) || error.code !== 'FILE_NOT_FOUND') throw error;
      incomplete.push(gap('GitHub found it, but it is no longer there', file));
    }
  }
  // Each file's first line comes before any file's second.
  const best = matches.sort((a, b) => a.rank - b.rank).slice(0, limit);
  const listed = best.map(({ rank: _, ...match }) => match);
  return { root: repo.name.root, total: matches.length, total_files: files, matches: listed, incomplete };
}

/** At a whole line. */
function cutToSize(chunk: RemoteChunk, maxBytes: number): RemoteChunk {
  const size = Buffer.byteLength(chunk.source);
  if (size <= maxBytes) return chunk;
  let [source, bytes, lines] = ['', 0, 0];
  for (const [line] of chunk.source.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    bytes += Buffer.byteLength(line);
    if (bytes > maxBytes) break;
    source += line;
    lines++;
  }
  return { ...chunk, source, end_line: chunk.start_line + lines - 1, truncated: { source: size } };
}
