// Which Python modules may hold shared code, and the imports that it takes.
import { baseName, folderOf, joinPath } from '../../../base/paths.ts';
import { insertCode, type Links, openUser, originalOf, workspaceFor } from '../../../edit/merge/links.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import { headerOf } from '../../../edit/move/selection.ts';
import { HEAD } from '../../../edit/text/import-book.ts';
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
      const { book } = new Header(move, modules, user);
      const module = modules.fresh(modules.newPlace, path, [before.file]);
      const entries = names.map(({ name, isPassedOn }) => (isPassedOn ? `${name} as ${name}` : name));
      // Code that stands before an import may set up the search path, or what the module reads as it loads.
      const firstBlock =
        user.statements.find((it) => /^(?:@|def |async |class )/.test(user.slice(it)))?.start ?? user.text.length;
      const late = book.statements.findLast(
        ({ indent, scope, span }) => indent === '' && scope !== HEAD && span.start < firstBlock,
      );
      for (const text of statementsTaking(module, entries, user)) book.add(text, late);
      const [only, second] = book.statements.filter(({ indent }) => indent === '');
      if (!second && only?.gaps && user.withComments({ start: firstBlock, end: firstBlock }).start === only.span.start)
        only.gaps[1] = 2;
      book.close();
    }
    move.close();
    return move.draft;
  },
};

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
