// Fields, constants and enum members that nothing reads: reported where no outside code is likely to, and removed rightly.
import { tempFolder } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { scanRepo } from '../src/index.ts';
import { check } from './refactor/check-removal.ts';

/** Each as `Parent.name`, with its doubt unless it is `high`. */
async function unread(files) {
  const { dead_code } = await scanRepo(tempFolder(files), { sections: ['dead_code'] });
  return dead_code
    .filter(({ kind }) => kind === 'field' || kind === 'variable')
    .map(({ parent, symbol, confidence, reason }) => {
      const doubt = confidence === 'high' ? '' : `: ${/, but (.*?)(?:; |$)/.exec(reason)[1]}`;
      return `${parent ? `${parent}.` : ''}${symbol}${doubt}`;
    })
    .sort();
}

const PACKAGE = '{ "private": true, "main": "main.ts" }';
const POM = '<project><groupId>a</groupId><artifactId>a</artifactId><version>1</version></project>';
const CARGO = '[package]\nname = "a"\nversion = "0.1.0"';

const script = (code, rest = {}) => unread({ 'package.json': PACKAGE, 'main.ts': `${code}\nexport {};`, ...rest });
const python = (code) => unread({ 'pyproject.toml': '[project]\nname = "a"', 'main.py': code });
const go = (code) => unread({ 'go.mod': 'module a\n\ngo 1.22', 'main.go': `package main\n${code}` });
const rust = (code) => unread({ 'Cargo.toml': CARGO, 'src/main.rs': code });
const kotlin = (code) => unread({ 'pom.xml': POM, 'src/main/kotlin/a/Main.kt': `package a\n${code}` });
const java = (types, body) =>
  unread({
    'pom.xml': POM,
    'src/main/java/a/Main.java': `package a; import java.util.*; import com.google.gson.Gson;\n${types}
      public class Main { public static void main(String[] args) throws Exception { ${body} } }`,
  });

