// What Reforge's other packages use. Arguments are not checked, and any of it may change in any release.
export { compressLog } from '@reforge/compress/internal';
export { changesFiles, TOOLSET_NAMES } from './catalogue.ts';
export type { ToolDescription } from './describe.ts';
export { INSTRUCTIONS } from './instructions.ts';
export { PROMPTS, promptText } from './prompts.ts';
export { ThreadedToolbox } from './threaded-toolbox.ts';
export { Toolbox, type ToolboxOptions, type ToolReply } from './toolbox.ts';
