// Applies the framework rules that a repository's dependencies and files turn on.
import { EMPTY } from '@reforge/parser/internal';
import { derived, memoize } from '../base/collections.ts';
import { settingMatcher } from '../base/file-roles.ts';
import type { FileTree } from '../base/file-tree.ts';
import { globFinder, globMatcher } from '../base/globs.ts';
import { baseName, relativeTo } from '../base/paths.ts';
import type { FrameworkRule, SymbolPattern } from '../graph/framework-rule.ts';
import type { Graph } from '../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import type { LanguageContext, Roots } from '../graph/support.ts';
import { commandsOf } from './commands/find-commands.ts';
import { unnamedAmong } from './offered-names.ts';
import type { RootSet } from './root-set.ts';
import { scopeOf } from './rule-scopes.ts';

export function enabledRules(rules: readonly FrameworkRule[], context: LanguageContext): FrameworkRule[] {
  const { tree, projects, files: sources } = context;
  const packages = new Set(projects.flatMap(({ dependencies }) => dependencies.map(({ name }) => name)));
  for (const { facts } of sources) for (const { specifier } of facts.imports) packages.add(specifier);
  for (const { program } of commandsOf(context)) packages.add(program);
  const packagesLike = globFinder(packages);
  const files = fileFinder(tree);
  return rules.filter(({ enabledBy }) => {
    if (!enabledBy) return true;
    if (enabledBy.packages?.some((it) => packagesLike(it).length > 0)) return true;
    return enabledBy.files?.some(files) || (enabledBy.when?.(context) ?? false);
  });
}

