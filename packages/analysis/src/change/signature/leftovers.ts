// Takes out the variables and the imports that only the dropped arguments and parameters used.
import type { Local } from '@reforge/parser/internal';
import { Excision, type Leaving } from '../../edit/remove/excision.ts';
import { bindingOf, Site } from '../../edit/remove/site.ts';
import { wordPattern } from '../../edit/text/edited-file.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { dropImports } from '../remove/effects.ts';
import { Evaluation } from './evaluation.ts';
import { signatureRulesOf, type Workbench } from './workbench.ts';

/** A removal in which what the change of signature drops counts as gone, though no deletion takes it. */
class Leftovers extends Excision {
  override readonly isGone: (file: SourceFile, offset: number) => boolean;

  constructor(bench: Workbench) {
    super(new Site(bench.view, new Map(), ({ language }) => supportOf(language).editing));
    this.isGone = (file, offset) => bench.isDropped(file, offset) || (this.edited.get(file)?.has(offset) ?? false);
  }
}

export async function removeLeftovers(bench: Workbench): Promise<void> {
  const excision = new Leftovers(bench);
  const leaving: Leaving[] = [];
  for (const file of bench.dropped.keys()) {
    await excision.deletionsIn(file);
    const landed = [...new Set(bench.landings.filter((it) => it.file === file).map(({ text }) => text))].join(' ');
    const isNeeded = (name: string) => wordPattern(name).test(landed);
    await removeVariables(bench, excision, file, isNeeded);
    for (const index of supportOf(file.language).removal.orphanedImports(excision, file)) {
      const { alias, specifier } = bindingOf({ file, index });
      if (!isNeeded(alias || specifier.split('/').at(-1)!)) leaving.push({ file, index, why: 'unused' });
    }
  }
  if (excision.edited.size > 0) await dropImports(excision, leaving, true);
  for (const [file, deletions] of excision.edited)
    for (const replacement of deletions.replacements()) bench.editsOf(file).replace(replacement, replacement.text);
}

/** From the last to the first, since one may be all that uses an earlier one. */
async function removeVariables(
  bench: Workbench,
  excision: Excision,
  file: SourceFile,
  isNeeded: (name: string) => boolean,
): Promise<void> {
  const isGone = ({ start }: { start: number }) => excision.isGone(file, start);
  const isStranded = (local: Local) => {
    const reads = local.uses.filter(({ role }) => role === 'read');
    return reads.length > 0 && reads.every(isGone) && !isGone(local) && !isNeeded(local.name);
  };
  const syntax = await bench.syntaxOf(file);
  const evaluation = new Evaluation(bench, file, syntax);
  for (const local of syntax.locals.toReversed()) {
    if (!isStranded(local)) continue;
    const { name, start, statement, uses, isParameter } = local;
    const isInert = statement && !evaluation.hasEffect({ ...statement, does: 'read', type: undefined });
    if (isInert && uses.every((it) => it.role !== 'write' || isGone(it))) await excision.take(file, statement);
    else if (signatureRulesOf(file).rejectsUnused(bench.graph, file, isParameter ? 'parameter' : 'variable'))
      bench.doubt(file, start, `nothing would read ${name} any more, which the compiler rejects`);
    else if (!isParameter) bench.draft.warn(`Nothing reads ${name} at ${bench.placeOf(file, start)} any more.`);
  }
}
