// Hides a character from the grammar for the length of a parse, so that a keyword reads as a name and `&` as text.
import { SyntaxTree } from './tree.ts';

/** A letter that programs do not use. */
export const DISGUISE = '\u0261';

export function disguised(word: string): string {
  return word.slice(0, -1) + DISGUISE;
}

/** Puts back what `text`, the file as it was written, has at each disguised place. */
export function undisguise(tree: SyntaxTree, text: string): SyntaxTree {
  if (!tree.source.includes(DISGUISE)) return tree;
  const source = tree.source.replaceAll(DISGUISE, (_, offset: number) => text[offset]!);
  return new SyntaxTree(source, tree.flat, tree.vocabulary);
}

/** Writes each piece over as many characters as it has. */
export function overwrite(text: string, pieces: readonly (readonly [offset: number, piece: string])[]): string {
  let result = '';
  for (const [offset, piece] of pieces.toSorted((a, b) => a[0] - b[0])) {
    if (offset >= result.length) result += text.slice(result.length, offset) + piece;
  }
  return result + text.slice(result.length);
}
