// Exports that are used, but only in their own file.
import { Op } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import { mentionsByName } from '../../graph/mentioned-names.ts';
import { fileNode } from '../../graph/nodes.ts';
import { isTypeKind, lineOf, type SymbolId } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import type { Selection } from '../selection.ts';
import type { UnusedExport } from './findings.ts';
import { verdictsOf } from './verdicts.ts';

export function findUnusedExports({ view, files, reports }: Selection): UnusedExport[] {
  const { graph } = view;
  const { program, evaluator } = graph;
  const { reach, roots } = livenessOf(graph);
  const { wanted, wantedNames, inSignatures } = usesAcrossFiles(graph);
  const isRoot = (symbol: SymbolId) =>
    roots.callbacks.has(symbol) || Object.values(roots.tiers).some((tier) => tier.has(symbol));
  return files
    .filter((file) => reports(file) && file.facts.exports.length > 0 && file.facts.gaps.length === 0)
    .filter((file) => !verdictsOf(view).proofs.projects.openerOf(file))
    .flatMap((file) =>
      file.facts.exports.flatMap(({ name, value, start }) => {
        const symbols = name === '*' || name === '=' ? [] : symbolsOf(evaluator.evaluate(file, value));
        const isNeedless = (symbol: SymbolId) =>
          program.fileOf(symbol) === file &&
          reach.has(symbol) &&
          !wanted.has(symbol) &&
          !inSignatures.has(symbol) &&
          !isRoot(symbol);
        if (symbols.length === 0 || !symbols.every(isNeedless) || wantedNames.has(name)) return [];
        const isMentioned = name !== 'default' && graph.texts.filesWith(name).length > 0;
        return isMentioned || roots.doubts.has(fileNode(graph, file))
          ? []
          : { symbol: name, file: view.show(file.path), line: lineOf(file, start) };
      }),
    );
}

function usesAcrossFiles(graph: Graph) {
  const { program } = graph;
  const wanted = new Set<SymbolId>();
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
    for (const symbol of possible.symbols) wanted.add(symbol);
    for (const [name, all] of loose)
      if (all.some((it) => file.expressions.op(references.expr(it)) !== Op.Member)) wantedNames.add(name);
    for (const name of mentionsByName(file.facts).keys()) wantedNames.add(name);
  }
  return { wanted, wantedNames, inSignatures };
}
