// The contract of a language: all that Reforge knows of the programs that build and test it.
import type { TestCommand } from './command.ts';
import type { Call, Driver } from './driver.ts';
import type { LockKeeper } from './lock-keeper.ts';
import type { Diagnostic } from './report.ts';

export interface Toolchain {
  /** The languages whose files one project's tests cover together, by the parser's names. */
  languages: readonly string[];
  /** Its rows of the allowlist. */
  runners: readonly Runner[];
  /** The commands that a refusal suggests. */
  examples: readonly string[];
  /** The first that matches a command is taken. */
  drivers: readonly Driver[];
  programs: Programs;
  log: LogPatterns;
  /** Variables that keep its programs from installing or writing. Every check gets them, since any may start those. */
  environment(program: string): Record<string, string>;
  /** Makes an inferred command use the programs that the project and the machine have. Another's comes back as it is. */
  inProject(root: string, command: TestCommand): TestCommand;
  /** What can check the files of a refactoring that no test loads, besides the compilers that `analysis` names. */
  standIns(root: string, change: UntestedChange, commandsOf: (command: TestCommand) => string[][]): StandIn[];
  lockKeepers: readonly LockKeeper[];
  /** For a package manager that runs scripts. */
  scripts?: {
    /** The name of the file that defines them. */
    file: string;
    /** Undefined for another program's command. */
    expand(argv: readonly string[], cwd: string): Expansion | undefined;
  };
  /** For a package manager that installs into the project, where git ignores it. */
  packages?: {
    folder: string;
    /** Links them into a copy of the work tree at `top`, which holds only `files`. */
    link(top: string, copy: string, files: readonly string[]): void;
  };
}

/** A row of the allowlist: how a program is started, and which of its arguments are refused. */
export interface Runner {
  /** Matches the leading arguments, joined by spaces, with the program's folder and `.exe` or the like left out. */
  starts: RegExp;
  /** Options that run or load a program of the caller's choosing, overwrite or delete files, or hide a failure. */
  refuses(argument: string, previous: string): boolean;
  /** Options whose next argument is a pattern or a name, and so neither a path nor a task. */
  patternOptions?: RegExp;
  /** Options whose next argument is a package, so that `@scope/name` there is no file of arguments. */
  packageOptions?: RegExp;
  /** For a program that keeps for itself the options before `--`: the only ones allowed there. */
  ownOptions?: RegExp;
  /** For a build tool, whose plain arguments are tasks: the only ones allowed, and the options that take a path. */
  tasks?: { allowed: RegExp; pathOptions: RegExp };
}

export interface Programs {
  /** Replacements that give a program the plain name that drivers know it by, as `gradle` for `gradlew`. */
  aliases: readonly [RegExp, string][];
  /** Leading words that only start another program, such as `npx`. */
  launchers: readonly RegExp[];
  /** The paths at which a project keeps its own copy of a runner. The allowlist takes no other path. */
  localCopies: readonly RegExp[];
  /** The folders of a project's own programs that its scripts have on the PATH. */
  folders: readonly string[];
  /** The programs that run a source file which is named as an argument, and those files. */
  interpreter?: { names: RegExp; files: RegExp };
}

/**
 * What its programs print. A script can start any program, so every log is read with every language's patterns.
 * `^` and `$` match at each line.
 */
export interface LogPatterns {
  someTestRan: readonly RegExp[];
  noTests: readonly RegExp[];
  /** Matches a command, not its log: one that describes or lists its tests instead of running them. */
  idleCommands: readonly RegExp[];
  /** Each with its cause, which may be one of `FAULTS` and may quote a group. The first that matches is taken. */
  startFaults: readonly [RegExp, string][];
  /** A failed test, with the groups `suite` and `name`. */
  failed: readonly RegExp[];
  /** A file in which some test passed and none failed, with the group `suite`. */
  passed: readonly RegExp[];
  /** What a task runner puts before each line of a program's own. */
  prefixes?: readonly RegExp[];
  /** For a runner that counts skipped tests among those that ran. */
  skippedAll?(output: string): boolean;
  /** A launcher or an interpreter says that it has no such runner. */
  runnerIsMissing?(output: string, someTestRan: boolean): boolean;
  /** For a compiler that scripts run along with other programs. */
  errorsIn?(call: Call, log: string): Diagnostic[];
}

/** Why a run never reached its tests. */
export const FAULTS = {
  argument: 'it refused an argument',
  noTests: 'it found none',
  noProject: 'it found no project',
  dependency: 'it could not get a dependency',
  toolchain: 'its toolchain is missing',
};

/** The programs that a command really runs. */
export interface Expansion {
  /** Each simple command, in order. Arguments that are added to the whole reach the last. */
  commands: string[][];
  /** Where they run. */
  cwd: string;
  /** What must stand before added arguments, so that the package manager passes them on. */
  separators: string[];
  /** The whole succeeds only if every command does. */
  isStrict: boolean;
  /** Another script runs first, unasked. */
  hasPreScript: boolean;
}

/** All paths are from the root. */
export interface UntestedChange {
  /** The changed source files that no test loads. */
  files: readonly string[];
  /** The folders of the packages that hold them. */
  packages: readonly string[];
  /** Every changed source file, and those that use one. */
  withUsers(): string[];
}

/** A bundler writes into the folder in which it runs, so run it in a copy. */
export interface StandIn extends TestCommand {
  kind: 'compiler' | 'bundler';
}