/** Whether some path ends as a glob says. Most globs end in a plain name, which is looked up. */
function fileFinder(tree: FileTree): (glob: string) => boolean {
  const namesLike = globFinder(tree.paths.map(baseName));
  return (glob) => {
    const last = baseName(glob);
    const paths = (/[*?{[]/.test(last) ? namesLike(last) : [last]).flatMap((it) => tree.named(it));
    return paths.length > 0 && paths.some(globMatcher([`**/${glob}`]));
  };
}

/** Call before any of the files is entered. */
export function limitEntries(rules: readonly FrameworkRule[], files: readonly SourceFile[], roots: Roots): void {
  for (const { name, readsOnly, base } of rules) {
    if (!readsOnly) continue;
    const isRead = globMatcher(readsOnly.exports);
    for (const file of files.filter(fileMatcher(readsOnly.files, base))) {
      if (file.facts.exports.some((it) => isRead(it.name)))
        roots.limitEntry(file, isRead, `${name} loads its file, though it is not known to read this export`);
    }
  }
}

/** Call before any of the files is entered. */
export function withholdUnnamed(
  rules: readonly FrameworkRule[],
  files: readonly SourceFile[],
  graph: Graph,
  roots: RootSet,
): void {
  for (const { name, offers } of rules) {
    if (!offers) continue;
    const patterns = offers.map((pattern) => compile(graph, pattern));
    for (const symbol of unnamedAmong(
      graph,
      files,
      files.flatMap((it) => matching(it, patterns)),
    )) {
      roots.unnamed.add(symbol);
      roots.doubt(symbol, `${name} offers it by a name, which could be put together or be kept elsewhere`);
    }
  }
}

export function applyRules(
  rules: readonly FrameworkRule[],
  context: LanguageContext,
  graph: Graph,
  roots: Roots,
): void {
  for (const rule of rules) {
    const isEntry = fileMatcher(rule.entryFiles ?? [], rule.base);
    const runs = fileMatcher(rule.runFiles ?? []);
    const entries = (rule.entries ?? []).map((pattern) => compile(graph, pattern));
    const callbacks = (rule.callbacks ?? []).map((pattern) => compile(graph, pattern));
    rule.findRoots?.(context, graph, roots);
    if (!rule.entryFiles && !rule.runFiles && entries.length + callbacks.length === 0) continue;
    const isInScope = scopeOf(rule, context);
    for (const file of context.files) {
      const tier = file.role === 'test' ? 'test' : 'entry';
      if (isEntry(file) && isInScope(file)) roots.enter(file, `${rule.name} loads its file`, tier);
      else if (isEntry(file)) roots.doubt(file, `${rule.name}, which another project uses, would load its file`);
      if (runs(file)) roots.run(file, `${rule.name} runs its file`, tier);
      for (const symbol of matching(file, entries)) roots.use(symbol, `${rule.name} uses it`, tier);
      for (const symbol of matching(file, callbacks)) roots.callBack(symbol, `${rule.name} calls it`);
    }
  }
}

/** The part of a dotted or `::` name by which rules know it. */
export function lastPart(name: string): string {
  return name.slice(Math.max(name.lastIndexOf('.'), name.lastIndexOf(':')) + 1);
}

/** The names of a type's direct supertypes as they are written, with a renamed import taken back to its own name. */
export function supertypeNames({ program }: Graph, type: SymbolId): string[] {
  const { expressions, facts } = program.fileOf(type);
  return expressions.items(program.definition(type).supertypes).map((supertype) => {
    const written = expressions.path(supertype);
    return (
      facts.imports.find(({ alias, name }) => alias === written && name && name !== 'default')?.name ??
      lastPart(written)
    );
  });
}

interface CompiledPattern {
  fitsFile(file: SourceFile): boolean;
  /** Those of a file's symbols that are worth a look. */
  candidatesIn(file: SourceFile): readonly SymbolId[];
  fitsSymbol(symbol: SymbolId): boolean;
}

function matching(file: SourceFile, patterns: CompiledPattern[]): SymbolId[] {
  const found: SymbolId[] = [];
  for (const { fitsFile, candidatesIn, fitsSymbol } of patterns) {
    const candidates = candidatesIn(file);
    if (candidates.length === 0 || !fitsFile(file)) continue;
    for (const symbol of candidates) if (fitsSymbol(symbol)) found.push(symbol);
  }
  return found;
}

/** Most patterns ask for a decorator or a supertype, which few symbols have. */
const symbolsByTrait = derived(({ program, hierarchy, evaluator }: Graph) => {
  const all = memoize((file: SourceFile) => program.symbolsIn(file));
  const having = (test: (symbol: SymbolId) => boolean) => memoize((file: SourceFile) => all(file).filter(test));
  const isSubtype = (it: SymbolId) => program.definition(it).supertypes !== EMPTY || hierarchy.parents(it).length > 0;
  const isInSubtype = (it: SymbolId) => evaluator.holderOf(it) !== NO_SYMBOL && isSubtype(evaluator.holderOf(it));
  return {
    all,
    decorated: having((it) => program.definition(it).decorators.length > 0),
    subtypes: having(isSubtype),
    inSubtypes: having(isInSubtype),
  };
});

function traitOf({ decorators, supertypes, holder }: SymbolPattern) {
  if (decorators) return 'decorated';
  if (supertypes) return 'subtypes';
  return holder?.supertypes ? 'inSubtypes' : 'all';
}

export function fileMatcher(globs: readonly string[], base?: string): (file: SourceFile) => boolean {
  if (base !== undefined) {
    const isListed = settingMatcher(globs, base);
    return ({ path }) => isListed(path);
  }
  const matches = globMatcher(globs);
  return (file) => globs.length > 0 && matches(pathInProject(file));
}

const pathInProject = derived(({ project, path }: SourceFile) => relativeTo(project?.root ?? '', path));

function compile(graph: Graph, pattern: SymbolPattern): CompiledPattern {
  const { program, hierarchy, evaluator } = graph;
  const [isName, isDecorator, isSupertype] = [pattern.names, pattern.decorators, pattern.supertypes].map(
    (globs) => globs && globMatcher(globs),
  );
  const hasSupertype = isSupertype && hierarchy.some('ancestors', (it) => supertypeNames(graph, it).some(isSupertype));
  const holderPattern = pattern.holder && compile(graph, pattern.holder);
  const holderFits = new Map<SymbolId, boolean>([[NO_SYMBOL, false]]);
  const fitsSymbol = (symbol: SymbolId) => {
    const { name, kind, decorators } = program.definition(symbol);
    if (pattern.kinds && !pattern.kinds.includes(kind)) return false;
    if (isDecorator && !decorators.some((it) => isDecorator(lastPart(it)))) return false;
    if (isName && !isName(name)) return false;
    if (hasSupertype && !hasSupertype(symbol)) return false;
    if (!holderPattern) return true;
    const holder = evaluator.holderOf(symbol);
    if (!holderFits.has(holder))
      holderFits.set(holder, holderPattern.fitsFile(program.fileOf(holder)) && holderPattern.fitsSymbol(holder));
    return holderFits.get(holder)!;
  };
  const fitsFile = pattern.files ? fileMatcher(pattern.files) : () => true;
  return { fitsFile, candidatesIn: symbolsByTrait(graph)[traitOf(pattern)], fitsSymbol };
}
