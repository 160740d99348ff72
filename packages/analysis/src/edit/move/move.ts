// One move while it is being planned: what goes where, and the files that it has opened.
import { ReforgeError } from '@reforge/host/internal';
import { dialectOf, findLineStarts, type Import, lineAt, readLayout } from '@reforge/parser/internal';
import { FileTree } from '../../base/file-tree.ts';
import { compareText, extensionOf, folderOf } from '../../base/paths.ts';
import { NONE } from '../../base/patterns.ts';
import type { Project } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { LanguageContext } from '../../graph/support.ts';
import type { View } from '../../graph/view.ts';
import { Draft } from '../draft.ts';
import { EditedFile } from '../text/edited-file.ts';
import { NO_LAYOUT } from '../text/source-text.ts';
import type { Precautions } from './precautions.ts';

/** A folder's path before a move, and after it. */
export interface FolderPaths {
  from: string;
  to: string;
}

/** What the moves of a folder's files have in common, since they are made at once. */
interface Whole {
  folder: FolderPaths | undefined;
  draft: Draft;
  paths: Map<string, string>;
  created: Set<string>;
  deleted: Set<string>;
  reviewed: Set<string>;
  opened: Map<string, EditedFile>;
}

export class Move {
  /** What follows the stem of a file's name. */
  readonly extension: RegExp;
  readonly view: View;
  readonly graph: Graph;
  readonly draft: Draft;
  readonly from: SourceFile;
  readonly to: string;
  /** The two paths as the user reads them. */
  readonly source: string;
  readonly target: string;
  /** Those of the moved code's family of languages. */
  readonly files: readonly SourceFile[];
  /** The new path of each file that moves whole. */
  readonly paths: Map<string, string>;
  /** The symbols that move without their file, with all that they hold. */
  readonly symbols = new Set<SymbolId>();
  readonly created: Set<string>;
  readonly deleted: Set<string>;
  /** The folder with which the file moves, if it does. */
  readonly folder: FolderPaths | undefined;
  /** All of the file goes into one that exists. */
  isMerge = false;
  /** Only on a second try, after a first that changed what programs load. */
  readonly precautions: Precautions | undefined;
  readonly #reviewed: Set<string>;
  readonly #opened: Map<string, EditedFile>;
  readonly #whole: Whole;

  constructor(
    extension: RegExp,
    view: View,
    from: SourceFile,
    to: string,
    precautions?: Precautions,
    whole = wholeOf(view),
  ) {
    this.#whole = whole;
    this.folder = whole.folder;
    this.paths = whole.paths;
    this.created = whole.created;
    this.deleted = whole.deleted;
    this.#reviewed = whole.reviewed;
    this.#opened = whole.opened;
    this.extension = extension;
    this.precautions = precautions;
    this.view = view;
    this.graph = view.graph;
    this.draft = whole.draft;
    this.from = from;
    this.to = to;
    [this.source, this.target] = [view.show(from.path), view.show(to)];
    this.files = this.context().files;
  }

  /** `file` is any that was parsed. Each language takes its part with `forFile`. */
  static ofFolder(
    view: View,
    file: SourceFile,
    folder: FolderPaths,
    paths: ReadonlyMap<string, string>,
    precautions?: Precautions,
  ): Move {
    const whole = { ...wholeOf(view), folder, paths: new Map(paths) };
    return new Move(NONE, view, file, paths.get(file.path) ?? file.path, precautions, whole);
  }

