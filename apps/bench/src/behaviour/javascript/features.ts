// The functions, variables and load-time effects of generated JavaScript.
import type { Feature } from '../unit.ts';
import { valueName, word } from '../words.ts';
import { Module } from './module.ts';

export const FEATURES: Feature<Module>[] = [
  [16, plainFunction],
  [8, constant],
  [2, sharedDeclaration],
  [3, defaultArgument],
  [3, shadowing],
  [3, shorthand],
  [2, objectOfFunctions],
  [3, counter],
  [2, registry],
  [3, registration],
  [3, loadEffect],
  [1, setting],
  [2, configuration],
  [1, functionProperty],
  [1, nameInMessage],
  [1, nameOfFunction],
  [1, lazyRequire],
  [1, globalSetUp],
  [1, dataFile],
  [1, importCycle],
  [1, loadedByPath],
];

export const called = (ref: string) => `${ref}("x")`;
export const read = (ref: string) => ref;

function plainFunction(unit: Module): void {
  const [name, value] = [unit.action('camel'), unit.value()];
  const code = unit.dice.pick([
    `function ${name}(value) {\n  return value + ${value};\n}`,
    `function ${name}(value) {\n  const result = [value, ${value}];\n  return result.join("-");\n}`,
    `function ${name}(value) {\n  if (value.length > 2) return ${value};\n  return ${name}(value + ".");\n}`,
    `const ${name} = (value) => \`\${value}:\${${value}}\`;`,
    `const ${name} = function (value) {\n  return ${value} + value;\n};`,
  ])!;
  const use = unit.dice.chance(0.2) ? (ref: string) => `["x", "y"].map(${ref}).join()` : called;
  unit.offer(name, code, use, { role: 'function' });
}

function constant(unit: Module): void {
  const name = unit.noun(unit.dice.pick(['upper', 'camel'])!);
  unit.offer(name, `const ${name} = ${unit.value(0.4)};`, read);
}

function sharedDeclaration(unit: Module): void {
  const [first, second, name] = [unit.noun('camel'), unit.noun('camel'), unit.action('camel')];
  const [a, b] = [unit.value(0.3), unit.text()];
  unit.add(
    unit.dice.pick([
      `const ${first} = ${a},\n  ${second} = ${b};`,
      `const [${first}, ${second}] = [${a}, ${b}];`,
      `const { ${first}, ${second} = ${b} } = { ${first}: ${a} };`,
    ])!,
  );
  unit.offer(name, `function ${name}(value) {\n  return value + ${unit.dice.pick([first, second])};\n}`, called);
}

function defaultArgument(unit: Module): void {
  const [name, value] = [unit.action('camel'), unit.value(1)];
  const parameter = unit.dice.pick([`item = ${value}`, `{ item = ${value} } = {}`]);
  unit.offer(name, `function ${name}(value, ${parameter}) {\n  return value + item;\n}`, called);
}

function shadowing(unit: Module): void {
  const hidden = unit.dice.pick([...unit.taken]) ?? 'item';
  const name = unit.action('camel');
  const body = unit.dice.pick([
    `const ${hidden} = value + "!";\n  return ${hidden};`,
    `return [value].map((${hidden}) => ${hidden} + "?").join();`,
    `for (const ${hidden} of [1, 2]) value += ${hidden};\n  return value;`,
    `if (value) {\n    var ${hidden} = value + "~";\n  }\n  return ${hidden};`,
  ]);
  unit.offer(name, `function ${name}(value) {\n  ${body}\n}`, called);
}

function shorthand(unit: Module): void {
  const [field, name] = [unit.noun('camel'), unit.action('camel')];
  unit.offer(field, `const ${field} = ${unit.text()};`, read);
  const use = (ref: string) => unit.dice.pick([`JSON.stringify(${ref}("x"))`, `${ref}("x").${field}`])!;
  unit.offer(name, `function ${name}(value) {\n  return { ${field}, value };\n}`, use);
}

function objectOfFunctions(unit: Module): void {
  const [helper, name] = [unit.action('camel'), unit.noun('camel')];
  unit.add(`function ${helper}(value) {\n  return value + ${unit.value()};\n}`);
  const code = `const ${name} = {\n  ${helper},\n  run(value) {\n    return this.${helper}(value) + ${unit.value()};\n  },\n};`;
  unit.offer(name, code, (ref) => `${ref}.${unit.dice.pick([helper, 'run'])}("x")`);
}

function counter(unit: Module): void {
  const [count, name] = [unit.noun('camel'), unit.action('camel')];
  unit.offer(count, `let ${count} = 0;`, (ref) => `String(${ref})`, { isExported: unit.dice.chance(0.3) });
  unit.offer(name, `function ${name}(value) {\n  ${count} += 1;\n  return value + ${count};\n}`, called);
}

function registry(unit: Module): void {
  const [list, add, show] = [unit.noun('camel'), unit.action('camel'), unit.action('camel')];
  unit.add(`const ${list} = [];`);
  const code = `function ${add}(item) {\n  ${list}.push(item);\n  return "#" + ${list}.length;\n}`;
  unit.offer(add, code, (ref) => `${ref}(() => "x")`, { role: 'registry', isExported: true });
  unit.offer(show, `function ${show}(value) {\n  return ${list}.map((item) => item(value)).join();\n}`, called);
}

