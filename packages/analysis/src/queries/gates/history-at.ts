// The history of whichever repository holds a path.
import { type History, type NoHistory, readHistory } from '@reforge/gitops/internal';
import type { CallControl } from '@reforge/host/internal';
import type { FileTree } from '../../base/file-tree.ts';

/** Its paths are those of the tree. */
export function historyAt(tree: FileTree, path: string, control: CallControl): Promise<History | NoHistory> {
  const mount = tree.memberAt(path)?.folder ?? '';
  return readHistory(mount ? `${tree.top}/${mount}` : tree.top, { ...control, mount });
}
