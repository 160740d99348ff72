import { each, refusals } from './check.ts';

const SWAP = { order: ['b', 'a'] };

each('a.py', [
  [
    'renames keyword arguments, uses and doc tags',
    { rename: { a: 'z' } },
    `
def f(«a|z», b=1):
    """Uses \`«a|z»\`.

    :param «a|z»: the first
    :type «a|z»: int
    """
    return [a for a in «a|z»], dict(a=«a|z»), f"{«a|z»}", lambda a=«a|z»: a
f(«a|z»=1), f(2, b=3)`,
  ],
  [
    'names the arguments that can no longer go by position',
    { order: ['a', 'c', 'b'] },
    `
def f(a, «b=1, c=2|c=2, b=1»):
    """Adds.

    Args:
        a: one
«        b (int): two,
            at length
        c: three
|        c: three
        b (int): two,
            at length
»    """
f(0, «5|b=5»), f(0, «5, 6|6, 5»), f(0, c=6, b=5), f(0, «5, c=6|b=5, c=6»)`,
  ],
  [
    'keeps the order of effects by naming the arguments',
    SWAP,
    `
def f(«a, b|b, a»): pass
f(«input(), input()|a=input(), b=input()»)`,
  ],
  [
    'adds before the defaults, and after a generator',
    { add: [{ name: 'c', type: 'int', value: '0' }] },
    `
def f(a, «|c: int, »b=1, *rest, **more): pass
f(«x for x in []|(x for x in []), 0»), f(1, «|0, »2, 3, k=4), f(a=1«|, c=0»)`,
  ],
  [
    'adds an optional one by name',
    { add: [{ name: 'c', default: 'None', value: '1' }] },
    `
def f(a, /, b=1, *, d=2«|, c=None», **more): pass
f(1, «|c=1, »**{})`,
  ],
  [
    'follows an import inside a function',
    SWAP,
    `
def f(«a, b|b, a»): pass
-- b.py --
def g():
    from a import f as h
    h(«1, 2|2, 1»)
def i():
    from a import f
    f(«1, 2|2, 1»)`,
  ],
  [
    'sees through a decorator that hands its arguments on',
    SWAP,
    `
from functools import wraps
def logged(inner):
    @wraps(inner)
    def wrapper(*args, **kwargs):
        print(inner.__name__)
        return inner(*args, **kwargs)
    return wrapper
@logged
def f(«a, b|b, a»): pass
f(«1, 2|2, 1»)`,
  ],
  [
    'lists a decorator that reads an argument',
    SWAP,
    `
def logged(inner):
    def wrapper(*args, **kwargs):
        print(args[0])
        return inner(*args, **kwargs)
    return wrapper
@logged
def f(«a, b|b, a»): pass⚑`,
  ],
  [
    'lists a patch whose test may name a renamed argument',
    { rename: { size: 'z' } },
    `
def f(«size|z»): pass
-- test_a.py --
from unittest import mock
def test_f():
    with mock.patch("a.f") as f:⚑
        f.assert_called_with(size=1)`,
  ],
  [
    'changes overloads, and takes __all__ for no use',
    SWAP,
    `
from typing import overload
__all__ = ["f"]
@overload
def f(«a: int, b: int|b: int, a: int»): ...
def f(«a, b|b, a»): pass`,
  ],
  [
    'lists a new keyword that an override does not have',
    { symbol: 'A.f', ...SWAP },
    `
class A:
    def f(self, «a=1, b=2|b=2, a=1»): pass
class B(A):
    def f(self, «x=1, y=2|y=2, x=1»): pass
def g(it: A): it.f(«5|a=5»)⚑`,
  ],
  [
    'takes a mark along with its last parameter',
    { remove: ['b'] },
    `
def f(a«, *, b|»): pass
f(1«, b=2|»)`,
  ],
  [
    'follows overrides, and a call through the class',
    { symbol: 'A.f', remove: ['a'] },
    `
class A:
    def f(self, «a, |»b): return b
class B(A):
    def f(self, «x, |»y, extra=1): return super().f(«x, |»y) + A.f(self, «x, |»b=y)
B().f(«x=1, |»y=2)`,
  ],
  [
    'follows a constructor',
    { symbol: 'A', ...SWAP },
    `
class A:
    def __init__(self, «a, b|b, a»): pass
class B(A):
    def __init__(self): super().__init__(«1, 2|2, 1»)
class C(A):
    @classmethod
    def make(cls) -> "A": return cls(«1, 2|2, 1»)
isinstance(C(«1, 2|2, 1»), A), B()
made = map(C, [1], [2])⚑`,
  ],
  [
    'lists decorators, spreads, patches and examples',
    { remove: ['b'] },
    `
import app
from unittest import mock
@app.route("/")
def f(a«, b|»):⚑
    """
    >>> f(1«, 2|»)
    >>> other.f(1, 2)⚑
    """
f(**{})⚑`,
  ],
  [
    'lists a keyword that a new parameter would take',
    { add: [{ name: 'c', default: '1' }] },
    `
def f(«|c=1, »**more): pass
f(c=2)⚑`,
  ],
  [
    'lists a default that is defined too late',
    { add: [{ name: 'c', default: 'LIMIT' }] },
    `
def f(«|c=LIMIT»): pass⚑
LIMIT = 1`,
  ],
]);

refusals('a.py', [
  ['a required parameter after a default', SWAP, 'def f(a, b=1): pass', /cannot follow b/],
  [
    'a method that the language calls',
    { symbol: '__eq__', remove: ['a'] },
    'class A:\n    def __eq__(self, a): pass',
    /by the language/,
  ],
  [
    'a class with no constructor',
    { symbol: 'A', ...SWAP },
    'class A:\n    a: int\n    b: int',
    /declares no constructor/,
  ],
  ['a default that names a parameter', { add: [{ name: 'c', default: 'a' }] }, 'def f(a): pass', /^NAME_NOT_IN_SCOPE/],
]);
