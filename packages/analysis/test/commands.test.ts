// Which programs a repository's scripts, images, task files and pipelines run.
import fs from 'node:fs';
import { tempFolder } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { FileTree } from '../src/base/file-tree.ts';
import { patternsOf } from '../src/base/patterns.ts';
import { SUPPORTS } from '../src/languages/index.ts';
import { commandsIn, commandsOf } from '../src/liveness/commands/find-commands.ts';
import { isSystemProgram } from '../src/liveness/commands/system-programs.ts';

const repoOf = (tree) => ({ tree, supports: SUPPORTS, patterns: patternsOf(SUPPORTS) });

function treeOf(files) {
  const root = tempFolder(files);
  const paths = fs.readdirSync(root, { recursive: true }).filter((it) => fs.statSync(`${root}/${it}`).isFile());
  return new FileTree(root, paths.map((it) => it.replaceAll('\\', '/')).sort());
}

const label = ({ program, folder }) => (folder ? `${program}@${folder}` : program);
const programs = (files) =>
  commandsOf(repoOf(treeOf(files)))
    .map(label)
    .join(' ');

describe('a script', () => {
  test.each([
    ['npx -y vite@5 build', 'npx vite'],
    ['npx -p typescript tsc', 'npx tsc'],
    ['npx @tailwindcss/cli@4 -i a.css', 'npx @tailwindcss/cli'],
    ['uv run --with rich python3.12 -m flask run', 'uv python flask'],
    ['uvx ruff==0.4 check', 'uvx ruff'],
    ['A=1 cross-env B=2 dotenv -e .env -- next dev', 'cross-env dotenv next'],
    ['sudo -u app env A=1 timeout 5 gunicorn app:app', 'sudo env timeout gunicorn'],
    ['pnpm vite && pnpm install && pnpm build && yarn lint:fix', 'pnpm vite pnpm pnpm yarn'],
    ['pnpm -C web exec astro check; hugo', 'pnpm@web astro@web hugo'],
    ['./node_modules/.bin/tsc; node node_modules/@11ty/eleventy/cmd.js', 'tsc node @11ty/eleventy'],
    ['bash -euc "cd api && alembic upgrade head"; pytest', 'bash alembic@api pytest'],
    ['concurrently -n a,b "vite --open" npm:api', 'concurrently vite'],
    ['nodemon --exec "tsx main.ts"', 'nodemon tsx'],
    ['ls | xargs -n 1 protoc', 'ls xargs protoc'],
    ['cargo +nightly leptos build; cargo test', 'cargo cargo-leptos cargo'],
    [
      'go run example.com/x/cmd/templ@v1 generate; go tool sqlc; go run ./cmd/a; go tool cover',
      'go templ go sqlc go go',
    ],
    ['(cd a; one); pushd b; two; popd; three', 'one@a two@b three'],
    ['if [ -n "$(git status)" ]; then echo no; exit 1; fi', 'git'],
    ['main() { helper; }; helper() { mkdocs build; }; main', 'mkdocs'],
    ['retry() { "$@" || "$@"; }; retry locust -f a.py', 'locust'],
    ['TOOL="npx knex"; $TOOL migrate; $OTHER run; "${BIN:-air}"', 'npx knex air'],
    ['cat <<EOF\nnot a command\nEOF\ncommand -v hugo', 'cat'],
    ['go build -o bin/server . && bin/server; ./target/release/app; ./gradlew build', 'go gradle'],
    [
      'chokidar "*.md" -c "hugo -D"; watch "eleventy -q" src; ls | entr -r air',
      'chokidar hugo watch eleventy ls entr air',
    ],
    ['$PYTHON -m flask run; $npm_execpath exec astro; $EDITOR a', 'python flask npm astro'],
    ['deno run -A jsr:@wombat/cli@1/run; deno -A https://deno.land/x/lume@v2/cli.ts', 'deno @wombat/cli deno lume'],
    ['deno run jsr:@std/http/file-server; deno run main.ts', 'deno deno'],
    ['docker run --rm -it -p 80:80 -v "$PWD":/app ghcr.io/acme/runtime:3 serve', 'docker acme/runtime'],
    [
      'docker run -v $(pwd):/app -w /app node:20 npx astro; docker run -v .:/a acme/tools sh -c hugo',
      'docker npx astro docker sh hugo',
    ],
    ['docker run -v data:/data acme/runtime; docker run -v .:/a postgres:16 postgres', 'docker docker'],
    ['docker build -t shop-tools . && docker run -v .:/a shop-tools', 'docker docker'],
    ['dockerize -wait tcp://db:5432 -timeout 9s hugo; runuser -u app -- air', 'dockerize hugo runuser air'],
    ['vite build && echo "unclosed', 'vite'],
  ])('%s', (script, expected) => {
    expect(commandsIn(repoOf(), script, 'a.sh', '').map(label).join(' ')).toBe(expected);
  });

  test('gives each program its own arguments', () => {
    expect(commandsIn(repoOf(), 'npx vite build -c "my config.ts" > log', 'web/package.json', 'web')[1]).toEqual({
      program: 'vite',
      args: ['build', '-c', 'my config.ts'],
      file: 'web/package.json',
      folder: 'web',
    });
  });
});

