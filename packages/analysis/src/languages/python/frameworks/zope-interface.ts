// A class that declares an interface has its methods for whoever takes that interface.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';

export const zopeInterface: FrameworkRule = {
  name: 'zope.interface',
  enabledBy: packages('zope.interface'),
  covers: words('zope.interface zope_interface'),
  callbacks: [{ holder: { decorators: words('implementer provider') } }],
};
