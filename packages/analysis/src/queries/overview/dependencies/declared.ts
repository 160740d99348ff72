// What each ecosystem's reader gives the list of dependencies.

import type { FileTree } from '../../../base/file-tree.ts';
import type { Dependency } from '../../../base/project.ts';

export interface Declared extends Dependency {
  /** The name by which the manifest knows it, if that is not the package's own. */
  alias?: string;
  /** It is a package of this repository. */
  local?: true;
  /** Only another dependency needs it. */
  indirect?: true;
}

const MAX_EXAMPLES = 3;
const MAX_EXAMPLE_LENGTH = 80;

/** Notes the entries of a manifest that are left out or left as written, if there are any. */
export function noteEntries(tree: FileTree, file: string, problem: string, entries: readonly string[]): void {
  const distinct = [...new Set(entries)];
  if (distinct.length === 0) return;
  const examples = distinct
    .slice(0, MAX_EXAMPLES)
    .map((it) => withoutCredentials(it).replace(/\s+/g, ' ').slice(0, MAX_EXAMPLE_LENGTH));
  const more = distinct.length > MAX_EXAMPLES ? ` and ${distinct.length - MAX_EXAMPLES} more` : '';
  const reasons = [tree.problems.get(file), `${problem}: ${examples.join(', ')}${more}`];
  tree.problems.set(file, reasons.filter(Boolean).join('; '));
}

/** A manifest may hold the URL of a private repository. */
export function withoutCredentials(text: string): string {
  return text.replace(/(?<=https?:\/\/)[^/@\s]+@/, '');
}
