// Where scripts, configs and strings name an npm package, and whether that loads it or is only the same word.
import escapeRegExp from 'escape-string-regexp';
import { memoize } from '../../../base/collections.ts';
import { isContent } from '../../../base/file-roles.ts';
import { asTable, textsIn } from '../../../base/loose-data.ts';
import { folderOf, isWithin, joinPath } from '../../../base/paths.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { hasCommand } from '../lock-files.ts';
import type { Package } from '../manifests.ts';
import { mayBeConfig } from '../tool-configs.ts';

/** Commands whose name is not in their package's. */
const COMMANDS: Record<string, string[]> = {
  'npm-run-all': ['run-s', 'run-p'],
  'npm-run-all2': ['run-s', 'run-p', 'npm-run-all'],
  '@changesets/cli': ['changeset'],
  '@arethetypeswrong/cli': ['attw'],
  '@typescript/native-preview': ['tsgo'],
  'npm-check-updates': ['ncu'],
  'dependency-cruiser': ['depcruise'],
};
/** The parts of a plugin's name that its host lets a config leave out. */
const PLUGIN_AFFIX =
  /^(?:[a-z]+-)?(?:plugin|config|preset|environment|parser|adapter|resolver|import-resolver|reporter|transport)(?:-|$)|-(?:cli|bin|plugin|preset|js)$/g;
/** A config must import these. Only a command line may shorten one, as in `rollup -p json`. */
const IMPORTED_PLUGIN = /^@(?:rollup|vitejs|rsbuild)\/plugin-|^(?:rollup|vite|esbuild)-plugin-|-webpack-plugin$/;
/** Fields of a manifest that name no tool. */
const PLAIN_FIELDS =
  /^(?:(?:dev|peer|optional)?[dD]ependencies(?:Meta)?|name|version|private|type|main|module|types|files|exports|author|license|description|keywords|overrides|resolutions|pnpm|repository|homepage|bugs)$/;
const LISTS_PACKAGES = /(?:^|\/)(?:package\.json|pnpm-workspace\.yaml|(?:renovate|dependabot)\.\w+)$/;
/** These have words of their own, such as `cache` and `path`, and use a package only by running it. */
const RUNS_COMMANDS = /(?:^|\/)(?:\.github\/|\.gitlab-ci|[^/]*(?:Dockerfile|Makefile|compose)[^/]*$)|\.sh$/;
/** A name that may as well be a label, a key or a folder. */
const PLAIN_WORD = /^[a-z]+$/;
/** What stands before a name that is loaded or run, on the same line. */
const LOADS = new RegExp(
  [
    String.raw`(?:node_modules/(?:\.bin/)?|npm:|pkg:|~|@import |(?:npx|bunx|yarn|pnpm|exec|-r|--require|--import|--loader|@\w*-environment|@jsxImportSource)[ =])$`,
    String.raw`(?:\bfrom|@use|@forward|\burl\(|(?:require|resolve|import|load|spawn|exec|fork|mock|lang|engine|client|dialect|driver|adapter|provider|target|transport|plugin|preset|module|package|types=)[^;]{0,60})\s*['"\x60]$`,
  ].join('|'),
  'i',
);
/** What follows a name in the path of one of the package's files. */
const PACKAGE_FILE = /^\/(?:dist|lib|build|css|js|package\.json|[\w.-]+\.(?:m?js|css))\b/;
const STARTS_PROGRAMS = /child_process$|^(?:execa|zx|shelljs|cross-spawn|tinyexec|concurrently|bun)$/;
const CONTEXT = 120;

/** What lies in and below a project's folder. */
interface Within {
  projects: readonly Package[];
  paths: readonly string[];
  files: readonly SourceFile[];
}

/** One occurrence of a name. */
interface Mention {
  path: string;
  loads: boolean;
}

export class Mentions {
  readonly #graph: Graph;
  readonly #project: Package;
  readonly #within: Within;
  readonly #configs: readonly SourceFile[];
  readonly #manifestWords: string;

  constructor(graph: Graph, project: Package, within: Within) {
    this.#graph = graph;
    this.#project = project;
    this.#within = within;
    this.#configs = within.files.filter(({ path }) => mayBeConfig(path));
    this.#manifestWords = within.projects
      .flatMap(({ data }) => Object.entries(data).filter(([key]) => !PLAIN_FIELDS.test(key)))
      // The name of a script runs nothing.
      .flatMap(([key, value]) => wordsOf(key === 'scripts' ? Object.values(asTable(value)) : [key, value]))
      .join('\n');
  }

  /** Whether something may well load or run the package by a name. */
  loads(name: string): boolean {
    return this.#best(name)?.loads ?? false;
  }

  /** A file that has the package's name, though not seen to mean the package. */
  placeOfWord(name: string): string | undefined {
    return this.#best(name)?.path;
  }

