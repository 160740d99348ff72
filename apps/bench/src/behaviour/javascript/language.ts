// Generates JavaScript applications, and runs them with Node.
import type { Dice } from '../../dice.ts';
import type { Language, Program } from '../program.ts';
import { runAll } from '../runner.ts';
import { Project } from '../unit.ts';
import { CLASSES } from './classes.ts';
import { FEATURES } from './features.ts';
import { IDIOMS } from './idioms.ts';
import { Module, type Style } from './module.ts';

export const javascript: Language = {
  generate,
  run: (folders) => runAll(process.execPath, 'javascript.js', folders),
  movesInsideFolder: false,
};

const ALL = [...FEATURES, ...CLASSES, ...IDIOMS];

function generate(dice: Dice): Program {
  const project = new Project<Module>(dice);
  const isEsm = dice.chance(0.65);
  const style: Style = {
    hasSemicolons: dice.chance(0.6),
    quote: dice.pick(['"', "'"])!,
    newline: dice.chance(0.1) ? '\r\n' : '\n',
    hasAlias: dice.chance(0.15),
  };
  for (const [folder, stems] of project.layOut()) {
    const modules = stems.map((stem) => {
      const isLegacy = isEsm && dice.chance(0.08);
      const unit = new Module(project, `src/${folder}/${stem}.${isLegacy ? 'cjs' : 'js'}`, style, isEsm && !isLegacy);
      unit.fill(ALL, dice.between(2, 4));
      return unit;
    });
    if (!dice.chance(0.4)) continue;
    const barrel = new Module(project, `src/${folder}/index.js`, style, isEsm);
    for (const unit of modules) barrel.reexport(unit);
  }
  writeMain(new Module(project, 'src/main.js', style, isEsm));
  const manifest = {
    name: 'shop',
    private: true,
    ...(isEsm && { type: 'module' }),
    ...(style.hasAlias && { imports: { '#app/*': './src/*' } }),
    scripts: { start: 'node src/main.js' },
  };
  project.assets.set('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
  return project.finish();
}

function writeMain(unit: Module): void {
  const { dice } = unit;
  const late = unit.isEsm && dice.chance(0.25) ? unit.find() : undefined;
  const lines = unit.usesOfProgram().map((it) => `console.log(${it});`);
  if (late) {
    const { from, keys } = unit.routeTo(late);
    const ref = ['loaded', ...(from.isEsm ? [] : ['default']), ...keys].join('.');
    const [loading, line] = [`import(${unit.specifierOf(from)})`, `console.log(${late.use(ref)})`];
    lines.push(
      ...dice.pick([
        [`const loaded = await ${loading};`, `${line};`],
        [`await ${loading}.then((loaded) => ${line});`],
      ])!,
    );
  }
  if (dice.chance(0.5)) unit.add(lines.join('\n'));
  else {
    const name = unit.action('camel');
    unit.add(`async function ${name}() {\n  ${lines.join('\n  ')}\n}`);
    unit.add(`${unit.isEsm ? 'await ' : ''}${name}();`);
  }
}
