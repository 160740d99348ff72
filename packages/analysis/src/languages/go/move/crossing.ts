// Go code that leaves its package: what goes, where to, and the uses that would cross between the two packages.
import { Op } from '@reforge/parser/internal';
import { folderOf } from '../../../base/paths.ts';
import { listed, type Move, refuse, refuseCycle } from '../../../edit/move/move.ts';
import { boundReferences } from '../../../graph/bound-uses.ts';
import { qualifiedName } from '../../../graph/find-symbol.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { isExported } from '../imports.ts';
import { isTestFile } from '../modules.ts';
import { type GoPackage, packagesOf } from '../packages.ts';
import { moduleAt, packageNameFor } from './qualifiers.ts';

/** A use, in the old package, of one of its symbols that would be on the other side. */
export interface CrossingUse {
  file: SourceFile;
  offset: number;
  symbol: SymbolId;
  /** It stands in the code that moves. */
  isMoving: boolean;
  /** It is a top-level name by itself, and not a field or a method. */
  isBare: boolean;
}

const INITIALISM =
  /^(?:api|cpu|css|db|dns|html|https?|id|io|ip|json|jwt|rpc|sql|ssh|tcp|tls|ttl|udp|ui|ur[il]|uuid|xml)(?!\p{Ll})/u;

export function leavesPackage({ from, to, graph }: Move): boolean {
  const target = graph.program.fileAt(to);
  return folderOf(to) !== folderOf(from.path) || (!!target && target.facts.packageName !== from.facts.packageName);
}

export class Crossing {
  readonly home: GoPackage;
  /** Undefined for a new package. */
  readonly destination: GoPackage | undefined;
  /** That of the destination. */
  readonly name: string;
  readonly uses: readonly CrossingUse[];
  readonly holds: (file: SourceFile, offset: number) => boolean;
  readonly #move: Move;

