// The file in which a team keeps the findings that it has accepted for now.
import fs from 'node:fs';
import { FINDING_KINDS, type FindingKind, type Identity, type Mark } from '@reforge/analysis/internal';
import { decodeText, messageOf, NOT_TEXT, ReforgeError, systemErrorCode } from '@reforge/host/internal';

export const BASELINE_FILE = 'reforge-baseline.json';

/** To be raised with any change that makes an older Reforge misread the file. */
const FORMAT = 2;
/** A file with no other kinds is written as format 1, which every Reforge reads. */
const FIRST_KINDS: readonly FindingKind[] = [
  'dead_code',
  'unused_files',
  'unused_exports',
  'unused_dependencies',
  'duplicates',
  'god_files',
  'circular',
];
const NAMED: readonly FindingKind[] = [
  'dead_code',
  'unused_exports',
  'unused_imports',
  'unused_dependencies',
  'undeclared_dependencies',
];
const REWRITE = 'restore it from git, or write it again with reforge check --update-baseline';

/** Throws `BASELINE_NOT_FOUND`, `BASELINE_TOO_NEW`, `NOT_A_BASELINE` or `BAD_BASELINE`. */
export function readBaseline(file: string): Identity[] {
  const text = readText(file);
  const damaged = (fault: string) => new ReforgeError('BAD_BASELINE', `${file} ${fault}`, REWRITE);
  if (text?.trim() === '') throw damaged('is empty');
  if (!text?.includes('"reforge_baseline"'))
    throw new ReforgeError('NOT_A_BASELINE', `${file} is not a Reforge baseline`, 'name another file');
  if (/^<{7} /m.test(text)) throw damaged('has an unresolved merge conflict');
  let stored: { reforge_baseline?: unknown; findings?: unknown };
  try {
    stored = JSON.parse(text);
  } catch (error) {
    throw damaged(`is not valid JSON (${messageOf(error)})`);
  }
  const { reforge_baseline: format, findings } = stored;
  if (typeof format === 'number' && format > FORMAT)
    throw new ReforgeError(
      'BASELINE_TOO_NEW',
      `${file} has format ${format}, and this Reforge reads format ${FORMAT}`,
      'upgrade Reforge',
    );
  if (format !== 1 && format !== FORMAT) throw damaged('has no valid format number under "reforge_baseline"');
  if (!Array.isArray(findings)) throw damaged('has no list under "findings"');
  return findings.map((entry, at) => {
    const identity = identityIn(entry);
    if (!identity) throw damaged(`has a bad finding, number ${at + 1}: ${JSON.stringify(entry).slice(0, 120)}`);
    return identity;
  });
}

/** Sorted, with a line for each finding or part of one, and with no line number, time or absolute path. */
export function formatBaseline(identities: readonly Identity[]): string {
  const entries = identities.map(({ kind, marks, low }) => {
    if (!hasParts(kind)) return `    ${JSON.stringify({ kind, ...ordered(marks[0]!), low })}`;
    const parts = marks.map((mark) => `      ${JSON.stringify(ordered(mark))}`).sort();
    return `    {"kind":"${kind}","parts":[\n${parts.join(',\n')}\n    ]}`;
  });
  const list = entries.length === 0 ? '[]' : `[\n${entries.sort().join(',\n')}\n  ]`;
  const format = identities.every(({ kind }) => FIRST_KINDS.includes(kind)) ? 1 : FORMAT;
  return `{\n  "reforge_baseline": ${format},\n  "findings": ${list}\n}\n`;
}

/** Undefined for anything but a regular file. */
function readText(file: string): string | undefined {
  try {
    if (!fs.statSync(file).isFile()) return undefined;
    const decoded = decodeText(fs.readFileSync(file));
    if (!decoded) throw new Error(NOT_TEXT);
    return decoded.text;
  } catch (error) {
    if (systemErrorCode(error) !== 'ENOENT')
      throw new ReforgeError('NOT_A_BASELINE', `cannot read ${file} (${messageOf(error)})`, 'name a readable file');
    throw new ReforgeError(
      'BASELINE_NOT_FOUND',
      `there is no ${file}`,
      'write it with reforge check --update-baseline',
    );
  }
}

function hasParts(kind: FindingKind): boolean {
  return kind === 'duplicates' || kind === 'circular';
}

function ordered({ file, name, lines, hash }: Mark) {
  return { file, name, lines, hash };
}

function identityIn(entry: { kind?: unknown; parts?: unknown; low?: unknown } | null): Identity | undefined {
  const kind = FINDING_KINDS.find((it) => it === entry?.kind);
  if (!entry || !kind) return undefined;
  const marks: unknown = hasParts(kind) ? entry.parts : [entry];
  if (!Array.isArray(marks) || marks.length === 0 || !marks.every(isMark)) return undefined;
  return marks[0]!.name || !NAMED.includes(kind)
    ? { kind, marks, ...(entry.low === true && { low: true }) }
    : undefined;
}

function isMark(value: Partial<Record<keyof Mark, unknown>> | null): value is Mark {
  const { file, name = '', lines = 0, hash = '' } = value ?? {};
  return [file, name, hash].every((it) => typeof it === 'string') && typeof lines === 'number';
}
