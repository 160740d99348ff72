// The rows of the allowlist for JavaScript and TypeScript.
import type { Runner } from '../../toolchain/toolchain.ts';

const SCRIPT = String.raw`(?:run(?:-script)? )?(?:(?:test|type-?check)(?::[\w:.-]+)?|build)`;
/** A name, a glob or a folder of the workspace, perhaps with pnpm's marks for its dependencies or dependents. */
const PACKAGES = String.raw`(?:!|\.\.\.\^?)?(?:\./)?(?![^ ]*\.\./)[\w@*][\w@/.*^-]*`;
const RUN_SCRIPT = `( -s| --silent| -r| --recursive| (--filter|-F|workspace|-w|--workspace)[ =]${PACKAGES})* (t|${SCRIPT})`;
const PACKAGE_BIN = '(?:(?:npx(?: --no-install| --no)?|pnpm(?: exec)?|yarn(?: run| exec)?) )?';

/** Node's, jest's, vitest's and mocha's, since a package script may be any of them. Compared without case or dashes. */
const javascript = (argument: string) =>
  /^-(-?[ure]|[a-z]*u[a-z]?)(=|$)/.test(argument) ||
  /^--(require|import|eval|print|(experimental)?loader|envfile|execargv|inspect(brk)?|api|ui|open|update(snapshots?)?|testupdatesnapshots|outputfile|testreporterdestination|coveragedirectory|coverage\.reportsdirectory|cachedirectory|clearcache|global(setup|teardown)|setupfiles(afterenv)?|(test)?runner|testresultsprocessor|transform|resolver|preset|pooloptions)([=.]|$)/.test(
    argument.toLowerCase().replace(/(?<=\w)-/g, ''),
  ) ||
  // Jest takes a whole configuration as JSON.
  /^(-[\w-]+=)?\s*\{/.test(argument) ||
  /^(-[\w-]+=)?(data|https?|file):/.test(argument);

/** npm reads any of its settings, or an abbreviation of one, from its arguments, so only these few may pass. */
const NPM_OPTIONS =
  /^(-s|--silent|-q|--quiet|--if-present|-w|-ws|--workspaces|--workspace(=.+)?|--include-workspace-root)$/;

const packageManager = (argument: string) =>
  javascript(argument) ||
  /^--(config\.|script-?sh|shell-|node-?opt|use-|userconfig|registry|package\b|call\b)/.test(argument);

const COMMON = {
  patternOptions: /^(-t|-g|--grep|--testNamePattern|--test-name-pattern)$/,
  packageOptions: /^(-w|--workspace|--filter|--project)$/,
};

export const RUNNERS: readonly Runner[] = [
  { starts: new RegExp(`^npm${RUN_SCRIPT}$`), refuses: packageManager, ownOptions: NPM_OPTIONS, ...COMMON },
  { starts: new RegExp(`^((pnpm|yarn)${RUN_SCRIPT}|bun (?=run )${SCRIPT})$`), refuses: packageManager, ...COMMON },
  {
    starts: new RegExp(`^${PACKAGE_BIN}(vitest|jest)$`),
    refuses: (argument) => packageManager(argument) || /^(--)?init$/.test(argument),
    ...COMMON,
  },
  {
    starts: new RegExp(`^${PACKAGE_BIN}mocha$`),
    refuses: (argument) =>
      packageManager(argument) ||
      /^(init|-[a-z]*[nO]|--(file|node-option|reporter-options?|pass-on-failing-test-suite))(=|$)/.test(argument),
    ...COMMON,
  },
  {
    starts:
      /^node( --(experimental-(strip|transform)-types|experimental-vm-modules|no-warnings|import[= ]tsx))* --test$/,
    // Node has too many options that load or write something to list them.
    refuses: (argument) =>
      javascript(argument) ||
      (argument.startsWith('-') &&
        !/^--test-((name|skip)-pattern|concurrency|timeout|only|force-exit|reporter=(spec|tap|dot))(=|$)/.test(
          argument,
        )),
    patternOptions: /^--test-(name|skip)-pattern$/,
  },
  {
    starts: /^bun test$/,
    refuses: (argument) =>
      packageManager(argument) ||
      /^(-i|--(preload|install|watch|hot|reporter-outfile|coverage-dir))(=|$)/.test(argument),
    ...COMMON,
  },
  {
    starts: /^deno test$/,
    refuses: (argument) =>
      /^(npm|jsr|data|https?|file):/.test(argument) ||
      (argument.startsWith('-') &&
        !/^(-[AENRSWq]|--(allow-\w+|filter|parallel|fail-fast|no-check|doc|quiet|frozen|cached-only))(=|$)/.test(
          argument,
        )),
    patternOptions: /^--filter$/,
  },
  {
    starts: new RegExp(`^${PACKAGE_BIN}(vue-)?tsc$`),
    refuses: (argument) =>
      /^--?(out|outFile|outDir|declarationDir|tsBuildInfoFile|generate\w+|init|clean)(=|$)/i.test(argument),
  },
];
