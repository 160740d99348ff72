// The built-in allowlist, as data: how each test runner is started, and which of its arguments are refused.

export interface Runner {
  /** Matches the leading arguments, joined by spaces, with the program under its plain name. */
  starts: RegExp;
  /** Options that run or load a program of the caller's choosing, overwrite or delete files, or hide a failure. */
  refuses: (argument: string, previous: string) => boolean;
  /** For build tools, whose plain arguments are tasks: the only tasks allowed. */
  tasks?: RegExp;
  /** Options whose next argument is a pattern or a name, and so neither a path nor a task. */
  patternOptions: RegExp;
  packageOptions?: RegExp;
}

const UV_OPTIONS = String.raw`(?: --(?:frozen|no-sync|locked|offline|all-extras|all-groups|(?:extra|group)[= ]\w[\w.-]*))*`;
const PYTHON = `(?:(?:uv run${UV_OPTIONS}|(?:poetry|pdm|pipenv) run) )?`;
const SCRIPT = String.raw`(?:run(?:-script)? )?(?:(?:test|type-?check)(?::[\w:.-]+)?|build)`;
/** A name, a glob or a folder of the workspace, perhaps with pnpm's marks for its dependencies or dependents. */
const PACKAGES = String.raw`(?:!|\.\.\.\^?)?(?:\./)?(?![^ ]*\.\./)[\w@*][\w@/.*^-]*`;
const PACKAGE_BIN = '(?:(?:npx(?: --no-install| --no)?|pnpm(?: exec)?|yarn(?: run| exec)?) )?';

const pytest = (argument: string, previous: string) =>
  // `-p no:NAME` only turns a plugin off.
  (previous === '-p' && !argument.startsWith('no:')) ||
  (argument !== '-p' && /^-[xqvsl]*(p(?!no:)|o)/.test(argument)) ||
  /^--(override-ini|pyargs|basetemp|pdb|pdbcls|trace|tx|rsyncdir|debug|log-file|junit-?xml|report-log|html|json-report-file|pastebin|snapshot-update)(=|$)/.test(
    argument,
  ) ||
  /^(--cov-report=)?(xml|json|html|lcov|annotate):/.test(argument);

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
export const NPM_OPTIONS =
  /^(-s|--silent|-q|--quiet|--if-present|-w|-ws|--workspaces|--workspace(=.+)?|--include-workspace-root)$/;

const packageManager = (argument: string) =>
  javascript(argument) ||
  /^--(config\.|script-?sh|shell-|node-?opt|use-|userconfig|registry|package\b|call\b)/.test(argument);

const PACKAGE_OPTIONS = /^(-w|--workspace|--filter|--project)$/;
const JS_PATTERNS = /^(-t|-g|--grep|--testNamePattern|--test-name-pattern)$/;

export const RUNNERS: readonly Runner[] = [
  { starts: new RegExp(`^${PYTHON}(python -m )?pytest$`), refuses: pytest, patternOptions: /^-[km]$/ },
  {
    starts: new RegExp(`^${PYTHON}python manage\\.py test$`),
    refuses: (argument) => /^--(testr|set|pythonp)/.test(argument),
    patternOptions: /^-[kp]$/,
  },
  { starts: new RegExp(`^${PYTHON}python -m unittest$`), refuses: () => false, patternOptions: /^-[kp]$/ },
  {
    starts: new RegExp(
      `^((npm|pnpm|yarn)( -s| --silent| -r| --recursive| (--filter|-F|workspace|-w|--workspace)[ =]${PACKAGES})* (t|${SCRIPT})|bun (?=run )${SCRIPT})$`,
    ),
    refuses: packageManager,
    patternOptions: JS_PATTERNS,
    packageOptions: PACKAGE_OPTIONS,
  },
  {
    starts: new RegExp(`^${PACKAGE_BIN}(vitest|jest)$`),
    refuses: (argument) => packageManager(argument) || /^(--)?init$/.test(argument),
    patternOptions: JS_PATTERNS,
    packageOptions: PACKAGE_OPTIONS,
  },
  {
    starts: new RegExp(`^${PACKAGE_BIN}mocha$`),
    refuses: (argument) =>
      packageManager(argument) ||
      /^(init|-[a-z]*[nO]|--(file|node-option|reporter-options?|pass-on-failing-test-suite))(=|$)/.test(argument),
    patternOptions: JS_PATTERNS,
    packageOptions: PACKAGE_OPTIONS,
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
    patternOptions: JS_PATTERNS,
    packageOptions: PACKAGE_OPTIONS,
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
    starts: new RegExp(`^${PYTHON}(python -m )?tox$`),
    // Its other options and subcommands change its settings, or run a command of the caller's choosing.
    refuses: (argument, previous) =>
      !/^-[efm]$/.test(previous) && !/^(-[efmpqv]|-e[\w.,-]+|run|run-parallel|--skip-pkg-install)$/.test(argument),
    patternOptions: /^$/,
  },
  {
    starts: new RegExp(`^${PACKAGE_BIN}(vue-)?tsc$`),
    refuses: (argument) =>
      /^--?(out|outFile|outDir|declarationDir|tsBuildInfoFile|generate\w+|init|clean)(=|$)/i.test(argument),
    patternOptions: /^$/,
  },
  {
    starts: /^go (test|vet|build)$/,
    refuses: (argument, previous) =>
      // It lets the go command rewrite go.mod.
      /(^| )--?mod[= ]mod$/.test(`${previous} ${argument}`) ||
      /^--?(test\.)?(exec|toolexec|vettool|overlay|modfile|compiler|(ld|gc|asm|gccgo)flags|c|o|outputdir|pkgdir|trace|fix|update|\w*profile)(=|$)/.test(
        argument,
      ),
    patternOptions: /^--?(run|skip|bench|list)$/,
  },
  {
    starts: /^cargo (test|check|build|nextest run)$/,
    refuses: (argument) => /^(-[qvr]*Z|--(config|target-dir|artifact-dir|logfile)(=|$))/.test(argument),
    patternOptions: /^--skip$/,
  },
  {
    starts: /^gradle$/,
    refuses: (argument) =>
      /^(-I|-g|-D(org\.gradle|java)|-P(org\.gradle|java)|--(ini|gradle-user|project-cache|include-b|system-prop|scan|write-))/.test(
        argument,
      ),
    tasks: /^(:?[\w.-]+:)*:?(\w*[tT]ests?|test\w+|check|build|clean|classes|compile\w+)$/,
    patternOptions: /^(--tests|-x|--exclude-task|--console)$/,
  },
  {
    starts: /^mvn$/,
    // Every plugin reads `-D` properties, and many take a program from one.
    refuses: (argument) =>
      /^(-D(?!(test|it\.test|groups|excludedGroups|(surefire\.)?failIfNo\w+|\w+\.skip|skip\w+)(=|$))|--(define|log-file|fail-never)|-l|-fn$)/.test(
        argument,
      ),
    tasks: /^(clean|compile|test-compile|test|verify)$/,
    patternOptions: /^(-pl|--projects|-rf|--resume-from|-P|--activate-profiles|-T|--threads)$/,
  },
];
