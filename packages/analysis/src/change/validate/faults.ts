// Everything that a change broke, wherever it lies.
import { groupBy } from '../../base/collections.ts';
import type { FileRole } from '../../base/file-roles.ts';
import { compareText } from '../../base/paths.ts';
import { isProjectTemplate } from '../../findings/dependencies/undeclared-dependencies.ts';
import type { Comparison } from '../../graph/comparison.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Faults, Found, Missed, SyntaxFault } from '../../languages/contract/faults.ts';
import { brokenImports } from './broken-imports.ts';
import { brokenContracts } from './contracts.ts';
import { lostToFrameworks } from './framework-exports.ts';
import { leftoverNames } from './leftover-names.ts';
import { lostReferences, mayHaveLost } from './lost-references.ts';
import { misfitProps } from './props.ts';
import { lostResultKeys } from './returned-keys.ts';
import { rulesOf } from './rules.ts';
import { openShapes } from './shapes.ts';
import { type Review, SignatureChanges } from './signatures.ts';
import { strandedCalls } from './stranded-calls.ts';
import { syntaxErrors } from './syntax-errors.ts';
import { undefinedNames } from './undefined-names.ts';

/** Sure ones first, then by place. */
export async function findFaults(comparison: Comparison): Promise<Faults & { toReview: Review[] }> {
  const { before, after, changed, edited } = comparison;
  const signatures = new SignatureChanges(comparison);
  const isOnlyEdited = [...changed].every((it) => before.program.fileAt(it) && after.program.fileAt(it));
  const changedFiles = new Set(edited);
  const mayBreakImports = (file: SourceFile) =>
    !isOnlyEdited || after.importEdges(file).some(({ to }) => changedFiles.has(to));
  const hasOtherExports =
    !isOnlyEdited || edited.some((file) => offersOf(file) !== offersOf(comparison.oldFile(file)!));
  const faults: Faults = { imports: [], missed: [], syntax: syntaxErrors(comparison) };
  const toReview: Review[] = [];
  for (const file of after.files) {
    const old = changedFiles.has(file) ? undefined : comparison.oldFile(file);
    const isSuspect = !old || mayHaveLost(comparison, file, old);
    if (isSuspect || (hasOtherExports && mayBreakImports(file)))
      faults.imports.push(...brokenImports(comparison, file));
    if (isSuspect) faults.missed.push(...lostReferences(comparison, file));
    const { imports = [], missed = [], syntax = [] } = rulesOf(file).faultsIn(comparison, file);
    faults.imports.push(...imports);
    faults.missed.push(...missed, ...signatures.missedIn(file));
    faults.syntax.push(...syntax);
    if (!old) faults.missed.push(...onOtherLines(undefinedNames(comparison, file), faults));
    if (faults.missed.at(-1)?.file !== file.path) toReview.push(...signatures.toReviewIn(file));
  }
  faults.missed.push(...brokenContracts(comparison), ...leftoverNames(comparison));
  const shapesOf = await openShapes(comparison);
  // Where a symbol stands for the key or the prop, its loss has been told.
  faults.missed.push(
    ...onOtherLines(lostResultKeys(comparison, shapesOf), faults, true),
    ...misfitProps(comparison, shapesOf),
  );
  faults.missed.push(...lostToFrameworks(comparison), ...(await strandedCalls(comparison)));
  const isUnread = (path: string | undefined) =>
    path !== undefined && after.tree.has(path) && before.program.fileAt(path) && !after.program.fileAt(path);
  const settle = <T extends Found<SyntaxFault>>(found: T[]) =>
    found
      .filter(({ cause }) => !isUnread(cause))
      .map((it) => withRoleDoubt(comparison, it))
      .sort(
        (a, b) => Number(Boolean(a.doubt)) - Number(Boolean(b.doubt)) || compareText(a.file, b.file) || a.line - b.line,
      );
  return {
    toReview,
    imports: settle(faults.imports),
    missed: joinLines(settle(withoutGuesses(faults.missed))),
    syntax: settle(faults.syntax),
  };
}

/** A match by name adds nothing to a bound one in the same place. */
function withoutGuesses(missed: Missed[]): Missed[] {
  const keyOf = ({ file, line, symbol }: Missed) => `${file}:${line} ${symbol}`;
  const bound = new Set(missed.filter(({ certainty }) => certainty === 'exact').map(keyOf));
  return missed.filter((it) => it.certainty !== 'name' || !bound.has(keyOf(it)));
}

/** A name that was lost is undefined too, and the loss says more. */
function onOtherLines(found: Missed[], { imports, missed }: Faults, sureOnly = false): Missed[] {
  const told = found.length > 0 ? [...imports, ...missed].filter(({ doubt }) => !sureOnly || !doubt) : [];
  const taken = new Set(told.map(({ file, line }) => `${file}:${line}`));
  return found.filter(({ file, line }) => !taken.has(`${file}:${line}`));
}

/** The names that other files can take from this one. */
function offersOf({ facts }: SourceFile): string {
  return [...facts.exports, ...facts.imports, ...facts.definitions].map(({ name }) => name).join();
}

const UNBUILT: Partial<Record<FileRole, string>> = {
  fixture: 'the file is a fixture, and may never be built',
  ignored: 'the file is ignored, and may never be built',
};

function withRoleDoubt<T extends Found<SyntaxFault>>({ after }: Comparison, fault: T): T {
  const role = after.program.fileAt(fault.file)?.role;
  // What a template lacks may come with the project that is made of it.
  const isTemplate = !fault.cause && isProjectTemplate(fault.file);
  const doubt = fault.doubt ?? (role && UNBUILT[role]) ?? (isTemplate ? 'the file may be a template' : undefined);
  return doubt ? { ...fault, doubt } : fault;
}

function joinLines(missed: Missed[]): Missed[] {
  const groups = groupBy(missed, ({ file, reason, doubt }) => `${file}\0${reason}\0${doubt}`);
  return [...groups.values()].map((group) => {
    const lines = [...new Set(group.map(({ line }) => line))];
    return lines.length > 1 ? { ...group[0]!, lines } : group[0]!;
  });
}
