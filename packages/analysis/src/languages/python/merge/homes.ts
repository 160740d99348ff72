// Which Python modules may hold shared code, and the imports that it takes.
import { baseName, folderOf, joinPath } from '../../../base/paths.ts';
import { insertCode, type Links, openUser, originalOf, workspaceFor } from '../../../edit/merge/links.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import { headerOf } from '../../../edit/move/selection.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { HEAD, type ImportBook } from '../../../edit/text/import-book.ts';
import type { Homes } from '../../contract/merging.ts';
import { Header } from '../move/header.ts';
import { entriesOf, moduleOf, statementsTaking, TYPING, withModule } from '../move/imports.ts';
import { Modules } from '../move/modules.ts';

const DEFERS = 'from __future__ import annotations';

export const homes: Homes = {
  sharesFolder: false,
  looksUp: false,
  anchorOf: undefined,
  modulesFor: (_, folder, topic) =>
    (topic ? [topic.join('_')] : ['utils', 'helpers', 'util', 'common', 'shared', '_utils']).map((it) =>
      joinPath(folder, `${it}.py`),
    ),
  foldersFor: () => ['utils', 'helpers', 'util', 'common', 'lib'],
  misfit(home, { page: { graph, file, source }, form, parameters }) {
    if (home === file.path) return undefined;
    if (home.endsWith('.pyi') || graph.tree.has(`${home}i`)) return 'is a stub, or has one';
    const isAnnotated = form.result !== undefined || parameters.some(({ type }) => type);
    const isEager = graph.tree.has(home) && !graph.texts.read(home).includes(DEFERS);
    return isAnnotated && isEager && source.text.includes(DEFERS) ? 'evaluates its annotations at once' : undefined;
  },
  obstacle(home, { graph, file }) {
    const isPackage = (folder: string) => graph.tree.has(joinPath(folder, '__init__.py'));
    const reaches = graph
      .importEdges(file)
      .some(
        ({ to }) =>
          folderOf(to.path) === folderOf(home) ||
          (isPackage(folderOf(home)) && folderOf(to.path) !== folderOf(file.path)),
      );
    const isBeside = folderOf(home) === folderOf(file.path);
    return isBeside || reaches || (isPackage(folderOf(home)) && isPackage(folderOf(file.path)))
      ? undefined
      : `nothing shows that ${baseName(home)} would be on its search path`;
  },
  spell: (_, __, name) => name,
  async link(view, links) {
    const { home, lead, users } = links;
    const move = workspaceFor(/\.pyi?$/, view, links);
    const model = originalOf(lead.page);
    const isNew = !view.graph.tree.has(home);
    const file = isNew ? move.create(home, headerOf(model, /coding[:=]/i), model.eol) : await move.open(home);
    const modules = new Modules(move);
    const header = new Header(move, modules, file, isNew ? model : file);
    const original = new Header(move, modules, model);
    if (isNew && original.defersAnnotations) header.add(DEFERS, HEAD);
    carryImports(move, modules, header, links);
    header.close(original);
    const main = file.statements.find((it) => /^if __name__ ==/.test(file.slice(it)));
    insertCode(file, links, main && file.withComments(main).start);
    for (const [path, names] of users) {
      const { file: user, before } = await openUser(move, links, path);
      const module = modules.fresh(modules.newPlace, path, [before.file]);
      const entries = names.map(({ name, isPassedOn }) => (isPassedOn ? `${name} as ${name}` : name));
      const setup = setupIn(new Header(move, modules, originalOf(before)).book);
      addImports(new Header(move, modules, user).book, statementsTaking(module, entries, user), setup);
    }
    move.close();
    return move.draft;
  },
};

function firstBlockIn(file: EditedFile): number {
  return file.statements.find((it) => /^(?:@|def |async |class )/.test(file.slice(it)))?.start ?? file.text.length;
}

/** The last statement before an import of the head. It may set the search path, or what a module reads as it loads. */
function setupIn(book: ImportBook): string | undefined {
  const { file, statements } = book;
  const late = statements.findLast(
    ({ indent, scope, span }) => indent === '' && scope !== HEAD && span.start < firstBlockIn(file),
  );
  const setup = late && file.statements.findLast(({ start }) => start < late.span.start && !book.at(start));
  return setup && file.slice(setup);
}

function addImports(book: ImportBook, texts: readonly string[], setup: string | undefined): void {
  const { file, statements } = book;
  const block = firstBlockIn(file);
  const above = file.statements.findLast((it) => it.start < block && file.slice(it) === setup);
  const late =
    above && statements.findLast(({ indent, span }) => indent === '' && span.start > above.start && span.start < block);
  const isFirst = statements.every(({ indent }) => indent !== '');
  if (above && !late) file.insertLines(file.linesOf(above).end, texts.join('\n'), 0, 1);
  else for (const text of texts) book.add(text, late);
  const [added] = statements;
  // A definition has two blank lines above it.
  if (isFirst && added?.gaps && file.withComments({ start: block, end: block }).start === added.span.start)
    added.gaps[1] = 2;
  book.close();
}

function carryImports(move: Move, modules: Modules, header: Header, { home, imports }: Links): void {
  for (const { page, index } of imports) {
    const { alias, start, specifier: path, name } = page.file.facts.imports[index]!;
    const { book } = new Header(move, modules, originalOf(page));
    const statement = book.at(start);
    if (!statement || (statement.indent !== '' && statement.scope !== TYPING))
      refuse(`${alias} is imported under a condition`);
    const scope = statement.scope === TYPING ? TYPING : HEAD;
    if (!header.lacks(alias, scope === HEAD) && !(name === '' && path.includes('.'))) continue;
    const copied = book.copy(statement, (it) => it.alias === alias && (name !== '' || it.name === path));
    const text = moduleOf(copied) ? statementsTaking(moduleOf(copied), entriesOf(copied), book.file)[0]! : copied;
    const specifier = moduleOf(text);
    const place = specifier.startsWith('.') ? modules.placeOf(specifier, page.file.path) : undefined;
    header.add(
      place === undefined ? text : withModule(text, modules.specifierFor(place, home, { specifier, place })),
      scope,
    );
  }
}
