// How npm, pnpm, Yarn and Bun rewrite their lock files offline.
import { isDeepStrictEqual } from 'node:util';
import type { LockKeeper } from '../../toolchain/lock-keeper.ts';

const SHARED = {
  inputs:
    /(?:^|\/)(?:package\.json|pnpm-workspace\.yaml|bunfig\.toml|\.npmrc|\.yarnrc(?:\.yml)?|\.yarn\/(?:releases|plugins)\/.*)$|\.(?:patch|diff|tgz)$/,
  settings: ['.npmrc', '.yarnrc', '.yarnrc.yml', 'bunfig.toml'],
  environment: { COREPACK_ENABLE_NETWORK: '0' },
};
const OFFLINE = ['--offline', '--ignore-scripts'];
/** These say who needs a package, and so change when a user goes. */
const NPM_MARKS = ['dev', 'optional', 'devOptional', 'peer'];

const npm: LockKeeper = {
  owns: (name) => name === 'package-lock.json' || name === 'npm-shrinkwrap.json',
  byHand: (name) => `npm uninstall ${name}`,
  run: {
    ...SHARED,
    // `install` would download each package that bundles others, to look inside it.
    commands(lock) {
      const prune = [
        ...['npm', 'prune', '--package-lock-only', ...OFFLINE, '--no-audit', '--prefix=.', '--package-lock'],
        // From a cache, it would add the optional packages that the lock file lacks.
        '--cache=.empty-cache',
        `--lockfile-version=${/"lockfileVersion": *(\d)/.exec(lock)?.[1] ?? 1}`,
        `--omit-lockfile-registry-resolved=${!/"resolved": *"https?:/.test(lock)}`,
      ];
      // A lock file that was made without peers is only kept so by the same option.
      return [prune, [...prune, '--legacy-peer-deps']];
    },
    fixedLines: /"lockfileVersion": *\d+/g,
    marks: [...NPM_MARKS, 'true'],
    faultIn: changedPackage,
    // npm takes its indentation from package.json.
    laidOutAs: (before, after) =>
      JSON.stringify(JSON.parse(after), null, /\n([ \t]+)/.exec(before)?.[1]) + (before.endsWith('\n') ? '\n' : ''),
  },
};

const PNPM = ['pnpm', 'install', ...OFFLINE, '--ignore-pnpmfile', '--no-frozen-lockfile', '--lockfile-dir=.'];
const pnpm: LockKeeper = {
  owns: (name) => name === 'pnpm-lock.yaml',
  byHand: (name) => `pnpm remove ${name}`,
  run: {
    ...SHARED,
    // Otherwise it downloads the version of itself that package.json names.
    environment: {
      ...SHARED.environment,
      npm_config_manage_package_manager_versions: 'false',
      pnpm_config_pm_on_fail: 'ignore',
    },
    // The first needs the registry's metadata, which a frozen install does not cache. The second reads the store.
    commands: () => [
      [...PNPM, '--lockfile-only'],
      [...PNPM, '--modules-dir=node_modules'],
    ],
    fixedLines: /^(?:lockfileVersion|\w+Checksum):.*/gm,
    marks: ['dev', 'optional', 'true', 'false', 'transitivePeerDependencies'],
  },
};

const yarn: LockKeeper = {
  owns: (name, text) => name === 'yarn.lock' && /^__metadata:/m.test(text),
  byHand: (name) => `yarn remove ${name}`,
  run: {
    ...SHARED,
    environment: {
      ...SHARED.environment,
      YARN_ENABLE_NETWORK: '0',
      YARN_ENABLE_TELEMETRY: '0',
      YARN_ENABLE_IMMUTABLE_INSTALLS: '0',
    },
    probe: { argv: ['yarn', '--version'], prints: /^(?:[3-9]|\d\d)\./m, needs: 'Yarn 3 or later' },
    commands: () => [['yarn', 'install', '--mode=update-lockfile']],
    fixedLines: /^__metadata:\s+version:.*/gm,
  },
};

/** It has no way to write only the lock file, so it installs into the scratch copy, from its cache. */
const yarnClassic: LockKeeper = {
  owns: (name) => name === 'yarn.lock',
  byHand: yarn.byHand,
  run: {
    ...SHARED,
    // An offline mirror may lie outside the copy.
    environment: { ...SHARED.environment, YARN_YARN_OFFLINE_MIRROR_PRUNING: 'false' },
    probe: { argv: ['yarn', '--version'], prints: /^1\./m, needs: 'Yarn 1' },
    commands: () => [
      ['yarn', 'install', ...OFFLINE, '--ignore-engines', '--non-interactive', '--modules-folder', 'node_modules'],
    ],
    fixedLines: /^# yarn lockfile.*/gm,
  },
};

const bun: LockKeeper = {
  owns: (name) => name === 'bun.lock',
  byHand: (name) => `bun remove ${name}`,
  run: {
    ...SHARED,
    probe: { argv: ['bun', 'install', '--help'], prints: /--offline\b/, needs: 'a Bun that has --offline' },
    commands: () => [['bun', 'install', '--lockfile-only', ...OFFLINE]],
    fixedLines: /"lockfileVersion": *\d+/g,
  },
};

export const LOCK_KEEPERS: readonly LockKeeper[] = [
  npm,
  pnpm,
  yarn,
  yarnClassic,
  bun,
  { owns: (name) => name === 'bun.lockb', byHand: bun.byHand, run: 'it is binary, so its changes cannot be checked' },
  { owns: (name) => name === '.pnp.cjs', byHand: yarn.byHand, run: 'only a full install writes it' },
  { owns: (name) => name === 'deno.lock', byHand: (name) => `deno remove ${name}`, run: 'Reforge does not run Deno' },
];

/** Each installed package must be the same, in the same place. */
function changedPackage(before: string, after: string): string | undefined {
  const [old, now] = [before, after].map((it): Record<string, object> => JSON.parse(it).packages ?? {});
  const unmarked = (entry = {}) => Object.entries(entry).filter(([key]) => !NPM_MARKS.includes(key));
  const changed = Object.keys(now!).find(
    (it) =>
      it.includes('node_modules/') &&
      !isDeepStrictEqual(Object.fromEntries(unmarked(old![it])), Object.fromEntries(unmarked(now![it]))),
  );
  return changed && `${old![changed] ? 'change' : 'add'} ${changed.split('node_modules/').at(-1)}`;
}
