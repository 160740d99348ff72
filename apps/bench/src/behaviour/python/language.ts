// Generates Python applications, and runs them with `python3`.
import type { Dice } from '../../dice.ts';
import type { Language, Program } from '../program.ts';
import { runAll } from '../runner.ts';
import { Project } from '../unit.ts';
import { CLASSES } from './classes.ts';
import { def, FEATURES } from './features.ts';
import { Module } from './module.ts';

export const python: Language = {
  generate,
  run: (folders) => runAll('python3', 'python.py', folders),
  movesInsideFolder: false,
};

const ALL = [...FEATURES, ...CLASSES];

function generate(dice: Dice): Program {
  const project = new Project<Module>(dice);
  new Module(project, 'shop/__init__.py').isComplete = true;
  for (const [folder, stems] of project.layOut()) {
    const modules = stems.map((stem) => {
      const unit = new Module(project, `shop/${folder}/${stem}.py`);
      unit.fill(ALL, dice.between(2, 4));
      unit.isComplete = true;
      return unit;
    });
    const init = new Module(project, `shop/${folder}/__init__.py`);
    if (dice.chance(0.4)) for (const unit of modules) init.reexport(unit);
  }
  const main = new Module(project, 'main.py');
  const lines = main.usesOfProgram().map((it) => `print(${it})`);
  if (dice.chance(0.3)) main.add(lines.join('\n'));
  else {
    const name = main.action('snake');
    main.add(def(`${name}()`, ...lines, 'return 0'));
    main.add(`if __name__ == "__main__":\n    ${name}()`);
  }
  project.assets.set('requirements.txt', '');
  project.assets.set('Procfile', 'worker: python main.py\n');
  return project.finish();
}
