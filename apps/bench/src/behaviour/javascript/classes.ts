// The classes of generated JavaScript.
import type { Feature } from '../unit.ts';
import type { Module } from './module.ts';

export const CLASSES: Feature<Module>[] = [
  [7, plainClass],
  [5, subclass],
  [2, staticMembers],
  [2, passedInstance],
  [1, duckTyping],
  [2, serialised],
  [1, calledByName],
  [1, errorClass],
  [1, prototypeClass],
  [1, templateMethod],
  [1, mixin],
  [1, boundMethod],
  [1, calledByLanguage],
  [1, countedInstances],
  [1, assignedOptions],
  [1, outsideBase],
];

function method(name: string, result: string, parameters = ''): string {
  return `${name}(${parameters}) {\n    return ${result};\n  }`;
}

function classOf(head: string, ...members: string[]): string {
  return `class ${head} {\n  ${members.join('\n\n  ')}\n}`;
}

function storing(field: string): string {
  return `constructor(value) {\n    this.${field} = value;\n  }`;
}

function plainClass(unit: Module): void {
  const name = unit.noun('pascal');
  const names = unit.membersOf(name, 'camel');
  const [inner, outer, spare] = [names.method(), names.method(), names.method()];
  const [field, getter] = [names.field(unit.dice.chance(0.25) ? '#' : ''), names.field()];
  const code = classOf(
    name,
    ...(field.startsWith('#') || unit.dice.chance(0.5) ? [`${field} = "";`] : []),
    storing(field),
    method(`get ${getter}`, `this.${field} + "g"`),
    method(inner, `this.${field} + ${unit.value()}`),
    method(outer, `"(" + this.${inner}() + ")"`),
    method(spare, unit.value()),
  );
  const use = (ref: string) => `new ${ref}("x").${unit.dice.pick([`${outer}()`, `${outer}()`, `${inner}()`, getter])}`;
  unit.offer(name, code, use, { role: 'base', members: [inner, outer, spare, field, getter] });
}

function subclass(unit: Module): void {
  const base = unit.find('base');
  if (!base) {
    plainClass(unit);
    return;
  }
  const { name, inner, outer, extra, members } = unit.heirOf(base, 'camel');
  const code = classOf(
    `${name} extends ${unit.refer(base)}`,
    method(inner, `${unit.dice.chance(0.6) ? `super.${inner}()` : unit.text()} + ${unit.value(0.4)}`),
    method(extra, `this.${outer}() + "+"`),
  );
  const use = (ref: string) => `new ${ref}("y").${unit.dice.pick([outer, extra])}()`;
  unit.offer(name, code, use, { role: 'base', members });
}

function staticMembers(unit: Module): void {
  const name = unit.noun('pascal');
  const names = unit.membersOf(name, 'camel');
  const [field, create, show] = [names.field(), names.method(), names.method()];
  const code = classOf(
    name,
    `static ${field} = ${unit.value(0.5)};`,
    method(`static ${create}`, `new ${unit.dice.pick([name, 'this'])}()`),
    method(show, `${unit.dice.pick([name, 'this.constructor'])}.${field}`),
  );
  unit.offer(name, code, (ref) => `${ref}.${create}().${show}()`);
}

function passedInstance(unit: Module): void {
  const base = unit.find('base');
  if (!base) return;
  const [helper, name, ref] = [unit.action('camel'), unit.action('camel'), unit.refer(base)];
  const [inner, , , , getter] = base.members!;
  unit.add(
    unit.dice.pick([
      `function ${helper}(item) {\n  return item.${inner}();\n}`,
      `function ${helper}(item) {\n  return item instanceof ${ref} ? item.${inner}() : "";\n}`,
      `function ${helper}({ ${getter} }) {\n  return ${getter};\n}`,
    ])!,
  );
  const code = `function ${name}(value) {\n  const item = new ${ref}(value);\n  return ${helper}(item);\n}`;
  unit.offer(name, code, (it) => `${it}("x")`);
}

function duckTyping(unit: Module): void {
  const [first, second, name] = [unit.noun('pascal'), unit.noun('pascal'), unit.action('camel')];
  const shared = unit.membersOf(first, 'camel').method();
  unit.note(shared, second);
  for (const it of [first, second]) unit.add(classOf(it, method(shared, unit.value(0.3))));
  const body = `return [new ${first}(), new ${second}()].map((item) => item.${shared}()).join(value);`;
  unit.offer(name, `function ${name}(value) {\n  ${body}\n}`, (ref) => `${ref}("x")`);
}

function serialised(unit: Module): void {
  const name = unit.noun('pascal');
  const names = unit.membersOf(name, 'camel');
  const [first, second] = [names.field(), names.field()];
  const hook = unit.dice.chance(0.25) ? [method('toJSON', `{ ${first}: this.${first} }`)] : [];
  if (hook.length > 0) unit.note('toJSON', name);
  const code = classOf(name, `${first} = ${unit.value(0.3)};`, storing(second), ...hook);
  const form = unit.dice.pick(['JSON.stringify(@)', 'JSON.stringify({ ...@ })', 'Object.keys(@).join()'])!;
  unit.offer(name, code, (ref) => form.replace('@', `new ${ref}("x")`));
}

function calledByName(unit: Module): void {
  const name = unit.noun('pascal');
  const names = unit.membersOf(name, 'camel');
  const prefix = unit.dice.pick(['on_', ''])!;
  const [entry, handler] = [names.method(), names.method(prefix)];
  const lookUp = prefix ? `this["${prefix}" + key]()` : 'this[key]()';
  const code = classOf(name, method(entry, lookUp, 'key'), method(handler, unit.value()));
  unit.offer(name, code, (ref) => `new ${ref}().${entry}("${handler.slice(prefix.length)}")`);
}

