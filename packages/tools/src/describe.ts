// A tool as a client sees it before calling.
import { toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { COMMON_INPUT } from './schemas.ts';
import type { Tool } from './tool.ts';

/** A tool as a client lists it. */
export interface ToolDescription {
  name: string;
  title: string;
  description: string;
  inputSchema: { type: 'object'; properties: Record<string, object>; required: string[] };
  annotations: { readOnlyHint: boolean; destructiveHint: boolean; openWorldHint: boolean };
}

export function describeTool(tool: Tool, readOnly: boolean): ToolDescription {
  const { name, title, description, input } = tool;
  const effect = readOnly && tool.plans ? 'reads' : tool.effect;
  const { properties, required = [] } = toJsonSchema(v.object({ ...input, ...COMMON_INPUT }));
  return {
    name,
    title,
    description,
    // It does not forbid other properties: a client that validates would then reject the aliases of `repo_path`.
    inputSchema: { type: 'object', properties: properties as Record<string, object>, required },
    annotations: {
      readOnlyHint: effect === 'reads' || (effect === 'records' && readOnly),
      destructiveHint: effect === 'replaces' || effect === 'executes',
      openWorldHint: effect === 'executes',
    },
  };
}