test("a package's scripts and the repository's own programs are left out", () => {
  expect(
    programs(`
-- package.json --
{ "bin": { "mine": "cli.js" }, "scripts": { "//": "prose here", "seed": "mine seed", "a": "yarn seed && yarn knex && ./cli.js" } }
-- cli.js --
-- tool/__init__.py --
-- Procfile --
web: python -m tool.serve
-- examples/a/package.json --
{ "scripts": { "dev": "parcel" } }
`),
  ).toBe('python yarn yarn knex');
});

test("shell scripts are read in a project's root, and wherever a command runs one", () => {
  const tree = treeOf(`
-- deploy.sh --
sh scripts/site.sh
-- scripts/site.sh --
HERE="$(cd "$(dirname "$0")" && pwd)"
. "$HERE/lib.sh"
cd "$HERE/../site"
say hello
eleventy --config="$HERE/e.js"
../deploy.sh
-- scripts/lib.sh --
say() { echo "$1"; }
-- scripts/never.sh --
gulp
-- site/index.html --
-- .husky/pre-commit --
lint-staged
`);
  expect(commandsOf(repoOf(tree)).filter((it) => it.program !== 'dirname' && it.program !== 'sh')).toEqual([
    { program: 'lint-staged', args: [], file: '.husky/pre-commit', folder: '' },
    { program: 'eleventy', args: ['--config=../scripts/e.js'], file: 'scripts/site.sh', folder: 'site' },
  ]);
});

test('Dockerfiles and compose files', () => {
  expect(
    programs(`
-- docker/Dockerfile --
FROM node AS web
RUN corepack enable
COPY . /app
WORKDIR /app/web
RUN --mount=type=cache,target=/x npm ci \\
  # a comment
  && vite build
FROM python
RUN <<EOF
pybabel compile
EOF
ENTRYPOINT ["/start.sh"]
CMD ["gunicorn", "app:app"]
-- docker/start.sh --
alembic upgrade head
exec "$@"
-- web/package.json --
{}
-- api/a.py --
-- compose.yaml --
services:
  store: { image: "minio/minio:1", command: server /data }
  worker: { build: ./api, command: [celery, worker] }
`),
  ).toBe('celery@api npm@web vite@web pybabel alembic gunicorn');
});

test('an image counts only where it has the project, copied in or mounted', () => {
  expect(
    programs(`
-- mail.Dockerfile --
FROM node
CMD maildev
-- dev.Dockerfile --
FROM golang
RUN goenv install
CMD ["air"]
-- compose.yaml --
services:
  api: { build: { context: ., dockerfile: dev.Dockerfile }, volumes: [".:/app"] }
  mail: { build: { context: ., dockerfile: mail.Dockerfile } }
  docs: { image: "python:3", command: mkdocs serve, volumes: [{ source: . }] }
  queue: { image: "node:20", command: bull-board, volumes: ["data:/data"] }
  login: { image: "python:3", command: dex serve, volumes: ["./dex.yaml:/dex.yaml"] }
  worker: { image: "shop/api:1", command: celery worker }
`),
  ).toBe('air mkdocs celery');
});

test("a service's command goes to its image's entry point", () => {
  expect(
    programs(`
-- Dockerfile --
FROM python
COPY . .
ENTRYPOINT ["/app/bin/entrypoint"]
-- bin/entrypoint --
#!/bin/sh
worker() { rq worker; }
case "$1" in worker) worker ;; *) exec "$@" ;; esac
-- compose.yaml --
services: { a: { build: ., command: worker }, b: { build: ., command: flask run } }
`),
  ).toBe('rq flask');
});

