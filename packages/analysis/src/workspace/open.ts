// The way into every analysis: from a folder to a fresh graph.
import path from 'node:path';
import {
  attempt,
  type CallControl,
  findWorkTree,
  isInside,
  ReforgeError,
  resolveRoot,
  toSlashes,
} from '@reforge/host/internal';
import { type Config, DEFAULT_CONFIG, loadConfig } from '@reforge/state/internal';
import { layOut, type Member } from '../base/members.ts';
import { View } from '../graph/view.ts';
import type { RefreshOptions, RepositoryIndex } from './repository-index.ts';
import { Workspace } from './workspace.ts';

/** What every function of this package takes. */
export interface AnalysisOptions extends CallControl {
  /** Unless given, the repository's reforge.toml. */
  config?: Config;
  /** A root inside a larger repository is analysed with the rest of it, unless that lies outside all of these. */
  allowedFolders?: readonly string[];
  /** How many threads parse; 0 for the calling one. By default, as many as the work is worth. */
  workers?: number;
}

/** What a function takes beside those. It is spelt out, so that an editor shows the options themselves. */
export type OwnOptions<Options> = Options extends object
  ? { [Key in keyof Options as Exclude<Key, keyof AnalysisOptions>]: Options[Key] }
  : never;

/** For calls that name a folder, so that asking again is quick. A `Repository` has a workspace of its own. */
const shared = new Workspace();
/** A symbol travels with the options when they are copied, and is no part of their public type. */
const WORKSPACE = Symbol('workspace');

export function inWorkspace<Options extends AnalysisOptions>(workspace: Workspace, options: Options): Options {
  return { ...options, [WORKSPACE]: workspace };
}

function workspaceOf(options: AnalysisOptions & { [WORKSPACE]?: Workspace }): Workspace {
  // A call that was cancelled by closing must not open an index again.
  options.signal?.throwIfAborted();
  return options[WORKSPACE] ?? shared;
}

export async function openView(folder: string, options: AnalysisOptions & RefreshOptions = {}): Promise<View> {
  const root = resolveRoot(folder);
  const home = enclosingTop(root, options.allowedFolders);
  const view = await viewOf(home, root, options);
  // The enclosing repository may ignore this folder altogether.
  return home === root || view.graph.tree.hasFolder(view.prefix) ? view : viewOf(root, root, options);
}

/** Views that together hold the root and the other configured repositories, or only the one named `repo`. */
export async function openSearchedViews(
  folder: string,
  options: AnalysisOptions & { repo?: string | undefined },
): Promise<View[]> {
  const view = await openView(folder, options);
  const { root, prefix, graph } = view;
  const { top, members, apart } = graph.tree.layout;
  const openApart = async (member: Member) => {
    const own = await workspaceOf(options)
      .open({ top, members: [member], apart: [] })
      .graph(graph.settings, prefix, options);
    return new View(root, prefix, own, [member.folder]);
  };
  if (options.repo === undefined) return [view.withLinked(), ...(await Promise.all(apart.map(openApart)))];
  const member = [...members, ...apart].find(({ name }) => name === options.repo);
  if (!member) {
    const names = [...members, ...apart].map(({ name }) => name).join(', ');
    throw new ReforgeError('BAD_ARGUMENT', `no repository is called ${options.repo}`, `choose from ${names}`);
  }
  if (apart.includes(member)) return [await openApart(member)];
  return [member === members[0] ? view : new View(root, prefix, graph, [member.folder])];
}

/** The open indexes that could serve a root: the one around it, then its own. */
export function indexesFor(root: string, options: AnalysisOptions): RepositoryIndex[] {
  const { repos } = options.config ?? loadConfig(root).config;
  const homes = [enclosingTop(root, options.allowedFolders), root];
  return homes.flatMap((home) => workspaceOf(options).find(layOut(home, repos)) ?? []);
}

async function viewOf(home: string, root: string, options: AnalysisOptions): Promise<View> {
  const config = options.config ?? loadConfig(root).config;
  const layout = layOut(home, config.repos);
  const prefix = toSlashes(path.relative(layout.top, root));
  // A subfolder without settings of its own has those of its repository.
  const isInherited = home !== root && config.scan === DEFAULT_CONFIG.scan;
  const { scan, frameworks, layers } = isInherited ? loadConfig(home).config : config;
  const settings = { scan, frameworks, layers, base: isInherited ? layout.members[0]!.folder : prefix };
  return new View(root, prefix, await workspaceOf(options).open(layout).graph(settings, prefix, options));
}

function enclosingTop(root: string, allowedFolders: readonly string[] | undefined): string {
  const top = findWorkTree(root)?.top ?? root;
  if (allowedFolders?.length && !allowedFolders.some((folder) => isInside(folder, top))) return root;
  // A home folder under git is no project's repository.
  return attempt(() => resolveRoot(top)) ?? root;
}