describe('TypeScript', () => {
  it('reports private fields and constants, and says where one is written', async () => {
    const code = `class Oven {
        static readonly MAX_HEAT = 300;
        private fans = 2;
        #timer = new Map();
        private lastUse = 0;
        private probe = connect();
        private heat = 0;
        constructor(private readonly clock: Date) {}
        bake() { this.lastUse = 1; return this.heat; }
      }
      function connect() { console.log('up'); }
      new Oven(new Date()).bake();`;
    expect(await script(code)).toEqual([
      'Oven.#timer',
      'Oven.MAX_HEAT',
      'Oven.clock: the constructor takes it, so each call would have to change',
      'Oven.fans',
      'Oven.lastUse: it is written at main.ts:9, which must go too',
      'Oven.probe: its initialiser may have an effect',
    ]);
  });

  it.each([
    ['a serialiser', 'JSON.stringify(new Tray());'],
    ['destructuring', 'const { slots = 1 } = new Tray(); console.log(slots);'],
    ['an interface', 'interface Sized { slots: number } const show = (it: Sized) => it.slots; show(new Tray());'],
    ['a type literal', 'const show = (it: { slots: number }) => it.slots; show(new Tray());'],
    ['an untyped receiver', 'const show = (it) => it.slots; show(new Tray());'],
    ['a computed name', 'console.log(new Tray()[process.argv[2]]);'],
    ['a string', "const key = 'slots'; console.log(key, new Tray());"],
  ])('says nothing of a field that is read by %s', async (_, use) => {
    const code = `class Tray { slots = 4; rows = 2; fill() { return this.rows; } }\nnew Tray().fill();`;
    expect(await script(code)).toHaveLength(1);
    expect(await script(`${code}\n${use}`)).toEqual([]);
  });

  it('says nothing of interfaces, decorated fields, spread objects and the settings of an outside base', async () => {
    const code = `import { Base, column } from 'outside';
      interface Row { id: number }
      class Entity { @column() private id = 0; run() {} }
      class Copy { private id = 0; run() { return { ...this }; } }
      class View extends Base { static styles = ''; template = ''; }
      console.log({} as Row); new Entity().run(); new Copy().run(); new View();`;
    expect(await script(code)).toEqual([]);
  });

  it('doubts initialisers that run code without a call', async () => {
    const code = `import { css, Probe } from 'outside';
      class Oven { private probe = new Probe; private look = css\`a\`; private label = \`a\`; bake() {} }
      new Oven().bake();`;
    expect(await script(code)).toEqual([
      'Oven.label',
      'Oven.look: its initialiser may have an effect',
      'Oven.probe: its initialiser may have an effect',
    ]);
  });

  it('reports props that a component ignores, unless it passes its props on', async () => {
    const props = 'interface Props { title: string; size: number; tone?: string; icon?: string }';
    const card = (code) =>
      script("import { Card } from './card'; import './page'; console.log(Card);", {
        'card.tsx': `${props}\nexport const Card = ${code};`,
        'page.tsx': `import { Card } from './card';\nconsole.log(<Card title="a" size={1} tone="b" />);`,
      });
    expect(await card('({ title, size }: Props) => <p>{title}{size}</p>')).toEqual([
      'Props.icon: whatever renders the component may pass it',
      'Props.tone: it is written at page.tsx:2, which must go too',
    ]);
    expect(await card('({ title, size, ...rest }: Props) => <p {...rest}>{title}{size}</p>')).toEqual([]);
    expect(await card('(props: Props) => <p>{props.title}{props.size}{format(props)}</p>')).toEqual([]);
  });

  it("reports what nobody takes from a hook, and options that nothing names, but not a reply's members", async () => {
    const code = `interface UseDoorResult { isOpen: boolean; open: () => void; slam: () => void }
      interface SawOptions { speed: number; depth?: number; blade?: string }
      interface Reply { id: number; name: string; etag?: string }
      function useDoor(): UseDoorResult { const slam = () => {}; return { isOpen: true, open: () => {}, slam }; }
      const { isOpen, open } = useDoor();
      const saw = (it: SawOptions, reply: Reply) => [it.speed, it.depth, reply.id, reply.name, isOpen, open()];
      saw({ speed: 1 }, JSON.parse(''));`;
    expect(await script(code)).toEqual([
      'SawOptions.blade: it may describe data from elsewhere',
      'UseDoorResult.slam: the code that makes the object gives it a value, which must go too',
    ]);
  });

  it('judges the members of an enum by how the enum is used', async () => {
    const code = `enum Named { A = 'a', B = 'b' }
      enum Counted { A, Gap, C, Last, E = 9 }
      enum Typed { A = 'a', D = 'd' }
      enum Listed { A, F }
      enum Cast { A, G }
      const show = (it: Typed) => it;
      console.log(Named.A, Counted.A, Counted.C, Counted.E, show(Typed.A), Listed.A, Object.keys(Listed), Cast.A, 1 as Cast);`;
    expect(await script(code)).toEqual([
      'Counted.Gap: removing it would renumber those after it',
      'Counted.Last',
      'Named.B',
      'Typed.D: data of its type may hold its value',
    ]);
  });
});

