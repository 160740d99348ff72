// Chooses the compilers, bundlers and tests that verify a change, in the order in which they run.
import { type Affected, type FileEdit, findAffected } from '@reforge/analysis/internal';
import { ReforgeError } from '@reforge/host/internal';
import {
  allowTestCommand,
  inProject,
  lacksPackages,
  narrowTo,
  standInsFor,
  type TestCommand,
} from '@reforge/patch/internal';
import type { Config } from '@reforge/state/internal';
import type { WorkflowContext } from '../context.ts';
import { chooseTests } from './choose-tests.ts';
import { nameOf } from './phrases.ts';

export interface Check extends TestCommand {
  /** `nearest` is the part of a suite that reaches the change. It runs first, only to fail soon. */
  kind: 'compiler' | 'bundler' | 'nearest' | 'tests';
  /** The caller named it. */
  isGiven?: boolean;
  /** It would write where the user keeps things, or find old output there. */
  runsInCopy?: boolean;
}

export interface Checks {
  /** Those that fail soonest come first. */
  list: Check[];
  /** Why there are no more. */
  gaps: string[];
  /** The files whose subproject has no tests. */
  untested: string[];
  affected: Affected;
}

export interface CheckSettings {
  /** A patch is meant to change behaviour. A removal is not, nor is a rename or a move, but those change names. */
  change: 'patch' | 'removal' | 'renaming';
  /** The caller's test command. It stands for every subproject's tests, and for no compiler. */
  given: string | undefined;
  /** Narrows the allowlist. */
  only?: readonly string[] | undefined;
  config: Config;
  context: WorkflowContext;
}

/** Beyond these, running part of a suite first saves too little, or makes too long a command. */
const MAX_NEAREST_SHARE = 2 / 3;
const MAX_NEAREST_FILES = 100;

/** Ask before the edits are written. Throws if the caller's command is not allowed. */
export async function chooseChecks(root: string, edits: readonly FileEdit[], settings: CheckSettings): Promise<Checks> {
  const { given, only, config, context } = settings;
  const granted = [...(context.allowedCommands ?? []), ...config.fix.testCommands];
  const testsOf = (files: readonly string[]) => chooseTests(root, files, { given, config, granted, only });
  const { commands, gaps, untested } = await testsOf(edits.map(({ file }) => file));
  const affected = await findAffected(root, edits, { ...context, config });
  if (only?.length === 0) return { list: [], gaps, untested, affected };
  if (affected.isUsedOutside) gaps.push('code outside the root uses the change, and is not checked');
  if (!given && affected.dependents.length > 0) commands.push(...(await testsOf(affected.dependents)).commands);

  const runsInCopy = (folder: string) => affected.builds.some((it) => it.keepsOldOutput && it.folder === folder);
  const tests = distinct(commands).map(
    (it): Check => ({ ...it, kind: 'tests', isGiven: !!given, runsInCopy: !given && runsInCopy(it.folder) }),
  );
  const compilers = affected.builds.flatMap(({ command, folder, keepsOldOutput, emits, needsPackages }): Check[] => {
    if (needsPackages && lacksPackages(root, { command, folder })) {
      gaps.push(`${nameOf({ command, folder })} needs packages that are not installed`);
      return [];
    }
    try {
      const allowed = allowTestCommand(root, command, { folder, granted, only });
      const own = inProject(root, allowed);
      if (tests.some((it) => [keyOf(allowed), keyOf(own)].includes(keyOf(it)))) return [];
      return [{ ...own, kind: 'compiler', runsInCopy: keepsOldOutput || emits }];
    } catch (error) {
      if (!(error instanceof ReforgeError)) throw error;
      gaps.push(error.problem);
      return [];
    }
  });
  const nearest = tests.flatMap((suite) => {
    const { files, share } = affected.nearestTests(suite.folder);
    return share <= MAX_NEAREST_SHARE ? (narrowed(root, suite, files) ?? []) : [];
  });
  const standIns = settings.change === 'patch' ? [] : standInChecks(root, affected);
  return { list: [...compilers, ...nearest, ...standIns, ...tests], gaps, untested, affected };
}

/** The caller's own command is run as it is. */
export function narrowed(root: string, suite: Check, files: readonly string[]): Check | undefined {
  const command = !suite.isGiven && files.length <= MAX_NEAREST_FILES ? narrowTo(root, suite, files) : undefined;
  return command && { ...command, kind: 'nearest' };
}

export function keyOf({ folder, argv, files = [] }: TestCommand): string {
  return [folder, ...argv, ...files].join('\0');
}

/** For the files of a refactoring that no test loads. A build is too slow to run for any other. */
function standInChecks(root: string, affected: Affected): Check[] {
  const everyTest = affected.loadingTests().map((suite) => ({ suite, name: '', status: 'passed' }));
  const tested = affected.testedBy(everyTest, '.');
  const files = affected.sources.filter((it) => !tested.has(it));
  const change = { files, packages: affected.packagesOf(files), withUsers: () => affected.withUsers() };
  return standInsFor(root, change).map((it) => ({ ...it, runsInCopy: it.kind === 'bundler' }));
}

function distinct(commands: readonly TestCommand[]): TestCommand[] {
  return [...new Map(commands.map((it) => [keyOf(it), it])).values()];
}
