// Moves declarations between TypeScript or JavaScript modules, with the imports and exports that this takes.

import { type Definition, type Span, Use } from '@reforge/parser/internal';
import { mayBeImported } from '../../../base/project.ts';
import { bindsName, checkMutualNeed, checkNames, importsOfMoved, placeIn } from '../../../edit/move/destination.ts';
import { recoded } from '../../../edit/move/encodings.ts';
import { listed, type Move, refuse } from '../../../edit/move/move.ts';
import { oldPlacesOf } from '../../../edit/move/old-place.ts';
import { keepLoading } from '../../../edit/move/precautions.ts';
import { headerOf, type NameUse, Selection } from '../../../edit/move/selection.ts';
import { type EditedFile, wordPattern } from '../../../edit/text/edited-file.ts';
import type { Statement } from '../../../edit/text/import-book.ts';
import { contains } from '../../../edit/text/spans.ts';
import { loading } from '../loading/index.ts';
import { areTypes, directivesOf, factoryUses, reviewDirectives } from './dialects.ts';
import { ExportLists, exportedAs } from './exports.ts';
import { bareImport, isImport, restated, specifierOf, withoutNames } from './imports.ts';
import { carrySpecifiers, reviewPackageChange, reviewUnparsedImports } from './move-file.ts';
import { assignedAcross, checkFiles, checkSelection } from './obstacles.ts';
import { Side, type Taken } from './side.ts';
import { Specifiers } from './specifiers.ts';
import { type Exports, findUsers, memberUses, namesHeldBy, redirect, reviewRebinding, type User } from './users.ts';

