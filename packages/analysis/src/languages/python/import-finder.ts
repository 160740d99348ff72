// Follows Python's imports beyond the listed files.
import { foldersAbove, joinPath } from '../../base/paths.ts';
import type { ImportFinding } from '../../graph/support.ts';
import { locatorOf } from './module-locator.ts';
import type { PythonProject } from './projects.ts';
import { STANDARD_MODULES } from './standard-names.ts';

const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]*)?import\b[ \t]*(\([^()]*\)|(?:\\\r?\n|[^\n;#])*)/gm;
const IMPORT_CALL = /\b(?:import_module|__import__)\(\s*['"]([\w.]+)['"]/g;

export const imports: ImportFinding<PythonProject> = {
  find: (text) => [
    ...[...text.matchAll(IMPORT)].flatMap(([, module, list]) => {
      const names = list!
        .replace(/#.*/g, '')
        .split(',')
        .flatMap((it) => /[\w.*]+/.exec(it) ?? []);
      return names.map((name) => (module ? { specifier: module, name } : { specifier: name, name: '' }));
    }),
    ...[...text.matchAll(IMPORT_CALL)].map(([, specifier]) => ({ specifier: specifier!, name: '' })),
  ],
  createFinder:
    (listed, disk, projects) =>
    ({ specifier, name }, from) => {
      if (specifier.includes('*') || STANDARD_MODULES.has(specifier.split('.')[0]!)) return [];
      const locator = locatorOf({ tree: disk, projects });
      // A folder without `__init__.py` is found only by way of the module inside it.
      const member = name && name !== '*' ? [`${specifier}${specifier.endsWith('.') ? '' : '.'}${name}`] : [];
      for (const dotted of [...member, specifier]) {
        const location = locator.locate(dotted, from);
        const file = location.kind === 'module' ? locator.fileAt(location.place) : undefined;
        if (file === undefined) continue;
        if (listed.has(file)) return [file];
        const packages = foldersAbove(file).map((folder) => joinPath(folder, '__init__.py'));
        return [file, ...packages.filter((it) => !listed.has(it) && disk.has(it))];
      }
      return [];
    },
};
