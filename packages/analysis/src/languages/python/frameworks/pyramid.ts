// Pyramid calls the `includeme` of each module that is included. What it scans for has decorators.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';

export const pyramid: FrameworkRule = {
  name: 'Pyramid',
  enabledBy: packages('pyramid'),
  covers:
    words(`pyramid pyramid_{jinja2,mako,chameleon,tm,retry,debugtoolbar,beaker} pserve pshell paste pastedeploy plaster*
    venusian {development,production,testing}.ini`),
  entries: [{ names: ['includeme'] }],
};
