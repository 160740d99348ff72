// Follows Go's imports beyond the listed files.
import { memoize } from '../../base/collections.ts';
import { projectFinder } from '../../base/project.ts';
import type { ImportFinding } from '../../graph/support.ts';
import { ImportLocator } from './import-paths.ts';
import { type GoModule, isTestFile } from './modules.ts';

const DECLARATION = /^import\s*(?:\([^)]*\)|.*)/gm;

export const imports: ImportFinding<GoModule> = {
  sharesFolder: true,
  find: (text) =>
    (text.match(DECLARATION) ?? [])
      .flatMap((it) => it.match(/"[^"\s]+"/g) ?? [])
      .map((quoted) => ({ specifier: quoted.slice(1, -1), name: '' })),
  createFinder(_, disk, projects) {
    const moduleOf = projectFinder(projects);
    const locatorOf = memoize((module: GoModule | undefined) => new ImportLocator(disk, module, projects));
    const builtIn = memoize((folder: string) =>
      disk.filesIn(folder).filter((it) => it.endsWith('.go') && !isTestFile(it)),
    );
    return ({ specifier }, from) => {
      const location = locatorOf(moduleOf(from)).locate(specifier, from);
      return location.kind === 'folder' ? builtIn(location.folder) : [];
    };
  },
};
