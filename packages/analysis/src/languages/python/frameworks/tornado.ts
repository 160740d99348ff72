// Tornado is given its handlers, and calls their methods for each request.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';

export const tornado: FrameworkRule = {
  name: 'Tornado',
  enabledBy: packages('tornado'),
  covers: ['tornado'],
  plainBases: words('{Request,StaticFile,WebSocket}Handler UIModule'),
};
