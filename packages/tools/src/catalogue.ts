// Every tool, in its toolset, in the order in which clients list them.
import { ReforgeError } from '@reforge/host/internal';
import type { Tool } from './tool.ts';
import { CHANGE_TOOLS } from './tools/change.ts';
import { CONTEXT_TOOLS } from './tools/context.ts';
import { CYCLE_TOOL } from './tools/cycles.ts';
import { PLAN_FIXES_TOOL } from './tools/fixes.ts';
import { GATE_TOOLS } from './tools/gates.ts';
import { GRAPH_TOOLS } from './tools/graph.ts';
import { INSPECT_TOOLS } from './tools/inspect.ts';
import { MEMORY_TOOLS } from './tools/memory.ts';
import { MERGE_TOOL } from './tools/merge.ts';
import { MOVE_TOOL } from './tools/move.ts';
import { QUERY_TOOLS } from './tools/query.ts';
import { REMOVE_TOOL } from './tools/remove.ts';
import { RENAME_TOOL } from './tools/rename.ts';
import { REPO_TOOLS } from './tools/repo.ts';
import { SIGNATURE_TOOL } from './tools/signature.ts';
import { VALIDATE_TOOL } from './tools/validate.ts';

const TOOLSETS = new Map<string, readonly Tool[]>([
  ['core', [...INSPECT_TOOLS, ...CHANGE_TOOLS, ...MEMORY_TOOLS]],
  ['gates', [...GATE_TOOLS, VALIDATE_TOOL]],
  ['graph', [...GRAPH_TOOLS, ...QUERY_TOOLS]],
  ['refactor', [PLAN_FIXES_TOOL, REMOVE_TOOL, RENAME_TOOL, SIGNATURE_TOOL, MOVE_TOOL, MERGE_TOOL, CYCLE_TOOL]],
  ['repo', REPO_TOOLS],
  ['context', CONTEXT_TOOLS],
]);

export const TOOLSET_NAMES: readonly string[] = [...TOOLSETS.keys()];

export const CATALOGUE: readonly Tool[] = [...TOOLSETS.values()].flat();

/** `read_more` comes with any, since any reply may be cut. */
export function toolsIn(toolsets: readonly string[]): Tool[] {
  const unknown = toolsets.find((name) => !TOOLSETS.has(name));
  if (unknown !== undefined) {
    throw new ReforgeError('BAD_ARGUMENT', `there is no toolset "${unknown}"`, `use ${TOOLSET_NAMES.join(', ')}`);
  }
  return CATALOGUE.filter(({ name }) => name === 'read_more' || toolsets.includes(toolsetOf(name)!));
}

/** Whether a call of the tool can have something to undo when it is interrupted. */
export function changesFiles(tool: string): boolean {
  return CATALOGUE.some(({ name, effect }) => name === tool && effect !== 'reads' && effect !== 'records');
}

export function toolsetOf(tool: string): string | undefined {
  return TOOLSET_NAMES.find((toolset) => TOOLSETS.get(toolset)!.some(({ name }) => name === tool));
}
