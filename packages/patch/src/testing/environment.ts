// The environment of a check: the user's own, with what keeps runners from watching, installing or writing.
import path from 'node:path';
import { TOOLCHAINS } from '../languages/index.ts';
import { PROGRAM_FOLDERS } from './commands.ts';

export function checkEnvironment(root: string, cwd: string, program: string): NodeJS.ProcessEnv {
  const pathName = Object.keys(process.env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  // Last, so that the repository's own runner is found but cannot stand in for an installed program.
  const localBins = [cwd, root].flatMap((folder) => PROGRAM_FOLDERS.map((it) => path.join(folder, it)));
  // An editor often starts Node by its full path, with a PATH that lacks it and the npm beside it.
  const folders = [process.env[pathName], path.dirname(process.execPath), ...localBins];
  return {
    // Test runners then neither watch nor write snapshots.
    CI: 'true',
    ...process.env,
    ...Object.assign({}, ...TOOLCHAINS.map((it) => it.environment(program))),
    [pathName]: folders.filter(Boolean).join(path.delimiter),
  };
}
