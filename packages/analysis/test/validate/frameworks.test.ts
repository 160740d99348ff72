import { tempRepo } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { prepareChange, validateChange } from '../../src/index.ts';
import { cases, edit } from './check.ts';

describe('Next', () => {
  const APP = `
    -- package.json --
    { "private": true, "dependencies": { "next": "15", "react": "19" } }
    -- app/api/login/route.ts --
    export const dynamic = 'force-dynamic';
    export async function POST() { return Response.json({}); }
    -- app/page.tsx --
    export default function Page() {
      fetch('/api/login', { method: 'POST' });
      return null;
    }
  `;
  const ROUTE = 'app/api/login/route.ts';
  const stranded = `? app/page.tsx:2 POST /api/login is no longer served by ${ROUTE}`;
  const moved = { [ROUTE]: { move: 'app/api/signin/route.ts' } };
  cases(APP, [
    ['a route moves from under its caller', moved, ['CAUTION', stranded]],
    ['the caller follows it', { ...moved, 'app/page.tsx': ['login', 'signin'] }, ['GO']],
    [
      'a handler is renamed',
      { [ROUTE]: ['POST', 'post'] },
      ['CAUTION', `? ${ROUTE}:2 Next.js looks for the export POST, which is gone`, stranded, 'dead post'],
    ],
    ['a setting is deleted', { [ROUTE]: ["export const dynamic = 'force-dynamic';\n", ''] }, ['GO']],
    [
      'a page loses its default export',
      { 'app/page.tsx': ['export default', 'export'] },
      ['CAUTION', '? app/page.tsx:1 Next.js looks for the export default, which is gone'],
    ],
  ]);
});

describe('a router of another language', () => {
  const APP = `
    -- requirements.txt --
    flask
    -- app.py --
    from flask import Flask
    app = Flask(__name__)
    @app.get("/api/orders")
    def orders(): ...
    -- web/main.js --
    fetch('/api/orders');
  `;
  cases(APP, [
    [
      'its path changes',
      { 'app.py': ['/orders', '/purchases'] },
      ['CAUTION', '? web/main.js:1 GET /api/orders is no longer served by app.py'],
    ],
    ['its handler is renamed', { 'app.py': ['def orders', 'def list_orders'] }, ['GO']],
  ]);
});

describe('Nest, with a global prefix and versions', () => {
  const APP = `
    -- package.json --
    { "private": true, "dependencies": { "@nestjs/common": "11", "@nestjs/core": "11", "supertest": "7" } }
    -- src/main.ts --
    import { VersioningType } from '@nestjs/common';
    import { NestFactory } from '@nestjs/core';
    import { Cats } from './cats';
    const app = await NestFactory.create(Cats);
    app.setGlobalPrefix('api');
    app.enableVersioning({ type: VersioningType.URI });
    -- src/store.ts --
    export function load() { return 1; }
    -- src/cats.ts --
    import { Controller, Get, Post, Version } from '@nestjs/common';
    import { load } from './store';
    @Controller({ path: 'cats', version: '1' })
    export class Cats {
      @Get() all() { return load(); }
      @Version('2') @Post() add() {}
    }
    -- test/list.e2e-spec.ts --
    import request from 'supertest';
    it('lists', () => request('http://localhost').get('/api/v1/cats'));
    -- test/add.e2e-spec.ts --
    import request from 'supertest';
    it('adds', () => request('http://localhost').post('/api/v2/cats'));
  `;
  test.each([
    ['src/store.ts', 'load', ['return 1', 'return 2'], ['test/list.e2e-spec.ts']],
    ['src/cats.ts', 'Cats.add', ['add() {}', 'add() { return 1; }'], ['test/add.e2e-spec.ts']],
  ])('both gates name the tests that reach %s over HTTP', async (file, symbol, change, tests) => {
    const root = tempRepo(APP);
    expect((await prepareChange(root, { file, symbol })).tests).toEqual(tests);
    edit(root, { [file]: change });
    expect((await validateChange(root)).tests).toEqual(tests);
  });
  cases(APP, [
    [
      'a new version strands a test',
      { 'src/cats.ts': ["'1'", "'3'"] },
      ['CAUTION', '? test/list.e2e-spec.ts:2 GET /api/v1/cats is no longer served by src/cats.ts'],
    ],
  ]);
});