  /** Refuses what no qualifier and no import could mend. */
  constructor(move: Move, holds: (file: SourceFile, offset: number) => boolean) {
    const { graph, from, to } = move;
    const packages = packagesOf(graph.program);
    this.#move = move;
    this.holds = holds;
    this.home = packages.of(from);
    if (folderOf(to) === folderOf(from.path))
      refuse(`${move.target} is in another package of the same folder`, 'choose a file with the same package clause');
    if (moduleAt(move, to) !== moduleAt(move, from.path))
      refuse(`${move.target} is in another Go module`, 'choose a package of the same one');
    const name = packages.importedFrom(folderOf(to))?.name ?? packageNameFor(folderOf(to));
    if (!name) refuse(`the folder of ${move.target} gives no name for a package`, 'choose another folder');
    const isExternalTest = isTestFile(from.path) && this.home.name.endsWith('_test');
    this.name = graph.program.fileAt(to)?.facts.packageName ?? (isExternalTest ? `${name}_test` : name);
    this.destination = packages.all.find((it) => it.folder === folderOf(to) && it.name === this.name);
    this.uses = this.home.files.flatMap((it) => this.#usesIn(it));
    this.#checkMethods();
    this.#checkNeeds();
  }

  moves(symbol: SymbolId): boolean {
    const { program } = this.#move.graph;
    return this.holds(program.fileOf(symbol), program.definition(symbol).nameStart);
  }

  /** The top-level symbols that move, but for methods. */
  get moving(): SymbolId[] {
    const { program, evaluator } = this.#move.graph;
    return this.home.files
      .flatMap((it) => program.symbolsIn(it))
      .filter((it) => this.moves(it) && program.parent(it) === NO_SYMBOL && evaluator.holderOf(it) === NO_SYMBOL);
  }

  /** The unexported symbols that the other side needs, each with the name that exports it. */
  renames(): Map<SymbolId, string> {
    const { graph } = this.#move;
    const { program, hierarchy, evaluator } = graph;
    const members = this.home.files
      .flatMap((it) => program.symbolsIn(it))
      .filter((it) => evaluator.holderOf(it) !== NO_SYMBOL);
    const isSoughtAcross = (member: SymbolId) =>
      // A type of another package cannot have an interface's unexported method.
      hierarchy.satisfied(member).some((it) => this.moves(it) !== this.moves(member)) ||
      this.home.files.some((file) =>
        graph
          .links(file)
          .loose.get(program.definition(member).name)
          ?.some((row) => this.holds(file, file.facts.references.offset(row)) !== this.moves(member)),
      );
    const isPrivate = (symbol: SymbolId) => !isExported(program.definition(symbol).name);
    const needed = [
      ...this.uses.map(({ symbol }) => symbol),
      ...members.filter(isPrivate).filter(isSoughtAcross),
      ...this.#unkeyedFields(),
    ];
    return new Map(
      needed.filter(isPrivate).map((symbol) => {
        const { name } = program.definition(symbol);
        const exported = name.replace(INITIALISM.test(name) ? INITIALISM : /^./u, (it) => it.toUpperCase());
        return isExported(exported)
          ? [symbol, exported]
          : refuse(`${name} would have to be exported, and has no capital`, 'rename it first');
      }),
    );
  }

  /** A literal that gives a struct's fields in order names none of them. */
  #unkeyedFields(): SymbolId[] {
    const { program, texts } = this.#move.graph;
    return this.uses.flatMap(({ file, offset, symbol, isBare }) => {
      const after = texts.read(file.path).slice(offset + program.definition(symbol).name.length, offset + 300);
      const isUnkeyed = isBare && /^\{\s*(?:\{\s*)?(?![\s{}]|\/\/|[\p{L}\d_"]+\s*:)/u.test(after);
      return isUnkeyed ? program.children(symbol).filter((it) => program.definition(it).kind === 'field') : [];
    });
  }

  #usesIn(file: SourceFile): CrossingUse[] {
    const { graph } = this.#move;
    const { program, evaluator } = graph;
    const text = graph.texts.read(file.path);
    return boundReferences(graph, file).flatMap(({ symbol, offset, expr }) => {
      const isMoving = this.holds(file, offset);
      if (!this.home.files.includes(program.fileOf(symbol)) || isMoving === this.moves(symbol)) return [];
      const isTop = program.parent(symbol) === NO_SYMBOL && evaluator.holderOf(symbol) === NO_SYMBOL;
      const isWritten = text.startsWith(program.definition(symbol).name, offset);
      return isWritten
        ? { file, offset, symbol, isMoving, isBare: isTop && file.expressions.op(expr) === Op.Name }
        : [];
    });
  }

  #checkMethods(): void {
    const move = this.#move;
    const { program, evaluator } = move.graph;
    const parted = this.home.files
      .flatMap((it) => program.symbolsIn(it))
      .filter((it) => evaluator.holderOf(it) !== NO_SYMBOL && this.moves(it) !== this.moves(evaluator.holderOf(it)));
    if (parted.length === 0) return;
    const files = parted.flatMap((it) => [it, evaluator.holderOf(it)]).map((it) => move.show(program.fileOf(it).path));
    refuse(
      `${listed(parted.map((it) => qualifiedName(move.graph, it)))} would be parted from the type, whose package a method must be in`,
      `bring the type and all its methods into one file first, from ${listed(files)}, and move them together`,
    );
  }

  #checkNeeds(): void {
    const move = this.#move;
    const { program } = move.graph;
    const bare = this.uses.filter(({ isBare }) => isBare);
    const namesIn = (uses: readonly CrossingUse[]) => listed(uses.map(({ symbol }) => program.definition(symbol).name));
    const [needed, kept] = [bare.filter((it) => it.isMoving), bare.filter((it) => !it.isMoving)];
    if (needed.length > 0 && kept.length > 0)
      refuseCycle(
        `package ${this.home.name} would import ${namesIn(kept)} from ${this.name}, which would import ${namesIn(needed)} from it`,
        `move these too, or first to a third package: ${namesIn(needed)}`,
      );
    const hidden = bare.filter(
      ({ symbol, isMoving }) =>
        isTestFile(program.fileOf(symbol).path) || (isMoving ? this.home.name : this.name) === 'main',
    );
    if (hidden.length > 0)
      refuse(
        `${namesIn(hidden)} would be in a program or a test, which no other package can import`,
        'move all that needs it together, or choose another package',
      );
  }
}
