// What a program such as `npx`, `uv run` or `sh -c` goes on to run.
import { baseName } from '../../base/paths.ts';
import { hostImage, isServerImage, mountedPath } from './images.ts';
import { type Script, wordSet } from './script.ts';
import { isSystemProgram } from './system-programs.ts';

export interface Wrapped {
  run: Script['run'];
  /** The first word may name something else: a script of the package, or a Python module of the repository. */
  kind?: 'script' | 'module';
  given?: Script['given'] | undefined;
}

type Args = readonly string[];
type Wrapper = (args: Args) => Wrapped[];

/** From the first word that is no option. `valued` lists the options that take the next word. */
function afterOptions(args: Args, valued = ''): Args {
  const takesValue = wordSet(valued);
  let index = 0;
  for (; args[index]?.startsWith('-'); index++) {
    if (args[index] === '--') return args.slice(index + 1);
    if (takesValue.has(args[index]!)) index++;
  }
  return args.slice(index);
}

/** Every value of the options, written as `--name value` or `--name=value`. */
export function optionValues(args: Args, options: string): string[] {
  const names = wordSet(options);
  return args.flatMap((arg, index) => {
    if (names.has(arg)) return args[index + 1] ?? [];
    const equals = arg.indexOf('=');
    return equals > 0 && names.has(arg.slice(0, equals)) ? arg.slice(equals + 1) : [];
  });
}

/** Runs the words after its options, and after `skipped` operands of its own. */
function prefix(valued = '', skipped = 0): Wrapper {
  return (args) => [{ run: afterOptions(args, valued).slice(skipped) }];
}

/** Joins those words, and hands them to a shell. */
function shellPrefix(valued = ''): Wrapper {
  return (args) => [{ run: afterOptions(args, valued).join(' ') }];
}

function inOptions(options: string): Wrapper {
  return (args) => optionValues(args, options).map((run) => ({ run }));
}

function subcommands(table: Record<string, Wrapper>, valued = '', other?: Wrapper): Wrapper {
  return (args) => {
    const rest = afterOptions(args, valued);
    const name = rest[0] ?? '';
    return Object.hasOwn(table, name) ? table[name]!(rest.slice(1)) : (other?.(rest) ?? []);
  };
}

const afterDashes: Wrapper = (args) => (args.includes('--') ? [{ run: args.slice(args.indexOf('--') + 1) }] : []);

/** Each operand is a whole command. One that is a single word is most often the name of a script. */
function eachOperand(valued: string): Wrapper {
  return (args) => {
    const found: Wrapped[] = [];
    const takesValue = wordSet(valued);
    for (const [index, arg] of args.entries()) {
      if (/^-|^(?:npm|pnpm|yarn|bun|deno|node):/.test(arg) || takesValue.has(args[index - 1] ?? '')) continue;
      if (/^(?:https?(?:-get)?:|tcp:|:?\d)/.test(arg)) continue;
      found.push(arg.includes(' ') ? { run: arg } : { run: [arg], kind: 'script' });
    }
    return found;
  };
}

const NODE_OPTIONS = '-C -F -w --cwd --dir --filter --prefix --workspace --package -p --registry --loglevel --reporter';
const NODE_COMMANDS = wordSet(`a access add approve-builds audit autoclean bin build c cache check ci config constraints
  create dedupe deploy doctor env explain fetch generate-lock-entry global help i import info init install install-test it
  licenses link list ll ln login logout ls node npm outdated owner pack patch patch-commit plugin pm policies prune publish
  rb rebuild remove repl rm root self-update set setup stage start store t tag test un uninstall unlink unplug up update
  upgrade upgrade-interactive version versions view whoami why`);

const npx: Wrapper = (args) => {
  const run = afterOptions(args, `${NODE_OPTIONS} -c --call`);
  return run.length > 0 ? [{ run }] : inOptions('-c --call')(args);
};
const scriptOrProgram: Wrapper = (args) => [{ run: afterOptions(args, NODE_OPTIONS), kind: 'script' }];
const packageManager: Wrapper = subcommands(
  {
    exec: npx,
    dlx: npx,
    x: npx,
    run: scriptOrProgram,
    workspace: (args) => packageManager(args.slice(1)),
    workspaces: subcommands({ foreach: (args) => packageManager(afterOptions(args, '--from --include --exclude -j')) }),
  },
  NODE_OPTIONS,
  (rest) => (NODE_COMMANDS.has(rest[0] ?? '') ? [] : scriptOrProgram(rest)),
);

const PYTHON_OPTIONS = `-p -w -C -P -e -n --python --with --with-requirements --with-editable --extra --group --only-group
  --no-group --package --project --directory --env-file --from --spec --index --index-url --env --name --resolution`;