function registration(unit: Module): void {
  const found = unit.find('registry');
  if (!found) return;
  const [add, name] = [unit.refer(found), unit.action('camel')];
  unit.add(`function ${name}(value) {\n  return value + ${unit.text()};\n}`);
  if (unit.dice.chance(0.6)) unit.add(`${add}(${name});`);
  else {
    const handle = unit.noun('camel');
    unit.offer(handle, `const ${handle} = ${add}(${name});`, read);
  }
}

function loadEffect(unit: Module): void {
  const line = `console.log(${unit.text()}, ${unit.value(0.4)});`;
  unit.add(unit.dice.pick([line, line, `(function () {\n  ${line}\n})();`, `[1, 2].forEach(() => {\n  ${line}\n});`])!);
}

function setting(unit: Module): void {
  const name = unit.noun('camel');
  unit.offer(name, `const ${name} = { mode: ${unit.text()} };`, (ref) => `${ref}.mode`, { role: 'setting' });
}

function configuration(unit: Module): void {
  const found = unit.find('setting');
  if (found) unit.add(`${unit.refer(found)}.mode = ${unit.text()};`);
  else setting(unit);
}

function functionProperty(unit: Module): void {
  const name = unit.action('camel');
  unit.offer(name, `function ${name}(value) {\n  return value + ${name}.suffix;\n}`, called);
  unit.add(`${name}.suffix = ${unit.value(0.3)};`);
}

function nameInMessage(unit: Module): void {
  const name = unit.action('camel');
  const body = `if (!value) throw new Error("${name} needs a value");\n  return value + ${unit.value()};`;
  unit.offer(name, `function ${name}(value) {\n  ${body}\n}`, called);
}

function nameOfFunction(unit: Module): void {
  const [step, name] = [unit.action('camel'), unit.action('camel')];
  unit.add(`function ${step}(value) {\n  return value + ${unit.text()};\n}`);
  const body = unit.dice.pick([
    `${step}.name + ${step}(value)`,
    `[${step}].map((item) => item.name + item(value)).join()`,
  ]);
  unit.offer(name, `function ${name}(value) {\n  return ${body};\n}`, called);
}

function lazyRequire(unit: Module): void {
  const thing = unit.find();
  if (unit.isEsm || !thing || thing.home === unit) return;
  const [name, { from, keys }] = [unit.action('camel'), unit.routeTo(thing)];
  const body = `const item = require(${unit.specifierOf(from)});\n  return value + ${thing.use(['item', ...keys].join('.'))};`;
  unit.offer(name, `function ${name}(value) {\n  ${body}\n}`, called);
}

function globalSetUp(unit: Module): void {
  const [setUp, name] = [beside(unit, 'setup'), unit.noun('camel')];
  const key = `app${unit.project.units.length}`;
  setUp.add(`globalThis.${key} = ${unit.text()};`);
  unit.load(setUp);
  unit.offer(name, `const ${name} = globalThis.${key} ?? "unset";`, read);
}

function dataFile(unit: Module): void {
  const [name, file] = [unit.action('camel'), `${valueName(unit.dice, 'snake')}.txt`];
  unit.project.assets.set(`${unit.folder}/${file}`, word(unit.dice));
  const place = unit.isEsm
    ? `new URL("./${file}", import.meta.url)`
    : `${unit.builtIn('path')}.join(__dirname, "${file}")`;
  const body = `return value + ${unit.builtIn('fs')}.readFileSync(${place}, "utf8");`;
  unit.offer(name, `function ${name}(value) {\n  ${body}\n}`, called);
}

/** Two files whose functions call each other. It loads, since neither needs the other until then. */
function importCycle(unit: Module): void {
  if (!unit.isEsm) return;
  const [other, name] = [beside(unit, 'steps'), unit.action('camel')];
  other.taken.add(name);
  const back = other.action('camel');
  const own = unit.offer(name, `function ${name}(value) {\n  return value + "<";\n}`, called, { isExported: true });
  const code = `function ${back}(value) {\n  return ${other.refer(own)}(value) + ">";\n}`;
  const step = other.offer(back, code, called, { isExported: true });
  const caller = unit.action('camel');
  unit.offer(caller, `function ${caller}(value) {\n  return ${unit.refer(step)}(value);\n}`, called);
  // Whoever loaded the other file first would run this one before it.
  step.isExported = false;
}

function loadedByPath(unit: Module): void {
  if (unit.isEsm || unit.path.endsWith('.cjs')) return;
  const folder = `locales${unit.project.units.length}`;
  for (const code of ['en', 'fr']) {
    const locale = new Module(unit.project, `${unit.folder}/${folder}/${code}.js`, unit.style, false);
    locale.add(`const greeting = ${unit.text()};\n\nmodule.exports = { greeting };`);
    locale.note('greeting');
  }
  const name = unit.action('camel');
  const code = `function ${name}(key) {\n  return require(\`./${folder}/\${key}.js\`).greeting;\n}`;
  unit.offer(name, code, (ref) => `${ref}("${unit.dice.pick(['en', 'fr'])}")`);
}

export function beside(unit: Module, stem: string): Module {
  const file = `${unit.folder}/${stem}${unit.project.units.length}${unit.path.slice(unit.path.lastIndexOf('.'))}`;
  return new Module(unit.project, file, unit.style, unit.isEsm);
}
