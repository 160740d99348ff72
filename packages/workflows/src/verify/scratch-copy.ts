// Runs a check in a copy of the repository's files, so that what it builds or empties is none of the user's.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { findWorkTree, listFiles } from '@reforge/gitops';
import { cacheFolder, hashContent, toSlashes } from '@reforge/host';
import { type CheckRun, type RunOptions, runCheck, type TestCommand } from '@reforge/patch';

export interface Run extends CheckRun {
  /** Of every file that a run in a copy made, if it made any. */
  outputHash?: string | undefined;
}

/** The caller holds the writer lock. The copy's path is the same each time, since builds put paths in their output. */
export async function runInCopy(
  root: string,
  check: TestCommand,
  options: RunOptions,
  hashesOutput: boolean,
): Promise<Run> {
  const top = findWorkTree(root)?.top ?? root;
  const scratch = path.join(cacheFolder(), 'builds', hashContent(top).slice(0, 32));
  const copy = path.join(scratch, path.basename(top));
  const clear = () => fs.rmSync(scratch, { recursive: true, force: true });
  clear();
  try {
    fs.mkdirSync(copy, { recursive: true, mode: 0o700 });
    const files = await listFiles(top);
    for (const file of files) {
      options.signal?.throwIfAborted();
      fs.cpSync(path.join(top, file), path.join(copy, file), { verbatimSymlinks: true });
      const installed = path.join(path.dirname(file), 'node_modules');
      if (path.basename(file) === 'package.json' && fs.existsSync(path.join(top, installed)))
        fs.symlinkSync(path.join(top, installed), path.join(copy, installed), 'junction');
    }
    const real = fs.realpathSync(copy);
    const run = await runCheck(path.join(real, path.relative(top, root)), check, options);
    const outputHash = hashesOutput ? hashOutput(real, new Set(files)) : undefined;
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
      return entry.isDirectory() && entry.name !== 'node_modules' ? filesIn(file) : entry.isFile() ? [file] : [];
    });
  const made = filesIn('').filter((it) => !inputs.has(it) && !/\.map$|(?:^|\/)\.[\w-]*cache\//.test(it));
  const hash = createHash('sha256');
  for (const file of made.sort()) hash.update(`${file}\0${hashContent(fs.readFileSync(path.join(copy, file)))}`);
  return made.length > 0 ? hash.digest('hex') : undefined;
}
