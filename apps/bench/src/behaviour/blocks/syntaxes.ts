// How each language writes the random statements, and a program that calls the functions which hold them.

/** Expressions are passed as text. A list of lines is indented by its taker. */
export interface Syntax {
  main: string;
  manifests: [string, string][];
  step: string;
  declare(name: string, value: string): string[];
  end: string;
  print(value: string): string;
  return(value: string): string;
  leave: string;
  fail(value: string): string;
  if(test: string, body: string[], otherwise: string[]): string[];
  loop(name: string, body: string[]): string[];
  try(body: string[], otherwise: string[]): string[];
  /** `id` is unique in its function. */
  closure(id: string, target: string | undefined, value: string): string[];
  function(name: string, parameters: string[], body: string[]): string[];
  program(functions: string[], names: string[]): string[];
}

const nested = (lines: string[]) => lines.map((it) => `\t${it}`);
const otherwiseIn = (opening: string, lines: string[]) => (lines.length > 0 ? [opening, ...nested(lines)] : []);

const javascript: Syntax = {
  main: 'main.js',
  manifests: [['package.json', '{"private":true,"scripts":{"start":"node main.js"}}\n']],
  step: '  ',
  declare: (name, value) => [`let ${name} = ${value};`],
  end: ';',
  print: (value) => `console.log(${value});`,
  return: (value) => `return ${value};`,
  leave: 'return null;',
  fail: (value) => `throw new Error(String(${value}));`,
  if: (test, body, otherwise) => [`if (${test}) {`, ...nested(body), ...otherwiseIn('} else {', otherwise), '}'],
  loop: (name, body) => [`for (let ${name} = 0; ${name} < 3; ${name}++) {`, ...nested(body), '}'],
  try: (body, otherwise) => ['try {', ...nested(body), '} catch {', ...nested(otherwise), '}'],
  closure: (_, target, value) => [`keep(() => ${target ? `(${target} = ${value})` : value});`],
  function: (name, parameters, body) => [`function ${name}(${parameters.join(', ')}) {`, ...nested(body), '}', ''],
  program: (functions, names) => [
    'const kept = [];',
    'const keep = (closure) => kept.push(closure) && console.log(closure());',
    '',
    ...functions,
    `for (const run of [${names.join(', ')}]) {`,
    '\tfor (let n = 0; n < 12; n++) {',
    '\t\ttry { console.log(run(n, n >> 2)); } catch (error) { console.log(error.name, error.message); }',
    '\t}',
    '}',
    'for (const closure of kept) console.log(closure());',
  ],
};

const python: Syntax = {
  main: 'main.py',
  manifests: [['Procfile', 'worker: python main.py\n']],
  step: '    ',
  declare: (name, value) => [`${name} = ${value}`],
  end: '',
  print: (value) => `print(${value})`,
  return: (value) => `return ${value}`,
  leave: 'return None',
  fail: (value) => `raise ValueError(${value})`,
  if: (test, body, otherwise) => [`if ${test}:`, ...nested(body), ...otherwiseIn('else:', otherwise)],
  loop: (name, body) => [`for ${name} in range(3):`, ...nested(body)],
  try: (body, otherwise) => ['try:', ...nested(body), 'except ValueError:', ...nested(otherwise)],
  closure: (id, target, value) =>
    target
      ? [`def ${id}():`, ...nested([`nonlocal ${target}`, `${target} = ${value}`, `return ${target}`]), `keep(${id})`]
      : [`keep(lambda: ${value})`],
  function: (name, parameters, body) => [`def ${name}(${parameters.join(', ')}):`, ...nested(body), '', ''],
  program: (functions, names) => [
    'kept = []',
    'keep = lambda closure: (kept.append(closure), print(closure()))',
    '',
    '',
    ...functions,
    `for run in [${names.join(', ')}]:`,
    '\tfor n in range(12):',
    ...nested(nested(['try:', '\tprint(run(n, n >> 2))', 'except ValueError as error:', '\tprint("failed", error)'])),
    'for each in kept:',
    '\tprint(each())',
  ],
};

const go: Syntax = {
  main: 'main.go',
  manifests: [['go.mod', 'module example.com/shop\n\ngo 1.22\n']],
  step: '\t',
  declare: (name, value) => [`${name} := ${value}`, `_ = ${name}`],
  end: '',
  print: (value) => `fmt.Println(${value})`,
  return: (value) => `return ${value}, nil`,
  leave: 'return 0, errGone',
  fail: (value) => `return 0, fmt.Errorf("failed: %d", ${value})`,
  if: (test, body, otherwise) => [`if ${test} {`, ...nested(body), ...otherwiseIn('} else {', otherwise), '}'],
  loop: (name, body) => [`for ${name} := 0; ${name} < 3; ${name}++ {`, ...nested(body), '}'],
  try: (body) => ['if err := check(); err != nil {', '\treturn 0, err', '}', '{', ...nested(body), '}'],
  closure: (_, target, value) => [
    `keep(func() int { ${target ? `${target} = ${value}; return ${target}` : `return ${value}`} })`,
  ],
  function: (name, parameters, body) => [
    `func ${name}(${parameters.join(', ')} int) (int, error) {`,
    ...nested(body),
    '}',
    '',
  ],
  program: (functions, names) => [
    'package main',
    '',
    'import "fmt"',
    '',
    'var errGone, checks, kept = fmt.Errorf("gone"), 0, []func() int{}',
    '',
    'func keep(closure func() int) { kept = append(kept, closure); fmt.Println(closure()) }',
    '',
    'func check() error { if checks++; checks%5 == 0 { return errGone }; return nil }',
    '',
    ...functions,
    'func main() {',
    `\tfor _, run := range []func(int, int) (int, error){${names.join(', ')}} {`,
    '\t\tfor n := 0; n < 12; n++ { fmt.Println(run(n, n>>2)) }',
    '\t}',
    '\tfor _, closure := range kept { fmt.Println(closure()) }',
    '}',
  ],
};

export const SYNTAXES = { javascript, python, go };
