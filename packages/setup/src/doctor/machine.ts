// Checks what Reforge needs of the machine and of the project.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { attempt, findWorkTree, messageOf, resolveRoot, runProcess, temporaryPath } from '@reforge/host/internal';
import { loadConfig } from '@reforge/state/internal';
import { missingFolders } from '../drafts.ts';
import { onPath } from '../launch.ts';
import { type Finding, REINSTALL } from './check.ts';

export function examineNode(version = process.versions.node): Finding {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  const detail = `${version}, ${process.execPath} (${process.platform} ${process.arch})`;
  if (major > 20 || (major === 20 && minor >= 19)) return { status: 'ok', detail };
  return { status: 'fault', detail, remedy: 'install Node 20.19 or later, then run reforge install again' };
}

/** A call in every language. A template takes it for text, so there it shows only that the grammar loads. */
const SAMPLE = 'probe();\n';

/** On a worker, so that its script is tried as well. */
export async function examineGrammars(): Promise<Finding> {
  const { ALL_DIALECTS, decodeFacts, languageOf, parseAll } = await import('@reforge/parser/internal');
  const failures: string[] = [];
  await parseAll(
    ALL_DIALECTS.map((dialect) => ({ dialect, text: SAMPLE })),
    ({ dialect }, outcome) => {
      if ('failure' in outcome) failures.push(`${dialect}: ${outcome.failure}`);
      else if (dialect === languageOf(dialect) && !decodeFacts(outcome.encoded).names.includes('probe'))
        failures.push(`${dialect}: a sample was misread`);
    },
    { workers: 1 },
  ).catch((error) => failures.push(messageOf(error)));
  if (failures.length > 0) return { status: 'fault', detail: failures.join('; '), remedy: REINSTALL };
  return { status: 'ok', detail: ALL_DIALECTS.join(', ') };
}

export async function examineGit(folder: string): Promise<Finding> {
  const [git] = onPath('git');
  if (!git) {
    const detail =
      'not on PATH: the built-in fallback refuses to commit in worktrees, or with hooks, filters or signing';
    return { status: 'warning', detail, remedy: 'install git' };
  }
  const run = (cwd: string, ...args: string[]) => runProcess(git, args, { cwd, timeoutMs: 20_000 });
  const failure = (stderr: string) => `${git}: ${stderr.trim().split('\n')[0] || 'it did not answer'}`;
  const version = await run(os.tmpdir(), '--version');
  if (version.exitCode !== 0) return { status: 'fault', detail: failure(version.stderr), remedy: 'install git again' };
  const opened = findWorkTree(folder) && (await run(folder, 'rev-parse', '--git-dir'));
  if (opened && opened.exitCode !== 0) {
    return { status: 'fault', detail: failure(opened.stderr), remedy: 'run git status here, and do as it says' };
  }
  return { status: 'ok', detail: `${version.stdout.trim().replace('git version ', '')}, ${git}` };
}

/** A folder that is not there yet is not made: the nearest one above it is tried. */
export function examineFolder(folder: string): Finding {
  const probe = temporaryPath(folder);
  const nearest = path.dirname(missingFolders(probe).at(-1) ?? probe);
  try {
    fs.rmdirSync(fs.mkdtempSync(temporaryPath(nearest)));
  } catch (error) {
    throw new Error(`${folder} cannot be written (${messageOf(error).split(',')[0]})`);
  }
  return { status: 'ok', detail: folder };
}

export function examineProject(folder: string): Finding {
  const root = attempt(() => resolveRoot(folder));
  if (!root) {
    return { status: 'warning', detail: `${folder} is not a project`, remedy: 'run reforge doctor in a repository' };
  }
  const { warnings } = loadConfig(root);
  if (warnings.length > 0) return { status: 'warning', detail: warnings.join('; '), remedy: 'edit reforge.toml' };
  if (!findWorkTree(root)) {
    return { status: 'warning', detail: `${root} is not in git: no commits and no history`, remedy: 'run git init' };
  }
  const hasConfig = fs.existsSync(path.join(root, 'reforge.toml'));
  return { status: 'ok', detail: `${root}, with ${hasConfig ? 'reforge.toml' : 'the default settings'}` };
}
