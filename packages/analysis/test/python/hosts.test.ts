import { expect, test } from 'vitest';
import { dead } from '../check.ts';

const sure = async (fixture) => (await dead(fixture)).filter((it) => !it.endsWith('(medium)'));

/** An ordinary application, in which `shop/cart.py` has one dead function. */
const SHOP = `
-- run.py --
from shop import cart, tax, stock
print(cart.total(), tax.rate(), stock.count())
-- shop/__init__.py --
-- shop/cart.py --
def total(): ...
def old_total(): ...
-- shop/tax.py --
def rate(): ...
-- shop/stock.py --
def count(): ...
`;
const SURE = ['shop/cart.py old_total'];

// No rule knows these hosts. Each uses all that stands beside the application.
test.each([
  [
    'is required, and loads a module by its name',
    'quokka',
    '-- shop/quokka_setup.py --\nINTERVAL = 5\ndef boot(): ...',
  ],
  [
    'is imported, and scans a folder',
    'quokka',
    '-- serve.py --\nimport quokka\nquokka.serve(8000)\n-- screens/home.py --\nTITLE = ""\ndef draw(): ...',
  ],
  [
    'is started deep in the code, and scans a folder',
    'quokka',
    `-- serve.py --\nfrom shop.engine import start\nstart()
-- shop/engine.py --\nimport quokka\ndef start(): return quokka.serve(8000)\n-- shop/screens/home.py --\ndef draw(): ...`,
  ],
  [
    'scans a folder from which the code imports too',
    'quokka',
    `-- serve.py --\nimport quokka\nfrom chores.sweep import NAME\nquokka.serve(NAME)
-- chores/sweep.py --\nNAME = ""\ndef perform(): ...\n-- chores/dust.py --\ndef perform(): ...`,
  ],
  [
    'looks into the module that calls it',
    'quokka',
    `-- serve.py --\nfrom shop.grammar import parse\nparse()
-- shop/grammar.py --\nimport quokka\ndef rule_sum(): ...\ndef parse(): return quokka.build(debug=True)`,
  ],
  [
    'is told the name of a module',
    'quokka',
    `-- serve.py --\nfrom shop.rules import parse\nparse()
-- shop/rules.py --\ndef rule_sum(): ...\ndef parse():\n    from quokka import build\n    return build(__name__)`,
  ],
  [
    'reads settings that the code imports too',
    'quokka',
    '-- serve.py --\nimport quokka, settings\nquokka.serve(settings.PORT)\n-- settings.py --\nPORT = 1\nTHREADS = 2',
  ],
  [
    'reads what a package takes from its modules',
    'quokka',
    `-- serve.py --\nfrom tides.moon import phase\nphase()\n-- tides/__init__.py --\nfrom .moon import rise
-- tides/moon.py --\ndef phase(): ...\ndef rise(): ...`,
  ],
  ...['"shop.parts"', 'parts'].map((it) => [
    `is given the package ${it}`,
    'quokka',
    `-- serve.py --\nfrom boot.wiring import start\nfrom shop.parts.bolts import size\nstart(size)\n-- boot/wiring.py --\nimport quokka
from shop import parts\ndef start(_): return quokka.scan(${it})\n-- shop/parts/__init__.py --
-- shop/parts/bolts.py --\ndef size(): ...\ndef provide(): ...`,
  ]),
  [
    'looks beside a subclass',
    'quokka',
    `-- serve.py --\nfrom shop.items import Item\nprint(Item)
-- shop/items.py --\nimport quokka\nclass Item(quokka.Record): ...\ndef item_saved(): ...`,
  ],
  [
    "is told to build with the project's own module",
    '',
    `-- pyproject.toml --\n[build-system]\nbuild-backend = "maker"\nbackend-path = ["tools"]\n[tool.uv]\npackage = false
-- tools/maker.py --\ndef build_wheel(): ...`,
  ],
  ...['quokka', 'xmlrpc.server'].map((it) => [
    `is in ${it}, and calls a method with an underscore on what it is given`,
    'quokka',
    `-- serve.py --\nfrom ${it} import Server\nfrom shop.calls import Calls\nServer().register_instance(Calls())
-- shop/calls.py --\nclass Calls:\n    def _dispatch(self): ...`,
  ]),
  ['brings a module that no manifest declares', '', '-- panel.py --\nimport quokka_api\ndef panel_opened(): ...'],
  ['gives a script names that it never imports', '', '-- game.py --\nWIDTH = 300\ndef draw(): screen.fill(0)'],
  ['calls a function with an event', '', '-- resize.py --\ndef shrink(event, context): ...'],
  ['has a file of its own', '', '-- quokkafile.py --\nTARGETS = []'],
  ['hides its hook behind an underscore', 'quokka', '-- extra.py --\ndef _quokka_entry(): ...'],
  [
    'calls a method with an underscore',
    'quokka',
    '-- player.py --\nclass Player:\n    def _ready(self): ...\nprint(Player)',
  ],
  [
    'mounts modules in a package of its own',
    'quokka',
    `-- serve.py --\nfrom quokka.addons.shop.fees import flat\nfrom quokka.addons.shop import fees\nfrom shop.fees import RATE
print(flat, fees.tiered, RATE)\n-- shop/fees.py --\nRATE = 1\ndef flat(): ...\ndef tiered(): ...`,
  ],
  ['has a section in a manifest', '', '-- pyproject.toml --\n[tool.quokka]\n-- shop/boot.py --\ndef wake(): ...'],
  ['has a section in setup.cfg', '', '-- setup.cfg --\n[quokka:main]\n-- shop/boot.py --\ndef wake(): ...'],
  [
    'is offered an entry point, and looks beside it',
    '',
    '-- pyproject.toml --\n[project.entry-points."quokka.addons"]\nshop = "shop"\n-- shop/menu.py --\nITEMS = []',
  ],
  ['is a plugin of pytest', 'pytest-quokka', '-- tests/test_cart.py --\ndef scenario_empty(): ...'],
])('nothing is high that a host may use which %s', async (_, requirement, files) => {
  expect(await sure(`-- requirements.txt --\n${requirement}${SHOP}${files}`)).toEqual(SURE);
});