describe('an image that has the code, and whose own entry point runs, is a program', () => {
  const CODE = { 'src/a.js': '', 'conf/realm.json': '', 'bin/start': '' };
  test.each([
    ['FROM ghcr.io/acme/runtime:3\nCOPY src /function', 'acme/runtime@src'],
    ['ARG BASE=acme/runtime\nFROM ${BASE} AS base\nFROM base\nCOPY . .\nCMD ["--port", "80"]', 'acme/runtime'],
    [
      'FROM node AS build\nCOPY . .\nFROM acme/runtime\nCOPY --from=build /app/dist /srv\nCMD ["serve"]',
      'acme/runtime',
    ],
    ['FROM mcr.microsoft.com/azure-functions/node:4\nCOPY . /home', 'azure-functions/node'],
    ['FROM acme/builder AS build\nCOPY . .\nFROM nginx:alpine\nCOPY --from=build /dist /www', ''],
    ['FROM docker.io/library/python:3-slim\nCOPY . .', ''],
    ['FROM gcr.io/distroless/base-debian12\nCOPY . .', ''],
    ['FROM acme/runtime\nCOPY . .\nCMD ["node", "src/a.js"]', 'node'],
    ['FROM acme/runtime AS base\nENTRYPOINT ["node"]\nFROM base\nCOPY . .', 'node'],
    ['FROM acme/login\nCOPY conf/realm.json bin/start /etc/', ''],
  ])('%j', (Dockerfile, expected) => {
    expect(programs({ ...CODE, Dockerfile })).toBe(expected);
  });

  test('in a compose file', () => {
    expect(
      programs({
        ...CODE,
        Dockerfile: 'FROM acme/built',
        'deploy/compose.yaml': `services:
  a: { image: "acme/runtime:3", volumes: ["../src:/app:ro", "./data:/data", "../conf/realm.json:/a.json"] }
  b: { image: acme/mail, volumes: ["mail:/data"] }
  c: { image: postgres, volumes: ["..:/init"] }
  d: { build: .., volumes: [{ source: .. }] }`,
      }),
    ).toBe('acme/runtime@src acme/built');
  });
});

test('a container that is given the project only when it is started', () => {
  expect(
    programs({
      Containerfile: 'FROM node\nRUN setup\nCMD astro dev',
      'compose.yaml': 'services: { a: { image: "node:20", command: npx eleventy } }',
    }),
  ).toBe('astro npx eleventy');
});

test('a variable is a program only where nothing could have set it', () => {
  expect(programs({ 'package.json': '{ "scripts": { "a": "$RUNNER serve" } }', 'a.sh': '$TOOL x' })).toBe('RUNNER');
});

test('batch files', () => {
  const lines = String.raw`@echo off
REM it's a comment & more
:: another
setlocal enabledelayedexpansion
set "Tool=hugo"
title My app
echo.
if not exist node_modules (
  echo Don't worry ^& wait
  call npm.cmd install || goto :failed
) else (
  %TOOL% serve 2>&1
)
if "%1" == "docs" mkdocs ^
  build
for %%f in (*.proto) do protoc %%f
cd /d "%~dp0web"
start "My app" /b cmd /k "astro dev"
call ..\scripts\more.cmd %*
:failed
pause`;
  expect(
    programs({
      'start.bat': lines.replaceAll('\n', '\r\n'),
      'scripts/more.cmd': String.raw`venv\Scripts\flask.exe run`,
      'web/a.js': '',
      'gradlew.bat': 'findstr x',
    }),
  ).toBe('npm hugo mkdocs protoc astro@web flask@web');
});

test('PowerShell scripts', () => {
  const script = String.raw`<# prose
more prose #>
param([string]$Mode = "dev")
function prepare { npm ci }
$settings = @{
  port = 80
}
$text = @"
not a command
"@
Write-Host "one; two
three" # it's a comment
switch ($Mode) { dev { prepare } default { exit 1 } }
Set-Location "$PSScriptRoot\web"
if (Test-Path a) { & "astro" dev | Out-Null }`;
  expect(programs({ 'run.ps1': script, 'web/a.js': '' })).toBe('npm astro@web');
  expect(programs({ Procfile: 'web: pwsh -File tools/a.ps1', 'tools/a.ps1': 'hugo serve' })).toBe('pwsh hugo');
});

