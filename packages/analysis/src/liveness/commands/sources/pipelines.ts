// Reads the commands of continuous integration pipelines.
import { asList, asTable, asText, valueAt, valuesOf } from '../../../base/loose-data.ts';
import type { Reader, Script, Source } from '../../../graph/toolchain.ts';
import { absolute, fillTemplates, UNKNOWN } from '../script.ts';
import { parsed, tablesIn, textsOf, yamlOf } from './source.ts';
import { asShell } from './windows.ts';

/** A pipeline starts in the folder that holds `.github` or its like. */
function topOf({ file, folder }: Source): string {
  return /^(.*?)\/?\.(?:github|gitea|forgejo|gitlab|circleci)\//.exec(file)?.[1] ?? folder;
}

function variablesOf(...tables: unknown[]): Map<string, string> {
  const entries = tables.flatMap((it) => Object.entries(asTable(it)));
  return new Map(entries.map(([name, value]) => [name, fillTemplates(asText(value)) || UNKNOWN]));
}

/** A workflow of GitHub Actions, or a composite action. */
export const workflow: Reader = (source) => {
  const data = yamlOf(source);
  const folder = topOf(source);
  const interpreter = new RegExp(`^(?:${source.patterns.runtime.source}|ruby|perl)`);
  return [...valuesOf(data.jobs), data.runs].flatMap((job) =>
    asList(valueAt(job, 'steps')).flatMap((step): Script[] => {
      const setting = (key: string) =>
        asText(valueAt(step, key) ?? valueAt(job, 'defaults', 'run', key) ?? valueAt(data, 'defaults', 'run', key));
      const text = asText(valueAt(step, 'run') ?? valueAt(step, 'with', 'run'));
      if (!text) return [];
      const variables = variablesOf(data.env, valueAt(job, 'env'), valueAt(step, 'env'));
      const fill = (written: string) =>
        fillTemplates(written, (name) =>
          name === 'github.workspace' ? absolute(folder) : variables.get(name.replace(/^env\./, '')),
        );
      const shell = setting('shell');
      const run = interpreter.test(shell) ? shell : asShell(shell, fill(text), folder);
      return [{ run, folder, cd: [fill(setting('working-directory'))], variables }];
    }),
  );
};

const COMMAND_KEY = /^(?:(?:before_|after_)?(?:script|install|deploy)|after_(?:success|failure)|run|bash)$/;

/** GitLab, CircleCI, Travis, Azure, Bitbucket and lefthook: the same few keys, at any depth. */
export const pipeline: Reader = (source) => {
  const data = yamlOf(source);
  const folder = topOf(source);
  return tablesIn(data).flatMap((table) => {
    const keys = Object.keys(table).filter((key) => COMMAND_KEY.test(key));
    if (keys.length === 0) return [];
    const lines = keys.flatMap((key) => textsOf(valueAt(table[key], 'command') ?? table[key]));
    const run = fillTemplates(lines.filter((it) => it !== 'skip').join('\n')).replace(/<< ?\w+\.[\w.-]+ ?>>/g, UNKNOWN);
    const cd = textsOf(valueAt(table.run, 'working_directory') ?? table.workingDirectory ?? table.root);
    return [{ run, folder, cd, variables: variablesOf(data.variables, table.variables) }];
  });
};

const JENKINS_STEP =
  /\b(sh|bat|powershell|pwsh)[ (]\s*(?:\w+: *(?:\w+|'[^'\n]*'|"[^"\n]*"),\s*){0,4}(?:script: *)?('{3}|"{3}|'|")((?:\\.|[^\\])*?)\2/gs;

export const jenkinsfile: Reader = (source) =>
  (parsed(source, (text) => [...text.replace(/^[ \t]*\/\/.*/gm, '').matchAll(JENKINS_STEP)]) ?? []).map(
    ([, step, , body]) => {
      const { project: folder } = source;
      const text = body!.replace(/\$\{\w+\.[^{}]*\}/g, UNKNOWN).replace(/\\([\\$'"])/g, '$1');
      return { run: asShell(step!, text, folder), folder };
    },
  );
