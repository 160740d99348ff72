// What JavaScript and Node call by name.
import { type FrameworkRule, words } from '../../framework-rule.ts';

import { findShippedTemplates } from './finders/shipped-templates.ts';

export const runtime: FrameworkRule = {
  name: 'the runtime',
  callbacks: [
    {
      kinds: ['method'],
      names: words('toString toJSON toLocaleString valueOf then next return throw handleEvent inspect'),
    },
  ],
  inertBases: words('Error TypeError RangeError SyntaxError Omit Pick Partial Record'),
  findRoots: findShippedTemplates,
  knownBases: [
    {
      packages: ['events', 'node:events', 'eventemitter3'],
      names: ['EventEmitter'],
      calls: words('on once off emit *{Listener,Listeners} listener* eventNames'),
    },
  ],
};
