// Runs a check in a copy of the repository's files, so that what it builds or empties is none of the user's.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { cacheFolder, findWorkTree, hashContent, toSlashes } from '@reforge/host/internal';
import { TOOLCHAINS } from '../languages/index.ts';
import type { CheckRun, TestCommand } from '../toolchain/command.ts';
import { type RunOptions, runCheck } from './run.ts';

export interface CopyOptions extends RunOptions {
  /** The files to copy from a work tree. */
  listFiles(top: string): Promise<readonly string[]>;
  hashesOutput: boolean;
}

const PACKAGES = TOOLCHAINS.flatMap(({ packages }) => packages ?? []);

/** The caller holds the writer lock. The copy's path is the same each time, since builds put paths in their output. */
export async function runInCopy(root: string, check: TestCommand, options: CopyOptions): Promise<CheckRun> {
  const top = findWorkTree(root)?.top ?? root;
  const scratch = path.join(cacheFolder(), 'builds', hashContent(top).slice(0, 32));
  const copy = path.join(scratch, path.basename(top));
  const clear = () => fs.rmSync(scratch, { recursive: true, force: true });
  clear();
  try {
    fs.mkdirSync(copy, { recursive: true, mode: 0o700 });
    const files = await options.listFiles(top);
    for (const file of files) {
      options.signal?.throwIfAborted();
      fs.cpSync(path.join(top, file), path.join(copy, file), { verbatimSymlinks: true });
    }
    for (const packages of PACKAGES) packages.link(top, copy, files);
    const real = fs.realpathSync(copy);
    const run = await runCheck(path.join(real, path.relative(top, root)), check, options);
    const outputHash = options.hashesOutput ? hashOutput(real, new Set(files)) : undefined;
    return { ...run, output: run.output.replaceAll(real, top), outputHash };
  } finally {
    clear();
  }
}

/** A source map holds the source, so it differs whenever that does. */
function hashOutput(copy: string, inputs: ReadonlySet<string>): string | undefined {
  const filesIn = (folder: string): string[] =>
    fs.readdirSync(path.join(copy, folder), { withFileTypes: true }).flatMap((entry) => {
      const file = toSlashes(path.join(folder, entry.name));
      const isEntered = entry.isDirectory() && !PACKAGES.some((it) => it.folder === entry.name);
      return isEntered ? filesIn(file) : entry.isFile() ? [file] : [];
    });
  const made = filesIn('').filter((it) => !inputs.has(it) && !/\.map$|(?:^|\/)\.[\w-]*cache\//.test(it));
  const hash = createHash('sha256');
  for (const file of made.sort()) hash.update(`${file}\0${hashContent(fs.readFileSync(path.join(copy, file)))}`);
  return made.length > 0 ? hash.digest('hex') : undefined;
}
