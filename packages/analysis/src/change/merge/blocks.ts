// Makes the copies of a block one function: each file's are extracted, and those functions are merged.
import { ReforgeError } from '@reforge/host/internal';
import { groupBy } from '../../base/collections.ts';
import { listed } from '../../base/words.ts';
import type { NamedPlan } from '../../edit/draft.ts';
import { refuse } from '../../edit/merge/copy.ts';
import { findSourceFile } from '../../graph/find-symbol.ts';
import { lineOf } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { type Extracted, type ExtractRequest, planExtractIn } from '../extract/plan-extract.ts';
import { planMoveIn } from '../move/plan-move.ts';
import { Sequence } from '../plan/sequence.ts';
import type { CopyLocation } from './copies.ts';
import { unitOf } from './homes.ts';

type Blocks = ExtractRequest['blocks'];
type MergeFunctions = (
  view: View,
  request: { locations: CopyLocation[]; to: string | undefined },
) => Promise<NamedPlan>;

const MAX_TRIES = 3;

/** Throws `NEEDS_NAME` if a name is all that is missing. */
export async function mergeBlocks(
  view: View,
  request: ExtractRequest & { to?: string | undefined },
  merge: MergeFunctions,
): Promise<NamedPlan> {
  let refusal: ReforgeError | undefined;
  for (const blocks of groupsOf(view, request.blocks)) {
    try {
      const extracted = await planExtractIn(view, { ...request, blocks });
      const plan = await joinFunctions(view, extracted, request.to, merge);
      if (extracted.unnamed) throw extracted.unnamed;
      const left = request.blocks.filter((it) => !blocks.includes(it)).map(({ file, line }) => `${file}:${line}`);
      return left.length === 0
        ? plan
        : { ...plan, warnings: [...plan.warnings, `Left as they are: ${listed(left, 6)}.`] };
    } catch (error) {
      if (!(error instanceof ReforgeError) || error.code !== 'CANNOT_MERGE') throw error;
      refusal ??= error;
    }
  }
  if (refusal) throw refusal;
  const files = listed(request.blocks.map(({ file }) => file));
  return refuse(
    `${files} are in different languages, or are built, deployed or published apart`,
    'leave the copies, or give them a package to share',
  );
}

/** The copies that may share code, and in case they cannot, those of one file. The most come first. */
function groupsOf(view: View, blocks: Blocks): Blocks[] {
  const fileOf = ({ file }: Blocks[number]) => findSourceFile(view, file);
  const units = [...groupBy(blocks, (it) => `${fileOf(it).language} ${unitOf(view.graph, fileOf(it))}`).values()];
  const files = units.flatMap((unit) =>
    [...groupBy(unit, fileOf).values()].filter(({ length }) => length < unit.length),
  );
  return [...units, ...files]
    .filter(({ length }) => length > 1)
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_TRIES);
}

async function joinFunctions(
  view: View,
  { plan, name, homes, isTopLevel }: Extracted,
  to: string | undefined,
  merge: MergeFunctions,
): Promise<NamedPlan> {
  const [from] = homes as [string];
  if (homes.length === 1 && (to === undefined || view.locate(to) === view.locate(from))) return plan;
  if (!isTopLevel)
    refuse(`the block needs the class or the function around it, so it cannot go to ${to}`, 'leave out to');
  const extracted = await Sequence.from(view).add(async () => plan);
  const joined = await extracted.add((after) =>
    homes.length === 1
      ? planMoveIn(after, { from, to: to!, symbols: [name] })
      : merge(after, { locations: homes.map((it) => locationOf(after, it, name)), to }),
  );
  return { ...joined.plan, message: plan.message };
}

function locationOf(view: View, path: string, name: string): CopyLocation {
  const file = findSourceFile(view, path);
  const { nameStart } = file.facts.definitions.find((it) => it.name === name)!;
  return { file: path, line: lineOf(file, nameStart) };
}
