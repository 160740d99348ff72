// Moves definitions between Python modules, with the imports that this takes.
import { type Span, Use } from '@reforge/parser/internal';
import { bindsName, checkMutualNeed, checkNames, importsOfMoved, placeIn } from '../../../edit/move/destination.ts';
import { recoded } from '../../../edit/move/encodings.ts';
import { listed, type Move } from '../../../edit/move/move.ts';
import { oldPlacesOf } from '../../../edit/move/old-place.ts';
import { keepLoading } from '../../../edit/move/precautions.ts';
import { headerOf, nameUses, Selection } from '../../../edit/move/selection.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { HEAD } from '../../../edit/text/import-book.ts';
import { contains } from '../../../edit/text/spans.ts';
import { isPublicModule } from '../distribution-api.ts';
import { isPackageFile } from '../module-locator.ts';
import { ExportList } from './export-list.ts';
import { carryImports, Header, reviewAnnotations } from './header.ts';
import { bareImport, moduleOf, statementsTaking, TYPING, withModule, withoutNames } from './imports.ts';
import { Modules } from './modules.ts';
import { checkSelection, checkStubs, isUnconditional, reviewFixtures, reviewStarImports } from './obstacles.ts';
import { reviewCopies, reviewRebinding } from './rebinding.ts';
import { isDeclaredAgain, isMerged, isUnevaluated, loggersIn, SETTING } from './statements.ts';
import {
  mustKeepLogName,
  reviewModuleNames,
  reviewOwnLocation,
  reviewStrings,
  rewriteLoadedNames,
  warnOfPublicModule,
} from './strings.ts';
import { findUsers, namesTaken, needsModule, redirect, takesByDot, type User } from './users.ts';

