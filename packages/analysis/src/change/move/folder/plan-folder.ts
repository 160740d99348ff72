// Plans the move of a folder with all that it holds. Its files move at once, so their imports of each other stay.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '@reforge/host/internal';
import { groupBy } from '../../../base/collections.ts';
import { baseName, isWithin, joinPath, relativeTo } from '../../../base/paths.ts';
import type { NamedPlan } from '../../../edit/draft.ts';
import { type FolderPaths, listed, Move, refuse } from '../../../edit/move/move.ts';
import { Precautions } from '../../../edit/move/precautions.ts';
import { blindSpots, incompleteField } from '../../../graph/blind-spots.ts';
import type { View } from '../../../graph/view.ts';
import { supportOf } from '../../../languages/index.ts';
import { ingredientsOf } from '../../../workspace/assemble.ts';
import { planWithDocs } from '../../docs/moved.ts';
import { previewOf } from '../../plan/plan.ts';
import { checkBindings, checkImports } from '../check-outcome.ts';
import { reviewGlobsAndScans } from '../globs.ts';
import { reviewLinks } from '../links.ts';
import { checkRole } from '../loading.ts';
import { loadingDifferences, reviewDifferences } from '../order/differences.ts';
import { checkPlace, onDisk } from '../places.ts';
import { reviewFolderPaths } from './paths.ts';

/** As with `mv`, the folder goes inside `to` if that exists, and else becomes it. */
export async function planFolderMove(view: View, request: { from: string; to: string }): Promise<NamedPlan> {
  const [from, given] = [view.locate(request.from), view.locate(request.to)];
  const folder = {
    from,
    to: given !== from && view.graph.tree.hasFolder(given) ? joinPath(given, baseName(from)) : given,
  };
  const paths = await pathsOf(view, folder);
  const plain = await tryMove(view, folder, paths);
  const disturbed = plain.families.find(({ differences }) => differences.length > 0);
  // Sorting imports changes the order of loading, so a second try does without it.
  const { whole, families, after } = disturbed
    ? await tryMove(view, folder, paths, new Precautions(disturbed.lead, disturbed.differences))
    : plain;
  for (const { moving, lead, members, differences } of families) {
    await reviewGlobsAndScans(moving, lead);
    checkImports(lead, after);
    checkBindings(lead, after);
    reviewDifferences(lead, differences);
    // Tools find a project's files by their paths from its root.
    for (const it of members) if (!isWithin(from, it.from.project?.root ?? '')) checkRole(it, after);
    if (members[0]) reviewLinks(members[0]);
  }
  reviewFolderPaths(whole, folder);
  warnOfIgnored(whole, folder);
  const spots = blindSpots(view.graph).filter(({ file }) => view.graph.texts.read(file).includes(baseName(from)));
  const message = `Move ${view.show(from)} to ${view.show(folder.to)}`;
  return { ...(await planWithDocs(whole, after)), ...incompleteField(view, spots), message };
}

async function tryMove(view: View, folder: FolderPaths, paths: ReadonlyMap<string, string>, precautions?: Precautions) {
  const { graph } = view;
  const able = graph.files.filter(({ language, role }) => supportOf(language).moving && role !== 'prelude');
  const [first] = able;
  if (!first) refuse(`${view.show(folder.from)} is part of no code whose imports can be rewritten`);
  const whole = Move.ofFolder(view, first, folder, paths, precautions);
  const started = [];
  for (const files of groupBy(able, ({ family }) => family).values()) {
    const moving = supportOf(files[0]!.language).moving!;
    const inside = files.filter((it) => paths.has(it.path) && it.role !== 'fixture');
    const members = inside.map((it) => whole.forFile(it, moving.extension));
    // A language with no file here may still import the others, such as styles.
    const lead = members[0] ?? whole.forFile(files[0]!, moving.extension);
    await moving.moveFolder(lead, folder, members);
    started.push({ moving, lead, members });
  }
  whole.close();
  const { graph: after } = await previewOf(whole.draft);
  const families = [];
  for (const it of started) {
    if (it.members.length > 0) it.moving.checkOutcome?.(it.lead, after);
    families.push({ ...it, differences: it.members.length > 0 ? await loadingDifferences(it.lead, after) : [] });
  }
  return { whole, families, after };
}

/** The new path of each file. */
async function pathsOf(view: View, { from, to }: FolderPaths): Promise<Map<string, string>> {
  const { tree, program, unread } = view.graph;
  const [source, target] = [view.show(from), view.show(to)];
  if (from === view.prefix) refuse('the root cannot be moved', 'name a folder inside it');
  if (isWithin(from, to)) refuse(`${target} is ${source}, or lies inside it`, 'name another folder as to');
  if (tree.has(to) || tree.hasFolder(to)) refuse(`${target} exists`, 'choose another path, or list its files in moves');
  const files = tree.paths.filter((it) => isWithin(from, it));
  const { records } = ingredientsOf(view.graph);
  const odd =
    [...records].find(([it, { isLink }]) => isLink && isWithin(from, it))?.[0] ??
    [...tree.guests].find(([it, { kind }]) => isWithin(from, it) && (kind === 'nested' || kind === 'absent'))?.[0] ??
    unread.find(({ file }) => isWithin(from, file) && !tree.has(file))?.file;
  if (odd)
    refuse(`${view.show(odd)} is a link, a submodule, or outside the sparse checkout`, 'move that yourself first');
  const fixed = files
    .flatMap((it) => program.fileAt(it) ?? [])
    .find((it) => !supportOf(it.language).moving && it.role !== 'fixture');
  if (fixed)
    refuse(
      `${source} holds ${fixed.language} files, which cannot be moved`,
      'move it yourself, then call validate_change',
    );
  const paths = new Map(files.filter((it) => !tree.isAway(it)).map((it) => [it, joinPath(to, relativeTo(from, it))]));
  const [first] = [...paths].sort(([a], [b]) => Number(!program.fileAt(a)) - Number(!program.fileAt(b)));
  if (!first) refuse(`${source} holds no file that git would commit`, 'move it yourself');
  await checkPlace(view, ...first);
  const taken = [...paths.values()].find((it) => onDisk(view, it));
  if (taken) refuse(`${view.show(taken)} exists, and is ignored or differs in case alone`, 'choose another path');
  return paths;
}

/** Git could not undo their move. Code may read one, such as `.env`, from beside itself. */
function warnOfIgnored({ graph: { tree }, draft, view }: Move, { from }: FolderPaths): void {
  const leftIn = (folder: string): string[] =>
    (attempt(() => fs.readdirSync(path.join(tree.top, folder))) ?? []).flatMap((name) => {
      const it = joinPath(folder, name);
      const isKnown = (tree.has(it) && !tree.isAway(it)) || tree.overlay?.has(it);
      return tree.hasFolder(it) ? leftIn(it) : isKnown ? [] : view.show(it);
    });
  const left = leftIn(from);
  if (left.length > 0) draft.warn(`Git ignores these, and they stay where they are: ${listed(left)}.`);
}
