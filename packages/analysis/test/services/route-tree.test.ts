import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fit, readPattern } from '../../src/queries/services/http/paths.ts';
import { routeFinder } from '../../src/queries/services/http/route-tree.ts';

test('the tree of routes leaves out none that fits', () => {
  const pathOf = (...parts) => fc.array(fc.constantFrom('a', 'b', 'api', ...parts), { maxLength: 5 });
  const routes = fc.array(pathOf(':id', ':id?', '*', '\0', 'a{n}'), { minLength: 5 });
  const property = fc.property(routes, pathOf('\0', 'a\0', '7'), (paths, segments) => {
    const all = paths.map((parts) => ({ pattern: readPattern(`/${parts.join('/')}`) }));
    const fits = ({ pattern }) => fit({ segments }, pattern, true, () => true);
    expect(routeFinder(all)({ segments }).filter(fits)).toEqual(all.filter(fits));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
