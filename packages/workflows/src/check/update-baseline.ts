// Accepts today's findings, so that a check fails only on later ones.
import fs from 'node:fs';
import path from 'node:path';
import { type Confidence, type Identity, identifyFindings } from '@reforge/analysis/internal';
import { attempt, messageOf, ReforgeError, resolveInside, writeFileAtomic } from '@reforge/host/internal';
import type { Remarks } from '../context.ts';
import { assertWritable, type WorkflowContext } from '../context.ts';
import { reading, withWarnings } from '../reading.ts';
import { BASELINE_FILE, formatBaseline, readBaseline } from './baseline-file.ts';

/** The arguments of `updateBaseline`. */
export interface BaselineArguments {
  /** Absolute, or from the working directory. Default: `reforge-baseline.json` in the root. */
  baseline?: string | undefined;
  includeTests?: boolean | undefined;
  /** `low` records those findings too. */
  minConfidence?: Confidence | undefined;
}

/** How the baseline changed. */
export interface BaselineUpdate {
  root: string;
  baseline: string;
  /** How many findings it now holds. */
  findings: number;
}

/** Entries outside the root stay. A file that is no baseline, or one of a newer format, is never replaced. */
export async function updateBaseline(
  folder: string,
  { baseline, includeTests, minConfidence }: BaselineArguments = {},
  context: WorkflowContext = {},
): Promise<BaselineUpdate & Remarks> {
  assertWritable(context);
  const filters = { includeTests, minConfidence: listedFrom(minConfidence) };
  const { root, prefix, identities, ...remarks } = await reading(identifyFindings)(folder, filters, context);
  const file = baseline === undefined ? defaultBaseline(root) : path.resolve(baseline);
  const { entries, warnings } = readOld(file);
  // The units of a knot may be packages, whose names say nothing of the root.
  const tied = new Set(
    identities.flatMap(({ kind, marks }) => (kind === 'circular' ? marks.map((it) => it.file) : [])),
  );
  const isReplaced = ({ kind, marks }: Identity) =>
    prefix === '' ||
    marks.some((it) => `${it.file}/`.startsWith(`${prefix}/`) || (kind === 'circular' && tied.has(it.file)));
  const all = [...entries.filter((it) => !isReplaced(it)), ...identities];
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    writeFileAtomic(attempt(() => fs.realpathSync(file)) ?? file, formatBaseline(all));
  } catch (error) {
    throw new ReforgeError('WRITE_FAILED', `cannot write ${file} (${messageOf(error)})`, 'name another baseline');
  }
  return withWarnings({ root, baseline: file, findings: all.length, ...remarks }, warnings);
}

/** Throws if it is a link that leads out of the root. */
export function defaultBaseline(root: string): string {
  return resolveInside(root, BASELINE_FILE).absolute;
}

/** `medium` findings are listed and recorded even where only `high` ones fail. */
export function listedFrom(minConfidence: Confidence | undefined): Confidence {
  return minConfidence === 'low' ? 'low' : 'medium';
}

function readOld(file: string): { entries: Identity[]; warnings: string[] } {
  try {
    return { entries: readBaseline(file), warnings: [] };
  } catch (error) {
    if (!(error instanceof ReforgeError)) throw error;
    if (error.code === 'BASELINE_NOT_FOUND') return { entries: [], warnings: [] };
    if (error.code === 'BAD_BASELINE') return { entries: [], warnings: [`${error.problem}, and was written afresh`] };
    throw error;
  }
}
