// Moves a Python module, and rewrites the imports of it and in it, and its dotted uses.

import { baseName, folderOf, foldersAbove, isWithin, joinPath } from '../../../base/paths.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import { rewriteCommands } from '../../../edit/move/old-place.ts';
import { nameUses } from '../../../edit/move/selection.ts';
import type { ImportBook, Statement } from '../../../edit/text/import-book.ts';
import { spanFrom } from '../../../edit/text/spans.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { isPackageFile } from '../module-locator.ts';
import { followInPackageList } from './export-list.ts';
import { binds, entriesOf, entryOf, isFreeName, moduleOf, pythonImports, withModule } from './imports.ts';
import { Modules, splitSpecifier } from './modules.ts';
import {
  reviewModuleNames,
  reviewOwnLocation,
  reviewStrings,
  rewriteLoadedNames,
  warnOfPublicModule,
} from './strings.ts';

export async function movePythonFile(move: Move): Promise<void> {
  const { from, to, graph } = move;
  const siblings = graph.tree.paths.filter((it) => isWithin(folderOf(from.path), it) && /\.py$/.test(it));
  if (isPackageFile(from.path) && siblings.length > 1)
    refuse(`${move.source} makes its folder a package`, 'move the folder, or its symbols');
  move.keepExtension();
  const twin = (path: string) => (path.endsWith('i') ? path.slice(0, -1) : `${path}i`);
  if (graph.tree.has(twin(from.path))) move.paths.set(twin(from.path), twin(to));
  const modules = new Modules(move);
  await rewriteImports(move, modules);
  dropEmptyPackages(move);
  modules.reviewRoots();
  reviewRevision(move);
  if ([from.path, to].some((it) => baseName(it) === '__main__.py'))
    move.reviewFile('a __main__.py is what `python -m` runs for its package');
  if ([from.path, to].some((it) => baseName(it) === 'conftest.py'))
    move.reviewFile('pytest applies a conftest.py to the tests in and below its folder');
  reviewOwnLocation(move, await move.open(from.path), () => true);
  await rewriteCommands(move, 'python[\\d.]*');
  if (modules.oldPlace === modules.newPlace) return;
  reviewStrings(move, modules, []);
  reviewModuleNames(move, modules, /get_?[lL]ogger\(__name__/.test(graph.texts.read(from.path)));
  warnOfPublicModule(move, `${modules.oldName} is now ${modules.newName}`);
}

export async function rewriteImports(move: Move, modules: Modules): Promise<void> {
  const { graph } = move;
  const stem = baseName(modules.oldPlace);
  for (const file of move.files) {
    const mayBeAffected =
      move.paths.has(file.path) || graph.texts.read(file.path).includes(stem) || isWithin(modules.oldPlace, file.path);
    if (!mayBeAffected) continue;
    const book = pythonImports(move, modules, await move.open(file.path));
    new Importer(move, modules, file, book).rewrite();
    if (modules.oldName !== modules.newName) rewriteLoadedNames(book.file, modules.oldName, modules.newName);
  }
  await followInPackageList(move, modules);
}

/** Alembic reads every file in its folders of versions, and no other. */
export function reviewRevision(move: Move): void {
  const { from, to, graph, folder } = move;
  const isRevision = (file: SourceFile | undefined) =>
    !!file && graph.program.topLevel(file, 'down_revision').length > 0;
  const hasRevisions = graph.tree.filesIn(folderOf(to)).some((it) => isRevision(graph.program.fileAt(it)));
  // They are found from the folder of env.py.
  if (
    folderOf(from.path) === folderOf(to) ||
    (folder && move.paths.has(joinPath(folderOf(folderOf(from.path)), 'env.py')))
  )
    return;
  if (isRevision(from) && !hasRevisions)
    move.reviewFile(`Alembic would not look for this revision in ${move.show(folderOf(to))}`);
  else if (isRevision(from) !== hasRevisions)
    move.reviewFile(`Alembic would take it for a revision in ${move.show(folderOf(to))}`);
  else if (hasRevisions)
    move.reviewFile('it would be among the revisions of another folder, which Alembic may read apart');
}

class Importer {
  readonly #move: Move;
  readonly #modules: Modules;
  readonly #file: SourceFile;
  readonly #book: ImportBook;
  /** How the code wrote the module, and how it will. */
  readonly #spellings = new Map<string, string>();

  constructor(move: Move, modules: Modules, file: SourceFile, book: ImportBook) {
    this.#move = move;
    this.#modules = modules;
    this.#file = file;
    this.#book = book;
  }

  rewrite(): void {
    const [book, modules, file] = [this.#book, this.#modules, this.#file];
    const added = book.statements.map((it) => [it, moduleOf(it.text) ? this.#from(it) : this.#plain(it)] as const);
    for (const [origin, texts] of added) for (const text of texts) book.add(text, origin);
    for (const use of modules.oldPlace === modules.newPlace ? [] : modules.usesIn(file, book.file)) {
      const spelling = this.#spellings.get(use.written);
      if (spelling) book.file.replace(use, spelling);
      else if (use.written.includes('.')) this.#reachThroughPackage(use);
    }
    book.close();
  }

  /** Returns the statements that take over from it. */
  #from(statement: Statement): string[] {
    const [modules, { path }] = [this.#modules, this.#file];
    const specifier = moduleOf(statement.text);
    const place = this.#placeOf(specifier, statement);
    if (place === undefined) return [];
    const spell = (it: string) => modules.specifierFor(it, this.#move.newPath(path), { specifier, place });
    const newPlace = modules.placeAfter(place, specifier, path);
    const isMoved = newPlace !== undefined && newPlace !== place;
    const isRebased = newPlace !== undefined && this.#move.paths.has(path) && specifier.startsWith('.');
    const texts: string[] = [];
    const hasMoved = modules.oldPlace !== modules.newPlace;
    for (const item of entriesOf(statement.text).filter(
      (it) => hasMoved && this.#isModule(place, entryOf(it).name, statement),
    )) {
      this.#book.remove(statement, ({ name, alias }) => name === entryOf(item).name && alias === entryOf(item).alias);
      const [parent, name] = splitSpecifier(spell(modules.newPlace));
      const alias = this.#aliasFor(item, name);
      texts.push(
        `${parent ? `from ${parent} ` : ''}import ${name}${alias === name && !item.includes(` as ${entryOf(item).name}`) ? '' : ` as ${alias}`}`,
      );
    }
    const module = isMoved || isRebased ? spell(newPlace!) : specifier;
    if (statement.text && module !== specifier) {
      texts.unshift(module ? withModule(statement.text, module) : `import ${entriesOf(statement.text).join(', ')}`);
      statement.text = '';
    }
    return texts;
  }

  #plain(statement: Statement): string[] {
    const [modules, book] = [this.#modules, this.#book];
    return entriesOf(statement.text).flatMap((item) => {
      const { name: specifier, alias } = entryOf(item);
      const place = this.#placeOf(specifier, statement);
      const newPlace = place === undefined ? undefined : modules.placeAfter(place, specifier, this.#file.path);
      if (place === undefined || newPlace === undefined || newPlace === place) return [];
      const name = modules.specifierFor(newPlace, this.#move.newPath(this.#file.path), { specifier, place });
      book.remove(statement, (entry) => entry.name === specifier);
      if (item.includes(' as ')) return `import ${name}${name === alias ? '' : ` as ${alias}`}`;
      const head = name.split('.')[0]!;
      const spelling =
        head === alias || this.#importing(head) || isFreeName(this.#book.file, head)
          ? name
          : specifier.replaceAll('.', '_');
      // Below a package that moves, the code goes on from the package's name.
      const tail = place.slice(modules.oldPlace.length).replaceAll('/', '.');
      if (tail && spelling !== name)
        refuse(`${head} means something else in ${this.#move.show(this.#file.path)}`, 'rename that first');
      const withoutTail = (it: string) => it.slice(0, it.length - tail.length);
      this.#spellings.set(withoutTail(specifier), withoutTail(spelling));
      const hasOtherUses = nameUses(this.#file).some(
        (it) => it.name === alias && !book.file.text.startsWith(withoutTail(specifier), it.offset),
      );
      const isStillBound = (head === alias && spelling === name) || this.#importing(alias);
      const parent =
        hasOtherUses && !isStillBound && withoutTail(specifier).includes('.')
          ? [`import ${splitSpecifier(withoutTail(specifier))[0]}`]
          : [];
      return [`import ${name}${spelling === name ? '' : ` as ${spelling}`}`, ...parent];
    });
  }

  /** The code follows the module's new name, unless that is taken or other files may rely on the old one. */
  #aliasFor(item: string, name: string): string {
    const { alias } = entryOf(item);
    const { path, facts } = this.#file;
    const isPassedOn = isPackageFile(path) || facts.exports.some((it) => it.name === alias);
    if (item.includes(' as ') || alias === name || isPassedOn || !isFreeName(this.#book.file, name)) return alias;
    this.#spellings.set(alias, name);
    return name;
  }

  /** `import pkg` and then `pkg.module`, which works while something else loads the module. */
  #reachThroughPackage(use: { start: number; written: string }): void {
    const { oldName, newName } = this.#modules;
    const statement = this.#importing(oldName.split('.')[0]!, use.start);
    if (use.written === oldName && statement && newName.split('.')[0] === oldName.split('.')[0]) {
      this.#book.file.replace(spanFrom(use.start, use.written), newName);
      this.#book.add(`import ${newName}`, statement);
    } else {
      this.#move.review(this.#file.path, use.start, `${use.written} reaches the module through its old package`);
    }
  }

  /** The first plain `import` above the offset that binds the name. */
  #importing(name: string, offset = Infinity): Statement | undefined {
    return this.#book.statements.find(({ text, span }) => span.start < offset && !moduleOf(text) && binds(text, name));
  }

  /** Undefined for a module from outside, though one here has its name. */
  #placeOf(specifier: string, { span }: Statement): string | undefined {
    const at = this.#file.facts.imports.findIndex(
      (it) => it.specifier === specifier && it.start >= span.start && it.start < span.end,
    );
    return this.#move.graph.importTargets(this.#file)[at]?.kind === 'external'
      ? undefined
      : this.#modules.placeOf(specifier, this.#file.path);
  }

  /** A package may bind a function or a class to the name of one of its modules. */
  #isModule(place: string, name: string, { span }: Statement): boolean {
    const file = this.#file;
    const at = file.facts.imports.findIndex((it) => it.name === name && it.start >= span.start && it.start < span.end);
    const kind = at >= 0 && this.#move.graph.importValue(file, at).kind;
    return joinPath(place, name) === this.#modules.oldPlace && kind !== 'symbol';
  }
}

/** An empty `__init__.py` goes with the last file of its package, as it came with the first. */
function dropEmptyPackages(move: Move): void {
  const { graph, from } = move;
  for (const folder of foldersAbove(from.path)) {
    const marker = graph.program.fileAt(joinPath(folder, '__init__.py'));
    if (marker === from) continue;
    const isAlone = move.treeAfter().paths.every((it) => it === marker?.path || !isWithin(folder, it));
    if (!marker || !isAlone || move.importersOf(marker.path).length > 0 || graph.texts.read(marker.path) !== '') return;
    move.deleted.add(marker.path);
  }
}
