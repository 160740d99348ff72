// React calls the lifecycle methods of class components.

import { words } from '../../../graph/framework-rule.ts';
import type { ScriptRule } from './script-rule.ts';

export const react: ScriptRule = {
  name: 'React',
  enabledBy: { packages: ['react', 'preact'] },
  covers: words('react react-dom preact'),
  inertBases: ['Component', 'PureComponent'],
  callbacks: [
    {
      holder: { supertypes: ['Component', 'PureComponent'] },
      names: words(
        'render {,UNSAFE_}component{Did,Will}* shouldComponentUpdate getDerivedState* getSnapshotBeforeUpdate getChildContext',
      ),
    },
  ],
  implies: words('react-dom react-is @emotion/*'),
};
