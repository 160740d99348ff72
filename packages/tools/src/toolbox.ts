// Runs the catalogue's tools under the rules that all of them share.

import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { fitResult } from '@reforge/compress/internal';
import { checkArguments, is } from '@reforge/host/arguments';
import { type CallControl, cacheFolder, messageOf, ReforgeError, resolveOwnRoot } from '@reforge/host/internal';
import type { WorkflowContext } from '@reforge/workflows/internal';
import { type Arguments, readArguments } from './arguments.ts';
import { CATALOGUE, toolsetOf, toolsIn } from './catalogue.ts';
import { describeTool, type ToolDescription } from './describe.ts';
import { type BackgroundCall, Handles, handleFor } from './handles.ts';
import { chooseRoot, type RootRules, realPath } from './roots.ts';
import { Stats } from './stats.ts';
import { type Call, needsWriting, type Tool } from './tool.ts';

/** The folders, tools and powers that a client is given. */
export interface ToolboxOptions
  extends RootRules,
    Pick<WorkflowContext, 'configFile' | 'allowedCommands' | 'readOnly'> {
  /** The process ends after one call: handles are kept in the cache folder, and `background` is ignored. */
  oneShot?: boolean;
  /** Only these are offered. Default: all. */
  toolsets?: readonly string[];
}

/** `error` reads `CODE: what is wrong; what to do`. `cause` is set only for a bug in Reforge. */
export type ToolReply = { result: Result } | { error: string; cause?: unknown };

type Result = Record<string, unknown>;

const OPTIONS = is.options({
  root: is.path,
  configFile: is.path,
  allowedFolders: is.list(is.path),
  allowedCommands: is.texts,
  toolsets: is.texts,
  readOnly: is.flag,
});

/** One for each client: it holds the handles, the commit budgets and the running calls. */
export class Toolbox {
  readonly #options: ToolboxOptions;
  readonly #tools: readonly Tool[];
  readonly #handles: Handles;
  readonly #stats = new Stats();
  readonly #context: WorkflowContext;
  readonly #running = new Map<AbortController, Promise<unknown>>();
  #isClosed = false;

  constructor(options: ToolboxOptions = {}) {
    checkArguments({ options: OPTIONS }, [options]);
    const { configFile, allowedCommands, readOnly, oneShot } = options;
    const allowedFolders = options.allowedFolders?.map(realPath);
    this.#options = options;
    this.#tools = options.toolsets ? toolsIn(options.toolsets) : CATALOGUE;
    this.#handles = new Handles(oneShot ? path.join(cacheFolder(), 'handles') : undefined);
    this.#context = { configFile, allowedFolders, allowedCommands, readOnly, commitBudgets: new Map() };
  }

  /** Reads no repository, and loads no analysis code. */
  list(): ToolDescription[] {
    return this.#offered().map((tool) => describeTool(tool, this.#options.readOnly ?? false));
  }

  /** Never rejects. */
  async call(name: string, args: unknown = {}, control: CallControl = {}): Promise<ToolReply> {
    const started = performance.now();
    const reply = await this.#answer(name, args, control);
    if (this.#tools.some((tool) => tool.name === name) && name !== 'get_stats') {
      const [text, isError] =
        'result' in reply ? [JSON.stringify(reply.result), Boolean(reply.result.error)] : [reply.error, true];
      this.#stats.addCall(name, performance.now() - started, text, isError);
    }
    return reply;
  }

