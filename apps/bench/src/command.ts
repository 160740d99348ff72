// Makes a benchmark into a command: reads its arguments, and checks each against a schema.
import { parseArgs } from 'node:util';
import { ReforgeError } from '@reforge/host/internal';
import * as v from 'valibot';
import { findCheckouts } from './checkouts.ts';
import { readChecks } from './checks.ts';

/** Takes the counts of one checkout that are the same on every machine. */
export type Recorder = (checkout: string, counts: Record<string, number>) => void;

/** Resolves to whether every target was met. */
export type Command = (args: string[], record?: Recorder) => Promise<boolean>;

export const flag = v.optional(v.boolean(), false);
export const text = v.optional(v.string());
export const seed = v.optional(v.string(), '1');
export const checks = v.pipe(v.string(), v.transform(readChecks));
export const checkouts = v.pipe(
  v.array(v.string()),
  v.transform((folders) => folders.flatMap(findCheckouts)),
);

export function whole(fallback: number, least = 1) {
  const message = `must be a whole number, ${least} or more`;
  const schema = v.pipe(v.string(), v.digits(message), v.transform(Number), v.minValue(least, message));
  return v.optional(schema, String(fallback));
}

/** The upper-case words of `synopsis` are options that may be given by position. `NAME...` takes all that are left. */
export function command<Options extends v.ObjectEntries>(
  synopsis: string,
  options: Options,
  measure: (values: v.InferOutput<v.ObjectSchema<Options, string>>, record: Recorder) => Promise<boolean>,
): Command {
  const operands = [...synopsis.matchAll(/([A-Z]+)(\.\.\.)?/g)];
  const named = Object.keys(options).filter((name) => !synopsis.includes(name.toUpperCase()));
  const usage = [synopsis, ...named.map((name) => `[--${name}${options[name] === flag ? '' : ' VALUE'}]`)].join(' ');
  const types = Object.entries(options).map(([name, schema]) => {
    return [name, { type: schema === flag ? 'boolean' : 'string', multiple: schema.type === 'array' }] as const;
  });
  return async (args, record = () => {}) => {
    const { values, positionals } = parseArgs({ args, options: Object.fromEntries(types), allowPositionals: true });
    for (const [, word, takesRest] of operands) {
      const [name, given] = [word!.toLowerCase(), positionals.splice(0, takesRest ? positionals.length : 1)];
      if (given.length > 0) values[name] = options[name]!.type === 'array' ? given : given[0];
    }
    if (positionals.length > 0) throw new ReforgeError('USAGE', `${positionals[0]} is one too many`, `run ${usage}`);
    const { success, output, issues } = v.safeParse(v.object(options, 'is missing'), values);
    if (!success) throw new ReforgeError('USAGE', `--${v.getDotPath(issues[0])} ${issues[0].message}`, `run ${usage}`);
    return measure(output, record);
  };
}
