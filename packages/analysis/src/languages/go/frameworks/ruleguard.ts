// Ruleguard interprets the lint rules behind its build tag.
import { words } from '../../../graph/framework-rule.ts';
import { type GoRule, usesTagged } from '../rule.ts';

export const ruleguard: GoRule = {
  name: 'Ruleguard',
  covers: words('ruleguard github.com/quasilyte/go-ruleguard'),
  findRoots: usesTagged('ruleguard'),
};
