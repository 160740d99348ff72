// The functions, variables and load-time effects of generated Python.
import type { Feature } from '../unit.ts';
import { valueName, word } from '../words.ts';
import type { Module } from './module.ts';

export const FEATURES: Feature<Module>[] = [
  [16, plainFunction],
  [8, constant],
  [1, sharedAssignment],
  [3, defaultArgument],
  [3, shadowing],
  [2, keywordArgument],
  [2, table],
  [3, counter],
  [2, registry],
  [3, registration],
  [3, loadEffect],
  [1, setting],
  [2, configuration],
  [1, environment],
  [1, nameInMessage],
  [1, nameInOutput],
  [2, localImport],
  [1, importByName],
  [1, patched],
  [1, conditional],
  [1, dataFile],
  [1, typeOnlyImport],
  [2, filledLater],
  [1, snapshot],
  [2, decorated],
  [1, dispatchedByType],
  [1, logger],
  [1, submodule],
  [2, unusedImport],
  [1, crowdedLine],
];

export const called = (ref: string) => `${ref}("x")`;
const read = (ref: string) => ref;

export function def(name: string, ...lines: string[]): string {
  return [name.includes('(') ? `def ${name}:` : `def ${name}(value):`, ...lines].join('\n    ');
}

function plainFunction(unit: Module): void {
  const [name, value] = [unit.action('snake', unit.dice.chance(0.2) ? '_' : ''), unit.value()];
  const code = unit.dice.pick([
    def(name, `return value + ${value}`),
    `def ${name}(value: str) -> str:\n    """Joins the parts."""\n    return "-".join([value, ${value}])`,
    def(name, 'if len(value) > 2:', `    return ${value}`, `return ${name}(value + ".")`),
    def(name, `return "".join(item + ${value} for item in value)`),
    def(name, `return f'''{value}:{${value}}'''`),
  ])!;
  const use = unit.dice.chance(0.2) ? (ref: string) => `",".join(map(${ref}, "xy"))` : called;
  unit.offer(name, code, use, { role: 'function' });
}

function constant(unit: Module): void {
  const name = unit.noun('upper', unit.dice.chance(0.2) ? '_' : '');
  unit.offer(name, `${name}${unit.dice.chance(0.2) ? ': str' : ''} = ${unit.value(0.4)}`, read);
}

function sharedAssignment(unit: Module): void {
  const [first, second, value] = [unit.noun('upper'), unit.noun('upper'), unit.value(0.3)];
  const forms = [`${first}, ${second} = ${value}, "b"`, `${first} = ${second} = ${value}`];
  unit.offer(first, unit.dice.pick(forms)!, read);
}

function defaultArgument(unit: Module): void {
  const name = unit.action('snake');
  unit.offer(name, def(`${name}(value, item=${unit.value(1)})`, 'return value + item'), called);
}

function shadowing(unit: Module): void {
  const hidden = unit.dice.pick([...unit.taken]) ?? 'item';
  const name = unit.action('snake');
  const body = unit.dice.pick([
    [`${hidden} = value + "!"`, `return ${hidden}`],
    [`return "".join([${hidden} + "?" for ${hidden} in value])`],
    [`for ${hidden} in "ab":`, `    value += ${hidden}`, 'return value'],
    [`return (lambda ${hidden}: ${hidden} + "~")(${hidden}=value)`],
  ])!;
  unit.offer(name, def(name, ...body), called);
}

function keywordArgument(unit: Module): void {
  const [field, name] = [unit.noun('snake'), unit.action('snake')];
  unit.offer(field, `${field} = ${unit.text()}`, read);
  unit.offer(name, def(name, `return str(dict(${field}=${field}, value=value))`), called);
}

function table(unit: Module): void {
  const [helper, name] = [unit.action('snake'), unit.noun('upper')];
  unit.add(def(helper, `return value + ${unit.value()}`));
  const key = unit.dice.pick([helper, 'first', 'second']);
  unit.offer(name, `${name} = {"${key}": ${helper}}`, (ref) => `${ref}["${key}"]("x")`);
}

function counter(unit: Module): void {
  const [count, name] = [unit.noun('snake', unit.dice.pick(['_', '_', ''])), unit.action('snake')];
  unit.offer(count, `${count} = 0`, (ref) => `str(${ref})`);
  unit.offer(name, def(name, `global ${count}`, `${count} += 1`, `return value + str(${count})`), called);
}

