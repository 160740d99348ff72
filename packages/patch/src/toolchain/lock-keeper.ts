// The contract of a package manager: how it brings its lock file in step after dependencies were taken out.

export interface LockKeeper {
  /** Whether the lock file is this manager's. `text` is empty for a binary one. The first that says so is taken. */
  owns(name: string, text: string): boolean;
  /** What a person runs in the manifest's folder to remove a dependency. */
  byHand(dependency: string): string;
  /** Or else, why the manager is not run. */
  run: LockRun | string;
}

export interface LockRun {
  /** Tried in order, in the lock file's folder. None may use the network or run a package's scripts. */
  commands(lock: string): string[][];
  /** For a program of which some versions ignore the options that keep it offline: it must print a match. */
  probe?: { argv: string[]; prints: RegExp; needs: string };
  environment?: Record<string, string>;
  /** Matches the paths that it reads. */
  inputs: RegExp;
  /** Settings beside the lock file, which git may ignore. */
  settings?: readonly string[];
  /** Files beside the lock file that it keeps in step too. */
  companions?: readonly string[];
  /** Matches the lines that must stay as they are, such as the version of the format. */
  fixedLines: RegExp;
  /** Words that a removal can bring, such as the mark of a package that only development needs now. */
  marks?: readonly string[];
  /** A stricter check than that of words. It completes "the manager would also ...". */
  faultIn?(before: string, after: string, removed: readonly string[]): string | undefined;
  /** Gives the result the layout of the original. */
  laidOutAs?(before: string, after: string): string;
}
