// Applies the framework rules that a repository's dependencies and files turn on.
import { commandsOf } from '../commands/find-commands.ts';
import type { Graph } from '../graph/graph.ts';
import type { FrameworkRule, SymbolPattern } from '../languages/framework-rule.ts';
import type { LanguageContext, Roots } from '../languages/support.ts';
import { settingMatcher } from '../repository/file-roles.ts';
import type { FileTree } from '../repository/file-tree.ts';
import { globMatcher } from '../repository/globs.ts';
import { baseName, relativeTo } from '../repository/paths.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../resolve/program.ts';

export function enabledRules(rules: readonly FrameworkRule[], context: LanguageContext): FrameworkRule[] {
  const { tree, projects, files: sources } = context;
  const packages = new Set(projects.flatMap(({ dependencies }) => dependencies.map(({ name }) => name)));
  for (const { facts } of sources) for (const { specifier } of facts.imports) packages.add(specifier);
  for (const { program } of commandsOf(tree)) packages.add(program);
  const names = [...packages];
  const files = fileFinder(tree);
  return rules.filter(({ enabledBy }) => {
    if (!enabledBy) return true;
    if (enabledBy.packages && names.some(globMatcher(enabledBy.packages))) return true;
    return enabledBy.files?.some(files) || (enabledBy.when?.(context) ?? false);
  });
}

/** Whether some path ends as a glob says. Most globs end in a plain name, which is looked up. */
function fileFinder(tree: FileTree): (glob: string) => boolean {
  const names = [...new Set(tree.paths.map(baseName))];
  return (glob) => {
    const last = baseName(glob);
    const paths = (/[*?{[]/.test(last) ? names.filter(globMatcher([last])) : [last]).flatMap((it) => tree.named(it));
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
    for (const file of context.files) {
      const tier = file.role === 'test' ? 'test' : 'entry';
      if (isEntry(file)) roots.enter(file, `${rule.name} loads its file`, tier);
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
  fitsSymbol(symbol: SymbolId): boolean;
}

function matching(file: SourceFile, patterns: CompiledPattern[]): SymbolId[] {
  const found: SymbolId[] = [];
  for (const { fitsFile, fitsSymbol } of patterns) {
    if (!fitsFile(file)) continue;
    const end = file.firstSymbol + file.facts.definitions.length;
    for (let symbol = file.firstSymbol; symbol < end; symbol++) if (fitsSymbol(symbol)) found.push(symbol);
  }
  return found;
}

export function fileMatcher(globs: readonly string[], base?: string): (file: SourceFile) => boolean {
  if (base !== undefined) {
    const isListed = settingMatcher(globs, base);
    return ({ path }) => isListed(path);
  }
  const matches = globMatcher(globs);
  return (file) => globs.length > 0 && matches(relativeTo(file.project?.root ?? '', file.path));
}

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
  return { fitsFile: pattern.files ? fileMatcher(pattern.files) : () => true, fitsSymbol };
}
