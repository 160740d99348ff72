// Findings as GitHub Actions workflow commands, which a runner turns into annotations.
import { harmless } from '@reforge/host/internal';
import { circumstances, fromTop, headline, levelOf, type Report, RULES, warningsOf } from './report.ts';

const COMMANDS = { error: 'error', warning: 'warning', note: 'notice' } as const;

/** A line for each finding, then the verdict. */
export function toWorkflowCommands(report: Report): string[] {
  const annotations = report.findings.map((finding) => {
    const { kind, line, end_line, message } = finding;
    const file = fromTop(report, finding.file);
    const properties = `title=${property(`Reforge: ${RULES[kind].title}`)},file=${property(file)},line=${line},endLine=${end_line}`;
    // The log shows the message alone, and only the first few of a step's findings become annotations.
    return `::${COMMANDS[levelOf(finding)]} ${properties}::${data(`${file}:${line}: ${message}`)}`;
  });
  const hasFailed = 'passed' in report && !report.passed;
  return [
    ...annotations,
    ...warningsOf(report).map((warning) => `::warning title=Reforge::${data(warning)}`),
    ...(report.incomplete ?? []).map(({ file, reason }) =>
      harmless(`Not fully read: ${fromTop(report, file)}: ${reason}`),
    ),
    harmless(circumstances(report).join(' ')),
    hasFailed ? `::error title=Reforge::${data(headline(report))}` : headline(report),
  ];
}

function data(text: string): string {
  return harmless(text).replaceAll('%', '%25');
}

/** The runner decodes these, and looks for no second command in the line. So only controls change a file's name. */
function property(text: string): string {
  return text.replace(/[%\r\n:,]/g, encodeURIComponent).replace(/[^ -~]+/g, harmless);
}
