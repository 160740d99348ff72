// Everything that a change broke, wherever it lies.
import { groupBy } from '../../base/collections.ts';
import { compareText } from '../../base/paths.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Comparison } from '../compare/comparison.ts';
import { brokenImports } from './broken-imports.ts';
import { brokenContracts } from './contracts.ts';
import { lostToOtherBuilds, strayImports } from './go-faults.ts';
import { leftoverNames } from './leftover-names.ts';
import { lostProperties } from './lost-properties.ts';
import { lostReferences, mayHaveLost } from './lost-references.ts';
import type { BrokenImport, Found, MissedDependent, SyntaxFault, Validation } from './result.ts';
import { SignatureChanges } from './signatures.ts';
import { syntaxErrors } from './syntax-errors.ts';

export interface Faults {
  imports: Found<BrokenImport>[];
  missed: Found<MissedDependent>[];
  syntax: Found<SyntaxFault>[];
  toReview: Found<NonNullable<Validation['needs_review']>[number]>[];
}

/** Sure ones first, then by place. */
export function findFaults(comparison: Comparison): Faults {
  const { before, after, changed, edited } = comparison;
  const signatures = new SignatureChanges(comparison);
  const isOnlyEdited = [...changed].every((it) => before.program.fileAt(it) && after.program.fileAt(it));
  const changedFiles = new Set(edited);
  const mayBreakImports = (file: SourceFile) =>
    !isOnlyEdited || after.importEdges(file).some(({ to }) => changedFiles.has(to));
  const hasOtherExports =
    !isOnlyEdited || edited.some((file) => offersOf(file) !== offersOf(comparison.oldFile(file)!));
  const faults: Faults = { imports: [], missed: [], syntax: syntaxErrors(comparison), toReview: [] };
  for (const file of after.files) {
    const old = changedFiles.has(file) ? undefined : comparison.oldFile(file);
    const isSuspect = !old || mayHaveLost(comparison, file, old);
    if (isSuspect || (hasOtherExports && mayBreakImports(file)))
      faults.imports.push(...brokenImports(comparison, file));
    if (isSuspect) faults.missed.push(...lostReferences(comparison, file));
    if (!old && file.language === 'go') {
      faults.imports.push(...strayImports(comparison, file));
      faults.missed.push(...lostToOtherBuilds(comparison, file));
    }
    faults.missed.push(...lostProperties(comparison, file));
    faults.missed.push(...signatures.missedIn(file));
    if (faults.missed.at(-1)?.file !== file.path) faults.toReview.push(...signatures.toReviewIn(file));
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
    ...faults,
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

function joinLines(missed: Found<MissedDependent>[]): Found<MissedDependent>[] {
  const groups = groupBy(missed, ({ file, reason, doubt }) => `${file}\0${reason}\0${doubt}`);
  return [...groups.values()].map((group) => {
    const lines = [...new Set(group.map(({ line }) => line))];
    return lines.length > 1 ? { ...group[0]!, lines } : group[0]!;
  });
}
