// Which symbols and files are in use: the roots, and all that they reach.
import { FileFlag, type Language } from '@reforge/parser/internal';
import { derived, groupBy, memoize, once } from '../base/collections.ts';
import { baseName, folderOf } from '../base/paths.ts';
import { isInSrc } from '../base/project.ts';
import type { FrameworkRule } from '../graph/framework-rule.ts';
import type { Graph } from '../graph/graph.ts';
import { fileNode } from '../graph/nodes.ts';
import type { SourceFile, SymbolId } from '../graph/resolve/program.ts';
import type { GraphSupport, Loaded, Tier } from '../graph/support.ts';
import { declaredRules } from './declared-rules.ts';
import { Edges } from './edges.ts';
import { applyRules, enabledRules, limitEntries, withholdUnnamed } from './framework-rules.ts';
import { addConfiguredRoots, addGeneralRoots } from './general-roots.ts';
import { FileNames, type FolderNamer } from './named-files.ts';
import { importedIn } from './namesakes.ts';
import { exportedAs, isDefault } from './public-api.ts';
import { Reach } from './reach.ts';
import { RootSet } from './root-set.ts';
import { isMentioned } from './text-mentions.ts';
import { standingOf } from './understood.ts';
import { filesUsedBy } from './used-files.ts';

/** Those that keep code alive. */
const TIERS: readonly Tier[] = ['entry', 'api', 'test'];

export const livenessOf = derived((graph: Graph) => new Liveness(graph));

/** Edges do not depend on the rules, so that all ways of reading one graph share them. */
const edgesOf = derived((graph: Graph) => new Edges(graph));
const fileNamesOf = derived((graph: Graph) => new FileNames(graph));

export class Liveness implements Loaded {
  readonly edges: Edges;
  readonly roots: RootSet;
  readonly fileNames: FileNames;
  /** From the roots of every tier. */
  readonly reach: Reach;
  /** For each language that has files, the rules that are on. */
  readonly rules = new Map<GraphSupport, readonly FrameworkRule[]>();
  readonly #graph: Graph;
  readonly #bundledIn = memoize((support: GraphSupport) =>
    support.bundling?.findBundled(this.#graph.contextOf(support), this.rules.get(support) ?? []),
  );
  #loadingByName: Set<unknown> | undefined;
  /** The first file of each folder that is known to be scanned. */
  readonly #scanned = new Set<SourceFile>();

