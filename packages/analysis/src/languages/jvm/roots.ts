// What the runtime, the build and a library's users reach in Kotlin and Java, beyond what rules can say.

import { DefinitionFlag, TOP_LEVEL } from '@reforge/parser/internal';
import { closure, derived } from '../../base/collections.ts';
import { mayBeImported } from '../../base/project.ts';
import { type FrameworkRule, matchersOf } from '../../graph/framework-rule.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { takesArguments } from '../../graph/resolve/selection.ts';
import { apiTierOf, type LanguageContext, type Roots } from '../../graph/support.ts';
import { supertypeNames } from '../../liveness/framework-rules.ts';
import { isNoHook } from '../../liveness/hooks.ts';
import { outsideBaseFinder } from '../../liveness/outside-bases.ts';
import { addNamedProperties } from './beans.ts';
import { addLoadedClasses } from './class-loading.ts';
import { propertyNames } from './jvm-names.ts';
import type { Module } from './modules.ts';
import { parameterAnnotations } from './parameter-annotations.ts';
import { addReflectionRoots } from './reflection.ts';
import { addResourceRoots } from './resources.ts';
import { isScript } from './source-sets.ts';
import { RUNNER_ANNOTATION, TEST_CLASS } from './testing.ts';

const RETURNS_NOTHING = /\bvoid\s+\w+\s*\(|\bfun\b[^(]*\(\s*\)\s*\{/;
/** Kotlin calls a Java method of such a name without naming it. */
const CONVENTION =
  /^(?:invoke|iterator|hasNext|next|compareTo|rangeTo|inc|dec|not|unary\w+|component\d+|[gs]etValue|contains|plus|minus)$/;

export function findRoots(
  context: LanguageContext<Module>,
  graph: Graph,
  roots: Roots,
  rules: readonly FrameworkRule[],
): void {
  const { isInertDecorator, isPlainDecorator } = matchersOf(rules);
  for (const file of context.files) {
    if (isScript(file.path)) addScript(file, graph, roots);
    else if (file.role === 'source' && mayBeImported(file.project))
      roots.enter(file, 'it is public API', apiTierOf(file.project));
    if (file.language === 'kotlin') addOperators(file, graph, roots);
    addUnmarkedTests(file, graph, roots);
    doubtSuppressed(file, graph, roots);
    for (const { method, name } of parameterAnnotations(file))
      if (!isInertDecorator(name) && !isPlainDecorator(name))
        roots.doubt(method, `the annotation ${name} of its parameter may register it`);
    if (file.role === 'test') addCompileChecks(file, graph, roots);
  }
  addUnmarkedOverrides(context, graph, roots, rules);
  addNamedProperties(context, graph, roots);
  addReflectionRoots(context, graph, roots);
  addLoadedClasses(context, graph, roots);
  addResourceRoots(context, graph, roots);
}

/** Declaring a property is how a build script registers a task or takes a setting. */
function addScript(file: SourceFile, { program }: Graph, roots: Roots): void {
  roots.run(file, 'it is a script');
  for (const symbol of program.topLevel(file)) {
    if (program.definition(symbol).kind === 'variable') roots.use(symbol, 'its script runs it');
  }
}

/** An extension operator needs no import in its own package, so nothing may show that its file is used. */
function addOperators(file: SourceFile, { program }: Graph, roots: Roots): void {
  for (const symbol of program.topLevel(file)) {
    const { flags, visibility } = program.definition(symbol);
    if (flags & DefinitionFlag.Implicit && visibility !== 'private') {
      roots.use(symbol, 'it can be used without being named', file.role === 'test' ? 'test' : 'entry');
    }
  }
}

/** Whoever silences an editor's warning of unused code may know of a use that no tool sees. */
function doubtSuppressed(file: SourceFile, { program }: Graph, roots: Roots): void {
  for (const directive of file.facts.directives.filter((it) => it.startsWith('unused '))) {
    const index = Number(directive.slice('unused '.length));
    const marked = index === TOP_LEVEL ? program.topLevel(file) : [file.firstSymbol + index];
    for (const symbol of closure(marked, (it) => program.children(it)))
      roots.doubt(symbol, 'an annotation suppresses the warning that it is unused');
  }
}

/** A test class that nothing runs, or a method that takes and returns nothing, shows that an API compiles. */
function addCompileChecks(file: SourceFile, { program, texts }: Graph, roots: Roots): void {
  const reason = 'it is a check for the compiler';
  let text: string | undefined;
  for (const symbol of program.symbolsIn(file)) {
    const { kind, name, visibility, decorators, start, signatureEnd } = program.definition(symbol);
    if (visibility === 'private') continue;
    if (kind === 'class' && TEST_CLASS.test(name)) roots.use(symbol, reason, 'test');
    if (kind !== 'method' || decorators.some((it) => RUNNER_ANNOTATION.test(it)) || !takesArguments(program, symbol, 0))
      continue;
    text ??= texts.read(file.path);
    if (RETURNS_NOTHING.test(text.slice(start, signatureEnd + 2))) roots.callBack(symbol, reason);
  }
}

function marksTests({ program }: Graph, type: SymbolId): boolean {
  return [type, ...program.children(type)].some((it) =>
    program.definition(it).decorators.some((name) => RUNNER_ANNOTATION.test(name)),
  );
}

const hasTests = derived((graph: Graph) => graph.hierarchy.some('ancestors', (type) => marksTests(graph, type)));

/** Tests that no annotation of their own marks: inherited ones, and those found by their name. */
function addUnmarkedTests(file: SourceFile, graph: Graph, roots: Roots): void {
  const { program, hierarchy } = graph;
  for (const symbol of program.symbolsIn(file)) {
    const { kind, name, decorators, visibility } = program.definition(symbol);
    const parent = program.parent(symbol);
    if (kind === 'class') {
      const isNamedSo = file.role === 'test' && TEST_CLASS.test(name) && hierarchy.meetsOutsideBase(symbol);
      if (isNamedSo || hierarchy.parents(symbol).some(hasTests(graph))) roots.use(symbol, 'it inherits tests', 'test');
    } else if (kind === 'method' && decorators.some((it) => it.endsWith('MethodSource'))) {
      const holders = [parent, ...program.children(parent, 'Companion')];
      for (const factory of holders.flatMap((it) => program.children(it, name)))
        roots.callBack(factory, 'it supplies the test of its name');
    } else if (kind === 'method' && name.startsWith('test') && visibility === 'public' && parent !== NO_SYMBOL) {
      const isRun =
        file.role === 'test' ? !marksTests(graph, parent) : supertypeNames(graph, parent).includes('TestCase');
      if (isRun) roots.use(symbol, 'its name makes it a test', 'test');
    }
  }
}

/** Java does not need `@Override`, and a class that has it on one method may well lack it on the next. */
function addUnmarkedOverrides(
  { files }: LanguageContext<Module>,
  graph: Graph,
  roots: Roots,
  rules: readonly FrameworkRule[],
): void {
  const { program, hierarchy } = graph;
  const hasKotlin = files.some(({ language }) => language === 'kotlin');
  const outsideBases = hierarchy.gather('relatives', outsideBaseFinder(graph, rules));
  for (const type of files.flatMap((file) => (file.language === 'java' ? program.symbolsIn(file) : []))) {
    if (!isTypeKind(program.definition(type).kind)) continue;
    const bases = outsideBases(type).filter(({ name }) => name !== '' && !matchersOf(rules).isInertBase(name));
    for (const member of program.children(type)) {
      const { kind, name, flags, visibility } = program.definition(member);
      if (kind !== 'method' || flags & DefinitionFlag.Static || visibility === 'private') continue;
      if (hasKotlin && (CONVENTION.test(name) || overridesProperty(graph, type, name)))
        roots.callBack(member, 'Kotlin can call it without naming it');
      if (bases.length === 0 || visibility === 'internal') continue;
      const caller = bases.find(({ calls }) => calls?.(name) ?? !isNoHook(graph, member));
      if (caller) roots.callBack(member, `its outside base ${caller.name} may call it`);
      else roots.doubt(member, `its outside base ${bases[0]!.name} may call it`);
    }
  }
}

function overridesProperty({ program, hierarchy }: Graph, type: SymbolId, method: string): boolean {
  const properties = propertyNames(method).filter((it) => program.byName.has(it));
  const bases =
    properties.length > 0 ? hierarchy.ancestors(type).filter((it) => program.fileOf(it).language === 'kotlin') : [];
  return bases.some((base) => properties.some((name) => program.children(base, name).length > 0));
}