const pythonModule = ([name = '', ...args]: Args): Wrapped[] => [{ run: [name, ...args], kind: 'module' }];
const python: Wrapper = (args) => {
  const operands = afterOptions(args, '-W -X --rcfile --source --include --omit --data-file');
  return args[args.length - operands.length - 1] === '-m' ? pythonModule(operands) : [];
};
const pythonRun: Wrapper = (args) => {
  const run = afterOptions(args, PYTHON_OPTIONS);
  return /^(?:-m|--module)$/.test(args[args.length - run.length - 1] ?? '')
    ? pythonModule(run)
    : [{ run, kind: 'script' }];
};
const pythonManager = subcommands({ run: pythonRun, tool: subcommands({ run: pythonRun }) }, PYTHON_OPTIONS);

const CARGO_COMMANDS = wordSet(`add b bench build c check clean clippy config d doc fetch fix fmt generate-lockfile help
  info init install locate-project login logout metadata miri new owner package pkgid publish r remove report rm run rustc
  rustdoc search t test tree uninstall update vendor verify-project version yank`);
const cargo: Wrapper = (args) => {
  const [name, ...rest] = afterOptions(args.slice(/^[+$]/.test(args[0] ?? '') ? 1 : 0), '-C -Z --config --color');
  return name === undefined || CARGO_COMMANDS.has(name) ? [] : [{ run: [`cargo-${name}`, ...rest] }];
};

const GO_TOOLS = wordSet('asm cgo compile covdata cover dist doc fix link nm objdump pprof test2json trace vet');
const GO_OPTIONS = '-C -tags -ldflags -gcflags -mod -modfile -exec';
const goPackage: Wrapper = (args) => {
  const [path = '', ...rest] = afterOptions(args, GO_OPTIONS);
  return GO_TOOLS.has(path) ? [] : [{ run: [baseName(path.split('@')[0]!.replace(/\/v\d+$/, '')), ...rest] }];
};
const goRun: Wrapper = (args) => {
  const path = afterOptions(args, GO_OPTIONS)[0] ?? '';
  return /^[\w-]+\.[\w.-]+\//.test(path) && !path.endsWith('.go') ? goPackage(args) : [];
};

/** `sh -c TEXT`, or `sh FILE`, which runs the file as `./FILE` would. */
const shell: Wrapper = (args) => {
  const rest = afterOptions(args, '-o -O -eo -euo -euxo');
  const options = args.slice(0, args.length - rest.length);
  if (rest.length === 0 || options.includes('-s')) return [];
  if (options.some((it) => /^-[a-z]*c[a-z]*$/.test(it))) return [{ run: rest[0]! }];
  return [{ run: [rest[0]!.includes('/') ? rest[0]! : `./${rest[0]}`, ...rest.slice(1)] }];
};

const powershell: Wrapper = (args) => {
  const script = args.find((it) => it.endsWith('.ps1'));
  return script ? [{ run: [script] }] : [];
};

const DOCKER_FLAG = /^-[ditP]+$|^--(?:rm|init|detach|interactive|tty|privileged|read-only|publish-all|quiet)$|=/;
/** A container has the project only if it is mounted. */
const dockerRun: Wrapper = (args) => {
  const [image = '', ...command] = afterOptions(
    args,
    args.filter((it) => /^-\S+$/.test(it) && !DOCKER_FLAG.test(it)).join(' '),
  );
  const options = args.slice(0, args.length - command.length);
  const bound = optionValues(options, '--mount').flatMap((it) => /\b(?:source|src)=([^,]+)/.exec(it)?.[1] ?? []);
  const mounts = [...optionValues(options, '-v --volume'), ...bound].flatMap((it) => mountedPath(it) ?? []);
  if (mounts.length === 0 || isServerImage(image)) return [];
  const entrypoint = optionValues(options, '--entrypoint');
  // An image that is given a shell or a toolchain's command only supplies the tools.
  const first = baseName(command[0] ?? '');
  const host = entrypoint.length > 0 || isWrapper(first) || isSystemProgram(first) ? undefined : hostImage(image);
  if (host !== undefined) return mounts.map((given) => ({ run: [host], given }));
  return [{ run: [...entrypoint, ...command] }];
};

/** A module of npm, of JSR or of deno.land is a program like any other. */
const denoRun: Wrapper = (args) => {
  const [module = '', ...rest] = afterOptions(args, '-c --config --import-map');
  const name = /^(?:npm:|jsr:|https:\/\/deno\.land\/x\/)(?!@std\/)((?:@[^/]+\/)?[^/]+)/.exec(module)?.[1];
  return name === undefined ? [] : [{ run: [name, ...rest] }];
};

const withEnvFile: Wrapper = (args) =>
  args.includes('--') ? afterDashes(args) : subcommands({ run: prefix() }, '-e -f -c -v', prefix())(args);

