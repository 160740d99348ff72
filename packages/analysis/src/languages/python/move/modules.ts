// The dotted names of Python modules, before a move and after it.
import { isListing, Op, type Span } from '@reforge/parser/internal';
import type { FileTree } from '../../../base/file-tree.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPath, relativeTo } from '../../../base/paths.ts';
import { bindsName } from '../../../edit/move/destination.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { optionsOf } from '../../../graph/resolve/values.ts';
import { locatorOf, ModuleLocator, placeOf } from '../module-locator.ts';
import type { PythonProject } from '../projects.ts';
import { PythonModule } from '../python-module.ts';
import { RESERVED, STANDARD_MODULES } from '../standard-names.ts';

export class Modules {
  readonly before: ModuleLocator;
  readonly after: ModuleLocator;
  /** The places of the old module and of the new one, and their absolute names. */
  readonly oldPlace: string;
  readonly newPlace: string;
  readonly oldName: string;
  readonly newName: string;
  readonly isOneNameALine: boolean;
  readonly #move: Move;
  readonly #tree: FileTree;
  /** The folders that manifests put on `sys.path`, and those from which some import starts. */
  readonly #declaredRoots: ReadonlySet<string>;
  readonly #usedRoots: ReadonlySet<string>;

  /** Makes each new folder a package, if the one above it is. */
  constructor(move: Move) {
    const { from, graph, folder } = move;
    // A folder that moves brings its own `__init__.py` files.
    const to = folder?.to ?? move.to;
    const context = move.context<PythonProject>();
    const isPackage = (folder: string) => graph.tree.has(joinPath(folder, '__init__.py'));
    const fresh = foldersAbove(to).filter((it) => !graph.tree.hasFolder(it));
    if (fresh[0] && (isPackage(folderOf(fresh.at(-1)!)) || isPackage(folderOf(folder?.from ?? from.path))))
      for (const path of fresh.map((it) => joinPath(it, '__init__.py'))) if (path !== to) move.create(path, '');
    this.#move = move;
    this.#tree = move.treeAfter();
    this.before = locatorOf(context);
    this.after = new ModuleLocator(this.#tree, context.projects);
    this.#declaredRoots = new Set(context.projects.flatMap(({ sourceRoots }) => sourceRoots));
    this.#usedRoots = new Set(context.files.flatMap((file) => this.#importRoots(file).map(({ root }) => root)));
    [this.oldPlace, this.newPlace] = folder ? [folder.from, folder.to] : [placeOf(from.path), placeOf(to)];
    this.oldName = dotted(relativeTo(this.#rootOf(this.oldPlace, graph.tree), this.oldPlace));
    this.newName = this.#absolute(this.newPlace, { specifier: this.oldName, place: this.oldPlace });
    this.isOneNameALine = /force[-_]single[-_]line\s*=\s*true/i.test(graph.texts.read(from.project?.manifest ?? ''));
    const rival = this.newPlace !== this.oldPlace && !graph.tree.has(to) && this.before.fileAt(this.newPlace);
    // A package that is there already has won over its namesake.
    const hidden = foldersAbove(this.newPlace).find(
      (it) => it !== this.oldPlace && !isPackage(it) && graph.tree.has(`${it}.py`),
    );
    const holder = graph.program.fileAt(joinPath(folderOf(this.newPlace), '__init__.py'));
    const stem = baseName(this.newPlace);
    if (!graph.tree.has(to) && STANDARD_MODULES.has(this.newName))
      refuse(`${move.target} would hide the standard module ${stem}`, 'choose another name');
    // Importing a module binds its name in its package.
    if (!graph.tree.has(to) && stem !== baseName(this.oldPlace) && bindsName(move, holder, stem) && holder !== from)
      move.review(holder!.path, 0, `importing ${this.newName} may overwrite its ${stem}`);
    if (rival || hidden)
      refuse(`${move.target} would clash with ${move.show(rival || `${hidden}.py`)}`, 'choose another name');
  }

  placeOf(specifier: string, holder: string): string | undefined {
    const dots = /^\.*/.exec(specifier)![0].length;
    if (dots > 0) return joinPath(folderOf(holder), '../'.repeat(dots - 1), ...specifier.slice(dots).split('.'));
    const location = this.before.locate(specifier, holder);
    return location.kind === 'module' && !this.#isStandard(specifier, location.place) ? location.place : undefined;
  }

  /** Where the module that an import names will be. Undefined if it is still named so, since the start of its name moves along. */
  placeAfter(place: string, specifier: string, holder: string): string | undefined {
    const { folder } = this.#move;
    if (!folder) return place === this.oldPlace ? this.newPlace : place;
    const dots = /^\.*/.exec(specifier)![0].length;
    const start =
      dots > 0 ? joinPath(folderOf(holder), '../'.repeat(dots - 1)) : specifier.split('.').reduce(folderOf, place);
    if (isWithin(folder.from, start)) return undefined;
    return isWithin(folder.from, place) ? folder.to + place.slice(folder.from.length) : place;
  }

  /** Whether the dotted name of a file in a folder that moves holds the folder's. */
  isRenamed(path: string): boolean {
    return (
      !isWithin(this.oldPlace, this.#rootOf(placeOf(path), this.#move.graph.tree)) && this.oldName !== this.newName
    );
  }

  /** A folder inside a package is not on `sys.path`, even without an `__init__.py`, so it hides no standard module. */
  #isStandard(specifier: string, place: string): boolean {
    const parts = specifier.split('.');
    const root = parts.reduce(folderOf, place);
    const isPackage = (folder: string) => this.#move.graph.tree.has(joinPath(folder, '__init__.py'));
    return STANDARD_MODULES.has(parts[0]!) && !this.#declaredRoots.has(root) && foldersAbove(root).some(isPackage);
  }

  isOwn(name: string, holder: string): boolean {
    return this.before.locate(name, holder).kind === 'module' || this.after.locate(name, holder).kind === 'module';
  }

  /** How `holder` names a place after the move. `model` is a specifier whose style and root it keeps, with its place. */
  specifierFor(place: string, holder: string, model: { specifier: string; place: string }): string {
    const folder = folderOf(holder);
    if (model.specifier.startsWith('.')) {
      const shared = foldersAbove(holder).find((it) => isWithin(it, place))!;
      const root = this.#rootOf(placeOf(holder), this.#tree);
      const ups = foldersAbove(holder).indexOf(shared);
      const isRoot = folder === '' || this.#declaredRoots.has(folder) || this.#usedRoots.has(folder);
      // A namespace package shows no root, but its files' own relative imports work.
      const isInPackage =
        (shared !== root && isWithin(root, shared)) ||
        (root === folder && !isRoot && ups === 0 && place !== folder && isWithin(folder, model.place));
      if (isInPackage)
        return this.#checked('.'.repeat(ups + 1) + (place === shared ? '' : dotted(relativeTo(shared, place))));
    }
    return this.#checked(this.#absolute(place, model));
  }

  /** Reviews the imports that worked because of where `sys.path` starts, if that may differ for the new place. */
  reviewRoots(): void {
    const move = this.#move;
    const { from, to, graph } = move;
    const [oldRoot, newRoot] = [this.#rootOf(this.oldPlace, graph.tree), this.#rootOf(this.newPlace, this.#tree)];
    const isImported = move.folder !== undefined || move.importersOf(from.path).length > 0;
    const isApart = !isWithin(oldRoot, newRoot) && !this.#declaredRoots.has(newRoot);
    if (isApart && (isImported || move.symbols.size > 0))
      move.reviewFile(`${move.show(newRoot)} would have to be on sys.path wherever ${move.show(oldRoot)} is`);
    // Python puts a script's own folder on the path.
    const isScript = /^if __name__ ==/m.test(graph.texts.read(from.path)) || !isImported;
    if (move.symbols.size > 0 || move.folder || folderOf(to) === folderOf(from.path) || !(isScript || isApart)) return;
    for (const { root, start, specifier } of this.#importRoots(from))
      if (root === folderOf(from.path))
        move.review(from.path, start, `${specifier} is found beside the file, which leaves it`);
  }

  /** For an import that replaces none: relative if the file imports its own package so. */
  fresh(place: string, holder: string, files: readonly (SourceFile | undefined)[]): string {
    const others = this.#move.files.filter(({ path }) => folderOf(path) === folderOf(holder));
    const top = this.oldName.split('.')[0]!;
    const specifiers = [...files, ...others].map(
      (it) =>
        it?.facts.imports.filter(({ specifier }) => specifier.startsWith('.') || specifier.split('.')[0] === top) ?? [],
    );
    const isRelative = specifiers.find(({ length }) => length > 0)?.some(({ specifier }) => specifier.startsWith('.'));
    return this.specifierFor(place, holder, { specifier: isRelative ? '.' : this.oldName, place: this.oldPlace });
  }

  /** Each name or dotted name in a file's code that stands for a module. */
  usesIn(file: SourceFile, { text }: EditedFile, place = this.oldPlace): (Span & { written: string })[] {
    const { references } = file.facts;
    const uses = new Map<number, Span & { written: string }>();
    for (let at = 0; at < references.count; at++) {
      const [expr, offset, use] = [references.expr(at), references.offset(at), references.use(at)];
      if (isListing(use) || file.expressions.op(expr) === Op.Computed) continue;
      const options = optionsOf(this.#move.graph.evaluator.evaluate(file, expr));
      const isModule = options.some((it) => it instanceof PythonModule && it.place === place);
      const word = /^[\p{L}\d_]+(?![\p{L}\d_(])/u.exec(text.slice(offset, offset + 200))?.[0];
      if (!isModule || !word) continue;
      const start = offset - /[\p{L}\d_.]*$/u.exec(text.slice(Math.max(offset - 200, 0), offset))![0].length;
      uses.set(start, { start, end: offset + word.length, written: text.slice(start, offset + word.length) });
    }
    return [...uses.values()];
  }

  #absolute(place: string, model: { specifier: string; place: string }): string {
    const root = model.specifier.split('.').reduce(folderOf, model.place);
    const own = this.#rootOf(place, this.#tree);
    const keepsRoot = !model.specifier.startsWith('.') && isWithin(root, own) && !this.#declaredRoots.has(own);
    return dotted(relativeTo(keepsRoot ? root : own, place)).replace(/^\.$/, '');
  }

  /** The folder from which each of a file's absolute imports of the repository starts. */
  #importRoots(file: SourceFile) {
    return file.facts.imports.flatMap(({ specifier, start }, at) => {
      const isOwn =
        /^[^.*]+(?:\.[^.*]+)*$/.test(specifier) && this.#move.graph.importTargets(file)[at]!.kind === 'files';
      const place = isOwn ? this.placeOf(specifier, file.path) : undefined;
      return place === undefined ? [] : { root: specifier.split('.').reduce(folderOf, place), specifier, start };
    });
  }

  /** The folder on `sys.path`: above every package, and a known one if there is any, since a package needs no file. */
  #rootOf(place: string, tree: FileTree): string {
    const folders = foldersAbove(place);
    const declared = folders.find((it) => this.#declaredRoots.has(it));
    const outermost = folders.findLast(
      (it) => tree.has(joinPath(it, '__init__.py')) && it !== declared && isWithin(declared ?? '', it),
    );
    const nearest = outermost === undefined ? folders[0]! : folderOf(outermost);
    return folders.find((it) => isWithin(it, nearest) && (it === declared || this.#usedRoots.has(it))) ?? nearest;
  }

  #checked(specifier: string): string {
    const bad = specifier
      .split('.')
      .find((it) => it && (RESERVED.split(/\s+/).includes(it) || !/^[\p{L}_][\p{L}\d_]*$/u.test(it)));
    return bad ? refuse(`${bad} cannot be part of a module's name in an import`, 'choose another path') : specifier;
  }
}

/** A specifier's package, which is empty for a top-level module, and its last name. */
export function splitSpecifier(specifier: string): [parent: string, name: string] {
  const name = baseName(specifier.replaceAll('.', '/'));
  return [specifier.slice(0, specifier.length - name.length).replace(/(?<=[^.])\.$/, ''), name];
}

function dotted(path: string): string {
  return path.replaceAll('/', '.');
}
