import { expect, test } from 'vitest';
import { dead } from '../check.ts';
import { main, mavenApp } from './maven.ts';

const CART = { Main: main('new Cart();'), Cart: 'public class Cart { public void drop() {} }' };
const HIGH = 'shop/Cart.java Cart.drop';
const MEDIUM = `${HIGH} (medium)`;

const configured = (setting) =>
  `<build><plugins><plugin><artifactId>maven-jar-plugin</artifactId><configuration>${setting}</configuration></plugin></plugins></build>`;

test.each([
  ['<name>The Cart shop</name><description>Cart</description>', HIGH],
  ['<!-- for the Cart -->', HIGH],
  [configured('<mainClass>shop.Cart</mainClass>'), HIGH],
  [configured('<listener>shop.Cart</listener>'), MEDIUM],
  [configured('<name>Cart</name>'), MEDIUM],
])('a POM builds a class only through a setting: %s', async (extra, expected) => {
  expect(await dead(mavenApp(CART, { extra }))).toEqual([expected]);
});

test.each([
  ['load.jmx', '<HTTPSamplerProxy testname="Cart"/>', HIGH],
  ['load.jmx', '<stringProp name="classname">shop.Cart</stringProp>', MEDIUM],
  ['data/feed.xml', '<title>Our new Cart is out</title>', HIGH],
  ['data/feed.xml', '<title>Our new Cart is out</title><part>Cart</part>', MEDIUM],
  ['mvnw.cmd', '@REM Cart', HIGH],
])('captions and wrappers build nothing: %s %s', async (path, text, expected) => {
  expect(await dead(mavenApp(CART, { files: { [path]: text } }))).toEqual([expected]);
});

test.each([
  ['"Cart{"', HIGH],
  ['"Cart"', MEDIUM],
])('the start of a toString names no class: %s', async (text, expected) => {
  expect(await dead(mavenApp({ ...CART, Main: main(`new Cart(); System.out.println(${text});`) }))).toEqual([expected]);
});

test.each([
  ['', 'System.out.println("Cart");', HIGH],
  ['', 'System.out.println("shop.Cart");', MEDIUM],
  ['import org.example.pulley.Pulley;', 'Pulley.run("Cart");', MEDIUM],
  ['', 'Rig.run("Cart");', MEDIUM],
  ['', 'Finder.load("Cart");', MEDIUM],
])("a test's bare word names a class only to what could load it: %s %s", async (imports, body, expected) => {
  const files = {
    'src/test/java/check/SaleTest.java': `package check; import org.junit.Test; ${imports} class SaleTest { @Test void sells() { ${body} } }`,
    'src/test/java/check/Rig.java':
      'package check; import org.example.pulley.Pulley; class Rig { static void run(String it) { Pulley.run(it); } }',
    'src/test/java/check/Finder.java':
      'package check; class Finder { static void load(String it) { Class.forName(BASE + it); } }',
  };
  expect(await dead(mavenApp(CART, { files }))).toContain(expected);
});

test.each([
  ['"shop.parts." + kind + "Step"', 'Hook'],
  ['"shop.parts." + kind', 'Hook (medium)'],
  ['"shop.parts." + kind + "Step"); Class.forName("shop.parts." + kind', 'Hook (medium)'],
])('a name with a fixed end loads only classes that have it: %s', async (name, expected) => {
  const classes = {
    Main: main('new shop.parts.Used();'),
    'parts/Used': 'public class Used {}',
    'parts/Hook': 'public class Hook {}',
    'parts/GrindStep': 'public class GrindStep {}',
  };
  const files = {
    'src/test/java/check/StepTest.java': `package check; import org.junit.Test; class StepTest { @Test void loads(String kind) { Class.forName(${name}); } }`,
  };
  expect(await dead(mavenApp(classes, { files }))).toEqual(
    expect.arrayContaining([`shop/parts/Hook.java ${expected}`, 'shop/parts/GrindStep.java GrindStep (medium)']),
  );
});

test.each([
  ['Job.class', 'Page'],
  ['Object.class', 'Page (medium)'],
])("Spring's filter by type passes over a class that has no supertype: %s", async (type, expected) => {
  const scan = `@ComponentScan(includeFilters = @Filter(type = FilterType.ASSIGNABLE_TYPE, value = ${type}))`;
  const classes = {
    Main: main('Job.class.getName();', `import org.springframework.context.annotation.*; ${scan}`),
    Job: 'interface Job {}',
    Nightly: 'class Nightly implements Job {}',
    Page: 'class Page {}',
  };
  expect(await dead(mavenApp(classes))).toEqual(
    expect.arrayContaining([`shop/Page.java ${expected}`, 'shop/Nightly.java Nightly (medium)']),
  );
});

test('a plugin that only describes the jar loads nothing', async () => {
  const extra =
    '<build><plugins><plugin><groupId>org.apache.felix</groupId><artifactId>maven-bundle-plugin</artifactId></plugin></plugins></build>';
  expect(await dead(mavenApp(CART, { extra }))).toEqual([HIGH]);
});

test.each([
  ["lint { disable 'Overdraw',\n 'RestrictedApi', 'LabelFor', 'TextFields'\n }", 'Page'],
  ["dependencies.add(\n 'freeApi', 'org.example:winch:1')", 'Page (medium)'],
])('a word in a list is no configuration of Gradle: %s', async (script, expected) => {
  const { 'pom.xml': _, ...sources } = mavenApp({ Page: 'class Page {}' });
  expect(await dead({ ...sources, 'build.gradle': script })).toContain(`shop/Page.java ${expected}`);
});

test("a known library may still read the class that a test's bare word names", async () => {
  const Cart = 'public class Cart { public int getSize() { return 1; } public void drop() {} }';
  const files = {
    'src/test/java/SaleTest.java':
      'import org.junit.Test; class SaleTest { @Test void sells() { System.out.println("Cart"); } }',
  };
  expect(await dead(mavenApp({ ...CART, Cart }, { files }))).toEqual([HIGH, 'shop/Cart.java Cart.getSize (medium)']);
});