  readonly #best = memoize((name: string) => {
    let first: Mention | undefined;
    for (const mention of this.#all(name)) {
      if (mention.loads) return mention;
      first ??= mention;
    }
    return first;
  });

  *#all(name: string): Generator<Mention> {
    const spellings = spellingsOf(name, this.#project);
    if (spellings.some((it) => wordPattern(it).test(this.#manifestWords)))
      yield { path: this.#project.manifest, loads: true };
    const mayRun = hasCommand(this.#graph.tree, this.#project.manifest, name) !== false;
    for (const word of IMPORTED_PLUGIN.test(name) ? [name] : spellings) {
      yield* this.#ownFiles(word, mayRun);
      yield* this.#inSettings(word, mayRun || word !== name);
    }
    yield* this.#inCode(name, mayRun);
  }

  /** A tool's config, or its folder at the top of a project. */
  *#ownFiles(word: string, mayRun: boolean): Generator<Mention> {
    const { projects, paths } = this.#within;
    const name = escapeRegExp(word);
    const config = new RegExp(`(?:^|/)(?:\\.?${name}(?:rc|\\.config|\\.toml)|\\.${name}(?:/|\\.json))`);
    const isAtTop = (path: string) =>
      projects.some(({ root }) => [word, `${word}.json`].some((it) => isWithin(joinPath(root, it), path)));
    for (const path of paths)
      if (path.includes(word) && (config.test(path) || (mayRun && isAtTop(path)))) yield { path, loads: true };
  }

  *#inSettings(word: string, mayRun: boolean): Generator<Mention> {
    const { texts } = this.#graph;
    const { root } = this.#project;
    const isNear = (path: string) => isWithin(root, path) || isWithin(folderOf(path), root) || path.startsWith('.');
    const isPlain = PLAIN_WORD.test(word);
    for (const path of texts.filesWith(word).filter((it) => isNear(it) && !LISTS_PACKAGES.test(it))) {
      const anyCounts = !isPlain || (RUNS_COMMANDS.test(path) ? mayRun : !isContent(path));
      for (const { before, after } of occurrences(texts.read(path), word)) {
        if (anyCounts || LOADS.test(before) || PACKAGE_FILE.test(after)) yield { path, loads: true };
        else if (before.endsWith('/') || after.startsWith('/')) yield { path, loads: false };
      }
    }
    for (const { path } of this.#configs)
      for (const { before, after } of occurrences(texts.read(path), word)) {
        // A string, a command in one, or the key of a list of plugins.
        const isNamed = /['"`][^'"`]*$/.test(before) || after.startsWith(':');
        if (!isPlain || isNamed) yield { path, loads: true };
      }
  }

  /** In a string, a command that a script runs, or a comment such as `/// <reference types>`. */
  *#inCode(name: string, mayRun: boolean): Generator<Mention> {
    const isPlain = PLAIN_WORD.test(name);
    for (const { path, facts } of this.#within.files)
      for (const { before, after } of occurrences(this.#graph.texts.read(path), name)) {
        const opensString = /['"`]$/.test(before);
        // Another module's specifier, such as `./ui/sonner`, is no path into the package.
        const isInPath = before.endsWith('/') && !/\b(?:from|import|require)[ (]*['"][^'"]*$/.test(before);
        const mayStart = () => mayRun && facts.imports.some(({ specifier }) => STARTS_PROGRAMS.test(specifier));
        if (LOADS.test(before) || (opensString && (!isPlain || mayStart()))) yield { path, loads: true };
        else if (opensString || isInPath) {
          if (PACKAGE_FILE.test(after)) yield { path, loads: true };
          else if (/^['"`/]/.test(after) || mayRun) yield { path, loads: false };
        }
      }
  }
}

/** The names by which a command line or a config may mean the package. */
function spellingsOf(name: string, { dependencies }: Package): string[] {
  const [scope = '', bare = scope] = name.startsWith('@') ? name.split('/') : [name];
  const short = bare.replace(PLUGIN_AFFIX, '');
  const isGeneric =
    short === '' ||
    /^(?:cli|core|test|js)$/.test(short) ||
    (scope !== bare && bare.startsWith('preset-') && scope !== '@babel');
  // `conventional-changelog -p angular` loads `conventional-changelog-angular`.
  const hosts = dependencies.map((it) => it.name.replace(/-cli$/, '')).filter((it) => name.startsWith(`${it}-`));
  return [
    ...new Set([
      name,
      ...hosts.map((host) => name.slice(host.length + 1)),
      isGeneric ? scope.replace('@', '') : short,
      ...(Object.hasOwn(COMMANDS, name) ? COMMANDS[name]! : []),
    ]),
  ].filter(Boolean);
}

/** Each time that a word stands whole, with what leads up to it on its line, and what follows. */
function* occurrences(text: string, word: string): Generator<{ before: string; after: string }> {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const end = at + word.length;
    if (/[\w-]/.test(text.charAt(at - 1) + text.charAt(end))) continue;
    const lead = text.slice(Math.max(0, at - CONTEXT), at);
    yield { before: lead.slice(lead.lastIndexOf('\n') + 1), after: text.slice(end, end + CONTEXT) };
  }
}

/** Every key and string in a part of a manifest. */
function wordsOf(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return textsIn(value);
  return (Array.isArray(value) ? value : Object.entries(value)).flatMap(wordsOf);
}

function wordPattern(word: string): RegExp {
  return new RegExp(`(?<![\\w-])${escapeRegExp(word)}(?![\\w-])`);
}
