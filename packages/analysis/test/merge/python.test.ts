import { expect, test } from 'vitest';
import { merged } from './check.ts';

const APP = `
  -- requirements.txt --
  -- shop/__init__.py --`;

const module = (name) => `
  -- shop/${name}.py --
  import json
  import logging

  logger = logging.getLogger(__name__)


  def _clean(text):
      return text.strip()


  def _parse(text: str, *, strict=False) -> dict:
      """Reads one record."""
      logger.debug(text)
      return json.loads(_clean(text), strict=strict)


  def load_${name}(text):
      return _parse(${name === 'cart' ? '_clean(text)' : 'text'})`;

test('private copies go to a shared module under a public name, with their helper and a logger', async () => {
  expect(
    await merged(`${APP}${module('cart')}${module('order')}\n`, 'shop/cart.py:11 shop/order.py:11'),
  ).toMatchInlineSnapshot(`
    "Merge 2 copies into parse in shop/utils.py
    -- shop/cart.py --
    from shop.utils import clean, parse


    def load_cart(text):
        return parse(clean(text))
    -- shop/order.py --
    from shop.utils import parse


    def load_order(text):
        return parse(text)
    -- shop/utils.py --
    import json
    import logging

    logger = logging.getLogger(__name__)


    def clean(text):
        return text.strip()


    def parse(text: str, *, strict=False) -> dict:
        """Reads one record."""
        logger.debug(text)
        return json.loads(clean(text), strict=strict)
    warning: Also in shop/utils.py, since each copy had the same: clean.
    warning: shop/utils.py has its own logger, as each copy's file did.
    "
  `);
});

test('code that a test patches in its module stays there', async () => {
  const fixture = `${APP}${module('cart')}${module('order')}
  -- tests/test_cart.py --
  from unittest.mock import patch

  @patch("shop.cart.json")
  def test_load(json): ...
  `;
  expect(await merged(fixture, 'shop/cart.py:11 shop/order.py:11', { to: 'shop/records.py' })).toMatch(
    /a test replaces json in shop\/cart.py/,
  );
});

test('decorated functions keep their decorators, and pass what differs', async () => {
  const view = (name, model) => `
  @app.get("/${name}s")
  async def list_${name}s(page: int = 1, **filters):
      """Lists ${name}s."""
      rows = await ${model}.filter(**filters)
      if not rows:
          raise LookupError(f"No ${name}s on page {page}")
      rows.sort()
      start = page * 10
      return rows[start:]
`;
  const fixture = `${APP}
  -- shop/views.py --
  from library import Team, User, app

${view('user', 'User')}
${view('team', 'Team')}`;
  expect(await merged(fixture, 'shop/views.py:4 shop/views.py:16')).toMatchInlineSnapshot(`
    "Merge list_users and list_teams into _list_users_or_teams
    -- shop/views.py --
    from library import Team, User, app


    async def _list_users_or_teams(model, name: str, page: int = 1, **filters):
        rows = await model.filter(**filters)
        if not rows:
            raise LookupError(f"No {name} on page {page}")
        rows.sort()
        start = page * 10
        return rows[start:]


    @app.get("/users")
    async def list_users(page: int = 1, **filters):
        """Lists users."""
        return await _list_users_or_teams(User, "users", page, **filters)


    @app.get("/teams")
    async def list_teams(page: int = 1, **filters):
        """Lists teams."""
        return await _list_users_or_teams(Team, "teams", page, **filters)
    "
  `);
});

test('a method is given its object, or hoisted if it needs none', async () => {
  const type = (name) => `
  class ${name}Job:
      def _format(self, value):
          text = format(value, "x")
          return text.upper()

      def finish(self, result):
          self.done = True
          self.notify(self._format(result))
          self.save()
          return self.done
`;
  const fixture = `${APP}
  -- shop/jobs.py --${type('Mail')}
${type('Print')}`;
  expect(await merged(fixture, 'shop/jobs.py:2 shop/jobs.py:14')).toMatchInlineSnapshot(`
    "Merge 2 copies of _format in shop/jobs.py
    -- shop/jobs.py --
    def _format(value):
        text = format(value, "x")
        return text.upper()


    class MailJob:
        def finish(self, result):
            self.done = True
            self.notify(_format(result))
            self.save()
            return self.done


    class PrintJob:
        def finish(self, result):
            self.done = True
            self.notify(_format(result))
            self.save()
            return self.done
    "
  `);
  expect(await merged(fixture, 'shop/jobs.py:6 shop/jobs.py:18')).toMatchInlineSnapshot(
    `
    "Merge 2 copies into _finish in shop/jobs.py
    -- shop/jobs.py --
    def _finish(job, result):
        job.done = True
        job.notify(job._format(result))
        job.save()
        return job.done


    class MailJob:
        def _format(self, value):
            text = format(value, "x")
            return text.upper()

        def finish(self, result):
            return _finish(self, result)


    class PrintJob:
        def _format(self, value):
            text = format(value, "x")
            return text.upper()

        def finish(self, result):
            return _finish(self, result)
    "
  `,
  );
});

test('copies that differ only in indentation are not the same code', async () => {
  const fixture = `${APP}
  -- shop/a.py --
  def first(items):
      for item in items:
          print(item)
      print(items)

  def second(items):
      for item in items:
          print(item)
          print(items)
  `;
  expect(await merged(fixture, 'shop/a.py:1 shop/a.py:6')).toMatch(/not the same code: shop\/a.py:4 has/);
});

test('the new import follows the code that sets up the search path', async () => {
  const script = (name) => `
  -- tools/${name}.py --
  import sys

  sys.path.insert(0, "vendor")
  import requests


  def get(url):
      reply = requests.get(url)
      return reply.json()


  get("${name}")`;
  expect(await merged(`${script('one')}${script('two')}\n`, 'tools/one.py:7 tools/two.py:7')).toContain(
    'sys.path.insert(0, "vendor")\nfrom utils import get\n',
  );
});
