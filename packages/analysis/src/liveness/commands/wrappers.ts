// What a program such as `env` or `sh -c` goes on to run, and the parts of which the languages make their own.
import { derived } from '../../base/collections.ts';
import { baseName } from '../../base/paths.ts';
import { wordSet, words } from '../../graph/framework-rule.ts';
import type { Args, Repo, Wrapped, Wrapper } from '../../graph/toolchain.ts';
import { hostImage, isServerImage, mountedPath } from './images.ts';
import { isSystemProgram } from './system-programs.ts';

/** From the first word that is no option. `valued` lists the options that take the next word. */
export function afterOptions(args: Args, valued = ''): Args {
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
export function prefix(valued = '', skipped = 0): Wrapper {
  return (args) => [{ run: afterOptions(args, valued).slice(skipped) }];
}

/** Joins those words, and hands them to a shell. */
function shellPrefix(valued = ''): Wrapper {
  return (args) => [{ run: afterOptions(args, valued).join(' ') }];
}

export function inOptions(options: string): Wrapper {
  return (args) => optionValues(args, options).map((run) => ({ run }));
}

export function subcommands(table: Record<string, Wrapper>, valued = '', other?: Wrapper): Wrapper {
  return (args) => {
    const rest = afterOptions(args, valued);
    const name = rest[0] ?? '';
    return Object.hasOwn(table, name) ? table[name]!(rest.slice(1)) : (other?.(rest) ?? []);
  };
}

export const afterDashes: Wrapper = (args) =>
  args.includes('--') ? [{ run: args.slice(args.indexOf('--') + 1) }] : [];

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
function dockerRun(args: Args, repo: Repo): Wrapped[] {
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
  const isTool = wrappersOf(repo).has(first) || isSystemProgram(first);
  const host = entrypoint.length > 0 || isTool ? undefined : hostImage(repo, image);
  if (host !== undefined) return mounts.map((given) => ({ run: [host], given }));
  return [{ run: [...entrypoint, ...command] }];
}

const withEnvFile: Wrapper = (args) =>
  args.includes('--') ? afterDashes(args) : subcommands({ run: prefix() }, '-e -f -c -v', prefix())(args);

const WRAPPERS: Record<string, Wrapper> = {
  'env cross-env': prefix('-u -C --unset --chdir'),
  'cross-env-shell eval': shellPrefix(),
  'dotenv dotenvx env-cmd': withEnvFile,
  'sudo doas': prefix('-u -g -D -h'),
  'call exec builtin nohup setsid tini dumb-init catatonit chronic unbuffer stdbuf': prefix('-a'),
  'dbus-run-session ddtrace-run opentelemetry-instrument': prefix(),
  'time nice ionice': prefix('-f -o -n -c'),
  'timeout gosu su-exec s6-setuidgid envdir flock': prefix('-s -k --signal', 1),
  command: (args) => (/^-[vV]$/.test(args[0] ?? '') ? [] : prefix()(args)),
  trap: ([run = '']) => [{ run }],
  xargs: prefix('-I -n -P -L -d -a -s -E'),
  find: (args) => (args.includes('-exec') ? [{ run: args.slice(args.indexOf('-exec') + 1) }] : []),
  'xvfb-run': prefix('-s -n -e -f --server-args'),
  'sh bash zsh dash ash ksh': shell,
  'powershell pwsh': powershell,
  cmd: (args) => (/^\/[ck]$/i.test(args[0] ?? '') ? shellPrefix()(args.slice(1)) : []),
  dockerize: prefix('-wait -timeout -template -stdout -stderr -wait-retry-interval'),
  runuser: (args) => [...afterDashes(args), ...inOptions('-c --command')(args)],
  su: inOptions('-c --command'),
  'chokidar chokidar-cli watchmedo': inOptions('-c --command'),
  watch: (args) =>
    afterOptions(args, '-n --interval')
      .slice(0, 1)
      .map((run) => ({ run })),
  entr: shellPrefix(),
  watchexec: shellPrefix('-e -w -i -f -s --exts --watch --ignore --filter --signal'),
  'onchange wait-for-it wait-for doppler op infisical mise sops': afterDashes,
  direnv: subcommands({ exec: prefix('', 1) }),
  'bundle asdf': subcommands({ exec: prefix() }),
};

/** By the name of each program that goes on to run others. */
export const wrappersOf = derived((repo: Repo): ReadonlyMap<string, Wrapper> => {
  const containers = { 'docker podman': subcommands({ run: (args) => dockerRun(args, repo) }) };
  const tables = [WRAPPERS, containers, ...repo.supports.map(({ toolchain }) => toolchain.wrappers)];
  const entries = tables.flatMap((it) => Object.entries(it));
  return new Map(entries.flatMap(([names, wrapper]) => words(names).map((name) => [name, wrapper])));
});
