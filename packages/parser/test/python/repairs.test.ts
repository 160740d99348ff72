import { test } from 'vitest';
import { expectRepaired } from '../check.ts';

test.each([
  ['def f[T = A](a: T) -> B: ...', 'T =', 'T:'],
  [
    'class C[T: A = B, U = list[D]](E):\n    def f(self) -> U: ...',
    /(?<=A) =|(?<=U) =/g,
    (_, at) => (at < 14 ? ' |' : ':'),
  ],
  ['type F[*Ts = *tuple[A], **P = [B]] = Callable[P, tuple[*Ts]]', /\*+(Ts|P) = \*?/g, '$1: '],
])('a default for a type parameter is read as its bound: %j', (code, hard, plain) =>
  expectRepaired('python', `${code}\ndef after(): last()`, hard, plain),
);
