// The classes of generated Python.
import type { Feature } from '../unit.ts';
import { called, def } from './features.ts';
import type { Module } from './module.ts';

export const CLASSES: Feature<Module>[] = [
  [7, plainClass],
  [5, subclass],
  [2, classMembers],
  [2, passedInstance],
  [1, duckTyping],
  [3, record],
  [1, enumeration],
  [1, formatted],
  [1, calledByName],
  [1, errorClass],
  [1, plugins],
  [2, templateMethod],
  [1, settable],
  [1, outsideBase],
  [1, countedInstances],
];

function method(name: string, result: string, decorator = '', parameters = 'self'): string {
  return `${decorator && `@${decorator}\n    `}def ${name}(${parameters}):\n        return ${result}`;
}

function classOf(head: string, ...members: string[]): string {
  return `class ${head}:\n    ${members.join('\n\n    ')}`;
}

function storing(field: string): string {
  return `def __init__(self, value):\n        self.${field} = value`;
}

function plainClass(unit: Module): void {
  const name = unit.noun('pascal');
  const names = unit.membersOf(name, 'snake');
  const [inner, outer, spare] = [names.method(), names.method(), names.method()];
  const [field, getter] = [names.field(unit.dice.pick(['', '', '_', '__'])), names.field()];
  const code = classOf(
    name,
    ...(unit.dice.chance(0.1) ? [`__slots__ = ("${field}",)`] : []),
    storing(field),
    method(getter, `self.${field} + "g"`, 'property'),
    method(inner, `self.${field} + ${unit.value()}`),
    method(outer, `"(" + self.${inner}() + ")"`),
    method(spare, unit.value()),
  );
  const use = (ref: string) => `${ref}("x").${unit.dice.pick([`${outer}()`, `${outer}()`, `${inner}()`, getter])}`;
  unit.offer(name, code, use, { role: 'base', members: [inner, outer, spare, field, getter] });
}

function subclass(unit: Module): void {
  const base = unit.find('base');
  if (!base) {
    plainClass(unit);
    return;
  }
  const { name, inner, outer, extra, members } = unit.heirOf(base, 'snake');
  const code = classOf(
    `${name}(${unit.refer(base)})`,
    method(inner, `${unit.dice.chance(0.6) ? `super().${inner}()` : unit.text()} + ${unit.value(0.4)}`),
    method(extra, `self.${outer}() + "+"`),
  );
  const use = (ref: string) => `${ref}("y").${unit.dice.pick([outer, extra])}()`;
  unit.offer(name, code, use, { role: 'base', members });
}

function classMembers(unit: Module): void {
  const name = unit.noun('pascal');
  const names = unit.membersOf(name, 'snake');
  const [field, create, show] = [names.field(), names.method(), names.method()];
  const code = classOf(
    name,
    `${field} = ${unit.value(0.5)}`,
    unit.dice.pick([method(create, 'cls()', 'classmethod', 'cls'), method(create, `${name}()`, 'staticmethod', '')])!,
    method(show, `${unit.dice.pick([name, 'self', 'type(self)'])}.${field}`),
  );
  unit.offer(name, code, (ref) => `${ref}.${create}().${show}()`);
}

function passedInstance(unit: Module): void {
  const base = unit.find('base');
  if (!base) return;
  const [helper, name, ref] = [unit.action('snake', '_'), unit.action('snake'), unit.refer(base)];
  unit.add(def(`${helper}(item${unit.dice.chance(0.5) ? `: ${ref}` : ''})`, `return item.${base.members![0]}()`));
  unit.offer(name, def(name, `item = ${ref}(value)`, `return ${helper}(item)`), called);
}

function duckTyping(unit: Module): void {
  const [first, second, name] = [unit.noun('pascal'), unit.noun('pascal'), unit.action('snake')];
  const shared = unit.membersOf(first, 'snake').method();
  unit.note(shared, second);
  for (const it of [first, second]) unit.add(classOf(it, method(shared, unit.value(0.3))));
  unit.offer(name, def(name, `return value.join(item.${shared}() for item in [${first}(), ${second}()])`), called);
}

function record(unit: Module): void {
  const [name, reader] = [unit.noun('pascal'), unit.action('snake')];
  const names = unit.membersOf(name, 'snake');
  const [first, second] = [names.field(), names.field()];
  const isTuple = unit.dice.chance(0.25);
  const fields = `${first}: str\n    ${second}: str = ${unit.text()}`;
  unit.needs(isTuple ? 'from typing import NamedTuple' : 'import dataclasses');
  unit.add(isTuple ? classOf(`${name}(NamedTuple)`, fields) : `@dataclasses.dataclass\n${classOf(name, fields)}`);
  const lines = unit.dice.pick([
    [`return item.${first} + item.${second}`],
    [`return ${isTuple ? 'item._replace(' : 'dataclasses.replace(item, '}${second}="z").${second}`],
    [`return str(${isTuple ? 'item._asdict()' : 'dataclasses.asdict(item)'})`],
    ['return repr(item)'],
    ['match item:', `    case ${name}(${first}=result):`, '        return result'],
  ])!;
  const made = unit.dice.pick(['value', `${first}=value`, `${first}=value`, `**{"${first}": value}`]);
  unit.offer(reader, def(reader, `item = ${name}(${made})`, ...lines), called);
}

