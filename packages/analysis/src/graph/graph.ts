// The one graph that every finding and query reads. Each part is worked out when it is first asked for.
import { type Language, Op } from '@reforge/parser/internal';
import type { ScanSettings } from '../base/file-roles.ts';
import type { BlindSpot, FileTree } from '../base/file-tree.ts';
import { type Patterns, patternsOf } from '../base/patterns.ts';
import type { Project } from '../base/project.ts';
import { Hierarchy } from './hierarchy.ts';
import { type ImportEdge, importEdges } from './imports.ts';
import { type FileLinks, linkFile } from './links.ts';
import { missesLiteral } from './literal-uses.ts';
import type { Evaluator } from './resolve/evaluator.ts';
import { NO_SYMBOL, type Program, type SourceFile, type SymbolId } from './resolve/program.ts';
import type { ImportTarget } from './resolve/resolver.ts';
import { receiverParameter } from './resolve/selection.ts';
import type { Value } from './resolve/values.ts';
import { contextOf, type GraphSupport, type LanguageContext } from './support.ts';

/** How sure a reference is: bound, reached through an override or an interface, or only of the same name. */
export const CERTAINTIES = ['exact', 'dispatch', 'name'] as const;
export type Certainty = (typeof CERTAINTIES)[number];

/** The one cache of the files' texts. */
export interface Texts {
  /** The unparsed files in which `word` stands as a whole word. */
  filesWith(word: string): readonly string[];
  /** Empty if the file is not text, or cannot be read. */
  read(path: string): string;
  /** For what is shown or searched, so that no search can probe a secret. */
  withoutSecrets(path: string): string;
  /** Whether the file's facts come from other bytes than these. */
  hasChanged(path: string, bytes: Uint8Array): boolean;
}

export interface GraphParts {
  tree: FileTree;
  settings: ScanSettings;
  projects: readonly Project[];
  evaluator: Evaluator;
  texts: Texts;
  supports: readonly GraphSupport[];
  /** Source files and folders that were not parsed. */
  unread: readonly BlindSpot[];
}

export class Graph implements GraphParts {
  readonly tree: FileTree;
  readonly settings: ScanSettings;
  readonly projects: readonly Project[];
  readonly evaluator: Evaluator;
  readonly texts: Texts;
  readonly supports: readonly GraphSupport[];
  readonly unread: readonly BlindSpot[];
  readonly patterns: Patterns;
  readonly program: Program;
  /** The repository's own files: all but the preludes. */
  readonly files: readonly SourceFile[];
  readonly #links: (FileLinks | undefined)[];
  readonly #targets: (ImportTarget[] | undefined)[];
  readonly #edges: (ImportEdge[] | undefined)[];
  #hierarchy: Hierarchy | undefined;

  constructor(parts: GraphParts) {
    this.tree = parts.tree;
    this.settings = parts.settings;
    this.projects = parts.projects;
    this.evaluator = parts.evaluator;
    this.texts = parts.texts;
    this.supports = parts.supports;
    this.unread = parts.unread;
    this.patterns = patternsOf(parts.supports);
    this.program = parts.evaluator.program;
    this.files = this.program.files.filter(({ role }) => role !== 'prelude');
    this.#links = this.files.map(() => undefined);
    this.#targets = this.files.map(() => undefined);
    this.#edges = this.files.map(() => undefined);
  }

  get hierarchy(): Hierarchy {
    this.#hierarchy ??= new Hierarchy(this.evaluator);
    return this.#hierarchy;
  }

  supportOf(language: Language): GraphSupport {
    return this.supports.find(({ languages }) => languages.includes(language))!;
  }

  /** Whether nothing checks the types of the file's language. */
  isDynamic(file: SourceFile): boolean {
    return this.evaluator.resolverOf(file).semantics.isDynamic;
  }

  contextOf(support: GraphSupport): LanguageContext {
    return contextOf(support, this);
  }

  links(file: SourceFile): FileLinks {
    this.#links[file.id] ??= linkFile(this.evaluator, this.hierarchy, file);
    return this.#links[file.id]!;
  }

  /** The file's links, if they have been worked out. */
  knownLinks(file: SourceFile): FileLinks | undefined {
    return this.#links[file.id];
  }

  adoptLinks(file: SourceFile, links: FileLinks): void {
    this.#links[file.id] = links;
  }

  /** Where each of `facts.imports` leads. */
  importTargets(file: SourceFile): readonly ImportTarget[] {
    this.#targets[file.id] ??= file.facts.imports.map((_, index) =>
      this.evaluator.resolverOf(file).importTarget(file, index),
    );
    return this.#targets[file.id]!;
  }

  /** What one of `facts.imports` stands for. */
  importValue(file: SourceFile, index: number): Value {
    return this.evaluator.resolverOf(file).importValue(file, index);
  }

  importEdges(file: SourceFile): readonly ImportEdge[] {
    this.#edges[file.id] ??= importEdges(this.evaluator, file, this.importTargets(file), () => this.links(file));
    return this.#edges[file.id]!;
  }

  /** Whether a loose reference with the symbol's name could mean it. */
  couldMean(file: SourceFile, reference: number, symbol: SymbolId): boolean {
    const resolver = this.evaluator.resolverOf(file);
    if (resolver.couldMean)
      return this.program.fileOf(symbol).family === file.family && resolver.couldMean(file, reference, symbol);
    const fits = !this.meansOnlyMembers(file, reference) || this.isMemberLike(symbol);
    return fits && this.canSee(file, symbol) && !missesLiteral(this, file, reference, symbol);
  }

  /** Whether `couldMean` is false for every symbol that is not like a member. */
  meansOnlyMembers(file: SourceFile, reference: number): boolean {
    const isMemberAccess = file.expressions.op(file.facts.references.expr(reference)) === Op.Member;
    return isMemberAccess && !this.evaluator.resolverOf(file).couldMean;
  }

  canSee(file: SourceFile, symbol: SymbolId): boolean {
    const home = this.program.fileOf(symbol);
    if (home.family !== file.family) return false;
    const isVisible = this.evaluator.resolverOf(file).canSee?.(file, symbol);
    return isVisible ?? (home === file || this.program.definition(symbol).visibility !== 'private');
  }

  /** Whether the symbol can stand after a dot whose left side is not a module. */
  isMemberLike(symbol: SymbolId): boolean {
    const { kind, value } = this.program.definition(symbol);
    if (kind === 'method' || kind === 'field' || this.program.parent(symbol) !== NO_SYMBOL) return true;
    return receiverParameter(this.program.fileOf(symbol).expressions, value) !== undefined;
  }
}
