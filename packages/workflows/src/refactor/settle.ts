// Asks the project's compiler which of a rename's uncertain sites mean the symbol.
import fs from 'node:fs';
import path from 'node:path';
import type { PlannedFile, RenamePlan, Settled, UncertainSite } from '@reforge/analysis/internal';
import { decodeText, encodeText } from '@reforge/host/internal';
import type { Diagnose } from './carry-out.ts';

type Diagnostic = NonNullable<Awaited<ReturnType<Diagnose>>>['diagnostics'][number];

/** Go, Cargo and Maven stop at the first package that fails, and one error can hide the next, so each step may repeat. */
const MAX_ROUNDS = 4;

/**
 * A site that fails once the certain ones are renamed was meant. Silence proves nothing, since the compiler may not
 * check the site at all, so each of the others is given a name that exists nowhere: if that fails, it is checked.
 */
export async function settle(
  replan: (settled: Settled) => Promise<RenamePlan>,
  diagnose: Diagnose | undefined,
  acceptsReview = false,
): Promise<RenamePlan> {
  const settled = new Map<string, boolean>();
  let plan = await replan(settled);
  const isRefusedAnyway = plan.needsReader && !acceptsReview;
  if (!diagnose || isRefusedAnyway || !plan.uncertain.some(({ isOpen }) => isOpen)) return plan;
  for (let round = 1; ; round++) {
    const report = await diagnose(plan.edits);
    if (!report) return plan;
    if (report.diagnostics.length === 0) break;
    const meant = blamedSites(plan, report.diagnostics);
    // While an error stands, no silence can be trusted.
    if (meant.length === 0 || round > MAX_ROUNDS) return plan;
    for (const { id } of meant) settled.set(id, true);
    plan = await replan(settled);
  }
  // Once the review is accepted, a shorter list is not worth more runs.
  const cleared = acceptsReview ? [] : await probe(plan, diagnose);
  for (const { id } of cleared) settled.set(id, false);
  return cleared.length > 0 ? replan(settled) : plan;
}

/** For each error that has the old name: the site on its line, or the nearest of several. */
function blamedSites({ uncertain, oldName }: RenamePlan, diagnostics: readonly Diagnostic[]): UncertainSite[] {
  const sitesByLine = new Map<string, UncertainSite[]>();
  for (const site of uncertain.filter(({ clearedBy }) => clearedBy === 'here' || clearedBy === 'anywhere'))
    sitesByLine.set(placeOf(site), [...(sitesByLine.get(placeOf(site)) ?? []), site]);
  return diagnostics.flatMap((diagnostic) => {
    const sites = wordsOf(diagnostic).includes(oldName) ? (sitesByLine.get(placeOf(diagnostic)) ?? []) : [];
    const { column } = diagnostic;
    if (column === undefined) return sites.length === 1 ? sites : [];
    return sites.toSorted((a, b) => Math.abs(a.column - column) - Math.abs(b.column - column)).slice(0, 1);
  });
}

/** The open sites that the compiler is seen to check. */
async function probe(plan: RenamePlan, diagnose: Diagnose): Promise<UncertainSite[]> {
  const cleared: UncertainSite[] = [];
  let open = plan.uncertain.filter(({ isOpen }) => isOpen);
  for (let round = 1; round <= MAX_ROUNDS && open.length > 0; round++) {
    const probes = new Map(open.map((site, index) => [`${plan.oldName}Probe${index}x`, site]));
    const report = await diagnose(withProbes(plan, probes));
    if (!report) break;
    const checked = new Set(open.filter((it) => it.clearedBy === 'compiled' && report.compiled.has(it.file)));
    for (const diagnostic of report.diagnostics) {
      for (const site of wordsOf(diagnostic).flatMap((word) => probes.get(word) ?? []))
        if (site.clearedBy === 'anywhere' || placeOf(site) === placeOf(diagnostic)) checked.add(site);
    }
    cleared.push(...checked);
    open = open.filter((it) => !checked.has(it));
    // With no error, nothing stopped the compiler early, and another round would say the same.
    if (checked.size === 0 || report.diagnostics.length === 0) break;
  }
  return cleared;
}

/** The plan's edits, with each site given its made-up name. */
function withProbes({ root, edits, oldName }: RenamePlan, probes: ReadonlyMap<string, UncertainSite>): PlannedFile[] {
  const probed = new Map(edits.map((it) => [it.file, it]));
  for (const file of new Set([...probes.values()].map((it) => it.file))) {
    const bytes = probed.get(file)?.after ?? fs.readFileSync(path.join(root, file));
    const decoded = decodeText(bytes)!;
    let text = '';
    let end = 0;
    const own = [...probes].filter(([, site]) => site.file === file).sort((a, b) => a[1].offset - b[1].offset);
    for (const [name, { offset, isShorthand }] of own) {
      text += decoded.text.slice(end, offset) + (isShorthand ? `${name}: ${oldName}` : name);
      end = offset + oldName.length;
    }
    const after = encodeText({ ...decoded, text: text + decoded.text.slice(end) })!;
    probed.set(file, { file, before: bytes, ...probed.get(file), after });
  }
  return [...probed.values()];
}

function placeOf({ file, line }: { file: string; line: number }): string {
  return `${file}:${line}`;
}

function wordsOf({ message }: Diagnostic): string[] {
  return message.match(/[\p{ID_Continue}$#]+/gu) ?? [];
}