describe('Python', () => {
  it('reports constants, and attributes that are only assigned', async () => {
    const code = `class Kiln:
    MAX_HEAT = 900
    MIN_HEAT = 20
    def __init__(self):
        self.fired = 0
    def fire(self):
        return self.MIN_HEAT
Kiln().fire()\n`;
    expect(await python(code)).toEqual(['Kiln.MAX_HEAT', 'Kiln.fired: it is written at main.py:5, which must go too']);
  });

  it('says nothing of models, serialised objects, options and listed enums', async () => {
    const code = `import json
from dataclasses import dataclass, asdict
from enum import Enum
from pydantic import BaseModel
from flask import Flask
class Order(BaseModel):
    total: int
@dataclass
class Line:
    price: int
class Dump:
    def __init__(self):
        self.size = 1
    def text(self):
        return json.dumps(self.__dict__)
class Settings:
    SECRET = 'x'
class Size(Enum):
    S = 1
    L = 2
Flask('a').config.from_object(Settings)
print(Order(), asdict(Line(1)), Dump().text(), Size.S, Size(2))\n`;
    expect(await python(code)).toEqual([]);
  });

  it('knows that an instance shows the constants of its class', async () => {
    const code = 'from flask import Flask\nclass Settings:\n    SECRET = "x"\n';
    expect(await python(`${code}Flask('a').config.from_object(Settings())\n`)).toEqual([]);
    expect(
      await python(`${code}def get(it, key):\n    return getattr(it, key)\nget(Settings(), input())\n`),
    ).not.toContain('Settings.SECRET');
  });

  it('reports only placeholders and plain values under an outside base', async () => {
    const code = `from threading import Thread
from outside import View, Timer
class Page(View):
    template = 'a'
    def __init__(self):
        self.chosen = []
        self.title = 'a'
        self._timer = Timer()
    def show(self): self.draw(), self.hide()
    def draw(self): pass
    def hide(self): pass
class Job(Thread):
    RETRIES = 3
    def __init__(self):
        self.daemon = True
    def run(self): pass
Page().show(), Job().run()\n`;
    expect(await python(code)).toEqual([
      'Job.RETRIES: its outside base may read it',
      'Page.chosen: it is written at main.py:6, which must go too',
    ]);
  });

  it('knows that auto() numbers by place', async () => {
    const code = `from enum import Enum, auto
class Step(Enum):
    CUT = auto()
    SAND = auto()
    GLUE = auto()
    WAX = auto()
print(Step.CUT, Step.GLUE)\n`;
    expect(await python(code)).toEqual(['Step.SAND: removing it would renumber those after it', 'Step.WAX']);
  });
});

describe('Java and Kotlin', () => {
  it('reports constants and fields, but not those that the runtime looks up', async () => {
    const types = `class Pump {
        private static final long serialVersionUID = 1L;
        static final int MAX_FLOW = 9;
        private static final Object HOOK = register();
        private final List<String> log = new ArrayList<>();
        private int strokes;
        static Object register() { return null; }
        void run() { strokes = 1; }
      }`;
    expect(await java(types, 'new Pump().run();')).toEqual([
      'Pump.HOOK: its initialiser may have an effect',
      'Pump.MAX_FLOW',
      'Pump.log',
      'Pump.strokes: it is written at src/main/java/a/Main.java:9, which must go too',
    ]);
  });

  it('says nothing of what a serialiser, Lombok or reflection reads', async () => {
    const types = `class Sent { private int id = 1; int size; }
      @lombok.Data class Bean { private int age; void run() {} }
      class Keys { public static final String HOME = "h"; }`;
    const body = 'Sent it = new Sent(); new Gson().toJson(it); it.size++; new Bean().run(); Keys.class.getFields();';
    expect(await java(types, body)).toEqual([]);
  });

  it('judges the constants of an enum by how the enum is used', async () => {
    const types = `enum Plain { A, B, C } enum Listed { A, D } enum Parsed { A, E } enum Label { A, F }`;
    const body = `System.out.println(Plain.A + "" + Plain.C + Listed.A + Listed.values() + Parsed.A + Parsed.valueOf(args[0]));
      switch (Label.A) { case F: break; }`;
    expect(await java(types, body)).toEqual(['Plain.B']);
    expect(await java('enum Rank { A, B, C }', 'Rank.A.ordinal(); Rank.C.name();')).toEqual([
      'Rank.B: removing it would renumber those after it',
    ]);
  });

  it('knows that a library may make a constant from its name', async () => {
    const types = `enum Asked { A, B, C } enum Kept { A, D, E }
      class Shop { @org.web.GetMapping public void list(Asked it) {} void keep(Kept it) {} }`;
    expect(await java(types, 'new Shop().keep(Kept.A); Kept.D.name(); Asked.A.name(); Asked.B.name();')).toEqual([
      'Kept.E: data of its type may hold its value',
    ]);
  });

  it('reports properties, but not those that are taken apart by position or have a setter to run', async () => {
    const code = `data class Point(val x: Int, val y: Int, val z: Int)
      class Lamp(private val socket: Int) {
        val isWarm get() = true
        var level = 0
          set(value) { println(value) }
        fun light() {}
        companion object { const val WATTS = 40 }
      }
      fun main() { val (a, b) = Point(1, 2, 3); Lamp(1).light(); Lamp(a).level = b; Point(1, 2, 3).z; Point(1, 2, 3).y }`;
    expect(await kotlin(code)).toEqual([
      'Companion.WATTS',
      'Lamp.isWarm',
      'Lamp.socket: the constructor takes it, so each call would have to change',
    ]);
  });
});

