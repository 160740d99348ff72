// The names in Rust code that stand for crates.
import { type Definition, Op, Use, Want } from '@reforge/parser/internal';
import { derived } from '../../../base/collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { UndeclaredUse } from '../../contract/dependencies.ts';
import { STANDARD_CRATES } from '../outside.ts';
import { firstSegment } from '../scope.ts';

/** A package's library often drops a word or a hyphen: `rust-ini` is `ini`, and `md-5` is `md5`. */
export function isLibraryOf(packageName: string, library: string): boolean {
  const plain = packageName.toLowerCase();
  return `_${plain}_`.includes(`_${library}_`) || plain.replace(/^lib|_/g, '') === library.replaceAll('_', '');
}

/** The first segments of paths that are neither in scope nor the name of a dependency. */
export function unknownCratesIn(graph: Graph, file: SourceFile): UndeclaredUse[] {
  const { expressions, facts } = file;
  const uses = [...graph.links(file).loose.values()].flat().flatMap((reference) => {
    const expr = facts.references.expr(reference);
    const offset = facts.references.offset(reference);
    const isPlain =
      facts.references.use(reference) !== Use.Decorator &&
      facts.definitions[facts.references.owner(reference)]?.kind !== 'macro';
    if (isPlain && expressions.op(expr) === Op.Name && expressions.want(expr) === Want.Type)
      return { name: expressions.name(expr), offset };
    const binding = expressions.op(expr) === Op.Import ? facts.imports[expressions.importIndex(expr)] : undefined;
    return binding && !binding.name ? { name: firstSegment(binding), offset } : [];
  });
  for (const binding of facts.imports)
    if (binding.specifier.startsWith('extern ')) uses.push({ name: firstSegment(binding), offset: binding.start });
  return uses.filter(
    ({ name }) => /^[a-z]/.test(name) && !STANDARD_CRATES.has(name) && !['crate', 'self', 'super'].includes(name),
  );
}

export const crateNamesIn = derived(
  (file: SourceFile) => new Set([...file.facts.imports.map(firstSegment), ...pathHeads(file, () => true)]),
);

export const crateNamesInMacros = derived((file: SourceFile) =>
  pathHeads(file, (owner) => owner?.kind === 'macro' && owner.visibility === 'public'),
);

/** The names that stand where a crate's could: first in a path, after a leading `::`, or among tokens. */
function pathHeads(
  { facts, expressions }: SourceFile,
  isWanted: (owner: Definition | undefined) => boolean,
): Set<string> {
  const names = new Set<string>();
  const { references, definitions } = facts;
  for (let at = 0; at < references.count; at++) {
    const expr = references.expr(at);
    const op = expressions.op(expr);
    const isHead = op === Op.Name || (op === Op.Member && !/^\w/.test(expressions.name(expressions.object(expr))));
    const mayBeCrate = expressions.want(expr) === Want.Type || expressions.want(expr) === Want.Any;
    if (isHead && mayBeCrate && isWanted(definitions[references.owner(at)])) names.add(expressions.name(expr));
  }
  return names;
}
