// Writes a program with copies of a function as an ES module, as CommonJS, in Python and in Go.
import { type CopyModel, isTopLevel, MARK, type Model, type ModuleModel } from './program.ts';

export type Writer = (model: Model) => Map<string, string>;

/** The statements that differ between languages. */
interface Syntax {
  assign(name: string, value: string): string;
  count: string[];
  field: string;
}

function bodyOf(model: Model, copy: CopyModel, { assign, count, field }: Syntax): string[] {
  const { parameter, variable, literal, form } = copy;
  const add = (value: string) => `${variable} = ${variable} + ${value}`;
  return [
    assign(variable, `${parameter} + "${literal}"`),
    ...(model.usesHelper ? [add(`wrap(${parameter})`)] : []),
    ...(model.usesConstant ? [add('SUFFIX')] : []),
    ...(model.usesState ? [count[0]!, add(count[1]!)] : []),
    ...(model.usesSurroundings ? [add(form === 'method' ? field : 'prefix')] : []),
    ...['"-"', parameter, '"."'].map(add),
    `return ${variable}`,
  ];
}

const indented = (lines: readonly string[], step: string) => lines.map((it) => it && step + it);
const copiesIn = ({ copies }: Model, module: ModuleModel) => copies.filter((it) => it.module === module);
const bracketOf = ({ helper, stem }: ModuleModel) => (helper === 'drifted' ? stem : '<');
const isOffered = (copy: CopyModel) => copy.isExported && isTopLevel(copy);
const textOf = (lines: readonly string[]) => `${lines.join('\n')}\n`;

function scriptCopy(model: Model, copy: CopyModel, exported: string): string[] {
  const { form, name, parameter, caller, neighbour } = copy;
  const syntax = {
    assign: (it: string, value: string) => `let ${it} = ${value}`,
    count: ['calls.push(1)', 'calls.length'],
    field: 'this.prefix',
  };
  const body = indented(
    bodyOf(model, copy, syntax).map((it) => `${it};`),
    '  ',
  );
  const mark = ` // ${MARK} ${model.copies.indexOf(copy)}`;
  const arrow = [`const ${name} = (${parameter}) => {${mark}`, ...body, '};'];
  const callee = form === 'method' ? `holder.${name}` : name;
  const change = form === 'method' ? "holder.prefix = 'new';" : "prefix = 'new';";
  const calls = [
    `const ${neighbour} = ${callee}('a');`,
    ...(model.changesSurroundings ? [change] : []),
    `return ${neighbour} + ${callee}('b');`,
  ];
  const run = (first: string[]) => [
    `${exported}function ${caller}(prefix) {`,
    ...indented([...first, ...calls], '  '),
    '}',
    '',
  ];
  if (form === 'closure') return run(arrow);
  if (form === 'method') {
    const members = [
      'constructor(prefix) {',
      '  this.prefix = prefix;',
      '}',
      '',
      `${name}(${parameter}) {${mark}`,
      ...body,
      '}',
    ];
    return [
      `class Holder${caller} {`,
      ...indented(members, '  '),
      '}',
      '',
      ...run([`const holder = new Holder${caller}(prefix);`]),
    ];
  }
  const [head, ...rest] = form === 'variable' ? arrow : [`function ${name}(${parameter}) {${mark}`, ...body, '}'];
  return [(copy.isExported ? exported : '') + head, ...rest, '', ...run([])];
}

function scriptWriter(isModule: boolean): Writer {
  const take = (names: string[], stem: string) =>
    isModule
      ? `import { ${names.join(', ')} } from './${stem}.js';`
      : `const { ${names.join(', ').replaceAll(' as ', ': ')} } = require('./${stem}.js');`;
  const exported = isModule ? 'export ' : '';
  const offer = (names: string[]) => (isModule ? [] : [`module.exports = { ${names.join(', ')} };`]);
  const wrap = (bracket: string) => ['function wrap(text) {', `  return '${bracket}' + text;`, '}', ''];
  return (model) => {
    const files = new Map([
      [
        'package.json',
        JSON.stringify({ private: true, type: isModule ? 'module' : 'commonjs', scripts: { start: 'node main.js' } }),
      ],
      ['text.js', textOf([exported + wrap('<').join('\n'), ...offer(['wrap'])])],
    ]);
    const [imports, prints]: [string[], string[]] = [[], []];
    for (const module of model.modules) {
      const { stem, helper, constant, isNoisy } = module;
      const copies = copiesIn(model, module);
      const head = helper === 'imported' ? [take(['wrap'], 'text'), ''] : wrap(bracketOf(module));
      const state = [
        `const SUFFIX = '${constant}';`,
        'const calls = [];',
        ...(isNoisy ? [`console.log('${stem}');`] : []),
        '',
      ];
      const [callers, offered] = [copies.map((it) => it.caller), copies.filter(isOffered)];
      const rest = [
        ...copies.flatMap((it) => scriptCopy(model, it, exported)),
        ...offer([...callers, ...offered.map((it) => it.name)]),
      ];
      files.set(`${stem}.js`, textOf([...head, ...state, ...rest]));
      imports.push(take([...callers, ...offered.map((it) => `${it.name} as ${it.caller}Direct`)], stem));
      prints.push(
        ...[...callers, ...offered.map((it) => `${it.caller}Direct`)].map((it) => `console.log(${it}('${it}'));`),
      );
    }
    return files.set('main.js', textOf([...imports, '', ...prints]));
  };
}

export const SCRIPT_WRITERS = [scriptWriter(true), scriptWriter(false)];

