import { expect, test } from 'vitest';
import { dead } from '../check.ts';

test('plainly dead code of every kind is high', async () => {
  const files = `
-- requirements.txt --
-- main.py --
from lib import Used
Used().run()
-- lib.py --
import re
from dataclasses import dataclass
PATTERN = re.compile("a")
Ids = list[int]
connection = connect()
class Used:
    def __str__(self): ...
    def run(self): ...
    def idle(self): ...
    @property
    def size(self): ...
    @size.setter
    def size(self, value): ...
@dataclass
class Point:
    x: int
class Failure(ValueError): ...
def ping():
    """Unlike pong."""
    pong()
def pong():
    ping()
-- old.py --
def forgotten(): ...
`;
  expect(await dead(files)).toEqual([
    'lib.py Failure',
    'lib.py Ids',
    'lib.py PATTERN',
    'lib.py Point',
    'lib.py Used.idle',
    'lib.py Used.size',
    'lib.py connection (medium)',
    'lib.py ping',
    'lib.py pong',
    'old.py forgotten',
    'file old.py',
  ]);
});

test('a computed name reaches all that it could mean, and no more', async () => {
  const files = `
-- main.py --
import sys, actions
from commands import cmd_stop
class Shell:
    def on_key(self): ...
    def idle(self): ...
def cmd_start(): ...
def other(): ...
def dispatch(target, word):
    name = "on_%s" % word
    getattr(target, name)()
    globals()[f"cmd_{word}"]()
    getattr(actions, word)()
dispatch(Shell(), sys.argv[1])
-- commands.py --
def cmd_stop(): ...
-- actions.py --
def anything(): ...
`;
  expect(await dead(files)).toEqual(['main.py Shell.idle', 'main.py other']);
});

test('subclasses are found through their base', async () => {
  const files = `
-- main.py --
class Listed: ...
class A(Listed): ...
class Hooked:
    def __init_subclass__(cls): ...
class B(Hooked): ...
class Registry(type): ...
class Made(metaclass=Registry): ...
class C(Made): ...
class Plain: ...
class D(Plain): ...
print(Listed.__subclasses__(), Plain)
`;
  expect(await dead(files)).toEqual(['main.py D (medium)']);
});

test('packages that are scanned, and modules that are loaded by name, are in use', async () => {
  const files = `
-- main.py --
import pkgutil, importlib, plugins
from walking import walk_modules
for found in pkgutil.iter_modules(plugins.__path__): print(found)
walk_modules("commands")
importlib.import_module(f"backends.{input()}").connect()
for name in ["extra"]: importlib.import_module(name)
-- walking.py --
import importlib, pkgutil
def walk_modules(path):
    return pkgutil.iter_modules(importlib.import_module(path).__path__)
def unused(): ...
-- plugins/__init__.py --
-- plugins/a.py --
def activate(): ...
-- commands/__init__.py --
-- commands/b.py --
class Build:
    def execute(self): ...
-- backends/c.py --
def connect(): ...
def disconnect(): ...
-- extra.py --
def install(): ...
`;
  expect(await dead(files)).toEqual(['backends/c.py disconnect', 'walking.py unused']);
});

test('the runtime calls module hooks, stream methods and the hooks of outside bases', async () => {
  const files = `
-- main.py --
import sys, lazy
from marshmallow import fields
class Tee:
    def write(self, text): ...
class Money(fields.Field):
    def _deserialize(self, value): ...
sys.stdout = Tee()
lazy.old_name
hasattr(lazy, "_probed")
-- lazy.py --
__version__ = "1"
def __getattr__(name):
    return getattr(__import__("late"), {"a": "Late"}[name], _replacement)
def _probed(): ...
def _replacement(): ...
def _unused(): ...
-- late.py --
class Late: ...
`;
  expect(await dead(files)).toEqual(['lazy.py _unused']);
});

test('doctests use what they name, and documents cast a doubt', async () => {
  const files = `
-- main.py --
def shown():
    """>>> shown(sample())"""
def run():
    """
    >>> run(sample())
    """
def sample(): ...
def documented(): ...
run()
-- docs/api.rst --
.. autofunction:: main.documented
`;
  expect(await dead(files)).toEqual(['main.py documented (medium)', 'main.py shown']);
});

test('a library offers its public names, and what it passes on from private modules', async () => {
  const files = `
-- setup.cfg --
[metadata]
name = tidy
[options.entry_points]
tidy.plugins =
    own = tidy._plugin:Plugin
-- tidy/__init__.py --
from ._core import Cleaner
-- tidy/text.py --
def wrap(): ...
def _fold(): ...
-- tidy/_core.py --
class Cleaner:
    def clean(self): ...
    def _scrub(self): ...
def internal(): ...
-- tidy/_plugin.py --
class Plugin:
    def activate(self): ...
-- scripts/release.py --
def unused(): ...
print(1)
`;
  expect(await dead(files)).toEqual([
    'scripts/release.py unused',
    'tidy/_core.py Cleaner._scrub',
    'tidy/_core.py internal',
    'tidy/text.py _fold',
  ]);
});

