// Reads the commands that a hosting service or a service manager is told to run.
import { parseToml } from '@reforge/state/internal';
import { parseJson } from '../../../base/json.ts';
import type { Reader } from '../../../graph/toolchain.ts';
import { UNKNOWN } from '../script.ts';
import { logicalLines, parsed, tablesIn, textsOf, yamlOf } from './source.ts';

export const procfile: Reader = (source) =>
  (parsed(source, logicalLines) ?? []).map((line) => ({ run: /^[\w-]+:(.*)/.exec(line)?.[1] ?? '' }));

export const hostSettings: Reader = (source) => {
  const { file } = source;
  const data = file.endsWith('.yaml') ? yamlOf(source) : parsed(source, file.endsWith('.json') ? parseJson : parseToml);
  return tablesIn(data).flatMap((table) =>
    Object.keys(table)
      .filter((key) =>
        /^(?:(?:release_)?command|entrypoint|cmd|(?:build|install|dev|start|preDeploy)Command)$/.test(key),
      )
      .flatMap((key) => textsOf(table[key]))
      .map((run) => ({ run, cd: textsOf(table.base ?? table.rootDir) })),
  );
};

/** A systemd unit, or the settings of supervisord. */
export const serviceFile: Reader = (source) =>
  (parsed(source, logicalLines) ?? []).map((line) => ({
    run: /^(?:ExecStart\w*|command)\s*=[\s@+!-]*(.*)/.exec(line)?.[1]?.replace(/%\(\w+\)s/g, UNKNOWN) ?? '',
    folder: source.project,
  }));
