// Reads a coverage report, in the format that its content shows, and keeps it while the file stays the same.
import { messageOf } from '@reforge/host/internal';
import { XMLParser } from 'fast-xml-parser';
import { asTable, asText, type Table, textsIn, valueAt } from '../../base/loose-data.ts';
import { readText, type Unreadable } from '../../base/read-file.ts';
import { CoverageReport, elements, type FileCoverage, markLine } from '../../languages/contract/coverage.ts';
import { SUPPORTS } from '../../languages/index.ts';
import type { ReportFile } from './find-reports.ts';

/** Undefined for a file that only has the name of a report. */
type Reading = CoverageReport | Unreadable | undefined;

const MAX_KEPT = 32;
const XML_ATTRIBUTES = new Set([
  'filename',
  'number',
  'hits',
  ...SUPPORTS.flatMap((it) => it.coverage.xmlAttributes ?? []),
]);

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
    const json = text.startsWith('{') ? asTable(JSON.parse(text)) : {};
    const xml = text.startsWith('<') ? parseXml(text) : {};
    if (valueAt(xml, 'coverage', 'packages') !== undefined) return readCobertura(xml.coverage);
    for (const { coverage } of SUPPORTS) {
      const report = coverage.read?.({ text, json, xml });
      if (report) return report;
    }
    return !/^[{<]/.test(text) && /^[ \t]*SF:/m.test(text) ? readLcov(text) : undefined;
  } catch (error) {
    return { reason: messageOf(error).split('\n')[0]! };
  }
}

function parseXml(text: string): Table {
  return new XMLParser({
    ignoreAttributes: (name) => !XML_ATTRIBUTES.has(name),
    attributeNamePrefix: '',
    parseTagValue: false,
    // These repeat the lines of their file, and are most of a report.
    stopNodes: ['*.methods', '*.method'],
  }).parse(text, true);
}

function readCobertura(coverage: unknown): CoverageReport {
  const report = new CoverageReport('cobertura');
  report.sources = textsIn(valueAt(coverage, 'sources', 'source')).map((it) => it.replaceAll('\\', '/'));
  for (const entry of elements(coverage, 'packages', 'package', 'classes', 'class')) {
    const file = report.file(asText(valueAt(entry, 'filename')));
    for (const line of elements(entry, 'lines', 'line'))
      markLine(file, Number(valueAt(line, 'number')), Number(valueAt(line, 'hits')) > 0);
  }
  return report;
}

function readLcov(text: string): CoverageReport {
  const report = new CoverageReport('lcov');
  let file: FileCoverage | undefined;
  for (const line of text.split(/\r\n?|\n/).map((it) => it.trim())) {
    if (line.startsWith('SF:')) file = report.file(line.slice(3).trim());
    else if (line === 'end_of_record') file = undefined;
    else if (file && line.startsWith('DA:')) {
      const [number, hits] = line.slice(3).split(',').map(Number);
      if (!Number.isFinite(number! + hits!)) throw new Error(`"${line.slice(0, 40)}" is no line number and count`);
      markLine(file, number!, hits! > 0);
    }
  }
  if (file) throw new Error('it ends in the middle of a record');
  return report;
}
