import { tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { findPath, prepareChange, traceCalls, traceDependents } from '../../src/index.ts';
import { findServiceLinks } from '../../src/queries/services/find-service-links.ts';
import { linksIn } from './kit.ts';

const SERVER = `
    -- users/requirements.txt --
    fastapi
    -- users/main.py --
    from fastapi import FastAPI
    app = FastAPI()
    @app.get("/api/users/me")
    def me(): ...
    @app.get("/api/users/{id}")
    def show(id): ...
    @app.post("/api/users")
    def add(): ...
    @app.delete("/api/users/{id}")
    def remove(id): ...
    -- web/package.json --
    {"dependencies": {"axios": "1"}}`;
const ME = 'GET /api/users/me > me';
const SHOW = 'GET /api/users/{id} > show';
const ADD = 'POST /api/users > add';
const REMOVE = 'DELETE /api/users/{id} > remove';

test('fetch and axios, with bases, templates and options', async () => {
  expect(
    await linksIn(`${SERVER}
    -- web/api.ts --
    import axios from 'axios';
    export default axios.create({ baseURL: process.env.API_URL ?? '/api' });
    -- web/page.ts --
    import api from './api';
    fetch('/api/users/me?full=1');
    export const load = (id) => fetch(\`/api/users/\${id}\`);
    fetch('/api/users', { method: 'POST' });
    api.delete('users/' + 7);
    new Map().get('/nothing');
    `),
  ).toEqual([ME, SHOW, ADD, REMOVE]);
});

test('a wrapper is followed out to the call that gives the path', async () => {
  const root = tempRepo(`${SERVER}
    -- web/http.ts --
    async function send(path, options = {}) {
      return fetch(\`/api\${path}\`, { headers: {}, ...options });
    }
    export class Http {
      get(url) { return send(url); }
      post(url) { return send(url, { method: 'POST' }); }
    }
    -- web/page.ts --
    import { Http } from './http';
    new Http().get('/users/me');
    new Http().post('/users');
    `);
  expect((await findServiceLinks(root)).links).toMatchObject([
    { route: 'GET /api/users/me', client: { file: 'web/page.ts', line: 2 }, via: 'web/http.ts:2', certainty: 'exact' },
    { route: 'POST /api/users', client: { line: 3 }, server: { file: 'users/main.py', line: 8 }, certainty: 'exact' },
  ]);
});

test('generated OpenAPI clients', async () => {
  expect(
    await linksIn(`${SERVER}
    -- web/sdk.gen.ts --
    export const me = () => request(OpenAPI, { method: 'GET', url: '/api/users/me' });
    export const add = (options) => (options.client ?? client).post({ url: '/api/users', ...options });
    export const remove = (id) => this.request({ path: '/api/users/{id}'.replace('{id}', id), method: 'DELETE' });
    `),
  ).toEqual([ME, ADD, REMOVE]);
});

test('requests, httpx, net/http, OkHttp, Retrofit and reqwest', async () => {
  expect(
    await linksIn(`${SERVER}
    -- a/job.py --
    import os, httpx, requests
    class Users:
        def __init__(self):
            self.base = os.environ["USERS_URL"]
        def show(self, id):
            url = "{}/api/users/me".format(self.base)
            requests.get(url)
            url = "%s/api/users/%d" % (self.base, id)
            requests.request("DELETE", url)
    with httpx.Client(base_url="http://users:8000/api") as client:
        client.post("/users")
    -- b/main.go --
    package main
    import ("fmt"; "net/http")
    func show(usersAddr string, id int) {
      http.NewRequestWithContext(nil, http.MethodGet, fmt.Sprintf("http://%s/api/users/%d", usersAddr, id), nil)
    }
    -- c/Calls.java --
    import okhttp3.Request;
    class Calls {
      void add() { new Request.Builder().url("http://users/api/users").post(null).build(); }
    }
    -- d/Api.kt --
    import retrofit2.Retrofit
    import retrofit2.http.GET
    val api = Retrofit.Builder().baseUrl("http://users/api/").build()
    interface Api {
      @GET("users/{id}")
      suspend fun show(id: Int): String
    }
    -- e/Cargo.toml --
    [package]
    name = "e"
    [dependencies]
    reqwest = "0.12"
    -- e/src/main.rs --
    const BASE: &str = "http://users";
    async fn remove(client: &reqwest::Client, id: u32) { client.delete(&format!("{BASE}/api/users/{}", id)).send().await; }
    `),
  ).toEqual([ME, REMOVE, ADD, SHOW, ADD, SHOW, REMOVE]);
});

test('a URL kept in a configuration object or injected by Spring, and a route whose mount is not read', async () => {
  expect(
    await linksIn(`${SERVER}
    -- a/job.py --
    import os, requests
    def run(app): requests.post(url=app.config["ADD"])
    def set_up(app): app.config["ADD"] = "http://{}/api/users".format(os.getenv("USERS_ADDR"))
    requests.get("http://quotes/quote")
    -- b/Calls.java --
    import org.springframework.web.client.RestTemplate;
    class Calls {
      @Value("http://\${USERS_ADDR}/api/users") String users;
      void remove(RestTemplate rest, int id) { rest.exchange(users + "/" + id, HttpMethod.DELETE, null); }
    }
    -- quotes/main.rs --
    use actix_web::get;
    #[get("/quote")]
    async fn quote() {}
    `),
  ).toEqual([ADD, 'GET …/quote > quote?', REMOVE]);
});

test('what is in doubt is not exact, and what fits nothing says why', async () => {
  expect(
    await linksIn(`${SERVER}
    -- web/page.ts --
    fetch(\`\${process.env.GITHUB_URL}/api/users/me\`);
    fetch(\`\${process.env.USERS_URL}/users/me\`);
    export const save = (options) => fetch('/api/users', options);
    export const guess = (thing) => thing.get('/api/users/me');
    fetch('https://user:secret@example.com/api/users/me');
    fetch('/api/users', { method: 'PUT' });
    fetch('/api/teams');
    fetch(location.hash);
    `),
  ).toEqual([
    `${ME}?`,
    `${ME}?`,
    `${ADD}?`,
    `${ME}?`,
    'GET https://example.com/api/users/me: the host is outside the repository',
    'PUT /api/users: the path is served for POST only',
    'GET /api/teams: no route has this path',
    'GET {hash}: the URL is computed',
  ]);
});

test('of two services with one path, only the host can choose, and a stand-in in a test is neither', async () => {
  const twin = (folder) => `
    -- ${folder}/requirements.txt --
    flask
    -- ${folder}/app.py --
    from flask import Flask
    app = Flask(__name__)
    @app.get("/health")
    def ${folder}(): ...`;
  expect(
    await linksIn(`${twin('cart')}${twin('stock')}
    -- probe/test_probe.py --
    from flask import Flask
    app = Flask(__name__)
    @app.get("/health")
    def fake(): ...
    -- probe/probe.py --
    import requests
    requests.get("http://stock-service/health")
    requests.get("http://localhost/health")
    `),
  ).toEqual(['GET /health > stock', 'GET /health > cart?', 'GET /health > stock?']);
});

test('a host names a service by the end of its folder, and a gateway may drop that name from a path', async () => {
  expect(
    await linksIn(`
    -- shop-pets-service/requirements.txt --
    flask
    -- shop-pets-service/app.py --
    from flask import Flask
    app = Flask(__name__)
    @app.get("/owners/*/pets")
    def pets(): ...
    -- web/page.js --
    fetch('http://pets/owners/1/pets');
    $http.get('api/pet/owners/1/pets');
    fetch('/api/vets/owners/1/pets');
    fetch('/owners/1');
    `),
  ).toEqual([
    'GET /owners/*/pets > pets',
    'GET /owners/*/pets > pets?',
    'GET /api/vets/owners/1/pets: no route has this path',
    'GET /owners/1: no route has this path',
  ]);
});

test("a request that a Go test hands to some handler is not one to the project's server", async () => {
  expect(
    await linksIn(`
    -- go.mod --
    module shop
    -- main.go --
    package main
    import "net/http"
    func main() { http.HandleFunc("/", main) }
    -- main_test.go --
    package main
    import "net/http/httptest"
    func TestAny() { httptest.NewRequest("GET", "/", nil) }
    `),
  ).not.toContainEqual(expect.stringContaining('> main'));
});

describe('as edges of the graph', () => {
  const files = `${SERVER}
    -- web/api.ts --
    export function loadMe() { return fetch('/api/users/me'); }
    -- web/page.ts --
    import { loadMe } from './api';
    export function Page() { return loadMe(); }
    `;

  test("a handler's dependents include the page that calls it", async () => {
    const root = tempRepo(files);
    const expected = [
      { file: 'web/api.ts', depth: 1, certainty: 'exact' },
      { file: 'web/page.ts', depth: 2, certainty: 'exact' },
    ];
    expect((await traceDependents(root, { path: 'users/main.py', symbol: 'me' })).dependents).toMatchObject(expected);
    expect((await traceDependents(root, { path: 'users/main.py' })).dependents).toMatchObject(expected);
    expect((await traceDependents(root, { path: 'users/main.py', symbol: 'remove' })).dependents).toEqual([]);
    expect((await traceDependents(root, { path: 'web/page.ts', direction: 'dependencies' })).count).toBe(2);
    expect((await prepareChange(root, { file: 'users/main.py', symbol: 'me' })).dependents).toMatchObject({
      direct: ['web/api.ts'],
      indirect_sample: ['web/page.ts'],
    });
    const hops = [
      { from: 'Page', to: 'loadMe' },
      { from: 'loadMe', to: 'me', route: 'GET /api/users/me' },
    ];
    expect((await findPath(root, { from: 'Page', to: 'me' })).path).toMatchObject(hops);
    expect((await traceCalls(root, { symbol: 'me' })).calls).toMatchObject(hops.toReversed());
    expect((await traceCalls(root, { symbol: 'Page', direction: 'outbound' })).calls).toMatchObject(hops);
  });

  test('an edit moves the link, and `path` narrows the answer', async () => {
    const root = tempRepo(files);
    expect((await findServiceLinks(root, { path: 'web/page.ts' })).links).toEqual([]);
    writeFiles(root, { 'web/api.ts': "export const loadMe = () => fetch('/api/users/7');\n" });
    expect((await findServiceLinks(root, { path: 'web' })).links).toMatchObject([{ server: { symbol: 'show' } }]);
    await expect(findServiceLinks(root, { path: 'nowhere' })).rejects.toThrow('nowhere');
  });
});

test('reading a part of a request is no call of a service', async () => {
  const links = await linksIn(`
    -- go.mod --
    module shop
    -- main.go --
    package main
    import "net/http"
    func login(w http.ResponseWriter, r *http.Request) {
      println(r.Form.Get("Email"), r.PostForm.Get("Passwd"), r.Header.Get("Accept"), r.URL.Query().Get("next"))
      http.Get("/audit")
    }
  `);
  expect(links).toEqual(['GET /audit: no route has this path']);
});