describe('Go', () => {
  it('reports fields, and knows what a literal or a pointer does with them', async () => {
    const code = `type well struct { depth int; spare int; dug int; level *int; lid int }
      type pair struct { left, used, both int }
      type span struct { from int; to int; step int }
      func main() {
        w := well{dug: 1}
        *w.level = w.depth + w.lid
        for _, it := range []span{{1, 2, 3}} { println(it.from, it.to, pair{}.used, pair{}.both) }
      }`;
    expect(await go(code)).toEqual([
      'pair.left: it is declared together with another name',
      'span.step: a literal fills its struct by position',
      'well.dug: it is written at main.go:6, which must go too',
      'well.spare',
    ]);
  });

  it('says nothing of tags, encoded structs, keys and embedded types', async () => {
    const code = `import ("encoding/json"; "sync")
      type Row struct { ID int \`db:"id"\`; Name string; n int }
      type Sent struct { Size int; n int }
      type key struct { a int; n int }
      type box struct { sync.Mutex; n int }
      func main() { json.Marshal(Sent{}); println(map[key]int{}, Row{}.n, Sent{}.n, key{}.n, box{}.n) }`;
    expect(await go(code)).toEqual([]);
  });

  it('reports a field that is decoded, unless its struct is encoded too', async () => {
    const code = `import "encoding/json"
      type Reply struct { ID int \`json:"id"\`; Size int \`json:"size"\`; Etag string \`json:"etag"\` }
      func main() { var it Reply; json.Unmarshal(nil, &it); println(it.ID, it.Size) }\n`;
    expect(await go(code)).toEqual(['Reply.Etag: a decoder fills it, so it may describe what another program sends']);
    expect(await go(`${code}func init() { json.Marshal([]Reply{}) }`)).toEqual([]);
  });

  it('doubts the constants of an iota group, unless numbers are turned into its type', async () => {
    const code = 'type mode int\nconst (\nidle mode = iota\nslow\nfast\nturbo\n)\nfunc main() { println(fast) }\n';
    expect(await go(code)).toEqual([
      'slow: removing it would renumber those after it',
      'turbo: a number may stand for it',
    ]);
    expect(await go(`${code}func init() { println(mode(3)) }`)).toEqual([]);
  });
});

describe('Rust', () => {
  it('reports variants and fields, but not under a derive that reads them, nor a guard', async () => {
    const code = `#[derive(Debug, Clone)] enum Tool { Saw, Drill }
      #[derive(serde::Deserialize)] enum Sent { A, B }
      #[derive(Debug)] struct Shed { size: u8, doors: u8, age: u8, dir: TempDir, _lock: u8, shown: u8 }
      #[derive(PartialEq)] struct Key { size: u8, part: u8 }
      fn show(shed: Shed, key: Key) { let Shed { doors, .. } = shed; println!("{}", shed.shown + shed.size + key.size + doors); }
      fn main() { show(todo!(), todo!()); let _ = (Tool::Saw, Sent::A); }`;
    expect(await rust(code)).toEqual([
      'Shed.age: whatever builds its struct gives it a value, and dropping that may have an effect',
      'Tool.Drill',
    ]);
  });

  it('reports what is only decoded, and knows that numbers may stand for variants', async () => {
    const code = `#[derive(serde::Deserialize)] #[serde(rename_all = "camelCase")] struct Form { id: u8, size: u8, plan: u8 }
      #[derive(serde::Deserialize, serde::Serialize)] struct Row { id: u8, size: u8, note: u8 }
      enum Rank { Low = 1, Mid = 2, Top = 3 }
      enum Step { Cut, Sand, Glue }
      enum Event { A = 1, B = 2, C = 3, D = 4, E = 5, F = 6, G = 7, H = 8, I = 9, J = 10 }
      fn show(form: Form, row: Row) -> u8 { form.id + form.size + row.id + row.size }
      fn main() {
        show(todo!(), todo!());
        let _ = (Rank::Low, Rank::Top as u8, Step::Cut, Step::Glue, Event::A, Event::B, Event::C, Event::D, Event::E);
      }`;
    expect(await rust(code)).toEqual([
      'Form.plan: a decoder fills it, so it may describe what another program sends',
      'Rank.Mid: a number may stand for it',
      'Step.Sand: removing it would renumber those after it',
    ]);
  });
});

