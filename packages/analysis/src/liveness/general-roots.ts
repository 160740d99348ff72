// The roots that every language shares.
import { type Definition, DefinitionFlag, FileFlag } from '@reforge/parser/internal';
import { getsFindings, settingMatcher } from '../base/file-roles.ts';
import { globMatcher } from '../base/globs.ts';
import { joinPath } from '../base/paths.ts';
import { type FrameworkRule, matchersOf } from '../graph/framework-rule.ts';
import type { Graph } from '../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type Program, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import type { Roots, Tier } from '../graph/support.ts';
import { abstractMethodsIn, isAbstractMethod } from './abstract-methods.ts';
import { allSettings } from './declared-rules.ts';
import { lastPart } from './framework-rules.ts';
import { isNoHook, namedSubtypesIn } from './hooks.ts';
import { type OutsideBase, outsideBaseFinder } from './outside-bases.ts';

/** An error is there to be raised or caught, which takes its name. */
const ERROR_BASE = /(?:Error|Exception|Warning)$/;

/** `[scan] entry`: globs, and `file#symbol`. */
export function addConfiguredRoots(graph: Graph, roots: Roots): void {
  const { program, tree } = graph;
  const reason = 'reforge.toml lists it as an entry';
  for (const { entry, base } of allSettings(graph).flatMap(({ scan, base }) =>
    scan.entry.map((entry) => ({ entry, base })),
  )) {
    const [glob = '', name] = tree.has(joinPath(base, entry)) ? [entry] : entry.split(/#(?=[^#]*$)/);
    const isListed = settingMatcher([glob], base);
    const isNamed = globMatcher([lastPart(name ?? '')]);
    for (const file of graph.files.filter(({ path }) => isListed(path))) {
      if (name === undefined) roots.enter(file, reason);
      const symbols = name === undefined ? program.topLevel(file) : program.symbolsIn(file);
      for (const symbol of symbols) {
        const definition = program.definition(symbol);
        if (name === undefined ? definition.visibility !== 'private' : isNamed(definition.name))
          roots.use(symbol, reason);
      }
    }
  }
}

export function addGeneralRoots(
  files: readonly SourceFile[],
  graph: Graph,
  roots: Roots,
  rules: readonly FrameworkRule[],
): void {
  const { program, evaluator, hierarchy } = graph;
  const { outsideBase, onlyWraps } = graph.supportOf(files[0]!.language);
  const { isInertDecorator, isInertBase, isPlainBase } = matchersOf(rules);
  const basesOf = outsideBaseFinder(graph, rules);
  const activeBasesOf = (type: SymbolId) => basesOf(type).filter(({ name }) => !isInertBase(name));
  const inheritedBases = hierarchy.gather('ancestors', activeBasesOf);
  const callingBases = hierarchy.gather('relatives', activeBasesOf);
  const abstractMethods = abstractMethodsIn(files, graph, roots, rules);

  const isUsedByName = namedSubtypesIn(graph, files, (type) => inheritedBases(type).map(shownName));

  function addSymbol(symbol: SymbolId, tier: Tier): void {
    const definition = program.definition(symbol);
    const { kind, flags, decorators } = definition;
    const holder = evaluator.holderOf(symbol);
    if (flags & DefinitionFlag.Ignored)
      for (const it of [symbol, ...evaluator.ownMembers(symbol)]) roots.use(it, 'a comment says to keep it', tier);
    if (
      isInsideBody(program, symbol) ||
      isPartOfHolder(definition, holder === NO_SYMBOL ? undefined : program.definition(holder))
    ) {
      roots.callBack(symbol, 'it is part of what holds it');
      if (kind !== 'constructor') return;
    }
    const isStub = isAbstractMethod(graph, symbol) && abstractMethods.add(symbol);
    if (!isStub && kind !== 'constructor' && decorators.length > 0) addDecorated(symbol, decorators, tier);
    const bases = isTypeKind(kind) && outsideBase !== 'inert' ? inheritedBases(symbol) : [];
    const active = bases.map(shownName).filter((it) => !isPlainBase(it));
    const mayRegister = (base: string) => !ERROR_BASE.test(base) && !isUsedByName(base, symbol);
    const registrar = outsideBase === 'registers' ? active.find(mayRegister) : undefined;
    if (registrar) roots.use(symbol, `its outside base ${registrar} may register it`, tier);
    else if (active[0]) roots.doubt(symbol, `it extends ${active[0]}, through which a framework may find it`);
    if (flags & DefinitionFlag.Override && !hierarchy.isOverride(symbol))
      roots.callBack(symbol, 'it overrides something outside the repository');
    else if (holder !== NO_SYMBOL) addPossibleOverride(symbol, holder);
  }

  function addDecorated(symbol: SymbolId, decorators: readonly string[], tier: Tier): void {
    const unknown = decorators.filter((it) => !isInertDecorator(lastPart(it)));
    const registrar = unknown.find((it) => !onlyWraps?.(graph, lastPart(it)));
    if (registrar !== undefined) roots.use(symbol, `its decorator ${registrar} may register it`, tier);
    else if (unknown.length > 0) roots.doubt(symbol, `its decorator ${unknown[0]} may do more than wrap it`);
  }

  function addPossibleOverride(member: SymbolId, type: SymbolId): void {
    const { name, visibility, flags } = program.definition(member);
    const { marksOverrides, isDynamic, isStructural } = evaluator.resolverOf(program.fileOf(member)).semantics;
    if (marksOverrides && !(flags & DefinitionFlag.Override)) return;
    const bases = callingBases(type);
    if (bases.length === 0 || (flags & DefinitionFlag.Static && !isDynamic)) return;
    const isHidden = visibility === 'private' || (visibility === 'internal' && (isStructural || !marksOverrides));
    const caller = bases.find(({ calls }) => (calls ? calls(name) : !isHidden && !isNoHook(graph, member)));
    if (caller) roots.callBack(member, `its outside base ${shownName(caller)} may call it`);
    else if (!isHidden || (isDynamic && name.startsWith('_')))
      roots.doubt(member, `its outside base ${shownName(bases[0]!)} may call it`);
  }

  for (const file of files) {
    const { role } = file;
    if (!getsFindings(role)) {
      const reason = `its file is ${role === 'generated' || role === 'ignored' ? role : `${role} code`}`;
      roots.useAll(file, reason, role === 'fixture' ? 'test' : 'entry');
      continue;
    }
    if (role === 'test') roots.run(file, 'it is a test', 'test');
    else if (file.facts.flags & FileFlag.RunsCode) roots.run(file, 'its file runs statements at the top level');
    else if (!file.project) roots.run(file, 'its file belongs to no project, so it may be run directly');
    for (const symbol of program.symbolsIn(file)) addSymbol(symbol, role === 'test' ? 'test' : 'entry');
  }
}

export function isInsideBody(program: Program, symbol: SymbolId): boolean {
  for (let at = symbol; at !== NO_SYMBOL; at = program.parent(at))
    if (program.definition(at).flags & DefinitionFlag.Local) return true;
  return false;
}

function shownName({ name }: OutsideBase): string {
  return name || 'type';
}

/** What cannot be removed by itself, or is used without being named. */
function isPartOfHolder({ kind, flags }: Definition, holder: Definition | undefined): boolean {
  if (kind === 'field' || kind === 'constructor' || kind === 'impl') return true;
  if (flags & DefinitionFlag.Implicit) return true;
  if (flags & DefinitionFlag.Effect && (kind !== 'variable' || holder)) return true;
  return holder?.kind === 'interface' && kind === 'type';
}
