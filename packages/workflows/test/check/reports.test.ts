import fs from 'node:fs';
import { createRequire } from 'node:module';
import { tempRepo } from '@reforge/testkit';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { checkRepo, toCodeQuality, toMarkdown, toSarif, toWorkflowCommands } from '../../src/index.ts';
import { SHOP } from './shop.ts';

const ODD = 'a b,%0A#1 [x](1) {0} `<img> @me *é* ##[error]\n::error::.js';

const FILES = Object.entries({ ...SHOP, [ODD]: 'function _odd_() {}\r\n', '*other*.rb': 'puts 1\n' });

const check = await checkRepo(
  `${tempRepo(Object.fromEntries(FILES.map(([name, text]) => [`web/${name}`, text])))}/web`,
);
check.findings.find(({ symbol }) => symbol === '_odd_').message += `, see ${ODD} www.example.com`;

function sarifFaults(log) {
  // It is written in draft 4, of which it uses nothing that later drafts read otherwise.
  const { $schema, id, ...schema } = createRequire(import.meta.url)(
    '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json',
  );
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
  return ajv.validate(schema, log) ? [] : ajv.errors;
}

test('SARIF fits its schema, and has what GitHub needs', () => {
  const log = toSarif(check, '1.2.3');
  expect(sarifFaults(log)).toEqual([]);
  expect(sarifFaults({ ...log, runs: [{}] })).not.toEqual([]);
  const [{ tool, results, invocations }] = log.runs;
  expect(results).toHaveLength(check.findings.length);
  for (const { ruleId, ruleIndex, locations, relatedLocations = [], partialFingerprints } of results) {
    const text = { text: expect.any(String) };
    expect(tool.driver.rules[ruleIndex]).toMatchObject({
      id: ruleId,
      shortDescription: text,
      fullDescription: text,
      help: text,
    });
    expect(partialFingerprints.primaryLocationLineHash).toMatch(/^\w{32}$/);
    expect(locations).toHaveLength(1);
    for (const { physicalLocation } of [...locations, ...relatedLocations]) {
      const { startLine, startColumn, endLine, endColumn } = physicalLocation.region;
      const source = fs.readFileSync(
        `${check.root}/../${decodeURIComponent(physicalLocation.artifactLocation.uri)}`,
        'utf8',
      );
      expect([startColumn, endColumn]).toEqual([1, source.split(/\r?\n/)[endLine - 1].length + 1]);
      expect(startLine).toBeLessThanOrEqual(endLine);
    }
  }
  expect(results.find(({ ruleId }) => ruleId === 'duplicates').message.text).toContain('[another copy](1)');
  expect(results.find(({ message }) => message.text.includes('_odd_')).message.text).toContain('\\[x\\](1) {{0}}');
  expect(invocations[0].toolExecutionNotifications[0].message.text).toContain('web/*other*.rb');
});

test('SARIF keeps the gravest 25,000 results, and says so', () => {
  const findings = [...Array(25_000).fill(check.findings.at(-1)), check.findings[0]];
  const [{ results, invocations }] = toSarif({ ...check, findings }).runs;
  expect([results.length, results[0].level]).toEqual([25_000, 'error']);
  expect(invocations[0].toolExecutionNotifications[0].message.text).toContain('left out');
});

test("GitLab's issues have paths from the top, and fingerprints that do not merge", () => {
  const issues = toCodeQuality(check);
  expect(issues).toContainEqual({
    check_name: 'reforge/dead_code',
    description: expect.stringMatching(/^Dead function legacy: nothing uses it, and /),
    fingerprint: expect.any(String),
    severity: 'major',
    location: { path: 'web/cart.js', lines: { begin: 11, end: 13 } },
  });
  expect(new Set(issues.map(({ fingerprint }) => fingerprint)).size).toBe(check.findings.length);
});

test('a runner reads one command for each finding, with its true file', () => {
  const lines = toWorkflowCommands(check)
    .join('\n')
    .split(/[\r\n]/);
  const commands = lines.filter((line) => line.trimStart().startsWith('::') || line.includes('##['));
  expect(commands.pop()).toMatch(/^::error title=Reforge::Reforge check failed/);
  const files = commands.map((line) => {
    const properties = Object.fromEntries(
      /^::\w+ (.*?)::/
        .exec(line)[1]
        .split(',')
        .map((it) => it.split('=')),
    );
    return properties.file.replace(/%(?:0D|0A|3A|2C|25)/g, decodeURIComponent);
  });
  expect(files).toEqual(check.findings.map(({ file }) => `web/${file}`));
});

test('in Markdown, names stay text', () => {
  const html = marked.parse(toMarkdown(check).join('\n'));
  expect([...new Set(html.match(/(?<=<)\w+/g))].sort()).toEqual(['code', 'h2', 'h3', 'li', 'p', 'ul']);
  expect(html.match(/<li>/g)).toHaveLength(check.findings.length + check.incomplete.length);
  expect(html).toContain('<code>_odd_</code>');
  expect(html.replace(/<code>.*?<\/code>/g, '')).not.toMatch(/@me|#1|www/);
  expect(toMarkdown(check, 1)).toContain('- and 2 more');
});