  /** Cancels every running call, and resolves once each has cleaned up after itself. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const controller of this.#running.keys()) controller.abort();
    await Promise.allSettled(this.#running.values());
  }

  async #answer(name: string, args: unknown, control: CallControl): Promise<ToolReply> {
    try {
      const tool = this.#find(name);
      const checked = readArguments(tool, args);
      if (checked.background && !this.#options.oneShot) return { result: this.#startInBackground(tool, checked) };
      return { result: await this.#fit(tool, await this.#run(tool, checked, control), checked.max_tokens) };
    } catch (error) {
      return failureReply(error);
    }
  }

  #offered(): Tool[] {
    return this.#tools.filter((tool) => !(this.#options.readOnly && needsWriting(tool)));
  }

  #find(name: string): Tool {
    const tool = this.#tools.find((tool) => tool.name === name);
    if (tool) return tool;
    const toolset = toolsetOf(name);
    if (toolset)
      throw new ReforgeError('TOOL_OFF', `${name} is turned off`, `ask the user to add ${toolset} to --toolsets`);
    const names = this.#offered().map((tool) => tool.name);
    throw new ReforgeError('UNKNOWN_TOOL', `there is no tool "${name}"`, `use one of ${names.join(', ')}`);
  }

  /** The uncut result. */
  async #run(tool: Tool, args: Arguments, { signal, onProgress }: CallControl): Promise<Result> {
    const controller = new AbortController();
    const cancel = () => controller.abort();
    if (signal?.aborted || this.#isClosed) cancel();
    signal?.addEventListener('abort', cancel);
    const running = this.#invoke(tool, args, { ...this.#context, signal: controller.signal, onProgress });
    this.#running.set(controller, running);
    try {
      return await running;
    } catch (error) {
      if (!controller.signal.aborted || error instanceof ReforgeError) throw error;
      throw new ReforgeError('CANCELLED', `${tool.name} was cancelled`, 'call it again if you still need it');
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.#running.delete(controller);
    }
  }

  async #invoke(tool: Tool, args: Arguments, context: WorkflowContext): Promise<Result> {
    const rules = this.#options;
    let root: string | undefined;
    const call: Call = {
      get root() {
        root ??= chooseRoot(args.repo_path, rules);
        return root;
      },
      context,
      workflows: await import('@reforge/workflows/internal'),
      handles: this.#handles,
      stats: this.#stats,
      maxTokens: args.max_tokens,
    };
    try {
      context.signal?.throwIfAborted();
      // Whatever its workflow checks, no tool runs a stranger's code.
      if (tool.effect === 'executes') resolveOwnRoot(call.root);
      const result = await tool.run(args, call);
      return { root, ...result };
    } catch (error) {
      return asRefusal(tool, error, root);
    }
  }

  async #fit({ name, cut = {} }: Tool, whole: Result, maxTokens: number): Promise<Result> {
    if (cut === 'never' || maxTokens === 0) return whole;
    const handle = handleFor([whole, maxTokens]);
    const { result, cuts } = await fitResult(whole, { ...cut, maxTokens, whenCut: { handle } });
    if (cuts.length === 0) return result;
    this.#handles.keepRemainder(handle, {
      tool: name,
      root: String(whole.root),
      cuts,
      firstLine: cut.firstLine?.(whole),
    });
    this.#stats.addSaving(name, JSON.stringify(whole));
    this.#stats.addSaving(name, JSON.stringify(result), -1);
    // What the workflow had already cut is longer than the budget ever saw.
    const truncated = { ...(result.truncated as object), ...(whole.truncated as object | undefined) };
    return { ...result, truncated, ...cut.amend?.(result) };
  }

  /** The call outlives its request, so only `close` cancels it. */
  #startInBackground(tool: Tool, args: Arguments): Result {
    let root: string;
    try {
      root = chooseRoot(args.repo_path, this.#options);
    } catch (error) {
      return asRefusal(tool, error);
    }
    const call: BackgroundCall = {
      root,
      isRunning: true,
      byteLength: 0,
      outcome: async (maxTokens) => this.#fit(tool, await running, maxTokens),
    };
    const running = this.#run(tool, args, { onProgress: (progress) => (call.progress = progress) });
    const handle = handleFor(randomUUID());
    const finish = (result?: Result) => {
      Object.assign(call, { isRunning: false, byteLength: Buffer.byteLength(JSON.stringify(result ?? null)) });
      this.#handles.keepCall(handle, call);
    };
    running.then(finish, () => finish());
    this.#handles.keepCall(handle, call);
    return { root, handle, status: 'running' };
  }
}

export function failureReply(error: unknown): ToolReply {
  if (error instanceof ReforgeError) return { error: error.message };
  return { error: `INTERNAL: ${messageOf(error)}; report this as a bug in Reforge`, cause: error };
}

/** Throws on what the tool does not give as a normal result. */
function asRefusal({ refusal }: Tool, error: unknown, root?: string): Result {
  if (!refusal || !(error instanceof ReforgeError) || error.code === 'BAD_ARGUMENT') throw error;
  return { root: root ?? null, ...refusal, error: error.message };
}
