// Reads Go's cover profiles, whose paths start with the name of a module.
import { isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import { CoverageReport, type CoverageTools, markLine } from '../contract/coverage.ts';

/** `file:line.column,line.column statements count` */
const GO_BLOCK = /^(.+):(\d+)\.\d+,(\d+)\.\d+\s+(\d+)\s+(\d+)$/;
const MAX_BLOCK_LINES = 100_000;
const NO_STATEMENT = /^[{}()]*,?\s*(?:\/\/.*)?$/;

export const coverage: CoverageTools = {
  reportName: /^(?:.+\.coverprofile|(?:c|cp|profile)\.out)$/i,
  read: ({ text }) => (/^mode:\s+(?:set|count|atomic)\b/.test(text) ? readGoProfile(text) : undefined),
  filesMeant({ projects, tree }, path) {
    const files = projects
      .filter(({ ecosystem, name }) => ecosystem === 'go' && name && isWithin(name, path))
      .map(({ root, name }) => joinPath(root, relativeTo(name, path)));
    return files.length > 0 ? files.filter((it) => tree.has(it)) : undefined;
  },
};

/** Go counts blocks of statements, so every line of a block is marked, comments and braces too. */
function readGoProfile(text: string): CoverageReport {
  const report = new CoverageReport('go');
  report.isCode = (line = '') => !NO_STATEMENT.test(line.trim());
  // Profiles are often joined with `cat`, which repeats the header.
  for (const line of text
    .split(/\r\n?|\n/)
    .map((it) => it.trim())
    .filter((it) => it && !it.startsWith('mode:'))) {
    const [, path, first, last, statements, count] = GO_BLOCK.exec(line) ?? [];
    if (!path || Number(last) - Number(first) > MAX_BLOCK_LINES) throw new Error(`"${line.slice(0, 80)}" is no block`);
    const file = report.file(path);
    if (statements === '0') continue;
    for (let at = 0; at <= Number(last) - Number(first); at++) markLine(file, Number(first) + at, Number(count) > 0);
  }
  return report;
}
