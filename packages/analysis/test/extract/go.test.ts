import { expect, test } from 'vitest';
import { extracted, twice } from './check.ts';

test('checks of errors become a method that returns one, and imports follow', async () => {
  const method = (name, results, zero, rest) => `package shop

import (
	"context"
	"fmt"
)

func (s *Shop) ${name}(ctx context.Context, id int64) ${results} {
	<<<
	order, err := s.store.Order(ctx, id)
	if err != nil {
		return ${zero}fmt.Errorf("order %d: %w", id, err)
	}
	if order.Closed {
		return ${zero}ErrClosed
	}
	if err := s.store.Lock(order); err != nil {
		return ${zero}err
	}
	>>>
	${rest}
}
`;
  const fixture = {
    'go.mod': 'module example.com/shop\n\ngo 1.22\n',
    'model/model.go': 'package model\n\ntype Order struct {\n\tClosed bool\n\tTotal  int\n}\n',
    'shop.go': `package shop

import (
	"context"
	"errors"

	"example.com/shop/model"
)

var ErrClosed = errors.New("closed")

type Store interface {
	Order(ctx context.Context, id int64) (*model.Order, error)
	Lock(order *model.Order) error
}

type Shop struct{ store Store }
`,
    'close.go': method('Close', 'error', '', 'order.Closed = true\n\terr = s.store.Lock(order)\n\treturn err'),
    'total.go': method('Total', '(int, error)', '0, ', 'return order.Total, nil'),
  };
  expect(await extracted(fixture)).toMatchInlineSnapshot(
    `
    "
    -- close.go --
    package shop

    import (
    	"context"
    	"fmt"

    	"example.com/shop/model"
    )

    func (s *Shop) Close(ctx context.Context, id int64) error {
    	order, err := s.loadOrder(ctx, id)
    	if err != nil {
    		return err
    	}
    	order.Closed = true
    	err = s.store.Lock(order)
    	return err
    }

    func (s *Shop) loadOrder(ctx context.Context, id int64) (*model.Order, error) {
    	order, err := s.store.Order(ctx, id)
    	if err != nil {
    		return nil, fmt.Errorf("order %d: %w", id, err)
    	}
    	if order.Closed {
    		return nil, ErrClosed
    	}
    	if err := s.store.Lock(order); err != nil {
    		return nil, err
    	}
    	return order, nil
    }
    -- total.go --
    package shop

    import (
    	"context"
    )

    func (s *Shop) Total(ctx context.Context, id int64) (int, error) {
    	order, err := s.loadOrder(ctx, id)
    	if err != nil {
    		return 0, err
    	}
    	return order.Total, nil
    }
    "
  `,
  );
});

const HEAD = 'package a\n\ntype Tally struct{ n int }\n\nfunc work(values ...any) {}\n\n';
/** Too short to be extracted without the statement between two of them. */
const FILLER = [1, 2, 3].map((it) => `\t\twork(${it})\n`).join('');
const around = (before, block, after = '') =>
  twice(
    'a.go',
    (name) =>
      `func ${name}(a bool) {\n\t${before}\n\t<<<\n\tif a {\n${FILLER}\t\t${block}\n${FILLER}\t}\n\t>>>\n\t${after}\n}\n`,
    HEAD,
  );

test('a deferred call moves only with the end of its function', async () => {
  expect(await extracted(around('', 'defer work()'), { name: 'shared' })).toContain('func shared(a bool) {');
  expect(await extracted(around('', 'defer work()', 'work()'), { name: 'shared' })).toContain('defers a call');
});

test.each([
  ['would be copied', around('var b Tally', 'b.n++', 'work(b)')],
  ['shared with a closure or a pointer', around('b := 1\n\twork(&b)', 'work(b)')],
  ['the type of b cannot be told', around('b := lib.Open()', 'work(b)')],
  ['cannot be passed', around('const b = 1', 'work(b)')],
  ['would be copied', around('var b Tally', 'go func() { work(b.n) }()', 'b.n++')],
  ['calls recover', around('', 'work(recover())')],
])('a block is refused: %s', async (reason, fixture) => {
  expect(await extracted(fixture, { name: 'shared' })).toMatch(new RegExp(`^CANNOT_MERGE: .*${reason}`));
});

test('a deferred closure must see the result that its function returns', async () => {
  const func = (name) =>
    `func ${name}() (total int) {\n\t<<<\n${FILLER}\tdefer func() { work(total) }()\n${FILLER}\treturn 1\n\t>>>\n}\n`;
  expect(await extracted(twice('a.go', func, HEAD), { name: 'shared' })).toContain('is a result that a closure uses');
});
