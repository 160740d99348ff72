// Points the importers of moved symbols at their new file.
import { type Import, Op } from '@reforge/parser/internal';
import type { Move } from '../../../edit/move/move.ts';
import { moduleStem } from '../../../edit/move/old-place.ts';
import { keepLoading } from '../../../edit/move/precautions.ts';
import { nameUses } from '../../../edit/move/selection.ts';
import { type EditedFile, wordPattern } from '../../../edit/text/edited-file.ts';
import type { Entry, ImportBook } from '../../../edit/text/import-book.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { habitsOf, restated, scriptImports, specifierOf, statementsTaking, withoutNames } from './imports.ts';
import { sitesIn } from './sites.ts';
import type { Specifiers } from './specifiers.ts';

/** The moved exports by name, with whether each is a type alone. */
export type Exports = ReadonlyMap<string, boolean>;

export interface Outcome {
  exports: Exports;
  /** Those that the old file still exports. */
  passedOn: ReadonlySet<string>;
  /** The new file also exports what used to be private. */
  offersMore: boolean;
}

export interface User {
  file: SourceFile;
  book: ImportBook;
  /** Its imports of the old file. */
  bindings: Import[];
}

export async function findUsers(move: Move, specifiers: Specifiers): Promise<User[]> {
  const { from } = move;
  const users: User[] = [];
  for (const file of move.files.filter((it) => it !== from)) {
    const bindings = move.importsOfSource(file).filter(({ specifier }) => !specifier.includes('*'));
    if (bindings.length === 0 && !file.facts.names.some((it) => it.includes(`/${moduleStem(move, from.path)}`)))
      continue;
    const edited = await move.open(file.path);
    for (const { specifier, start } of sitesIn(edited).filter(({ isStandIn }) => isStandIn))
      if (specifiers.targetOf(specifier, file.path) === from.path)
        move.review(
          file.path,
          start,
          `this mocks, reloads or extends ${specifier}, and would not cover what moves to ${move.target}`,
        );
    if (bindings.length > 0) users.push({ file, book: scriptImports(move, edited), bindings });
  }
  return users;
}

/** The moved exports that the old file must pass on, since this user takes them in a way that cannot be rewritten. */
export function namesHeldBy(
  specifiers: Specifiers,
  move: Move,
  { file, book, bindings }: User,
  exports: Exports,
): string[] {
  return bindings.flatMap((binding) => {
    const statement = book.at(binding.start);
    const isPinned = specifiers.isPinned({ written: binding.specifier, holder: file.path, target: move.from.path });
    // The default export of a CommonJS module is all of it.
    if (binding.name === 'default' && !move.from.facts.exports.some(({ name }) => name === 'default'))
      return [...exports.keys()];
    const isNamed = binding.name !== '';
    if (isNamed) return exports.has(binding.name) && (!statement || isPinned) ? [binding.name] : [];
    if (statement && !binding.alias)
      return /^export\s*(?:type\s*)?\*\s*as\b/.test(statement.text) || (isPinned && statement.text.startsWith('export'))
        ? [...exports.keys()]
        : [];
    const members = statement && !isPinned ? memberUses(file, book.file, binding.alias) : undefined;
    if (!members) {
      const isHandedOn = statement || handsOn(move, file);
      return [...exports.keys()].filter((it) => isHandedOn || book.file.text.includes(it));
    }
    const isTaken = (name: string) =>
      wordPattern(name).test(book.file.code) &&
      !(file.path === move.to && !nameUses(file).some((it) => it.name === name));
    return members
      .filter(({ name, isRead }) => exports.has(name) && (!isRead || name === 'default' || isTaken(name)))
      .map(({ name }) => name);
  });
}

