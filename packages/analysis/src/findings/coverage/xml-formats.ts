// Reads Cobertura's XML, which many tools write, and JaCoCo's, which Kover writes too.
import { XMLParser } from 'fast-xml-parser';
import { asList, asText, textsIn, valueAt } from '../../base/loose-data.ts';
import { joinPath } from '../../base/paths.ts';
import { CoverageReport, markLine } from './report.ts';

const ATTRIBUTES = new Set(['filename', 'name', 'number', 'hits', 'nr', 'ci']);

/** Undefined if it is XML of another kind. */
export function readXmlReport(text: string): CoverageReport | undefined {
  const parser = new XMLParser({
    ignoreAttributes: (name) => !ATTRIBUTES.has(name),
    attributeNamePrefix: '',
    parseTagValue: false,
    // These repeat the lines of their file, and are most of a report.
    stopNodes: ['*.methods', '*.method'],
  });
  const document: unknown = parser.parse(text, true);
  if (valueAt(document, 'coverage', 'packages') !== undefined) return readCobertura(valueAt(document, 'coverage'));
  const report = new CoverageReport('jacoco');
  addJacocoGroup(report, valueAt(document, 'report'));
  return report.files.size > 0 ? report : undefined;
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

/** A file is named by its package and its base name. `ci` counts the instructions of a line that ran. */
function addJacocoGroup(report: CoverageReport, group: unknown): void {
  for (const inner of elements(group, 'group')) addJacocoGroup(report, inner);
  for (const folder of elements(group, 'package')) {
    for (const entry of elements(folder, 'sourcefile')) {
      const file = report.file(joinPath(asText(valueAt(folder, 'name')), asText(valueAt(entry, 'name'))));
      for (const line of elements(entry, 'line'))
        markLine(file, Number(valueAt(line, 'nr')), Number(valueAt(line, 'ci')) > 0);
    }
  }
}

function elements(parent: unknown, ...tags: string[]): unknown[] {
  return tags.reduce((found, tag) => found.flatMap((it) => asList(valueAt(it, tag))), [parent]);
}
