// What a language tells of its own programs, so that the commands of any script or pipeline can be followed.
import type { FileTree } from '../base/file-tree.ts';
import type { Patterns } from '../base/patterns.ts';

export interface Toolchain {
  /** The programs that go on to run others. A key is one or more names, with spaces between. */
  wrappers: Record<string, Wrapper>;
  /** For a program, the options that make it run in another folder, with spaces between. */
  folderOptions: Record<string, string>;
  /** The files that hold commands, each by a pattern for the end of its path. */
  readers: [RegExp, Reader][];
  /** The programs that the repository's manifests and folders say it builds. */
  builtPrograms(repo: Repo): string[];
  /** The names of the tasks that its manifests define. */
  tasks?(repo: Repo): string[];
  /** Whether the manifest nearest to a folder has a dependency of this name, and no task. */
  isDependency?(name: string, folder: string, repo: Repo): boolean;
  /** The paths of the programs that a command builds. */
  outputsOf?(program: string, args: Args): string[];
  /** The package that a path leads into, if it is an installed one. */
  packageAt?(path: string): string | undefined;
  /** One name for a program that has several: `python` for `python3.12`. */
  usualName?(program: string): string;
}

/** A repository's files, with the languages that are known. A graph is one. */
export interface Repo {
  tree: FileTree;
  supports: readonly { toolchain: Toolchain }[];
  patterns: Patterns;
}

/** A file that holds commands. */
export interface Source extends Repo {
  file: string;
  folder: string;
  /** The nearest folder with a manifest, at or above the file's. */
  project: string;
}

export interface Script {
  /** Shell text, or the words of a command that no shell reads. */
  run: string | readonly string[];
  /** Where it starts, as a repository path, if not beside its file. */
  folder?: string;
  /** Folders to change to first, as they are written. */
  cd?: readonly string[];
  /** `run` names an image whose own entry point runs, and this is the path, as written, that is put into it. */
  given?: string;
  variables?: Iterable<readonly [string, string]>;
}

export interface Wrapped extends Pick<Script, 'run' | 'given'> {
  /** The first word may name a task of the repository. */
  mayBeTask?: boolean;
  /** The first word is no path or program, and this gives the program that it means. Empty if that is the repository's. */
  programOf?(word: string, folder: string, repo: Repo): string;
}

export type Args = readonly string[];
export type Wrapper = (args: Args) => Wrapped[];
export type Reader = (source: Source) => Script[];
