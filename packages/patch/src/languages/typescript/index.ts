import { FAULTS, type Toolchain } from '../../toolchain/toolchain.ts';
import { bundlersFor } from './bundlers.ts';
import { BUN, DENO, JEST, MOCHA, VITEST } from './drivers.ts';
import { LOCK_KEEPERS } from './lock-keepers.ts';
import { NODE } from './node-test.ts';
import { BIN_FOLDER, inProject, linkPackages } from './packages.ts';
import { RUNNERS } from './runners.ts';
import { expandScripts, SCRIPT_EXTENSION } from './scripts.ts';
import { TSC, typeScriptErrors } from './tsc.ts';

export const typescript: Toolchain = {
  languages: ['typescript', 'javascript'],
  runners: RUNNERS,
  examples: ['npm test', 'npm run build', 'vitest', 'jest', 'mocha', 'node --test', 'tsc'],
  drivers: [JEST, VITEST, MOCHA, NODE, BUN, DENO, TSC],
  programs: {
    aliases: [[SCRIPT_EXTENSION, '']],
    launchers: [
      /cross-env|bunx|(?:npx|c8|nyc)(?: -\S+)*/,
      /(?:npm|pnpm|yarn) exec(?: --)?|yarn run|pnpm|yarn/,
      /(?:dotenv|env-cmd)(?: \S+)*? --/,
      /node(?: -\S+)*(?= \S*node_modules\/)/,
    ],
    localCopies: [/node_modules\/\.bin\/[\w.-]+/],
    folders: [BIN_FOLDER],
    interpreter: { names: /^(?:node|tsx|ts-node|bun|deno)$/, files: /\.[cm]?[jt]sx?$/ },
  },
  log: {
    someTestRan: [/^[#ℹ] tests [1-9]/],
    noTests: [/^[#ℹ] tests 0\b|^No test(s| files) found|^ *0 passing\b/, /^(Tests: +| +Tests +)\d+ (skipped|todo)\b/],
    idleCommands: [/ --(listTests|showConfig)( |$)/],
    startFaults: [
      [/npx canceled due to missing packages/, 'its package is not installed'],
      [/Missing script: "?([\w:.-]+)/, 'there is no script $1'],
      [/^No test(s| files) found/, FAULTS.noTests],
    ],
    // Of Jest, Vitest, TAP, and Playwright and AVA.
    failed: [
      /^ {2}● (?!Console$)(?<name>.+)$/,
      /^ FAIL {2}(?:\|\S+\| )?(?<suite>\S+)(?: > (?<name>.+)| \[.*)$/,
      /^ *not ok \d+ (?:- )?(?<name>[^#\n]+?)(?: # time.*)?$/,
      /^ *[✘✖×] +(?:\d+ |\[fail\]: )?(?!failing tests:)(?<name>.+?)(?: \(?[\d.]+m?s\)?)?$/,
    ],
    // Of Jest and Vitest.
    passed: [
      /^ ?PASS +(?:\S+ )?(?<suite>\S+\.[cm]?[jt]sx?)\b/,
      /^ ✓ (?:\|\S+\| )?(?<suite>\S+\.[cm]?[jt]sx?) +\(\d+ tests?[ )]/,
    ],
    // Of Turborepo and pnpm.
    prefixes: [/^[\w@/.-]+[: ](?:test|type-?check|build)[\w:-]*: /],
    skippedAll: (output) => /^[#ℹ] pass 0\b/m.test(output) && !/^[#ℹ] pass [1-9]/m.test(output),
    errorsIn: typeScriptErrors,
  },
  // npx and pnpm would install first, and Corepack would add its choice to package.json.
  environment: (program) => ({
    npm_config_yes: 'false',
    pnpm_config_verify_deps_before_run: 'false',
    ...(program === 'pnpm' && { npm_config_verify_deps_before_run: 'false' }),
    COREPACK_ENABLE_AUTO_PIN: '0',
  }),
  inProject,
  lockKeepers: LOCK_KEEPERS,
  standIns: bundlersFor,
  scripts: { file: 'package.json', expand: expandScripts },
  packages: { folder: 'node_modules', link: linkPackages },
};
