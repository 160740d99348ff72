// What the graph could not see.
import { derived } from '../base/collections.ts';
import type { BlindSpot } from '../base/file-tree.ts';
import { compareText } from '../base/paths.ts';
import type { Graph } from './graph.ts';
import { referencedName } from './links.ts';
import { lineOf, type SourceFile } from './resolve/program.ts';
import type { View } from './view.ts';

/** Unread files first, then broken manifests, files read or resolved in part, and imports that lead nowhere. */
export function blindSpots(graph: Graph): BlindSpot[] {
  // Resolving imports is what reads the configs, so it comes before their problems are listed.
  const inSources = spotsInSources(graph);
  // These are not kept: a later query may read more of the tree.
  const problems = [...graph.tree.problems].map(([file, reason]) => ({ file, reason }));
  return [...graph.unread, ...problems.sort((a, b) => compareText(a.file, b.file)), ...inSources];
}

const spotsInSources = derived((graph: Graph) => [
  ...graph.files.flatMap(gapsIn),
  ...graph.files.flatMap((file) => cutShortIn(graph, file)),
  ...graph.files.filter(({ role }) => role !== 'fixture').flatMap((file) => unresolvedIn(graph, file)),
]);

/** An `incomplete` field, or none if there is nothing to put in it. */
export function incompleteField(view: View, spots: readonly BlindSpot[]): { incomplete?: BlindSpot[] } {
  return spots.length === 0 ? {} : { incomplete: spots.map(({ file, reason }) => ({ file: view.show(file), reason })) };
}

/** The `incomplete` field of an answer about the whole root. `first` come before the graph's own. */
export function incompleteIn(view: View, first: readonly BlindSpot[] = []): { incomplete?: BlindSpot[] } {
  const spots = blindSpots(view.graph).filter(({ file }) => view.includes(file));
  return incompleteField(view, [...first, ...spots]);
}

function unresolvedIn(graph: Graph, file: SourceFile): BlindSpot[] {
  const targets = graph.importTargets(file);
  const imports = file.facts.imports.filter((_, at) => targets[at]!.kind === 'unresolved');
  const specifiers = [...new Set(imports.map(({ specifier }) => specifier))];
  return specifiers.length === 0 ? [] : [{ file: file.path, reason: `cannot resolve ${specifiers.join(', ')}` }];
}

function gapsIn(file: SourceFile): BlindSpot[] {
  const [gap] = file.facts.gaps;
  if (!gap) return [];
  const cause = gap.reason === 'syntax' ? 'syntax that could not be parsed' : 'nesting that is too deep';
  return [{ file: file.path, reason: `read in part: ${cause} at line ${lineOf(file, gap.start)}` }];
}

/** A name that nothing in the repository bears could not have been bound anyway. */
function cutShortIn(graph: Graph, file: SourceFile): BlindSpot[] {
  const reference = graph
    .links(file)
    .cutShort.find((it) =>
      graph.program.byName.get(referencedName(file, it))?.some((symbol) => graph.couldMean(file, it, symbol)),
    );
  if (reference === undefined) return [];
  const place = `${referencedName(file, reference)} at line ${lineOf(file, file.facts.references.offset(reference))}`;
  return [{ file: file.path, reason: `resolved in part: the type behind ${place} is too large to work out` }];
}