export function redirect(
  specifiers: Specifiers,
  move: Move,
  user: User,
  { exports, passedOn, offersMore }: Outcome,
): void {
  const { file, book, bindings } = user;
  const { from, to } = move;
  const held = namesHeldBy(specifiers, move, user, exports);
  const isMoved = ({ name }: Entry) => exports.has(name) && !held.includes(name);
  const isDestination = file.path === to;
  for (const statement of new Set(bindings.flatMap(({ start }) => book.at(start) ?? []))) {
    const model = { written: specifierOf(book.file.slice(statement.span)), holder: file.path, target: from.path };
    const specifier = specifiers.like(model, file.path, to);
    const taking = (keyword: 'import' | 'export' | 'const', names: string[]) =>
      statementsTaking(
        keyword,
        names.map((text) => ({ text, isType: exports.get(text)! })),
        specifier,
        habitsOf(book.file),
      );
    const added = [book.copy(statement, isMoved)].filter(Boolean).map((it) => restated(it, specifier));
    book.remove(statement, isMoved);
    const { alias } = bindings.find(({ start, name }) => name === '' && book.at(start) === statement) ?? {};
    const members = (alias && memberUses(file, book.file, alias)) || [];
    const moved = members.filter(({ name }) => isMoved({ name, alias: name }));
    for (const { span } of moved) book.file.replace(span, '');
    if (moved.length > 0)
      added.push(
        ...taking(statement.text.includes('require(') && file.language === 'javascript' ? 'const' : 'import', [
          ...new Set(moved.map(({ name }) => name)),
        ]),
      );
    if (moved.length > 0 && moved.length === members.length) book.remove(statement, (entry) => entry.alias === alias);
    const [star] = /^export\s*(?:type\s*)?\*\s*from/.exec(statement.text) ?? [];
    if (star && !hasStarOf(specifiers, move, user)) {
      const names = [...exports.keys()].filter(
        (it) => it !== 'default' && !passedOn.has(it) && !file.facts.exports.some(({ name }) => name === it),
      );
      const isAllPublic = move.created.has(to) && names.length === exports.size && !offersMore;
      if (isAllPublic) added.push(restated(statement.text, specifier));
      else
        added.push(
          ...taking('export', names).map((it) =>
            star.includes('type') ? it.replace(/\btype /g, '').replace('export', 'export type') : it,
          ),
        );
    }
    if (move.deleted.has(from.path) && (star || !/[{*=]|\bfrom\b/.test(statement.text))) {
      if (!star && statement.text) added.push(restated(statement.text, specifier));
      statement.text = '';
    }
    if (!isDestination) keepLoading(move, file, book, (it) => withoutNames(it, habitsOf(book.file)));
    if (!isDestination) for (const text of added) book.add(text, statement);
  }
}

/** A CommonJS module's exports can be replaced from outside, which code that has imported one by name does not see. */
export function reviewRebinding(move: Move, { file, book, bindings }: User, moved: Exports): void {
  for (const { alias } of bindings.filter((it) => it.name === '' && it.alias)) {
    const pattern = new RegExp(
      `${wordPattern(alias).source}(?:\\.([\\w$]+)\\s*(?:[-+*|?&]*=(?![=>])|\\+\\+|--)|\\s*,\\s*['"]([\\w$]+)['"])`,
      'gu',
    );
    for (const { 1: assigned, 2: name = assigned!, index } of book.file.uncommented.matchAll(pattern))
      if (moved.has(name))
        move.review(file.path, index, `this replaces ${name} in the old module, and not in ${move.target}`);
  }
}

/** Whether the module goes where its uses cannot be followed, as into `lazy(() => import('./page'))`. */
function handsOn({ graph, symbols }: Move, file: SourceFile): boolean {
  const isModule = (value: number) =>
    file.expressions.op(value) === Op.Import && file.facts.imports[file.expressions.importIndex(value)]!.name === '';
  return (
    graph.links(file).possible.symbols.some((it) => symbols.has(it)) ||
    file.facts.exports.some(({ value }) => isModule(value))
  );
}

function hasStarOf(specifiers: Specifiers, { to }: Move, { file, book }: User): boolean {
  return book.statements.some(
    ({ text }) => /^export\s*\*\s*from/.test(text) && specifiers.targetOf(specifierOf(text), file.path) === to,
  );
}

/** Each `alias.name`, with the span of `alias.`; undefined if the module is also used whole. */
export function memberUses(
  file: SourceFile,
  { code }: EditedFile,
  alias: string,
  isCounted = (_offset: number) => true,
) {
  const uses = [];
  for (const { offset: start } of nameUses(file).filter((it) => it.name === alias && isCounted(it.offset))) {
    const [, dot, name, after = ''] =
      /^(\s*\.\s*)([\w$]+)(\s*(?:[-+*|?&]*=(?![=>])|\+\+|--))?/.exec(code.slice(start + alias.length, start + 200)) ??
      [];
    if (!name) return undefined;
    uses.push({ name, isRead: after === '', span: { start, end: start + alias.length + dot!.length } });
  }
  return uses;
}
