// Imports that go against the layers that a repository declares.
import { TOP_LEVEL } from '@reforge/parser/internal';
import { derived, memoize } from '../base/collections.ts';
import { type ScanSettings, settingMatcher } from '../base/file-roles.ts';
import type { BlindSpot } from '../base/file-tree.ts';
import { joinPath } from '../base/paths.ts';
import type { Graph } from '../graph/graph.ts';
import { isInlineTest } from '../graph/inline-tests.ts';
import { lineOf, type SourceFile } from '../graph/resolve/program.ts';
import { allSettings } from '../liveness/declared-rules.ts';
import type { Selection } from './selection.ts';

export interface BoundaryViolation {
  file: string;
  line: number;
  /** The file that it takes something from. */
  import: string;
  /** Such as `domain may not import ui`. */
  rule: string;
}

/** The layers of one reforge.toml. */
interface Layering {
  names: string[];
  /** An index into `names`, or `NO_LAYER`. */
  layerOf(file: SourceFile): number;
  /** The paths that match no source file, and so hold nothing in check. */
  unmatched: BlindSpot[];
}

const NO_LAYER = -1;

/** One for each pair of files. Tests may import anything. */
export function findBoundaryViolations({ view, files, reports }: Selection): BoundaryViolation[] {
  return layeringsOf(view.graph).flatMap(({ names, layerOf }) =>
    files
      .filter((file) => file.role === 'source' && reports(file) && layerOf(file) !== NO_LAYER)
      .flatMap((file) =>
        [...filesTakenFrom(view.graph, file, (to) => layerOf(to) > layerOf(file))].map(([to, offset]) => ({
          file: view.show(file.path),
          line: lineOf(file, offset),
          import: view.show(to.path),
          rule: `${names[layerOf(file)]} may not import ${names[layerOf(to)]}`,
        })),
      ),
  );
}

export function unmatchedLayers(graph: Graph): BlindSpot[] {
  return layeringsOf(graph).flatMap(({ unmatched }) => unmatched);
}

/** Each with the first place that does so. */
function filesTakenFrom(graph: Graph, file: SourceFile, isWanted: (to: SourceFile) => boolean) {
  const { program } = graph;
  const { imports, references } = file.facts;
  const isOfTest = (owner: number) => owner !== TOP_LEVEL && isInlineTest(graph, file.firstSymbol + owner);
  const taken = new Map<SourceFile, number>();
  for (const edge of graph.importEdges(file)) {
    const first = edge.imports.map((at) => imports[at]!).find(({ owner }) => !isOfTest(owner));
    if (first && isWanted(edge.to)) taken.set(edge.to, first.start);
  }
  // A name can also come through a barrel in no layer, or be written in full with no import.
  const imported = [...taken.keys()];
  graph.links(file).exact.forEach((reference, symbol) => {
    const to = program.fileOf(symbol);
    if (taken.has(to) || !isWanted(to) || program.definition(symbol).parent !== TOP_LEVEL) return;
    const isTold = imported.some((barrel) => graph.importEdges(barrel).some((edge) => edge.to === to));
    if (!isTold && !isOfTest(references.owner(reference))) taken.set(to, references.offset(reference));
  });
  return taken;
}

const layeringsOf = derived((graph: Graph) =>
  allSettings(graph).flatMap((settings) => (settings.layers?.length ? layeringOf(graph, settings) : [])),
);

function layeringOf({ files }: Graph, { layers = [], base }: ScanSettings): Layering {
  // The longest path decides, so that one layer may lie inside another's folder.
  const paths = layers
    .flatMap(({ paths }, layer) => paths.map((path) => ({ layer, path, matches: settingMatcher([path], base) })))
    .sort((a, b) => b.path.length - a.path.length);
  const names = layers.map(({ name }) => name);
  return {
    names,
    layerOf: memoize((file: SourceFile) =>
      file.role === 'prelude' ? NO_LAYER : (paths.find(({ matches }) => matches(file.path))?.layer ?? NO_LAYER),
    ),
    unmatched: paths
      .filter(({ matches }) => !files.some(({ path }) => matches(path)))
      .map(({ layer, path }) => ({
        file: joinPath(base, 'reforge.toml'),
        reason: `${path}, of the layer ${names[layer]}, matches no source file`,
      })),
  };
}
