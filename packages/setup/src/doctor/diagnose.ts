// Checks everything that stands between an editor and an answer, and says how to mend what is wrong.
import fs from 'node:fs';
import path from 'node:path';
import { cacheFolder, ReforgeError, stateFolder } from '@reforge/host/internal';
import { TARGETS } from '../editors.ts';
import { realPath } from '../launch.ts';
import { type Check, check, REINSTALL } from './check.ts';
import { examineFolder, examineGit, examineGrammars, examineNode, examineProject } from './machine.ts';
import { examineEditor, examineServer } from './registrations.ts';

/** Which program to check. */
export interface DiagnoseOptions {
  /** The script of the `reforge` command, such as `dist/reforge.js`. */
  program: string;
  /** Also start a registered command that this user's `install` did not write. */
  trust?: boolean | undefined;
}

/** The outcome of each of the doctor's checks. */
export interface Diagnosis {
  root: string;
  /** No check found a fault. */
  healthy: boolean;
  checks: Check[];
}

/** Changes nothing. */
export async function diagnose(folder: string, { program, trust = false }: DiagnoseOptions): Promise<Diagnosis> {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new ReforgeError('ROOT_NOT_FOUND', `${folder} is not a folder`, 'name a repository folder');
  }
  const root = fs.realpathSync.native(folder);
  const launch = { node: process.execPath, script: realPath(program) ?? path.resolve(program) };
  const { version } = JSON.parse(fs.readFileSync(path.join(launch.script, '../../package.json'), 'utf8'));
  const examination = { root, launch, version, trust };
  const checks: Check[] = [
    { name: 'reforge', status: 'ok', detail: `${version}, ${launch.script}` },
    { name: 'node', ...examineNode() },
    await check('grammars', REINSTALL, examineGrammars),
    await check('git', 'install git again', () => examineGit(root)),
    await check('cache', 'point REFORGE_CACHE_DIR at a writable folder', () => examineFolder(cacheFolder())),
    await check('state', 'point REFORGE_STATE_DIR at a writable folder', () => examineFolder(stateFolder())),
    await check('project', 'check the folder and its permissions', () => examineProject(root)),
    await check('server', REINSTALL, () => examineServer([launch.node, launch.script, 'mcp'], REINSTALL, examination)),
  ];
  const editors: Check[] = [];
  for (const target of TARGETS) editors.push(...(await examineEditor(target, examination)));
  if (editors.length === 0) {
    const remedy = `run reforge install --target ${TARGETS.join('|')}`;
    editors.push({ name: 'editors', status: 'warning', detail: 'none has Reforge in this project', remedy });
  }
  checks.push(...editors);
  return { root, healthy: checks.every(({ status }) => status !== 'fault'), checks };
}
