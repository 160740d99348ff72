// Findings as SARIF 2.1.0, within what GitHub's code scanning accepts.
import { FINDING_KINDS, type Finding, type Place } from '@reforge/analysis/internal';
import { fromTop, type Level, levelOf, type Report, RULES, warningsOf } from './report.ts';

/** GitHub refuses a file with more results, and shows no more related locations. */
const MAX_RESULTS = 25_000;
const MAX_RELATED = 100;
const LEVELS: readonly Level[] = ['error', 'warning', 'note'];

export function toSarif(report: Report, toolVersion?: string): object {
  const gravest = LEVELS.flatMap((level) => report.findings.filter((it) => levelOf(it) === level));
  const leftOut = gravest.length - MAX_RESULTS;
  const notices = [
    ...(leftOut > 0 ? [`The ${leftOut} least grave findings are left out: a run holds ${MAX_RESULTS}.`] : []),
    ...warningsOf(report),
    ...(report.incomplete ?? []).map(({ file, reason }) => `Not fully read: ${fromTop(report, file)}: ${reason}`),
  ];
  const toolExecutionNotifications = notices.map((it) => ({ level: 'warning', message: { text: literal(it) } }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Reforge', ...(toolVersion && { semanticVersion: toolVersion }), rules: rules() } },
        columnKind: 'utf16CodeUnits',
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        results: gravest.slice(0, MAX_RESULTS).map((finding) => resultFor(report, finding)),
      },
    ],
  };
}

function rules() {
  return FINDING_KINDS.map((id) => {
    const { title, meaning, remedy, level } = RULES[id];
    return {
      id,
      shortDescription: { text: title },
      fullDescription: { text: meaning },
      help: { text: remedy },
      defaultConfiguration: { level },
      properties: { tags: ['maintainability'] },
    };
  });
}

function resultFor(report: Report, finding: Finding) {
  const { kind, message, fingerprint, confidence } = finding;
  const related = (finding.related ?? []).slice(0, MAX_RELATED);
  // GitHub shows a related location only where the message links to it.
  const links = related.map((it, at) => `[${literal(it.message)}](${at + 1})`);
  return {
    ruleId: kind,
    ruleIndex: FINDING_KINDS.indexOf(kind),
    level: levelOf(finding),
    message: { text: links.length > 0 ? `${literal(message)}. See: ${links.join(', ')}.` : `${literal(message)}.` },
    locations: [locationOf(report, finding)],
    ...(related.length > 0 && {
      relatedLocations: related.map((it, at) => ({
        id: at + 1,
        ...locationOf(report, it),
        message: { text: literal(it.message) },
      })),
    }),
    partialFingerprints: { primaryLocationLineHash: fingerprint },
    ...(confidence && { properties: { confidence } }),
  };
}

function locationOf(report: Report, { file, line, end_line, end_column }: Place) {
  const uri = fromTop(report, file).split('/').map(encodeURIComponent).join('/');
  return {
    physicalLocation: {
      artifactLocation: { uri, uriBaseId: '%SRCROOT%' },
      region: { startLine: line, startColumn: 1, endLine: end_line, endColumn: end_column },
    },
  };
}

/** In a message, square brackets make a link and braces a placeholder. */
function literal(text: string): string {
  return text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');
}
