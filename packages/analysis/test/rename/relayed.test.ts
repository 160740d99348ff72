import { describe } from 'vitest';
import { each } from './check.ts';

describe('a value that turns up far from where it was made', () => {
  each('main.js', 'import { bus } from "bus"\nclass User { email = "a"; greet() {} }', [
    [
      'in a callback',
      'User.email',
      'function load(done) { done(new User()) }\n⚑const run = () => load((it) => JSON.stringify(it))',
    ],
    [
      'in a callback that reads another field',
      'User.email',
      'function load(done) { done(new User()) }\nconst run = () => load((it) => it.greet())',
    ],
    [
      'in a listener',
      'User.email',
      'const a = () => bus.emit("new", new User())\n⚑const b = () => bus.on("new", (it) => JSON.stringify(it))',
    ],
    [
      'not in the listener of another event',
      'User.email',
      'const a = () => bus.emit("new", new User())\nconst b = () => bus.on("old", (it) => JSON.stringify(it))',
    ],
    [
      'in an observer',
      'User.email',
      'const all = []\nfunction watch(f) { all.push(f) }\nfunction tell(it) { for (const f of all) f(it) }\nconst add = () => tell(new User())\n⚑const run = () => watch((it) => JSON.stringify(it))',
    ],
    [
      'on a request',
      'User.email',
      'function login(request) { request.user = new User() }\n⚑function me(request) { return JSON.stringify(request.user) }',
    ],
    [
      'behind a getter',
      'User.email',
      'class Session { get user() { return new User() } }\n⚑const me = () => JSON.stringify(new Session().user)',
    ],
    [
      'as a caught error',
      'Bad.field',
      'class Bad extends Error { field = 1 }\n⚑function run(f) { try { f() } catch (e) { JSON.stringify(e) } }',
    ],
    [
      'in a helper that computes the name',
      'User.greet',
      'const call = (it, key) => it[key]()\n⚑const run = (verb) => call(new User(), verb)',
    ],
    [
      'in a helper that is told another name',
      'User.greet',
      'const call = (it, key) => it[key]()\nconst run = () => call(new User(), "leave")',
    ],
    [
      'in a function that a call made',
      'User.email',
      '⚑const writer = () => (it) => JSON.stringify(it)\nconst write = writer()\nconst run = () => write(new User())',
    ],
    [
      'from an injected object',
      'User.email',
      'class Users { first() { return new User() } }\n⚑const send = (users) => JSON.stringify(users.first())',
    ],
    [
      'in the tag of a template',
      'User.email',
      '⚑const sql = (_, ...all) => JSON.stringify(all)\nconst run = () => sql`a ${new User()}`',
    ],
    ['in Reflect.get', 'User.greet', '⚑const run = (verb) => Reflect.get(new User(), verb)'],
  ]);
  each('main.ts', 'interface User { email: string }', [
    [
      'in a generic class',
      'User.email',
      'class Table<T> { rows: T[] = []; add(row: T) { this.rows.push(row) }\n⚑dump() { return JSON.stringify(this.rows) } }\nconst run = () => new Table<User>()',
    ],
  ]);
  each('main.py', 'class User:\n    def __init__(self): self.email = 1', [
    [
      'among named arguments',
      'User.email',
      '⚑def send(**all): return [vars(it) for _, it in all.items()]\ndef run(): send(user=User())',
    ],
    ['in a decorator', 'User.email', '⚑def plain(f): return lambda: vars(f())\n@plain\ndef me(): return User()'],
    [
      'in a named callback',
      'User.email',
      'def each(f): f(User())\n⚑def show(it): return vars(it)\ndef run(): each(show)',
    ],
    [
      'in a decorated hook',
      'User.email',
      'hooks = []\ndef hook(f): hooks.append(f)\n@hook\n⚑def audit(it): return vars(it)\ndef run():\n    for it in hooks: it(User())',
    ],
  ]);
});

