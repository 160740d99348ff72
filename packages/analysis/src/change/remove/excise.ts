// Turns steps into edits: what they name goes, with the imports, exports and files that only it needed.

import { type Import, isListing, Op } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import { Excision, type Leaving } from '../../edit/remove/excision.ts';
import { bindingOf, type ImportAt, type Site } from '../../edit/remove/site.ts';
import { characterAt, insertion } from '../../edit/text/spans.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { takeDependencies } from './dependencies.ts';
import { dropImports } from './effects.ts';
import { deleteEmptied } from './empty-files.ts';
import { settleFields } from './fields.ts';
import type { Step } from './steps.ts';

/** `spared` files lose what is dead in them, and are not deleted. `prepare` makes edits that no step names. */
export async function excise(
  site: Site,
  steps: readonly Step[],
  spared = new Set<SourceFile>(),
  prepare?: (excision: Excision) => Promise<void>,
): Promise<Excision> {
  const excision = new Excision(site);
  for (const file of steps.flatMap(({ files }) => files)) if (!spared.has(file)) excision.deleted.add(file);
  for (const symbol of steps.flatMap(({ symbols }) => symbols)) await takeDeclaration(excision, symbol);
  await prepare?.(excision);
  await settleFields(excision);
  const dangling = await takeListings(excision);
  const idle = await takeEntries(excision, steps);
  const seen = new Set<Import>();
  const isNew = (it: Leaving) => seen.size < seen.add(bindingOf(it)).size;
  // An import may take along the last use of another, as the last one under `if TYPE_CHECKING:` does.
  for (let isFirst = true; ; isFirst = false) {
    const orphans = [...excision.edited.keys()].flatMap((file) =>
      supportOf(file.language)
        .removal.orphanedImports(excision, file)
        .map((index): Leaving => ({ file, index, why: 'unused' })),
    );
    const leaving = [...dangling, ...orphans, ...idle].filter(isNew);
    if (leaving.length === 0 && !isFirst) break;
    const needed = await dropImports(excision, leaving, isFirst);
    if (needed.length > 0) return excise(site, steps, new Set([...spared, ...needed]), prepare);
  }
  await deleteEmptied(excision);
  write(excision);
  takeDependencies(excision, steps);
  return excision;
}

async function takeDeclaration(excision: Excision, symbol: SymbolId): Promise<void> {
  const { program } = excision.site.view.graph;
  const [file, definition] = [program.fileOf(symbol), program.definition(symbol)];
  if (excision.deleted.has(file)) return;
  await excision.take(file, definition);
  const doc = supportOf(file.language).removal.docBelow?.(excision.sourceOf(file), definition);
  if (doc) await excision.take(file, doc);
}

/** Takes the exports that the steps name, and returns their imports and re-exports, which may have to stay. */
async function takeEntries(excision: Excision, steps: readonly Step[]): Promise<Leaving[]> {
  const imports: ImportAt[] = steps.flatMap((it) => it.imports);
  for (const { file, entry } of steps.flatMap((it) => it.exports)) {
    if (excision.isGone(file, entry.start)) continue;
    if (file.expressions.op(entry.value) === Op.Import)
      imports.push({ file, index: file.expressions.importIndex(entry.value) });
    else supportOf(file.language).removal.exports!.unexport(await excision.deletionsIn(file), file, entry);
  }
  return imports
    .filter((it) => !excision.isGone(it.file, bindingOf(it).start))
    .map(({ file, index }) => ({ file, index, why: 'idle' }));
}

/** Takes the export entries that name what goes, and returns the imports that do. */
async function takeListings(excision: Excision): Promise<Leaving[]> {
  const { site } = excision;
  const { graph } = site.view;
  const { program } = graph;
  const gone = new Set(
    [...excision.edited.keys(), ...excision.deleted].flatMap((file) =>
      program.symbolsIn(file).filter((it) => excision.isGone(file, program.definition(it).nameStart)),
    ),
  );
  const listings = [...gone].flatMap((it) => site.referrers(it)).filter(({ use }) => isListing(use));
  const leaving: Leaving[] = [];
  for (const [file, own] of groupBy(listings, (it) => it.file)) {
    const { exact } = graph.links(file);
    // One name may stand for several overloads, or for a type and a value.
    const stillNeeded = new Set(exact.references.filter((_, at) => !gone.has(exact.symbol(at))));
    for (const { reference, offset } of new Map(own.map((it) => [it.reference, it])).values()) {
      if (stillNeeded.has(reference) || excision.isGone(file, offset)) continue;
      const expr = file.facts.references.expr(reference);
      await excision.deletionsIn(file);
      if (file.expressions.op(expr) !== Op.Import) await excision.take(file, characterAt(offset));
      else leaving.push({ file, index: file.expressions.importIndex(expr), why: 'dangling' });
    }
  }
  return leaving;
}

function write({ draft, edited, deleted }: Excision): void {
  for (const { path } of deleted) draft.delete(path);
  for (const [file, it] of edited) {
    if (deleted.has(file)) continue;
    const replacements = it.replacements();
    const ending = supportOf(file.language).removal.ending?.(file, it.source, replacements);
    if (ending) replacements.push(insertion(it.source.text.length, ending));
    for (const { start, end, text } of replacements) draft.replace(file.path, start, end, text);
  }
}
