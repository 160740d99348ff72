// The graph of one work tree and those linked to it, checked against the disk on every request.
import { isDeepStrictEqual } from 'node:util';
import type { CallControl, Progress } from '@reforge/host/internal';
import type { ScanSettings } from '../base/file-roles.ts';
import { FileTree } from '../base/file-tree.ts';
import type { Layout } from '../base/members.ts';
import { forEachPaced } from '../base/pacer.ts';
import type { Graph } from '../graph/graph.ts';
import { carryLinks } from '../graph/relink.ts';
import { assembleGraph } from './assemble.ts';
import { FactLoader, type LoaderOptions } from './fact-loader.ts';
import { FileStore } from './file-store.ts';
import { noteFirstState } from './first-state.ts';
import { GuestFinder, type Guests, withGuests } from './guests.ts';
import { linksAmong } from './links.ts';
import { LayoutLister } from './listing.ts';

export interface RefreshOptions extends CallControl, LoaderOptions {}

/** The last refresh that had work to do. */
export interface Build {
  milliseconds: number;
  /** Files whose facts came from the parser, and from the cache. */
  parsed: number;
  cached: number;
  /** Files whose references were bound again. */
  linked: number;
}

export class RepositoryIndex {
  /** Of the refresh that is running, if one is. */
  progress: Progress | undefined;
  lastBuild: Build | undefined;
  readonly #layout: Layout;
  readonly #lister: LayoutLister;
  #store: FileStore;
  #guests = new GuestFinder();
  /** `listed` is the tree without the guests. */
  #current: { key: string; listed: FileTree; guests: Guests; graph: Graph } | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(layout: Layout) {
    this.#layout = layout;
    this.#lister = new LayoutLister(layout);
    this.#store = new FileStore(layout.top);
  }

  /** The graph of the files as they are now. Requests take turns, so that a later one finds the work done. */
  graph(settings: ScanSettings, reported: string, options: RefreshOptions): Promise<Graph> {
    const onProgress = (progress: Progress) => {
      this.progress = progress;
      options.onProgress?.(progress);
    };
    const result = this.#queue.then(() => this.#refresh(settings, reported, { ...options, onProgress }));
    this.#queue = result.catch(() => undefined).then(() => (this.progress = undefined));
    return untilAborted(result, options.signal);
  }

  async #refresh(settings: ScanSettings, reported: string, options: RefreshOptions): Promise<Graph> {
    const started = performance.now();
    options.signal?.throwIfAborted();
    if (options.rebuild) [this.#store, this.#guests] = [new FileStore(this.#layout.top), new GuestFinder()];
    const loader = new FactLoader(options);
    const listing = await this.#lister.list(settings);
    const maxBytes = settings.scan.maxFileSizeKb * 1024;
    const changed = await this.#store.update(listing.paths, maxBytes, loader, options);
    // The store has moved on, so if what follows is cancelled, neither the old graph nor its trees may be served again.
    const current = options.rebuild ? undefined : this.#current;
    this.#current = undefined;

    const own = this.#store.records;
    const links = linksAmong(this.#layout, own);
    const isUnaffected = (tree: FileTree) => changed.every((it) => tree.isUnaffectedBy(it));
    const known = current?.listed;
    const isSameList = known?.paths.length === own.size && isUnaffected(known) && isDeepStrictEqual(known.links, links);
    const listed = isSameList ? known : new FileTree(this.#layout, [...own.keys()], { links });
    const search = { listed, listing, records: own, hasChanged: changed.length > 0, maxBytes, loader };
    const guests = await this.#guests.find(search, options);
    const isSameTree = isSameList && current!.guests.files === guests.files && isUnaffected(current!.graph.tree);
    const { skipped } = listing;
    const key = JSON.stringify([settings, reported, skipped, guests.unseen, guests.bystanders]);
    const previous = isSameTree && current!.key === key ? current!.graph : undefined;
    if (previous && changed.length === 0) {
      this.#current = current;
      return previous;
    }

    const records = withGuests(own, guests);
    const newTree = () => new FileTree(this.#layout, [...records.keys()], { links, guests: guests.files });
    const tree = guests.files.size === 0 ? listed : isSameTree ? current!.graph.tree : newTree();
    const graph = await assembleGraph({ tree, records, skipped, guests, settings, reported });
    if (previous) carryLinks(previous, graph);
    const unlinked = graph.files.filter((file) => !graph.knownLinks(file));
    await forEachPaced('linking', unlinked, options, (file) => graph.links(file));
    this.#current = { key, listed, guests, graph };
    noteFirstState(graph, options.rebuild);
    this.lastBuild = {
      milliseconds: Math.round(performance.now() - started),
      ...loader.counts,
      linked: unlinked.length,
    };
    return graph;
  }
}

/** A request that is cancelled while it waits for its turn need not wait on. */
function untilAborted<T>(result: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener('abort', abort);
    result.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}
