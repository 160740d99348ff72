// The structs and interfaces of generated Go.
import type { Feature } from '../unit.ts';
import { called, func } from './features.ts';
import type { GoFile } from './file.ts';

export const TYPES: Feature<GoFile>[] = [
  [7, plainStruct],
  [4, embedding],
  [4, satisfiedInterface],
  [1, assertion],
  [3, serialised],
  [1, stringer],
  [1, errorType],
  [1, calledByName],
  [1, methodValue],
  [1, converted],
  [1, sorted],
  [1, constrained],
];

function struct(name: string, ...fields: string[]): string {
  return fields.length > 0 ? `type ${name} struct {\n\t${fields.join('\n\t')}\n}` : `type ${name} struct{}`;
}

function method(type: string, name: string, result: string): string {
  return func(`(r ${type}) ${name}() string`, `return ${result}`);
}

function plainStruct(unit: GoFile): void {
  const name = unit.noun(unit.casing());
  const names = unit.membersOf(name, 'pascal');
  const [inner, outer, spare, field] = [names.method(), names.method(), names.method(), names.field()];
  const receiver = unit.dice.pick([name, `*${name}`])!;
  const methods = [
    method(receiver, inner, `r.${field} + ${unit.value()}`),
    method(receiver, outer, `"(" + r.${inner}() + ")"`),
    method(receiver, spare, unit.value()),
  ];
  const use = (ref: string) => `(&${ref}{${field}: "x"}).${unit.dice.pick([inner, outer, outer])}()`;
  unit.offer(name, struct(name, `${field} string`), use, { role: 'base', members: [inner, outer, spare, field] });
  for (const it of methods) unit.add(it);
}

function embedding(unit: GoFile): void {
  const base = unit.find('base');
  if (!base) {
    plainStruct(unit);
    return;
  }
  const [name, members] = [unit.noun(unit.casing()), base.members!];
  const [inner, outer] = members as [string, string];
  const extra = unit.membersOf(name, 'pascal', [...members, base.name]).method();
  unit.note(inner, name);
  const methods = [
    method(`*${name}`, inner, `r.${base.name}.${inner}() + ${unit.value(0.4)}`),
    method(`*${name}`, extra, `r.${outer}() + "+"`),
  ];
  const use = (ref: string) => `(&${ref}{}).${unit.dice.pick([inner, outer, extra])}()`;
  unit.offer(name, struct(name, unit.refer(base)), use, { role: 'base', members: [...members, extra, base.name] });
  for (const it of methods) unit.add(it);
}

function satisfiedInterface(unit: GoFile): void {
  const base = unit.find('base');
  if (!base) return;
  const [type, name, ref] = [unit.noun(unit.casing()), unit.action(unit.casing()), unit.refer(base)];
  const wanted = unit.dice.shuffle(base.members!.slice(0, 3)).slice(0, unit.dice.between(1, 2));
  for (const it of wanted) unit.note(it, type);
  unit.add(`type ${type} interface {\n\t${wanted.map((it) => `${it}() string`).join('\n\t')}\n}`);
  if (unit.dice.chance(0.3)) unit.add(`var _ ${type} = (*${ref})(nil)`);
  unit.offer(name, func(name, `var item ${type} = &${ref}{}`, `return value + item.${wanted[0]}()`), called);
}

function assertion(unit: GoFile): void {
  const base = unit.find('base');
  if (!base) return;
  const [name, wanted] = [unit.action(unit.casing()), unit.dice.pick(base.members!.slice(0, 3))];
  const test = `if result, ok := item.(interface{ ${wanted}() string }); ok {`;
  const use = unit.dice.pick([`result.${wanted}()`, `map[bool]string{true: "can"}[result != nil]`]);
  unit.offer(
    name,
    func(name, `var item any = &${unit.refer(base)}{}`, test, `\treturn ${use}`, '}', 'return value'),
    called,
  );
}