function registry(unit: Module): void {
  const [all, add, show] = [unit.noun('upper', '_'), unit.action('snake'), unit.action('snake')];
  const key = unit.dice.pick(['item.__name__', `str(len(${all}))`]);
  unit.add(`${all} = {}`);
  const code = def(`${add}(item)`, `${all}[${key}] = item`, 'return item');
  unit.offer(add, code, (ref) => `${ref}(str)("x")`, { role: 'registry' });
  unit.offer(show, def(show, `return ",".join(key + item(value) for key, item in ${all}.items())`), called);
}

function registration(unit: Module): void {
  const found = unit.find('registry');
  if (!found) return;
  const [add, name] = [unit.refer(found), unit.action('snake')];
  const code = def(name, `return value + ${unit.text()}`);
  unit.add(unit.dice.chance(0.7) ? `@${add}\n${code}` : `${code}\n\n\n${add}(${name})`);
}

function loadEffect(unit: Module): void {
  const line = `print(${unit.text()}, ${unit.value(0.4)})`;
  unit.add(unit.dice.pick([line, line, `for _ in range(2):\n    ${line}`, `if __name__ == "__main__":\n    ${line}`])!);
}

function setting(unit: Module): void {
  const [name, reader] = [unit.noun('upper'), unit.action('snake')];
  unit.offer(name, `${name} = ${unit.text()}`, read, { role: 'setting' });
  unit.offer(reader, def(reader, `return value + ${name}`), called);
}

function configuration(unit: Module): void {
  const found = unit.find('setting');
  if (!found) setting(unit);
  else unit.add(`${found.home === unit ? '' : `${unit.whole(found.home)}.`}${found.name} = ${unit.text()}`);
}

function environment(unit: Module): void {
  const name = unit.noun('upper');
  const key = `"SHOP_${unit.project.symbols.length}"`;
  unit.needs('import os');
  unit.add(unit.dice.pick([`os.environ[${key}] = ${unit.text()}`, `os.environ.setdefault(${key}, ${unit.text()})`])!);
  unit.offer(name, `${name} = os.getenv(${key}, "unset")`, read);
}

function nameInMessage(unit: Module): void {
  const name = unit.action('snake');
  const check = ['if not value:', `    raise ValueError("${name} needs a value")`];
  unit.offer(name, def(name, ...check, `return value + ${unit.value()}`), called);
}

function nameInOutput(unit: Module): void {
  const [step, name] = [unit.action('snake'), unit.action('snake')];
  unit.add(def(step, `return value + ${unit.text()}`));
  const forms = [`${step}.__name__`, `f"{${step}(value)=}"`, `globals()["${step}"](value)`, `${step}(__name__)`];
  unit.offer(name, def(name, `return ${unit.dice.pick(forms)}`), called);
}

function localImport(unit: Module): void {
  const thing = unit.find();
  if (!thing || thing.home === unit) return;
  const name = unit.action('snake');
  unit.offer(
    name,
    def(name, `from ${thing.home.name} import ${thing.name}\n`, `return value + ${thing.use(thing.name)}`),
    called,
  );
}

function importByName(unit: Module): void {
  const thing = unit.find();
  if (!thing || thing.home === unit) return;
  const name = unit.action('snake');
  unit.needs('import importlib');
  const ref = unit.dice.pick([`item.${thing.name}`, `getattr(item, "${thing.name}")`])!;
  unit.offer(
    name,
    def(name, `item = importlib.import_module("${thing.home.name}")`, `return ${thing.use(ref)}`),
    called,
  );
}

function patched(unit: Module): void {
  const thing = unit.find('function');
  if (!thing || thing.home === unit) return;
  const [name, module] = [unit.action('snake'), unit.whole(thing.home)];
  unit.needs('from unittest import mock');
  const target = unit.dice.pick([`.object(${module}, "${thing.name}"`, `("${thing.home.name}.${thing.name}"`]);
  const user = unit.dice.pick(thing.home.things.filter(({ isExported }) => isExported))!;
  const lines = [`with mock.patch${target}, lambda item: "fake"):`, `    return ${user.use(`${module}.${user.name}`)}`];
  unit.offer(name, def(name, ...lines), called);
}

