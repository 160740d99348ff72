// Generates Go applications, and builds and runs them with `go`.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import type { Dice } from '../../dice.ts';
import type { Language, Program, Run } from '../program.ts';
import { Project } from '../unit.ts';
import { FEATURES, func } from './features.ts';
import { GoFile, MODULE } from './file.ts';
import { TYPES } from './types.ts';

export const go: Language = { generate, run: (folders) => folders.map(buildAndRun), movesInsideFolder: true };

const ALL = [...FEATURES, ...TYPES];
const TIMEOUT_MS = 5 * 60_000;

function generate(dice: Dice): Program {
  const project = new Project<GoFile>(dice);
  const folders = project.layOut().map(([name, stems]) => {
    const folder = dice.chance(0.7) ? `internal/${name}` : name;
    for (const stem of stems) new GoFile(project, `${folder}/${stem}.go`).fill(ALL, dice.between(2, 4));
    return folder;
  });
  const main = new GoFile(project, 'main.go');
  main.add(func('main()', ...main.usesOfProgram().map((it) => `${main.uses('fmt')}.Println(${it})`)));
  for (const folder of folders) if (dice.chance(0.3)) main.load(`${MODULE}/${folder}`);
  project.assets.set('go.mod', `module ${MODULE}\n\ngo 1.22\n`);
  return project.finish();
}

function buildAndRun(cwd: string): Run {
  const program = path.join(cwd, 'program.exe');
  // Without paths in them, the packages that an edit left alone come from the build cache.
  const flags = ['-trimpath', '-buildvcs=false'];
  const steps = [
    ['go', 'build', ...flags, './...'],
    ['go', 'build', ...flags, '-ldflags=-s -w', '-o', program, '.'],
    [program],
  ];
  let output = '';
  for (const [command, ...args] of steps) {
    const { stdout, stderr, status, error } = spawnSync(command!, args, { cwd, encoding: 'utf8', timeout: TIMEOUT_MS });
    if (error) throw error;
    output = stdout;
    if (status !== 0) return { output, error: stderr };
  }
  return { output };
}
