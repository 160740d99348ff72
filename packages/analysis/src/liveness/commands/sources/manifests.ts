// Reads the scripts and tasks of manifests, and the commands that a hosting service is told to run.
import { parseToml } from '@reforge/state';
import { parseJson } from '../../../base/json.ts';
import { asList, asTable, asText, type Table, valueAt } from '../../../base/loose-data.ts';
import { type Script, UNKNOWN } from '../script.ts';
import { logicalLines, parsed, type Reader, tablesIn, textsOf, yamlOf } from './source.ts';

const valuesOf = (table: unknown) => Object.values(asTable(table));

export const packageScripts: Reader = ({ tree, file, folder }) =>
  Object.entries(asTable(tree.parse(file, parseJson)?.scripts))
    // JSON has no comments, so people write them as scripts.
    .filter(([name]) => !/^(?:\/\/|[#_=-]{2}|[#?]|_?comment)/.test(name))
    .map(([, run]) => ({ run: asText(run), folder }));

export const denoTasks: Reader = (source) =>
  valuesOf(parsed(source, parseJson)?.tasks).map((task) => ({
    run: asText(valueAt(task, 'command') ?? task),
    folder: source.folder,
  }));

export const procfile: Reader = (source) =>
  (parsed(source, logicalLines) ?? []).map((line) => ({
    run: /^[\w-]+:(.*)/.exec(line)?.[1] ?? '',
    folder: source.folder,
  }));

export const pipfile: Reader = (source) =>
  valuesOf(parsed(source, parseToml)?.scripts).map((run) => ({ run: asText(run), folder: source.folder }));

/** The tasks of poe, taskipy, pdm, rye, pixi and hatch, each with its name. */
export function pythonTasks({ tool }: Table): [string, unknown][] {
  return [
    ...['poe', 'taskipy', 'pixi'].map((runner) => valueAt(tool, runner, 'tasks')),
    ...['pdm', 'rye'].map((runner) => valueAt(tool, runner, 'scripts')),
    ...valuesOf(valueAt(tool, 'hatch', 'envs')).map((env) => valueAt(env, 'scripts')),
  ].flatMap((tasks) => Object.entries(asTable(tasks)));
}

export const pyproject: Reader = (source) => {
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
  ].map((run) => ({ run, folder: source.folder }));
};

export const toxIni: Reader = (source) =>
  (parsed(source, toxCommands) ?? []).map((run) => ({ run, folder: source.folder }));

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

export const hostSettings: Reader = (source) => {
  const { file, folder } = source;
  const data = file.endsWith('.yaml') ? yamlOf(source) : parsed(source, file.endsWith('.json') ? parseJson : parseToml);
  return tablesIn(data).flatMap((table) =>
    Object.keys(table)
      .filter((key) =>
        /^(?:(?:release_)?command|entrypoint|cmd|(?:build|install|dev|start|preDeploy)Command)$/.test(key),
      )
      .flatMap((key) => textsOf(table[key]))
      .map((run) => ({ run, folder, cd: textsOf(table.base ?? table.rootDir) })),
  );
};

/** A systemd unit, or the settings of supervisord. */
export const serviceFile: Reader = (source) =>
  (parsed(source, logicalLines) ?? []).map((line) => ({
    run: /^(?:ExecStart\w*|command)\s*=[\s@+!-]*(.*)/.exec(line)?.[1]?.replace(/%\(\w+\)s/g, UNKNOWN) ?? '',
    folder: source.project,
  }));
