// Writes a program with cycles as ES modules, as CommonJS, or in Python.
import { type Import, type Item, type Model, type Module, offeredBy, spelled } from './program.ts';

export type Writer = (model: Model) => Map<string, string>;

function moduleText(module: Module, importLine: (it: Import) => string, statement: (it: Item) => string): string {
  const head = [...new Set(module.imports.map(importLine))].join('\n');
  return `${[head, ...module.items.map(statement)].filter(Boolean).join('\n\n')}\n`;
}

function scriptStatement(item: Item, lead: string): string {
  const { kind, name, text, uses } = item;
  const parts = uses.map(
    (it) => spelled(item, it) + (it.kind === 'function' ? '()' : it.kind === 'type' ? '.length' : ''),
  );
  const value = [`'${text}'`, ...parts].join(' + ');
  if (kind === 'print') return `console.log(${value});`;
  if (kind === 'push') return `${parts[0]}.push('${text}');`;
  if (kind === 'type') return `${lead}class ${name} {}`;
  if (kind === 'function') return `${lead}function ${name}() {\n  return ${value};\n}`;
  return `${lead}const ${name} = ${kind === 'list' ? '[]' : value};`;
}

function scripts(isEsm: boolean): Writer {
  const importLine = ({ item: { name, home }, route }: Import) => {
    const from = `'./${route === 'barrel' ? 'index' : home.stem}.js'`;
    const bound = route === 'member' ? `${isEsm ? '* as ' : ''}${home.stem}Module` : `{ ${name} }`;
    return isEsm ? `import ${bound} from ${from};` : `const ${bound} = require(${from});`;
  };
  const passOn = (it: Module) =>
    isEsm
      ? [`export * from './${it.stem}.js';\n`]
      : offeredBy(it).map((name) => `exports.${name} = require('./${it.stem}.js').${name};\n`);
  const ending = (it: Module) =>
    isEsm
      ? ''
      : `\n${offeredBy(it)
          .map((name) => `exports.${name} = ${name};\n`)
          .join('')}`;
  const manifest = { private: true, ...(isEsm && { type: 'module' }), scripts: { start: 'node main.js' } };
  return ({ modules, main, passedOn }) =>
    new Map([
      ['package.json', JSON.stringify(manifest)],
      ['index.js', passedOn.flatMap(passOn).join('')],
      ...[...modules, main].map((it): [string, string] => [
        `${it.stem}.js`,
        moduleText(it, importLine, (item) => scriptStatement(item, isEsm ? 'export ' : '')) + ending(it),
      ]),
    ]);
}

export const SCRIPT_WRITERS = [scripts(true), scripts(false)];

function pythonStatement(item: Item): string {
  const { kind, name, text, uses } = item;
  const shown = (it: Item) => (it.kind === 'function' ? `${spelled(item, it)}()` : `str(${spelled(item, it)})`);
  const value = [`"${text}"`, ...uses.filter((it) => it.kind !== 'type').map(shown)].join(' + ');
  const parameters = uses.flatMap((it, at) => (it.kind === 'type' ? `it${at}: ${spelled(item, it)} = None` : []));
  if (kind === 'print') return `print(${value})`;
  if (kind === 'push') return `${spelled(item, uses[0]!)}.append("${text}")`;
  if (kind === 'type') return `class ${name}:\n    pass`;
  if (kind === 'function') return `def ${name}(${parameters.join(', ')}):\n    return ${value}`;
  return `${name} = ${kind === 'list' ? '[]' : value}`;
}

export const writePython: Writer = ({ modules, main, passedOn }) => {
  const importLine = ({ item: { name, home }, route }: Import) =>
    route === 'member'
      ? `import shop.${home.stem} as ${home.stem}Module`
      : `from shop${route === 'barrel' ? '' : `.${home.stem}`} import ${name}`;
  const passOn = (it: Module) => offeredBy(it).map((name) => `from .${it.stem} import ${name}\n`);
  return new Map([
    ['requirements.txt', ''],
    ['Procfile', 'worker: python main.py\n'],
    ['main.py', moduleText(main, importLine, pythonStatement)],
    ['shop/__init__.py', passedOn.flatMap(passOn).join('')],
    ...modules.map((it): [string, string] => [`shop/${it.stem}.py`, moduleText(it, importLine, pythonStatement)]),
  ]);
};