const PRAGMA = /coding[:=]/i;
/** Python reads this from a file's first two lines. */
const CODING_LINE = /^(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/;

export async function movePythonSymbols(move: Move, names: readonly string[]): Promise<void> {
  const { from, to, graph } = move;
  checkStubs(move);
  const old = await move.open(from.path);
  const file = graph.tree.has(to) ? await move.open(to) : move.create(to, headerOf(old, PRAGMA), old.eol);
  const modules = new Modules(move);
  // A logger is declared again wherever it is used, so naming it beside other symbols adds nothing.
  const isLogger = (name: string) => loggersIn(old).includes(name);
  const taken = names.every(isLogger) ? names : names.filter((it) => !isLogger(it));
  const selection = new Selection(move, old, taken, { pragma: PRAGMA, movesMethods: false, unwritten: [] });
  if (move.isMerge) selection.takeAll(isMerged(old, file));
  await new PythonMove(move, selection, file, modules, await findUsers(move, modules)).run(names);
}

class PythonMove {
  readonly #move: Move;
  readonly #selection: Selection;
  readonly #modules: Modules;
  readonly #users: readonly User[];
  readonly #source: Header;
  readonly #destination: Header;
  readonly #list: ExportList;
  /** The old module's names that other files use. */
  readonly #taken: ReadonlySet<string>;

  constructor(move: Move, selection: Selection, file: EditedFile, modules: Modules, users: readonly User[]) {
    const old = selection.file;
    this.#move = move;
    this.#selection = selection;
    this.#modules = modules;
    this.#users = users;
    this.#source = new Header(move, modules, old);
    this.#destination = new Header(
      move,
      modules,
      file,
      file.statements.length > 0 ? file : old,
      users.find((it) => it.file.path === file.path)?.book,
    );
    this.#list = new ExportList(old);
    this.#taken = new Set(users.flatMap((user) => namesTaken(move, modules, user)));
  }

  async run(names: readonly string[]): Promise<void> {
    const [move, selection, source, destination] = [this.#move, this.#selection, this.#source, this.#destination];
    const [old, { file }, target] = [selection.file, destination.book, move.graph.program.fileAt(move.to)];
    const passedOn = [...selection.moving.keys()].filter(
      (it) => this.#isOffered(it) && (isPublicModule(move.from) || !this.#list.isEditable(it)),
    );
    selection.takeAssignments(SETTING);
    const hasState = selection.codes.some((it) => /\bglobal\s/.test(it));
    if (this.#usedByRest().length + passedOn.length > 0 || hasState)
      selection.takeHelpers((name) => this.#isHelper(name));
    selection.takeAssignments(SETTING);
    selection.warnOfCompany(names);
    checkSelection(selection);
    reviewFixtures(move, selection);
    reviewStarImports(move, selection);

    const repeated = [...selection.uses(true).keys()].filter((it) => this.#isPerModule(it));
    const alike = repeated.filter((it) => file.text.includes(old.slice(selection.declarationOf(it))));
    // `import a.b` and `import a.c` both bind `a`.
    checkNames(move, selection, alike, ({ name, alias, specifier }, path) =>
      !name && specifier.split('.')[0] === alias ? alias : (path ?? specifier),
    );
    const spansOf = (some: string[]) => some.map((it) => selection.declarationOf(it)).sort((a, b) => a.start - b.start);
    const copies = spansOf(repeated.filter((it) => !bindsName(move, target, it)));
    const unused = spansOf(repeated.filter((it) => !selection.uses(false).has(it) && !this.#taken.has(it)));
    const namesWhere = (test: (offset: number) => boolean) =>
      nameUses(move.from)
        .filter(({ offset }) => test(offset))
        .map(({ name }) => name);
    const isIn = (spans: Span[], offset: number) => selection.holds(offset) || spans.some((it) => contains(it, offset));
    const used = new Set(namesWhere((offset) => isIn(copies, offset)));
    // What a merged module imports and never names, it imports for the effects.
    const mentioned = new Set(namesWhere(() => true));
    for (const { alias } of move.isMerge ? move.from.facts.imports : [])
      if (alias && !mentioned.has(alias)) used.add(alias);
    const stays = new Set([...namesWhere((offset) => !isIn(unused, offset)), ...this.#taken]);

    const conditional = carryImports(move, this.#modules, source, destination, used, stays);
    keepLoading(move, move.from, source.book, (it) => withoutNames(it, old));
    const isShared = (name: string) =>
      (selection.staying.has(name) || conditional.includes(name)) && !repeated.includes(name);
    const kept = this.#share([...used].filter(isShared), passedOn);
    const moving = new Set(selection.moving.keys());
    const dropped = [...moving].filter((it) => !kept.includes(it));
    if (move.isMerge && kept.length === 0) this.#endModule();
    this.#redirectUsers(dropped);
    this.#rebaseInnerImports();
    this.#noteNewNames([...moving].filter((it) => !passedOn.includes(it)));

    source.close(destination);
    const main = file.statements.find((it) => /^if __name__ ==/.test(file.slice(it)));
    const place = placeIn(move, selection, file, /^__all__/, false, main);
    const text = recoded(move, selection.cut(2), file.text, CODING_LINE);
    for (const span of unused) old.cutLines(span);
    destination.close(source);
    for (const { book } of this.#users) if (book !== destination.book) book.close();
    const isBlock = (span: Span | undefined, holder: EditedFile) =>
      span !== undefined && /^(?:@|def |async |class )/.test(holder.slice(span));
    const followsBlock = isBlock(
      file.statements.findLast(({ end }) => end <= place),
      file,
    );
    const list = move.created.has(move.to) && this.#list.copyOf([...moving]);
    if (list) file.insertLines(place, list, 1, 1);
    // A logger that is named among the symbols keeps its name, where that is shown or configured.
    const keepsLogName =
      move.created.has(move.to) &&
      loggersIn(old).some((it) => names.includes(it)) &&
      mustKeepLogName(move, this.#modules);
    const copied = copies.map((it) => old.slice(it)).join('\n');
    const quote = /['"]/.exec(old.uncommented.replaceAll('"""', ''))?.[0] ?? '"';
    if (copied)
      file.insertLines(
        place,
        keepsLogName ? copied.replaceAll('__name__', quote + this.#modules.oldName + quote) : copied,
        followsBlock ? 2 : 1,
        1,
      );
    file.insertLines(
      place,
      text,
      isBlock(selection.statements[0], old) || (followsBlock && copies.length === 0) ? 2 : 1,
      2,
    );
    await reviewRebinding(move, this.#modules, { moving, dropped, used, usedByRest: new Set(this.#usedByRest()) });
    reviewCopies(move, used);
    reviewAnnotations(move, selection, source, destination);
    reviewModuleNames(
      move,
      this.#modules,
      !keepsLogName && repeated.some((it) => /get_?[lL]ogger\(__name__/.test(old.slice(selection.declarationOf(it)))),
    );
    this.#modules.reviewRoots();
    reviewOwnLocation(move, old, (offset) => selection.holds(offset));
    // A patch of what the code imports is made in the module that holds the code.
    const named = [
      ...[...moving].filter(
        (it) => dropped.includes(it) || this.#users.some((user) => takesByDot(this.#modules, user, it)),
      ),
      ...[...used].filter((it) => bindsName(move, move.from, it)),
    ];
    if (named.length > 0)
      reviewStrings(
        move,
        this.#modules,
        named,
        named.filter((it) => stays.has(it) && !dropped.includes(it)),
      );
  }

  /** A module that is merged goes, unless it is a package, or other code needs more of it than what moves. */
  #endModule(): void {
    const [move, modules, { file, moving }] = [this.#move, this.#modules, this.#selection];
    if (
      isPackageFile(move.from.path) ||
      this.#users.some((it) => needsModule(move, modules, it, new Set(moving.keys())))
    )
      return;
    move.deleted.add(move.from.path);
    reviewStrings(move, modules, []);
    if (file.isString(file.statements[0]!)) move.draft.warn(`The docstring of ${move.source} is dropped.`);
  }

  #noteNewNames(moved: readonly string[]): void {
    const [{ symbols, names }, { oldName, newName }] = [oldPlacesOf(this.#move.draft), this.#modules];
    for (const name of moved) {
      symbols.add(name);
      names.set(`${oldName}.${name}`, `${newName}.${name}`);
    }
  }

  #usedByRest(): string[] {
    const uses = this.#selection.uses(false);
    return [...this.#selection.moving.keys()].filter((it) => uses.get(it)?.some(({ use }) => use !== Use.Export));
  }

  #isOffered(name: string): boolean {
    return this.#list.has(name) || (isPackageFile(this.#move.from.path) && !name.startsWith('_'));
  }

  #isPerModule(name: string): boolean {
    const selection = this.#selection;
    const users = this.#taken.has(name) ? this.#users.map(({ book }) => book.file) : [];
    const codes = [selection.file, ...users].map(({ code }) => code);
    return selection.staying.has(name) && isDeclaredAgain(selection.file.slice(selection.declarationOf(name)), codes);
  }

  #isHelper(name: string): boolean {
    const isPrivate =
      !this.#taken.has(name) && !this.#isOffered(name) && (name.startsWith('_') || !isPublicModule(this.#move.from));
    return (
      isPrivate &&
      !this.#isPerModule(name) &&
      isUnconditional(this.#selection.file, this.#selection.declarationOf(name))
    );
  }

  /** Has each module import what it uses of the other. Returns the moved names that the old one still has. */
  #share(needed: readonly string[], passedOn: readonly string[]): string[] {
    const [move, selection, modules, source] = [this.#move, this.#selection, this.#modules, this.#source];
    const files = [move.from, move.graph.program.fileAt(move.to)];
    const kept = [...new Set([...this.#usedByRest(), ...passedOn])];
    // An annotation that is never evaluated needs its name for the type checker alone.
    const isDeferred = (name: string, isMoving: boolean) =>
      source.defersAnnotations &&
      source.guard !== undefined &&
      !passedOn.includes(name) &&
      selection
        .uses(isMoving)
        .get(name)
        ?.every(({ use, offset }) => use === Use.Type && isUnevaluated(move, selection.file, offset));
    const runs = (isMoving: boolean) => (name: string) =>
      !isDeferred(name, isMoving) &&
      !source.isForChecker(
        selection.staying.get(name) ?? move.from.facts.imports.filter(({ alias }) => alias === name),
      );
    checkMutualNeed(move, selection, kept.filter(runs(false)), needed.filter(runs(true)));
    const add = (header: Header, names: readonly string[], isMoving: boolean, module: string) => {
      // Linters know a name that is passed on by its `as`.
      const entry = (it: string) => (passedOn.includes(it) && !selection.uses(false).has(it) ? `${it} as ${it}` : it);
      const [now, later] = [names.filter(runs(isMoving)), names.filter((it) => !runs(isMoving)(it))];
      for (const text of statementsTaking(module, now.map(entry), selection.file)) header.add(text, HEAD);
      for (const text of statementsTaking(module, later, selection.file)) header.add(text, TYPING);
    };
    const missing = needed.filter((it) => this.#destination.lacks(it, runs(true)(it)));
    add(this.#destination, missing, true, modules.fresh(modules.oldPlace, move.to, files.toReversed()));
    add(source, kept, false, modules.fresh(modules.newPlace, move.from.path, files));
    if (move.precautions?.loadsMoved && !kept.some(runs(false))) {
      source.add(bareImport(modules.fresh(modules.newPlace, move.from.path, files), selection.file), HEAD);
      move.keptLoading(move.from.path, move.to);
    }
    return kept.filter(runs(false));
  }

  /** `dropped` are the names that the old module no longer has. */
  #redirectUsers(dropped: readonly string[]): void {
    const [move, modules, list, { book }] = [this.#move, this.#modules, this.#list, this.#destination];
    const moving = new Set(this.#selection.moving.keys());
    const isStarred = (name: string) => (list.exists ? list.has(name) : !name.startsWith('_'));
    const newList = new ExportList(book.file);
    for (const name of [...moving].filter(isStarred)) newList.add(name);
    for (const name of dropped) list.remove(name);
    list.close();
    newList.close();
    for (const user of this.#users) {
      redirect(move, modules, user, moving, dropped.filter(isStarred));
      for (const name of dropped)
        rewriteLoadedNames(user.book.file, `${modules.oldName}.${name}`, `${modules.newName}.${name}`);
    }
    for (const { alias, start } of importsOfMoved(move, move.graph.program.fileAt(move.to))) {
      const statement = book.at(start);
      if (statement) book.remove(statement, (entry) => entry.alias === alias);
    }
    if (dropped.some(isStarred))
      warnOfPublicModule(move, `${listed(dropped.filter(isStarred))} left ${modules.oldName}`);
  }

  #rebaseInnerImports(): void {
    const [{ from, to }, modules] = [this.#move, this.#modules];
    for (const statement of this.#source.book.statements) {
      const specifier = moduleOf(statement.text);
      if (!specifier.startsWith('.') || statement.indent === '' || !this.#selection.holds(statement.span.start))
        continue;
      const place = modules.placeOf(specifier, from.path)!;
      statement.text = withModule(statement.text, modules.specifierFor(place, to, { specifier, place }));
    }
  }
}
