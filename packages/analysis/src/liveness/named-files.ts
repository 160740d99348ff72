// Files that are used by path: from a script, a config, a page, or a string in the code.

import { append, groupBy, memoize } from '../base/collections.ts';
import { globMatcher } from '../base/globs.ts';
import { baseName, folderOf, joinPath, withoutExtension } from '../base/paths.ts';
import type { Graph } from '../graph/graph.ts';
import { stringsIn } from '../graph/mentioned-names.ts';
import type { SourceFile } from '../graph/resolve/program.ts';
import { isAddress } from './addresses.ts';
import { ENTRY_STEMS, endsOf, keysOfFile, keysOfText, LEADING_PARTS } from './path-keys.ts';

const TOKEN = /[\w@$~.+/\\[\]-]+/g;
/** A runtime's flags that take no module. */
export const PLAIN_FLAG = /--(?:watch|inspect(?:-brk)?|expose-gc|enable-source-maps|(?:no|trace)-[\w-]+)(?![\w-])/;
const RUNTIME_CALL = String.raw`\b(?:node|nodemon|tsx|ts-node|python[\d.]*)(?: +--[\w-]+=\S+| +${PLAIN_FLAG.source})* +`;
const SCRIPT_TAG = /<script\b[^<>]*\bsrc=(?:["']?|["']\{[{%][^<>]*)/;
/** What stands before a path that is run as a program, so that nothing takes its exports. */
const LAUNCHER = new RegExp(`(?:${RUNTIME_CALL}|${SCRIPT_TAG.source})$`);
const HAS_LAUNCHER = new RegExp(`${RUNTIME_CALL}|<script\\b`);
/** These bundle an entry into a page's script, whose exports are dropped, unless they are told to build something else. */
const PAGE_BUNDLER = /(?:^|\/)(?:vite|webpack|rspack)\.[\w.-]*[jt]s$/;
const BUILDS_MODULES = /\b(?:lib|library\w*|exposes|ssr|preserveEntrySignatures|globalSetup)\b\s*[:.]/;
/** A page, or a bundler's list of what it built. */
const LISTS_PAGE_SCRIPTS =
  /\.(?:html?|jinja2?|njk|twig|erb|ejs|hbs)$|(?:^|\/)(?:static|public|dist|\.vite)\/manifest[\w.-]*\.json$/;
/** A word that so many files have is a label. */
const MAX_NAMERS = 20;
const MAX_LAUNCHER_LENGTH = 120;
/** These list files to check, format or ship, and run none of them. */
const LISTS_FILES =
  /(?:^|\/)(?:[jt]sconfig[\w.-]*\.json|\.?(?:eslint|biome|oxlint|prettier|codecov|golangci|coveragerc|labeler)[\w.-]*|MANIFEST\.in)$/;

/** Nothing makes a path of a bare word in one of these. */
const SPELLS_PATHS_OUT =
  /(?:^|\/)(?:package\.json|pyproject\.toml|requirements[\w.-]*|Dockerfile[\w.-]*|(?:docker-)?compose[\w.-]*\.ya?ml|\.gitlab-ci\.yml)$|(?:^|\/)\.(?:github|circleci|vscode|idea|cursor)\/|\.(?:s?css|less|sql|prisma|mdc)$/;

const SOURCE_ROOTS = new Set(['', 'src', 'lib', 'app']);
/** A folder named here is more likely an alias or a build's input than one that is scanned. */
const CONFIG_FILE = /\.(?:config|conf)\.|(?:^|\/)(?:scripts|setup\.py)/;

/** A call that makes a path or reads a folder, or a setting that is named for one, with what follows it. */
const PLACE_OF_A_PATH =
  /(?:(?<![\])]\.)\b(?:join|resolve)|\b(?:URL|readdir\w*|glob\w*|static|\w*[lL]oad\w*))\([^;]{0,200}?\)[,;)\s]|(?:dir|director(?:y|ie)|folder|path|cwd|root)s?['"]?\s*[:=].{0,120}/gi;

/** The paths in a component or a URL module are routes. */
const HOLDS_ROUTES = /\.(?:[jt]sx|vue|svelte)$|(?:^|\/)urls\.py$/;

interface Token {
  text: string;
  /** The file in which it stands. */
  source: string;
}

/** Of two that name a file, the one of lower rank is shown. */
interface RankedToken extends Token {
  rank: number;
}

export interface FolderNamer {
  source: string;
  isPath: boolean;
  isConfig: boolean;
  isAddress: boolean;
  rank: number;
}

const NONE: readonly never[] = [];

/** Thousands of files may share a name, so what is written with a word is indexed once, and each file looks itself up. */
export class FileNames {
  readonly #graph: Graph;
  /** The strings of the code, by each of their words. */
  readonly #strings = new Map<string, Token[]>();
  /** Of the files that hold a glob: the first, and the first that differs from it in bundling pages. */
  readonly #globs = new Map<string, { sources: string[]; matches(path: string): boolean }>();
  readonly #tokensWith = memoize((word: string) => this.#indexTokens(word));
  readonly #folderNamersOf = memoize((name: string) => this.#indexFolderNamers(name));
  readonly #telling = memoize((tokens: readonly RankedToken[]) => this.#firstOfEachSort(tokens));
  readonly #isLaunch = memoize((token: Token) => this.#isAlwaysLaunched(token));
  readonly #stringsOf = memoize(
    (stem: string) => this.#strings.get(partsOf(stem)[0] ?? '')?.filter(({ text }) => text === stem) ?? NONE,
  );

  readonly #unparsedWith = memoize((stem: string) => {
    const { texts } = this.#graph;
    return texts
      .filesWith(stem)
      .find((it) => !LISTS_FILES.test(it) && !SPELLS_PATHS_OUT.test(it) && texts.read(it).includes(stem));
  });

  /** Empty if the file launches nothing. */
  readonly #launchingText = memoize((path: string) => {
    const text = this.#graph.texts.read(path);
    return HAS_LAUNCHER.test(text) ? text : '';
  });

  readonly #tokensOf = memoize((path: string) => {
    const tokens = [...new Set(this.#graph.texts.read(path).match(TOKEN))].filter((it) => /[./\\]/.test(it));
    return groupBy(
      tokens.flatMap((text) => partsOf(text).map((part) => ({ part, text, source: path }))),
      ({ part }) => part,
    );
  });

  readonly #pathWordsIn = memoize((path: string) => {
    const places = this.#graph.texts.read(path).match(PLACE_OF_A_PATH) ?? [];
    return new Set(places.flatMap((it) => it.match(/(?<=['"`])[\w.-]+(?=\/?['"`])/g) ?? []));
  });

  readonly #bundlesPages = memoize(
    (path: string) =>
      LISTS_PAGE_SCRIPTS.test(path) || (PAGE_BUNDLER.test(path) && !BUILDS_MODULES.test(this.#graph.texts.read(path))),
  );

  constructor(graph: Graph) {
    this.#graph = graph;
    for (const { facts, path: source } of graph.files) {
      for (const text of new Set(stringsIn(facts))) this.#addString({ text, source });
    }
  }

  /**
   * A file that names this one by its path or its dotted module name. `isLaunch` if every such file only runs it,
   * and `isForPages` if every other one bundles it for a page. A URL counts unless `ignoresAddressIn` its file.
   */
  namer(
    { path }: SourceFile,
    ignoresAddressIn: (source: string) => boolean = () => false,
  ): { source: string; isLaunch: boolean; isForPages: boolean } | undefined {
    const byKey = this.#tokensWith(stemOf(path));
    const lists = byKey.size === 0 ? [] : keysOfFile(path).flatMap((key) => this.#telling(byKey.get(key) ?? NONE));
    const naming = lists
      .filter(
        ({ text, source }) => source !== path && !(isAddress(this.#graph, text, source) && ignoresAddressIn(source)),
      )
      .sort((a, b) => a.rank - b.rank);
    const globbers = [...this.#globs.values()].flatMap(({ matches, sources }) => (matches(path) ? sources : []));
    const loaders = [...naming.filter((it) => !this.#isLaunch(it)).map(({ source }) => source), ...globbers];
    const source = loaders[0] ?? naming[0]?.source;
    if (source === undefined) return undefined;
    return { source, isLaunch: loaders.length === 0, isForPages: loaders.every(this.#bundlesPages) };
  }

  /** Whether a bare word is a part of a path in a source file: `join(__dirname, 'jobs')`, `dir: 'jobs'`. */
  isWrittenAsPath(source: string, word: string): boolean {
    return this.#pathWordsIn(source).has(word);
  }

  /** Whether a string in the code ends in a file's name. */
  isInString(name: string): boolean {
    return this.#strings.get(partsOf(name)[0] ?? '')?.some(({ text }) => baseName(text) === name) ?? false;
  }

  /** A file that has this one's bare name, from which a path could be put together. */
  stemUser({ path }: SourceFile, counts: (source: string) => boolean): string | undefined {
    const own = withoutExtension(baseName(path));
    const stem = ENTRY_STEMS.has(own) ? baseName(folderOf(path)) : own;
    const string = this.#stringsCounting(counts)(stem).find(({ source }) => source !== path);
    return [string?.source, this.#unparsedWith(stem)].find((it) => it !== undefined && counts(it));
  }

  /** Many files may have one name, so each test is run once on the strings that have it. */
  readonly #stringsCounting = memoize((counts: (source: string) => boolean) =>
    memoize((stem: string) => this.#stringsOf(stem).filter(({ source }) => counts(source))),
  );

  /**
   * The source files with a string that ends in the folder's name. `isPath` if it is no less than a path to it.
   */
  folderNamers(folder: string): FolderNamer[] {
    const name = baseName(folder);
    if (SOURCE_ROOTS.has(name)) return [];
    const byKey = this.#folderNamersOf(name);
    const keys = [`at ${folder}`, ...endsOf(folder).map((it) => `ends ${it}`)];
    return keys.flatMap((key) => byKey.get(key) ?? []).sort((a, b) => a.rank - b.rank);
  }

  #indexFolderNamers(name: string): Map<string, FolderNamer[]> {
    const byKey = new Map<string, FolderNamer[]>();
    this.#strings.get(name)?.forEach(({ text, source }, rank) => {
      if (HOLDS_ROUTES.test(source)) return;
      const [written, home, isConfig] = [text.replace(/\/(?:\*.*)?$/, ''), folderOf(source), CONFIG_FILE.test(source)];
      const add = (key: string, isPath: boolean) => {
        // A word in the folder's own files is a label.
        if (written === name && key === `at ${home}` && !isEntryFile(source)) return;
        if ((byKey.get(key)?.length ?? 0) < MAX_NAMERS || isPath)
          append(byKey, key, { source, isPath, isConfig, isAddress: isAddress(this.#graph, text, source), rank });
      };
      const tail = written.replace(LEADING_PARTS, '');
      add(`at ${joinPath(home, written)}`, written !== name);
      if (tail.includes('/') && !written.startsWith('/')) add(`ends ${tail}`, true);
      if (written === name) add(`at ${joinPath(home, '..', name)}`, false);
      if (written.includes('.')) add(`ends ${written.replaceAll('.', '/')}`, false);
      add(`at ${written}`, false);
    });
    return byKey;
  }

  #indexTokens(word: string): Map<string, RankedToken[]> {
    const texts = this.#graph.texts.filesWith(word).filter((it) => !LISTS_FILES.test(it));
    const tokens = [...(this.#strings.get(word) ?? []), ...texts.flatMap((it) => this.#tokensOf(it).get(word) ?? [])];
    const byKey = new Map<string, RankedToken[]>();
    tokens.forEach(({ text, source }, rank) => {
      const token = { text, source, rank };
      if (LISTS_FILES.test(source)) return;
      // A manifest's paths start beside it, so one that leads to a file there means no namesake.
      const isExact = baseName(source) === 'package.json' && this.#graph.tree.has(joinPath(folderOf(source), text));
      for (const key of keysOfText(text, source)) if (!isExact || key.includes(' at ')) append(byKey, key, token);
    });
    return byKey;
  }

  /** The few that decide what `namer` says: the first of each sort, and one more in case that is the file itself. */
  #firstOfEachSort(tokens: readonly RankedToken[]): RankedToken[] {
    const sorts = groupBy(tokens, (it) => {
      if (isAddress(this.#graph, it.text, it.source))
        return `address in ${this.#graph.program.fileAt(it.source)!.project!.root}`;
      return this.#isLaunch(it) ? 'launch' : this.#bundlesPages(it.source);
    });
    return [...sorts.values()].flatMap((all) =>
      [all[0]!, all.find(({ source }) => source !== all[0]!.source) ?? []].flat(),
    );
  }

  #isAlwaysLaunched({ text, source }: Token): boolean {
    const before = this.#launchingText(source).split(text).slice(0, -1);
    return before.length > 0 && before.every((it) => LAUNCHER.test(it.slice(-MAX_LAUNCHER_LENGTH)));
  }

  #addString(token: Token): void {
    for (const part of new Set(partsOf(token.text))) append(this.#strings, part, token);
    const glob = token.text.replace(LEADING_PARTS, '').replace(/\.[cm]?js$/, '.*');
    // `**/*.entity.ts` picks files for a purpose; `src/**/*.ts` only says where the source is.
    const isSelective = /\*[.\w-]*\w[.{][\w{},.*]+$/.test(glob) && !/\*\.(?:d|test|spec|min)\.[^.]*$/.test(glob);
    if (!isSelective || LISTS_FILES.test(token.source)) return;
    if (!this.#globs.has(glob)) this.#globs.set(glob, { sources: [], matches: globMatcher([`**/${glob}`]) });
    const { sources } = this.#globs.get(glob)!;
    if (!sources.some((it) => this.#bundlesPages(it) === this.#bundlesPages(token.source))) sources.push(token.source);
  }
}

function isEntryFile(path: string): boolean {
  return ENTRY_STEMS.has(withoutExtension(baseName(path)));
}

function partsOf(text: string): string[] {
  return text.split(/[./\\:#]+/).filter(Boolean);
}

/** The word by which a path to the file can be found. */
function stemOf(path: string): string {
  const stem = baseName(path).split('.').find(Boolean) ?? '';
  return ENTRY_STEMS.has(stem) && stem !== 'index' && folderOf(path) ? baseName(folderOf(path)) : stem;
}
