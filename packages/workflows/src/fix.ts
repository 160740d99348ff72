// Applies a diff under its checks, and logs the fix: the `write_fix` tool.
import { isDeepStrictEqual } from 'node:util';
import { type FileState, fileState, findWorkTree } from '@reforge/gitops/internal';
import { messageOf, ReforgeError, resolveOwnRoot } from '@reforge/host/internal';
import {
  type ApplyOptions,
  applyPatch,
  type ChangedFile,
  commandLine,
  openWriter,
  type PatchOutcome,
  type PlannedEdit,
  type TestRun,
  type Writer,
} from '@reforge/patch/internal';
import { loadConfig, recordFix } from '@reforge/state/internal';
import { commitBudgetFor } from './commit.ts';
import { GIT_READERS } from './committed.ts';
import { assertWritable, type WorkflowContext } from './context.ts';
import { withWarnings } from './reading.ts';
import { type Verdict, verdictOn } from './verdict.ts';
import { type Check, type Checks, chooseChecks } from './verify/checks.ts';
import { shownResults, type Verification, weigh } from './verify/evidence.ts';
import { noTestsFor } from './verify/phrases.ts';
import { type Attempt, Verifier, type VerifierSettings } from './verify/verifier.ts';

/** The arguments of `writeFix`. */
export interface FixArguments {
  diff: string;
  /** The file to patch, if the diff names none. */
  filePath?: string | undefined;
  /** Runs at the root. Without one, each changed subproject's own command runs in its folder. */
  testCommand?: string | undefined;
  /** Only narrows the allowlist. An empty list runs no tests. */
  allowedTestCommands?: readonly string[] | undefined;
  /** Keep the patch though some test no longer runs after it. */
  acceptReview?: boolean | undefined;
  dryRun?: boolean | undefined;
}

/** Whether a patch was kept, and on what evidence. */
export interface FixResult extends Verification {
  success: boolean;
  error: string | null;
  test_output: string;
  /** Every file was restored, and read back. */
  rolled_back: boolean;
  /** A copy of an original that git does not hold. */
  backup: string | null;
  /** All of them, when there is more than one. */
  backups?: string[];
  /** Of the files before the patch: the least safe of their states. Null if the refusal came before any was looked at. */
  git_state: FileState | null;
  files: string[];
  tests?: { command: string; folder: string; result: TestRun['result'] | 'planned' }[];
  /** What `validateChange` says of this patch alone, whether it was kept or not. It undoes nothing. */
  validation?: Verdict;
  dry_run?: true;
  warnings?: string[];
}

const STATES_BY_RISK: readonly FileState[] = ['no_repo', 'modified', 'untracked', 'clean'];

/** A refusal or a failed test is a result, not an exception. */
export async function writeFix(folder: string, args: FixArguments, context: WorkflowContext = {}): Promise<FixResult> {
  let writer: Writer | undefined;
  try {
    if (!args.dryRun) assertWritable(context, 'pass dry_run, or start it without --read-only');
    const root = resolveOwnRoot(folder);
    const { config, warnings } = loadConfig(root, context);
    // Fixed now, so that this patch cannot raise it by editing reforge.toml.
    commitBudgetFor(root, config, context);
    if (!args.dryRun) writer = await openWriter(root, { signal: context.signal, ...GIT_READERS });
    const result = await applyFix(root, args, writer, {
      change: 'patch',
      given: args.testCommand?.trim() || undefined,
      only: args.allowedTestCommands,
      acceptsLostTests: args.acceptReview,
      config,
      context,
    });
    return withWarnings(result, [...(writer?.notices ?? []), ...warnings]);
  } catch (error) {
    if (!(error instanceof ReforgeError)) throw error;
    return withWarnings(present({ status: 'refused', error, files: [] }, null), writer?.notices ?? []);
  } finally {
    writer?.release();
  }
}

/** Without a writer, the patch is only planned. */
async function applyFix(
  root: string,
  args: FixArguments,
  writer: Writer | undefined,
  settings: VerifierSettings,
): Promise<FixResult> {
  const { config, context } = settings;
  const patch = (options: ApplyOptions) =>
    applyPatch(root, args.diff, { ...options, file: args.filePath || undefined });
  let gitState: FileState | null = findWorkTree(root) ? null : 'no_repo';
  let edits: PlannedEdit[] = [];
  let checks: Checks | undefined;
  const planned = await patch({
    dryRun: true,
    signal: context.signal,
    onPlanned: (all) => (edits = all.toSorted((a, b) => (a.file < b.file ? -1 : 1))),
    async tests(files) {
      gitState = await riskiestState(root, files);
      checks = await chooseChecks(root, edits, settings);
      return [];
    },
  });
  // Hunks are refused before the files are listed, but only once their file has been found.
  if (args.filePath && planned.error?.code.startsWith('HUNK')) gitState ??= await fileState(root, args.filePath);
  if (planned.error || !checks) return withWarnings(present(planned, gitState), planned.notices);

  const verdict = await verdictOn(root, edits, config, context);
  const attempt = writer && (await applyChecked(new Verifier(root, writer, settings), patch, edits, checks));
  const outcome = attempt?.outcome ?? planned;
  const validation = 'validation' in verdict ? verdict.validation : undefined;
  const { warnings, ...fields } = attempt
    ? { ...reportOf(attempt), ...weigh(root, attempt, checks, 'patch', validation) }
    : forecastOf(checks);
  const result = { ...present(outcome, gitState), ...fields, ...(validation && { validation }) };
  return withWarnings(result, [
    ...('warning' in verdict ? [verdict.warning] : []),
    ...warnings,
    ...outcome.notices,
    ...(outcome.status === 'applied' ? await logFix(root, outcome.files, result) : []),
  ]);
}

