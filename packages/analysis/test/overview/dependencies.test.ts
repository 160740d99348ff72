import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { listDependencies } from '../../src/internal.ts';

/** A line for each dependency, then for each problem. */
async function check(files, expected) {
  const { dependencies, problems, count } = await listDependencies(tempFolder(files));
  const lines = dependencies.map(({ name, version, ecosystem, source_file, scope, ...rest }) =>
    [source_file, scope, name, version, ...Object.entries(rest).map((it) => it.join('='))].filter(Boolean).join(' '),
  );
  expect(count).toBe(lines.length);
  expect([...lines, ...problems.map(({ file, reason }) => `! ${file}: ${reason}`)]).toEqual(
    expected.trim().split(/\n\s*/),
  );
}

test('requirements files, with what they include', () =>
  check(
    `
    -- requirements.txt --
    # a comment that ends in a backslash \\
    Requests[socks, security] >=2.0,<3 ; python_version < "3.12"  # why
    -r deps/base.txt
    -r ../outside.txt
    -c constraints.txt
    --index-url https://example.com/simple
    -e .
    -e git+https://example.com/a.git#egg=tool
    lib @ https://user:secret@example.com/lib.zip ; os_name == "nt"
    pinned==1.0 \\
      --hash=sha256:abc
    two words
    -- deps/base.txt --
    -r ../requirements.txt
    flask
    -- constraints.txt --
    idna<4
    -- requirements-dev.txt --
    --requirement=deps/base.txt
    ruff~=0.4
    `,
    `
    requirements-dev.txt dev ruff ~=0.4
    requirements.txt runtime lib @ https://example.com/lib.zip marker=os_name == "nt"
    requirements.txt runtime pinned ==1.0
    requirements.txt runtime Requests >=2.0,<3 extras=socks,security marker=python_version < "3.12"
    requirements.txt runtime tool
    deps/base.txt runtime flask
    ! requirements.txt: includes what is not in the repository: ../outside.txt; no package is named by: two words`,
  ));

test('pyproject.toml: PEP 621, dependency groups and Poetry', () =>
  check(
    `
    -- pyproject.toml --
    build-system.requires = ["hatchling"]
    project.dependencies = ["click>=8"]
    project.optional-dependencies.async = ["asgiref"]
    dependency-groups.tests = ["pytest", { include-group = "lint" }]
    dependency-groups.lint = ["ruff"]
    -- api/pyproject.toml --
    [tool.poetry.dependencies]
    python = "^3.11"
    uvicorn = { version = "^0.30", extras = ["standard"] }
    numpy = [{ version = "1.26", python = "<3.12" }, { version = "2.0", python = ">=3.12" }]
    redis = { version = "5", optional = true }
    [tool.poetry.group.test.dependencies]
    httpx = "*"
    `,
    `
    pyproject.toml runtime click >=8
    pyproject.toml optional asgiref group=async
    pyproject.toml build hatchling
    pyproject.toml dev ruff group=lint
    pyproject.toml test pytest group=tests
    api/pyproject.toml runtime numpy 1.26 marker=python <3.12
    api/pyproject.toml runtime numpy 2.0 marker=python >=3.12
    api/pyproject.toml runtime uvicorn ^0.30 extras=standard
    api/pyproject.toml optional redis 5
    api/pyproject.toml test httpx * group=test`,
  ));

test('package.json, with catalogs; vendored trees are skipped, and a broken manifest spoils no other', () =>
  check(
    `
    -- pnpm-workspace.yaml --
    catalog: { vue: 3.10 }
    catalogs: { old: { react: ^17 } }
    -- app/package.json --
    { "dependencies": { "vue": "catalog:", "ui": "workspace:*", "z3": "npm:zod@^3", "lost": "catalog:" },
      "peerDependencies": { "react": "catalog:old" }, "devDependencies": { "vite": "5" },
      "optionalDependencies": { "fsevents": "2" } }
    -- broken/package.json --
    { "dependencies":
    -- vendor/x/package.json --
    { "dependencies": { "hidden": "1" } }
    `,
    `
    app/package.json runtime lost catalog:
    app/package.json runtime ui workspace:* local=true
    app/package.json runtime vue 3.10
    app/package.json runtime zod ^3 alias=z3
    app/package.json peer react ^17
    app/package.json optional fsevents 2
    app/package.json dev vite 5
    ! app/package.json: in no catalog: lost
    ! broken/package.json: it is not valid JSON at line 2 (ValueExpected)`,
  ));

const dependency = (artifact, more = '') =>
  `<dependency><groupId>g</groupId><artifactId>${artifact}</artifactId>${more}</dependency>`;

