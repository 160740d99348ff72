// The dependencies that a Gradle script declares, with its version catalogs and plain variables filled in.
import { parseToml } from '@reforge/state/internal';
import { memoize } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { asTable, asText, textsIn, valueAt } from '../../base/loose-data.ts';
import { foldersAbove, joinPath } from '../../base/paths.ts';
import type { DependencyScope } from '../../base/project.ts';
import type { BuildFile } from './build-file.ts';

interface Coordinates {
  name: string;
  version: string;
}

/** Libraries, bundles, versions and plugins, by the accessor that follows the catalog's name. */
interface Catalogue {
  libraries: Map<string, Coordinates[]>;
  versions: Map<string, string>;
  plugins: Map<string, string>;
}

const COMMENT = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[\s\S]*?\*\//g;
const CONFIGURATION =
  /\w{0,40}(?:[iI]mplementation|[aA]pi|[cC]ompile(?:Only)?|[rR]untime(?:Only)?|[aA]nnotationProcessor|[dD]evelopmentOnly)|kapt\w*|ksp\w*|classpath|coreLibraryDesugaring/;
/** A configuration that opens a statement, and its arguments, which go on after a comma. */
const DECLARATION = new RegExp(
  String.raw`(?<=(?:^|[{;)]|\belse)[ \t]*(?:dependencies\.)?(?:add\()?["']?)(${CONFIGURATION.source})(?:(?<=\(\s*["']\w+)["'],\s*|["']?[ \t]*\(\s*|[ \t]+)(?=[\w"'])((?:,\s*|\$\{[^{}\n]*\}|[^\r\n;{}])*)`,
  'gm',
);
const WRAPPER = /^(?:(?:platform|enforcedPlatform|testFixtures|variantOf|project\.dependencies\.platform)\s*\(\s*)+/;
const NOT_A_LIBRARY = /^(?:projects?|files|fileTree|gradle\w+|localGroovy|sourceSets|configurations|tasks)\b/;
const ASSIGNMENT =
  /(?:^|[\s.{["'(])(\w+)["'\]]*(?:\s*:\s*String)?\s*(?:=|:|by\s+extra\(|(?<=set\(["']\w+["']),)\s*["']([^"'\s]+)["']/g;

export function withoutComments(script: string): string {
  return script.replace(COMMENT, '$1');
}

export class ScriptDependencies {
  readonly #tree: FileTree;
  readonly #catalogue = memoize((path: string) => readCatalogue(this.#tree.parse(path, parseToml)));
  readonly #variables = memoize((path: string) => readVariables(path, this.#tree.read(path) ?? ''));

  constructor(tree: FileTree) {
    this.#tree = tree;
  }

  /** `script` has no comments. */
  of(file: string, script: string): Pick<BuildFile, 'dependencies' | 'unread'> {
    const found = [...script.matchAll(DECLARATION)].flatMap(([, configuration, rest]) => {
      const written = rest!.replace(WRAPPER, '').replace(/^rootProject\./, '');
      if (NOT_A_LIBRARY.test(written)) return [];
      return { group: configuration!, written, libraries: this.#libraries(written, file) };
    });
    return {
      dependencies: found.flatMap(({ group, libraries }) =>
        libraries.map((it) => ({ ...it, scope: scopeOf(group), file, group })),
      ),
      unread: found.filter((it) => it.libraries.length === 0).map((it) => it.written.trim().replace(/(?<!\()\)$/, '')),
    };
  }

  /** The id behind a catalog's accessor, such as `libs.plugins.kotlin.jvm`, or behind a variable. */
  pluginId(expression: string, file: string): string | undefined {
    const [, name = '', alias] = /(\w+)\.plugins\.([\w.]+?)(?:\.(?:get|asProvider))?$/.exec(expression) ?? [];
    return alias ? this.#catalogueFor(name, file)?.plugins.get(accessorOf(alias)) : this.#valueOf(expression, file);
  }

  #libraries(written: string, file: string): Coordinates[] {
    const text = written.replace(/\$\{([^{}]+)\}|\$(\w+(?:\.\w+)*)/g, (whole, braced, bare) => {
      return this.#valueOf(braced ?? bare, file) ?? whole;
    });
    const named = (key: string) => {
      const [, literal, variable] = new RegExp(`\\b${key}\\s*[:=]\\s*(?:["']([^"']*)|([\\w.]+))`).exec(text) ?? [];
      return literal ?? (variable && (this.#valueOf(variable, file) ?? `$${variable}`)) ?? '';
    };
    if (named('group') && named('name') && /^\w+\s*[:=]/.test(text))
      return [{ name: `${named('group')}:${named('name')}`, version: named('version') }];
    const strings = [...text.matchAll(/"((?:\$\{[^{}]*\}|[^"])*)"|'([^']*)'/g)].map((it) => it[1] ?? it[2]!);
    if (text.startsWith('kotlin(') && strings[0])
      return [{ name: `org.jetbrains.kotlin:kotlin-${strings[0]}`, version: strings[1] ?? '' }];
    if (/^["']/.test(text)) return (strings[0]?.includes(':') ? strings : [strings.join(':')]).flatMap(coordinatesIn);
    return text.split(',').flatMap((argument) => {
      const [, name = '', alias = ''] = /^\s*(\w+)\.([\w.]+)(?:\(["']([\w.-]+))?/.exec(argument) ?? [];
      const key = alias === 'findLibrary' ? (strings[0] ?? '') : alias.replace(/\.(?:get|asProvider)$/, '');
      const value = this.#valueOf(/[\w.]*/.exec(argument.trim())![0], file);
      return this.#catalogueFor(name, file)?.libraries.get(accessorOf(key)) ?? coordinatesIn(value ?? '');
    });
  }

  /** Of a catalog's version, or of a variable that this script, one above it or gradle.properties sets to a string. */
  #valueOf(expression: string, file: string): string | undefined {
    const [, name = '', alias] = /^(\w+)\.versions\.([\w.]+?)(?:\.get\(\))?$/.exec(expression) ?? [];
    if (alias) return this.#catalogueFor(name, file)?.versions.get(accessorOf(alias));
    const variable = /^(?:[\w.]+\.)?(?:\w+[([]["'])?(\w+)(?:["'][)\]])?$/.exec(expression)?.[1];
    if (!variable) return undefined;
    for (const folder of foldersAbove(file)) {
      const definers = this.#tree.filesIn(folder).filter((it) => /\.gradle(?:\.kts)?$|gradle\.properties$/.test(it));
      const value = definers.map((it) => this.#variables(it).get(variable)).find(Boolean);
      if (value) return value;
    }
    return undefined;
  }

  #catalogueFor(name: string, file: string): Catalogue | undefined {
    const places = foldersAbove(file).flatMap((it) => [joinPath(it, 'gradle'), it]);
    const path = places.map((it) => joinPath(it, `${name}.versions.toml`)).find((it) => this.#tree.has(it));
    return path === undefined ? undefined : this.#catalogue(path);
  }
}

function coordinatesIn(notation: string): Coordinates[] {
  const [, name, version = ''] = /^([\w.${}-]+:[\w.${}-]+)(?::([^:@]*))?/.exec(notation) ?? [];
  return name ? [{ name, version }] : [];
}

function scopeOf(configuration: string): DependencyScope {
  if (/test/i.test(configuration)) return 'test';
  if (/^(?:debug|developmentOnly)/.test(configuration)) return 'dev';
  return /^(?:kapt|ksp|classpath)|[pP]rocessor$|[cC]ompileOnly$/.test(configuration) ? 'build' : 'runtime';
}

function readVariables(path: string, text: string): Map<string, string> {
  const found = path.endsWith('.properties')
    ? text.matchAll(/^[ \t]*([\w.]+)[ \t]*[=:][ \t]*(\S+)/gm)
    : withoutComments(text).matchAll(ASSIGNMENT);
  return new Map([...found].reverse().map(([, name, value]) => [name!, value!]));
}

export function readCatalogue(data: unknown): Catalogue {
  const entries = (table: string) => Object.entries(asTable(valueAt(data, table)));
  const versions = new Map(entries('versions').map(([alias, entry]) => [accessorOf(alias), versionIn(entry)]));
  const libraries: Catalogue['libraries'] = new Map();
  for (const [alias, entry] of entries('libraries')) {
    const text = (...keys: string[]) => asText(valueAt(entry, ...keys));
    const [group, artifact, inline] = (text() || text('module') || `${text('group')}:${text('name')}`).split(':');
    const version = inline ?? versions.get(accessorOf(text('version', 'ref'))) ?? versionIn(valueAt(entry, 'version'));
    libraries.set(accessorOf(alias), [{ name: `${group}:${artifact}`, version }]);
  }
  for (const [alias, members] of entries('bundles')) {
    const bundled = textsIn(members).flatMap((it) => libraries.get(accessorOf(it)) ?? []);
    libraries.set(`bundles.${accessorOf(alias)}`, bundled);
  }
  const plugins = new Map(
    entries('plugins').map(([alias, it]) => [accessorOf(alias), asText(valueAt(it, 'id') ?? it).split(':')[0]!]),
  );
  return { libraries, versions, plugins };
}

function versionIn(entry: unknown): string {
  return asText(entry) || asText(valueAt(entry, 'strictly') ?? valueAt(entry, 'require') ?? valueAt(entry, 'prefer'));
}

export function accessorOf(alias: string): string {
  return alias.replace(/[-_]/g, '.').toLowerCase();
}
