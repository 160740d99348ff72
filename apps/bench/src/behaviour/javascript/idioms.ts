// The less regular habits of generated JavaScript: in layout, in the order of statements, and in the use of modules.
import type { Feature } from '../unit.ts';
import { beside, called, read } from './features.ts';
import type { Module } from './module.ts';

export const IDIOMS: Feature<Module>[] = [
  [2, hoisted],
  [2, assignedLater],
  [1, filledLater],
  [1, snapshot],
  [1, crowdedLine],
  [1, longText],
  [1, wrapped],
  [1, effectfulRead],
  [2, unusedImport],
  [2, wholeExport],
  [1, moduleAsTable],
  [1, inlineExports],
  [1, runsAlone],
];

function hoisted(unit: Module): void {
  const [name, helper] = [unit.noun('camel'), unit.action('camel')];
  const code = `function ${helper}(value) {\n  return value + ${unit.value(0.4)};\n}`;
  unit.offer(name, `const ${name} = ${helper}("h");`, read);
  unit.add(code);
}

function assignedLater(unit: Module): void {
  const name = unit.noun('camel');
  const line = `${name} = ${unit.value(0.4)};`;
  const assignment = unit.dice.pick([line, `if (!${name}) ${line}`, `try {\n  ${line}\n} catch {\n  ${name} = "";\n}`]);
  unit.offer(name, `${unit.dice.pick(['let', 'var'])} ${name};\n${assignment}`, read);
}

function filledLater(unit: Module): void {
  const name = unit.noun('camel');
  const filling = `for (const item of ["a", "b"]) ${name}.set(item, ${unit.value(0.3)});`;
  unit.offer(name, `const ${name} = new Map();`, (ref) => `String(${ref}.get("a"))`);
  unit.add(filling);
}

/** A copy of something that changes afterwards. */
function snapshot(unit: Module): void {
  const [list, name] = [unit.noun('camel'), unit.noun('camel')];
  unit.offer(list, `const ${list} = [${unit.text()}];`, (ref) => `${ref}.join()`);
  unit.offer(name, `const ${name} = ${unit.dice.pick([`[...${list}]`, `${list}.length`])};`, (ref) => `String(${ref})`);
  unit.add(`${list}.push(${unit.text()});`);
}

function crowdedLine(unit: Module): void {
  const [first, second, name] = [unit.noun('camel'), unit.noun('camel'), unit.action('camel')];
  const comment = unit.dice.pick(['', ' // Both are fixed.', ' /* Both are\n   fixed. */']);
  unit.add(`const ${first} = ${unit.text()}; const ${second} = ${unit.text()};${comment}`);
  unit.offer(name, `function ${name}(value) { return value + ${unit.dice.pick([first, second])} }`, called);
}

function longText(unit: Module): void {
  const name = unit.noun('upper');
  const text = `\`\n  first  \n\n\n  // \${${unit.value(0.4)}}\n\``;
  unit.offer(name, `const ${name} = ${text};`, (ref) => `JSON.stringify(${ref})`);
}

function wrapped(unit: Module): void {
  const [once, name] = [unit.action('camel'), unit.action('camel')];
  unit.add(`function ${once}(item) {\n  let result;\n  return (value) => (result ??= item(value));\n}`);
  unit.offer(name, `const ${name} = ${once}((value) => value + ${unit.value()});`, called);
}

/** An initialiser that runs code and has no call in it. */
function effectfulRead(unit: Module): void {
  const [source, name] = [unit.noun('camel'), unit.noun('camel')];
  const body = `console.log(${unit.text()});\n    return "r";`;
  const [member, reading] = unit.dice.pick([
    ['get current', `${source}.current`],
    ['toString', `\`\${${source}}\``],
    ['tag', `${source}.tag\`t\``],
  ])!;
  unit.add(`const ${source} = {\n  ${member}() {\n    ${body}\n  },\n};`);
  unit.offer(name, `const ${name} = ${reading};`, read);
}

function unusedImport(unit: Module): void {
  const thing = unit.find();
  if (thing) unit.refer(thing);
}

/** A file whose one export is the whole of it. */
function wholeExport(unit: Module): void {
  const [other, name] = [beside(unit, 'helper'), unit.action('camel')];
  const local = unit.importWhole(other, 'default');
  const inner = other.action('camel');
  const start = unit.isEsm ? 'export default' : 'module.exports =';
  const body = `(value) {\n  return value + ${unit.text()};\n}`;
  const [end, use] = unit.dice.pick([
    [`${start} ${inner};`, local],
    [`${start} (value) => ${inner}(value);`, local],
    [`${start} { ${inner} };`, `${local}.${inner}`],
  ])!;
  other.add(`function ${inner}${body}\n\n${end}`);
  unit.offer(name, `function ${name}(value) {\n  return ${use}(value);\n}`, called);
}

function moduleAsTable(unit: Module): void {
  const [other, name] = [beside(unit, 'commands'), unit.action('camel')];
  const local = unit.importWhole(other, 'whole');
  const commands = [other.action('camel'), other.action('camel')];
  for (const it of commands) {
    const code = `function ${it}(value) {\n  return value + ${unit.text()};\n}`;
    other.add(unit.isEsm ? `export ${code}` : `${code}\nexports.${it} = ${it};`);
  }
  const result = unit.dice.pick([`${local}[key]("x")`, `Object.values(${local}).map((item) => item(key)).join()`]);
  unit.offer(name, `function ${name}(key) {\n  return ${result};\n}`, (ref) => `${ref}("${commands[0]}")`);
}

/** Functions that have no name but their place in `exports`. */
function inlineExports(unit: Module): void {
  if (unit.isEsm) return;
  const [other, name] = [beside(unit, 'handlers'), unit.action('camel')];
  const [first, second, spare] = [other.action('camel'), other.action('camel'), other.action('camel')];
  const holder = unit.dice.pick(['exports', 'module.exports']);
  for (const it of [first, spare]) other.add(`${holder}.${it} = (value) => value + ${unit.text()};`);
  other.add(
    `${holder}.${second} = function (value) {\n  return ${unit.dice.pick([holder, 'this'])}.${first}(value);\n};`,
  );
  unit.offer(
    name,
    `function ${name}(value) {\n  return require(${unit.specifierOf(other)}).${second}(value);\n}`,
    called,
  );
}

function runsAlone(unit: Module): void {
  if (!unit.isEsm) unit.add(`if (require.main === module) {\n  console.log(${unit.value()});\n}`);
}