describe('removal', () => {
  it('takes fields and members, with what only they used', () =>
    check(`
      -- package.json --
      ${PACKAGE}
      -- main.ts --
      ⊖const SPARE = 3;
      enum Gear {
        Low = 'low',
      ⊖  High = 'high',
      }
      class Mill {
      ⊖  private spare = SPARE;
        gear = Gear.Low;
      }
      console.log(new Mill().gear);
      export {};
    `));

  it('aligns what is left of a struct', () =>
    check(`
      -- go.mod --
      module a
      -- main.go --
      package main

      ⊖import "time"
      ⊖
      type well struct {
      ⊖\tdepth    int       // metres
      ⊖\tlastUsed time.Time // never
      ⊖\tlid      bool      // closed
      ⊕\tdepth int  // metres
      ⊕\tlid   bool // closed
      }

      func main() { println(well{}.depth, well{}.lid) }
    `));

  it('takes the constants of enums with their commas', () =>
    check(`
      -- pom.xml --
      ${POM}
      -- src/main/java/a/Main.java --
      package a;

      public class Main {
      ⊖  enum Size { S, M, L }
      ⊕  enum Size { S, L }
        enum Coin {
          PENNY(1),
      ⊖    DIME(10),
      ⊖    POUND(100),
      ⊖    CROWN(5);
      ⊕    POUND(100);
          Coin(int value) {}
        }
        public static void main(String[] args) { System.out.println("" + Size.S + Size.L + Coin.PENNY + Coin.POUND); }
      }
    `));

  it('leaves a field that is written, or whose place counts, even at medium', async () => {
    const fixture = `
      -- package.json --
      ${PACKAGE}
      -- main.ts --
      enum Gear { Low, Mid, High }
      class Mill {
        private turns = 0;
        run() { this.turns = Gear.Low + Gear.High; }
      }
      new Mill().run();
    `;
    const { kept } = await check(fixture, { minConfidence: 'medium' });
    expect(kept.map(({ reason }) => reason).sort()).toEqual([
      'it is written at main.ts:4, which must go too',
      'removing it would renumber those after it',
    ]);
  });
});

describe('what hides no unread field', () => {
  it('a reader that is dead', async () => {
    const type =
      'class Oven { static final int MAX = 9; static final int MIN = 1; int low() { return MIN; } int high() { return MAX; } }';
    expect(await java(type, 'new Oven().low();')).toEqual(['Oven.MAX: its reader high must go first']);
  });

  it('a class component that gives its props to its base, or takes them apart', async () => {
    const code = `import { Component } from 'react';
      interface ClockProps { zone: string; ticks?: boolean }
      class Clock extends Component<ClockProps> {
        constructor(props: ClockProps) { super(props); }
        componentDidUpdate(old: ClockProps) { return old.zone; }
        render() { const { zone } = this.props; return zone; }
      }
      console.log(Clock);`;
    expect(await script(code)).toEqual(['ClockProps.ticks: whatever renders the component may pass it']);
  });
});
