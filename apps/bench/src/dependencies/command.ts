// The `dependencies` command: compares `list_dependencies` with each ecosystem's own tool, manifest by manifest.
import { listDependencies } from '@reforge/analysis/internal';
import { trackedFiles } from '../checkouts.ts';
import { checkouts, command } from '../command.ts';
import { printRows } from '../table.ts';
import { ORACLES } from './oracles.ts';

const NONE = { manifests: 0, refused: 0, agreed: 0, missing: 0, extra: 0 };

export const run = command('dependencies CHECKOUTS...', { checkouts }, async (options, record) => {
  const tallies = ORACLES.map(({ tool }) => ({ tool, ...NONE }));
  for (const checkout of options.checkouts) {
    const { dependencies } = await listDependencies(checkout.root);
    const counts = { ...NONE };
    for (const file of trackedFiles(checkout)) {
      const at = ORACLES.findIndex(({ manifests }) => manifests.test(file));
      if (at < 0) continue;
      const count = (kind: keyof typeof NONE, entry = '') => {
        for (const tally of [tallies[at]!, counts]) tally[kind]++;
        if (kind !== 'manifests' && kind !== 'agreed') console.error(`${kind}: ${checkout.name}/${file} ${entry}`);
      };
      count('manifests');
      const sides = await ORACLES[at]!.compare(checkout.root, file, dependencies).catch(() => count('refused'));
      const [expected, found] = [new Set(sides?.expected), new Set(sides?.found)];
      for (const entry of expected) count(found.has(entry) ? 'agreed' : 'missing', entry);
      for (const entry of found) if (!expected.has(entry)) count('extra', entry);
    }
    record(checkout.name, counts);
  }
  printRows(tallies);
  return tallies.every(({ refused, missing, extra }) => refused + missing + extra === 0);
});
