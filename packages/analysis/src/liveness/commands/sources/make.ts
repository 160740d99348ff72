// Reads the recipes of Makefiles, justfiles and Taskfiles, with their simple variables filled in.
import { asList, asText, valueAt, valuesOf } from '../../../base/loose-data.ts';
import { joinPath } from '../../../base/paths.ts';
import type { Reader, Source } from '../../../graph/toolchain.ts';
import { absolute, fillTemplates, UNKNOWN } from '../script.ts';
import { logicalLines, MAX_NESTING, parsed, textsOf, yamlOf } from './source.ts';

const ASSIGNMENT = /^\s*(?:(?:export|override)\s+)?([\w.-]+)\s*([:?+!]{0,2})=(.*)/;
const MAX_EXPANSIONS = 200_000;

export const makefile: Reader = (source) => {
  const here = absolute(source.folder);
  const variables = new Map(Object.entries({ MAKE: 'make', CURDIR: here, PWD: here, CC: 'cc', RM: 'rm -f' }));
  const recipes: string[] = [];
  const others: string[] = [];
  let defined: string | undefined;
  let isInRule = false;
  for (const line of withIncludes(source, new Set())) {
    if (defined !== undefined) {
      if (line.trim() === 'endef') defined = undefined;
      else variables.set(defined, `${variables.get(defined)}${line}\n`);
    } else if (line.startsWith('\t') && isInRule) recipes.push(line);
    else if (!/^\s*(?:#|$|ifn?eq|ifn?def|else|endif)/.test(line)) {
      defined = /^\s*define\s+([\w.-]+)/.exec(line)?.[1];
      const [, name = defined, operator, value = ''] = ASSIGNMENT.exec(line.replace(/\s#.*/, '')) ?? [];
      isInRule = name === undefined && line.includes(':');
      if (isInRule) recipes.push(/^[^#;]*;(.*)/.exec(line)?.[1] ?? '');
      if (name === undefined || (operator === '?' && variables.has(name))) continue;
      const given = operator === '!' ? `$(shell ${value})` : value.trim();
      variables.set(name, operator === '+' ? `${variables.get(name) ?? UNKNOWN} ${given}` : given);
      if (given.includes('$(shell')) others.push(given);
    }
  }
  const expand = expander(variables);
  const runs = [
    ...recipes.map((line) => expand(line).replace(/^[ \t@+-]+/gm, '')),
    // Only for the commands in `$(shell …)`, so the value itself is given to one that does nothing.
    ...others.map((value) => `: ${expand(value)}`),
  ];
  return runs.map((run) => ({ run }));
};

function withIncludes(source: Source, seen: Set<string>): string[] {
  if (seen.has(source.file)) return [];
  seen.add(source.file);
  return (parsed(source, logicalLines) ?? []).flatMap((line) => {
    const names = /^[-s]?include\s+(.*)/.exec(line)?.[1]?.split(/\s+/);
    const files = names?.filter((it) => !it.includes('.env')).map((it) => joinPath(source.folder, it));
    return files?.flatMap((file) => withIncludes({ ...source, file }, seen)) ?? line;
  });
}

/** Turns make's text into the shell's. Throws a `RangeError` for variables that grow without bound. */
function expander(variables: ReadonlyMap<string, string>): (text: string) => string {
  const open = new Set<string>();
  let count = 0;
  let depth = 0;
  const resolve = (reference: string, args: readonly string[]): string => {
    if (++count > MAX_EXPANSIONS) throw new RangeError();
    if (reference.startsWith('shell ')) return `$(${expand(reference.slice(6), args)})`;
    if (/^\d$/.test(reference)) return args[Number(reference) - 1] ?? UNKNOWN;
    const [name = '', ...given] = reference.startsWith('call ') ? reference.slice(5).split(',') : [reference];
    const value = variables.get(name.trim());
    if (value === undefined || open.has(name)) return UNKNOWN;
    const passed = given.map((it) => expand(it, args));
    open.add(name);
    const expanded = expand(value, passed);
    open.delete(name);
    return expanded;
  };
  const expand = (text: string, args: readonly string[] = []): string => {
    if (++depth > MAX_NESTING) throw new RangeError();
    let result = '';
    let done = 0;
    for (let at = text.indexOf('$'); at >= 0; at = text.indexOf('$', done)) {
      const next = text[at + 1] ?? '';
      const end = next === '(' || next === '{' ? closingBracket(text, at + 1) : at + 1;
      const value = next === '$' ? '$' : resolve(end > at + 1 ? text.slice(at + 2, end) : next, args);
      result += text.slice(done, at) + value;
      done = end + 1;
    }
    depth--;
    return result + text.slice(done);
  };
  return expand;
}

function closingBracket(text: string, start: number): number {
  const closing = text[start] === '(' ? ')' : '}';
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === text[start]) depth++;
    else if (text[at] === closing && --depth === 0) return at;
  }
  return text.length;
}

export const justfile: Reader = (source) => {
  const variables = new Map([['justfile_directory()', absolute(source.folder)]]);
  const recipes: string[][] = [];
  let body: string[] | undefined;
  for (const line of parsed(source, logicalLines) ?? []) {
    if (/^\s/.test(line)) body?.push(line.trim());
    else if (!/^(?:#|$)/.test(line)) {
      const [, name, value] = /^(?:export\s+)?([\w-]+)\s*:=\s*["']([^"']*)["']\s*$/.exec(line) ?? [];
      if (name) variables.set(name, value!);
      body = /^@?[\w-][^:]*:(?!=)/.test(line) ? [] : undefined;
      if (body) recipes.push(body);
    }
  }
  return recipes
    .flatMap((lines) => {
      // Each line has a shell of its own, unless the recipe is a script.
      if (!lines[0]?.startsWith('#!')) return lines.map((it) => it.replace(/^[@-]+/, ''));
      return /sh\b/.test(lines[0]) ? lines.join('\n') : lines[0].slice(2);
    })
    .map((text) => ({ run: fillTemplates(text, (name) => variables.get(name)) }));
};

export const taskfile: Reader = (source) => {
  const { tasks, vars } = yamlOf(source);
  return valuesOf(tasks).flatMap((task) => {
    const fill = (text: string) =>
      fillTemplates(text, (name) => {
        if (/^\.(?:ROOT|TASKFILE)_DIR$/.test(name)) return absolute(source.folder);
        const value = asText(valueAt(task, 'vars', name.slice(1)) ?? valueAt(vars, name.slice(1)));
        return value ? fillTemplates(value) : undefined;
      });
    return asList(valueAt(task, 'cmds') ?? task)
      .flatMap((step) => textsOf(valueAt(step, 'cmd') ?? step))
      .map((text) => ({ run: fill(text), cd: textsOf(valueAt(task, 'dir')).map(fill) }));
  });
};
