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
