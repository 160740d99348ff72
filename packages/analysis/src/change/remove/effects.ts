// Drops the imports that are no longer needed, but for those whose loading does something.

import { Op, type Span } from '@reforge/parser';
import { derived, groupBy } from '../../base/collections.ts';
import type { Excision } from '../../edit/remove/excision.ts';
import type { Deletions } from '../../edit/text/deletions.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import { covers, spanAt } from '../../edit/text/spans.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { DECLARATION } from '../../languages/typescript/loading/index.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import { bindingOf, type ImportAt, neededImports, newlyErased } from './loading/needed-imports.ts';

export interface Leaving extends ImportAt {
  /**
   * `dangling`: what it names goes. `unused`: nothing that stays uses it. `erased`: it stays for its types, and no
   * longer loads. `deleted`: its file goes.
   */
  why: 'dangling' | 'unused' | 'erased' | 'deleted';
}

/** Returns the files that cannot be deleted after all, since a needed import stands in them or leads to them. */
export async function dropImports(
  excision: Excision,
  unwanted: readonly Leaving[],
  isFirst: boolean,
): Promise<SourceFile[]> {
  const leaving = [...unwanted, ...(isFirst ? unloading(excision, unwanted) : [])];
  const needed = await neededImports(excision, leaving);
  const spared = [...needed].flatMap(({ file, index }) => {
    const target = excision.site.view.graph.importTargets(file)[index]!;
    return [file, ...(target.kind === 'files' && file.language !== 'go' ? target.files : [])].filter((it) =>
      excision.deleted.has(it),
    );
  });
  if (spared.length > 0) return spared;
  for (const it of leaving) {
    if (needed.has(it)) continue;
    if (it.why === 'erased') excision.erased.add(bindingOf(it));
    else await excision.take(it.file, bindingOf(it));
  }
  for (const [file, own] of groupBy(needed, (it) => it.file)) {
    const deletions = await excision.deletionsIn(file);
    for (const [statement, all] of groupBy(own, (it) => statementOf(deletions.source, bindingOf(it)))) {
      if (file.language === 'go') for (const it of all) keepInGo(deletions, bindingOf(it));
      else if (file.language === 'python') keepInPython(deletions, statement, all);
      else keepInScript(deletions, statement, all);
      const reason = 'nothing here uses this import now, but loading it here may have an effect';
      excision.kept.push({ symbol: bindingOf(all[0]!).specifier, file: excision.site.view.show(file.path), reason });
    }
  }
  return [];
}

/** The imports that stop loading although no edit names them. */
function unloading(excision: Excision, unwanted: readonly Leaving[]): Leaving[] {
  const liveness = livenessOf(excision.site.view.graph);
  const known = new Set(unwanted.map(bindingOf));
  const erased = [...excision.edited.keys()].flatMap((file) =>
    newlyErased(excision, file).map((index): Leaving => ({ file, index, why: 'erased' })),
  );
  const deleted = [...excision.deleted]
    .filter((file) => file.language === 'go' || liveness.isLoaded(file))
    .flatMap((file) => file.facts.imports.map((_, index): Leaving => ({ file, index, why: 'deleted' })));
  return [...erased, ...deleted].filter((it) => !known.has(bindingOf(it)));
}

function statementOf(source: SourceText, binding: Span): Span {
  const list = source.listAround(binding);
  const body = [list, ...source.listsAbove(list)].find((it) => !it.hasCommas)!;
  return spanAt(body.items, binding.start) ?? binding;
}

function keepInGo(deletions: Deletions, binding: Span): void {
  deletions.rewrite(binding, deletions.source.slice(binding).replace(/^(import\s+)?[^"`]*/, '$1_ '));
}

/** The other names that the statement still binds. */
function fellows(deletions: Deletions, statement: Span, needed: readonly Leaving[]) {
  const own = new Set(needed.map(bindingOf));
  return needed[0]!.file.facts.imports.filter(
    (it) => covers(statement, it) && !own.has(it) && !deletions.has(it.start),
  );
}

function keepInPython(deletions: Deletions, statement: Span, needed: readonly Leaving[]): void {
  const { source } = deletions;
  const { file } = needed[0]!;
  const { specifier } = bindingOf(needed[0]!);
  const dangling = needed.filter((it) => it.why === 'dangling');
  const isAlone = fellows(deletions, statement, needed).length === 0;
  const endsLine = source.text.slice(statement.end, source.startOf(source.lineAt(statement.end - 1) + 1)).trim() === '';
  const remark = endsLine ? '  # noqa: F401' : '';
  const isOwnPackage = /^\.+$/.test(specifier);
  if (dangling.length < needed.length || !isAlone || isOwnPackage) {
    for (const it of dangling) deletions.take(bindingOf(it));
    const isOneLine = source.lineAt(statement.start) === source.lineAt(statement.end - 1);
    if (dangling.length < needed.length && isOneLine)
      deletions.rewrite({ start: statement.end, end: statement.end }, remark);
    return;
  }
  const [, parent, module] = /^(\.+|\..*(?=\.))\.?(\w+)$/.exec(specifier) ?? [];
  const bound = module ?? specifier.split('.')[0]!;
  // The new statement binds a name too, which must not hide another.
  const isTaken =
    file.facts.definitions.some((it) => it.name === bound) ||
    file.facts.imports.some((it) => it.alias === bound && (module || it.name || !it.specifier.startsWith(bound)));
  const alias = isTaken || bareNames(file).has(bound) ? ` as _${bound}_module` : '';
  const form = module ? `from ${parent} import ${module}` : `import ${specifier}`;
  deletions.rewrite(statement, form + alias + (source.slice(statement).endsWith(';') ? ';' : remark));
}

/** Names that the file uses and gets from no import of its own: built-in ones, and those of a star. */
const bareNames = derived(({ facts, expressions }: SourceFile) => {
  const names = new Set<string>();
  for (let expr = 0; expr < expressions.count; expr++)
    if (expressions.op(expr) === Op.Name) names.add(expressions.name(expr));
  for (const { alias } of facts.imports) names.delete(alias);
  return names;
});

function keepInScript(deletions: Deletions, statement: Span, needed: readonly Leaving[]): void {
  const { source } = deletions;
  const text = source.uncommented.slice(statement.start, statement.end);
  const end = text.endsWith(';') ? ';' : '';
  const others = fellows(deletions, statement, needed);
  if (!DECLARATION.test(text)) {
    // Where the statement does more, it stays as it is: a name that a module lacks is merely undefined.
    const load =
      /^(?:const|let|var)\s+(?:[\w$]+|\{[^=]*\})\s*=\s*((?:require|await import)\([^()]*\))(?:\.[\w$]+)?;?$/.exec(text);
    if (load && others.length === 0) deletions.rewrite(statement, load[1] + end);
    return;
  }
  const module = /(?:\bfrom|\brequire\()\s*((['"]).*?\2(?:\s*(?:with|assert)\s*\{[^}]*\})?)/.exec(text)![1];
  const bare = `import ${module}${end}`;
  const unused = needed.filter((it) => it.why !== 'erased');
  if (others.length === 0 && unused.length === needed.length) {
    deletions.rewrite(statement, bare);
    return;
  }
  for (const it of unused) deletions.take(bindingOf(it));
  const indent = source.indentOf(source.lineAt(statement.start));
  deletions.rewrite({ start: statement.start, end: statement.start }, bare + source.eol + indent);
}
