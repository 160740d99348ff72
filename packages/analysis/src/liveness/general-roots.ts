// The roots that every language shares.
import { type Definition, DefinitionFlag, FileFlag } from '@reforge/parser';
import { memoize } from '../base/collections.ts';
import { getsFindings, settingMatcher } from '../base/file-roles.ts';
import { globMatcher } from '../base/globs.ts';
import { joinPath } from '../base/paths.ts';
import type { FrameworkRule } from '../graph/framework-rule.ts';
import type { Graph } from '../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import type { GraphSupport, Roots } from '../graph/support.ts';
import { allSettings } from './declared-rules.ts';
import { lastPart } from './framework-rules.ts';
import { type OutsideBase, outsideBaseFinder } from './outside-bases.ts';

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

export class GeneralRoots {
  readonly #graph: Graph;
  readonly #roots: Roots;
  readonly #support: GraphSupport;
  readonly #isInertDecorator: (name: string) => boolean;
  readonly #isInertBase: (name: string) => boolean;
  readonly #isPlainBase: (name: string) => boolean;
  readonly #inheritedBases: (type: SymbolId) => readonly OutsideBase[];
  /** The outside bases that may call a type's methods. */
  readonly #callingBases: (type: SymbolId) => readonly OutsideBase[];

  constructor(graph: Graph, roots: Roots, support: GraphSupport, rules: readonly FrameworkRule[]) {
    this.#graph = graph;
    this.#roots = roots;
    this.#support = support;
    const basesOf = outsideBaseFinder(
      graph,
      rules.flatMap((rule) => rule.knownBases ?? []),
    );
    const activeBasesOf = (type: SymbolId) => basesOf(type).filter(({ name }) => !this.#isInertBase(name));
    this.#inheritedBases = graph.hierarchy.gather('ancestors', activeBasesOf);
    this.#callingBases = graph.hierarchy.gather('relatives', activeBasesOf);
    this.#isInertDecorator = memoize(globMatcher(rules.flatMap((rule) => rule.inertDecorators ?? [])));
    this.#isInertBase = memoize(globMatcher(rules.flatMap((rule) => rule.inertBases ?? [])));
    this.#isPlainBase = globMatcher(rules.flatMap((rule) => rule.plainBases ?? []));
  }

  add(file: SourceFile): void {
    const roots = this.#roots;
    const symbols = this.#graph.program.symbolsIn(file);
    if (!getsFindings(file.role)) {
      const tier = file.role === 'fixture' ? 'test' : 'entry';
      const reason = `its file is ${file.role === 'generated' || file.role === 'ignored' ? file.role : `${file.role} code`}`;
      roots.run(file, reason, tier);
      for (const symbol of symbols) roots.use(symbol, reason, tier);
      return;
    }
    if (file.role === 'test') roots.run(file, 'it is a test', 'test');
    else if (file.facts.flags & FileFlag.RunsCode) roots.run(file, 'its file runs statements at the top level');
    else if (!file.project) roots.run(file, 'its file belongs to no project, so it may be run directly');
    for (const symbol of symbols) this.#addSymbol(file, symbol);
  }

  #addSymbol(file: SourceFile, symbol: SymbolId): void {
    const { program, evaluator } = this.#graph;
    const roots = this.#roots;
    const definition = program.definition(symbol);
    const holder = evaluator.holderOf(symbol);
    const tier = file.role === 'test' ? 'test' : 'entry';
    if (definition.flags & DefinitionFlag.Ignored) {
      for (const it of [symbol, ...evaluator.ownMembers(symbol)]) roots.use(it, 'a comment says to keep it', tier);
    }
    if (
      this.#isInsideBody(symbol) ||
      isPartOfHolder(definition, holder === NO_SYMBOL ? undefined : program.definition(holder))
    ) {
      roots.callBack(symbol, 'it is part of what holds it');
      if (definition.kind !== 'constructor') return;
    }
    const decorator = definition.decorators.find((it) => !this.#isInertDecorator(lastPart(it)));
    if (decorator !== undefined && definition.kind !== 'constructor')
      roots.use(symbol, `its decorator ${decorator} may register it`, tier);
    if (isTypeKind(definition.kind)) this.#addOutsideSubtype(symbol, tier);
    if (definition.flags & DefinitionFlag.Override && !this.#graph.hierarchy.isOverride(symbol)) {
      roots.callBack(symbol, 'it overrides something outside the repository');
    } else if (holder !== NO_SYMBOL) {
      this.#addPossibleOverride(file, symbol, holder);
    }
  }

  #isInsideBody(symbol: SymbolId): boolean {
    const { program } = this.#graph;
    for (let at = symbol; at !== NO_SYMBOL; at = program.parent(at))
      if (program.definition(at).flags & DefinitionFlag.Local) return true;
    return false;
  }

  #addOutsideSubtype(type: SymbolId, tier: 'test' | 'entry'): void {
    if (this.#support.outsideBase === 'inert') return;
    const base = this.#inheritedBases(type)
      .map(shownName)
      .find((it) => !this.#isPlainBase(it));
    if (base === undefined) return;
    if (this.#support.outsideBase === 'registers')
      this.#roots.use(type, `its outside base ${base} may register it`, tier);
    else this.#roots.doubt(type, `it extends ${base}, through which a framework may find it`);
  }

  #addPossibleOverride(file: SourceFile, member: SymbolId, type: SymbolId): void {
    const { name, visibility, flags } = this.#graph.program.definition(member);
    const { marksOverrides, isDynamic, isStructural } = this.#graph.evaluator.resolverOf(file).semantics;
    if (marksOverrides && !(flags & DefinitionFlag.Override)) return;
    const bases = this.#callingBases(type);
    if (bases.length === 0 || (flags & DefinitionFlag.Static && !isDynamic)) return;
    const isHidden = visibility === 'private' || (visibility === 'internal' && (isStructural || !marksOverrides));
    const caller = bases.find(({ calls }) => (calls ? calls(name) : !isHidden));
    if (caller) this.#roots.callBack(member, `its outside base ${shownName(caller)} may call it`);
    else if (!isHidden || (isDynamic && name.startsWith('_')))
      this.#roots.doubt(member, `its outside base ${shownName(bases[0]!)} may call it`);
  }
}

function shownName({ name }: OutsideBase): string {
  return name || 'type';
}

/** What cannot be removed by itself, or is used without being named. */
function isPartOfHolder({ kind, flags }: Definition, holder: Definition | undefined): boolean {
  if (kind === 'field' || kind === 'constructor' || kind === 'impl') return true;
  if (flags & DefinitionFlag.Implicit || (holder && flags & DefinitionFlag.Abstract && kind === 'method')) return true;
  if (flags & DefinitionFlag.Effect && (kind !== 'variable' || holder)) return true;
  return holder?.kind === 'interface' && kind === 'type';
}
