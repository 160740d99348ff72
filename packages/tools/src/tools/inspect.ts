// Core tools that judge and read a repository.
import * as v from 'valibot';
import { anyText, flag, oneOf, text, texts, whole } from '../schemas.ts';
import { defineTool } from '../tool.ts';

export const INSPECT_TOOLS = [
  defineTool({
    name: 'scan_repo',
    title: 'Scan a repository',
    description:
      'Find dead code, unused files and dependencies, duplicates, god files, complex functions and import cycles, from resolved ' +
      'imports and references rather than name matches. Start here for a clean-up or a first look. Lists come most ' +
      "useful first. Also gives the import graph and each subproject's test command. Check summary.coverage and " +
      'incomplete for what was not analysed. Filters narrow what is reported, never what is analysed.',
    input: {
      languages: v.optional(texts('Report only these, such as "python"')),
      paths: v.optional(texts('Report only these files, folders or globs')),
      sections: v.optional(texts('Only these keys of the result, such as "dead_code"; summary always comes')),
      include_tests: v.optional(flag('true adds duplicates in tests; false hides all findings in tests')),
      min_confidence: v.optional(oneOf(['high', 'medium', 'low'], 'Least sure dead code to list'), 'medium'),
    },
    effect: 'reads',
    refusal: {},
    // The weights follow the size of a row, so that each kind shows its first findings.
    cut: {
      weights: {
        dead_code: 4,
        duplicates: 5,
        god_files: 3,
        complex_functions: 1.5,
        unused_exports: 0.5,
        unused_imports: 0.5,
        'dep_graph.nodes': 0,
        'dep_graph.edges': 0,
      },
    },
    run({ languages, paths, sections, include_tests, min_confidence }, { workflows, root, context }) {
      const filters = { languages, paths, includeTests: include_tests, minConfidence: min_confidence };
      // Analysis owns the list of sections, and refuses any other by name.
      return workflows.scanRepo(root, { ...filters, sections: sections as never }, context);
    },
  }),
  defineTool({
    name: 'get_chunk',
    title: 'Read lines or a symbol',
    description:
      'Read part of a source file: a range of lines, or one function, class or method by name, with its doc comment. ' +
      'Cheaper than reading the whole file after scan_repo has given a line. If cut, it stops at a whole line and ' +
      'end_line says which. Binary, lock and minified files are refused.',
    input: {
      file_path: text('The file'),
      start_line: v.optional(whole(1, 'First line'), 1),
      end_line: v.optional(whole(1, 'Last line, inclusive. Default: the end')),
      symbol: v.optional(anyText('A name or Parent.name, instead of lines')),
      max_bytes: v.optional(whole(1, 'For a GitHub root. Default: 40 KB')),
    },
    effect: 'reads',
    refusal: {},
    cut: {
      weights: { source: 20 },
      texts: { source: 'lines' },
      firstLine: ({ start_line }) => Number(start_line),
      amend: ({ source, start_line }) => ({ end_line: Number(start_line) + countLines(String(source)) - 1 }),
    },
    run: ({ file_path, start_line, end_line, symbol, max_bytes }, { workflows, root, context }) =>
      workflows.getChunk(
        root,
        { filePath: file_path, startLine: start_line, endLine: end_line, symbol, maxBytes: max_bytes },
        context,
      ),
  }),
  defineTool({
    name: 'get_health_score',
    title: "Score a repository's health",
    description:
      'Score the repository from 0 to 100 for dead code, duplicates, complex functions, god files and import cycles, ' +
      'name the fixes that would gain most, and append the score to health_history. Call it before and after a clean-up. score is null if nothing ' +
      'was analysed; coverage is the share of source files that it speaks for.',
    input: {},
    effect: 'records',
    refusal: { score: null },
    run: (_, { workflows, root, context }) => workflows.getHealthScore(root, context),
  }),
  defineTool({
    name: 'score_risk',
    title: 'Score the risk of changing a symbol',
    description:
      'Before you change or delete a function, class or method: score the risk from 0 (safe) to 100, from how many ' +
      'files use it, whether tests reach it, its length, and import cycles. referenced_by lists the files to check.',
    input: {
      symbol: text('A name or Parent.name'),
      file: text('The file that defines it'),
      line: v.optional(whole(1, 'A line of the symbol, if several have that name')),
    },
    effect: 'reads',
    refusal: { score: null },
    run: (args, { workflows, root, context }) => workflows.scoreRisk(root, args, context),
  }),
  defineTool({
    name: 'infer_architecture',
    title: 'Infer the architecture',
    description:
      'For a first look at a repository: what kind of project it is, its entry points, modules and layers, with the ' +
      'evidence from manifests, frameworks and imports. Saved in memory as architecture_hypothesis.',
    input: {},
    effect: 'records',
    refusal: {},
    run: (_, { workflows, root, context }) => workflows.inferArchitecture(root, context),
  }),
];

function countLines(source: string): number {
  return source.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g)?.length ?? 0;
}
