// The public API. Each function checks its arguments.

import { OPTIONS, SIGNATURE_CHANGES } from '@reforge/analysis/options';
import { CONTROL, checked, checkedAsync, is, type Rule } from '@reforge/host/arguments';
import * as workflows from './internal.ts';

export type {
  BaselineUpdate,
  CheckResult,
  CodeQualityIssue,
  CommitResult,
  Diagram,
  FixPlan,
  FixRepoResult,
  FixResult,
  Picture,
  RefactorResult,
  Remarks,
  RemoteProfile,
  RemovalResult,
  Report,
  Survey,
  WorkflowContext,
} from './internal.ts';

const context = is.options({
  ...CONTROL,
  configFile: is.path,
  allowedFolders: is.list(is.path),
  allowedCommands: is.texts,
  readOnly: is.flag,
  passesCheckpoints: is.flag,
});
const OPTIONAL = { ...OPTIONS, acceptReview: is.flag, testCommand: is.text, dryRun: is.flag };
const REFACTOR = { ...OPTIONAL, apply: is.flag, commit: is.flag };
const report = is.object({ findings: is.list(is.object({ kind: is.text, file: is.text })) });
const diagram = is.object({ boxes: is.list(is.object()), arrows: is.list(is.object()) });
const limit = is.optional(is.count);

const taking = (args: Rule) => ({ root: is.path, args, context });
const question = taking(is.options(OPTIONS));

/** Every finding, ranked, under the repository's config. */
export const scanRepo = checkedAsync(workflows.scanRepo, question);
/** The same as one flat list, with fingerprints. */
export const listFindings = checkedAsync(workflows.listFindings, question);
/** The health score, which is also saved unless the context is read-only. */
export const getHealthScore = checkedAsync(workflows.getHealthScore, { root: is.path, context });
/** What a repository is: its purpose, licence, languages and activity. */
export const repoProfile = checkedAsync(workflows.repoProfile, question);
/** Its folders and files. */
export const listTree = checkedAsync(workflows.listTree, question);
/** What its manifests declare. */
export const listDependencies = checkedAsync(workflows.listDependencies, question);
/** A file's commits and authors, and the files that change with it. */
export const fileHistory = checkedAsync(workflows.fileHistory, taking(is.object({ file: is.path }, OPTIONS)));
/** Reads and writes decision records. */
export const manageAdr = workflow(
  workflows.manageAdr,
  is.object(
    { action: is.oneOf(['create', 'list', 'get', 'update', 'supersede']) },
    { title: is.text, body: is.text, status: is.text },
  ),
);
/** Applies a diff, and undoes it if the checks get worse. */
export const writeFix = workflow(
  workflows.writeFix,
  is.object({ diff: is.text }, { ...OPTIONAL, allowedTestCommands: is.texts }),
);
/** Plans the removal of dead code; with `apply`, makes it as a verified transaction. */
export const removeDeadCode = workflow(workflows.removeDeadCode, is.options(REFACTOR));
/** The same for a rename. */
export const renameSymbol = workflow(
  workflows.renameSymbol,
  is.object({ symbol: is.text, newName: is.text }, REFACTOR),
);
/** The same for a change of a function's parameters. */
export const changeSignature = workflow(
  workflows.changeSignature,
  is.object({ symbol: is.text }, { ...REFACTOR, ...SIGNATURE_CHANGES }),
);
/** The same for a move of a file, or of some of its symbols. */
export const moveCode = workflow(workflows.moveCode, is.object({}, REFACTOR));
/** The same for a merge of duplicates. */
export const mergeDuplicates = workflow(workflows.mergeDuplicates, is.object({}, REFACTOR));
/** The same for the cuts that untie an import cycle. */
export const breakCycle = workflow(workflows.breakCycle, is.object({ file: is.path }, REFACTOR));
/** The fixes that would make a repository healthier: calls that are ready to make, and tasks. */
export const planFixes = checkedAsync(workflows.planFixes, question);
/** Makes every fix that passes the checks, and with `commit`, commits each step. */
export const fixRepo = workflow(workflows.fixRepo, is.options(REFACTOR));
/** Commits the named files, within the commit budget. */
export const commitFiles = workflow(
  workflows.commitFiles,
  is.object(
    { files: is.list(is.path) },
    { message: is.text, branch: is.text, createBranch: is.flag, confirmed: is.flag },
  ),
);
/** The gate of `reforge check`. */
export const checkRepo = workflow(
  workflows.checkRepo,
  is.options({
    ...OPTIONS,
    failOn: is.texts,
    minScore: is.number,
    baseline: is.rule('a path or false', (it) => it === false || typeof it === 'string'),
  }),
);
/** Records today's findings as known. */
export const updateBaseline = workflow(workflows.updateBaseline, is.options({ ...OPTIONS, baseline: is.path }));
/** Findings as SARIF. */
export const toSarif = checked(workflows.toSarif, { report, toolVersion: is.optional(is.text) });
/** Findings as a GitLab code quality report. */
export const toCodeQuality = checked(workflows.toCodeQuality, { report });
/** Findings as GitHub Actions annotations, one a line. */
export const toWorkflowCommands = checked(workflows.toWorkflowCommands, { report });
/** Findings as lines of Markdown. */
export const toMarkdown = checked(workflows.toMarkdown, { report, limit });
/** The graph, the findings and the score: all that the page of `reforge graph` shows. */
export const pictureRepo = checkedAsync(workflows.pictureRepo, question);
/** A picture's boxes and arrows at one level. */
export const diagramOf = checked(workflows.diagramOf, {
  map: is.object({ files: is.list(is.object()), imports: is.list(is.anything), cycles: is.list(is.object()) }),
  level: is.oneOf(workflows.DIAGRAM_LEVELS),
});
/** A diagram as lines of Graphviz. */
export const toDot = checked(workflows.toDot, { diagram });
/** A diagram as lines of Mermaid. */
export const toMermaid = checked(workflows.toMermaid, { diagram, direction: is.optional(is.oneOf(['LR', 'TB'])) });
/** The findings, the architecture, the communities and the hotspots together. */
export const surveyRepo = checkedAsync(workflows.surveyRepo, question);
/** A survey as lines of Markdown. */
export const toArchitectureReport = checked(workflows.toArchitectureReport, {
  survey: is.object({
    findings: is.list(is.object()),
    architecture: is.object(),
    communities: is.object(),
    health: is.object(),
    hotspots: is.object(),
  }),
  limit,
});

/** The arguments are spelt out, so that an editor shows them. */
function workflow<Args extends [args?: object, context?: workflows.WorkflowContext], Result>(
  run: (root: string, ...args: Args) => Promise<Result>,
  args: Rule,
) {
  type SpeltOut<Given> = Given extends object ? { [Key in keyof Given]: Given[Key] } : Given;
  type Spelt = { [At in keyof Args]: At extends '0' ? SpeltOut<Args[At]> : Args[At] };
  return checkedAsync(run as unknown as (root: string, ...args: Spelt) => Promise<Result>, taking(args));
}
