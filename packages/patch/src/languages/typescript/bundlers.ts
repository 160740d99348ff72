// Finds the bundler in a package's `build` script, and sends its output to a folder of Reforge's choosing.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '@reforge/host/internal';
import type { TestCommand } from '../../toolchain/command.ts';
import { findNearest, withOwnProgram } from '../../toolchain/programs.ts';
import type { StandIn, Toolchain } from '../../toolchain/toolchain.ts';
import { BIN_FOLDER } from './packages.ts';

const OUTPUT = 'reforge-output';
const ABSOLUTE_FOLDER = /\b(?:dir|dest|to|file)['"]?\s*:\s*(?:['"`](?:\/|[A-Z]:)|process\.env)|homedir\(/;

/** The rest of a `build` script may migrate a database or deploy, so only a known bundler is taken from it. */
const BUNDLERS: { starts: RegExp; args?: string[]; env?: Record<string, string> }[] = [
  { starts: /^vite build(?: |$)/, args: ['--outDir', OUTPUT, '--no-emptyOutDir'] },
  { starts: /^astro build(?: |$)/, args: ['--outDir', OUTPUT] },
  { starts: /^webpack(?! serve)(?: |$)/, args: ['--output-path', OUTPUT, '--no-watch'] },
  { starts: /^parcel build(?: |$)/, args: ['--dist-dir', OUTPUT] },
  { starts: /^vue-cli-service build(?: |$)/, args: ['--dest', OUTPUT] },
  // Under CI, it fails on any warning.
  { starts: /^(?:react-scripts|craco) build(?: |$)/, env: { BUILD_PATH: OUTPUT, CI: 'false' } },
  // It has no config file, so a relative path in the script is all that says where its output goes.
  { starts: /^esbuild (?=.*--bundle)(?=.*--out(?:file|dir)=\.?\/?\w)(?!.*=\/)/ },
];

export const bundlersFor: Toolchain['standIns'] = (root, { packages }, commandsOf) =>
  packages.flatMap((folder): StandIn[] => {
    if (!findNearest(root, folder, ['node_modules']) || writesElsewhere(path.resolve(root, folder))) return [];
    const bundler = bundlerAmong(commandsOf({ argv: ['npm', 'run', 'build'], folder }), folder);
    return bundler ? [{ ...withOwnProgram(root, bundler, [BIN_FOLDER]), kind: 'bundler' }] : [];
  });

function bundlerAmong(commands: readonly string[][], folder: string): TestCommand | undefined {
  for (const words of commands) {
    const bundler = BUNDLERS.find(({ starts }) => starts.test(words.join(' ')));
    if (bundler && !words.some((it) => /\$|^--?(?:w|watch|serve)\b/.test(it)))
      return { argv: [...words, ...(bundler.args ?? [])], folder, env: bundler.env };
  }
  return undefined;
}

/** A config can name a folder that no option overrules, and an absolute path to it leads out of any copy. */
function writesElsewhere(cwd: string): boolean {
  const configs = (attempt(() => fs.readdirSync(cwd)) ?? []).filter((it) =>
    /^(?:vite|astro|webpack|vue)\.config\./.test(it),
  );
  return configs.some((name) =>
    ABSOLUTE_FOLDER.test(attempt(() => fs.readFileSync(path.join(cwd, name), 'utf8')) ?? ''),
  );
}
