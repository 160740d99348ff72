// The script of a `ThreadedToolbox`'s thread.
import { inspect } from 'node:util';
import { answerCalls } from '@reforge/host/internal';
import type { ToolRequest } from './threaded-toolbox.ts';
import { Toolbox, type ToolboxOptions } from './toolbox.ts';

answerCalls((options: ToolboxOptions) => {
  const toolbox = new Toolbox(options);
  return async (request: ToolRequest, control) => {
    if (request === 'close') return toolbox.close().then(() => ({}));
    const reply = await toolbox.call(request.name, request.args, control);
    return 'cause' in reply ? { ...reply, cause: inspect(reply.cause) } : reply;
  };
});