test.each([
  ['a plain library', 'requests', '-- fetch.py --\nimport requests\nrequests.get("")'],
  [
    'a library that is only asked for results',
    'quokka',
    '-- fetch.py --\nfrom shop.rates import ask\nask()\n-- shop/rates.py --\nimport quokka\ndef ask(): return quokka.rate("EUR")',
  ],
  ['what another package brought in', 'quokka==1\n    # via requests\nrequests==2\n    # via -r requirements.in', ''],
  ['a section of a linter', '', '-- pyproject.toml --\n[tool.ruff]'],
  [
    "the project's own command",
    '',
    '-- pyproject.toml --\n[project.scripts]\ntill = "shop.tax:rate"\n-- Makefile --\nrun:\n\ttill --open',
  ],
])('%s leaves an unused module high', async (_, requirement, files) => {
  const unused = '-- shop/coupons.py --\ndef redeem(): ...\n';
  expect(await sure(`-- requirements.txt --\n${requirement}${SHOP}${unused}${files}`)).toEqual([
    ...SURE,
    'shop/coupons.py redeem',
    'file shop/coupons.py',
  ]);
});

test('without a manifest, nothing says what loads a folder that no script reaches', async () => {
  expect(await sure(`${SHOP}-- chores/after.py --\ndef perform(): ...`)).toEqual(SURE);
});

test('in a folder that a host loads, only what is sealed is high', async () => {
  const files = `
-- requirements.txt --
harbourd==4.1
-- tides/addon.cfg --
-- tides/__init__.py --
-- tides/hooks.py --
from .moon import Moon
REFRESH_MINUTES = 30
def publish(host): host.show(Moon())
-- tides/moon.py --
class Moon: ...
def _old_phase(): ...
`;
  expect(await sure(files)).toEqual(['tides/moon.py _old_phase']);
});

test('a private member is reached by its mangled name', async () => {
  const files = `
-- main.py --
from unittest.mock import patch
class _Vault:
    def __unseal(self): ...
    def __lock(self): ...
    def __audit(self): ...
    def __spare(self): ...
    def run(self): self.__audit()
class Quiet(_Vault):
    def _Vault__audit(self): ...
class Other:
    def __unseal(self): ...
Quiet()._Vault__unseal()
patch("main._Vault._Vault__lock")
Quiet().run(), Other()
`;
  expect(await dead(files)).toEqual(['main.py Other.__unseal', 'main.py _Vault.__spare']);
});
