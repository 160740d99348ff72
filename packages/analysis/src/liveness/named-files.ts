// Files that are used by path: from a script, a config, a page, or a string in the code.
import { append, groupBy, memoize } from '../base/collections.ts';
import { globMatcher } from '../base/globs.ts';
import { baseName, folderOf, joinPath, withoutExtension } from '../base/paths.ts';
import type { Patterns } from '../base/patterns.ts';
import type { Graph } from '../graph/graph.ts';
import { stringsIn } from '../graph/mentioned-names.ts';
import type { SourceFile } from '../graph/resolve/program.ts';
import { endsOf, isEntryStem, keysOfFile, keysOfText, LEADING_PARTS } from './path-keys.ts';

const TOKEN = /[\w@$~.+/\\[\]-]+/g;
/** A runtime's flags that take no module. */
export const PLAIN_FLAG = /--(?:watch|inspect(?:-brk)?|expose-gc|enable-source-maps|(?:no|trace)-[\w-]+)(?![\w-])/;
const SCRIPT_TAG = /<script\b[^<>]*\bsrc=(?:["']?|["']\{[{%][^<>]*)/;
/** A page, or a bundler's list of what it built. */
const LISTS_PAGE_SCRIPTS =
  /\.(?:html?|jinja2?|njk|twig|erb|ejs|hbs)$|(?:^|\/)(?:static|public|dist|\.vite)\/manifest[\w.-]*\.json$/;
/** A word that so many files have is a label. */
const MAX_NAMERS = 20;
const MAX_LAUNCHER_LENGTH = 120;
const SOURCE_ROOTS = new Set(['', 'src', 'lib', 'app']);

/** A call that makes a path or reads a folder, or a setting that is named for one, with what follows it. */
const PLACE_OF_A_PATH =
  /(?:(?<![\])]\.)\b(?:join|resolve)|\b(?:URL|readdir\w*|glob\w*|static|\w*[lL]oad\w*))\([^;]{0,200}?\)[,;)\s]|(?:dir|director(?:y|ie)|folder|path|cwd|root)s?['"]?\s*[:=].{0,120}/gi;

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
  readonly #patterns: Patterns;
  /** What stands before a path that is run as a program, so that nothing takes its exports. */
  readonly #launcher: RegExp;
  readonly #endsInLauncher: RegExp;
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
    const { texts, patterns } = this.#graph;
    const couldMakePath = (path: string) => !patterns.listsFiles.test(path) && !patterns.spellsPathsOut.test(path);
    return texts.filesWith(stem).find((it) => couldMakePath(it) && texts.read(it).includes(stem));
  });

  /** Empty if the file launches nothing. */
  readonly #launchingText = memoize((path: string) => {
    const text = this.#graph.texts.read(path);
    return this.#launcher.test(text) ? text : '';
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
      LISTS_PAGE_SCRIPTS.test(path) || this.#graph.supports.some((it) => it.bundling?.buildsPages(this.#graph, path)),
  );

  constructor(graph: Graph) {
    this.#graph = graph;
    this.#patterns = graph.patterns;
    const call = String.raw`\b(?:${graph.patterns.runtime.source})(?: +--[\w-]+=\S+| +${PLAIN_FLAG.source})* +`;
    this.#launcher = new RegExp(`${call}|<script\\b`);
    this.#endsInLauncher = new RegExp(`(?:${call}|${SCRIPT_TAG.source})$`);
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
    const byKey = this.#tokensWith(stemOf(this.#patterns, path));
    const lists =
      byKey.size === 0 ? [] : keysOfFile(this.#patterns, path).flatMap((key) => this.#telling(byKey.get(key) ?? NONE));
    const naming = lists
      .filter(({ text, source }) => source !== path && !(this.#isAddress(text, source) && ignoresAddressIn(source)))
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
    const stem = isEntryFile(this.#patterns, path) ? baseName(folderOf(path)) : withoutExtension(baseName(path));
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
      if (this.#patterns.routes.test(source)) return;
      const [written, home] = [text.replace(/\/(?:\*.*)?$/, ''), folderOf(source)];
      // A folder named in one is more likely an alias or a build's input than one that is scanned.
      const isConfig = this.#patterns.toolConfig.test(source) || /(?:^|\/)scripts/.test(source);
      const add = (key: string, isPath: boolean) => {
        // A word in the folder's own files is a label.
        if (written === name && key === `at ${home}` && !isEntryFile(this.#patterns, source)) return;
        if ((byKey.get(key)?.length ?? 0) < MAX_NAMERS || isPath)
          append(byKey, key, { source, isPath, isConfig, isAddress: this.#isAddress(text, source), rank });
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
    const texts = this.#graph.texts.filesWith(word).filter((it) => !this.#patterns.listsFiles.test(it));
    const tokens = [...(this.#strings.get(word) ?? []), ...texts.flatMap((it) => this.#tokensOf(it).get(word) ?? [])];
    const byKey = new Map<string, RankedToken[]>();
    tokens.forEach(({ text, source }, rank) => {
      const token = { text, source, rank };
      if (this.#patterns.listsFiles.test(source)) return;
      const isExact =
        this.#patterns.hasExactPaths.test(source) && this.#graph.tree.has(joinPath(folderOf(source), text));
      for (const key of keysOfText(this.#patterns, text, source))
        if (!isExact || key.includes(' at ')) append(byKey, key, token);
    });
    return byKey;
  }

  /** The few that decide what `namer` says: the first of each sort, and one more in case that is the file itself. */
  #firstOfEachSort(tokens: readonly RankedToken[]): RankedToken[] {
    const sorts = groupBy(tokens, (it) => {
      if (this.#isAddress(it.text, it.source))
        return `address in ${this.#graph.program.fileAt(it.source)!.project!.root}`;
      return this.#isLaunch(it) ? 'launch' : this.#bundlesPages(it.source);
    });
    return [...sorts.values()].flatMap((all) =>
      [all[0]!, all.find(({ source }) => source !== all[0]!.source) ?? []].flat(),
    );
  }

  #isAddress(text: string, source: string): boolean {
    const file = text.startsWith('/') && this.#graph.program.fileAt(source);
    return (file && this.#graph.supportOf(file.language).bundling?.isAddress(this.#graph, text, file)) || false;
  }

  #isAlwaysLaunched({ text, source }: Token): boolean {
    const before = this.#launchingText(source).split(text).slice(0, -1);
    return before.length > 0 && before.every((it) => this.#endsInLauncher.test(it.slice(-MAX_LAUNCHER_LENGTH)));
  }

  #addString(token: Token): void {
    for (const part of new Set(partsOf(token.text))) append(this.#strings, part, token);
    const glob = token.text.replace(LEADING_PARTS, '').replace(this.#patterns.transpiled, '.*');
    // `**/*.entity.ts` picks files for a purpose; `src/**/*.ts` only says where the source is.
    const isSelective = /\*[.\w-]*\w[.{][\w{},.*]+$/.test(glob) && !/\*\.(?:d|test|spec|min)\.[^.]*$/.test(glob);
    if (!isSelective || this.#patterns.listsFiles.test(token.source)) return;
    if (!this.#globs.has(glob)) this.#globs.set(glob, { sources: [], matches: globMatcher([`**/${glob}`]) });
    const { sources } = this.#globs.get(glob)!;
    if (!sources.some((it) => this.#bundlesPages(it) === this.#bundlesPages(token.source))) sources.push(token.source);
  }
}

function isEntryFile(patterns: Patterns, path: string): boolean {
  return isEntryStem(patterns, withoutExtension(baseName(path)));
}

function partsOf(text: string): string[] {
  return text.split(/[./\\:#]+/).filter(Boolean);
}

/** The word by which a path to the file can be found. */
function stemOf(patterns: Patterns, path: string): string {
  const stem = baseName(path).split('.').find(Boolean) ?? '';
  return isEntryStem(patterns, stem) && stem !== 'index' && folderOf(path) ? baseName(folderOf(path)) : stem;
}
