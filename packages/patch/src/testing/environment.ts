// The environment of a check: the user's own, with what keeps runners from watching, installing or writing.
import path from 'node:path';

export function checkEnvironment(root: string, cwd: string, program: string): NodeJS.ProcessEnv {
  const pathName = Object.keys(process.env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  // Last, so that the repository's own vitest or jest is found but cannot stand in for an installed program.
  const localBins = [cwd, root].map((folder) => path.join(folder, 'node_modules', '.bin'));
  // An editor often starts Node by its full path, with a PATH that lacks it and the npm beside it.
  const folders = [process.env[pathName], path.dirname(process.execPath), ...localBins];
  return {
    // Test runners then neither watch nor write snapshots.
    CI: 'true',
    ...process.env,
    // npx, pnpm and uv would install first, and Corepack would add its choice to package.json.
    npm_config_yes: 'false',
    pnpm_config_verify_deps_before_run: 'false',
    ...(program === 'pnpm' && { npm_config_verify_deps_before_run: 'false' }),
    UV_NO_SYNC: '1',
    COREPACK_ENABLE_AUTO_PIN: '0',
    [pathName]: folders.filter(Boolean).join(path.delimiter),
  };
}