describe('a name that outside code chose', () => {
  each('main.js', 'import { Agent } from "http"', [
    ["an error's name", 'Bad.name', '⚑class Bad extends Error { name = "Bad" }\nnew Bad().name'],
    ["an error's own field", 'Bad.hint', 'class Bad extends Error { hint = "a" }'],
    ['a field that only the base reads', 'Pool.maxSockets', '⚑class Pool extends Agent { maxSockets = 2 }'],
    [
      'a field that the class reads',
      'Pool.uses',
      'class Pool extends Agent { uses = 0; count() { return this.uses } }',
    ],
  ]);
  each('main.py', 'import csv, enum, threading', [
    ['a field of a thread', 'Job.daemon', 'class Job(threading.Thread):\n⚑    def __init__(self): self.daemon = True'],
    [
      'a method of a file',
      'Out.write',
      'class Out:\n    def write(self, text): ...\nOut().write("a")\n⚑csv.writer(Out())',
    ],
  ]);
  each('main.ts', 'import { bus, env } from "host"\ninterface Trip { miles: number }', [
    ['a declared global', 'VERSION', '⚑declare const VERSION: string'],
    ['a member of a global', 'Window.tracker', 'declare global {\n  interface Window {\n⚑    tracker: string\n  }\n}'],
    ['a double cast', 'Trip.miles', '⚑const trip = env as unknown as Trip'],
    ['a cast of rows', 'Trip.miles', 'function read(rows: unknown[]) {\n⚑return rows as Trip[] }'],
    ['a cast of an empty list', 'Trip.miles', 'const all = [] as Trip[]\nconsole.log(all.length)'],
    ['spread data', 'Trip.miles', '⚑const trip: Trip = { miles: 1, ...JSON.parse(text) }'],
    ["a listener's parameter", 'Trip.miles', '⚑bus.on("trip", (trip: Trip) => trip.miles)'],
    ['a promise of anything', 'Trip.miles', '⚑reply.json().then((trip: Trip) => trip.miles)'],
    [
      'a class of the same shape',
      'Bag.size',
      'class Bag { size = 1 }\nclass Box { size = 2 }\nconst show = (it: Bag) => it.size\n⚑show(new Box())',
    ],
  ]);
});

describe('a name that a base, a hook or the stack gives away', () => {
  each('main.js', '', [
    ['a static method', 'Order', '⚑class Model { static table() { return this.name } }\nclass Order extends Model {}'],
    [
      'a field that is called name',
      'Order',
      'class Model { name = ""; label() { return this.name } }\nclass Order extends Model {}',
    ],
    [
      'the stack',
      'load',
      '⚑const caller = () => new Error().stack.split("at")[2]\nfunction load() { return caller() }',
    ],
  ]);
  each('main.py', 'import abc, enum, sys, typing', [
    [
      'a class method',
      'Order',
      'class Model:\n    @classmethod\n⚑    def table(cls): return cls.__name__\nclass Order(Model): ...',
    ],
    ['a metaclass', 'Row.total', 'class Meta(type): ...\nclass Row(metaclass=Meta):\n⚑    total = 1'],
    ['ABCMeta', 'Row.total', 'class Row(metaclass=abc.ABCMeta):\n    total = 1'],
    [
      'a subclass hook',
      'Row.total',
      'class Base:\n    def __init_subclass__(cls): keep(vars(cls))\nclass Row(Base):\n⚑    total = 1',
    ],
    [
      'an assignment hook',
      'Row.total',
      'class Row:\n    def __setattr__(self, key, value): ...\n⚑    def __init__(self): self.total = 1',
    ],
    [
      'generated values',
      'Tone.RED',
      'class Tone(enum.Enum):\n    def _generate_next_value_(name, *rest): return name\n⚑    RED = enum.auto()',
    ],
    ['type hints', 'Row.total', 'class Row:\n    total: int\n⚑typing.get_type_hints(Row)'],
    [
      'a class that is built by a call',
      'Row.run',
      'class Row:\n    def run(self): ...\n⚑type("Fast", (Row,), dict(run=None))',
    ],
    ['a frame', 'load', '⚑def caller(): return sys._getframe(1).f_code.co_name\ndef load(): caller()'],
  ]);
});

describe('what only seems to show a name', () => {
  each('main.js', '', [
    [
      'the result of a method of a mixin',
      'Cart',
      'const mix = (base) => class extends base {}\nclass Cart extends mix(Object) {}\nconsole.log(new Cart().show())',
    ],
    [
      "an error's inherited name",
      'Bad',
      'class Bad extends Error {}\ntry { run() } catch (e) { if (e instanceof Bad) console.log(e.name) }',
    ],
    [
      'a toJSON that writes its keys',
      'User.email',
      'class User { email = ""; toJSON() { return { email: this.email } } }\nJSON.stringify(new User())',
    ],
    [
      'but not one that copies them',
      'User.email',
      'class User { email = ""; toJSON() { return { ...this } } }\n⚑JSON.stringify(new User())',
    ],
  ]);
});
