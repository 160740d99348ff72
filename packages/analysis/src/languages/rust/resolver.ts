// The module, scope and visibility rules of Rust.
import {
  CALLED,
  DefinitionFlag,
  EMPTY,
  type Expr,
  type Expressions,
  NOTHING,
  Op,
  TOP_LEVEL,
  Want,
} from '@reforge/parser/internal';
import { memoize } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Evaluation, ImportTarget, Resolver, Semantics } from '../../graph/resolve/resolver.ts';
import { takesArguments } from '../../graph/resolve/selection.ts';
import {
  BY_NAME,
  type ModuleValue,
  type Option,
  UNKNOWN_VALUE,
  union,
  unionOf,
  type Value,
} from '../../graph/resolve/values.ts';
import type { LanguageContext } from '../../graph/support.ts';
import { CrateGraph } from './crate-graph.ts';
import { ImportTargets } from './import-targets.ts';
import type { Package } from './manifests.ts';
import { LentMembers } from './members.ts';
import { ModuleTree } from './module-tree.ts';
import { Names } from './names.ts';
import { Outside } from './outside.ts';
import { NAMESPACES } from './scope.ts';

const SEMANTICS: Semantics = {
  isDynamic: false,
  isStructural: false,
  hasOverloads: false,
  separatesCallables: true,
  marksOverrides: true,
  hasSmartPointers: true,
  callMember: CALLED,
};

export function resolverOf({ evaluator }: Graph, file: SourceFile): RustResolver {
  return evaluator.resolverOf(file) as RustResolver;
}

export class RustResolver implements Resolver {
  readonly semantics = SEMANTICS;
  readonly tree: ModuleTree;
  readonly crates: CrateGraph;
  readonly #evaluation: Evaluation;
  readonly #outside: Outside;
  readonly #names: Names;
  readonly #lent: LentMembers;
  readonly #targets: ImportTargets;

  /** What a leading `::` stands for. */
  readonly #allCrates = memoize(
    (file: SourceFile): ModuleValue => ({
      kind: 'module',
      member: (name, want) => this.#names.absolute(file, name, want),
      exported: () => [],
    }),
  );

  constructor(context: LanguageContext<Package>, evaluation: Evaluation) {
    this.#evaluation = evaluation;
    this.tree = new ModuleTree(context);
    this.crates = new CrateGraph(context, this.tree);
    this.#outside = new Outside(evaluation, context.files[0]!);
    this.#names = new Names(evaluation.program, this.tree, this.crates, this.#outside);
    this.#targets = new ImportTargets(evaluation.program, this.tree, this.crates, this.#names);
    this.#lent = new LentMembers(evaluation, context.files, this.#outside);
  }

  importTarget(file: SourceFile, index: number): ImportTarget {
    return this.#targets.find(file, index);
  }

  importValue(file: SourceFile, index: number): Value {
    return unionOf(NAMESPACES.map((namespace) => this.#names.imported(file, index, namespace))) ?? UNKNOWN_VALUE;
  }

  /** What no scope has was declared by a macro, or comes from an outside glob. */
  lookup(file: SourceFile, name: string, want: number, receivers: Expr): Value {
    if (file.role === 'prelude') return this.#outside.builtin(name) ?? UNKNOWN_VALUE;
    if (name === '::') return this.#allCrates(file);
    const { expressions } = file;
    // The parser wraps the scope's definition in a function.
    const owner =
      receivers === EMPTY ? TOP_LEVEL : expressions.definitionIndex(expressions.result(expressions.head(receivers)));
    const found = this.#names.lookup(this.#names.scopeAt(file, owner), name, want);
    const standard = found && found !== UNKNOWN_VALUE ? undefined : this.#outside.builtin(name);
    return standard ? union(standard, BY_NAME) : (found ?? UNKNOWN_VALUE);
  }

  moduleOf(file: SourceFile): ModuleValue {
    return this.#names.scopeAt(file);
  }

  missingMember(receiver: Option, name: string, want: number, from: SourceFile): Value | undefined {
    return this.#lent.find(receiver, name, want, from);
  }

  canSee(from: SourceFile, symbol: SymbolId): boolean {
    const { program } = this.#evaluation;
    const home = program.fileOf(symbol);
    const { visibility } = program.definition(symbol);
    if (visibility === 'private') return this.tree.ancestors(from).has(home);
    if (this.crates.shareCrate(from, home) || this.tree.cratesOf(from).length === 0) return true;
    if (visibility === 'internal') return false;
    const [users, owners] = [this.crates.packagesOf(from), this.crates.packagesOf(home)];
    if (users.length === 0 || owners.length === 0) return true;
    const isImportable = this.tree.cratesOf(home).some(({ kind }) => kind === 'lib');
    return isImportable && users.some((user) => owners.some((owner) => this.crates.reachedFrom(user).has(owner)));
  }

  couldMean(from: SourceFile, reference: number, symbol: SymbolId): boolean {
    const { references, definitions } = from.facts;
    if (!this.#fits(from, references.expr(reference), symbol)) return false;
    // What a macro writes is read where the macro is called.
    const isTemplate = definitions[references.owner(reference)]?.kind === 'macro';
    return isTemplate || this.canSee(from, symbol) || this.crates.packagesOf(from).some((it) => it.isProcMacro);
  }

  alsoLoads(file: SourceFile): readonly SourceFile[] {
    return this.tree.declaredByMacro(file);
  }

  /** A package's crates are one unit, since they may share files. */
  cycleUnit(file: SourceFile): string {
    const [owner] = this.crates.packagesOf(file);
    return owner ? owner.root || '.' : (this.tree.cratesOf(file)[0]?.root ?? file).path;
  }

  #fits({ expressions }: SourceFile, expr: Expr, symbol: SymbolId): boolean {
    const { program } = this.#evaluation;
    const { kind, flags, visibility } = program.definition(symbol);
    if (expressions.op(expr) === Op.Import) return kind !== 'method';
    if (expressions.op(expr) === Op.Name && kind === 'method') return false;
    // The parser makes each name in a doc test a member of nothing.
    if (expressions.op(expr) === Op.Member && expressions.object(expr) === NOTHING) return visibility === 'public';
    const want = expressions.want(expr);
    const parent = program.parent(symbol);
    if (isAssociated(expressions, expr) && (parent === NO_SYMBOL || program.definition(parent).kind === 'module'))
      return false;
    if (want >= 0)
      return kind === 'method' && !(flags & DefinitionFlag.Static) && takesArguments(program, symbol, want);
    if (want === Want.Value) return kind === 'field';
    if (want === Want.Macro) return kind === 'macro';
    if (want === Want.Type) return isTypeKind(kind) || kind === 'module';
    return want === Want.Any || (kind !== 'module' && kind !== 'macro');
  }
}

/** Whether the expression is `Type::name`, which no free item can be. */
function isAssociated(expressions: Expressions, expr: Expr): boolean {
  if (expressions.op(expr) !== Op.Member) return false;
  const holder = expressions.object(expr);
  const op = expressions.op(holder);
  return op === Op.Instance || op === Op.TypeParameter || /^[A-Z]/.test(expressions.name(holder));
}
