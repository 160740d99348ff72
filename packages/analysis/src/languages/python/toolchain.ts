// The programs and the files of Python, and of its package managers and task runners.
import { parseToml } from '@reforge/state/internal';
import { derived } from '../../base/collections.ts';
import { asList, asTable, asText, type Table, valueAt, valuesOf } from '../../base/loose-data.ts';
import { baseName, folderOf, joinPath } from '../../base/paths.ts';
import { type Patterns, SYSTEMS } from '../../base/patterns.ts';
import type { Reader, Repo, Script, Toolchain, Wrapper } from '../../graph/toolchain.ts';
import { byEnding, keysIn, ownFiles, ownManifests } from '../../liveness/commands/own-programs.ts';
import { UNKNOWN } from '../../liveness/commands/script.ts';
import { logicalLines, parsed, tablesIn, textsOf } from '../../liveness/commands/sources/source.ts';
import { afterOptions, subcommands } from '../../liveness/commands/wrappers.ts';

export const patterns: Partial<Patterns> = {
  indexStem: /^__init__$/,
  entryStem: /^__main__$/,
  dottedModule: /\.py$/,
  routes: /(?:^|\/)urls\.py$/,
  platform: new RegExp(`(?<=^|/)_?(?:${SYSTEMS})(?=\\.py$)`),
  manifest: /^(?:pyproject\.toml|setup\.py|requirements\.txt|Pipfile)$/,
  serviceMark: /\/requirements\.txt$/,
  toolConfig: /(?:^|\/)setup\.py$/,
  listsFiles: /(?:^|\/)(?:\.?coveragerc[\w.-]*|MANIFEST\.in)$/,
  spellsPathsOut: /(?:^|\/)(?:pyproject\.toml|requirements[\w.-]*)$/,
  setsNoVariables: /(?:^|\/)Pipfile$/,
  runtime: /python[\d.]*/,
  plainImage: /^(?:python|pypy|uv|miniconda|anaconda|miniforge|micromamba|mambaforge|manylinux)$/,
  commonKeyword: /^(?:def|async)$/,
};

const PYTHON_OPTIONS = `-p -w -C -P -e -n --python --with --with-requirements --with-editable --extra --group --only-group
  --no-group --package --project --directory --env-file --from --spec --index --index-url --env --name --resolution`;
const pythonModule: Wrapper = (run) => [{ run, programOf }];
const python: Wrapper = (args) => {
  const operands = afterOptions(args, '-W -X --rcfile --source --include --omit --data-file');
  return args[args.length - operands.length - 1] === '-m' ? pythonModule(operands) : [];
};
const pythonRun: Wrapper = (args) => {
  const run = afterOptions(args, PYTHON_OPTIONS);
  return /^(?:-m|--module)$/.test(args[args.length - run.length - 1] ?? '')
    ? pythonModule(run)
    : [{ run, mayBeTask: true }];
};
const pythonManager = subcommands({ run: pythonRun, tool: subcommands({ run: pythonRun }) }, PYTHON_OPTIONS);

/** `python -m NAME` runs the package that has the module, unless it finds the repository's own code. */
function programOf(name: string, folder: string, repo: Repo): string {
  const isAt = (path: string) => repo.tree.has(`${path}.py`) || repo.tree.has(`${path}/__main__.py`);
  const top = name.split('.')[0]!;
  return topPackages(repo).has(top) || byEnding(name.replaceAll('.', '/'), folder, isAt, 1) ? '' : top.toLowerCase();
}

const topPackages = derived((repo: Repo) => {
  const folders = ownFiles(repo, '__init__.py').map(folderOf);
  return new Set(folders.filter((it) => !repo.tree.has(joinPath(folderOf(it), '__init__.py'))).map(baseName));
});

const pipfile: Reader = (source) => valuesOf(parsed(source, parseToml)?.scripts).map((run) => ({ run: asText(run) }));

/** The tasks of poe, taskipy, pdm, rye, pixi and hatch, each with its name. */
function pythonTasks({ tool }: Table): [string, unknown][] {
  return [
    ...['poe', 'taskipy', 'pixi'].map((runner) => valueAt(tool, runner, 'tasks')),
    ...['pdm', 'rye'].map((runner) => valueAt(tool, runner, 'scripts')),
    ...valuesOf(valueAt(tool, 'hatch', 'envs')).map((env) => valueAt(env, 'scripts')),
  ].flatMap((tasks) => Object.entries(asTable(tasks)));
}

const pyproject: Reader = (source) => {
  const data = parsed(source, parseToml) ?? {};
  const tasks = pythonTasks(data);
  const names = new Set(tasks.map(([name]) => name));
  const linesOf = (task: unknown, name: string): Script['run'][] => {
    if (typeof task === 'string') {
      // A task may start with the name of another.
      const first = task.trim().split(/\s/, 1)[0]!;
      return first !== name && names.has(first) ? [] : [withoutFields(task.replace(/^- /, ''))];
    }
    const { cmd, shell, sequence, composite, chain } = asTable(task);
    if (Array.isArray(cmd)) return [textsOf(cmd)];
    const steps = Array.isArray(task) ? task : [cmd, shell, sequence, composite, chain].flatMap(asList);
    return steps.flatMap((step) => linesOf(step, name));
  };
  const tox = valueAt(data, 'tool', 'tox');
  return [
    ...tasks.flatMap(([name, task]) => linesOf(task, name)),
    ...tablesIn(tox).flatMap(({ commands }) => asList(commands).map(textsOf)),
    ...toxCommands(asText(valueAt(tox, 'legacy_tox_ini'))),
  ].map((run) => ({ run }));
};

const toxIni: Reader = (source) => (parsed(source, toxCommands) ?? []).map((run) => ({ run }));

function toxCommands(text: string): string[] {
  let isCommand = false;
  return logicalLines(text).flatMap((line) => {
    const key = /^commands(?:_pre|_post)?\s*=/.exec(line)?.[0];
    if (/^[^\s#;]/.test(line)) isCommand = key !== undefined;
    // A line may start with the environments that it is for, and with a dash that lets it fail.
    const command = line
      .slice(key?.length)
      .trim()
      .replace(/^(?:[\w!,{}.-]+:\s+)?(?:[-!]\s*)?/, '');
    return isCommand ? withoutFields(command) : [];
  });
}

/** Fields such as `{posargs}` and `{envpython}`. */
function withoutFields(command: string): string {
  return command.replace(/\{env_?python\}/g, 'python').replace(/(?<!\$)\{[^{}]*\}/g, UNKNOWN);
}

export const toolchain: Toolchain = {
  wrappers: {
    'uv poetry pipenv pdm hatch rye pipx pixi conda': pythonManager,
    uvx: pythonRun,
    python,
    coverage: subcommands({ run: python }),
  },
  folderOptions: { uv: '--directory', poetry: '-C --directory' },
  readers: [
    [/pyproject\.toml/, pyproject],
    [/Pipfile/, pipfile],
    [/tox\.ini/, toxIni],
  ],
  builtPrograms: (repo) => [
    ...keysIn(repo, 'pyproject.toml', 'project', 'scripts'),
    ...keysIn(repo, 'pyproject.toml', 'tool', 'poetry', 'scripts'),
  ],
  tasks: (repo) => [
    ...keysIn(repo, 'Pipfile', 'scripts'),
    ...ownManifests(repo, 'pyproject.toml').flatMap((data) => pythonTasks(data).map(([task]) => task)),
  ],
  usualName: (program) => program.replace(/^(?:python[\d.]*|py)$/, 'python').replace(/^pip[\d.]+$/, 'pip'),
};
