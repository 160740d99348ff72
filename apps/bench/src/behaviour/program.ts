// A generated program, and what the benchmark needs of a language.
import type { Dice } from '../dice.ts';

export interface Program {
  /** Texts by path. */
  files: Map<string, string>;
  /** The files that hold code. */
  sources: string[];
  symbols: Declared[];
  /** The copies of a block, in a program that was made for extracting them. */
  blocks?: { file: string; line: number; end_line: number }[];
}

export interface Declared {
  file: string;
  name: string;
  /** The type of which it is a member. */
  parent?: string | undefined;
}

export interface Run {
  output: string;
  /** Why it did not compile, or did not run to its end. */
  error?: string;
}

export interface Language {
  generate(dice: Dice): Program;
  /** Runs the program in each folder. */
  run(folders: string[]): Run[];
  /** Whether a folder is a package, so that a plain move stays inside it and any other is a kind of its own. */
  movesInsideFolder: boolean;
}
