// What a pom.xml inherits from the others of its repository: properties, managed versions and plugins.
import { asList, asTable, asText, valueAt } from '../../base/loose-data.ts';
import { joinPath } from '../../base/paths.ts';
import type { Dependency, DependencyScope } from '../../base/project.ts';

const SCOPES = new Map<string, DependencyScope>([
  ['test', 'test'],
  ['provided', 'build'],
]);
/** Bounds on properties that refer to each other, or to themselves. */
const MAX_ROUNDS = 10;
const MAX_VALUE_LENGTH = 1000;
const DEFAULT_PLUGIN_GROUP = 'org.apache.maven.plugins';

/** A field of a `<dependency>`, with its properties filled in. */
type Entry = (key: string) => string;

export class Poms {
  /** The `<project>` of each folder. */
  readonly #poms: ReadonlyMap<string, unknown>;

  constructor(poms: ReadonlyMap<string, unknown>) {
    this.#poms = poms;
  }

  /** Those that the file itself declares. A property that no pom here defines stays as written. */
  dependenciesOf(folder: string, file: string): Dependency[] {
    const pom = this.#poms.get(folder);
    const line = this.#lineOf(folder);
    const managed = this.#managed(folder, new Set([folder]));
    return [pom, ...asList(valueAt(pom, 'profiles', 'profile'))].flatMap((holder) =>
      entriesOf(holder, [holder, ...line], line).map((entry) => {
        const manager = managed.find((it) => keyOf(it) === keyOf(entry));
        const text = (key: string) => entry(key) || (manager?.(key) ?? '');
        const scope = SCOPES.get(text('scope')) ?? 'runtime';
        return {
          name: nameOf(entry),
          version: text('version'),
          scope: scope !== 'test' && entry('optional') === 'true' ? 'optional' : scope,
          file,
          ...(holder !== pom && { group: asText(valueAt(holder, 'id')) || 'default' }),
        };
      }),
    );
  }

  /** With those that it inherits. A parent from elsewhere stands for the plugins that it may bring. */
  pluginsOf(folder: string): string[] {
    const line = this.#lineOf(folder);
    const builds = line
      .flatMap((pom) => [pom, ...asList(valueAt(pom, 'profiles', 'profile'))])
      .map((it) => valueAt(it, 'build'));
    const listed = (holders: unknown[], ...keys: string[]) => holders.flatMap((it) => asList(valueAt(it, ...keys)));
    const plugins = listed(builds, 'plugins', 'plugin');
    const managed = listed(builds, 'pluginManagement', 'plugins', 'plugin');
    const processors = listed([...plugins, ...managed], 'configuration', 'annotationProcessorPaths').flatMap((it) =>
      Object.values(asTable(it)).flatMap(asList),
    );
    return [...plugins, ...processors, ...listed(builds, 'extensions', 'extension'), ...listed([line.at(-1)], 'parent')]
      .map((it) => entryOf(it, line, line))
      .map((entry) => `${entry('groupId') ? '' : DEFAULT_PLUGIN_GROUP}${nameOf(entry)}`);
  }

  /** Nearest first, then those of imported bills of materials. */
  #managed(folder: string, seen: Set<string>): Entry[] {
    const line = this.#lineOf(folder);
    const entries = line.flatMap((pom) => entriesOf(valueAt(pom, 'dependencyManagement'), line, line));
    const imported = entries.flatMap((entry) => {
      const bill = entry('scope') === 'import' ? this.#find(entry('groupId'), entry('artifactId')) : undefined;
      return bill === undefined || seen.has(bill) ? [] : this.#managed(bill, seen.add(bill));
    });
    return [...entries, ...imported];
  }

  /** A pom, then its ancestors. */
  #lineOf(start: string): unknown[] {
    const folders = new Set([start]);
    for (const folder of folders) {
      const text = (key: string) => asText(valueAt(this.#poms.get(folder), 'parent', key));
      const near = joinPath(folder, (text('relativePath') || '..').replace(/[^/]*\.xml$/, ''));
      const parent = this.#find(text('groupId'), text('artifactId'), near);
      if (parent !== undefined) folders.add(parent);
    }
    return [...folders].map((folder) => this.#poms.get(folder));
  }

  #find(group: string, artifact: string, likeliest = ''): string | undefined {
    return [likeliest, ...this.#poms.keys()].find((folder) => {
      const pom = this.#poms.get(folder);
      return valueAt(pom, 'artifactId') === artifact && ownOrInherited(pom, ['groupId']) === group;
    });
  }
}

function entriesOf(holder: unknown, definers: unknown[], line: unknown[]): Entry[] {
  return asList(valueAt(holder, 'dependencies', 'dependency')).map((entry) => entryOf(entry, definers, line));
}

function entryOf(entry: unknown, definers: unknown[], line: unknown[]): Entry {
  const property = (name: string) =>
    (/^(?:project|pom)\./.test(name) && ownOrInherited(line[0], name.split('.').slice(1))) ||
    definers.map((it) => valueAt(it, 'properties', name)).find((it) => typeof it === 'string');
  return (key) => {
    let text = asText(valueAt(entry, key));
    for (let round = 0; round < MAX_ROUNDS && text.includes('${') && text.length < MAX_VALUE_LENGTH; round++) {
      text = text.replace(/\$\{([^{}]+)\}/g, (written, name) => property(name) ?? written);
    }
    return text;
  };
}

function nameOf(entry: Entry): string {
  return `${entry('groupId')}:${entry('artifactId')}`;
}

function ownOrInherited(pom: unknown, keys: string[]): string {
  return asText(valueAt(pom, ...keys) ?? valueAt(pom, 'parent', ...keys));
}

function keyOf(entry: Entry): string {
  return [entry('groupId'), entry('artifactId'), entry('type') || 'jar', entry('classifier')].join(':');
}
