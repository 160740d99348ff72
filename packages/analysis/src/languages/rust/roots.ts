// What Cargo, the test harness and the compiler use without any code naming it.
import { type Definition, DefinitionFlag, Op, Want } from '@reforge/parser/internal';
import { matchersOf } from '../../graph/framework-rule.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf, symbolsOf } from '../../graph/resolve/values.ts';
import type { LanguageContext, Roots, Tier } from '../../graph/support.ts';
import { lastPart } from '../../liveness/framework-rules.ts';
import { addGeneratedUses } from './generated-uses.ts';
import { doubtMacroUses } from './macro-uses.ts';
import type { Package } from './manifests.ts';
import { addPublicApi } from './public-api.ts';
import { resolverOf } from './resolver.ts';
import type { RustRule } from './rule.ts';

const ALLOWS_DEAD_CODE = 'allow(dead_code)';

export function findRoots(
  context: LanguageContext<Package>,
  graph: Graph,
  roots: Roots,
  rules: readonly RustRule[],
): void {
  const resolver = resolverOf(graph, context.files[0]!);
  for (const { root, kind } of resolver.tree.crates) {
    const tier = kind === 'test' || kind === 'bench' ? 'test' : 'entry';
    roots.run(root, `it is the root of a ${kind} crate`, tier);
    if (kind === 'lib') continue;
    const mains = symbolsOf(resolver.moduleOf(root).member('main', Want.Callable));
    for (const main of mains) roots.use(main, 'it is where a program starts', tier);
    for (const symbol of kind === 'bin' && mains.length === 0 ? graph.program.topLevel(root) : [])
      roots.doubt(symbol, 'its program has no main, so whatever supplies one may use it');
  }
  addPublicApi(context, graph, roots);
  addGeneratedUses(context, graph, roots);
  doubtMacroUses(context, graph, roots, rules);
  addItemRoots(context.files, graph, roots, rules);
}

function addItemRoots(files: readonly SourceFile[], graph: Graph, roots: Roots, rules: readonly RustRule[]): void {
  const { program, evaluator } = graph;
  const calledNames = new Set<string>();

  const resolver = resolverOf(graph, files[0]!);
  const isInert = matchersOf(rules).isInertDecorator;
  const testAttributes = rules.flatMap((it) => it.testAttributes ?? []);
  for (const { expressions } of files) {
    for (let expr = 0; expr < expressions.count; expr++) {
      if (expressions.op(expr) === Op.Member && expressions.want(expr) !== Want.Value)
        calledNames.add(expressions.name(expr));
    }
  }

  function addFile(file: SourceFile): void {
    const { tree } = resolver;
    const crates = tree.cratesOf(file);
    const isStray = tree.isStray(file);
    if (crates.length === 0) roots.doubtIfUnloaded(file, 'it lies outside every crate, where another tool may read it');
    const isCompilerInput = file.role === 'test' && file.project && !crates.some(({ owner }) => owner);
    const isAllowed = file.facts.directives.includes(ALLOWS_DEAD_CODE) || tree.isUnder(file, ALLOWS_DEAD_CODE);
    const isTestRoot = crates.some(({ kind, root }) => kind === 'test' && root === file);
    const tier = file.role === 'test' || tree.isUnder(file, 'cfg(test)') ? 'test' : 'entry';
    for (const symbol of program.symbolsIn(file)) {
      const { kind, visibility } = program.definition(symbol);
      const keeper = keeperAround(symbol);
      if (isCompilerInput) roots.use(symbol, 'its file is no test target, so a test may compile it', 'test');
      else if (keeper !== undefined) roots.callBack(symbol, `it stands under ${keeper}`);
      else if (isAllowed || allowsDeadCode(symbol)) roots.doubt(symbol, `it stands under ${ALLOWS_DEAD_CODE}`);
      else if (isTestRoot && kind === 'function' && visibility === 'public')
        roots.doubt(symbol, 'compiling it may be the test');
      addSymbol(symbol, tier, isStray && file.role !== 'test');
    }
  }

  function addSymbol(symbol: SymbolId, tier: Tier, isStray: boolean): void {
    const definition = program.definition(symbol);
    const { name, kind, decorators } = definition;
    const isTest = decorators.some((it) => testAttributes.includes(lastPart(it)));
    if (isTest || (kind === 'module' && decorators.includes('cfg(test)'))) {
      if (!isStray) roots.use(symbol, 'it is a test', 'test');
    } else if (kind === 'module') {
      roots.callBack(symbol, 'it is a module, whose items are judged one by one');
    } else if (kind === 'impl') {
      addImpl(symbol, isStray ? undefined : tier);
    } else if (name.startsWith('_')) {
      roots.callBack(symbol, 'its name says that it is unused on purpose');
    } else if (kind === 'variable' && !/^[A-Z]/.test(name)) {
      roots.doubt(symbol, 'a pattern or a format string may use it, where its lower-case name looks like a local');
    } else if (isProvidedMethod(symbol, definition) && calledNames.has(name)) {
      roots.doubt(symbol, 'a call of that name may mean it, depending on the traits in scope');
    }
  }

  /** `tier` is undefined if the block is in no crate. */
  function addImpl(block: SymbolId, tier: Tier | undefined): void {
    const file = program.fileOf(block);
    const holder = evaluator.holderOf(block);
    const isForOutside = holder === NO_SYMBOL || program.fileOf(holder).role === 'prelude';
    if (tier && holder !== NO_SYMBOL && isForOutside) roots.use(block, 'it is an impl for a standard type', tier);
    const traits = file.expressions
      .items(program.definition(block).supertypes)
      .flatMap((it) => optionsOf(evaluator.evaluate(file, it)))
      .flatMap((it) => (it.kind === 'object' && program.fileOf(it.symbol).role !== 'prelude' ? it.symbol : []));
    for (const member of program.children(block)) {
      const { name, flags } = program.definition(member);
      if (!(flags & DefinitionFlag.Override) || (traits.length > 0 && !isForOutside)) continue;
      roots.callBack(member, 'it implements a trait');
      for (const declared of traits.flatMap((trait) => program.children(trait, name)))
        roots.callBack(declared, 'it is implemented for an outside type');
    }
  }

  function isProvidedMethod(symbol: SymbolId, { kind }: Definition): boolean {
    return kind === 'method' && program.definition(program.parent(symbol)).kind === 'interface';
  }

  /** The attribute is put on code that is kept for a reason, and as often only to silence the compiler. */
  function allowsDeadCode(symbol: SymbolId): boolean {
    for (let at = symbol; at !== NO_SYMBOL; at = program.parent(at))
      if (program.definition(at).decorators.includes(ALLOWS_DEAD_CODE)) return true;
    return false;
  }

  /** An attribute on an impl, a trait or a module may register all that is in it, as `#[pymethods]` does. */
  function keeperAround(symbol: SymbolId): string | undefined {
    for (let at = program.parent(symbol); at !== NO_SYMBOL; at = program.parent(at)) {
      const { kind, decorators } = program.definition(at);
      const keeper = decorators.find((it) => !isInert(lastPart(it)));
      if (keeper !== undefined && (kind === 'impl' || kind === 'interface' || kind === 'module')) return keeper;
    }
    return undefined;
  }

  for (const file of files) addFile(file);
}
