// A host may mount a plugin's modules in a package of its own, so that they import each other as `host.plugins.shop.tax`.
import { Want } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import { baseName, relativeTo } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';
import type { Roots } from '../../graph/support.ts';
import { placeOf } from './module-locator.ts';
import { STANDARD_MODULES } from './standard-names.ts';

export function addMountedImports(files: readonly SourceFile[], graph: Graph, roots: Roots): void {
  const byName = groupBy(files, ({ path }) => baseName(placeOf(path)));
  /** The name ends in the last two parts of the module's path, or in all of it. */
  const mounted = (parts: readonly string[]) =>
    (parts.length > 2 ? (byName.get(parts.at(-1)!) ?? []) : []).filter(({ path, project }) => {
      const place = relativeTo(project?.root ?? '', placeOf(path));
      return !place.includes('/') || `/${place}`.endsWith(`/${parts.slice(-2).join('/')}`);
    });
  for (const importer of files) {
    graph.importTargets(importer).forEach((target, at) => {
      if (target.kind !== 'external' || STANDARD_MODULES.has(target.name)) return;
      const { specifier, name } = importer.facts.imports[at]!;
      const parts = specifier.split('.');
      const doubt = `${importer.path} imports ${specifier}, under which a host may mount it`;
      const isWhole = name === '' || name === '*';
      for (const file of mounted(isWhole ? parts : [...parts, name])) {
        // Only what the importer takes from a module tells it from a library's namesake.
        const taken = graph.program
          .topLevel(file)
          .filter((it) => name === '*' || importer.facts.names.includes(graph.program.definition(it).name));
        for (const symbol of file === importer ? [] : taken) roots.doubt(symbol, doubt);
      }
      for (const file of isWhole ? [] : mounted(parts)) {
        const module = graph.evaluator.resolverOf(file).moduleOf(file);
        for (const symbol of symbolsOf(module.member(name, Want.Any))) roots.doubt(symbol, doubt);
      }
    });
  }
}