const PRAGMA = /@module|@packageDocumentation|<reference |@ts-(?:no)?check|@jsx|@flow|eslint-disable(?!-)/i;
/** Those that a file split from this one needs too. */
const INHERITED_PRAGMA = /<reference types|@ts-(?:no)?check|@jsx|@flow/i;
const EXPORT_LIST = /^export\s*(?:type\s*)?\{/;
export const SETTING = /^([\w$]+)(?:\.[\w$]+)*\s*=(?![=>])/;

export async function moveScriptSymbols(move: Move, names: readonly string[]): Promise<void> {
  const { from, to, graph } = move;
  const target = graph.program.fileAt(to);
  const old = await move.open(from.path);
  const file = target ? await move.open(to) : move.create(to, newFileText(old), old.eol);
  checkFiles(move, old, target, file);
  const specifiers = new Specifiers(move);
  const rules = { pragma: PRAGMA, movesMethods: false, unwritten: factoryUses(move, old) };
  const selection = new Selection(move, old, names, rules);
  if (move.isMerge) selection.takeAll(isMerged(old));
  new ScriptMove(move, selection, file, specifiers, await findUsers(move, specifiers)).run(names);
}

class ScriptMove {
  readonly #move: Move;
  readonly #selection: Selection;
  readonly #specifiers: Specifiers;
  readonly #users: readonly User[];
  readonly #source: Side;
  readonly #destination: Side;

  constructor(move: Move, selection: Selection, file: EditedFile, specifiers: Specifiers, users: readonly User[]) {
    this.#move = move;
    this.#selection = selection;
    this.#specifiers = specifiers;
    this.#users = users;
    this.#source = new Side(move, selection.file, selection.file);
    this.#destination = new Side(move, file, selection.file, users.find((it) => it.file.path === file.path)?.book);
  }

  run(names: readonly string[]): void {
    const [move, selection, specifiers] = [this.#move, this.#selection, this.#specifiers];
    const [source, destination] = [this.#source, this.#destination];
    const passedOn = this.#passedOn();
    selection.takeAssignments(SETTING);
    if (this.#crossing(false).length + passedOn.size > 0 || assignedAcross(selection, true).length > 0)
      selection.takeHelpers((it) => exportedAs(move.from, it).length === 0);
    selection.takeAssignments(SETTING);
    selection.warnOfCompany(names);
    checkSelection(move, selection, source.isCommonJs);
    checkNames(move, selection, ['React'], (binding, path) => path ?? loading.calls.moduleOf(binding));
    reviewDirectives(move, selection, destination.file);
    const exports = this.#exports();
    if (exports.has('default') && destination.parsed?.facts.exports.some(({ name }) => name === 'default'))
      refuse(`${move.target} has a default export already`, 'choose another file');
    const own = importsOfMoved(move, destination.parsed).map(({ name }) => name);
    const namesake = destination.parsed?.facts.exports.find(({ name }) => exports.has(name) && !own.includes(name));
    if (namesake) refuse(`${move.target} exports another ${namesake.name}`, 'choose another file');

    for (const name of exports.keys()) if (!passedOn.has(name)) oldPlacesOf(move.draft).symbols.add(name);
    const imported = this.#carryImports();
    if (!move.isMerge) keepLoading(move, move.from, source.book, (it) => withoutNames(it, source.habits));
    const offersMore = this.#share(exports, passedOn);
    for (const user of this.#users) redirect(specifiers, move, user, { exports, passedOn, offersMore });
    for (const user of this.#users) reviewRebinding(move, user, exports);
    if (move.deleted.has(move.from.path)) destination.dropImportsOfSource();
    destination.dropImportsOfMoved(new Set(exports.keys()));
    carrySpecifiers(
      move,
      specifiers,
      source.file,
      move.to,
      selection.statements.map((it) => source.file.withComments(it)),
    );

    const isFunction = ({ nameStart }: Definition) =>
      /\bfunction[\s*]+$/.test(source.file.code.slice(Math.max(nameStart - 12, 0), nameStart));
    const isHoisted =
      !move.isMerge && [...selection.moving.values()].every((it) => areTypes(it) || it.every(isFunction));
    const place = placeIn(move, selection, destination.file, EXPORT_LIST, isHoisted, destination.lists.closing);
    const text = recoded(move, selection.cut(1), destination.file.text);
    for (const book of new Set([source, destination, ...this.#users].map((it) => it.book))) book.close();
    destination.file.insertLines(place, text, 1, 1);
    source.lists.close(source.habits, false);
    destination.lists.close(destination.habits, /^(?:module\.)?exports\./m.test(source.file.code));
    reviewPackageChange(move, specifiers, imported);
    reviewUnparsedImports(move, specifiers);
  }

  /** The moved exports that the old file must go on offering. */
  #passedOn(): Set<string> {
    const [move, specifiers, exports] = [this.#move, this.#specifiers, this.#exports()];
    const home = specifiers.packageOf(move.from.path);
    const isEntry = mayBeImported(home) && specifiers.isOffered(move.from.path);
    const names = new Set(
      isEntry ? exports.keys() : this.#users.flatMap((it) => namesHeldBy(specifiers, move, it, exports)),
    );
    const reason = isEntry ? 'it is public API' : 'it is used as a whole';
    if (names.size > 0) move.draft.warn(`${move.source} re-exports ${listed(names)}, since ${reason}.`);
    return names;
  }

  #exports(): Exports {
    const all = [...this.#selection.moving];
    return new Map(all.flatMap(([name, it]) => this.#exportsOf(name).map((as) => [as, areTypes(it)] as const)));
  }

  /** `export { a }` goes with `a`, and so does an `export` before it. Any other way to export it stays, as a use. */
  #exportsOf(name: string): string[] {
    const { from } = this.#move;
    const goes = (as: string) =>
      from.facts.exports.some((it) => it.name === as && this.#selection.holds(it.start)) ||
      (as === name && this.#entriesOf(name).length > 0);
    return exportedAs(from, name).filter((as) => as !== '=' && (!this.#selection.moving.has(name) || goes(as)));
  }

  #entriesOf(name: string): NameUse[] {
    return (
      this.#selection
        .uses(false)
        .get(name)
        ?.filter((it) => this.#source.lists.isPlainEntry(name, it.offset)) ?? []
    );
  }

  /** What the moving code uses of the rest, or the rest of the moving code. */
  #crossing(isMoving: boolean): (Taken & { isExported: boolean })[] {
    const others = isMoving ? this.#selection.staying : this.#selection.moving;
    return [...this.#selection.uses(isMoving)].flatMap(([alias, all]) => {
      const uses = others.has(alias) ? all.filter((it) => !this.#source.lists.isPlainEntry(alias, it.offset)) : [];
      if (uses.length === 0) return [];
      const offered = this.#exportsOf(alias);
      const isType =
        this.#move.from.language === 'typescript' && (areTypes(others.get(alias)!) || this.#areTypeUses(uses));
      return {
        name: offered.includes(alias) ? alias : (offered[0] ?? alias),
        alias,
        isType,
        isExported: offered.length > 0,
      };
    });
  }

  /** Decorators can make the compiler emit a parameter's class. */
  #areTypeUses(uses: readonly NameUse[] = []): boolean {
    const hasDecorators = this.#move.from.facts.definitions.some(({ decorators }) => decorators.length > 0);
    return !hasDecorators && uses.every(({ use }) => use === Use.Type);
  }

  /** Copies the imports that the moving code uses, and drops those that nothing else did. Returns their specifiers. */
  #carryImports(): string[] {
    const [{ from, to, isMerge }, selection, { book }, destination] = [
      this.#move,
      this.#selection,
      this.#source,
      this.#destination,
    ];
    const [moving, staying] = [true, false].map((isMoving) => selection.uses(isMoving));
    const stray = from.facts.imports.find(({ alias, start }) => moving!.has(alias) && !book.at(start));
    if (stray) refuse(`${stray.alias} is not imported by a plain statement of its own`, 'give it one first');
    const isType = (name: string) => from.facts.imports.some(({ alias, kind }) => alias === name && kind === 'type');
    return book.statements
      .filter(({ text }) => !text.startsWith('export'))
      .flatMap((statement) => {
        // In a merge, what is imported for its effects goes along.
        const goes = (alias: string) => moving!.has(alias) || (isMerge && alias === '');
        const copy = book.copy(
          statement,
          ({ alias }) => goes(alias) && (alias === '' || destination.lacks(alias, isType(alias))),
        );
        book.remove(statement, ({ alias }) => isMerge || (moving!.has(alias) && !staying!.has(alias)));
        if (!copy) return [];
        const written = specifierOf(copy);
        if (this.#specifiers.targetOf(written, from.path) === to) return this.#useOwnNames(statement);
        destination.book.add(
          restated(copy, this.#specifiers.carried(written, from.path, to) ?? written, destination.habits),
        );
        return written;
      });
  }

  /** The code enters a module that it took as a whole, and no module can import itself. */
  #useOwnNames({ span }: Statement): [] {
    const [move, selection, { file }, target] = [this.#move, this.#selection, this.#source, this.#destination.parsed!];
    const uses = selection.uses(true);
    const bindings = move.from.facts.imports.filter(({ start, alias }) => contains(span, start) && uses.has(alias));
    const moving = selection.codes.join('\n');
    const isOwn = (name: string) => exportedAs(target, name).includes(name) && !wordPattern(name).test(moving);
    for (const { name, alias } of bindings.filter((it) => !bindsName(move, target, it.alias))) {
      const members = name === '' ? memberUses(move.from, file, alias, (it) => selection.holds(it)) : undefined;
      if (!members?.every((it) => it.isRead && isOwn(it.name)))
        refuse(`the code takes ${alias} from ${move.target}, which cannot import itself`, 'choose another file');
      for (const member of members) file.replace(member.span, '');
    }
    return [];
  }

  /** Has each file import what it uses of the other. Returns whether the new one exports anything that was private. */
  #share(exports: Exports, passedOn: ReadonlySet<string>): boolean {
    const [move, selection, source, destination] = [this.#move, this.#selection, this.#source, this.#destination];
    const [needed, kept] = [this.#crossing(true), this.#crossing(false)];
    const passed = [...passedOn].map((name) => ({ name, alias: name, isType: exports.get(name)! }));
    const valuesIn = (names: Taken[]) => names.filter(({ isType }) => !isType).map(({ alias }) => alias);
    checkMutualNeed(move, selection, valuesIn([...kept, ...passed]), valuesIn(needed));
    const files = [source.parsed, destination.parsed];
    const toNew = this.#specifiers.fresh(move.from.path, move.to, files);
    const missing = needed.filter(({ alias, isType }) => destination.lacks(alias, isType));
    destination.take('import', missing, this.#specifiers.fresh(move.to, move.from.path, files.toReversed()));
    source.take('import', kept, toNew);
    source.take('export', passed, toNew);
    if (move.precautions?.loadsMoved && !move.isMerge && valuesIn([...kept, ...passed]).length === 0) {
      source.book.add(bareImport(toNew, source.isCommonJs, source.habits));
      move.keptLoading(move.from.path, move.to);
    }

    const [shared, sharedBack] = [needed, kept].map((it) =>
      it.filter(({ isExported }) => !isExported).map(({ alias }) => alias),
    );
    for (const name of shared!) source.export(name, selection.staying.get(name)!);
    for (const [name, definitions] of selection.moving) {
      const entries = this.#entriesOf(name);
      const staysListed = source.isCommonJs && passedOn.has(name);
      if (entries.length > 0 || sharedBack!.includes(name)) destination.export(name, definitions);
      if (staysListed && entries.length === 0) source.lists.add(name);
      for (const { offset } of staysListed ? [] : entries) source.lists.remove(name, offset);
    }
    const exported = listed([...shared!, ...sharedBack!]);
    if (exported && directivesOf(source.file).includes('use server'))
      move.reviewFile(`${exported} would be exported, and so open to any client as a server action`);
    else if (exported) move.draft.warn(`Now exported, since both files use them: ${exported}.`);
    if (shared!.length === 0 && move.from.facts.exports.every(({ name }) => exports.has(name))) this.#endModule();
    return sharedBack!.length > 0;
  }

  /** A file without any import or export is no module. */
  #endModule(): void {
    const [move, { file, book, lists, habits }] = [this.#move, this.#source];
    if (book.statements.some(({ text }) => text)) return;
    const isGone = (start: number) =>
      this.#selection.holds(start) || book.at(start) || lists.holds(start) || /['"]/.test(file.text[start]!);
    if (file.statements.every(({ start }) => isGone(start))) move.deleted.add(file.path);
    else if (move.from.language === 'typescript') file.insertLines(file.text.length, `export {}${habits.semicolon}`, 1);
  }
}

/** All but imports, directives and the lists that export names as themselves, which are written again. */
function isMerged(file: EditedFile): (statement: Span) => boolean {
  const lists = new ExportLists(file);
  return (statement) => {
    const code = file.code.slice(statement.start, statement.end);
    if (isImport(code) && code.startsWith('export'))
      refuse(
        `${file.slice(statement).split('\n', 1)[0]} cannot go along`,
        'have its users import from there first, or name the symbols',
      );
    return (
      !isImport(code) &&
      !file.isString(statement) &&
      !code.startsWith('#!') &&
      (!lists.holds(statement.start) || code.startsWith('export default'))
    );
  };
}

function newFileText(source: EditedFile): string {
  const directives = source.statements.map((it) => source.slice(it)).filter((it) => /^['"]use [\w :]+['"];?$/.test(it));
  const parts = [headerOf(source, INHERITED_PRAGMA).trimEnd(), directives.join(source.eol)].filter(Boolean);
  return parts.map((it) => it + source.eol).join(source.eol);
}
