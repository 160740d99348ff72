// What a tool is: a declaration, with one function that calls a workflow.
import type { CutProfile } from '@reforge/compress/internal';
import { attempt, isRemoteName, maskReply, ReforgeError } from '@reforge/host/internal';
import type * as Workflows from '@reforge/workflows/internal';
import type * as v from 'valibot';
import type { Handles } from './handles.ts';
import type { Stats } from './stats.ts';

export interface Tool<Input extends v.ObjectEntries = v.ObjectEntries> {
  name: string;
  title: string;
  /** When to call it and how to read its answer. Clients search these to find tools. */
  description: string;
  /** Beside `repo_path` and `max_tokens`. A tool with a `background` argument can run in the background. */
  input: Input;
  effect: Effect;
  /** It only plans unless told to apply, so it is of use on a read-only root too. */
  plans?: true;
  /** Gives a bad path or a refusal as a normal result: these fields, with `error`. Otherwise it is a failed call. */
  refusal?: Record<string, unknown>;
  /** `never` is for a result that the caller may write back. */
  cut?: Cutting | 'never';
  run(args: ArgumentsOf<Input>, call: Call): Promise<object>;
}

/**
 * - `reads` writes nothing.
 * - `records` adds to reforge-state.json, unless the root is read-only.
 * - `adds` writes, and loses nothing.
 * - `replaces` overwrites what was there.
 * - `executes` also runs the repository's own code.
 */
export type Effect = 'reads' | 'records' | 'adds' | 'replaces' | 'executes';

export interface Cutting extends CutProfile {
  /** Fields that must change to stay true of a result that was cut. */
  amend?(result: Record<string, unknown>): object;
  /** The number of its texts' first line, if they are a part of a file. */
  firstLine?(result: Record<string, unknown>): number;
}

export interface Call {
  /** Checked when first read, so a tool that needs no repository works from any folder. */
  readonly root: string;
  context: Workflows.WorkflowContext;
  /** Handed in, so that listing the tools loads none of them. */
  workflows: typeof Workflows;
  handles: Handles;
  stats: Stats;
  maxTokens: number;
}

type ArgumentsOf<Input extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Input, undefined>>;

/** Types `run`'s arguments from `input`, and keeps the root's credentials out of whatever it answers. */
export function defineTool<Input extends v.ObjectEntries>(tool: Tool<Input>): Tool {
  // Those that are never cut give back what the caller stored, or what has been masked already.
  if (tool.cut === 'never') return tool as Tool;
  const run: typeof tool.run = async (args, call) => {
    try {
      return masked(call, await tool.run(args, call));
    } catch (error) {
      if (!(error instanceof ReforgeError)) throw error;
      const [problem, remedy] = masked(call, [error.problem, error.remedy] as const);
      throw new ReforgeError(error.code, problem, remedy, { cause: error.cause });
    }
  };
  return { ...tool, run } as Tool;
}

function masked<Reply>(call: Call, reply: Reply): Reply {
  const root = attempt(() => call.root);
  return root === undefined || isRemoteName(root) ? reply : maskReply(root, reply);
}

export function needsWriting({ effect, plans }: Tool): boolean {
  return !plans && effect !== 'reads' && effect !== 'records';
}
