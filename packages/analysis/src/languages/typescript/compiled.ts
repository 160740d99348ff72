// Scripts that the compiler wrote beside their sources.
import type { FileFacts } from '@reforge/parser/internal';
import type { FileTree } from '../../base/file-tree.ts';
import { stringsIn } from '../../graph/mentioned-names.ts';

const HELPER =
  /^__(?:awaiter|generator|importDefault|importStar|createBinding|exportStar|decorate|extends|assign|rest)$/;

/** A script beside its namesake may also be what a migration left behind, so it must show the compiler's hand. */
export function isCompiled(tree: FileTree, path: string, facts: FileFacts): boolean {
  const source = path.replace(/\.([cm]?)js$/, '.$1ts');
  if (source === path || !(tree.has(source) || tree.has(`${source}x`))) return false;
  return facts.definitions.some(({ name }) => HELPER.test(name)) || stringsIn(facts).includes('__esModule');
}
