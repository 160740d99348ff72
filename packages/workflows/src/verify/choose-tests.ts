// Chooses the commands that verify a change: the caller's, or those of the subprojects that it touches.
import path from 'node:path';
import { findSubprojects, type Subproject } from '@reforge/analysis/internal';
import { ReforgeError } from '@reforge/host/internal';
import { dialectOf, languageOf } from '@reforge/parser/internal';
import {
  allowTestCommand,
  inProject,
  languagesTestedWith,
  type TestCommand,
  type TestCommandOptions,
} from '@reforge/patch/internal';
import type { Config } from '@reforge/state/internal';

export interface TestChoice {
  commands: TestCommand[];
  /** Why some or all of the change will go untested. */
  gaps: string[];
  /** The files whose subproject has no tests. */
  untested: string[];
}

interface TestSettings extends Omit<TestCommandOptions, 'folder'> {
  /** The caller's command, trimmed. */
  given: string | undefined;
  config: Config;
}

/** A caller's command that is not allowed refuses the patch. An inferred one only leaves a gap. */
export async function chooseTests(
  root: string,
  files: readonly string[],
  { given, config, ...allowlist }: TestSettings,
): Promise<TestChoice> {
  if (given) return { commands: [allowTestCommand(root, given, allowlist)], gaps: [], untested: [] };
  if (allowlist.only?.length === 0)
    return { commands: [], gaps: ['no test command is allowed for this call'], untested: [] };
  const subprojects = await findSubprojects(root, { config });
  const chosen = new Map<string, Subproject>();
  const untested: string[] = [];
  for (const file of files) {
    const owners = testedOwners(subprojects, file);
    for (const owner of owners) chosen.set(`${owner.root}\0${owner.test_command}`, owner);
    if (owners.length === 0) untested.push(file);
  }
  const choice: TestChoice = { commands: [], gaps: [], untested };
  for (const { root: folder, test_command } of chosen.values()) {
    try {
      const command = allowTestCommand(root, test_command!, { ...allowlist, folder });
      choice.commands.push(inProject(root, command));
    } catch (error) {
      if (!(error instanceof ReforgeError)) throw error;
      choice.gaps.push(error.problem);
    }
  }
  return choice;
}

/** The nearest subprojects above a file that have tests. For source, only those of its own ecosystem count. */
function testedOwners(subprojects: readonly Subproject[], file: string): Subproject[] {
  const dialect = dialectOf(file);
  const languages = dialect && languagesTestedWith(languageOf(dialect));
  const tested = subprojects.filter(
    ({ language, test_command }) => test_command && (languages?.includes(language) ?? true),
  );
  for (let folder = path.posix.dirname(file); ; folder = path.posix.dirname(folder)) {
    const owners = tested.filter(({ root }) => root === folder);
    if (owners.length > 0 || folder === '.') return owners;
  }
}