function enumeration(unit: Module): void {
  const name = unit.noun('pascal');
  const names = unit.membersOf(name, 'upper');
  const [first, second] = [names.field(), names.field()];
  unit.needs('import enum');
  const value = unit.dice.pick([() => 'enum.auto()', () => unit.text()])!;
  const forms = [
    `str(@.${second}.value)`,
    `str(@.${second}.value)`,
    `@.${second}.name`,
    'str([item.value for item in @])',
  ];
  const form = unit.dice.pick(forms)!;
  const code = classOf(`${name}(enum.Enum)`, `${first} = ${value()}\n    ${second} = ${value()}`);
  unit.offer(name, code, (ref) => form.replace('@', ref));
}

function formatted(unit: Module): void {
  const name = unit.noun('pascal');
  const field = unit.membersOf(name, 'snake').field();
  const forms = [`"{0.${field}}".format(@)`, `("%(${field})s" % vars(@))`, 'str(@.__dict__)', `getattr(@, "${field}")`];
  const form = unit.dice.pick(forms)!;
  unit.offer(name, classOf(name, storing(field)), (ref) => form.replace('@', `${ref}("x")`));
}

function calledByName(unit: Module): void {
  const name = unit.noun('pascal');
  const names = unit.membersOf(name, 'snake');
  const [entry, handler] = [names.method(), names.method('on_')];
  const lookUp = `getattr(self, ${unit.dice.pick(['"on_" + key', 'f"on_{key}"'])})()`;
  const code = classOf(name, method(entry, lookUp, '', 'self, key'), method(handler, unit.value()));
  unit.offer(name, code, (ref) => `${ref}().${entry}("${handler.slice('on_'.length)}")`);
}

function errorClass(unit: Module): void {
  const [error, name] = [unit.noun('pascal'), unit.action('snake')];
  const shown = unit.dice.pick(['str(result)', 'str(result)', 'type(result).__name__', 'repr(result)']);
  unit.add(classOf(`${error}(Exception)`, 'pass'));
  unit.offer(
    name,
    def(name, 'try:', `    raise ${error}(value)`, `except ${error} as result:`, `    return ${shown}`),
    called,
  );
}

/** Classes that are used by being declared. */
function plugins(unit: Module): void {
  const found = unit.find('hook');
  const name = unit.noun('pascal');
  if (found) {
    unit.add(classOf(`${name}(${unit.refer(found)})`, `tag = ${unit.text()}`));
    return;
  }
  const hook = `known = []\n\n    def __init_subclass__(cls):\n        ${name}.known.append(cls)`;
  const [body, list] = unit.dice.pick([
    [hook, 'known'],
    ['pass', '__subclasses__()'],
  ])!;
  unit.offer(name, classOf(name, body!), (ref) => `str([item.tag for item in ${ref}.${list}])`, { role: 'hook' });
  plugins(unit);
}

/** The base calls a method that its heir, or a class beside it, has. */
function templateMethod(unit: Module): void {
  const [base, name] = [unit.noun('pascal'), unit.noun('pascal')];
  const entry = unit.membersOf(base, 'snake').method();
  const step = unit.membersOf(name, 'snake', [entry]).method();
  const way = unit.dice.pick(['abstract', 'mixin', 'optional']);
  if (way === 'abstract') {
    unit.needs('import abc');
    unit.note(step, base);
    unit.add(
      classOf(`${base}(abc.ABC)`, method(entry, `self.${step}()`), `@abc.abstractmethod\n    def ${step}(self): ...`),
    );
  } else unit.add(classOf(base, method(entry, way === 'mixin' ? `self.${step}()` : `str(hasattr(self, "${step}"))`)));
  unit.offer(name, classOf(`${name}(${base})`, method(step, unit.value())), (ref) => `${ref}().${entry}()`);
}

function settable(unit: Module): void {
  const name = unit.noun('pascal');
  const field = unit.membersOf(name, 'snake').field();
  const setter = `@${field}.setter\n    def ${field}(self, value):\n        self.value = value + ${unit.value(0.4)}`;
  const code = classOf(name, storing(field), method(field, 'self.value', 'property'), setter);
  unit.offer(name, code, (ref) => `${ref}("x").${unit.dice.pick([field, 'value'])}`);
}

function outsideBase(unit: Module): void {
  const name = unit.noun('pascal');
  const [module, base, hook, form] = unit.dice.pick([
    ['json', 'JSONEncoder', 'default', 'encode({1})'],
    ['ast', 'NodeVisitor', 'visit_Name', 'visit(__import__("ast").Name("a"))'],
  ])!;
  unit.needs(`import ${module}`);
  unit.note(hook!, name);
  const code = classOf(`${name}(${module}.${base})`, method(hook!, unit.value(0.4), '', 'self, item'));
  unit.offer(name, code, (ref) => `str(${ref}().${form})`);
}

/** Making an instance has an effect. */
function countedInstances(unit: Module): void {
  const [name, instance] = [unit.noun('pascal'), unit.noun('snake')];
  const count = unit.membersOf(name, 'snake').field();
  const counting = `def __init__(self):\n        ${name}.${count} += 1\n        self.value = str(self.${count})`;
  unit.offer(name, classOf(name, `${count} = 0`, counting), (ref) => `${ref}().value`);
  unit.offer(instance, `${instance} = ${name}()`, (ref) => `${ref}.value`);
}
