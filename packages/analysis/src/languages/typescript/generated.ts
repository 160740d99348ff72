// Files that a tool wrote, though no comment in them says so.
import { type FileFacts, TOP_LEVEL } from '@reforge/parser/internal';
import type { FileTree } from '../../base/file-tree.ts';
import { stringsIn } from '../../graph/mentioned-names.ts';

const HELPER =
  /^__(?:awaiter|generator|importDefault|importStar|createBinding|exportStar|decorate|extends|assign|rest)$/;

export function isGenerated(tree: FileTree, path: string, facts: FileFacts): boolean {
  return isCompiled(tree, path, facts) || isSupabaseSchema(facts);
}

/** What `supabase gen types` prints opens with these two types. */
function isSupabaseSchema({ definitions }: FileFacts): boolean {
  return (
    definitions[0]?.name === 'Json' &&
    definitions.find(({ parent, name }) => parent === TOP_LEVEL && name !== 'Json')?.name === 'Database'
  );
}

/** A script beside its namesake may also be what a migration left behind, so it must show the compiler's hand. */
function isCompiled(tree: FileTree, path: string, facts: FileFacts): boolean {
  const source = path.replace(/\.([cm]?)js$/, '.$1ts');
  if (source === path || !(tree.has(source) || tree.has(`${source}x`))) return false;
  return facts.definitions.some(({ name }) => HELPER.test(name)) || stringsIn(facts).includes('__esModule');
}
