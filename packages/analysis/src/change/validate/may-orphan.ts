// Tells the edits that cannot have left code dead, which spares a search of the whole repository.
import { isListing } from '@reforge/parser/internal';
import type { Comparison } from '../../graph/comparison.ts';
import type { Graph } from '../../graph/graph.ts';
import { referencedName } from '../../graph/links.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

/** False if every changed file declares what it did, and each of its definitions still uses all that it did. */
export function mayOrphan(comparison: Comparison): boolean {
  const { before, after, changed, edited } = comparison;
  if (edited.length !== changed.size) return true;
  return edited.some((file) => {
    const old = before.program.fileAt(file.path);
    // A config that is written as code may name entry points.
    if (!old || after.tree.wasConsulted(file.path) || declarationsOf(old) !== declarationsOf(file)) return true;
    const uses = usesIn(after, file);
    return [...usesIn(before, old)].some((use) => !uses.has(use));
  });
}

function declarationsOf({ facts, role, expressions }: SourceFile): string {
  const definitions = facts.definitions.map(({ name, kind, parent, flags, visibility, decorators, supertypes }) => {
    const bases = expressions.items(supertypes).map((it) => expressions.path(it));
    return [name, kind, parent, flags, visibility, decorators, bases];
  });
  const exports = facts.exports.map(({ name }) => name);
  const { flags, directives, packageName, gaps } = facts;
  return JSON.stringify([role, flags, directives, packageName, gaps.length, exports, definitions]);
}

/** Each with the definition in which it stands. */
function usesIn(graph: Graph, file: SourceFile): Set<string> {
  const { references, mentions, imports } = file.facts;
  const { exact, possible, loose } = graph.links(file);
  const uses = new Set(imports.map(({ owner, specifier, name }) => `${owner} ${specifier} ${name}`));
  const place = (reference: number) => `${references.owner(reference)} ${!isListing(references.use(reference))}`;
  for (const links of [exact, possible]) {
    for (let at = 0; at < links.count; at++) {
      const home = graph.program.fileOf(links.symbol(at));
      uses.add(`${place(links.reference(at))} ${home.path} ${links.symbol(at) - home.firstSymbol}`);
    }
  }
  for (const reference of [...loose.values()].flat())
    uses.add(`${place(reference)} ${referencedName(file, reference)}`);
  for (let row = 0; row < mentions.count; row++) uses.add(`${mentions.owner(row)} "${mentions.text(row)}`);
  return uses;
}
