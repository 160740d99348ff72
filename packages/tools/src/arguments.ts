// Checks a call's arguments against its tool, and says plainly what is wrong with them.
import { ReforgeError } from '@reforge/host/internal';
import * as v from 'valibot';
import { COMMON_INPUT } from './schemas.ts';
import type { Tool } from './tool.ts';

export interface Arguments extends Record<string, unknown> {
  repo_path?: string;
  max_tokens: number;
}

const ROOT_NAMES = ['repo_path', 'root_path', 'repo_root'];

export function readArguments(tool: Tool, given: unknown): Arguments {
  const entries: v.ObjectEntries = { ...tool.input, ...COMMON_INPUT };
  const refuse = (problem: string) => new ReforgeError('BAD_ARGUMENT', problem, usage(tool.name, entries));
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw refuse('the arguments are not a JSON object');
  }
  const args: Record<string, unknown> = {};
  for (const [spelled, value] of Object.entries(given)) {
    const name = ROOT_NAMES.includes(spelled) ? 'repo_path' : spelled;
    if (!Object.hasOwn(entries, name)) throw refuse(`there is no argument "${name}"`);
    // Many clients send null for an argument that they leave out.
    if (value === null && isOptional(entries[name]!)) continue;
    if (name in args && args[name] !== value) throw refuse(`${spelled} names a second, different root`);
    args[name] = value;
  }
  const parsed = v.safeParse(v.object(entries), args, { abortPipeEarly: true });
  if (!parsed.success) throw refuse(parsed.issues.slice(0, 5).map(explain).join(', and '));
  return parsed.output as Arguments;
}

function explain(issue: v.BaseIssue<unknown>): string {
  const name = v.getDotPath(issue);
  if (issue.input === undefined) return `${name} is required`;
  if (issue.kind === 'validation') return `${name} ${issue.message}`;
  return `${name} must be ${issue.expected}, not ${issue.received.slice(0, 60)}`;
}

function usage(tool: string, entries: v.ObjectEntries): string {
  const names = Object.entries(entries).map(([name, schema]) => (isOptional(schema) ? `${name}?` : name));
  return `call ${tool}(${names.join(', ')})`;
}

function isOptional(schema: v.ObjectEntries[string]): boolean {
  return schema.type === 'optional';
}