test('test runners collect by name, by base class and as configured', async () => {
  const files = `
-- pytest.ini --
[pytest]
python_files = check_*.py
python_functions = verify
-- check_sums.py --
def verify_sum(): ...
def helper(): ...
-- tests/test_cases.py --
import unittest
pytestmark = []
test_data = [1]
def setUpModule(): ...
class Shared:
    def test_it(self): ...
class Variant(Shared): ...
class Case(unittest.TestCase):
    def setUp(self): ...
-- tests/apps/sample.py --
def create(): ...
`;
  expect(await dead(files)).toEqual(['check_sums.py helper', 'tests/test_cases.py test_data']);
});

test('a dependency is used by any name, from a script, unseen, or by another package', async () => {
  const files = `
-- pyproject.toml --
[project]
dependencies = ["PyYAML", "beautifulsoup4", "google-cloud-storage", "psycopg2", "httpie", "urllib3", "arrow"]
[dependency-groups]
dev = ["vulture"]
-- uv.lock --
[[package]]
name = "httpie"
dependencies = [{ name = "urllib3" }]
-- Makefile --
check: ; httpie --version
-- main.py --
import yaml, bs4
from google.cloud import storage
print(yaml, bs4, storage)
`;
  expect(await dead(files)).toEqual(['dependency arrow (medium)']);
});

test('close and keys are called by Python only beside the rest of their protocol', async () => {
  const code = `class Stream:\n  def read(self): pass\n  def close(self): pass
class Shop:\n  def close(self): pass\n  def keys(self): pass\nStream(); Shop()`;
  expect(await dead({ 'main.py': code })).toEqual(['main.py Shop.close (medium)', 'main.py Shop.keys (medium)']);
});

test('a method of a path, a string or an open file keeps no namesake alive', async () => {
  const code = `import os\nclass Shop:\n  def join(self): pass\n  def split(self): pass\n  def tell(self): pass\nShop()
with open(os.path.join("a")) as file:\n  file.tell()\n  file.read().strip().split()`;
  expect(await dead({ 'main.py': code })).toEqual([
    'main.py Shop.join (medium)',
    'main.py Shop.split (medium)',
    'main.py Shop.tell (medium)',
  ]);
});

test("what a library's __getattr__ fetches for __all__ is public API", async () => {
  const files = {
    'pyproject.toml': '[build-system]\n[project]\nname = "kit"',
    'kit/__init__.py':
      'import importlib\n__all__ = ["Cart"]\ndef __getattr__(name): return getattr(importlib.import_module("._cart", __name__), name)',
    'kit/_cart.py': 'class Cart:\n  def add(self): pass\n  def _old(self): pass',
  };
  expect(await dead(files)).toEqual(['kit/_cart.py Cart._old']);
});

test("a lone write is no stream's, and a logger's info is no namesake's", async () => {
  const code = `import logging\nclass Report:\n  def write(self): pass\n  def info(self): pass
Report()\nlogging.getLogger().info("done")`;
  expect(await dead({ 'main.py': code })).toEqual(['main.py Report.info (medium)', 'main.py Report.write (medium)']);
});

test("Airflow reads a DAG file's variables, and calls none of its functions", async () => {
  const files = {
    'requirements.txt': 'apache-airflow',
    'dags/nightly.py': 'from airflow import DAG\ndag = DAG("nightly")\ndef old(): pass',
  };
  expect(await dead(files)).toEqual(['dags/nightly.py old']);
});

test('an import that no requirement explains may mean a module of a package that a host puts on the path', async () => {
  const files = {
    'requirements.txt': '',
    'main.py':
      'import modules.trends, modules.sites.spoj\nimport trends\nfrom sites import spoj\ntrends.table(spoj.fetch)',
    'modules/__init__.py': '',
    'modules/trends.py': 'def table(): ...',
    'modules/sites/__init__.py': '',
    'modules/sites/spoj.py': 'def fetch(): ...',
  };
  expect(await dead(files)).toEqual(['modules/sites/spoj.py fetch (medium)', 'modules/trends.py table (medium)']);
});

test('a package that pip installed into the repository gets no findings', async () => {
  const files = {
    'main.py': 'import fetch\ndef spare(): ...\nfetch.get()',
    'fetch/__init__.py': 'def get(): ...\ndef put(): ...',
    'fetch-1.0.dist-info/RECORD': 'fetch/__init__.py,sha256=a,1\r\n',
  };
  expect(await dead(files)).toEqual(['main.py spare']);
});