test("a Jenkinsfile's steps", () => {
  expect(
    programs({
      Jenkinsfile: `pipeline { stages { stage('Publish it') { steps {
  // sh 'gulp'
  sh 'hugo deploy'
  sh(returnStdout: true, script: "mkdocs build -d \${env.OUT}")
  sh '''
    echo 'a b'
    nox
  '''
  bat 'call astro.cmd build'
} } } }`,
    }),
  ).toBe('hugo mkdocs nox astro');
});

test('the settings of hosts and of service managers', () => {
  expect(
    programs(`
-- deploy/shop.service --
ExecStart=/srv/shop/venv/bin/daphne shop.asgi:application
-- deploy/supervisord.conf --
command = huey_consumer shop.huey
-- netlify.toml --
build = { base = "site", command = "eleventy" }
`),
  ).toBe('daphne huey_consumer eleventy@site');
});

test('Makefiles, justfiles and Taskfiles', () => {
  expect(
    programs(`
-- Makefile --
include tools.mk
VERSION := $(shell git describe)
define generate
	@$(1) generate
endef
all: a
	@cd web && $(RUN) vite \\
	  build
ifdef CI
	-$(call generate,buf)
endif
	$(UNSET) x; for f in a; do $$f; done
-- tools.mk --
RUN ?= npx
-- justfile --
tool := "sqlc"
gen target="a":
    @{{tool}} generate {{target}}
-- Taskfile.yml --
vars: { DOCS: mkdocs }
tasks:
  docs: { dir: site, cmds: ["{{.DOCS}} build", { task: other }] }
`),
  ).toBe('npx@web vite@web buf git mkdocs@site sqlc');
});

test('pipelines', () => {
  expect(
    programs(`
-- .circleci/config.yml --
jobs: { a: { steps: [checkout, { run: { name: Some words, command: behave } }] } }
-- .github/workflows/ci.yml --
defaults: { run: { working-directory: web } }
jobs:
  a:
    steps:
      - run: cypress run \${{ matrix.flags }}
      - { run: "\${{ matrix.tool }} x; k6 run", working-directory: load }
      - { run: 'foreach ($a in $b) { Remove-Item $a }', shell: pwsh }
      - { run: import os, shell: python }
-- .gitlab-ci.yml --
test: { before_script: [cd api], script: [nox] }
`),
  ).toBe('behave cypress@web k6@load python@web nox@api');
});

test("Python's task runners, and Deno's", () => {
  expect(
    programs(`
-- Pipfile --
[scripts]
serve = "flask run"
-- deno.json --
{ "tasks": { "dev": { "command": "deno run -A npm:vite@5" } } }
-- pyproject.toml --
[tool.poe.tasks]
types = { cmd = "mypy ." }
all = ["types", { shell = "poetry run types" }]
[tool.hatch.envs.docs.scripts]
site = "mkdocs build {args}"
-- tox.ini --
[testenv]
deps =
    wheel
commands =
    py3{9,10}: {envpython} -m pytest {posargs}
`),
  ).toBe('flask deno vite mypy poetry mkdocs python pytest');
});

test.each([
  ['Makefile', `${Array.from({ length: 40 }, (_, n) => `V${n} = $(V${n + 1}) $(V${n + 1})\n`).join('')}a:\n\t$(V0)\n`],
  ['a.sh', `${'env '.repeat(100)}vite`],
  ['a.sh', 'echo hello\n'.repeat(300_000)],
  ['a.sh', '$('.repeat(10_000)],
  ['compose.yaml', '{'.repeat(10_000)],
  ['Makefile', `a:\n\t${'$(shell '.repeat(5000)}`],
  ['compose.yaml', `a: ${'b'.repeat(600_000)}`],
])('a %s that is too much to read is a problem of the tree', (file, text) => {
  const tree = treeOf({ [file]: text, Procfile: 'web: flask run' });
  expect(commandsOf(repoOf(tree)).map(label)).toContain('flask');
  expect([...tree.problems.keys()]).toEqual([file]);
});

test('YAML that is a template is read as far as it can be', () => {
  const template = `a: ${'{'.repeat(60)}b${'}'.repeat(60)}`;
  expect(programs({ 'compose.yaml': `${template}\nservices: { web: { build: ., command: flask run } }` })).toBe(
    'flask',
  );
});

test('a system program is one that loads no code by convention', () => {
  const names = ['curl', 'docker', 'make', 'psql', 'node', 'npm', 'vite', 'vercel', 'supabase', 'constructor'];
  expect(names.filter(isSystemProgram)).toEqual(['curl', 'docker', 'make', 'psql']);
});
