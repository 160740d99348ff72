// What could make an unreachable symbol or file be in use after all. A doubt completes "but ...".
import { DefinitionFlag, FileFlag, hashWord, Op, TOP_LEVEL } from '@reforge/parser/internal';
import { append, derived, groupBy, memoize } from '../../base/collections.ts';
import { folderOf, foldersAbove } from '../../base/paths.ts';
import { ownerAt } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { referencedName } from '../../graph/links.ts';
import { literalOf } from '../../graph/literal-members.ts';
import { staysInSight } from '../../graph/literal-uses.ts';
import { fileNode } from '../../graph/nodes.ts';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import type { Liveness } from '../../liveness/liveness.ts';
import type { OpenProjects } from '../../liveness/loaders/open-projects.ts';
import { namesakesOf } from '../../liveness/namesakes.ts';
import { isModuleLevel, moduleName, textsNaming } from '../../liveness/text-mentions.ts';
import { escapesIn } from './escapes/escapes.ts';
import { aboutLiteral } from './literal-doubts.ts';
import { unreadSourceFinder } from './unread-sources.ts';
import { unresolvedImporterFinder } from './unresolved-imports.ts';

const PAGE = /\.(?:x?html?|php|jsp|erb|ejs|hbs|pug|twig|njk|jinja2?|j2|liquid|tmpl|gohtml|cshtml)$/;
const hasPages = derived(({ paths }: Graph['tree']) => paths.some((it) => PAGE.test(it)));

