// A finding's confidence, with its proof or its doubt in words.
import { joinPath } from '../../base/paths.ts';
import type { View } from '../../graph/view.ts';
import type { Confidence, Proof } from './findings.ts';
import type { Judgement } from './proofs.ts';

const IN_WORDS: Record<Proof, string> = {
  sealed: 'no outside code can see it',
  closed_project: 'all that loads its project is understood',
  type_never_leaves: 'its type never reaches outside code',
};

/** `fact` is what was seen. `entry` is how `[scan] entry` would list the subject, if it can. */
export function verdict(
  view: View,
  fact: string,
  { proof, doubt }: Judgement,
  entry?: string,
): { confidence: Confidence; proof?: Proof; reason: string } {
  if (proof) return { confidence: 'high', proof, reason: `${fact}, and ${IN_WORDS[proof]}` };
  const config = view.show(joinPath(view.graph.settings.base, 'reforge.toml'));
  const remedy = doubt.setting
    ? `; ${config} can say: ${doubt.setting}`
    : entry && `; if it is used, ${config} can say: [scan] entry = [${JSON.stringify(entry)}]`;
  return { confidence: 'medium', reason: `${fact}, but ${doubt.text}${remedy ?? ''}` };
}
