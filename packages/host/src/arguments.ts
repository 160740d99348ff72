// Checks the arguments of the packages' public functions, which programs without types call too.
import * as v from 'valibot';
import { ReforgeError } from './errors.ts';
import type { CallControl } from './progress.ts';

export interface Rule extends v.GenericSchema {}
/** A function's parameters by name, in order. */
type Rules = Record<string, Rule>;

const rule = (expected: string, test: (value: unknown) => boolean): Rule => v.custom(test, expected);
const isObject = (value: unknown) => typeof value === 'object' && value !== null && !Array.isArray(value);

export const is = {
  text: v.string('a string'),
  path: rule('a path', (it) => typeof it === 'string' && !it.includes('\0')),
  number: v.number('a number'),
  count: rule('a whole number, 0 or more', (it) => (Number.isInteger(it) || it === Infinity) && (it as number) >= 0),
  flag: v.boolean('true or false'),
  callback: v.function('a function'),
  bytes: v.instance(Uint8Array, 'a Uint8Array'),
  content: rule('a string or a Uint8Array', (it) => typeof it === 'string' || it instanceof Uint8Array),
  signal: v.instance(AbortSignal, 'an AbortSignal'),
  texts: v.array(v.string('a string'), 'an array of strings'),
  anything: v.unknown(),
  rule,
  optional: (inner: Rule): Rule => v.optional(inner),
  nullable: (inner: Rule): Rule => v.nullable(inner),
  list: (item: Rule): Rule => v.array(item, 'an array'),
  oneOf: (choices: readonly string[]): Rule => v.picklist(choices, `one of ${choices.join(', ')}`),
  /** An object with all of `required`, and perhaps some of `optional`. Other keys are let be. */
  object: (required: Rules = {}, optional: Rules = {}): Rule =>
    v.pipe(
      rule('an object', isObject),
      v.object({ ...v.partial(v.object(optional)).entries, ...required }, 'given'),
    ) as Rule,
  /** An object that may be left out, as may each of its keys. */
  options: (optional: Rules): Rule => v.optional(is.object({}, optional)),
};

export const CONTROL: Record<keyof CallControl, Rule> = { signal: is.signal, onProgress: is.callback };

/** Throws `BAD_ARGUMENT`, naming the first argument or key that is wrong. Its value is not shown: it may be a secret. */
export function checkArguments(parameters: Rules, args: readonly unknown[]): void {
  Object.entries(parameters).forEach(([name, rule], at) => {
    const [issue] = v.safeParse(rule, args[at], { abortEarly: true }).issues ?? [];
    if (!issue) return;
    const place = [name, v.getDotPath(issue) ?? []].flat().join('.');
    if (issue.input === undefined) throw new ReforgeError('BAD_ARGUMENT', `${place} is missing`, 'give it a value');
    throw new ReforgeError('BAD_ARGUMENT', `${place} is not valid`, `give ${issue.message}`);
  });
}

export function checked<Args extends unknown[], Result>(
  run: (...args: Args) => Result,
  parameters: Rules,
): (...args: Args) => Result {
  return (...args) => {
    checkArguments(parameters, args);
    return run(...args);
  };
}

/** A bad argument rejects the promise. */
export function checkedAsync<Args extends unknown[], Result>(
  run: (...args: Args) => Promise<Result>,
  parameters: Rules,
): (...args: Args) => Promise<Result> {
  return async (...args) => checked(run, parameters)(...args);
}
