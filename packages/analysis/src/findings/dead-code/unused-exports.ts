// Exports that no other file takes: of what only its own file uses, and re-exports.
import { type Export, type Expr, Op } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import { mayBeImported } from '../../base/project.ts';
import { importBinding } from '../../edit/loading/places.ts';
import { otherExportNames } from '../../edit/remove/export-names.ts';
import type { Graph } from '../../graph/graph.ts';
import { mentionsByName } from '../../graph/mentioned-names.ts';
import { fileNode, type GraphNode } from '../../graph/nodes.ts';
import { isTypeKind, lineOf, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import type { Selection } from '../selection.ts';
import type { UnusedExport } from './findings.ts';
import { isTaken, isUsedWithoutImport, isWrittenByHolder, withPassers } from './taken-names.ts';
import { verdictsOf } from './verdicts.ts';

export function findUnusedExports({ view, files, reports }: Selection): UnusedExport[] {
  return files.filter(reports).flatMap((file) =>
    unusedExportsOf(view, file).map(({ name, start }) => ({
      symbol: name,
      file: view.show(file.path),
      line: lineOf(file, start),
    })),
  );
}

export function unusedExportsOf(view: View, file: SourceFile): Export[] {
  const { graph } = view;
  const { exports, gaps } = file.facts;
  if (exports.length === 0 || gaps.length > 0 || !supportOf(file.language).removal.exports) return [];
  // A file may import itself, so that a test can replace one of its functions.
  if (graph.importTargets(file).some((it) => it.kind === 'files' && it.files.includes(file))) return [];
  const { reach, roots } = livenessOf(graph);
  const { wantedNames } = usesAcrossFiles(graph);
  return exports.filter(({ name, value }) => {
    if (name === '*' || name === '=' || wantedNames.has(name)) return false;
    const symbols = symbolsOf(graph.evaluator.evaluate(file, value));
    if (symbols.some((it) => !reach.has(it) || isRoot(graph, it) || roots.doubts.has(it))) return false;
    const isUnused = isOnlyUsedIn(graph, file, symbols) || isSpareName(graph, file, name, value, symbols);
    const isMentioned = () =>
      name !== 'default' && (graph.texts.filesWith(name).length > 0 || isWrittenByHolder(graph, file, name));
    return isUnused && !isMentioned() && withPassers(graph, file).every((it) => !mayBeRead(view, it, name, symbols));
  });
}

function isOnlyUsedIn(graph: Graph, file: SourceFile, symbols: readonly SymbolId[]): boolean {
  const { wanted, inSignatures } = usesAcrossFiles(graph);
  return (
    symbols.length > 0 &&
    symbols.every((it) => graph.program.fileOf(it) === file && !wanted.has(it) && !inSignatures.has(it))
  );
}

/** A re-export, or one of two names for a declaration, where every user takes it in another way. */
function isSpareName(graph: Graph, file: SourceFile, name: string, value: Expr, symbols: readonly SymbolId[]) {
  const { expressions } = file;
  const isOwn = symbols.some((it) => graph.program.fileOf(it) === file);
  const hasTakenTwin = () => otherExportNames(graph, file, symbols[0]!, name).some((it) => isTaken(graph, file, it));
  const isImported =
    expressions.op(value) === Op.Import ||
    (expressions.op(value) === Op.Name && importBinding(file, expressions.name(value)) !== undefined);
  if (isOwn ? !hasTakenTwin() : !isImported) return false;
  // What comes from outside has no symbol by which public API would show.
  if (symbols.length === 0 && mayBeImported(file.project)) return false;
  const { guessed } = usesAcrossFiles(graph);
  return (
    livenessOf(graph).isLoaded(file) &&
    !isTaken(graph, file, name) &&
    !symbols.some((it) => guessed.has(it) || isUsedWithoutImport(graph, it)) &&
    withPassers(graph, file).every((it) => (isOwn && it === file) || !isRoot(graph, fileNode(graph, it)))
  );
}

function isRoot(graph: Graph, node: GraphNode): boolean {
  const { roots } = livenessOf(graph);
  return roots.callbacks.has(node) || Object.values(roots.tiers).some((tier) => tier.has(node));
}

/** Whether something other than an import may take the name from the file. */
function mayBeRead(view: View, file: SourceFile, name: string, symbols: readonly SymbolId[]): boolean {
  const { projects, doubts } = verdictsOf(view).proofs;
  return (
    !!projects.openerOf(file) ||
    symbols.some((it) => projects.pickerOf(it)) ||
    doubts.mayTakeUnseen(file, name) ||
    livenessOf(view.graph).mayBeTakenByPath(file, name)
  );
}

const usesAcrossFiles = derived((graph: Graph) => {
  const { program } = graph;
  const wanted = new Set<SymbolId>();
  const guessed = new Set<SymbolId>();
  const wantedNames = new Set<string>();
  // Other files need to be able to name the types of an exported signature, even if none does yet.
  const inSignatures = new Set<SymbolId>();
  for (const file of graph.files.filter((it) => graph.isDynamic(it))) {
    const { exact, possible, loose } = graph.links(file);
    const { references, definitions } = file.facts;
    exact.forEach((reference, symbol) => {
      const owner = definitions[references.owner(reference)];
      if (program.fileOf(symbol) !== file) wanted.add(symbol);
      else if (owner && owner.visibility !== 'private' && isTypeKind(program.definition(symbol).kind)) {
        if (references.offset(reference) < owner.signatureEnd || owner.kind === 'type') inSignatures.add(symbol);
      }
    });
    for (const symbol of possible.symbols) guessed.add(symbol);
    for (const [name, all] of loose)
      if (all.some((it) => file.expressions.op(references.expr(it)) !== Op.Member)) wantedNames.add(name);
    for (const name of mentionsByName(file.facts).keys()) wantedNames.add(name);
  }
  for (const symbol of guessed) wanted.add(symbol);
  return { wanted, guessed, wantedNames, inSignatures };
});
