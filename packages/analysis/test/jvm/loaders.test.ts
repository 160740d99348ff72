import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { scanRepo } from '../../src/index.ts';
import { dead } from '../check.ts';
import { main, mavenApp } from './maven.ts';

const CLASSES = {
  Main: main('new Cart().add();'),
  Cart: `public class Cart { void add() {} public void drop() {} public int getSize() { return 1; }
    private void onSale() {} private void idle() {} }`,
  Page: 'public class Page { public void show() {} }',
  Kind: 'enum Kind { OLD }',
  TextUtils: 'class TextUtils { static void trim() {} }',
};
const PULLEY = 'import org.example.pulley.Pulley;';

/** The names of the symbols that are only `medium`. */
async function doubted(fixture) {
  const found = (await dead(fixture)).filter((it) => it.endsWith('(medium)') && !it.startsWith('file'));
  return found.map((it) => it.split(' ')[1]);
}

async function unknownLoaders(fixture) {
  const { subprojects } = await scanRepo(tempFolder(fixture));
  return subprojects.flatMap(({ unknown_loaders = [] }) => unknown_loaders).sort();
}

test('plain libraries and plugins leave a project closed', async () => {
  const extra = '<build><plugins><plugin><artifactId>maven-jar-plugin</artifactId></plugin></plugins></build>';
  expect(await doubted(mavenApp(CLASSES, { dependencies: ['org.postgresql:postgresql'], extra }))).toEqual([]);
});

test('an unknown library may mean classes to build, getters and hooks, and nothing else', async () => {
  const app = mavenApp({
    ...CLASSES,
    Main: main('new Cart().add(); new Dock();'),
    Dock: `${PULLEY} class Dock { { Pulley.start(); } }`,
  });
  expect(await doubted(app)).toEqual(['Cart.getSize', 'Cart.onSale', 'Page']);
  expect(await doubted({ ...app, 'reforge.toml': '[[frameworks]]\nname = "org.example.pulley"' })).toEqual([]);
});

test.each([
  ['a string', 'Pulley.start("shop.parts");', {}],
  ['its config', 'Pulley.start();', { 'pulley.conf': 'scan = shop.parts' }],
])('it may call anything in a package that %s names', async (_, start, files) => {
  const classes = {
    Main: main('new shop.parts.Crane(); new Cart(); new Dock();'),
    Dock: `${PULLEY} class Dock { { ${start} } }`,
    Cart: 'class Cart { public void drop() {} }',
    'parts/Crane': 'public class Crane { public void lift() {} private void idle() {} }',
  };
  expect(await doubted(mavenApp(classes, { files }))).toEqual(['Crane.lift']);
});

test('it may call a method that takes its types, or whose parameter it marks', async () => {
  const Cart = `import org.example.pulley.*; class Cart { private void sold(@Watches Object sale) {} }`;
  const Till = `${PULLEY} class Till { static void bind(Pulley it) {} static void idle() {} }`;
  const app = mavenApp({ Main: main('new Cart(); new Till();'), Cart, Till });
  expect(await doubted(app)).toEqual(['Cart.sold', 'Till.bind']);
});

const PLUGIN = '<groupId>org.example</groupId><artifactId>winch</artifactId>';

test.each([
  ['a dependency that nothing imports', { dependencies: ['org.example:winch'] }],
  ['a plugin', { extra: `<build><plugins><plugin>${PLUGIN}</plugin></plugins></build>` }],
  ['a parent', { extra: `<parent>${PLUGIN}</parent>` }],
  [
    'a processor',
    {
      extra: `<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration>
        <annotationProcessorPaths><path>${PLUGIN}</path></annotationProcessorPaths></configuration></plugin></plugins></build>`,
    },
  ],
])('%s may load any file', async (_, options) => {
  const app = mavenApp(CLASSES, options);
  expect(await doubted(app)).toEqual(expect.arrayContaining(['Kind', 'Page', 'TextUtils']));
  expect(await dead(app)).toContain('shop/Cart.java Cart.idle');
  expect(await unknownLoaders(app)).toEqual(['org.example:winch']);
});

test("Gradle's plugins are read from scripts, catalogs and build logic", async () => {
  const fixture = `
-- settings.gradle.kts --
-- gradle/libs.versions.toml --
[plugins]
hoist = { id = "org.example.hoist", version = "1" }
-- build.gradle.kts --
plugins { id("org.example.unapplied") version "1" apply false }
-- buildSrc/src/main/kotlin/shop-rules.gradle.kts --
plugins { id("org.example.shared") }
-- app/build.gradle --
plugins { id 'application'; id 'shop-rules'; id 'com.diffplug.spotless'; id 'org.example.git-publish'; alias(libs.plugins.hoist) }
apply plugin: 'org.example.old'
dependencies { annotationProcessor 'org.example:winch:1' }
-- app/src/main/java/Main.java --
class Main { public static void main(String[] args) {} }
class Page {}`;
  expect(await unknownLoaders(fixture)).toEqual([
    'org.example.hoist',
    'org.example.old',
    'org.example.shared',
    'org.example:winch',
  ]);
});

