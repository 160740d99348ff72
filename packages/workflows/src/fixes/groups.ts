// Shares out a number of commits among fixes, and words the message of each.
import type { FixStep, ReadyFix } from '@reforge/analysis/internal';
import { counted } from '@reforge/host/internal';
import { commonPlace, MAX_SUBJECT } from '../refactor/removal-messages.ts';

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

/** In the conventional form, which the commonest commit-msg hooks ask for. */
export function messageFor(steps: readonly FixStep[]): string {
  const { fix, message } = steps[0]!;
  const action = (text: string) => text.replace(/^refactor: /, '').replace(/^./, (it) => it.toLowerCase());
  const subject = `refactor: ${action(message)}`;
  if (steps.length === 1 && subject.length <= MAX_SUBJECT) return subject;
  const { length } = steps;
  const work = {
    circular: `break ${counted(length, 'import cycle')}`,
    god_files: `split ${counted(length, 'large file')}`,
    duplicates: `merge ${counted(length, 'duplicate')}`,
  }[fix.finding.kind as string];
  const place = commonPlace(steps.flatMap(({ files }) => files));
  const placed = `refactor: ${work} in ${place}`;
  const summary = place !== '.' && placed.length <= MAX_SUBJECT ? placed : `refactor: ${work}`;
  return [summary, '', ...steps.map((it) => `- ${action(it.message)}`)].join('\n');
}
