// Asks the toolchains what choosing a project's checks depends on.
import path from 'node:path';
import { TOOLCHAINS } from '../languages/index.ts';
import type { TestCommand } from '../toolchain/command.ts';
import { findNearest } from '../toolchain/programs.ts';
import type { StandIn, UntestedChange } from '../toolchain/toolchain.ts';
import { commandsOf } from './commands.ts';

/** The languages whose projects' tests can cover a file in this one. */
export function languagesTestedWith(language: string): readonly string[] {
  return TOOLCHAINS.find(({ languages }) => languages.includes(language))?.languages ?? [language];
}

/** Makes an inferred command use the programs that the project and the machine have. */
export function inProject(root: string, command: TestCommand): TestCommand {
  return TOOLCHAINS.reduce((adapted, toolchain) => toolchain.inProject(root, adapted), command);
}

/** Whether the command is of a toolchain that installs packages into the project, and they are not there. */
export function lacksPackages(root: string, { command, folder }: { command: string; folder: string }): boolean {
  const { packages } = TOOLCHAINS.find(({ drivers }) => drivers.some(({ starts }) => starts.test(command))) ?? {};
  return packages !== undefined && !findNearest(root, folder, [packages.folder]);
}

/** What can check the files of a refactoring that no test loads. */
export function standInsFor(root: string, change: UntestedChange): StandIn[] {
  return TOOLCHAINS.flatMap((toolchain) => toolchain.standIns(root, change, (command) => commandsOf(root, command)));
}

/** Whether a change to this file can make a test command run other programs. */
export function definesScripts(file: string): boolean {
  return TOOLCHAINS.some(({ scripts }) => scripts?.file === path.posix.basename(file));
}
