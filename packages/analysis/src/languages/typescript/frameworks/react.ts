// React calls the lifecycle methods of class components.
import { type FrameworkRule, words } from '../../framework-rule.ts';

export const react: FrameworkRule = {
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
};
