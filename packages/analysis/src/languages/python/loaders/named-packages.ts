// The project's own packages and modules that a module names in a string or passes as a value, as it would to have them scanned.
import { TOP_LEVEL } from '@reforge/parser/internal';
import { isWithin } from '../../../base/paths.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { DOTTED_NAME, passedModules } from '../dynamic-loading.ts';
import type { ModuleLocator } from '../module-locator.ts';

/** Their folders, or for a single module, its file. */
export function namedPackages(file: SourceFile, graph: Graph, locator: ModuleLocator): string[] {
  const { mentions, definitions } = file.facts;
  const places = passedModules(file, graph);
  const modules: string[] = [];
  for (let row = 0; row < mentions.count; row++) {
    const [text, owner] = [mentions.text(row), mentions.owner(row)];
    // Django's list of applications is Django's business.
    if (!DOTTED_NAME.test(text) || (owner !== TOP_LEVEL && definitions[owner]!.name.endsWith('_APPS'))) continue;
    const location = locator.locate(text, file.path);
    if (location.kind !== 'module') continue;
    // The bare name of a module, or of the package that it is in, is more often a label.
    if (text.includes('.') || !isWithin(location.place, file.path)) places.push(location.place);
    if (text.includes('.')) modules.push(...[locator.fileAt(location.place) ?? []].flat());
  }
  return [...places.filter((it) => graph.tree.hasFolder(it)), ...modules];
}
