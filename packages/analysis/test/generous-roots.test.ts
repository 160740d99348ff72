// A rule or a mention keeps alive what is really loaded, and no more.
import { expect, test } from 'vitest';
import { dead } from './check.ts';

test('Home Assistant reads the package and the platforms of an integration, and not its helpers', async () => {
  const fixture = `-- requirements.txt --
homeassistant
-- custom_components/lamp/__init__.py --
import homeassistant
from .sensor import Level
from .util import scale
async def async_setup_entry(): return scale(Level)
-- custom_components/lamp/sensor.py --
class Level: ...
async def async_setup_entry(): ...
-- custom_components/lamp/quokka.py --
def burrow(): ...
-- custom_components/lamp/util.py --
def scale(n): ...
def old_scale(n): ...
async def async_describe(): ...`;
  expect(await dead(fixture)).toEqual([
    'custom_components/lamp/util.py async_describe (medium)',
    'custom_components/lamp/util.py old_scale',
  ]);
});

test.each(['--out-dir src/icons', '--outDir=./src/icons', '-o src/icons'])(
  'what a script writes with %s is no entry point',
  async (option) => {
    const fixture = `-- package.json --
{"private":true,"scripts":{"start":"tsx src/main.ts","icons":"svgr ./assets ${option}"}}
-- src/main.ts --
import { Star } from './icons';
Star();
-- src/icons/index.ts --
export { Star, Pin } from './shapes';
-- src/icons/shapes.ts --
export function Star() {}
export function Pin() {}`;
    expect(await dead(fixture)).toEqual(['src/icons/shapes.ts Pin (medium)']);
  },
);

test('the classes of modules that are imported by a computed name and inspected are in use', async () => {
  const fixture = `-- requirements.txt --
-- main.py --
import importlib, inspect, sys
for name in sys.argv:
    importlib.import_module("shop.sources." + name)
    print(inspect.getmembers(sys.modules["shop.sources." + name]))
-- shop/sources/atlas.py --
class Atlas: ...
def _spare(): ...`;
  expect((await dead(fixture)).map((it) => it.replace(' (medium)', ''))).toEqual(['shop/sources/atlas.py _spare']);
});

test('Nuxt builds a component only where something has its name', async () => {
  const blank = '<template><p /></template>';
  const fixture = {
    'package.json': '{"private":true,"dependencies":{"nuxt":"4"}}',
    'nuxt.config.ts': "export default { components: [{ path: '~/components' }], imports: { dirs: ['utils/text'] } };",
    'pages/index.vue': '<template><LazyShopCartRow /><price-tag :a="trim()" /></template>',
    'content/about.md': '::team-photo',
    'components/shop/CartRow.client.vue': blank,
    'components/price-tag/index.vue': blank,
    'components/TeamPhoto.vue': blank,
    'components/content/Aside.vue': blank,
    'components/OldTree.vue': '<template><OldTree /></template>',
    'utils/text/trim.ts': 'export function trim() {}\nexport function pad() {}',
    'utils/unused.ts': 'export function spare() {}',
  };
  expect((await dead(fixture)).filter((it) => !it.includes('.vue default'))).toEqual([
    'utils/text/trim.ts pad',
    'utils/unused.ts spare',
    'file components/OldTree.vue (medium)',
    'file utils/unused.ts',
  ]);
});

test('a private package offers its siblings only what they take', async () => {
  const fixture = `-- package.json --
{"private":true,"workspaces":["web","ui"]}
-- web/package.json --
{"private":true,"scripts":{"start":"tsx main.ts"},"dependencies":{"ui":"*"}}
-- web/main.ts --
import { Button } from 'ui/button';
Button();
-- ui/package.json --
{"name":"ui","private":true,"exports":{"./*":"./src/*.ts","./preset":"./preset.js"}}
-- ui/preset.js --
export const colours = [];
-- ui/src/button.ts --
export function Button() {}
-- ui/src/slider.ts --
export function Slider() {}`;
  expect(await dead(fixture)).toEqual(['ui/src/slider.ts Slider (medium)', 'file ui/src/slider.ts (medium)']);
});