  constructor(graph: Graph, isOff: (rule: FrameworkRule) => boolean = () => false) {
    this.#graph = graph;
    this.edges = edgesOf(graph);
    this.roots = this.#findRoots(isOff);
    this.fileNames = fileNamesOf(graph);
    this.reach = new Reach(graph, this.edges, this.roots.unnamed);
    // Searching text costs more than following edges, so each search looks only for what is still dead.
    this.#spread(this.reach);
    this.#addMentioned(this.reach);
    this.#addNamedFiles();
    this.#spread(this.reach);
    // A folder that is scanned may hold the code that scans another.
    while (this.#addScannedFolders()) this.#spread(this.reach);
  }

  /** What is live without one tier's roots. */
  reachWithout(tier: Tier): Reach {
    const reach = new Reach(this.#graph, this.edges, this.roots.unnamed);
    this.#spread(reach, tier);
    this.#addMentioned(reach);
    return reach;
  }

  isLoaded(file: SourceFile): boolean {
    return this.reach.has(fileNode(this.#graph, file));
  }

  isInUnreachedFolder(file: SourceFile): boolean {
    return !this.isLoaded(file) && !this.#reachedFolders().has(folderOf(file.path));
  }

  readonly #reachedFolders = once(() => {
    const loaded = this.#graph.files.filter((it) => it.role !== 'test' && this.isLoaded(it));
    return new Set(loaded.map(({ path }) => folderOf(path)));
  });

  readonly isUnimported = (file: SourceFile): boolean => !this.#imported().has(file) || !this.isLoaded(file);
  readonly #imported = once(() => filesUsedBy(this.#graph, this.#loadedSources()));

  #loadedSources(): SourceFile[] {
    return this.#graph.files.filter((it) => it.role === 'source' && this.isLoaded(it));
  }

  isBundled(file: SourceFile): boolean {
    return this.#bundledIn(this.#graph.supportOf(file.language))?.(file) ?? false;
  }

  /** The loaded files that have the path of the file's folder, or its name where a path could be made of that. */
  scannersOf(file: SourceFile): FolderNamer[] {
    const name = baseName(folderOf(file.path));
    return this.fileNames
      .folderNamers(folderOf(file.path))
      .filter(({ source, isAddress }) => !(isAddress && this.#shareBundle(file, source)))
      .filter(({ source, isPath }) =>
        isPath || this.fileNames.isWrittenAsPath(source, name)
          ? this.#mayBeRead(source)
          : this.couldLeadTo(file)(source),
      );
  }

  /** Whether whatever has the path of a loaded file, or of its folder, may take an export. Roots say so only of dead ones. */
  mayBeTakenByPath(file: SourceFile, name: string): boolean {
    const namer = this.fileNames.namer(file, (source) => this.#shareBundle(file, source));
    const takesAny = namer && !namer.isLaunch && !namer.isForPages;
    const isHarmless = namer && importedIn(this.#graph).has(file) && this.#isAccountedFor(file, namer.source);
    if ((takesAny && !isHarmless) || (namer && isDefault(name))) return true;
    return this.scannersOf(file).some(({ isPath, isConfig }) => isPath && !isConfig);
  }

  /** Whether a bare word that stands in `source` could become part of a path to the file. Files share these tests. */
  couldLeadTo(file: SourceFile): (source: string) => boolean {
    return this.#leadsOn(this.couldLoadByName(file));
  }

  readonly #leadsOn = memoize((isLoadedByName: boolean) => (source: string) => {
    const namer = this.#graph.program.fileAt(source);
    return (
      this.#mayBeRead(source) &&
      (isLoadedByName ||
        (namer !== undefined && this.#graph.supportOf(namer.language).loadsByName(namer) !== undefined))
    );
  });

  /** A host may answer an address with a file that lies outside `src`, such as in `api`. */
  #shareBundle(file: SourceFile, source: string): boolean {
    const other = this.#graph.program.fileAt(source)!;
    return other.project === file.project && isInSrc(file) && this.isBundled(file) && this.isBundled(other);
  }

  #mayBeRead(path: string): boolean {
    const file = this.#graph.program.fileAt(path);
    return !file || (file.role !== 'example' && this.isLoaded(file));
  }

  /** Whether the loaded code of the file's project could get to it by a bare name. */
  couldLoadByName(file: SourceFile): boolean {
    this.#loadingByName ??= new Set(
      this.#loadedSources()
        .filter((it) => this.#graph.supportOf(it.language).loadsByName(it) === 'any' && !this.isBundled(it))
        .map(({ family, project }) => project ?? family),
    );
    return !this.isBundled(file) && this.#loadingByName.has(file.project ?? file.family);
  }

  rulesOf(language: Language): readonly FrameworkRule[] {
    return this.rules.get(this.#graph.supportOf(language)) ?? [];
  }

  /** What is known of a loader or a library of this name. A language with no files has only its own rules on. */
  readonly standingsIn = memoize((support: GraphSupport) =>
    memoize((name: string) => standingOf(name, support.plainLoaders, this.rules.get(support) ?? support.builtins)),
  );

  #findRoots(isOff: (rule: FrameworkRule) => boolean): RootSet {
    const graph = this.#graph;
    const roots = new RootSet(graph);
    addConfiguredRoots(graph, roots);
    for (const support of graph.supports) {
      const context = graph.contextOf(support);
      if (context.files.length === 0) continue;
      const known = [...support.builtins, ...support.frameworks.filter((it) => !isOff(it))];
      const rules = [...enabledRules(known, context), ...declaredRules(graph)];
      this.rules.set(support, rules);
      withholdUnnamed(rules, context.files, graph, roots);
      limitEntries(rules, context.files, roots);
      support.findRoots(context, graph, roots, rules);
      applyRules(rules, context, graph, roots);
      addGeneralRoots(context.files, graph, roots, rules);
    }
    return roots;
  }

  #spread(reach: Reach, without?: Tier): void {
    for (const symbol of this.roots.callbacks.keys()) if (!reach.has(symbol)) reach.addWithHolder(symbol);
    for (const tier of TIERS) if (tier !== without) for (const node of this.roots.tiers[tier].keys()) reach.add(node);
    reach.spread();
  }

  #addMentioned(reach: Reach): void {
    for (const file of this.#graph.files) {
      for (const symbol of this.#graph.program.symbolsIn(file)) {
        if (!reach.has(symbol) && isMentioned(this.#graph, symbol, this.isBundled(file))) reach.addIfPossible(symbol);
      }
    }
    reach.spread();
  }

  #addNamedFiles(): void {
    const graph = this.#graph;
    for (const file of graph.files) {
      const isLoaded = this.isLoaded(file);
      const hasDeadExport = this.#hasDeadExport(file);
      const isSpent = isLoaded && !hasDeadExport;
      const namer =
        isSpent && this.#deadReExports(file).length === 0
          ? undefined
          : this.fileNames.namer(file, (source) => this.#shareBundle(file, source));
      if (namer === undefined) continue;
      const reason = `${namer.source} names its file`;
      if (!namer.isLaunch && !namer.isForPages && !this.#isAccountedFor(file, namer.source))
        for (const symbol of this.#deadReExports(file))
          this.roots.doubt(symbol, `${namer.source} names ${baseName(file.path)}, which exports it`);
      if (isSpent) continue;
      const tier = file.role === 'test' ? 'test' : 'entry';
      if (namer.isForPages && file.facts.flags & FileFlag.RunsCode)
        this.roots.limitEntry(file, (name) => name === 'default', reason);
      // Whoever loads a module by its path may take anything from it; a compiled file is only part of a build.
      const isProgram = file.facts.flags & FileFlag.RunsCode && (namer.isLaunch || !hasDeadExport);
      if (isProgram || !graph.isDynamic(file)) this.roots.run(file, reason, tier);
      else if (isLoaded && importedIn(graph).has(file)) this.#addNamedModule(file, namer.source, reason);
      else this.roots.enter(file, reason, tier);
    }
  }

  /** A module that the code imports is named for many reasons: to mock it, to lint it, to measure it. */
  #addNamedModule(file: SourceFile, namer: string, reason: string): void {
    this.roots.useDefault(file, reason);
    if (!this.#isAccountedFor(file, namer)) this.roots.doubt(file, reason);
  }

  #isAccountedFor(file: SourceFile, namer: string): boolean {
    return namer === file.project?.manifest || this.#graph.program.fileAt(namer)?.role === 'test';
  }

  #deadReExports(file: SourceFile): SymbolId[] {
    const { program, evaluator } = this.#graph;
    if (file.facts.exports.length === 0 || !this.#graph.supportOf(file.language).offersReExports) return [];
    const exported = [...evaluator.resolverOf(file).moduleOf(file).exported()];
    return exported.filter((it) => !this.reach.has(it) && program.fileOf(it) !== file);
  }

  /** A folder is being scanned if code has its path, or has its name while nothing imports most of its files. */
  #addScannedFolders(): boolean {
    let isAdded = false;
    this.#loadingByName = undefined;
    const loadable = this.#graph.files.filter((file) => this.#graph.isDynamic(file));
    for (const files of groupBy(loadable, ({ path }) => folderOf(path)).values()) {
      const unloaded = files.filter((file) => !this.isLoaded(file));
      const namers =
        this.#scanned.has(files[0]!) || !files.some((it) => !this.isLoaded(it) || this.#hasDeadExport(it))
          ? []
          : this.scannersOf(files[0]!);
      const namer = namers.find(({ isPath, isConfig }) => unloaded.length * 2 >= files.length || (isPath && !isConfig));
      if (!namer) continue;
      for (const file of files) this.#addScannedFile(file, `${namer.source} names its folder`);
      this.#scanned.add(files[0]!);
      isAdded = true;
    }
    return isAdded;
  }

  #hasDeadExport(file: SourceFile): boolean {
    return file.facts.exports.length > 0 && this.#graph.program.topLevel(file).some((it) => !this.reach.has(it));
  }

  /** A file that is one class is scanned for that class. One that the code imports may be only a helper of the others. */
  #addScannedFile(file: SourceFile, reason: string): void {
    const graph = this.#graph;
    if (this.isLoaded(file) && (importedIn(graph).has(file) || file.role === 'test')) {
      this.roots.doubt(file, reason);
      return;
    }
    const isClass = exportedAs(graph, file, isDefault).some((it) => graph.program.definition(it).kind === 'class');
    if (isClass) this.roots.limitEntry(file, (name) => name === 'default', reason);
    this.roots.enter(file, reason);
  }
}
