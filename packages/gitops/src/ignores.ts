// Whether git would ignore a file, which need not exist yet.
import { locate } from './list-files.ts';

/** `file` is relative to `folder`, with `/`. False outside git, and in a folder that is itself ignored. */
export async function wouldIgnore(folder: string, file: string): Promise<boolean> {
  const { tree, prefix } = locate(folder);
  if (!tree) return false;
  const { ignoresFile, rulesInside } = await import('./embedded/ignore-rules.ts');
  return rulesInside(tree, prefix) !== undefined && ignoresFile(tree, prefix + file);
}
