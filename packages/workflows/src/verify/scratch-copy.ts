// Runs a check in a copy of the repository's files, so that what it builds or empties is none of the user's.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { findWorkTree, listFiles } from '@reforge/gitops';
import { attempt, cacheFolder, hashContent, isInside, toSlashes } from '@reforge/host';
import { type CheckRun, type RunOptions, runCheck, type TestCommand } from '@reforge/patch';

/** A bundler puts the values of these settings into its output, and drops the code that they turn off. */
const LINKED = ['node_modules', '.env', '.env.local', '.env.production', '.env.production.local'];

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
    }
    for (const manifest of files.filter((it) => path.basename(it) === 'package.json'))
      linkIgnored(top, copy, path.dirname(manifest));
    const real = fs.realpathSync(copy);
    const run = await runCheck(path.join(real, path.relative(top, root)), check, options);
    const outputHash = hashesOutput ? hashOutput(real, new Set(files)) : undefined;
    return { ...run, output: run.output.replaceAll(real, top), outputHash };
  } finally {
    clear();
  }
}

/** Links what a package needs and git ignores. A package of the workspace must lead to its copy, which gets built. */
function linkIgnored(top: string, copy: string, folder: string): void {
  const link = (name: string): void => {
    const [real, place] = [attempt(() => fs.realpathSync(path.join(top, name))), path.join(copy, name)];
    if (!real || fs.existsSync(place)) return;
    if (/^(?:node_modules|@.*)$/.test(path.basename(name))) {
      fs.mkdirSync(place);
      for (const entry of fs.readdirSync(real)) link(path.join(name, entry));
      return;
    }
    const twin = path.join(copy, path.relative(top, real));
    fs.symlinkSync(
      isInside(top, real) && !real.includes('node_modules') && fs.existsSync(path.join(twin, 'package.json'))
        ? twin
        : real,
      place,
      'junction',
    );
  };
  for (const name of LINKED) link(path.join(folder, name));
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
