// Unties packages that import each other, where one file in the wrong package is all that ties them.
import { ReforgeError } from '@reforge/host/internal';
import { baseName, folderOf, joinPath } from '../../base/paths.ts';
import type { NamedPlan } from '../../edit/draft.ts';
import { type CycleImport, importKnots, type Knot } from '../../findings/cycles/import-knots.ts';
import { components } from '../../findings/cycles/knots.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import { planMoveIn } from '../move/plan-move.ts';
import { Sequence } from '../plan/sequence.ts';
import { firstThatFits } from '../plan/subject.ts';

const MAX_TRIALS = 4;

/** Undefined unless a move that needs no review, and no wider access, leaves none of the packages in a knot. */
export async function planPackageMove(view: View, knot: Knot): Promise<NamedPlan | undefined> {
  if (!supportOf(knot.imports[0]!.file.language).moving?.moveFile) return undefined;
  for (const [file, beside] of suspects(knot).slice(0, MAX_TRIALS)) {
    const request = { from: view.show(file.path), to: view.show(joinPath(folderOf(beside.path), baseName(file.path))) };
    const plan = await planMoveIn(view, request).catch((error: unknown) => {
      if (!(error instanceof ReforgeError)) throw error;
    });
    if (!plan || plan.needs_review.length + plan.warnings.length > 0) continue;
    const { graph } = await (await Sequence.from(view).add(async () => plan)).view();
    if (!importKnots(graph).some(({ units }) => units.some((it) => knot.units.includes(it))))
      return { ...plan, message: subjectFor(file, beside) };
  }
  return undefined;
}

function subjectFor(file: SourceFile, beside: SourceFile): string {
  const move = `Move ${baseName(file.path)} to ${baseName(folderOf(beside.path))}`;
  return firstThatFits(`${move} to break a package cycle`, move, 'Break a package cycle');
}

/** The files that might change their package, each with a file of the new one. Those with fewer imports come first. */
function suspects({ units, imports }: Knot): [file: SourceFile, beside: SourceFile][] {
  const moves = new Map<string, { file: SourceFile; beside: SourceFile; unit: number }>();
  for (const { file, edge, from, to } of imports.filter((it) => it.file.project === it.edge.to.project)) {
    moves.set(`${edge.to.path} ${from}`, { file: edge.to, beside: file, unit: from });
    moves.set(`${file.path} ${to}`, { file, beside: edge.to, unit: to });
  }
  const touches = (file: SourceFile) => (it: CycleImport) => it.file === file || it.edge.to === file;
  const unties = ({ file, unit }: { file: SourceFile; unit: number }) => {
    const successors = units.map((): number[] => []);
    for (const it of imports) {
      const [from, to] = [it.file === file ? unit : it.from, it.edge.to === file ? unit : it.to];
      if (from !== to) successors[from]!.push(to);
    }
    return components(successors).length === units.length;
  };
  return [...moves.values()]
    .filter(unties)
    .sort((a, b) => imports.filter(touches(a.file)).length - imports.filter(touches(b.file)).length)
    .map(({ file, beside }) => [file, beside]);
}