const NYC_OPTIONS = '-r -x -n -o --reporter --exclude --include --lines --branches --functions --statements --require';

const WRAPPERS = new Map(
  Object.entries<Wrapper>({
    'env cross-env': prefix('-u -C --unset --chdir'),
    'cross-env-shell eval': shellPrefix(),
    'dotenv dotenvx env-cmd': withEnvFile,
    'sudo doas': prefix('-u -g -D -h'),
    'call exec builtin nohup setsid tini dumb-init catatonit chronic unbuffer stdbuf': prefix('-a'),
    corepack: (args) => (/^(?:npm|npx|pnpm|yarn)\b/.test(args[0] ?? '') ? [{ run: args }] : []),
    glob: inOptions('-c --cmd'),
    'dbus-run-session ddtrace-run opentelemetry-instrument': prefix(),
    'time nice ionice': prefix('-f -o -n -c'),
    'timeout gosu su-exec s6-setuidgid envdir flock': prefix('-s -k --signal', 1),
    command: (args) => (/^-[vV]$/.test(args[0] ?? '') ? [] : prefix()(args)),
    trap: ([run = '']) => [{ run }],
    xargs: prefix('-I -n -P -L -d -a -s -E'),
    find: (args) => (args.includes('-exec') ? [{ run: args.slice(args.indexOf('-exec') + 1) }] : []),
    'xvfb-run': prefix('-s -n -e -f --server-args'),
    'c8 nyc': subcommands({ report: () => [], merge: () => [], 'check-coverage': () => [] }, NYC_OPTIONS, prefix()),
    'sh bash zsh dash ash ksh': shell,
    'powershell pwsh': powershell,
    cmd: (args) => (/^\/[ck]$/i.test(args[0] ?? '') ? shellPrefix()(args.slice(1)) : []),
    'docker podman': subcommands({ run: dockerRun }),
    dockerize: prefix('-wait -timeout -template -stdout -stderr -wait-retry-interval'),
    runuser: (args) => [...afterDashes(args), ...inOptions('-c --command')(args)],
    su: inOptions('-c --command'),
    'npx bunx pnpx pnx': npx,
    npm: subcommands({ exec: npx, x: npx }, NODE_OPTIONS),
    'pnpm yarn bun': packageManager,
    node: (args) => {
      const run = afterOptions(args, '-r --require --import --loader');
      return run[0]?.includes('node_modules/') ? [{ run }] : [];
    },
    deno: subcommands({ run: denoRun, serve: denoRun, x: denoRun }, '', denoRun),
    'concurrently conc': eachOperand(`-n -c -p -s -m -l -t --names --prefix-colors --prefix --success --max-processes
      --restart-tries --restart-after --name-separator --hide --timestamp-format --prefix-length --kill-signal`),
    'start-server-and-test start-test server-test': eachOperand('--expect'),
    nodemon: inOptions('-x --exec'),
    'tsc-watch tsup': inOptions('--onSuccess'),
    'chokidar chokidar-cli watchmedo': inOptions('-c --command'),
    watch: (args) =>
      afterOptions(args, '-n --interval')
        .slice(0, 1)
        .map((run) => ({ run })),
    entr: shellPrefix(),
    watchexec: shellPrefix('-e -w -i -f -s --exts --watch --ignore --filter --signal'),
    'cargo-watch': (args) => [...inOptions('-s --shell')(args), ...afterDashes(args)],
    'onchange wait-for-it wait-for doppler op infisical mise direnv sops': afterDashes,
    'uv poetry pipenv pdm hatch rye pipx pixi conda': pythonManager,
    uvx: pythonRun,
    python,
    coverage: subcommands({ run: python }),
    bundle: subcommands({ exec: prefix() }),
    cargo,
    go: subcommands({ run: goRun, tool: goPackage }, '-C'),
  }).flatMap(([names, wrapper]) => names.split(' ').map((name) => [name, wrapper] as const)),
);

const FOLDER_OPTIONS: Record<string, string> = {
  npm: '--prefix',
  pnpm: '-C --dir --prefix',
  yarn: '--cwd',
  bun: '--cwd',
  uv: '--directory',
  poetry: '-C --directory',
  make: '-C --directory',
  go: '-C',
};

export function isWrapper(program: string): boolean {
  return WRAPPERS.has(program);
}

export function wrappedBy(program: string, args: Args): Wrapped[] {
  return WRAPPERS.get(program)?.(args) ?? [];
}

/** The folder that an option such as `--prefix` makes a program run in. */
export function folderOption(program: string, args: Args): string | undefined {
  return Object.hasOwn(FOLDER_OPTIONS, program) ? optionValues(args, FOLDER_OPTIONS[program]!)[0] : undefined;
}
