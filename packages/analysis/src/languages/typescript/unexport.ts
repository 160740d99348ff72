// Takes a name out of a script's exports, and leaves its declaration.
import { type Export, isListing, Op, type Span, Use } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import { otherExportNames } from '../../edit/remove/export-names.ts';
import type { Site } from '../../edit/remove/site.ts';
import { namesIn } from '../../edit/remove/uses.ts';
import type { Deletions } from '../../edit/text/deletions.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import { beginningIn, characterAt, spanAt, touching } from '../../edit/text/spans.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';
import type { Unexporting } from '../contract/removal.ts';
import { DECLARATION, MARKUP } from './extensions.ts';
import type { Package } from './manifests.ts';
import { exportsByName } from './script-module.ts';
import { CompilerConfigs } from './tsconfig.ts';

/** The keywords before a declaration that keeps a name without them. Decorators may come first. */
const KEYWORDS =
  /(?<=^|^@[\s\S]*[\s)])export\s+(?:default\s+)?(?=@|(?:const|let|var|using|function|async|class|abstract|interface|type|enum|namespace|module|declare)\b)/;
const INFERRED_KINDS = ['class', 'interface', 'enum'];

export const unexporting: Unexporting = { obstacleTo, sharers, unexport };

function obstacleTo(site: Site, file: SourceFile, source: SourceText, entry: Export): string | undefined {
  const { graph } = site.view;
  if (MARKUP.test(file.path)) return "a component's exports may be its props, or be read by its framework";
  if (DECLARATION.test(file.path)) return 'a file of declarations describes exports that are made elsewhere';
  const statement = spanAt(source.statements, entry.start);
  const code = statement ? source.code.slice(statement.start, statement.end) : '';
  const isCommonJs = !/^(?:export\b|@)/.test(code);
  const isListed = file.expressions.op(entry.value) === Op.Name;
  if (isCommonJs && (!isListed || namesIn(file).members.has(entry.name) || readsOwnExports(source)))
    return 'its own file may read it from the object of exports';
  if (!isListed && file.expressions.op(entry.value) !== Op.Import && keywordsOf(source, file, entry).length === 0)
    return 'it is declared as part of its export';
  const own = symbolsOf(graph.evaluator.evaluate(file, entry.value)).filter((it) => graph.program.fileOf(it) === file);
  const lastNames = own.filter((it) => otherExportNames(graph, file, it, entry.name).length === 0);
  return lastNames.map((it) => obstacleToPrivate(site, file, it)).find(Boolean);
}

/** What a compiler or a linter would say of the declaration, once nothing exports it. */
function obstacleToPrivate(site: Site, file: SourceFile, symbol: SymbolId): string | undefined {
  const { graph } = site.view;
  const { kind } = graph.program.definition(symbol);
  if (INFERRED_KINDS.includes(kind) && configsOf(graph).governing(file.path)[0]?.emitsDeclarations)
    return "the compiler writes declarations, in which another file's inferred types may have to name it";
  const uses = site.referrers(symbol).filter(({ use }) => !isListing(use) && use !== Use.Write);
  if (uses.length === 0) return 'nothing reads it, so it would be an unused declaration';
  const text = site.textOf(file);
  const isLinted = file.project?.dependencies.some(({ name }) => name.includes('eslint'));
  return kind === 'variable' && isLinted && uses.every(({ offset }) => text.endsWith('typeof ', offset))
    ? 'only its type is used, which ESLint allows only of an export'
    : undefined;
}

const configsOf = derived(
  ({ tree, projects }: Graph) =>
    new CompilerConfigs(tree, projects.filter((it) => it.ecosystem === 'npm') as Package[]),
);

/** Whether the object is used as a whole, and not only filled. */
const readsOwnExports = derived(({ code }: SourceText) => /\bexports\b(?!\s*(?:\.[\w$]+\s*)?=[^=])/.test(code));

function sharers(file: SourceFile, source: SourceText, entry: Export): Export[] {
  const statement = keywordsOf(source, file, entry).length > 0 && spanAt(source.statements, entry.start);
  // A type and a value of one name are exported together or not at all.
  return [...exportsByName(file.facts).get(entry.name)!, ...(statement ? beginningIn(inOrder(file), statement) : [])];
}

const inOrder = derived(({ facts }: SourceFile) => facts.exports.toSorted((a, b) => a.start - b.start));
const definitionsAt = derived(({ facts }: SourceFile) => new Map(facts.definitions.map((it) => [it.nameStart, it])));

function unexport(deletions: Deletions, file: SourceFile, entry: Export): void {
  const keywords = keywordsOf(deletions.source, file, entry);
  for (const span of keywords) deletions.rewrite(span, '');
  if (keywords.length === 0) deletions.take(characterAt(entry.start));
}

/** One for each overload, and none for an entry of a list. */
function keywordsOf(source: SourceText, file: SourceFile, { value, start }: Export): Span[] {
  if (file.expressions.op(value) !== Op.Definition) return [];
  const definition = definitionsAt(file).get(start);
  if (!definition || definition.name === 'default') return [];
  const statements = touching(source.statements, { start, end: definition.end });
  return statements.flatMap((statement) => {
    const found = KEYWORDS.exec(source.code.slice(statement.start, statement.end));
    if (!found) return [];
    const from = statement.start + found.index;
    // A comment after the keywords stays.
    const { length } = /^export\s*(?:default\s+)?/.exec(source.text.slice(from, from + found[0].length))![0];
    return /\bdefault\b/.test(source.code.slice(from + length, from + found[0].length))
      ? []
      : { start: from, end: from + length };
  });
}
