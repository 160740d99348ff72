// Writes the routines and their calls as a program of each language.
import type { Atom, Call, Features, Routine } from './model.ts';

export interface Dialect extends Features {
  write(routines: readonly Routine[], calls: readonly Call[]): Map<string, string>;
}

interface Spelling {
  atoms: Record<Atom, string>;
  comment: string;
  call(call: Call, list: string): string;
}

function written(call: Call, spelling: Spelling): string {
  const items = call.arguments.map(({ name, value }) => {
    const text =
      typeof value === 'object' ? written(value, spelling) : typeof value === 'number' ? value : spelling.atoms[value];
    return name ? `${name}=${text}` : `${text}`;
  });
  const lines = items.map((it, at) => `\n        ${it},${at % 2 ? '' : `  ${spelling.comment} note ${at}`}`);
  return spelling.call(call, call.isMultiline && items.length > 0 ? `${lines.join('')}\n    ` : items.join(', '));
}

/** The lists of a routine: its `declared` parameters, the arguments that hand them `on`, and what it `shows`. */
function listsOf(
  { name, parameters, hasRest }: Routine,
  rest: [declared: string, on: string, shown: string],
  type = '',
) {
  const join = (items: string[], last: string) => [...items, ...(hasRest ? [last] : [])].join(', ');
  const declared = parameters.map((it, at) => {
    const sharesType = at % 2 === 0 && at < parameters.length - 1;
    return it.name + (it.default ? `=${it.default}` : sharesType ? '' : type);
  });
  return {
    declared: join(declared, rest[0]),
    on: join(
      parameters.map((it) => it.name),
      rest[1],
    ),
    shows: `show(${join([`"${name}"`, ...parameters.filter(({ isUsed }) => isUsed).map((it) => it.name)], rest[2])})`,
    fixed: parameters.map((_, at) => at).join(', '),
  };
}

const typeOf = ({ routine, isOfHeir }: Call) => (isOfHeir ? 'Heir' : 'Base') + routine.name;

const javascript: Dialect = {
  hasDefaults: true,
  hasNames: false,
  hasConstructors: true,
  write(routines, calls) {
    const declarations = routines.map((routine) => {
      const { name, kind } = routine;
      const { declared, on, shows, fixed } = listsOf(routine, ['...rest', '...rest', '...rest']);
      if (kind === 'function') return `export function ${name}(${declared}) { return ${shows}; }`;
      if (kind === 'constructor')
        return `export class ${name} { constructor(${declared}) { this.n = ${shows}; } }
export class Heir${name} extends ${name} { constructor() { super(${fixed}); } }
new Heir${name}();`;
      return `export class Base${name} { ${name}(${declared}) { return ${shows}; } }
export class Heir${name} extends Base${name} { ${name}(${declared}) { return 1 + super.${name}(${on}); } }`;
    });
    const spelling: Spelling = {
      atoms: { tick: 'lib.tick()', count: 'lib.count', local: 'local', constant: 'RATE' },
      comment: '//',
      call(call, list) {
        const { name, kind } = call.routine;
        if (kind === 'function') return `lib.${name}(${list})`;
        return kind === 'method' ? `new lib.${typeOf(call)}().${name}(${list})` : `new lib.${name}(${list}).n`;
      },
    };
    const head = `export let count = 0;
export const RATE = 11;
export function tick() { console.log('tick'); return ++count; }
function show(...all) { console.log(all.join()); return all.length; }`;
    const body = calls.map((it) => `    ${written(it, spelling)};\n`).join('');
    return new Map([
      ['package.json', '{"private":true,"type":"module","scripts":{"start":"node main.js"}}\n'],
      ['lib.js', `${[head, ...declarations].join('\n')}\n`],
      [
        'main.js',
        `import * as lib from './lib.js';\nimport { RATE } from './lib.js';\nfunction main() {\n    const local = 12;\n${body}}\nmain();\n`,
      ],
    ]);
  },
};

const python: Dialect = {
  hasDefaults: true,
  hasNames: true,
  hasConstructors: true,
  write(routines, calls) {
    const declarations = routines.map((routine) => {
      const { name, kind } = routine;
      const { declared, on, shows, fixed } = listsOf(routine, ['*rest', '*rest', '*rest']);
      if (kind === 'function') return `def ${name}(${declared}):\n    return ${shows}`;
      if (kind === 'constructor')
        return `class ${name}:\n    def __init__(self, ${declared}):\n        self.n = ${shows}
class Heir${name}(${name}):\n    def __init__(self):\n        super().__init__(${fixed})
Heir${name}()`;
      return `class Base${name}:\n    def ${name}(self, ${declared}):\n        return ${shows}
class Heir${name}(Base${name}):\n    def ${name}(self, ${declared}):\n        return 1 + super().${name}(${on})`;
    });
    const spelling: Spelling = {
      atoms: { tick: 'lib.tick()', count: 'lib.count', local: 'local', constant: 'RATE' },
      comment: '#',
      call(call, list) {
        const { name, kind } = call.routine;
        return kind === 'method'
          ? `lib.${typeOf(call)}().${name}(${list})`
          : `lib.${name}(${list})${kind === 'function' ? '' : '.n'}`;
      },
    };
    const head = `count = 0
RATE = 11
def tick():\n    global count\n    count += 1\n    print("tick")\n    return count
def show(*all):\n    print(all)\n    return len(all)`;
    const body = calls.map((it) => `    ${written(it, spelling)}\n`).join('');
    return new Map([
      ['Procfile', 'worker: python main.py\n'],
      ['lib.py', `${[head, ...declarations].join('\n')}\n`],
      ['main.py', `import lib\nfrom lib import RATE\ndef main():\n    local = 12\n${body}main()\n`],
    ]);
  },
};

const go: Dialect = {
  hasDefaults: false,
  hasNames: false,
  hasConstructors: false,
  write(routines, calls) {
    const declarations = routines.map((routine) => {
      const { name, kind } = routine;
      const { declared, on, shows } = listsOf(routine, ['rest ...int', 'rest...', 'rest'], ' int');
      if (kind === 'function') return `func ${name}(${declared}) int { return ${shows} }`;
      return `type Has${name} interface{ ${name}(${declared}) int }
type Base${name} struct{}
type Heir${name} struct{ base Base${name} }
func (Base${name}) ${name}(${declared}) int { return ${shows} }
func (h Heir${name}) ${name}(${declared}) int { return 1 + h.base.${name}(${on}) }
var aBase${name}, aHeir${name} Has${name} = Base${name}{}, Heir${name}{}`;
    });
    const spelling: Spelling = {
      atoms: { tick: 'tick()', count: 'count', local: 'local', constant: 'math.MaxInt8' },
      comment: '//',
      call: (call, list) => `${call.routine.kind === 'method' ? `a${typeOf(call)}.` : ''}${call.routine.name}(${list})`,
    };
    const head = `package main
import "fmt"
var count int
func tick() int { fmt.Println("tick"); count++; return count }
func show(all ...any) int { fmt.Println(all...); return len(all) }`;
    const body = calls.map((it) => `    ${written(it, spelling)}\n`).join('');
    const [imports, local] = [
      body.includes('math.') ? 'import "math"\n' : '',
      body.includes('local') ? '    local := 12\n' : '',
    ];
    return new Map([
      ['go.mod', 'module shop\n\ngo 1.22\n'],
      ['lib.go', `${[head, ...declarations].join('\n')}\n`],
      ['main.go', `package main\n${imports}func main() {\n${local}${body}}\n`],
    ]);
  },
};

export const DIALECTS = { javascript, python, go };