function applyChecked(
  verifier: Verifier,
  patch: (options: ApplyOptions) => Promise<PatchOutcome>,
  edits: readonly PlannedEdit[],
  { list, affected }: Checks,
): Promise<Attempt> {
  const known = new Map(edits.map((edit) => [edit.file, edit]));
  // The diff may still fit a file that was saved meanwhile, but the checks have seen other bytes.
  const onPlanned = (now: PlannedEdit[]) => {
    const changed = now.find((edit) => !isDeepStrictEqual(edit, known.get(edit.file)));
    if (changed)
      throw new ReforgeError('FILE_CHANGED', `${changed.file} changed during the call`, 'send the patch again');
  };
  return verifier.attempt({ edits, affected, write: (options) => patch({ ...options, onPlanned }) }, list);
}

async function riskiestState(root: string, files: ChangedFile[]): Promise<FileState> {
  // A new file puts nothing at risk, so it counts only when there is no other.
  const existing = files.filter(({ change }) => change !== 'created');
  const states = new Set<FileState>();
  for (const { file } of existing.length > 0 ? existing : files.slice(0, 1)) {
    if (states.add(await fileState(root, file)).has('modified')) break;
  }
  return STATES_BY_RISK.find((state) => states.has(state))!;
}

function present(outcome: Pick<PatchOutcome, 'status' | 'error' | 'files'>, gitState: FileState | null): FixResult {
  const { status, files } = outcome;
  const backups = files.flatMap(({ backup }) => backup ?? []);
  return {
    success: status === 'applied' || status === 'planned',
    error: outcome.error?.message ?? null,
    verified: false,
    test_output: '',
    rolled_back: status === 'rolled_back',
    backup: backups[0] ?? null,
    ...(backups.length > 1 && { backups }),
    git_state: gitState,
    files: files.map(({ file }) => file),
    ...(status === 'planned' && { dry_run: true }),
  };
}

/** A compiler's output is shown only if it rejected the patch, since `failing_before` has its old errors. */
function reportOf(attempt: Attempt): Pick<FixResult, 'tests' | 'test_output'> {
  const results = testsFirst(shownResults(attempt), ({ check }) => check);
  const runs = results.filter((it) => it.check.kind === 'tests' || it === attempt.rejection).map(({ run }) => run);
  return {
    test_output: runs
      .map(({ command, folder, output }) => (runs.length > 1 ? `${folder}$ ${command}\n${output}` : output))
      .join('\n'),
    ...(results.length > 0 && {
      tests: results.map(({ run: { command, folder, result } }) => ({ command, folder, result })),
    }),
  };
}

function forecastOf({ list, untested, ...rest }: Checks): Pick<FixResult, 'tests'> & { warnings: string[] } {
  const checks = testsFirst(list, (it) => it).filter(({ kind }) => kind !== 'nearest');
  const gaps = [...(untested.length > 0 ? [noTestsFor(untested)] : []), ...rest.gaps];
  const extent = checks.some(({ kind }) => kind === 'tests') ? 'partly unverified' : 'unverified';
  return {
    ...(checks.length > 0 && {
      tests: checks.map((it) => ({ command: commandLine(it), folder: it.folder, result: 'planned' })),
    }),
    warnings: gaps.length > 0 ? [`The change would be ${extent}: ${gaps.join('; ')}.`] : [],
  };
}

function testsFirst<Item>(items: readonly Item[], checkOf: (item: Item) => Check): Item[] {
  return items.toSorted((a, b) => Number(checkOf(a).kind === 'compiler') - Number(checkOf(b).kind === 'compiler'));
}

/** The fix stands even if it cannot be logged. */
async function logFix(root: string, changed: ChangedFile[], { files, verified, tests }: FixResult): Promise<string[]> {
  const message = changed.length === 1 ? `${changed[0]!.change} ${files[0]}` : `changed ${files.length} files`;
  const passed = tests?.filter(({ result }) => result === 'passed').map(({ command }) => command);
  return recordFix(root, { kind: 'fix', message, files, verified, tests: passed }).then(
    ({ notices }) => notices,
    (error) => [`the fix was not added to fix_log: ${messageOf(error)}`],
  );
}
