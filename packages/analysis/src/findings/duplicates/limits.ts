// How large and how alike copies must be.
import type { ScanSettings } from '../../base/file-roles.ts';

export interface Size {
  lines: number;
  tokens: number;
}

export interface Limits {
  similarity: number;
  /** The least size of a function that is copied exactly, in lines. */
  exactLines: number;
  /** Of any other function. */
  function: Size;
  /** With less substance, code is a row of assignments or calls that differ only in their names. */
  substance: number;
  /** A block is worth a function of its own only when it is long; the less exact the copy, the longer. */
  block: Record<'exact' | 'renamed' | 'near', Size>;
}

/** A user who asks for fewer lines also gets fewer tokens, or the setting would change nothing. */
export function limitsOf({ scan: { duplicateMinLines, duplicateMinSimilarity } }: ScanSettings): Limits {
  const size = (lines: number, tokens: number): Size => ({
    lines: duplicateMinLines ?? lines,
    tokens: tokens * Math.min(1, (duplicateMinLines ?? lines) / lines),
  });
  return {
    similarity: duplicateMinSimilarity,
    exactLines: duplicateMinLines ?? 3,
    function: size(5, 40),
    substance: size(5, 24).tokens,
    block: { exact: size(6, 40), renamed: size(7, 50), near: size(10, 70) },
  };
}