function conditional(unit: Module): void {
  const name = unit.noun('upper');
  const [first, second] = [`    ${name} = ${unit.value(0.3)}`, `    ${name} = ${unit.text()}`];
  if (unit.dice.chance(0.5)) unit.offer(name, `try:\n${first}\nexcept ValueError:\n${second}`, read);
  else {
    unit.needs('import sys');
    unit.offer(name, `if sys.version_info < (3, 0):\n${first}\nelse:\n${second}`, read);
  }
}

function dataFile(unit: Module): void {
  const [name, file] = [unit.action('snake'), `${valueName(unit.dice, 'snake')}.txt`];
  unit.project.assets.set(`${unit.folder}/${file}`, word(unit.dice));
  unit.needs('import pathlib');
  unit.offer(name, def(name, `return value + pathlib.Path(__file__).with_name("${file}").read_text("utf8")`), called);
}

function typeOnlyImport(unit: Module): void {
  const type = unit.find('base');
  if (!type || unit.taken.has(type.name)) return;
  unit.taken.add(type.name);
  const name = unit.action('snake');
  unit.needs('from typing import TYPE_CHECKING');
  unit.add(`if TYPE_CHECKING:\n    from ${type.home.name} import ${type.name}`);
  const head = `${name}(value, item: "${type.name} | None" = None)`;
  unit.offer(name, def(head, `return item.${type.members![0]}() if item else value`), called);
}

function filledLater(unit: Module): void {
  const name = unit.noun('upper');
  const value = unit.value(0.3);
  const filling = [`${name} += [${value}]`, `${name}.append(${value})`, `for _ in "ab":\n    ${name}.append(${value})`];
  unit.offer(name, `${name} = []\n${unit.dice.pick(filling)}`, (ref) => `str(${ref})`);
}

/** A copy of something that changes afterwards. */
function snapshot(unit: Module): void {
  const [list, name] = [unit.noun('upper'), unit.noun('upper')];
  unit.offer(list, `${list} = [${unit.text()}]`, (ref) => `str(${ref})`);
  unit.offer(name, `${name} = ${unit.dice.pick([`[*${list}]`, `len(${list})`])}`, (ref) => `str(${ref})`);
  unit.add(`${list}.append(${unit.text()})`);
}

function decorated(unit: Module): void {
  const name = unit.action('snake');
  const decorator = unit.dice.chance(0.5) ? 'functools.cache' : unit.action('snake', '_');
  unit.needs('import functools');
  const wrapper = ['@functools.wraps(item)', 'def result(value):', '    return item(value) + "w"\n', 'return result'];
  if (decorator.startsWith('_')) unit.add(def(`${decorator}(item)`, ...wrapper));
  unit.offer(name, `@${decorator}\n${def(name, `return value + ${unit.value()}`)}`, called);
}

function dispatchedByType(unit: Module): void {
  const [name, variant] = [unit.action('snake'), unit.action('snake', '_')];
  const code = `@${name}.register\n${def(`${variant}(value: str)`, `return value + ${unit.value(0.4)}`)}`;
  unit.needs('import functools');
  unit.offer(name, `@functools.singledispatch\n${def(name, 'return "other"')}`, called);
  unit.add(code);
}

function logger(unit: Module): void {
  const name = unit.action('snake');
  unit.needs('import logging');
  if (!unit.taken.has('logger')) {
    unit.add('logger = logging.getLogger(__name__)');
    unit.taken.add('logger');
    unit.note('logger');
  }
  unit.offer(name, def(name, 'logger.debug("got %s", value)', `return value + ${unit.value()}`), called);
}

/** One function needs the submodule, and another only the package that its import binds. */
function submodule(unit: Module): void {
  const [first, second] = [unit.action('snake'), unit.action('snake')];
  unit.needs('import xml.dom');
  unit.offer(first, def(first, 'return value + xml.dom.XML_NAMESPACE'), called);
  unit.offer(second, def(second, 'return value + xml.__name__'), called);
}

function unusedImport(unit: Module): void {
  const thing = unit.find();
  if (thing) unit.refer(thing);
}

function crowdedLine(unit: Module): void {
  const [first, second] = [unit.noun('upper'), unit.noun('upper')];
  const joint = unit.dice.pick(['; ', '; \\\n    ']);
  unit.offer(
    unit.dice.pick([first, second])!,
    `${first} = ${unit.text()}${joint}${second} = ${unit.text()}  # Fixed.`,
    read,
  );
}
