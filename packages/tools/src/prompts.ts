// Jobs that a user can start by name, each a plan for the agent in terms of the tools.
import { ReforgeError } from '@reforge/host/internal';

export interface Prompt {
  name: string;
  title: string;
  description: string;
  arguments: { name: string; description: string; required: false }[];
}

const PATH = {
  name: 'path',
  description: 'A folder or file to keep to. Default: the whole repository',
  required: false,
} as const;

const PLANS = [
  {
    name: 'clean_up',
    title: 'Clean up the repository',
    description: 'Remove dead code, merge duplicates, break cycles and split god files, in small tested commits.',
    text: `Clean up this repository with Reforge, in steps that are each tested and committed.
1. Call get_health_score, then plan_fixes. Read "incomplete".
2. Make each call that it lists, in order, adding commit: true. Skip one that is refused or undone. Call plan_fixes again, until it lists no new call.
3. Take the manual tasks that gain most. For each: read the code, call prepare_change, make the edit with write_fix, read its validation, and commit it with git_commit. If a doubt remains, leave it and tell me.
4. If a commit answers needs_confirmation, ask me.
5. Call get_health_score again. Report the score before and after, what you changed, and what you left and why.`,
  },
  {
    name: 'first_look',
    title: 'Take a first look at the repository',
    description: 'Explain what the repository is, how it is laid out, and where the risks lie.',
    text: `Give me a first look at this repository, using Reforge rather than reading files one by one.
1. Call repo_profile for what it is, then infer_architecture for its pattern, entry points and layers, and list_communities for its parts.
2. Call find_hotspots by pagerank and by churn, then understand_module on the two or three folders that matter most.
3. Follow one main flow from an entry point with trace_calls.
4. Call get_health_score.
5. Report briefly: what it does, its parts and how they depend on each other, where to start reading, how to run its tests, the main risks, and what Reforge could not see. Change nothing.`,
  },
];

export const PROMPTS: readonly Prompt[] = PLANS.map(({ text: _, ...prompt }) => ({ ...prompt, arguments: [PATH] }));

export function promptText(name: string, args: Record<string, string> = {}): string {
  const plan = PLANS.find((it) => it.name === name);
  if (!plan)
    throw new ReforgeError(
      'UNKNOWN_PROMPT',
      `there is no prompt ${JSON.stringify(name)}`,
      `choose from ${PLANS.map((it) => it.name).join(', ')}`,
    );
  const path = args.path?.trim();
  return path ? `${plan.text}\nKeep to the path ${JSON.stringify(path)}.` : plan.text;
}
