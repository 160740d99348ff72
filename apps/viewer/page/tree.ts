// The picture as things that open into other things: folders or communities, then files, then symbols.
import type { Finding, PortablePicture } from '@reforge/workflows/internal';
import { count } from './dom.ts';

export interface Item {
  kind: 'folder' | 'community' | 'group' | 'file' | 'symbol';
  label: string;
  /** Its whole path or name. */
  title: string;
  parent?: Item;
  children: Item[];
  /** Of a file or a symbol: its id in the picture, and the file's entry. */
  id?: number;
  file?: PortablePicture['files'][number];
  symbol?: PortablePicture['symbols'][number];
  /** These count all that it holds. A `degree` is a number of edges. */
  files: number;
  lines: number;
  degree: number;
  findings: Finding[];
}

export interface Tree {
  top: Item;
  /** With holes for what the settings hide. */
  byId: (Item | undefined)[];
  byPath: Map<string, Item>;
}

export interface TreeSettings {
  grouping: 'folders' | 'communities';
  /** Also examples, fixtures and generated code. */
  showsTests: boolean;
}

/** No more boxes than this can be read at once. The rest of a crowded folder or file goes into groups. */
export const MAX_CHILDREN = 30;
const MAX_GROUPS = 3;

export function buildTree(picture: PortablePicture, { grouping, showsTests }: TreeSettings): Tree {
  const tree: Tree = { top: newItem('folder', picture.name), byId: [], byPath: new Map() };
  const homeOf = grouping === 'folders' ? folderFinder(tree) : communityFinder(tree, picture);
  for (const [id, file] of picture.files.entries()) {
    if (!showsTests && !file.product) continue;
    const item = {
      ...newItem('file', file.path.replace(/^.*\//, ''), file.path),
      id,
      file,
      files: 1,
      lines: file.lines,
    };
    tree.byId[id] = adopt(homeOf(file), item);
    tree.byPath.set(file.path, item);
  }
  addSymbols(tree, picture, showsTests);
  for (const ends of [...picture.imports, ...picture.uses])
    if (tree.byId[ends[0]] && tree.byId[ends[1]]) for (const end of ends) tree.byId[end]!.degree++;
  for (const finding of picture.findings) placeOf(tree, finding)?.findings.push(finding);
  settle(tree.top);
  return tree;
}

/** The symbol that a finding names, else its file. */
export function placeOf({ byPath }: Tree, { file, line, end_line, symbol }: Finding): Item | undefined {
  const home = byPath.get(file);
  const isNamed = ({ symbol: it }: Item) =>
    it && `.${it.name}`.endsWith(`.${symbol}`) && it.line <= end_line && it.end_line >= line;
  return (home?.kind === 'file' && symbol && everythingIn(home).find(isNamed)) || home;
}

/** The item itself, then all below it. */
export function everythingIn(item: Item): Item[] {
  const found = [item];
  for (const { children } of found) found.push(...children);
  return found;
}

/** From the top down to the item itself. */
export function lineageOf(item: Item): Item[] {
  return item.parent ? [...lineageOf(item.parent), item] : [item];
}

/** A few words on what it is, or how large. */
export function captionOf({ kind, symbol, files, lines, children }: Item): string {
  if (symbol) return children.length > 0 ? `${symbol.kind} of ${children.length}` : symbol.kind;
  if (kind === 'file') return count(lines, 'line');
  if (files > 0) return count(files, 'file');
  return kind === 'group' ? 'symbols' : 'package';
}

export function newItem(kind: Item['kind'], label: string, title = label): Item {
  return { kind, label, title, children: [], files: 0, lines: 0, degree: 0, findings: [] };
}

type HomeFinder = (file: PortablePicture['files'][number]) => Item;

function folderFinder({ top, byPath }: Tree): HomeFinder {
  const folderAbove = (path: string): Item => {
    const folder = path.slice(0, Math.max(path.lastIndexOf('/'), 0));
    if (folder === '') return top;
    if (!byPath.has(folder))
      byPath.set(folder, adopt(folderAbove(folder), newItem('folder', folder.replace(/^.*\//, ''), folder)));
    return byPath.get(folder)!;
  };
  return ({ path }) => folderAbove(path);
}

function communityFinder({ top }: Tree, { communities }: PortablePicture): HomeFinder {
  const homes = new Map<number | undefined, Item>();
  return ({ community }) => {
    if (!homes.has(community)) {
      const name = communities.find(({ id }) => id === community)?.name ?? 'in no community';
      // A box has room for the folder's last name and two topics.
      const label = name.replace(/^.*\//, '').split(', ', 2).join(', ');
      homes.set(community, adopt(top, newItem('community', label, name)));
    }
    return homes.get(community)!;
  };
}

function addSymbols({ byId }: Tree, { files, symbols }: PortablePicture, showsTests: boolean): void {
  // A method may stand before its type, so a parent is added on demand.
  const add = (id: number): Item | undefined => {
    const symbol = symbols[id - files.length];
    if (!symbol || byId[id] || (symbol.test && !showsTests)) return byId[id];
    const parent = add(symbol.parent);
    if (!parent) return undefined;
    const isMember = parent.symbol && symbol.name.startsWith(`${parent.title}.`);
    const label = isMember ? symbol.name.slice(parent.title.length + 1) : symbol.name;
    const lines = symbol.end_line - symbol.line + 1;
    byId[id] = adopt(parent, { ...newItem('symbol', label, symbol.name), id, file: parent.file, symbol, lines });
    return byId[id];
  };
  for (const at of symbols.keys()) add(files.length + at);
}

/** Adds up each item's contents, joins a folder with its only subfolder, and puts the most connected first. */
function settle(item: Item): void {
  item.children = item.children.map((child) => {
    settle(child);
    const [only, second] = child.children;
    if (child.kind !== 'folder' || only?.kind !== 'folder' || second) return child;
    return Object.assign(only, { parent: item, label: `${child.label}/${only.label}` });
  });
  addUp(item);
  item.children.sort((a, b) => b.degree - a.degree);
  groupCrowd(item);
}

function addUp(item: Item): void {
  for (const { files, lines, degree } of item.children) {
    item.degree += degree;
    item.files += files;
    if (!item.file) item.lines += lines;
  }
  item.findings = item.findings.concat(item.children.flatMap(({ findings }) => findings));
}

function groupCrowd(item: Item): void {
  if (item.children.length <= MAX_CHILDREN) return;
  const rest = item.children.splice(MAX_CHILDREN - MAX_GROUPS);
  const size = Math.ceil(rest.length / Math.min(MAX_GROUPS, Math.ceil(rest.length / MAX_CHILDREN)));
  for (let at = 0; at < rest.length; at += size) {
    const members = rest.slice(at, at + size);
    const group = adopt(item, newItem('group', `${members[0]!.label} +${members.length - 1}`));
    group.title = `${members[0]!.title} and ${members.length - 1} more`;
    for (const member of members) adopt(group, member);
    addUp(group);
    groupCrowd(group);
  }
}

function adopt(parent: Item, child: Item): Item {
  child.parent = parent;
  parent.children.push(child);
  return child;
}