test('a home-made scanner uses the subtypes in the package that its caller names', async () => {
  const classes = {
    Main: main('Finder.below(Step.class, "shop.steps");'),
    Finder:
      'class Finder { static void below(Class<?> base, String where) { load(where + ".A"); } static void load(String name) { Class.forName(name); } }',
    Step: 'public interface Step {}',
    'steps/Grind': 'public class Grind implements shop.Step {}',
    Page: CLASSES.Page,
    Kind: CLASSES.Kind,
  };
  expect((await dead(mavenApp(classes))).filter((it) => !it.startsWith('file'))).toEqual([
    'shop/Kind.java Kind',
    'shop/Page.java Page (medium)',
  ]);
});

test('an unknown container may call what a resource names, but for its private methods', async () => {
  const classes = {
    Main: main('org.example.pulley.Pulley.start("parts.pulley");'),
    Crane:
      'public class Crane { public void whenTicked() { lower(); } private void lower() {} private void oldLift() {} }',
  };
  const app = mavenApp(classes, {
    dependencies: ['org.example.pulley:pulley-core'],
    files: { 'parts.pulley': 'part shop.Crane' },
  });
  expect(await dead(app)).toEqual([
    'shop/Crane.java Crane.lower (medium)',
    'shop/Crane.java Crane.oldLift',
    'shop/Crane.java Crane.whenTicked (medium)',
  ]);
});

test.each([
  [
    'a library that main calls',
    { Main: main('new Cart(); org.example.pulley.Pulley.start();') },
    {},
    'org.example.pulley',
  ],
  [
    'a class that a script runs',
    {},
    { 'run.sh': '#!/bin/sh\njava -cp "lib/*" org.example.pulley.Server' },
    'org.example.pulley',
  ],
  [
    'a jar that a script runs',
    {},
    { 'run.sh': '#!/bin/sh\njava -jar /opt/pulley.jar\njava -jar target/all.jar' },
    'pulley',
  ],
  ['a jar in the repository', {}, { 'lib/pulley-1.2.jar': '', 'lib/mysql-connector-8.jar': '' }, 'pulley'],
  ["a task of Ant's", {}, { 'build.xml': '<taskdef classname="org.example.pulley.Task"/>' }, 'org.example.pulley'],
])('%s may be the host', async (_, classes, files, loader) => {
  const app = mavenApp({ ...CLASSES, ...classes }, { files });
  expect(await doubted(app)).toEqual(expect.arrayContaining(['Cart.drop', 'Kind', 'TextUtils']));
  expect(await unknownLoaders(app)).toEqual([loader]);
});

test('in a larger project, a host does not mean the members of classes that the code works with', async () => {
  const parts = Array.from({ length: 20 }, (_, at) => [`P${at}`, `class P${at} {}`]);
  const classes = {
    ...Object.fromEntries(parts),
    Main: `class Main { public static void main(String[] args) { ${parts.map(([it]) => `new ${it}();`).join('')} new Cart(); } static void tick() {} }`,
    Cart: 'class Cart { public void drop() {} }',
  };
  expect(await dead(mavenApp(classes, { extra: `<parent>${PLUGIN}</parent>` }))).toEqual([
    'shop/Cart.java Cart.drop',
    'shop/Main.java Main.tick (medium)',
  ]);
});

test.each([
  ['Bus.add(new Crane());', ['Crane.lift']],
  ['new Bus(Crane.class);', ['Crane.lift']],
  ['new Crane(); Bus.add("a");', []],
  ['java.lang.invoke.MethodHandles.lookup().findVirtual(Crane.class, args[0], null);', ['Crane.lift']],
  ['java.lang.invoke.MethodHandles.lookup().findVirtual(Crane.class, "other", null);', []],
])('reflection reaches the classes that it is given: %s', async (body, expected) => {
  const classes = {
    Main: main(body),
    Bus: 'class Bus { Bus(Class<?> type) {} static void add(Object it) { it.getClass().getDeclaredMethods(); } }',
    Crane: 'class Crane { public void lift() {} }',
  };
  expect((await doubted(mavenApp(classes))).filter((it) => it.startsWith('Crane'))).toEqual(expected);
});

test("Kotlin's lists of members, and a filter of Spring's, reach what they could pick", async () => {
  const files = { 'A.kt': 'fun main() { Crane::class.members.first() }\nclass Crane { fun lift() {} }' };
  expect(await dead(mavenApp({}, { files }))).toEqual([]);
  const scan = '@ComponentScan(includeFilters = @Filter(type = FilterType.REGEX, pattern = ".*Job"))';
  const Main = main('', `import org.springframework.context.annotation.*; ${scan}`);
  expect(await doubted(mavenApp({ Main, NightJob: 'class NightJob {}' }))).toEqual(['NightJob']);
});

test.each([
  ['Pulley.rows().map(it -> new Cart());', []],
  ['Pulley.rows().serve(new Cart());', ['Cart.drop']],
])("a step of an unknown library's stream calls nothing of what it is given: %s", async (body, expected) => {
  const classes = {
    Main: main('new Dock();'),
    Dock: `${PULLEY} class Dock { { ${body} } }`,
    Cart: 'class Cart { public void drop() {} }',
  };
  expect(await doubted(mavenApp(classes))).toEqual(expected);
});
