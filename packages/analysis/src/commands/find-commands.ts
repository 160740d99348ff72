// The commands in a repository's scripts.
import type { FileTree } from '../repository/file-tree.ts';

export interface Command {
  program: string;
  args: string[];
  file: string;
  folder: string;
}

export const commandsOf = (_tree: FileTree): readonly Command[] => [];