function errorClass(unit: Module): void {
  const [error, name] = [unit.noun('pascal'), unit.action('camel')];
  const label = unit.dice.pick(['this.constructor.name', 'new.target.name', `"${error}"`]);
  unit.add(
    classOf(`${error} extends Error`, `constructor(value) {\n    super(value);\n    this.name = ${label};\n  }`),
  );
  const body = `try {\n    throw new ${error}(value);\n  } catch (result) {\n    return String(result);\n  }`;
  unit.offer(name, `function ${name}(value) {\n  ${body}\n}`, (ref) => `${ref}("x")`);
}

function prototypeClass(unit: Module): void {
  const name = unit.noun('pascal');
  const names = unit.membersOf(name, 'camel');
  const [used, spare] = [names.method(), names.method()];
  const methods = [used, spare].map(
    (it) => `${name}.prototype.${it} = function () {\n  return this.value + ${unit.value()};\n};`,
  );
  unit.offer(name, `function ${name}(value) {\n  this.value = value;\n}`, (ref) => `new ${ref}("x").${used}()`);
  for (const it of methods) unit.add(it);
}

/** The base calls a method that only its heir has. */
function templateMethod(unit: Module): void {
  const [base, name] = [unit.noun('pascal'), unit.noun('pascal')];
  const entry = unit.membersOf(base, 'camel').method();
  const step = unit.membersOf(name, 'camel', [entry]).method();
  const call = unit.dice.pick([`this.${step}()`, `this.${step}?.() ?? "none"`, `"${step}" in this ? "some" : "none"`])!;
  unit.add(classOf(base, method(entry, call)));
  unit.offer(name, classOf(`${name} extends ${base}`, method(step, unit.value())), (ref) => `new ${ref}().${entry}()`);
}

function mixin(unit: Module): void {
  const base = unit.find('base');
  if (!base) return;
  const [mix, name, [inner, outer]] = [unit.action('camel'), unit.noun('pascal'), base.members as [string, string]];
  const mixed = classOf('extends item', method(inner, `super.${inner}() + "m"`)).replaceAll('\n', '\n  ');
  unit.add(`const ${mix} = (item) =>\n  ${mixed};`);
  unit.offer(name, `class ${name} extends ${mix}(${unit.refer(base)}) {}`, (ref) => `new ${ref}("x").${outer}()`);
}

function boundMethod(unit: Module): void {
  const name = unit.noun('pascal');
  const names = unit.membersOf(name, 'camel');
  const [handler, field] = [names.method(), names.field()];
  const result = `this.${field} + ${unit.value(0.4)}`;
  const members = unit.dice.pick([
    [`${handler} = () => ${result};`],
    [`constructor() {\n    this.${handler} = this.${handler}.bind(this);\n  }`, method(handler, result)],
  ])!;
  const code = classOf(name, `${field} = ${unit.text()};`, ...members);
  unit.offer(name, code, (ref) => `[1].map(new ${ref}().${handler}).join()`);
}

function calledByLanguage(unit: Module): void {
  const name = unit.noun('pascal');
  const [member, value] = [unit.membersOf(name, 'camel').field(), unit.value(0.4)];
  const [hook, form] = unit.dice.pick([
    [method('toString', `this.${member}`), 'String(@)'],
    [method('valueOf', `this.${member}`), '(@ + "")'],
    [`*[Symbol.iterator]() {\n    yield this.${member};\n  }`, '[...@].join()'],
    [`set ${member}(value) {\n    this.value = value;\n  }`, `Object.assign(@, { ${member}: "z" }).${member}`],
  ])!;
  const code = classOf(name, method(`get ${member}`, `(this.value ?? "") + ${value}`), hook!);
  unit.offer(name, code, (ref) => form!.replace('@', `new ${ref}()`));
}

/** Making an instance, or even declaring the class, has an effect. */
function countedInstances(unit: Module): void {
  const [name, instance] = [unit.noun('pascal'), unit.noun('camel')];
  const count = unit.membersOf(name, 'camel').field();
  const block = unit.dice.chance(0.3) ? [`static {\n    console.log(${unit.text()});\n  }`] : [];
  const code = classOf(
    name,
    `static ${count} = 0;`,
    ...block,
    `constructor() {\n    this.value = ++${name}.${count};\n  }`,
  );
  unit.offer(name, code, (ref) => `String(new ${ref}().value)`);
  unit.offer(instance, `const ${instance} = new ${name}();`, (ref) => `String(${ref}.value)`);
}

function assignedOptions(unit: Module): void {
  const name = unit.noun('pascal');
  const names = unit.membersOf(name, 'camel');
  const [field, show] = [names.field(), names.method()];
  const constructing = unit.dice.pick([
    'constructor(value) {\n    Object.assign(this, value);\n  }',
    `constructor({ ${field} }) {\n    this.${field} = ${field};\n  }`,
  ])!;
  const code = classOf(name, `${field} = "none";`, constructing, method(show, `this.${field}`));
  unit.offer(name, code, (ref) => `new ${ref}({ ${field}: "x" }).${show}()`);
}

function outsideBase(unit: Module): void {
  const name = unit.noun('pascal');
  const entry = unit.membersOf(name, 'camel').method();
  unit.note('_write', name);
  const code = classOf(
    `${name} extends ${unit.builtIn('stream')}.Writable`,
    `_write(value, key, result) {\n    this.value = value + ${unit.value(0.4)};\n    result();\n  }`,
    `${entry}() {\n    this.write("w");\n    return this.value;\n  }`,
  );
  unit.offer(name, code, (ref) => `new ${ref}().${entry}()`);
}
