// Wire reads the injectors behind its build tag. They name every provider that its output calls.
import { words } from '../../../graph/framework-rule.ts';
import { type GoRule, usesTagged } from '../rule.ts';

export const wire: GoRule = {
  name: 'Wire',
  covers: words('wire wireinject github.com/{google,goforj}/wire'),
  findRoots: usesTagged('wireinject'),
};
