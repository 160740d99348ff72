// The functions, variables and initialisers of generated Go.
import type { Feature } from '../unit.ts';
import { valueName, word } from '../words.ts';
import { GoFile } from './file.ts';

export const FEATURES: Feature<GoFile>[] = [
  [16, plainFunction],
  [4, constant],
  [6, variable],
  [2, enumeration],
  [1, sharedDeclaration],
  [3, shadowing],
  [2, table],
  [3, counter],
  [2, registry],
  [3, registration],
  [3, initialiser],
  [1, setting],
  [2, configuration],
  [1, nameInMessage],
  [1, generic],
  [1, embeddedFile],
  [1, platforms],
];

export const called = (ref: string) => `${ref}("x")`;
const read = (ref: string) => ref;

/** With a name alone, it takes a string and gives one. */
export function func(head: string, ...lines: string[]): string {
  return `func ${head.includes('(') ? head : `${head}(value string) string`} {\n\t${lines.join('\n\t')}\n}`;
}

function plainFunction(unit: GoFile): void {
  const [name, value] = [unit.action(unit.casing()), unit.value()];
  const lines = unit.dice.pick([
    () => [`return value + ${value}`],
    () => [`return ${unit.uses('strings')}.ToUpper(value) + ${value}`],
    () => [`return ${unit.uses('fmt')}.Sprintf("%s:%s", value, ${value})`],
    () => ['if len(value) > 2 {', `\treturn ${value}`, '}', `return ${name}(value + ".")`],
  ])!();
  unit.offer(name, func(name, ...lines), called);
}

function constant(unit: GoFile): void {
  const name = unit.noun(unit.casing());
  unit.offer(name, `const ${name} = ${unit.text()}`, read);
}

function variable(unit: GoFile): void {
  const name = unit.noun(unit.casing());
  unit.offer(name, `var ${name} = ${unit.value()}`, read);
}

function enumeration(unit: GoFile): void {
  const names = [0, 1, 2].map(() => unit.noun(unit.casing()));
  unit.add(`const (\n\t${names[0]} = iota\n\t${names[1]}\n\t${names[2]}\n)`);
  for (const name of names) unit.offer(name, '', (ref) => `string(rune('a'+${ref}))`);
}

function sharedDeclaration(unit: GoFile): void {
  const [first, second] = [unit.noun(unit.casing()), unit.noun(unit.casing())];
  const [a, b] = [unit.value(0.5), unit.value(0.5)];
  const width = Math.max(first.length, second.length);
  const group = `var (\n\t${first.padEnd(width)} = ${a}\n\t${second.padEnd(width)} = ${b}\n)`;
  unit.add(unit.dice.pick([group, `var ${first}, ${second} = ${a}, ${b}`])!);
  for (const name of [first, second]) unit.offer(name, '', read);
}

function shadowing(unit: GoFile): void {
  const hidden = unit.dice.pick([...unit.taken]) ?? 'item';
  const name = unit.action(unit.casing());
  const lines = unit.dice.pick([
    [`${hidden} := value + "!"`, `return ${hidden}`],
    [`for _, ${hidden} := range "ab" {`, `\tvalue += string(${hidden})`, '}', 'return value'],
    [`return func(${hidden} string) string { return ${hidden} + "~" }(value)`],
  ])!;
  unit.offer(name, func(name, ...lines), called);
}

function table(unit: GoFile): void {
  const [helper, name] = [unit.action('camel'), unit.noun(unit.casing())];
  const key = unit.dice.pick([helper, 'first', 'second']);
  unit.add(func(helper, `return value + ${unit.value()}`));
  unit.offer(
    name,
    `var ${name} = map[string]func(string) string{"${key}": ${helper}}`,
    (ref) => `${ref}["${key}"]("x")`,
  );
}

function counter(unit: GoFile): void {
  const [count, name] = [unit.noun('camel'), unit.action(unit.casing())];
  unit.add(`var ${count} int`);
  unit.offer(name, func(name, `${count}++`, `return value + ${unit.uses('strconv')}.Itoa(${count})`), called);
}

function registry(unit: GoFile): void {
  const [list, add, show] = [unit.noun('camel'), unit.action('pascal'), unit.action('pascal')];
  unit.add(`var ${list} []string`);
  unit.offer(add, func(add, `${list} = append(${list}, value)`, 'return value'), called, { role: 'registry' });
  unit.offer(show, func(show, `return ${unit.uses('strings')}.Join(${list}, value)`), called);
}

function registration(unit: GoFile): void {
  const found = unit.find('registry');
  if (!found) return;
  const call = `${unit.refer(found)}(${unit.text()})`;
  if (unit.dice.chance(0.6)) unit.add(func('init()', call));
  else unit.add(`var ${unit.dice.chance(0.5) ? '_' : unit.noun('camel')} = ${call}`);
}

function initialiser(unit: GoFile): void {
  unit.add(func('init()', `${unit.uses('fmt')}.Println(${unit.text()}, ${unit.value(0.4)})`));
}

function setting(unit: GoFile): void {
  const name = unit.noun('pascal');
  unit.offer(name, `var ${name} = ${unit.text()}`, read, { role: 'setting' });
}

function configuration(unit: GoFile): void {
  const found = unit.find('setting');
  if (found) unit.add(func('init()', `${unit.refer(found)} = ${unit.text()}`));
  else setting(unit);
}

function nameInMessage(unit: GoFile): void {
  const name = unit.action(unit.casing());
  const check = ['if value == "" {', `\tpanic("${name} needs a value")`, '}'];
  unit.offer(name, func(name, ...check, `return value + ${unit.value()}`), called);
}

function generic(unit: GoFile): void {
  const name = unit.action(unit.casing());
  const code = func(`${name}[T any](item ...T) T`, 'return item[len(item)-1]');
  unit.offer(name, code, (ref) => `${ref}${unit.dice.pick(['', '[string]'])}("x", "y")`);
}

function embeddedFile(unit: GoFile): void {
  const [name, file] = [unit.noun(unit.casing()), `${valueName(unit.dice, 'snake')}.txt`];
  unit.project.assets.set(`${unit.folder}/${file}`, word(unit.dice));
  unit.load('embed');
  unit.offer(name, `//go:embed ${file}\nvar ${name} string`, read);
}

/** One function, declared for each of two builds. */
function platforms(unit: GoFile): void {
  const name = unit.action(unit.casing());
  for (const constraint of ['debug', '!debug']) {
    const variant = new GoFile(unit.project, `${unit.folder}/mode${unit.project.units.length}.go`);
    variant.constraint = constraint;
    variant.add(func(name, `return value + ${unit.text()}`));
    if (constraint === 'debug') unit.project.symbols.at(-1)!.file = variant.path;
    else variant.note(name);
  }
  unit.offer(name, '', called);
}
