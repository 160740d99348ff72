// What a language supplies to the overviews of a repository: its dependencies, its architecture and its outlines.
import type { FileTree } from '../../base/file-tree.ts';
import type { Dependency, Ecosystem } from '../../base/project.ts';
import { listed } from '../../base/words.ts';

export interface Overview {
  ecosystem: Ecosystem;
  /** All that its manifests declare. It may be run several times, and has no effect but `noteEntries`. */
  listDependencies(tree: FileTree): Declared[] | Promise<Declared[]>;
  /** The names of its lock files, each with the command that writes it. */
  lockFiles: Readonly<Record<string, string>>;
  /** Where a module says what it is for. */
  docs: {
    /** The name of the manifest that has a `description`. */
    manifest?: string;
    /** The files whose opening comment is that of the folder. */
    packageFiles(folder: string): string[];
    /** Matches such a comment in any other file of the folder. */
    packageComment?: RegExp;
    /** Matches the start of a comment that is meant for a tool. */
    directive?: RegExp;
    /** Matches what else may stand among the comments that open a file. */
    preamble?: RegExp;
    /** Matches the header of a file that a tool wrote once, as a start for a person's edits. */
    scaffold?: RegExp;
  };
  /** The modules whose import tells the kind of program, with white space between them. Each stands for all below it. */
  programKinds: Partial<Record<ProgramKind, string>>;
  /** Those of them that programs of every kind import. */
  weakSigns: readonly string[];
  /**
   * What a project of the kind `library` is. `published`: meant for others to import. `importable`: any package is one.
   * `module`: likewise, and a program is often split into several, which injection joins.
   */
  libraries: 'published' | 'importable' | 'module';
  /** What the name of a file says it is, beyond the names that all languages use, such as `main`. */
  fileNames: { program?: RegExp; application?: RegExp; library?: RegExp; chore?: RegExp };
  /** The extensions of files that are counted as a language of their own, though their code is in this one. */
  componentExtensions?: readonly string[];
  /** The names, without an extension, of the files that stand for their folder. */
  indexNames: readonly string[];
  comments: Comments;
  /** Matches the start of a decorator or an attribute, up to its brackets. */
  decorator: RegExp | undefined;
}

export interface Comments {
  /** Matches one. */
  single: RegExp;
  /** Matches what is read as one text: a block, a run of lines or a docstring. */
  passage: RegExp;
  /** The lines of such a text, without their marks. */
  linesOf(passage: string): string[];
}

export type ProgramKind =
  'web service' | 'web frontend' | 'mobile app' | 'desktop app' | 'cli' | 'worker' | 'data pipeline';

export const SLASH_COMMENTS: Comments = {
  single: /\/\/.*|\/\*[\s\S]*?\*\//,
  passage: /\/\*[\s\S]*?\*\/|(?:[ \t]*\/\/.*\r?\n)+/,
  linesOf(passage) {
    const mark = passage.startsWith('/*') ? /^\s*\*+(?!\S)/ : /^\s*\/\/[/!]?/;
    const body = passage.startsWith('/*') ? passage.replace(/^\/\*[*!]?|\*+\/.*$/gs, '') : passage;
    return body.split(/\r\n?|\n/).map((line) => line.replace(mark, ''));
  },
};

export const AT_DECORATOR = /^\s*@[\p{ID_Continue}$.:]+/u;

export interface Declared extends Dependency {
  /** The name by which the manifest knows it, if that is not the package's own. */
  alias?: string;
  /** It is a package of this repository. */
  local?: true;
  /** Only another dependency needs it. */
  indirect?: true;
}

const MAX_EXAMPLE_LENGTH = 80;

/** Notes the entries of a manifest that are left out or left as written, if there are any. */
export function noteEntries(tree: FileTree, file: string, problem: string, entries: readonly string[]): void {
  const distinct = [...new Set(entries)];
  if (distinct.length === 0) return;
  const examples = distinct.map((it) => withoutCredentials(it).replace(/\s+/g, ' ').slice(0, MAX_EXAMPLE_LENGTH));
  const reasons = [tree.problems.get(file), `${problem}: ${listed(examples)}`];
  tree.problems.set(file, reasons.filter(Boolean).join('; '));
}

/** A manifest may hold the URL of a private repository. */
export function withoutCredentials(text: string): string {
  return text.replace(/(?<=https?:\/\/)[^/@\s]+@/, '');
}
