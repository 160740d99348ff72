// Checks real commits against their parents, and holds each result against a plain scan of the parent's own checkout.
import { dialectOf } from '@reforge/parser/internal';
import { checkRepo, type Finding, listFindings } from '@reforge/workflows/internal';
import { type Checkout, git } from '../checkouts.ts';
import { checkOut, inScratchClone } from '../scratch.ts';

export interface Step {
  commit: string;
  /** What a check with no base would list. */
  standing: number;
  reported: Finding[];
  passed: boolean;
  /** Reported, although the parent had it, or although git shows no added line in any of its copies. */
  stale: Finding[];
  /** Not reported, although the parent had no such fingerprint: taken for moved, renamed or reshaped. */
  excused: Finding[];
}

/** Replays, oldest first, the latest commits of the first-parent line that change a source file. */
export function replay(checkout: Checkout, count: number): Promise<Step[]> {
  return inScratchClone(checkout, async (root) => {
    const scanAt = async (commit: string) => {
      checkOut(root, commit);
      return (await listFindings(root, {})).findings;
    };
    const steps: Step[] = [];
    let last = { commit: '', findings: [] as Finding[] };
    for (const [commit, parent] of sourceCommits(root, count).reverse()) {
      const before = last.commit === parent ? last.findings : await scanAt(parent);
      last = { commit, findings: await scanAt(commit) };
      const { findings: reported, passed } = await checkRepo(root, { base: parent, baseline: false });
      const [had, listed] = [before, reported].map((all) => new Set(all.map(({ fingerprint }) => fingerprint)));
      const isStale = (it: Finding) =>
        it.kind === 'duplicates' ? !hasAddedLine(root, parent, it) : had!.has(it.fingerprint);
      steps.push({
        commit,
        standing: last.findings.length,
        reported,
        passed,
        stale: reported.filter(isStale),
        excused: last.findings.filter(({ fingerprint }) => !had!.has(fingerprint) && !listed!.has(fingerprint)),
      });
    }
    return steps;
  });
}

/** Each with its first parent, newest first. */
function sourceCommits(root: string, count: number): [string, string][] {
  const found: [string, string][] = [];
  for (const line of git(root, 'rev-list', '--first-parent', '--parents', 'HEAD').split('\n')) {
    const [commit, parent] = line.split(' ');
    if (!commit || !parent || found.length === count) break;
    const files = git(root, 'diff-tree', '-r', '-z', '--name-only', parent, commit).split('\0');
    if (files.some((file) => dialectOf(file))) found.push([commit, parent]);
  }
  return found;
}

function hasAddedLine(root: string, parent: string, clone: Finding): boolean {
  return [clone, ...(clone.related ?? [])].some(({ file, line, end_line }) => {
    const diff = git(root, '--literal-pathspecs', 'diff-tree', '-U0', parent, 'HEAD', '--', file);
    const hunks = [...diff.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm)];
    return hunks.some(([, start, length = 1]) => +length > 0 && +start! <= end_line && +start! + +length > line);
  });
}
