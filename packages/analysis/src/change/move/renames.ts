// A move that puts private symbols out of their users' reach comes after the renames that export them.
import { ReforgeError } from '@reforge/host/internal';
import type { NamedPlan } from '../../edit/draft.ts';
import { listed, refuse } from '../../edit/move/move.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import { lineOf, type SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { Sequence } from '../plan/sequence.ts';
import { planRenameIn } from '../rename/plan-rename.ts';

export async function afterRenames<Request extends { from: string; symbols?: readonly string[] | undefined }>(
  view: View,
  renames: ReadonlyMap<SymbolId, string>,
  request: Request,
  planMove: (view: View, request: Request) => Promise<NamedPlan>,
): Promise<NamedPlan> {
  const { graph } = view;
  let sequence = Sequence.from(view);
  const done = new Map<string, string>();
  for (const [symbol, newName] of renames) {
    const [home, { name, nameStart }] = [graph.program.fileOf(symbol), graph.program.definition(symbol)];
    const line = lineOf(home, nameStart);
    // An interface's method and those that satisfy it are renamed as one.
    const now = (await sequence.view()).graph.program.fileAt(home.path)!;
    if (!now.facts.definitions.some((it) => it.name === name && lineOf(now, it.nameStart) === line)) continue;
    try {
      sequence = await sequence.add((it) =>
        planRenameIn(it, { symbol: name, file: view.show(home.path), line, newName }),
      );
    } catch (error) {
      if (!(error instanceof ReforgeError) || error.code === 'FILE_CHANGED') throw error;
      refuse(
        `${name} would have to be exported as ${newName}, but ${error.problem}`,
        `give ${name} another exported name first`,
      );
    }
    done.set(qualifiedName(graph, symbol), newName);
  }
  if (done.size === 0) refuse(`${listed(renames.values())} cannot be exported`);
  const symbols = request.symbols?.map((it) => done.get(it) ?? it);
  let message = '';
  sequence = await sequence.add(async (it) => {
    const plan = await planMove(it, { ...request, symbols });
    message = plan.message;
    return plan;
  });
  const warning = `Now exported, since both packages use them: ${listed(done.values())}.`;
  return { ...sequence.plan, warnings: [...sequence.plan.warnings, warning], message };
}