  /** The same move of a folder, as it concerns another file. */
  forFile(file: SourceFile, extension: RegExp): Move {
    return new Move(extension, this.view, file, this.newPath(file.path), this.precautions, this.#whole);
  }

  /** Whether a path from the file's own folder would lead elsewhere. In a folder that moves, only one that `climbs` does. */
  losesSurroundings(path: string, climbs: boolean): boolean {
    const { folder } = this;
    if (!folder) return folderOf(path) !== folderOf(this.to);
    return climbs && folderOf(folder.from) !== folderOf(folder.to);
  }

  /** The files and projects of the moved code's family of languages. */
  context<P extends Project>(): LanguageContext<P> {
    return this.graph.contextOf(this.graph.supportOf(this.from.language)) as LanguageContext<P>;
  }

  importersOf(path: string): SourceFile[] {
    return this.files.filter((it) => this.graph.importEdges(it).some(({ to }) => to.path === path));
  }

  /** Those of the file's imports that lead to the old file. */
  importsOfSource(file: SourceFile): Import[] {
    const targets = this.graph.importTargets(file);
    return file.facts.imports.filter((_, at) => 'files' in targets[at]! && targets[at].files.includes(this.from));
  }

  keepExtension(): void {
    if (extensionOf(this.to) !== extensionOf(this.from.path))
      refuse(`${this.target} is another kind of file`, 'keep the extension');
  }

  newPath(path: string): string {
    return this.paths.get(path) ?? path;
  }

  oldPath(path: string): string {
    return [...this.paths].find(([, it]) => it === path)?.[0] ?? path;
  }

  /** By its path before the move. */
  isChanged(path: string): boolean {
    return (
      this.paths.has(path) || this.created.has(path) || this.deleted.has(path) || !!this.#opened.get(path)?.isEdited
    );
  }

  isOpen(path: string): boolean {
    return this.#opened.has(path);
  }

  /** For resolving imports as they will be. Only the paths are new. */
  treeAfter(): FileTree {
    const { top, paths } = this.graph.tree;
    const all = new Set([...paths.map((it) => this.newPath(it)), this.to, ...this.created]);
    return new FileTree(top, [...all].filter((it) => !this.deleted.has(it)).sort(compareText));
  }

  /** `eol` is for a file that may have no line end to show its own. */
  async open(path: string, eol?: string): Promise<EditedFile> {
    if (!this.#opened.has(path)) {
      const text = this.draft.textOf(path);
      const layout = this.graph.program.fileAt(path)
        ? await readLayout({ dialect: dialectOf(path)!, text })
        : NO_LAYOUT;
      this.#opened.set(path, new EditedFile(path, text, layout, eol));
    }
    return this.#opened.get(path)!;
  }

  create(path: string, text: string, eol?: string): EditedFile {
    this.created.add(path);
    this.#opened.set(path, new EditedFile(path, text, NO_LAYOUT, eol));
    return this.#opened.get(path)!;
  }

  isRewritten(path: string, offset: number): boolean {
    return this.#opened.get(path)?.isReplaced(offset) ?? false;
  }

  /** Whether the place is in a string or a comment of a file that has been opened. */
  isInText(path: string, offset: number): boolean {
    const file = this.#opened.get(path);
    return file !== undefined && file.code[offset] !== file.text[offset];
  }

  /** Places are given as they are before the move. */
  review(path: string, offset: number, reason: string): void {
    // Offset 0 stands for the whole file, of which there may be several things to say.
    if (offset > 0 && this.#reviewed.has(`${path}\0${offset}`)) return;
    this.#reviewed.add(`${path}\0${offset}`);
    this.draft.review(path, lineAt(findLineStarts(this.graph.texts.read(path)), offset), reason);
  }

  /** Of the old file as a whole. */
  reviewFile(reason: string): void {
    this.review(this.from.path, 0, reason);
  }

  reviewSymbol(symbol: SymbolId, reason: string): void {
    this.review(this.graph.program.fileOf(symbol).path, this.graph.program.definition(symbol).nameStart, reason);
  }

  keptLoading(importer: string, path: string): void {
    this.draft.warn(`${this.show(importer)} imports ${this.show(path)} for the effects of loading it.`);
  }

  show(path: string): string {
    return this.view.show(path);
  }

  /** Hands the edits to the draft, and returns the paths that the changed files will have. */
  close(): string[] {
    const { draft } = this;
    const edited = [...this.#opened.values()].filter((it) => it.isEdited || this.created.has(it.path));
    for (const file of edited) {
      if (this.created.has(file.path))
        draft.create(file.path, file.render(), file.path === this.to ? this.from.path : undefined);
      else draft.replace(file.path, 0, draft.textOf(file.path).length, file.render());
    }
    for (const [from, to] of this.paths) {
      if (this.#opened.has(from) || this.graph.program.fileAt(from)) draft.move(from, to);
      else draft.carry(from, to);
    }
    for (const path of this.deleted) draft.delete(path);
    const paths = edited.map(({ path }) => this.newPath(path)).filter((it) => !this.deleted.has(it));
    return [...new Set([...paths, ...this.paths.values()])];
  }
}

function wholeOf(view: View): Whole {
  const [created, deleted, reviewed] = [new Set<string>(), new Set<string>(), new Set<string>()];
  return { folder: undefined, draft: new Draft(view), paths: new Map(), created, deleted, reviewed, opened: new Map() };
}

export function refuse(problem: string, remedy = 'make this move yourself'): never {
  throw new ReforgeError('CANNOT_MOVE', problem, remedy);
}

export function refuseCycle(problem: string, remedy: string): never {
  throw new ReforgeError('WOULD_MAKE_CYCLE', problem, remedy);
}

const MAX_LISTED = 12;

export function listed(items: Iterable<string>): string {
  const all = [...new Set(items)];
  return all.slice(0, MAX_LISTED).join(', ') + (all.length > MAX_LISTED ? ` and ${all.length - MAX_LISTED} more` : '');
}
