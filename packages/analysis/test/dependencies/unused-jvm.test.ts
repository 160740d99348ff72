// A Maven or Gradle dependency is reported only if code would have to name it, and never as `high`.
import { describe, expect, test } from 'vitest';
import { findUnusedDependencies } from '../../src/findings/dead-code/unused-dependencies.ts';
import { selected } from './kit.ts';

async function check(_, files, expected) {
  const found = findUnusedDependencies(await selected(files));
  expect(found.map(({ name }) => name)).toEqual(expected);
  expect(found.filter(({ confidence }) => confidence === 'high')).toEqual([]);
}

const code = (imports = '', folder = '') => ({
  [`${folder}src/main/java/shop/Main.java`]: `package shop;\n${imports
    .split(' ')
    .map((it) => it && `import ${it};\n`)
    .join('')}public class Main { public static void main(String[] args) {} }`,
});
const entry = (name, more = '') =>
  name.replace(/(.*):(.*)/, `<dependency><groupId>$1</groupId><artifactId>$2</artifactId>${more}</dependency>`);
const entries = (names) =>
  names
    .split(' ')
    .map((it) => entry(it))
    .join('');
const pom = (dependencies, name = 'shop', more = '') =>
  `<project><groupId>shop</groupId><artifactId>${name}</artifactId>${more}<dependencies>${dependencies}</dependencies></project>`;
const GSON = 'com.google.code.gson:gson';
const LANG = 'org.apache.commons:commons-lang3';
const TEXT = 'org.apache.commons:commons-text';

describe('Maven', () => {
  const parent = '<parent><groupId>shop</groupId><artifactId>top</artifactId></parent>';
  const modules = '<modules><module>a</module><module>b</module></modules>';
  test.each([
    [
      'one of a group',
      { 'pom.xml': pom(entries(`${LANG} ${TEXT}`)), ...code('org.apache.commons.lang3.Range') },
      [TEXT],
    ],
    [
      'one that brings what is imported',
      { 'pom.xml': pom(entry(TEXT)), ...code('org.apache.commons.lang3.Range') },
      [],
    ],
    [
      'libraries that are not known',
      { 'pom.xml': pom(entries('io.zoo:wombat net.farm:quokka')), ...code('org.quokka.Q') },
      ['io.zoo:wombat'],
    ],
    [
      'a package of unknown origin',
      { 'pom.xml': pom(entries(`io.zoo:wombat ${GSON}`)), ...code('org.burrow.B') },
      [GSON],
    ],
    [
      'drivers, loggers and starters',
      {
        'pom.xml': pom(entries('org.postgresql:postgresql ch.qos.logback:logback-classic io.zoo:wombat-starter')),
        ...code(),
      },
      [],
    ],
    [
      'a scope or a comment that gives a purpose',
      {
        'pom.xml': pom(`${entry(GSON, '<scope>runtime</scope>')}<!-- CVE-2022-42889 -->${entry(TEXT)}${entry(LANG)}`),
        ...code(),
      },
      [LANG],
    ],
    [
      'a resource and a qualified name',
      {
        'pom.xml': pom(entries(`${GSON} org.jsoup:jsoup`)),
        'src/main/resources/beans.xml': '<bean class="com.google.gson.Gson"/>',
        'src/main/java/shop/Main.java': 'package shop; class Main { Object type = "org.jsoup.Jsoup"; }',
      },
      [],
    ],
    [
      "a parent's, and one that a dependent module imports",
      {
        'pom.xml': pom(entries(`${GSON} org.jsoup:jsoup`), 'top', modules),
        'a/pom.xml': pom(entry(LANG), 'a', parent),
        'b/pom.xml': pom(entry('shop:a'), 'b', parent),
        ...code('org.jsoup.Jsoup', 'a/'),
        ...code('org.apache.commons.lang3.Range', 'b/'),
      },
      [GSON],
    ],
    [
      'one that another module leaves to its users',
      {
        'pom.xml': pom('', 'top', modules),
        'a/pom.xml': pom(entry(GSON, '<scope>provided</scope>'), 'a', parent),
        'b/pom.xml': pom(entries(`shop:a ${GSON}`), 'b', parent),
        ...code('com.google.gson.Gson', 'a/'),
        ...code('', 'b/'),
      },
      [],
    ],
  ])('%s', check);
});

describe('Gradle', () => {
  const script = (body) => ({ 'build.gradle.kts': `plugins { application }\ndependencies {\n${body}\n}`, ...code() });
  const catalogue = {
    'gradle/libs.versions.toml': `[versions]\nlint = "1"\n[libraries]
gson = "${GSON}:1"\nh2 = "com.h2database:h2:1"\nh2-tools = "com.h2database:tools:1"\nlog-api = "org.slf4j:slf4j-api:1"
lint = { module = "io.zoo:lint", version.ref = "lint" }\n[bundles]\nlogging = ["log-api"]`,
  };
  const used = 'runtimeOnly(libs.h2.tools)\nimplementation(libs.bundles.logging)\nval v = libs.versions.lint.get()';
  test.each([
    [
      'configurations',
      script(`implementation("${GSON}:1")\nruntimeOnly("${LANG}:1")\nkapt("io.zoo:wombat:1")`),
      [GSON],
    ],
    [
      'constraints and reasons',
      script(`constraints {\nimplementation("${GSON}:1")\n}\nimplementation("${LANG}:1") {\nbecause("a fix")\n}`),
      [],
    ],
    ['a catalogue', { ...catalogue, ...script(`implementation(libs.gson)\n${used}`) }, [GSON, 'com.h2database:h2']],
    [
      'build logic that looks entries up',
      {
        ...catalogue,
        ...script(`runtimeOnly(libs.gson)\n${used}`),
        'build-logic/src/main/kotlin/Db.kt': 'val db = libs.findLibrary("h2")',
      },
      [],
    ],
  ])('%s', check);
});
