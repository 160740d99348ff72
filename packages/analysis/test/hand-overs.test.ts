import { expect, test } from 'vitest';
import { dead } from './check.ts';

const script = (code) => dead({ 'package.json': '{ "private": true, "main": "main.ts" }', 'main.ts': code });

test('the methods of a class that exists only to be given to outside code are not reported', async () => {
  const code = `class Traps { get() { return trapped(); } }
    class Source { pull() {} private spare() {} }
    class Shown { unasked() {} }
    function trapped() {}
    new Proxy({}, new Traps()); new ReadableStream(new Source()); console.log(new Shown());`;
  expect(await script(code)).toEqual(['main.ts Shown.unasked', 'main.ts Source.spare']);
});

test('an instance is given away however deep in the options it lies', async () => {
  const options = `${'{ a: '.repeat(10)}new Source()${' }'.repeat(10)}`;
  expect(await script(`import { start } from 'outside'; class Source { pull() {} } start(${options});`)).toEqual([]);
});

test('a class that the repository calls itself keeps its findings when it is given away', async () => {
  const code =
    'import fire\nclass Cli:\n  def add(self): pass\nclass Job:\n  def go(self): pass\n  def old(self): pass\n';
  expect(await dead({ 'main.py': `${code}Job().go()\nfire.Fire(Cli)\nfire.Fire(Job)` })).toEqual([
    'main.py Job.old (medium)',
  ]);
});

test('a class that is passed in place of another needs the methods of that one', async () => {
  const code = `class Disk { save() {} }
    class Memory { save() {} spare() {} }
    function run(disk: Disk) { disk.save(); }
    run(new Memory());`;
  expect(await script(code)).toEqual(['main.ts Memory.spare']);
});

test("a class that is stored in another's field stands for what the field holds", async () => {
  const code = `class Disk:\n  def save(self): pass\nclass Memory:\n  def save(self): pass\n  def spare(self): pass
class Shop:\n  def __init__(self): self.store = Disk()\nshop = Shop()\nshop.store = Memory()\nshop.store.save()`;
  expect(await dead({ 'main.py': code })).toEqual(['main.py Memory.spare']);
});

test('a class stands for the type that a variable or a result is declared as', async () => {
  const code = `class Disk { save() {} }
    class Memory { save() {} }
    class Cloud { save() {} spare() {} }
    const disk: Disk = new Memory();
    function open(): Disk { return new Cloud(); }
    disk.save(); open().save();`;
  expect(await script(code)).toEqual(['main.ts Cloud.spare']);
});

test("a class that replaces another module's variable stands for what that held", async () => {
  const files = {
    'conf.py': 'class Disk:\n  def save(self): pass\nstore = Disk()',
    'main.py':
      'import conf\nclass Memory:\n  def save(self): pass\n  def spare(self): pass\nconf.store = Memory()\nconf.store.save()',
  };
  expect(await dead(files)).toEqual(['main.py Memory.spare']);
});