test('a folder of components that is called public is not served', async () => {
  const fixture = `-- package.json --
{"private":true,"scripts":{"start":"tsx src/main.ts","site":"serve"}}
-- src/main.ts --
import { Hero } from './components/public/hero';
Hero();
-- src/components/public/hero.ts --
export function Hero() {}
export function OldHero() {}
-- src/components/public/widget.js --
export function mount() {}
-- src/site/static/embed.ts --
export function embed() {}`;
  expect(await dead(fixture)).toEqual(['src/components/public/hero.ts OldHero']);
});

test('a common word in a config keeps a variable only where it is asked for', async () => {
  const fixture = `-- requirements.txt --
-- main.py --
import jobs
-- jobs.py --
author = 1
worker = 2
print(3)
-- .pylintrc --
notes=author
-- deploy.yml --
command: serve jobs:worker`;
  expect(await dead(fixture)).toEqual(['jobs.py author (medium)']);
});

test("a client's framework loads nothing of the server around it", async () => {
  const fixture = `-- package.json --
{"private":true,"scripts":{"start":"node index.js"}}
-- index.js --
import { listen } from './server/http.js';
listen();
-- server/http.js --
export function listen() {}
export function oldListen() {}
-- client/package.json --
{"private":true,"scripts":{"dev":"nuxt dev"},"dependencies":{"nuxt":"3"}}
-- client/server/api/ping.js --
export default function ping() {}`;
  expect(await dead(fixture)).toEqual(['server/http.js oldListen (medium)']);
});

test('a glob of files to copy only casts doubt on the folders that it matches', async () => {
  const fixture = `-- package.json --
{"private":true,"devDependencies":{"webpack":"5","copy-webpack-plugin":"12"}}
-- webpack.config.js --
const CopyPlugin = require('copy-webpack-plugin');
module.exports = { entry: './client/js/main.js', plugins: [new CopyPlugin({ patterns: [{ from: './client/*' }] })] };
-- client/worker.js --
export function onPush() {}
-- client/js/main.js --
import { draw } from './draw.js';
draw();
-- client/js/draw.js --
export function draw() {}
export function erase() {}`;
  expect(await dead(fixture)).toEqual(['client/js/draw.js erase (medium)']);
});

test("the repository's own decorator keeps nothing alive if it only wraps", async () => {
  const fixture = `-- requirements.txt --
-- main.py --
import functools
HANDLERS = []
def locked(lock):
    def wrap(func):
        @functools.wraps(func)
        def call(*args):
            with lock:
                return func(*args)
        return call
    return wrap
def listed(func):
    def call():
        return func()
    HANDLERS.append(call)
    return call
def marked(func):
    def call():
        return func()
    call.exposed = True
    return call
@locked(None)
def save(): ...
@locked(None)
def purge(): ...
@listed
def greet(): ...
@marked
def status(): ...
save()`;
  expect(await dead(fixture)).toEqual(['main.py purge (medium)']);
});

test('a tool that loads a class calls no helper among those that the code calls one by one', async () => {
  const fixture = `-- package.json --
{"private":true,"scripts":{"start":"node main.js"},"dependencies":{"sequelize":"6"}}
-- main.js --
const Book = require('./models/Book');
console.log(Book.findRecent(), Book.findUnread(), Book.countPages(), Book.listTitles());
-- models/Book.js --
const { Model } = require('sequelize');
class Book extends Model {
  static findRecent() {}
  static findUnread() {}
  static countPages() {}
  static listTitles() {}
  static findOld() {}
  static associate() {}
}
module.exports = Book;`;
  expect(await dead(fixture)).toEqual(['models/Book.js Book.findOld (medium)']);
});

test('a script that is given most of the sources only reads them', async () => {
  const used = [...'abcdef'];
  const fixture = `-- package.json --
{"private":true,"scripts":{"start":"node src/main.js","types":"node report.js 'src/**/*.js'"}}
-- report.js --
console.log(process.argv);
-- src/main.js --
${used.map((it) => `import './${it}.js';`).join('\n')}
${used.map((it) => `-- src/${it}.js --\nconsole.log(1);`).join('\n')}
export function spare() {}`;
  expect(await dead(fixture)).toEqual(['src/f.js spare (medium)']);
});

test('a served module that other code imports has its unused exports in doubt', async () => {
  const fixture = `-- package.json --
{"private":true}
-- public/page.js --
import { show } from './tools.js';
export function start() { show(); }
-- public/tools.js --
export function show() {}
export function hide() {}`;
  expect(await dead(fixture)).toEqual(['public/tools.js hide (medium)']);
});
