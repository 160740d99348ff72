// The programs and the files of Node, Bun and Deno, and of their package managers.
import { parseJson } from '../../base/json.ts';
import { asTable, asText, valueAt, valuesOf } from '../../base/loose-data.ts';
import { baseName, foldersAbove, joinPath } from '../../base/paths.ts';
import { type Patterns, SYSTEMS } from '../../base/patterns.ts';
import { wordSet } from '../../graph/framework-rule.ts';
import type { Reader, Toolchain, Wrapped, Wrapper } from '../../graph/toolchain.ts';
import { keysIn, manifestsOf, ownManifests } from '../../liveness/commands/own-programs.ts';
import { parsed } from '../../liveness/commands/sources/source.ts';
import { afterOptions, inOptions, prefix, subcommands } from '../../liveness/commands/wrappers.ts';
import { COMPONENT, PLAIN_RUNTIMES, SCRIPT } from './extensions.ts';

export const patterns: Partial<Patterns> = {
  indexStem: /^index$/,
  transpiled: SCRIPT,
  routes: COMPONENT,
  platform: new RegExp(`\\.(?:${SYSTEMS}|native|web)(?=\\.\\w+$)`),
  manifest: /^(?:package\.json|deno\.jsonc?)$/,
  listsFiles: /(?:^|\/)(?:[jt]sconfig[\w.-]*\.json|\.?(?:eslint|biome|oxlint|prettier)[\w.-]*)$/,
  spellsPathsOut: /(?:^|\/)package\.json$/,
  hasExactPaths: /(?:^|\/)package\.json$/,
  setsNoVariables: /(?:^|\/)(?:package\.json|deno\.jsonc?)$/,
  runsInItsFolder: /(?:^|\/)package\.json$/,
  installed: /node_modules\//,
  runtime: new RegExp(PLAIN_RUNTIMES.join('|')),
  plainImage: /^(?:node|nodejs|bun|deno|pnpm)$/,
  commonKeyword: /^(?:export|default|declare|abstract|override|readonly|async|let|function)$/,
};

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
const scriptOrProgram: Wrapper = (args) => [{ run: afterOptions(args, NODE_OPTIONS), mayBeTask: true }];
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

/** Each operand is a whole command. One that is a single word is most often the name of a script. */
function eachOperand(valued: string): Wrapper {
  return (args) => {
    const found: Wrapped[] = [];
    const takesValue = wordSet(valued);
    for (const [index, arg] of args.entries()) {
      if (/^-|^(?:npm|pnpm|yarn|bun|deno|node):/.test(arg) || takesValue.has(args[index - 1] ?? '')) continue;
      if (/^(?:https?(?:-get)?:|tcp:|:?\d)/.test(arg)) continue;
      found.push(arg.includes(' ') ? { run: arg } : { run: [arg], mayBeTask: true });
    }
    return found;
  };
}

/** A module of npm, of JSR or of deno.land is a program like any other. */
const denoRun: Wrapper = (args) => {
  const [module = '', ...rest] = afterOptions(args, '-c --config --import-map');
  const name = /^(?:npm:|jsr:|https:\/\/deno\.land\/x\/)(?!@std\/)((?:@[^/]+\/)?[^/]+)/.exec(module)?.[1];
  return name === undefined ? [] : [{ run: [name, ...rest] }];
};

const NYC_OPTIONS = '-r -x -n -o --reporter --exclude --include --lines --branches --functions --statements --require';

const packageScripts: Reader = ({ tree, file }) =>
  Object.entries(asTable(tree.parse(file, parseJson)?.scripts))
    // JSON has no comments, so people write them as scripts.
    .filter(([name]) => !/^(?:\/\/|[#_=-]{2}|[#?]|_?comment)/.test(name))
    .map(([, run]) => ({ run: asText(run) }));

const denoTasks: Reader = (source) =>
  valuesOf(parsed(source, parseJson)?.tasks).map((task) => ({ run: asText(valueAt(task, 'command') ?? task) }));

export const toolchain: Toolchain = {
  wrappers: {
    corepack: (args) => (/^(?:npm|npx|pnpm|yarn)\b/.test(args[0] ?? '') ? [{ run: args }] : []),
    glob: inOptions('-c --cmd'),
    'c8 nyc': subcommands({ report: () => [], merge: () => [], 'check-coverage': () => [] }, NYC_OPTIONS, prefix()),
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
  },
  folderOptions: { npm: '--prefix', pnpm: '-C --dir --prefix', yarn: '--cwd', bun: '--cwd' },
  readers: [
    [/package\.json/, packageScripts],
    [/deno\.jsonc?/, denoTasks],
  ],
  builtPrograms: (repo) =>
    ownManifests(repo, 'package.json').flatMap(({ bin, name }) =>
      typeof bin === 'string' ? baseName(asText(name)) : Object.keys(asTable(bin)),
    ),
  tasks: (repo) => keysIn(repo, 'package.json', 'scripts'),
  isDependency(name, folder, { tree }) {
    const places = foldersAbove(joinPath(folder, '_')).map((it) => joinPath(it, 'package.json'));
    const nearest = places.find((it) => tree.has(it));
    const has = (key: string) => nearest !== undefined && valueAt(manifestsOf(tree)(nearest), key, name) !== undefined;
    return !has('scripts') && (has('dependencies') || has('devDependencies'));
  },
  packageAt: (path) => /.*node_modules\/((?:@[^/]+\/)?[^./][^/]*)\//.exec(path)?.[1],
  usualName: (program) => program.replace(/\.[cm]?js$/i, ''),
};
