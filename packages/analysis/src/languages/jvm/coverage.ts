// Reads JaCoCo's XML, which Kover writes too.
import { asText, valueAt } from '../../base/loose-data.ts';
import { baseName, joinPath } from '../../base/paths.ts';
import { words } from '../../graph/framework-rule.ts';
import type { Graph } from '../../graph/graph.ts';
import { CoverageReport, type CoverageTools, elements, markLine } from '../contract/coverage.ts';

export const coverage: CoverageTools = {
  folders: words(
    'build/reports/jacoco build/reports/jacoco/* build/reports/kover build/reports/coverage/*/* build/jacoco target/site/*',
  ),
  reportName: /jacoco.*\.xml$/i,
  own: {
    files: /\.(?:java|kt)$/,
    folders: ['*/target/site/jacoco-aggregate'],
    rawData: /^(?:jacoco|test)\.exec$/,
    convertWith: '`mvn jacoco:report` or `gradle jacocoTestReport`',
  },
  xmlAttributes: ['name', 'nr', 'ci'],
  read({ xml }) {
    const report = new CoverageReport('jacoco');
    report.filesMeant = filesInPackage;
    // Kotlin numbers the lines of inlined functions on from the file's last.
    report.isCode = (line) => line !== undefined;
    addJacocoGroup(report, xml.report);
    return report.files.size > 0 ? report : undefined;
  },
};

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

/** A Kotlin file need not lie in its package's folder. */
function filesInPackage({ tree, program }: Graph, path: string): string[] {
  const packageOf = (file: string) => program.fileAt(file)?.facts.packageName.replaceAll('.', '/') ?? '';
  return tree.named(baseName(path)).filter((it) => joinPath(packageOf(it), baseName(it)) === path);
}