function serialised(unit: GoFile): void {
  const [type, name] = [unit.noun(unit.casing()), unit.action(unit.casing())];
  const names = unit.membersOf(type, 'pascal');
  const fields = [names.field(), names.field()];
  const width = Math.max(...fields.map(({ length }) => length));
  const isTagged = unit.dice.chance(0.6);
  unit.add(
    struct(type, ...fields.map((it, at) => `${it.padEnd(width)} string${isTagged ? ` \`json:"f${at}"\`` : ''}`)),
  );
  const made = unit.dice.pick([`${type}{${fields[0]}: value}`, `${type}{value, "b"}`]);
  const lines = unit.dice.chance(0.6)
    ? [`result, _ := ${unit.uses('encoding/json')}.Marshal(${made})`, 'return string(result)']
    : [`return ${unit.uses('fmt')}.Sprintf("${unit.dice.pick(['%v', '%+v', '%T'])}", ${made})`];
  unit.offer(name, func(name, ...lines), called);
}

function stringer(unit: GoFile): void {
  const [type, name] = [unit.noun(unit.casing()), unit.action(unit.casing())];
  unit.note('String', type);
  unit.add(`type ${type} int`);
  unit.add(method(type, 'String', unit.value(0.3)));
  unit.offer(name, func(name, `return value + ${unit.uses('fmt')}.Sprint(${type}(1))`), called);
}

function errorType(unit: GoFile): void {
  const [type, name] = [unit.noun(unit.casing()), unit.action(unit.casing())];
  const [errors, io] = [unit.uses('errors'), unit.uses('io')];
  for (const it of ['Error', 'Unwrap']) unit.note(it, type);
  unit.add(struct(type));
  unit.add(method(type, 'Error', unit.text()));
  unit.add(func(`(r ${type}) Unwrap() error`, `return ${io}.EOF`));
  unit.offer(
    name,
    func(name, `if ${errors}.Is(${type}{}, ${io}.EOF) {`, '\treturn "end"', '}', 'return value'),
    called,
  );
}

function calledByName(unit: GoFile): void {
  const [type, name] = [unit.noun(unit.casing()), unit.action(unit.casing())];
  const target = unit.membersOf(type, 'pascal').method();
  unit.add(struct(type));
  unit.add(method(type, target, unit.value(0.3)));
  const lines = unit.dice.chance(0.5)
    ? [`return ${unit.uses('reflect')}.ValueOf(${type}{}).MethodByName("${target}").Call(nil)[0].String()`]
    : [
        `var result ${unit.uses('strings')}.Builder`,
        `item, _ := ${unit.uses('text/template')}.New(value).Parse("<{{.${target}}}>")`,
        `_ = item.Execute(&result, ${type}{})`,
        'return result.String()',
      ];
  unit.offer(name, func(name, ...lines), called);
}

function methodValue(unit: GoFile): void {
  const base = unit.find('base');
  if (!base) return;
  const [name, ref, wanted] = [unit.action(unit.casing()), unit.refer(base), unit.dice.pick(base.members!.slice(0, 3))];
  const lines = unit.dice.pick([
    [`item := new(${ref}).${wanted}`, 'return value + item()'],
    [`item := (*${ref}).${wanted}`, `return value + item(&${ref}{})`],
  ])!;
  unit.offer(name, func(name, ...lines), called);
}

/** One struct converts to another only while their fields have the same names. */
function converted(unit: GoFile): void {
  const [first, second, name] = [unit.noun(unit.casing()), unit.noun(unit.casing()), unit.action(unit.casing())];
  const field = unit.membersOf(first, unit.casing()).field();
  unit.note(field, second);
  for (const it of [first, second]) unit.add(struct(it, `${field} string`));
  unit.offer(name, func(name, `return ${second}(${first}{${field}: value}).${field}`), called);
}

function sorted(unit: GoFile): void {
  const [type, name] = [unit.noun(unit.casing()), unit.action(unit.casing())];
  for (const it of ['Len', 'Less', 'Swap']) unit.note(it, type);
  unit.add(`type ${type} []string`);
  unit.add(func(`(r ${type}) Len() int`, 'return len(r)'));
  unit.add(func(`(r ${type}) Less(i, j int) bool`, 'return r[i] < r[j]'));
  unit.add(func(`(r ${type}) Swap(i, j int)`, 'r[i], r[j] = r[j], r[i]'));
  const lines = [`item := ${type}{value, ${unit.value(0.4)}}`, `${unit.uses('sort')}.Sort(item)`, 'return item[0]'];
  unit.offer(name, func(name, ...lines), called);
}

function constrained(unit: GoFile): void {
  const base = unit.find('base');
  if (!base) return;
  const [helper, name] = [unit.action('camel'), unit.action(unit.casing())];
  const wanted = unit.dice.pick(base.members!.slice(0, 3));
  unit.add(func(`${helper}[T interface{ ${wanted}() string }](item T) string`, `return item.${wanted}()`));
  unit.offer(name, func(name, `return value + ${helper}(&${unit.refer(base)}{})`), called);
}
