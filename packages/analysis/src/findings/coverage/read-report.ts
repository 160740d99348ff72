// Reads a coverage report, in the format that its content shows, and keeps it while the file stays the same.
import { messageOf } from '@reforge/host';
import { readText, type Unreadable } from '../../base/read-file.ts';
import type { ReportFile } from './find-reports.ts';
import { readJsonReport } from './json-formats.ts';
import type { CoverageReport } from './report.ts';
import { readGoProfile, readLcov } from './text-formats.ts';
import { readXmlReport } from './xml-formats.ts';

/** Undefined for a file that only has the name of a report. */
type Reading = CoverageReport | Unreadable | undefined;

const MAX_KEPT = 32;

/** Least recently used first. */
const readings = new Map<string, { stamp: string; reading: Reading }>();

export function readReport(top: string, { path, stamp }: ReportFile): Reading {
  const absolute = `${top}/${path}`;
  const known = readings.get(absolute);
  const entry = known?.stamp === stamp ? known : { stamp, reading: read(absolute) };
  readings.delete(absolute);
  readings.set(absolute, entry);
  if (readings.size > MAX_KEPT) readings.delete(readings.keys().next().value!);
  return entry.reading;
}

function read(absolute: string): Reading {
  const content = readText(absolute);
  if (typeof content !== 'string') return content;
  const text = content.trimStart();
  if (!text) return { reason: 'it is empty' };
  try {
    if (text.startsWith('{')) return readJsonReport(text);
    if (text.startsWith('<')) return readXmlReport(text);
    if (/^mode:\s+(?:set|count|atomic)\b/.test(text)) return readGoProfile(text);
    return /^[ \t]*SF:/m.test(text) ? readLcov(text) : undefined;
  } catch (error) {
    return { reason: messageOf(error).split('\n')[0]! };
  }
}