test('pom.xml, with properties and versions from its parent', () =>
  check(
    `
    -- pom.xml --
    <project><groupId>shop</groupId><artifactId>parent</artifactId><version>2.0</version>
    <properties><base>1.10</base><lib.version>\${base}.1</lib.version><loop>\${loop}</loop></properties>
    <dependencyManagement><dependencies>
    ${dependency('junit', '<version>${base}</version><scope>test</scope>')}
    </dependencies></dependencyManagement></project>
    -- core/pom.xml --
    <project><parent><groupId>shop</groupId><artifactId>parent</artifactId><version>2.0</version></parent>
    <artifactId>core</artifactId><dependencies>
    ${dependency('junit')}${dependency('lib', '<version>${lib.version}</version>')}
    ${dependency('api', '<version>${project.version}</version><scope>provided</scope>')}
    ${dependency('odd', '<version>${loop}</version><optional>true</optional>')}
    </dependencies></project>
    `,
    `
    core/pom.xml runtime g:lib 1.10.1
    core/pom.xml optional g:odd \${loop}
    core/pom.xml build g:api 2.0
    core/pom.xml test g:junit 1.10
    ! core/pom.xml: left as written, as no file here gives their values: \${loop}`,
  ));

test('Gradle scripts, with catalogs and variables', () =>
  check(
    `
    -- gradle/libs.versions.toml --
    versions.okio = { strictly = "3.9" }
    libraries.square-okio = { module = "com.squareup:okio", version.ref = "okio" }
    libraries.junit = "junit:junit:4.13"
    bundles.testing = ["junit"]
    -- gradle.properties --
    ktorVersion=2.3
    -- build.gradle.kts --
    val log = "1.5"
    dependencies {
      api(libs.square.okio)
      implementation(platform("io.ktor:bom:$ktorVersion"))
      runtimeOnly(
        "ch.qos:logback:\${log}"
      )
      // implementation("no:comment:1")
      implementation(project(":old"))
      implementation(Deps.computed())
      if (isCi) testImplementation(libs.bundles.testing)
      testImplementation(kotlin("test"))
    }
    -- old/build.gradle --
    dependencies { compileOnly group: 'org.x', name: 'y', version: '1.0'
      implementation 'a:b:1@aar',
        'a:c:2' }
    `,
    `
    build.gradle.kts runtime ch.qos:logback 1.5 group=runtimeOnly
    build.gradle.kts runtime com.squareup:okio 3.9 group=api
    build.gradle.kts runtime io.ktor:bom 2.3 group=implementation
    build.gradle.kts test junit:junit 4.13 group=testImplementation
    build.gradle.kts test org.jetbrains.kotlin:kotlin-test group=testImplementation
    old/build.gradle runtime a:b 1 group=implementation
    old/build.gradle runtime a:c 2 group=implementation
    old/build.gradle build org.x:y 1.0 group=compileOnly
    ! build.gradle.kts: left out, as only the build can name them: Deps.computed()`,
  ));

test('go.mod, Cargo.toml and Gemfile', () =>
  check(
    `
    -- go.mod --
    module shop
    require (
      a.io/x v1.0.0 // indirect
      b.io/y v2.0.0
      c.io/z
    )
    -- Cargo.toml --
    workspace.dependencies.serde = "1.0"
    package.name = "shop"
    [dependencies]
    serde.workspace = true
    mem = { package = "memmap2", version = "0.9", optional = true }
    [target.'cfg(unix)'.build-dependencies]
    cc = "1"
    -- Gemfile --
    gem 'rails', '~> 7.1', ">= 7.1.2" # web
    group :test do
      if ENV['CI']
        gem "simplecov", require: false
      end
      gem 'rspec'
    end
    gem 'pry',
      groups: %i[development test]
    gem "tzinfo", :platforms => [:mswin]
    gem name
    `,
    `
    Cargo.toml runtime serde 1.0
    Cargo.toml optional memmap2 0.9 alias=mem
    Cargo.toml build cc 1 marker=cfg(unix)
    Gemfile runtime rails ~> 7.1, >= 7.1.2
    Gemfile runtime tzinfo marker=mswin
    Gemfile dev pry group=development, test
    Gemfile test rspec group=test
    Gemfile test simplecov group=test
    go.mod runtime b.io/y v2.0.0
    go.mod runtime a.io/x v1.0.0 indirect=true
    ! Gemfile: left out, as only Ruby can name them: gem name
    ! go.mod: not understood: require c.io/z`,
  ));
