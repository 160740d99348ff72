// The public API.
export { Toolbox, type ToolboxOptions, type ToolDescription, type ToolReply } from './internal.ts';
