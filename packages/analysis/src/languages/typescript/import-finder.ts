// Follows the imports of TypeScript and JavaScript beyond the listed files.
import type { ImportFinding } from '../../graph/support.ts';
import type { Package } from './manifests.ts';
import { locatorOf } from './resolver.ts';

const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*['"`]([^'"`\s]+)['"`]/g;

export const imports: ImportFinding<Package> = {
  find: (text) => [...text.matchAll(SPECIFIER)].map(([, specifier]) => ({ specifier: specifier!, name: '' })),
  createFinder:
    (listed, disk, projects) =>
    ({ specifier }, from) => {
      // What is listed comes first, so that a built file never stands in for its source.
      const location = locatorOf({ tree: listed, projects }).locate(specifier, from);
      if ('paths' in location) return location.paths;
      if (location.kind === 'external' && !location.mayBeAlias) return [];
      const onDisk = locatorOf({ tree: disk, projects }).locate(specifier, from);
      return 'paths' in onDisk ? onDisk.paths : [];
    },
};
