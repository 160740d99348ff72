// Shares out a number of commits among fixes.
import type { ReadyFix } from '@reforge/analysis/internal';

/**
 * `fixes` are ranked, and so are the groups. Each fix has a group to itself while there are enough. After that, the
 * smallest of one kind that are neighbours by their paths are joined. Kinds are never mixed.
 */
export function groupFixes(fixes: readonly ReadyFix[], most: number): ReadyFix[][] {
  const placeOf = ({ fix: { finding } }: ReadyFix) => `${finding.kind} ${finding.file}`;
  const groups = fixes
    .map((it, rank) => ({ ranks: [rank], kind: it.fix.finding.kind, place: placeOf(it), gain: it.fix.score_gain }))
    .sort((a, b) => (a.place < b.place ? -1 : Number(a.place > b.place)));
  while (groups.length > most) {
    const gains = groups.map(({ kind, gain }, at) =>
      groups[at + 1]?.kind === kind ? gain + groups[at + 1]!.gain : Infinity,
    );
    const least = gains.reduce((a, b) => Math.min(a, b));
    if (least === Infinity) break;
    const at = gains.indexOf(least);
    const [next] = groups.splice(at + 1, 1);
    groups[at] = { ...groups[at]!, ranks: [...groups[at]!.ranks, ...next!.ranks], gain: least };
  }
  return groups
    .map(({ ranks }) => ranks.sort((a, b) => a - b))
    .sort((a, b) => a[0]! - b[0]!)
    .map((ranks) => ranks.map((it) => fixes[it]!));
}
