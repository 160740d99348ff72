// The commands and their options. Each command loads its own code, so that none pays for another's.
import fs from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import { defineSetupCommands } from './setup-commands.ts';

/** A command that has an exit status of its own gives it to `report`. */
export function defineProgram(report: (status: number) => void): Command {
  const { version } = JSON.parse(fs.readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  const program = new Command('reforge')
    .description('Understand a repository and change it safely.')
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();

  findingsCommand(program, 'scan', 'find dead code, duplicates, god files and import cycles')
    .addOption(choice('--min-confidence <level>', 'least sure dead code to list', ['medium', 'high', 'low']))
    .action(async (folder, flags) => (await import('./commands/scan.ts')).scan(folder, { ...flags, version }));

  findingsCommand(program, 'check', 'fail on findings, on new findings only, or on a low score')
    .option('--fail-on <kinds>', FAIL_ON_HELP, repeated)
    .addOption(choice('--min-confidence <level>', 'least sure finding that fails', ['high', 'medium', 'low']))
    .option('--min-score <n>', 'fail if the health score is under this', decimal)
    .option('--base <ref>', 'count only what came after the merge base with this branch or commit')
    .option('--baseline <file>', 'count only what this file lacks (default: reforge-baseline.json, if there is one)')
    .option('--no-baseline', 'ignore reforge-baseline.json')
    .addOption(
      new Option('--update-baseline', 'write all findings to the baseline').conflicts(['base', 'path', 'language']),
    )
    .action(async (folder, flags) =>
      report(await (await import('./commands/check.ts')).check(folder, { ...flags, version })),
    );

  reportCommand(program, 'health', 'score a repository from 0 to 100, and add the score to its history')
    .option('--no-save', 'write nothing')
    .action(async (folder, flags) => (await import('./commands/health.ts')).health(folder, flags));

  reportCommand(program, 'fix', 'fix dead code, cycles, duplicates and god files; shows the plan by default')
    .option('--apply', 'make every fix that passes the builds and tests, until none is left')
    .option('--commit', 'apply, and commit each step')
    .option('--only <kinds>', 'dead_code, circular, duplicates, god_files or complex_functions, with commas', repeated)
    .option('--path <path>', 'fix only this file, folder or glob; repeatable', repeated)
    .option('--test-command <command>', "run this at the root instead of each subproject's tests")
    .option('--allow-command <command>', 'add a test command to the allowlist; repeatable', repeated)
    .option('--limit <n>', 'fixes and tasks to list; 0 for all', wholeNumber, 10)
    .action(async (folder, flags) => report(await (await import('./commands/fix.ts')).fix(folder, flags)));

  reportCommand(program, 'clean', 'remove unused code, imports and dependencies, tested; shows the plan by default')
    .option('--apply', 'make the change, keeping whatever the checks turn out to need')
    .option('--commit', 'apply, and make commits of a size that can be reviewed')
    .addOption(choice('--min-confidence <level>', 'least sure finding to remove', ['high', 'medium', 'low']))
    .option('--symbol <name>', 'remove only this, even if it is uncommitted or was kept; repeatable', repeated)
    .option('--path <path>', 'clean only this file, folder or glob; repeatable', repeated)
    .option('--test-command <command>', "run this at the root instead of each subproject's tests")
    .option('--allow-command <command>', 'add a test command to the allowlist; repeatable', repeated)
    .option('--accept-review', 'apply even if places are left for review')
    .option('--diff', 'print the diff after applying too')
    .option('--no-diff', 'only list what goes')
    .action(async (folder, flags) => report(await (await import('./commands/clean.ts')).clean(folder, flags)));

  folderCommand(program, 'report', 'describe the architecture in Markdown: layers, communities, hotspots, findings')
    .option('--limit <n>', 'communities, hotspots and findings of each kind; 0 for all', wholeNumber, 10)
    .option('-o, --output <file>', 'write to this file instead of stdout')
    .action(async (folder, flags) => (await import('./commands/report.ts')).report(folder, flags));

  folderCommand(program, 'graph', 'draw the code as a page to explore, or as JSON, DOT or Mermaid')
    .addOption(choice('--format <format>', 'what to make', ['html', 'json', 'dot', 'mermaid']))
    .option('--min-degree <n>', 'leave out files that are joined to fewer other files', wholeNumber, 0)
    .addOption(
      new Option('--level <level>', 'what a box is in DOT or Mermaid').choices(['file', 'folder', 'community']),
    )
    .option('-o, --output <file>', 'where to write; - for stdout (default: reforge-graph.html for html, else stdout)')
    .action(async (folder, flags) => (await import('./commands/graph.ts')).graph(folder, flags));

  program
    .command('call')
    .description('run any tool and print its result as JSON')
    .argument('[tool]', 'leave out to list the tools')
    .argument('[json]', "the tool's arguments, or - to read them from stdin")
    .option('--root <dir>', 'root of a call that names none (default: CLAUDE_PROJECT_DIR, else this folder)')
    .option('--config <file>', CONFIG_HELP)
    .option('--allow-command <command>', 'add a test command to the allowlist; repeatable', repeated)
    .option('--read-only', 'refuse tools that write, and save nothing')
    .action(async (tool, json, flags) => report(await (await import('./commands/call.ts')).call(tool, json, flags)));

  defineSetupCommands(program, report);

  program
    .command('mcp')
    .description('serve the tools to an MCP client over stdio')
    .argument('[options...]')
    .helpOption(false)
    .allowUnknownOption()
    .action(async (options) => (await import('@reforge/mcp-server')).runServer(options, 'reforge mcp'));

  return program;
}

const CONFIG_HELP = "use this reforge.toml instead of the repository's own";

const FAIL_ON_HELP =
  'dead_code, unused_files, unused_dependencies, circular, boundary_violations, duplicates, god_files, complex_functions, unused_exports, unused_imports, undeclared_dependencies, all or none, with commas (default: the first five, or none with --min-score)';

function findingsCommand(program: Command, name: string, description: string): Command {
  return reportCommand(program, name, description, ['sarif', 'gitlab', 'github', 'markdown'])
    .option('--limit <n>', 'findings of each kind in a text or Markdown report; 0 for all', wholeNumber, 10)
    .option('--language <name>', 'report only this language; repeatable', repeated)
    .option('--path <path>', 'report only this file, folder or glob; repeatable', repeated)
    .option('--tests', 'also report duplicates in tests')
    .option('--no-tests', 'hide findings in tests; their uses still count');
}

function reportCommand(program: Command, name: string, description: string, moreFormats: string[] = []): Command {
  const format = choice('--format <format>', 'how to print the result', ['text', 'json', ...moreFormats]);
  return folderCommand(program, name, description).addOption(format);
}

function folderCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument('[folder]', 'a repository, or a folder in one', '.')
    .option('--config <file>', CONFIG_HELP);
}

/** The first choice is the default. */
function choice(flags: string, description: string, choices: string[]): Option {
  return new Option(flags, description).choices(choices).default(choices[0]);
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('Give a whole number.');
  return Number(value);
}

function decimal(value: string): number {
  if (!/^\d+(?:\.\d+)?$/.test(value)) throw new InvalidArgumentError('Give a number, such as 80 or 92.5.');
  return Number(value);
}