export class Doubts {
  readonly #graph: Graph;
  readonly #liveness: Liveness;
  readonly #escapes: ReturnType<typeof escapesIn>;
  readonly #show: (path: string) => string;
  /** For the names of the dead symbols: where each stands in prose, after any dot, and after an unknown receiver. */
  readonly #prose = new Map<number, { file: SourceFile; owner: SymbolId }[]>();
  readonly #accessed = new Map<string, string>();
  readonly #loose = new Map<string, string>();
  readonly #partlyRead: { file: SourceFile; text: string }[];
  readonly #unresolvedImporter: (file: SourceFile) => SourceFile | undefined;
  readonly #broken: Map<string, string[]>;
  readonly #partlyReadWith = memoize((name: string) => this.#partlyRead.filter(({ text }) => text.includes(name)));
  readonly #liveProse = memoize((name: string) =>
    (this.#prose.get(hashWord(name)) ?? []).filter(
      ({ owner }) => owner === NO_SYMBOL || this.#liveness.reach.has(owner),
    ),
  );
  readonly #unreadWith: (family: string, word: string) => string | undefined;
  readonly aboutFile = memoize((file: SourceFile) => this.#aboutFile(file));

  constructor(
    graph: Graph,
    liveness: Liveness,
    projects: OpenProjects,
    dead: readonly SymbolId[],
    show: (path: string) => string,
  ) {
    this.#graph = graph;
    this.#liveness = liveness;
    this.#show = show;
    this.#escapes = escapesIn(graph, liveness, projects, show);
    this.#unreadWith = unreadSourceFinder(graph);
    this.#broken = groupBy(graph.tree.problems.keys(), folderOf);
    this.#partlyRead = graph.files
      .filter(({ facts }) => facts.gaps.length > 0)
      .map((file) => ({ file, text: graph.texts.read(file.path) }));
    this.#unresolvedImporter = unresolvedImporterFinder(graph, (file) => projects.mayBeLoaded(file));
    const names = new Set(dead.map((symbol) => graph.program.definition(symbol).name));
    const hashes = new Set([...names].map(hashWord));
    for (const file of graph.files) this.#index(file, names, hashes);
  }

  /** All but `aboutEscape`, which costs far more. */
  about(symbol: SymbolId): string | undefined {
    const { program } = this.#graph;
    const file = program.fileOf(symbol);
    const { name, flags, visibility } = program.definition(symbol);
    if (flags & DefinitionFlag.Effect && this.#liveness.isLoaded(file)) return 'its initialiser may have an effect';
    // Nothing can call a method of a type that is never used, however it finds the method.
    const holder = this.#graph.evaluator.holderOf(symbol);
    if (holder !== NO_SYMBOL && !this.#liveness.reach.has(holder)) return this.#aboutGaps(file, symbol);
    return (
      this.#liveness.roots.doubts.get(symbol) ??
      this.#aboutGuess(symbol) ??
      this.#aboutGaps(file, symbol) ??
      (this.isSealed(symbol) ? undefined : this.aboutFile(file)) ??
      (visibility === 'private' ? undefined : this.#aboutUnread(file, name)) ??
      this.#aboutName(file, symbol) ??
      this.#aboutObject(file, symbol)
    );
  }

  /** Whatever may have an object literal may call its methods. */
  #aboutObject(file: SourceFile, member: SymbolId): string | undefined {
    const variable = literalOf(this.#graph.program, member);
    if (variable === NO_SYMBOL) return undefined;
    const doubt =
      this.#liveness.roots.doubts.get(variable) ??
      this.#aboutGuess(variable) ??
      this.#aboutGaps(file, variable) ??
      (this.isSealed(variable) ? undefined : this.#aboutName(file, variable));
    const { name } = this.#graph.program.definition(variable);
    return doubt === undefined ? aboutLiteral(this.#graph, member) : `for ${name}, ${doubt}`;
  }

  /** How outside code could come to call a member of a type that is in use. */
  aboutEscape(symbol: SymbolId): string | undefined {
    const holder = this.#graph.evaluator.holderOf(symbol);
    return holder !== NO_SYMBOL && this.#liveness.reach.has(holder) ? this.#escapes.doubtAbout(symbol) : undefined;
  }

  /** Whether code that could not be read or followed may import the name from the file. */
  mayTakeUnseen(file: SourceFile, name: string): boolean {
    const word = name === 'default' ? moduleName(this.#graph, file) : name;
    return !!(this.aboutFile(file) ?? this.#aboutUnread(file, word)) || this.#partlyReadWith(word).length > 0;
  }

  aboutReader(field: SymbolId): string | undefined {
    return this.#escapes.readerOf(field);
  }

  /** Whether the symbol stays dead whatever loads its file. */
  isSealed(symbol: SymbolId): boolean {
    const file = this.#graph.program.fileOf(symbol);
    const runsOnLoad = this.#graph.program.definition(symbol).flags & DefinitionFlag.Effect;
    // What a tool calls once it has loaded the file is as dead as the file is.
    const isCalledBack = this.#liveness.roots.callbacks.has(symbol) && !this.#liveness.isLoaded(file);
    return !runsOnLoad && !isCalledBack && supportOf(file.language).isSealed(this.#graph, symbol);
  }

  /** A fake or a plug-in: its type goes where it cannot be followed, and something there is likely to call the method. */
  isProbablyUsed(symbol: SymbolId): boolean {
    const { program, evaluator } = this.#graph;
    const type = evaluator.holderOf(symbol);
    const home = program.fileOf(symbol);
    const { family, role } = home;
    const { name, visibility } = program.definition(symbol);
    if (type === NO_SYMBOL || visibility === 'private' || staysInSight(this.#graph, symbol)) return false;
    if (evaluator.resolverOf(home).semantics.isDynamic && this.#liveness.reach.has(type)) {
      if (visibility === 'public' && this.#escapes.isPlugIn(type)) return true;
      if (this.#escapes.isImitation(symbol)) return true;
    }
    if (!this.#accessed.has(`${family} ${name}`) || namesakesOf(this.#graph).isOvershadowed(symbol)) return false;
    return role === 'test' || this.#escapes.isGivenOrNamed(type);
  }

  #aboutGuess(symbol: SymbolId): string | undefined {
    const guess = this.#liveness.reach.farFetched.get(symbol);
    return guess && `${this.#show(guess.file.path)}:${lineOf(guess.file, guess.offset)} could reach it by name`;
  }

  #aboutFile(file: SourceFile): string | undefined {
    const graph = this.#graph;
    const broken = foldersAbove(file.path).flatMap((folder) => this.#broken.get(folder)?.[0] ?? [])[0];
    if (broken !== undefined) return `${this.#show(broken)} could not be read`;
    const doubt = this.#liveness.roots.doubts.get(fileNode(graph, file));
    if (doubt !== undefined) return doubt;
    const unread = this.#liveness.isLoaded(file) ? undefined : this.#aboutUnread(file, moduleName(graph, file));
    if (unread !== undefined) return unread;
    const importer = this.#unresolvedImporter(file);
    if (importer) return `an import in ${this.#show(importer.path)} that could not be resolved may mean its file`;
    return this.#liveness.isLoaded(file)
      ? undefined
      : (this.#liveness.roots.loadingDoubts.get(file) ?? this.#aboutLoading(file));
  }

  #aboutLoading(file: SourceFile): string | undefined {
    const liveness = this.#liveness;
    if (!this.#graph.isDynamic(file) || liveness.isBundled(file)) return undefined;
    const { definitions, flags } = file.facts;
    if (flags & FileFlag.Global && hasPages(this.#graph.tree))
      return 'it is no module, so a page may load it by its address';
    if (
      definitions.some((it) => it.flags & DefinitionFlag.Effect) &&
      definitions.every((it) => it.parent !== TOP_LEVEL || it.visibility === 'private')
    )
      return 'it has an effect and exports nothing, so it may be run by hand';
    const user = liveness.fileNames.stemUser(file, liveness.couldLeadTo(file));
    if (user !== undefined) return `${this.#show(user)} has its file's name`;
    const scanner = liveness.scannersOf(file).find(({ isConfig }) => !isConfig);
    return scanner && `a string in ${this.#show(scanner.source)} has its folder's name`;
  }

  #aboutUnread({ family }: SourceFile, word: string): string | undefined {
    const path = this.#unreadWith(family, word);
    return path && `${this.#show(path)}, which could use it, could not be read`;
  }

  #aboutGaps(home: SourceFile, symbol: SymbolId): string | undefined {
    if (home.facts.gaps.length > 0) return 'its file was read only in part';
    const { name } = this.#graph.program.definition(symbol);
    const found = this.#partlyReadWith(name).find(({ file }) => this.#graph.canSee(file, symbol));
    return found && `its name stands in ${this.#show(found.file.path)}, which was read only in part`;
  }

  #aboutName(home: SourceFile, symbol: SymbolId): string | undefined {
    const graph = this.#graph;
    const { name, visibility } = graph.program.definition(symbol);
    if (name === 'default') return undefined;
    if (!supportOf(home.language).isReachableByName(graph, symbol)) {
      if (supportOf(home.language).ignoresMentions) return undefined;
      const isHidden =
        visibility === 'private' || (visibility === 'internal' && supportOf(home.language).marksOutsideUses);
      const [path] = isHidden ? [] : graph.texts.filesWith(name);
      return path && `its name stands in ${this.#show(path)}`;
    }
    const isBundled = this.#liveness.isBundled(home);
    const [mention] = textsNaming(graph, symbol, isBundled);
    if (mention !== undefined) return `its name stands in ${this.#show(mention)}`;
    // Without an import of its file, no string or receiver can lead to what a module declares.
    const isOutOfReach =
      isModuleLevel(graph, symbol) && !this.#liveness.isLoaded(home) && !this.#liveness.couldLoadByName(home);
    if (isOutOfReach) return undefined;
    const prose = isBundled && isModuleLevel(graph, symbol) ? undefined : this.#proseAbout(home, symbol);
    if (prose) return `its name stands in a string in ${this.#show(prose.file.path)}`;
    if (!graph.isDynamic(home) || staysInSight(graph, symbol)) return undefined;
    const place = (graph.isMemberLike(symbol) ? this.#accessed : this.#loose).get(`${home.family} ${name}`);
    return place && `${place} uses a member of this name, and nothing checks its receiver's type`;
  }

  /** A message in a file that has a namesake of its own speaks of that, and not of one in a module that nothing loads. */
  #proseAbout(home: SourceFile, symbol: SymbolId): { file: SourceFile } | undefined {
    const { program } = this.#graph;
    const { name } = program.definition(symbol);
    const isApart = isModuleLevel(this.#graph, symbol) && this.#graph.isDynamic(home) && !this.#liveness.isLoaded(home);
    const hasNamesake = (file: SourceFile) =>
      program.topLevel(file, name).length > 0 || file.facts.imports.some(({ alias }) => alias === name);
    return this.#liveProse(name).find(({ file }) => !(isApart && file !== home && hasNamesake(file)));
  }

  #index(file: SourceFile, names: Set<string>, hashes: Set<number>): void {
    const { proseWords, references } = file.facts;
    for (let row = 0; row < proseWords.count; row++) {
      if (hashes.has(proseWords.hash(row)))
        append(this.#prose, proseWords.hash(row), { file, owner: ownerAt(file, proseWords.owner(row)) });
    }
    if (!this.#graph.isDynamic(file) || !file.facts.names.some((name) => names.has(name))) return;
    const note = (places: Map<string, string>, reference: number) => {
      if (file.expressions.op(references.expr(reference)) !== Op.Member || !names.has(referencedName(file, reference)))
        return;
      const owner = ownerAt(file, references.owner(reference));
      const key = `${file.family} ${referencedName(file, reference)}`;
      if (places.has(key) || !this.#liveness.reach.has(owner === NO_SYMBOL ? fileNode(this.#graph, file) : owner))
        return;
      places.set(key, `${this.#show(file.path)}:${lineOf(file, references.offset(reference))}`);
    };
    for (let reference = 0; reference < references.count; reference++) note(this.#accessed, reference);
    for (const all of this.#graph.links(file).loose.values()) for (const reference of all) note(this.#loose, reference);
  }
}