function pythonCopy(model: Model, copy: CopyModel): string[] {
  const { form, name, parameter, caller, neighbour } = copy;
  const syntax = {
    assign: (it: string, value: string) => `${it} = ${value}`,
    count: ['calls.append(1)', 'str(len(calls))'],
    field: 'self.prefix',
  };
  const head = `def ${name}(${form === 'method' ? 'self, ' : ''}${parameter}):  # ${MARK} ${model.copies.indexOf(copy)}`;
  const own = [head, ...indented(bodyOf(model, copy, syntax), '    ')];
  const callee = form === 'method' ? `holder.${name}` : name;
  const change = `${form === 'method' ? 'holder.' : ''}prefix = "new"`;
  const calls = [
    `${neighbour} = ${callee}("a")`,
    ...(model.changesSurroundings ? [change] : []),
    `return ${neighbour} + ${callee}(${copy.isExported ? `${parameter}=` : ''}"b")`,
  ];
  const run = (first: string[]) => ['', '', `def ${caller}(prefix):`, ...indented([...first, ...calls], '    ')];
  if (form === 'closure') return run([...own, '']);
  if (form !== 'method') return ['', '', ...own, ...run([])];
  const members = ['def __init__(self, prefix):', '    self.prefix = prefix', '', ...own];
  return ['', '', `class Holder${caller}:`, ...indented(members, '    '), ...run([`holder = Holder${caller}(prefix)`])];
}

export const writePython: Writer = (model) => {
  const wrap = (bracket: string) => ['def wrap(text):', `    return "${bracket}" + text`];
  const files = new Map([
    ['Procfile', 'worker: python main.py\n'],
    ['requirements.txt', ''],
    ['app/__init__.py', ''],
    ['app/text.py', textOf(wrap('<'))],
  ]);
  const [imports, prints]: [string[], string[]] = [[], []];
  for (const module of model.modules) {
    const { stem, helper, constant, isNoisy } = module;
    const copies = copiesIn(model, module);
    const head = helper === 'imported' ? ['from .text import wrap', ''] : [...wrap(bracketOf(module)), '', ''];
    const state = [`SUFFIX = "${constant}"`, 'calls = []', ...(isNoisy ? [`print("${stem}")`] : [])];
    files.set(`app/${stem}.py`, textOf([...head, ...state, ...copies.flatMap((it) => pythonCopy(model, it))]));
    imports.push(`from app import ${stem}`);
    const names = [...copies.map((it) => it.caller), ...copies.filter(isOffered).map((it) => it.name)];
    prints.push(...names.map((it) => `print(${stem}.${it}("${it}"))`));
  }
  return files.set('main.py', textOf([...imports, '', ...prints]));
};

const capital = (name: string) => name[0]!.toUpperCase() + name.slice(1);

function goCopy(model: Model, copy: CopyModel): string[] {
  const { form, parameter, caller, neighbour } = copy;
  const name = isOffered(copy) ? capital(copy.name) : copy.name;
  const syntax = {
    assign: (it: string, value: string) => `${it} := ${value}`,
    count: ['calls += "+"', 'calls'],
    field: 'h.prefix',
  };
  const rest = [
    `(${parameter} string) string { // ${MARK} ${model.copies.indexOf(copy)}`,
    ...indented(bodyOf(model, copy, syntax), '\t'),
    '}',
  ];
  const own = (head: string) => [head + rest[0], ...rest.slice(1)];
  const callee = form === 'method' ? `h.${name}` : name;
  const change = `${form === 'method' ? 'h.' : ''}prefix = "new"`;
  const calls = [
    `${neighbour} := ${callee}("a")`,
    ...(model.changesSurroundings ? [change] : []),
    `return ${neighbour} + ${callee}("b")`,
  ];
  const run = (first: string[]) => [
    '',
    `func ${capital(caller)}(prefix string) string {`,
    ...indented([...first, ...calls], '\t'),
    '}',
  ];
  if (form === 'closure') return run(own(`${name} := func`));
  if (form !== 'method') return ['', ...own(`func ${name}`), ...run([])];
  const type = `holder${caller}`;
  return [
    '',
    `type ${type} struct{ prefix string }`,
    '',
    ...own(`func (h *${type}) ${name}`),
    ...run([`h := &${type}{prefix}`]),
  ];
}

export const writeGo: Writer = (model) => {
  const files = new Map([['go.mod', 'module example.com/shop\n\ngo 1.22\n']]);
  const prints: string[] = [];
  for (const module of model.modules) {
    const { stem, constant, isNoisy } = module;
    const copies = copiesIn(model, module);
    const head = [
      `package ${stem}`,
      '',
      ...(isNoisy ? ['import "fmt"', '', `func init() { fmt.Println("${stem}") }`, ''] : []),
    ];
    const state = [
      `const SUFFIX = "${constant}"`,
      '',
      'var calls string',
      '',
      `func wrap(text string) string { return "${bracketOf(module)}" + text }`,
    ];
    files.set(`${stem}/${stem}.go`, textOf([...head, ...state, ...copies.flatMap((it) => goCopy(model, it))]));
    const names = [...copies.map((it) => it.caller), ...copies.filter(isOffered).map((it) => it.name)];
    prints.push(...names.map((it) => `\tfmt.Println(${stem}.${capital(it)}("${it}"))`));
  }
  const imports = model.modules.map(({ stem }) => `\t"example.com/shop/${stem}"`).sort();
  return files.set(
    'main.go',
    textOf(['package main', '', 'import (', '\t"fmt"', '', ...imports, ')', '', 'func main() {', ...prints, '}']),
  );
};
