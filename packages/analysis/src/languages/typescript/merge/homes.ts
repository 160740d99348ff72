// Which scripts may hold shared code, and the imports and exports that it takes.
import { FileFlag, type Span } from '@reforge/parser/internal';
import { joinPath } from '../../../base/paths.ts';
import type { Copy, Page } from '../../../edit/merge/copy.ts';
import { insertCode, type Links, openUser, originalOf, workspaceFor } from '../../../edit/merge/links.ts';
import { codeOf, statementAt } from '../../../edit/merge/writing.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import { headerOf } from '../../../edit/move/selection.ts';
import { importsOf } from '../../../edit/remove/site.ts';
import { type EditedFile, wordPattern } from '../../../edit/text/edited-file.ts';
import { HEAD } from '../../../edit/text/import-book.ts';
import type { Homes } from '../../contract/merging.ts';
import { DECLARATION, EXTENSION, SCRIPT } from '../extensions.ts';
import { settingsOf } from '../loading/settings.ts';
import { exportedAs, isCommonJs, isModule } from '../move/exports.ts';
import { restated, scriptImports, specifierOf } from '../move/imports.ts';
import { Side } from '../move/side.ts';
import { Specifiers } from '../move/specifiers.ts';
import { splitting } from '../move/splitting.ts';
import { directiveOf, isTyped } from './reading.ts';
import { isComponent } from './writing.ts';

const HOISTED = /^(?:export\s+(?:default\s+)?)?(?:async\s+)?function[\s*]+([\w$]+)/;
const PRAGMA = /<reference types|@ts-(?:no)?check|@jsx|@flow/i;

export const homes: Homes = {
  sharesFolder: false,
  looksUp: true,
  anchorOf,
  modulesFor(lead, folder, topic) {
    const { graph, file: from, source } = lead.page;
    if (!topic && (hasMarkup(lead) || usesHooks(lead))) return [];
    const model = SCRIPT.test(from.path) ? from : { ...from, path: `${from.path}.${isTyped(lead.page) ? 'ts' : 'js'}` };
    const symbol =
      topic && isComponent(lead)
        ? topic.map((it) => it.replace(/^./, (first) => first.toUpperCase())).join('')
        : undefined;
    const named = (words: readonly string[]) =>
      joinPath(
        folder,
        splitting.fileName({
          graph,
          from: model,
          source,
          spans: [lead.form],
          words,
          ...(symbol && { symbol }),
          folder,
        })!,
      );
    return topic ? [named(topic)] : ['utils', 'helpers', 'util', 'shared', 'common'].map((it) => named([it]));
  },
  foldersFor: (lead) =>
    isComponent(lead)
      ? ['components']
      : usesHooks(lead)
        ? ['hooks', 'composables', 'lib']
        : ['utils', 'lib', 'helpers', 'util', 'shared/lib', 'shared/utils', 'shared'],
  misfit(home, lead) {
    const { graph, file } = lead.page;
    const target = graph.program.fileAt(home);
    if (home === file.path) return undefined;
    if (!SCRIPT.test(home) || DECLARATION.test(home)) return 'is no plain module';
    if (isTyped(lead.page) !== /tsx?$/.test(home)) return 'is in another language';
    if (hasMarkup(lead) && /\.[cm]?ts$/.test(home)) return 'cannot hold JSX';
    if (/\bimport\.meta\.(?!env)/.test(codeOf(lead))) return 'has another import.meta';
    const isRequired = /\bmodule\.exports\b|^exports\./m.test(target ? graph.texts.read(home) : '');
    return target && isRequired !== isCommonJs(originalOf(lead.page)) ? 'is of another module system' : undefined;
  },
  obstacle(home, user, lead) {
    const { graph, file } = user;
    const [ours, theirs] = [originalOf(user), originalOf(lead.page)];
    const directive = directiveOf(graph, home);
    if (!SCRIPT.test(home)) return 'it is a component';
    if (isGlobal(user) || isGlobal(lead.page)) return 'it is a script whose names are global';
    if (isTyped(user) !== isTyped(lead.page)) return 'they are in different languages';
    if (isCommonJs(ours) !== isCommonJs(theirs)) return 'they differ in module system';
    // Its exports are references to the other side, to whatever does not say the same.
    return directive === 'use server' || (directive && directive !== directiveOf(graph, file.path))
      ? `it says '${directive}'`
      : undefined;
  },
  spell: (_, __, name) => name,
  async link(view, links) {
    const { home, lead, users } = links;
    const move = workspaceFor(EXTENSION, view, links);
    const model = originalOf(lead.page);
    const specifiers = new Specifiers(move);
    const file = view.graph.tree.has(home)
      ? await move.open(home)
      : move.create(home, newFileText(links, model), model.eol);
    const side = new Side(move, file, model);
    const offered = (name: string) => (side.parsed ? exportedAs(side.parsed, name) : []);
    carryImports(move, specifiers, side, links);
    side.book.close();
    insertCode(file, links, side.lists.closing && file.withComments(side.lists.closing).start);
    for (const name of new Set([...users.values()].flat().map((it) => it.name)))
      if (side.isCommonJs && !offered(name).includes(name)) side.lists.add(name);
    side.lists.close(side.habits, /^(?:module\.)?exports\./m.test(model.code));
    for (const [path, names] of users) {
      const { file: edited, before } = await openUser(move, links, path);
      const user = sideOf(move, edited, originalOf(before));
      const taken = names.map(({ name, isType }) => {
        const [other = name] = side.isCommonJs || offered(name).includes(name) ? [] : offered(name);
        return { name: other, alias: name, isType };
      });
      user.take('import', taken, specifiers.fresh(path, home, [before.file, lead.page.file]));
      user.book.close();
    }
    move.close();
    return move.draft;
  },
};

