// Points the importers of moved Python symbols at their new module.

import type { Import } from '@reforge/parser/internal';
import { baseName } from '../../../base/paths.ts';
import type { Move } from '../../../edit/move/move.ts';
import { keepLoading } from '../../../edit/move/precautions.ts';
import { nameUses } from '../../../edit/move/selection.ts';
import type { Entry, ImportBook } from '../../../edit/text/import-book.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { isPackageFile } from '../module-locator.ts';
import {
  binds,
  entriesOf,
  entryOf,
  isFreeName,
  moduleOf,
  pythonImports,
  statementsTaking,
  withModule,
  withoutNames,
} from './imports.ts';
import { type Modules, splitSpecifier } from './modules.ts';

export interface User {
  file: SourceFile;
  book: ImportBook;
}

/** Every other file that could name the old module. */
export async function findUsers(move: Move, modules: Modules): Promise<User[]> {
  const { graph, from } = move;
  const users: User[] = [];
  for (const file of move.files) {
    const mayUse =
      graph.importEdges(file).some(({ to }) => to === from) ||
      graph.texts.read(file.path).includes(baseName(modules.oldPlace));
    if (file !== from && mayUse) users.push({ file, book: pythonImports(move, modules, await move.open(file.path)) });
  }
  return users;
}

/** The names that a user takes from the old module, by importing them or after a dot. */
export function namesTaken(move: Move, modules: Modules, { file, book }: User): string[] {
  const imported = move.importsOfSource(file);
  const starred = imported.some(({ name }) => name === '*') ? nameUses(file) : [];
  return [...imported, ...starred, ...memberUses(modules, { file, book })].map(({ name }) => name);
}

/** Whether the user takes anything but `names` from the old module, or loads it and takes nothing. */
export function needsModule(move: Move, modules: Modules, user: User, names: ReadonlySet<string>): boolean {
  const members = memberUses(modules, user);
  const isOfModule = ({ name, specifier }: Import) =>
    name === '' || modules.placeOf(specifier, user.file.path) !== modules.oldPlace;
  const isNeeded = (it: Import) =>
    isOfModule(it) ? members.length === 0 || isPackageFile(user.file.path) : it.name !== '*' && !names.has(it.name);
  return members.some(({ name }) => !names.has(name)) || move.importsOfSource(user.file).some(isNeeded);
}

export function takesByDot(modules: Modules, user: User, name: string): boolean {
  return memberUses(modules, user).some((it) => it.name === name);
}

/** `starred` are those of the names that a star import of the old module took. */
export function redirect(
  move: Move,
  modules: Modules,
  user: User,
  names: ReadonlySet<string>,
  starred: readonly string[],
): void {
  const { file, book } = user;
  const isDestination = file.path === move.to;
  const isMoved = ({ name }: Entry) => names.has(name);
  for (const statement of [...book.statements]) {
    const specifier = moduleOf(book.file.slice(statement.span));
    if (!specifier || modules.placeOf(specifier, file.path) !== modules.oldPlace) continue;
    const module = modules.specifierFor(modules.newPlace, file.path, { specifier, place: modules.oldPlace });
    const added = [book.copy(statement, isMoved)].filter(Boolean).map((it) => withModule(it, module));
    book.remove(statement, isMoved);
    const isWanted = (name: string) => isPackageFile(file.path) || nameUses(file).some((it) => it.name === name);
    if (entriesOf(statement.text).includes('*'))
      added.push(...statementsTaking(module, starred.filter(isWanted), book.file));
    if (move.deleted.has(move.from.path)) statement.text = '';
    if (!isDestination) keepLoading(move, file, book, (it) => withoutNames(it, book.file));
    if (!isDestination) for (const text of added) book.add(text, statement);
  }
  redirectMembers(move, modules, user, names);
}

/** `old.name` becomes `new.name`, with the new module imported as the old one was. */
function redirectMembers(move: Move, modules: Modules, user: User, names: ReadonlySet<string>): void {
  const { file, book } = user;
  const all = memberUses(modules, user);
  const binders = (written: string) =>
    book.statements.filter(({ span }) =>
      entriesOf(book.file.slice(span)).some((it) =>
        written.includes('.') ? it === written || it === written.split('.')[0] : entryOf(it).alias === written,
      ),
    );
  for (const use of all.filter(({ name }) => names.has(name))) {
    const statements = binders(use.written);
    if (file.path === move.to) book.file.replace({ start: use.start, end: use.end + 1 }, '');
    else if (statements.length === 0)
      move.review(file.path, use.start, `${use.written}.${use.name} would be in ${modules.newName}`);
    for (const statement of statements) {
      const parent = moduleOf(book.file.slice(statement.span));
      const model = parent
        ? { specifier: parent, place: modules.placeOf(parent, file.path) ?? '' }
        : { specifier: modules.oldName, place: modules.oldPlace };
      const specifier = modules.specifierFor(modules.newPlace, file.path, model);
      const [holder, stem] = splitSpecifier(specifier);
      const isDotted = use.written.includes('.') || !holder;
      const text = isDotted ? `import ${specifier}` : `from ${holder} import ${stem}`;
      const head = isDotted ? specifier.split('.')[0]! : stem;
      const isThere = book.statements.some((it) => moduleOf(it.text) === moduleOf(text) && binds(it.text, head));
      const isFree = isThere || isFreeName(book.file, head);
      const spelling = isFree ? (isDotted ? specifier : stem) : `${stem}_module`;
      const isOrphaned =
        all.every((it) => it.written !== use.written || names.has(it.name)) && !isPackageFile(file.path);
      const isOnlyUse =
        !use.written.includes('.') ||
        nameUses(file).every(
          ({ name, offset }) => name !== use.written.split('.')[0] || all.some(({ start }) => start === offset),
        );
      if (move.deleted.has(move.from.path) || (isOrphaned && isOnlyUse && !move.precautions?.mustLoad(move.from)))
        book.remove(statement, ({ name, alias }) => name === use.written || alias === use.written);
      if (file.path === move.to) continue;
      book.file.replace(use, spelling);
      book.add(isFree ? text : `${text} as ${spelling}`, statement);
    }
  }
}

/** The name is empty where the module is used whole. */
function memberUses(modules: Modules, { file, book }: User) {
  return modules.usesIn(file, book.file).map((use) => ({
    ...use,
    name: /^\.([\p{L}\d_]+)/u.exec(book.file.text.slice(use.end, use.end + 200))?.[1] ?? '',
  }));
}
