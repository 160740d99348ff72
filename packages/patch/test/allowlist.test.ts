import fs from 'node:fs';
import path from 'node:path';
import { tempFolder } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { allowTestCommand } from '../src/index.ts';

const root = tempFolder({ 'app/x': '' });
fs.symlinkSync('..', path.join(root, 'out'));
const list = (text) => text.trim().split(/\s*\n\s*/);

describe('the allowlist', () => {
  it.each(
    list(String.raw`
      pytest
      pytest -xq tests/test_a.py::test_b -k "a and not b" -p no:cacheprovider --tb=short
      python3.12 -m pytest --cov=src
      .venv/bin/python -m unittest discover -s tests -p "*_test.py"
      python manage.py test shop
      .venv\Scripts\pytest.exe
      uv run pytest
      uv run --frozen --no-sync --extra dev pytest -q
      tox -e py311 -q
      tox r -e py311
      node --test test/a.test.js --test-name-pattern=cart
      bun test
      bun run test
      deno test -A
      npx mocha --recursive test
      npm run build
      pnpm --filter=./apps/web... run test
      npm test
      npm.cmd run test:unit --silent -- --run -t '/api'
      npm test -w @scope/app
      pnpm --filter app test
      yarn test --ci
      npx vitest run src --reporter=dot
      node_modules/.bin/jest --runInBand
      pnpm exec tsc --noEmit -p app
      go test -race -count=1 -run '^TestA$/b' ./...
      go vet ./...
      cargo test -p core -- --nocapture
      ./gradlew :app:testDebugUnitTest --tests com.example.Spec --offline
      gradlew.bat check
      gradle --project-dir app test
      go test -mod=vendor ./...
      mvn --file app/pom.xml --threads 2 -rf :core test
      mvn -q -pl core test -Dtest=Spec`),
  )('allows %s', (command) => {
    expect(allowTestCommand(root, command).argv[0]).toBe(command.split(' ')[0]);
  });

  it.each([
    ...list(`
      pytestx
      /tmp/pytest
      ./pytest
      jest.js
      ../gradlew test
      python -c pass
      python script.py -m pytest
      "npm test"
      CI=1 npm test
      npm testing
      npm exec anything
      npm run deploy
      npx anything
      npx -p anything vitest
      pnpm dlx vitest
      go run .
      node script.js --test
      bun build a.js
      uv run --with anything pytest
      pnpm --filter ./../other test
      cargo run`).map((command) => [command, 'is not on the allowlist']),
    ...list(`
      pytest -p plugin
      pytest -qpplugin
      pytest -o addopts=-pplugin
      pytest --basetemp=app
      pytest --junitxml app/x
      pytest @arguments
      pytest -w @arguments
      tsc -w @arguments
      tsc @arguments
      tox devenv
      npm test -- --require ./x.js
      pnpm test --config.script-shell=x
      vitest -u
      node --test --import=./x.js
      node --test --test-reporter=./x.js
      mocha --require x
      bun test --preload x
      deno test npm:anything
      tox exec -- anything
      tox -x testenv.commands=anything
      jest --global-setup=./x.js
      jest --config '{"globalSetup":"x"}'
      tsc --outFile app/x
      go test -exec x
      go test --toolexec=x
      go test -coverprofile=app/x
      go vet -vettool=x
      cargo test --config target.x.runner=x
      gradle test publish
      gradle test -I init.gradle
      pytest --report-log=app/x
      go test -c
      go test -mod=mod ./...
      go test -mod mod ./...
      mvn test -fn
      mvn test --fail-never
      mvn test exec:exec
      mvn test -Djvm=x`).map((command) => [command, 'could run another program, overwrite files or hide a failure']),
    ...list(`
      pytest ../other
      pytest /etc
      tsc ../other.ts
      pytest -c../x.ini
      pytest --rootdir=..
      pytest out/x.py::test
      cargo test --manifest-path ../Cargo.toml
      go test -C .. ./...`).map((command) => [command, 'lies outside the root']),
    ...['pytest; ls', 'pytest && ls', 'pytest | cat', 'pytest > x', 'pytest $(ls)', 'pytest `ls`', 'pytest\nls'].map(
      (command) => [command, 'no shell runs it'],
    ),
    ['npm test --script-sh=x', 'to npm itself'],
    ['npm test --prefix app', 'to npm itself'],
    ['gradle', 'names no task'],
    ['pytest "a', 'unclosed quote'],
  ])('refuses %j, as it %s', (command, reason) => {
    expect(() => allowTestCommand(root, command)).toThrow(reason);
  });

  it('splits arguments as a shell would', () => {
    expect(allowTestCommand(root, String.raw` pytest  -k 'a; b' "c \" d"e f\ g tests\unit '' `).argv).toEqual([
      'pytest',
      '-k',
      'a; b',
      'c " de',
      'f g',
      'tests\\unit',
      '',
    ]);
  });

  it('reads paths from the folder that the command runs in', () => {
    expect(allowTestCommand(root, '../gradlew test', { folder: 'app' })).toEqual({
      argv: ['../gradlew', 'test'],
      folder: 'app',
    });
  });

  it('is widened by the user, on whole arguments', () => {
    const granted = ['make check', ''];
    expect(allowTestCommand(root, 'make check -j2', { granted }).argv).toEqual(['make', 'check', '-j2']);
    expect(() => allowTestCommand(root, 'make checkout', { granted })).toThrow('not on the allowlist');
  });

  it('can only be narrowed by a caller', () => {
    const only = ['pytest', 'make'];
    expect(allowTestCommand(root, 'pytest -q', { only }).argv).toEqual(['pytest', '-q']);
    expect(() => allowTestCommand(root, 'npm test', { only })).toThrow('not among the commands allowed for this call');
    expect(() => allowTestCommand(root, 'make', { only })).toThrow('not on the allowlist');
  });
});
