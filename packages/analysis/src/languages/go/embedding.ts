// The types that a Go type is made of.
import type { Evaluation } from '../../graph/resolve/resolver.ts';
import type { Option } from '../../graph/resolve/values.ts';

/** The value itself, and whatever its type embeds or is defined as, at any depth. */
export function embeddedIn(evaluation: Evaluation, value: Option): Option[] {
  const parts = [value];
  const seen = new Set<number>();
  for (const part of parts) {
    if (part.kind !== 'object' || seen.has(part.symbol)) continue;
    seen.add(part.symbol);
    parts.push(...evaluation.supertypes(part));
  }
  return parts;
}
