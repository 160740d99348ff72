// A handle on one repository, for programs that read its symbols, references and imports.
import { checkArguments, is } from '@reforge/host/arguments';
import { ReforgeError, resolveRoot } from '@reforge/host/internal';
import { type DefinitionKind, type ImportKind, type Language, lineAt, type Visibility } from '@reforge/parser/internal';
import type { FileRole } from '../base/file-roles.ts';
import type { BlindSpot } from '../base/file-tree.ts';
import { compareText } from '../base/paths.ts';
import { incompleteIn } from '../graph/blind-spots.ts';
import { findSourceFile, findSymbol, qualifiedName } from '../graph/find-symbol.ts';
import type { Certainty } from '../graph/graph.ts';
import { lineOf, NO_SYMBOL, type SourceFile } from '../graph/resolve/program.ts';
import type { ImportTarget } from '../graph/resolve/resolver.ts';
import { findUses } from '../graph/users.ts';
import type { View } from '../graph/view.ts';
import { type AnalysisOptions, inWorkspace, openView } from '../workspace/open.ts';
import { Workspace } from '../workspace/workspace.ts';

/**
 * An open repository. Every call first checks the files, so its answers are never stale. Paths are from the root, and
 * lines and columns count from 1. The package's functions take it in place of a folder, and then use its index.
 */
export interface Repository {
  readonly root: string;
  /** The source files that were parsed. */
  files(): Promise<{ file: string; language: Language; role: FileRole }[]>;
  /** The declarations of one file, or of all. */
  symbols(file?: string): Promise<RepositorySymbol[]>;
  /** The places that use a symbol. A row of `symbols()` will do as the query. */
  references(query: { symbol: string; file?: string; line?: number }): Promise<RepositoryReference[]>;
  /** The imports of one file, or of all: a row for each name that is imported. */
  imports(file?: string): Promise<RepositoryImport[]>;
  /** What could not be read or resolved, and so may be missing from the other answers. */
  incomplete(): Promise<BlindSpot[]>;
  /** Cancels running calls and frees the index. Later calls throw `CLOSED`. */
  close(): void;
}

/** A declaration. */
export interface RepositorySymbol {
  /** A name, or `Parent.name`. */
  symbol: string;
  kind: DefinitionKind;
  visibility: Visibility;
  file: string;
  /** Of the name. */
  line: number;
  column: number;
  end_line: number;
}

/** A use of a symbol. */
export interface RepositoryReference {
  file: string;
  line: number;
  column: number;
  /** The symbol in which it stands; absent at the top level. */
  within?: string;
  certainty: Certainty;
}

/** One imported name, and where it leads. */
export interface RepositoryImport {
  file: string;
  line: number;
  specifier: string;
  /** `*` for all that the module exports; empty for the module itself. */
  name: string;
  kind: ImportKind;
  /** An `asset` is in the repository, but is not source. */
  target: { kind: 'files'; files: string[] } | { kind: 'external'; name: string } | { kind: 'asset' | 'unresolved' };
}

export class OpenRepository implements Repository {
  readonly root: string;
  readonly #options: AnalysisOptions;
  readonly #workspace = new Workspace();
  readonly #closing = new AbortController();

  constructor(folder: string, options: AnalysisOptions) {
    this.root = resolveRoot(folder);
    this.#options = options;
  }

  /** The options of a call that is to use this index, and to end when it is closed. */
  optionsFor<Options extends AnalysisOptions>(options: Options): Options {
    this.#closing.signal.throwIfAborted();
    const signals = [this.#closing.signal, this.#options.signal ?? [], options.signal ?? []].flat();
    return inWorkspace(this.#workspace, { ...this.#options, ...options, signal: AbortSignal.any(signals) });
  }

  async files() {
    const view = await this.#view();
    return filesIn(view).map(({ path, language, role }) => ({ file: view.show(path), language, role }));
  }

  async symbols(path?: string): Promise<RepositorySymbol[]> {
    const view = await this.#view();
    return filesIn(view, path).flatMap((file) =>
      file.facts.definitions.flatMap(({ kind, visibility, nameStart, start, end }, index) => {
        // Such a block has no name of its own, and its members are listed under their type.
        if (kind === 'impl') return [];
        const symbol = qualifiedName(view.graph, file.firstSymbol + index);
        const end_line = lineOf(file, Math.max(end - 1, start));
        return { symbol, kind, visibility, ...placeOf(view, file, nameStart), end_line };
      }),
    );
  }

  async references(query: { symbol: string; file?: string; line?: number }): Promise<RepositoryReference[]> {
    checkArguments({ query: is.object({ symbol: is.text }, { file: is.path, line: is.count }) }, [query]);
    const view = await this.#view();
    return findUses(view.graph, findSymbol(view, query))
      .filter(({ file }) => !view.graph.tree.isAway(file.path))
      .sort((a, b) => compareText(a.file.path, b.file.path) || a.offset - b.offset)
      .map(({ file, offset, owner, certainty }) => ({
        ...placeOf(view, file, offset),
        ...(owner !== NO_SYMBOL && { within: qualifiedName(view.graph, owner) }),
        certainty,
      }));
  }

  async imports(path?: string): Promise<RepositoryImport[]> {
    const view = await this.#view();
    return filesIn(view, path).flatMap((file) =>
      file.facts.imports.map(({ specifier, name, kind, start }, index) => {
        const target = targetOf(view, view.graph.importTargets(file)[index]!);
        return { file: view.show(file.path), line: lineOf(file, start), specifier, name, kind, target };
      }),
    );
  }

  async incomplete(): Promise<BlindSpot[]> {
    return incompleteIn(await this.#view()).incomplete ?? [];
  }

  close(): void {
    this.#closing.abort(new ReforgeError('CLOSED', `${this.root} was closed`, 'open it again'));
    this.#workspace.close();
  }

  #view(): Promise<View> {
    return openView(this.root, this.optionsFor({}));
  }
}

export async function openRepository(folder: string, options: AnalysisOptions = {}): Promise<Repository> {
  const repository = new OpenRepository(folder, options);
  try {
    await repository.files();
    return repository;
  } catch (error) {
    repository.close();
    throw error;
  }
}

function filesIn(view: View, path?: string): SourceFile[] {
  checkArguments({ file: is.optional(is.path) }, [path]);
  const files = path === undefined ? view.graph.files : [findSourceFile(view, path)];
  return files.filter((it) => view.includes(it.path));
}

function placeOf(view: View, { path, facts: { lineStarts } }: SourceFile, offset: number) {
  const line = lineAt(lineStarts, offset);
  return { file: view.show(path), line, column: offset - lineStarts[line - 1]! + 1 };
}

function targetOf(view: View, target: ImportTarget): RepositoryImport['target'] {
  if ('files' in target) return { kind: 'files', files: target.files.map(({ path }) => view.show(path)) };
  return target.kind === 'external' ? { kind: 'external', name: target.name } : { kind: target.kind };
}
