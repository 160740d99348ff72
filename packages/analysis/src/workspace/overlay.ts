// The graph that a repository would have if some of its files held something else: the past, or a plan.
import type { CallControl } from '@reforge/host/internal';
import { FileTree, type Overlay } from '../base/file-tree.ts';
import { forEachPaced } from '../base/pacer.ts';
import { compareText } from '../base/paths.ts';
import { carryLinks } from '../graph/relink.ts';
import { View } from '../graph/view.ts';
import { assembleGraph, ingredientsOf } from './assemble.ts';
import { FactLoader } from './fact-loader.ts';
import { recordOfBytes } from './file-store.ts';

/** Texts are read from `overlay` when they are needed, so on the files on disk it may gain entries later. */
export async function viewWith(view: View, overlay: Overlay, control: CallControl = {}): Promise<View> {
  const known = ingredientsOf(view.graph);
  const maxBytes = known.settings.scan.maxFileSizeKb * 1024;
  const loader = new FactLoader({});
  const records = new Map(known.records);
  for (const [path, bytes] of overlay) {
    const isPrivate = known.tree.isPrivate(path);
    if (bytes) records.set(path, recordOfBytes(path, bytes, maxBytes, loader, isPrivate, known.records.get(path)));
    else records.delete(path);
  }
  await loader.parsePending(control);

  const isRearranged = [...overlay].some(([path, bytes]) => known.records.has(path) !== (bytes !== null));
  const sorted = isRearranged ? new Map([...records].sort(([a], [b]) => compareText(a, b))) : records;
  const { links, guests } = known.tree;
  const layered = known.tree.overlay ? new Map([...known.tree.overlay, ...overlay]) : overlay;
  const tree = new FileTree(known.tree.layout, [...sorted.keys()], { overlay: layered, links, guests });
  const graph = await assembleGraph({ ...known, tree, records: sorted });
  if (!isRearranged && ![...overlay.keys()].some((path) => known.tree.wasConsulted(path)))
    carryLinks(view.graph, graph);
  const unlinked = graph.files.filter((file) => !graph.knownLinks(file));
  await forEachPaced('linking', unlinked, control, (file) => graph.links(file));
  return new View(view.root, view.prefix, graph, undefined, view.onDisk);
}

type Edits = readonly { file: string; after: Uint8Array | null }[];
const viewsAfter = new WeakMap<Edits, { graph: View['graph']; after: View }>();

/** A change is both validated and checked, so the view is kept for as long as its list of edits is. */
export async function viewAfter(view: View, edits: Edits, control: CallControl): Promise<View> {
  const known = viewsAfter.get(edits);
  if (known?.graph === view.graph) return known.after;
  const after = await viewWith(view, new Map(edits.map((it) => [view.locate(it.file), it.after])), control);
  viewsAfter.set(edits, { graph: view.graph, after });
  return after;
}
