// Rewrites a Python module's imports so that they load less.
import { TOP_LEVEL, Use, Want } from '@reforge/parser/internal';
import { groupBy } from '../../../base/collections.ts';
import { enclosingLines } from '../../../edit/import-uses.ts';
import type { Move } from '../../../edit/move/move.ts';
import { nameUses } from '../../../edit/move/selection.ts';
import { usesOf } from '../../../edit/references.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import type { Entry, Statement } from '../../../edit/text/import-book.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../graph/resolve/values.ts';
import type { ImportChange, Origin, Rewiring } from '../../contract/rewiring.ts';
import { isTakenByOthers } from '../dependencies/unused-imports.ts';
import { isPackageFile, placeOf } from '../module-locator.ts';
import { Header } from '../move/header.ts';
import { moduleOf, TYPING } from '../move/imports.ts';
import { Modules } from '../move/modules.ts';
import { PythonModule } from '../python-module.ts';
import { isReachedThroughModule } from '../removal/passed-on.ts';
import { annotationAt, isOnlyAnnotation } from './annotations.ts';

export const rewiring: Rewiring = {
  sourceOf,
  isForTypes(graph, file, index) {
    const { alias } = file.facts.imports[index]!;
    const isOffered = isPackageFile(file.path) || file.facts.exports.some(({ name }) => name === alias);
    return (
      !isOffered &&
      file.facts.imports.filter((it) => it.alias === alias).length === 1 &&
      isOnlyAnnotation(graph, file, alias) &&
      !isTakenByOthers(graph, file, alias) &&
      !isReachedThroughModule(graph, file, alias)
    );
  },
  // Build tools read `__version__` and its like without importing the module.
  isPinned: (name) => /^__\w+__$/.test(name),
  async rewrite(move, changes) {
    const modules = new Modules(move);
    const refused = new Map<ImportChange, string>();
    for (const [file, own] of groupBy(changes, (it) => it.file)) {
      const header = new Header(move, modules, await move.open(file.path));
      for (const it of own) {
        const statement = header.book.at(file.facts.imports[it.index]!.start);
        const obstacle = statement?.indent === '' ? change(move, modules, header, statement, it) : 'it is conditional';
        if (obstacle) refused.set(it, obstacle);
      }
      header.close(header);
    }
    return refused;
  },
};

function sourceOf(graph: Graph, { file, name }: Origin): Origin | undefined {
  const { imports } = file.facts;
  if (name === '' || name === '*' || graph.program.topLevel(file, name).length > 0) return undefined;
  const givesName = (at: number) => {
    const module = graph.importValue(file, at);
    return !(module instanceof PythonModule) || module.starNames().includes(name);
  };
  const binders = imports.flatMap((it, at) =>
    it.owner === TOP_LEVEL && (it.alias === name || (it.name === '*' && givesName(at))) ? at : [],
  );
  const [index = -1] = binders;
  const [binding, target] = [imports[index], graph.importTargets(file)[index]];
  if (binders.length !== 1 || binding!.kind !== 'runtime' || target!.kind !== 'files') return undefined;
  if (enclosingLines(graph, file, binding!.start).some((it) => !/^from\b/.test(it))) return undefined;
  const module = graph.evaluator.resolverOf(file).moduleOf(file);
  const symbols = symbolsOf(module.kind === 'module' ? module.member(name, Want.Any) : undefined);
  // The importer would copy such a variable at another time.
  const isReassigned = symbols.some((it) => usesOf(graph, it).some(({ use }) => use === Use.Write));
  if (symbols.length === 0 || isReassigned) return undefined;
  return { file: target!.files[0]!, name: binding!.name === '*' ? name : binding!.name };
}

/** Returns why the change cannot be made, if it cannot. */
function change(move: Move, modules: Modules, header: Header, statement: Statement, it: ImportChange) {
  const { book } = header;
  const { alias } = it.file.facts.imports[it.index]!;
  const isThis = (entry: Entry) => entry.alias === alias;
  if (it.kind === 'type') {
    const obstacle = deferAnnotations(header, it.file, alias);
    if (obstacle) return obstacle;
    header.add(book.copy(statement, isThis), TYPING);
  }
  book.remove(statement, isThis);
  if (it.kind !== 'direct') return undefined;
  const { file, name } = it.origin;
  const specifier = moduleOf(book.file.slice(statement.span));
  const model = { specifier, place: modules.placeOf(specifier, it.file.path) ?? '' };
  const module = modules.specifierFor(placeOf(file.path), it.file.path, model);
  const isPassedOn = move.graph.texts.read(it.file.path).includes(`${alias} as ${alias}`);
  book.add(`from ${module} import ${name === alias && !isPassedOn ? name : `${name} as ${alias}`}`, statement);
  return undefined;
}

/** Quotes each annotation that has the name. A `__future__` import would change all the module's others too. */
function deferAnnotations({ book: { file }, defersAnnotations }: Header, source: SourceFile, name: string) {
  const written = nameUses(source).filter((it) => it.name === name && file.code.startsWith(name, it.offset));
  const spans = written.map(({ offset }) => annotationAt(file, offset));
  if (spans.includes(undefined)) return `${name} is also used as a type outside annotations`;
  if (defersAnnotations) return undefined;
  const quote = quoteOf(file);
  const quoted = spans.map((span) => ({ span: span!, text: file.slice(span!) }));
  if (quoted.some(({ text }) => /[\n\\]/.test(text) || /\b(?:Literal|Annotated)\b/.test(text)))
    return `an annotation with ${name} cannot be put in quotes`;
  for (const { span, text } of quoted) file.replace(span, quote + text.replace(/['"]/g, '') + quote);
  return undefined;
}

function quoteOf({ text, layout }: EditedFile): string {
  const openers = layout.strings.flatMap(
    ({ start }) => /^\w{0,2}(['"])(?!\1\1)/.exec(text.slice(start, start + 5))?.[1] ?? [],
  );
  return openers.filter((it) => it === "'").length * 2 > openers.length ? "'" : '"';
}
