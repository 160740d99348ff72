// What JavaScript, Node and npm put to use by name or by place.

import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { doubtHostedFunctions } from './finders/hosted-functions.ts';
import { doubtMappedFolders } from './finders/import-maps.ts';
import { doubtInlineScripts } from './finders/inline-scripts.ts';
import { findShippedTemplates } from './finders/shipped-templates.ts';
import { doubtVariants } from './finders/variants.ts';

export const runtime: FrameworkRule = {
  name: 'the runtime',
  callbacks: [
    // In a component's file, types of these names describe the component.
    { files: ['**/*.astro'], names: ['Props'] },
    { files: ['**/*.svelte'], names: ['$$Props', '$$Events', '$$Slots'] },
    {
      kinds: ['method'],
      names: words('toString toJSON toLocaleString valueOf then next return throw handleEvent inspect'),
    },
  ],
  inertBases: words('Error TypeError RangeError SyntaxError Omit Pick Partial Record'),
  findRoots: together(
    findShippedTemplates,
    doubtInlineScripts,
    doubtHostedFunctions,
    doubtVariants,
    doubtMappedFolders,
  ),
  knownBases: [
    {
      packages: ['events', 'node:events', 'eventemitter3'],
      names: ['EventEmitter'],
      calls: words('on once off emit *{Listener,Listeners} listener* eventNames'),
    },
  ],
};
