// Everything that a change broke, wherever it lies.
import { groupBy } from '../../base/collections.ts';
import { compareText } from '../../base/paths.ts';
import type { Comparison } from '../../graph/comparison.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Faults, Found, Missed, SyntaxFault } from '../../languages/contract/faults.ts';
import { brokenImports } from './broken-imports.ts';
import { brokenContracts } from './contracts.ts';
import { leftoverNames } from './leftover-names.ts';
import { lostReferences, mayHaveLost } from './lost-references.ts';
import { rulesOf } from './rules.ts';
import { type Review, SignatureChanges } from './signatures.ts';
import { syntaxErrors } from './syntax-errors.ts';

/** Sure ones first, then by place. */
export function findFaults(comparison: Comparison): Faults & { toReview: Review[] } {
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
    if (faults.missed.at(-1)?.file !== file.path) toReview.push(...signatures.toReviewIn(file));
  }
  faults.missed.push(...brokenContracts(comparison), ...leftoverNames(comparison));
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
    missed: joinLines(settle(faults.missed)),
    syntax: settle(faults.syntax),
  };
}

/** The names that other files can take from this one. */
function offersOf({ facts }: SourceFile): string {
  return [...facts.exports, ...facts.imports, ...facts.definitions].map(({ name }) => name).join();
}

function withRoleDoubt<T extends SyntaxFault>({ after }: Comparison, fault: T): T {
  const role = after.program.fileAt(fault.file)?.role;
  const isBuilt = role !== 'fixture' && role !== 'ignored';
  return isBuilt || fault.doubt
    ? fault
    : { ...fault, doubt: `the file is ${role === 'fixture' ? 'a fixture' : 'ignored'}, and may never be built` };
}

function joinLines(missed: Missed[]): Missed[] {
  const groups = groupBy(missed, ({ file, reason, doubt }) => `${file}\0${reason}\0${doubt}`);
  return [...groups.values()].map((group) => {
    const lines = [...new Set(group.map(({ line }) => line))];
    return lines.length > 1 ? { ...group[0]!, lines } : group[0]!;
  });
}
