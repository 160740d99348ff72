// Masks hide from a grammar what it cannot read.
import type { SyntaxTree } from './tree.ts';

/** Rewrites text without moving any of it, so that offsets still hold. It may only append. */
export type Mask = (text: string) => string;

/** A mask that may parse other texts to find its places. */
export type Repair = (text: string, parse: (text: string) => SyntaxTree) => string;

/** As many spaces as `text` is long, with its line ends kept. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}