/** A function declaration may be called from above it, and by then a constant that it needs must have its value. */
function anchorOf({ page, form }: Copy): Span {
  const { source } = page;
  const own = statementAt(page, form.start) ?? form.declaration;
  const codeAt = ({ start, end }: Span) => source.code.slice(start, end);
  if (!HOISTED.test(codeAt(own))) return own;
  const names = source.statements.flatMap((it) => HOISTED.exec(codeAt(it))?.[1] ?? []);
  const isFunction = (statement: Span) =>
    page.functions.some(({ declaration }) => declaration.start === statement.start);
  const mayCall = (it: Span) =>
    !isFunction(it) && names.some((name) => wordPattern(name).test(codeAt(it))) && codeAt(it).includes('(');
  return source.statements.find((it) => it.start < own.start && mayCall(it)) ?? own;
}

function hasMarkup({ words }: Copy): boolean {
  return words.some(({ isMarkup }) => isMarkup);
}

function usesHooks({ words }: Copy): boolean {
  return words.some(({ text, role }) => role !== 'literal' && /^use[A-Z]/.test(text));
}

function isGlobal(page: Page): boolean {
  const { graph, file } = page;
  const edited = originalOf(page);
  const isPlain = !isModule(edited) && !isCommonJs(edited) && SCRIPT.test(file.path);
  return (
    isPlain ||
    ((file.facts.flags & FileFlag.Global) !== 0 && !isCommonJs(edited) && importsOf(graph, file).length === 0)
  );
}

/** A component or a hook that ran in the client still does. Any other function runs wherever it is called. */
function newFileText({ lead, users }: Links, model: EditedFile): string {
  const { graph } = lead.page;
  const isClient =
    [...users.keys()].every((it) => directiveOf(graph, it) === 'use client') && (hasMarkup(lead) || usesHooks(lead));
  const directives = model.statements
    .map((it) => model.slice(it))
    .filter((it) => /^['"]use strict['"]/.test(it) || (isClient && /^['"]use client['"]/.test(it)));
  const parts = [SCRIPT.test(model.path) ? headerOf(model, PRAGMA).trimEnd() : '', directives.join(model.eol)].filter(
    Boolean,
  );
  return parts.map((it) => it + model.eol).join(model.eol);
}

function carryImports(move: Move, specifiers: Specifiers, side: Side, { home, lead, imports, code }: Links): void {
  const { graph, file } = lead.page;
  const isClassic = !/^(?:react-jsx|preserve)/.test(settingsOf(graph, file.path, 'jsx')[0] ?? '');
  const factories = hasMarkup(lead) && isClassic && file.path !== home ? file.facts.imports : [];
  const all = [
    ...imports.filter(({ page, index }) => wordPattern(page.file.facts.imports[index]!.alias).test(code.text)),
    ...factories.flatMap(({ alias }, index) => (/^(?:React|h|jsx)$/.test(alias) ? { page: lead.page, index } : [])),
  ];
  const seen = new Set<string>();
  for (const { page, index } of all) {
    const { alias, start, kind } = page.file.facts.imports[index]!;
    if (seen.has(alias) || !side.lacks(alias, kind === 'type')) continue;
    seen.add(alias);
    const book = scriptImports(move, originalOf(page));
    const statement = book.at(start) ?? refuse(`${alias} is not imported by a plain statement of its own`);
    const text = book.copy(statement, (it) => it.alias === alias);
    const written = specifierOf(text);
    side.book.add(restated(text, specifiers.carried(written, page.file.path, home) ?? written, side.habits));
  }
}

function sideOf(move: Move, file: EditedFile, original: EditedFile): Side {
  const book = scriptImports(move, file);
  // A file that loads modules for their effects has them in an order, and gets the new one last.
  book.keepsOrder = book.statements.some(({ text }) => /^import\s*['"]/.test(text));
  const scope = book.statements.findLast((it) => it.scope.startsWith(HEAD))?.scope;
  for (const it of book.statements) if (it.scope === scope) it.scope = HEAD;
  const last = file.statements.at(-1);
  if (last && /^export \{\};?$/.test(file.slice(last))) file.cutLines(last);
  return new Side(move, file, original, book);
}
